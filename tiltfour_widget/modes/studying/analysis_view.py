"""The parts of an `AnalysisScreen` of `js/src/protocol.ts`."""

from collections.abc import Mapping

from ...analysis import review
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


def status(position: Position, overall: Evaluation | None) -> str:
    if outcome := position.outcome:
        verdict = f"{outcome.winner.label} wins" if outcome.winner else "A draw"
        return f"{verdict}: {wording.why_it_ended(outcome)}."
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
    elif evaluation.result:
        tone, lines = "draw", ["draw"]
    else:
        tone, lines = (
            "estimate",
            [f"{outlook(evaluation.estimate)}?", "depth", f"{evaluation.depth}"],
        )
    return {"tone": tone, "lines": lines, "words": in_words(evaluation), "best": is_best}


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


def game_review(history: History, known: Mapping[Position, Evaluation], is_over: bool) -> Json:
    rows = review.judge(history, known)
    mistakes = [row for row in rows if row.verdict in (review.THREW_A_WIN, review.THREW_A_DRAW)]
    open_count = len(history.moves) - sum(row.verdict != review.UNPROVEN for row in rows)
    if not history.moves:
        summary = "There are no moves to review."
    elif not is_over:
        summary = f"Reviewing… {len(history.moves) - open_count} of {len(history.moves)} moves."
    else:
        none = "No proved move" if open_count else "No move"
        threw = _count(len(mistakes), "move") if mistakes else none
        unproven = f" {_count(open_count, 'verdict')} not proved." if open_count else ""
        summary = f"{threw} threw away a win or a draw.{unproven}"
    return {
        "moves": history.text,
        "points": [_point(known.get(position)) for position in history.positions],
        "mistakes": [_mistake(row, history.start.ply) for row in mistakes],
        "summary": summary,
        "canGoOn": is_over and open_count > 0,
    }


def _count(number: int, noun: str) -> str:
    return f"{number} {noun}{'s' * (number != 1)}"


def _point(evaluation: Evaluation | None) -> Json | None:
    """Proved wins lie beyond every estimate, and the nearer the win, the further out."""
    if not evaluation:
        return None
    worst, best = review.proved_range(evaluation)
    plies = evaluation.wins_within or evaluation.loses_within or 0
    height = 1 - plies / 128 if worst == best else 0.45
    return {"value": round(height * review.for_coral(evaluation), 2), "proved": worst == best}


def _mistake(row: review.MoveReview, plies_before: int) -> Json:
    deed = f"{Color(row.player).label}'s {Move(row.move).label}"
    return {
        "index": row.ply - 1 - plies_before,
        "color": row.player,
        "text": f"Move {own_moves(row.ply)}: {deed} {row.verdict}.",
        "better": f"Better: {Move(row.better_move or '').label}.",
    }
