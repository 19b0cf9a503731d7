"""The parts of an `AnalysisScreen` of `js/src/protocol.ts`."""

from ...analysis.stream import Findings
from ...analysis.values import in_words, outlook, own_moves, span
from ...engine.evaluation import Evaluation
from ...rules import bits
from ...rules.history import History
from ...rules.position import Position
from ...rules.terms import Color, Move
from ...rules.threats import threats_of
from .. import board_view, wording
from ..mode import Json

_THREAT_WORDS = {
    "winning": "wins at",
    "hidden": "would threaten to win by tilting after a drop at",
    "loaded": "has a tilt that lines up",
}


def status(history: History, overall: Evaluation | None) -> str:
    position = history.position
    if outcome := position.outcome:
        verdict = f"{outcome.winner.label} wins" if outcome.winner else "A draw"
        return f"{verdict}: {wording.why_it_ended(history)}."
    mover = position.turn.label
    if not overall:
        return f"{mover} to move."
    if overall.wins_within or overall.loses_within:
        return f"{mover} to move: {in_words(overall)}."
    if overall.result:
        return f"{mover} to move: a draw."
    return f"{mover} to move: looks {outlook(overall.estimate)}, but not proved."


def values(findings: Findings) -> Json:
    best = findings.line[0] if findings.line else None
    return {str(move): _value(each, move is best) for move, each in findings.values.items()}


def _value(evaluation: Evaluation, is_best: bool) -> Json:
    if plies := evaluation.wins_within or evaluation.loses_within:
        tone = "win" if evaluation.wins_within else "loss"
        count = f"in {'' if evaluation.result else '≤'}{own_moves(plies)}"
        lines = [in_words(evaluation).split()[0], count, span(evaluation, plies).split()[-1]]
        brief = [tone, count.removeprefix("in ")]
    elif evaluation.result:
        tone, lines, brief = "draw", ["draw"], ["draw"]
    else:
        guess = outlook(evaluation.estimate)
        tone, lines, brief = "estimate", [f"{guess}?", "depth", f"{evaluation.depth}"], [guess, "?"]
    words = in_words(evaluation)
    return {"tone": tone, "lines": lines, "brief": brief, "words": words, "best": is_best}


def tilted(position: Position, way: Move) -> Json:
    """The board after a tilt, whoever might make it."""
    after = coral, gold = bits.tilt(
        position.bitboard(Color.CORAL), position.bitboard(Color.GOLD), way
    )
    fours = [color.label for color, discs in zip(Color, after, strict=True) if bits.fours(discs)]
    note = "four for both" if fours[1:] else f"four for {fours[0]}" if fours else "no four"
    return {**board_view.picture_of(coral, gold, position.variant.height), "note": note}


def threats(position: Position) -> Json:
    marks, sentences = [], []
    for color in () if position.outcome else Color:
        for kind, found in threats_of(position, color)._asdict().items():
            spaces = list(bits.spaces(found))
            marks += [{"kind": kind, "color": str(color), "space": list(each)} for each in spaces]
            if places := "; ".join(f"column {column}, row {row}" for column, row in spaces):
                sentences.append(f"{color.label} {_THREAT_WORDS[kind]} {places}.")
    return {"marks": marks, "words": " ".join(sentences) or "Nobody has a threat."}
