"""Sentences about a game."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

from ..rules.history import History
from ..rules.terms import Color, Line, Reason

if TYPE_CHECKING:
    from ..engine.evaluation import Evaluation

_CLEAR_LEAD = 0.25
_LENGTHS = {4: "four", 5: "five", 6: "six", 7: "seven"}


def result(winner: Color | None, names: Mapping[Color, str], why: str) -> str:
    """A player without a name goes by their colour."""
    if winner is None:
        return f"A draw: {why}."
    if winner not in names:
        return f"{winner.label} wins: {why}."
    return (
        f"{names[winner]} {'win' if names[winner] == 'You' else 'wins'} as {winner.label}: {why}."
    )


def why_it_ended(history: History) -> str:
    outcome = history.position.outcome
    assert outcome
    if outcome.winner is None:
        return "the board is full"
    if outcome.reason is Reason.BOTH_FOUR:
        return "both made four, the tilter wins"
    if outcome.reason is Reason.OPPONENT_FOUR:
        return f"the tilt made four for {outcome.winner.label}"
    first, *others = outcome.lines
    how = "the tilt made " if history.moves and history.moves[-1].is_tilt else ""
    return how + _name_line(first) + (", and more" if others else "")


def _name_line(line: Line) -> str:
    first, last = line[0], line[-1]
    length = _LENGTHS[len(line)]
    if first.column == last.column:
        return f"{length} up column {first.column}"
    if first.row == last.row:
        return f"{length} across row {first.row}"
    return f"{length} on a diagonal, columns {first.column} to {last.column}"


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


def counted_plies(number: int | None) -> str:
    return "1 ply" if number == 1 else f"{number} plies"


def own_moves(plies: int) -> int:
    """How many of these plies are the first player's. People count so, as in "Win in 2"."""
    return (plies + 1) // 2


def span(evaluation: "Evaluation") -> str:
    """Of a win or a loss: "in 4 moves", or "within 4 moves" if a shorter way may exist."""
    moves = own_moves(evaluation.wins_within or evaluation.loses_within or 0)
    return f"{'within' if evaluation.plies is None else 'in'} {counted(moves, 'move')}"


def brief_span(evaluation: "Evaluation") -> str:
    """As `span`, where there is little room: "4" or "≤4". Empty if neither side wins."""
    plies = evaluation.wins_within or evaluation.loses_within
    return f"{'' if evaluation.plies else '≤'}{own_moves(plies)}" if plies else ""


def outlook(estimate: float) -> str:
    return "good" if estimate > _CLEAR_LEAD else "bad" if estimate < -_CLEAR_LEAD else "even"


def in_words(evaluation: "Evaluation") -> str:
    if evaluation.result is None:
        return f"looks {outlook(evaluation.estimate)} (estimate, depth {evaluation.depth})"
    if evaluation.result == "draw":
        return "draw"
    return f"{'wins' if evaluation.result == 'win' else 'loses'} {span(evaluation)}"


def best_play(evaluation: "Evaluation") -> str:
    """Only what is proved."""
    mover = evaluation.position.turn
    if evaluation.result in ("win", "loss"):
        winner = mover if evaluation.result == "win" else mover.other
        return f"Best play: {winner.label} wins {span(evaluation)}."
    return f"Best play: {'a draw' if evaluation.result else 'not proved'}."


def hint(evaluation: "Evaluation") -> str:
    assert evaluation.best_move
    if evaluation.result == "win":
        why = "wins now" if evaluation.wins_within == 1 else in_words(evaluation)
    elif evaluation.result == "loss":
        why = f"{'holds out longest' if evaluation.plies else 'looks best'}, but best play beats it"
    elif evaluation.result == "draw":
        why = "keeps the draw"
    else:
        why = "looks best (not proved)"
    return f"Hint: {evaluation.best_move.label} {why}."
