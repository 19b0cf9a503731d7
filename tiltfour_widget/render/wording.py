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


def span(evaluation: "Evaluation", plies: int) -> str:
    """Such as "in 4 moves", or "within 4 moves" if a shorter way may exist."""
    return f"{'in' if evaluation.result else 'within'} {counted(own_moves(plies), 'move')}"


def outlook(estimate: float) -> str:
    return "good" if estimate > _CLEAR_LEAD else "bad" if estimate < -_CLEAR_LEAD else "even"


def in_words(evaluation: "Evaluation") -> str:
    if evaluation.wins_within:
        return f"wins {span(evaluation, evaluation.wins_within)}"
    if evaluation.loses_within:
        return f"loses {span(evaluation, evaluation.loses_within)}"
    if evaluation.result == "draw":
        return "draw"
    return f"looks {outlook(evaluation.estimate)} (estimate, depth {evaluation.depth})"


def best_play(evaluation: "Evaluation") -> str:
    """Only what is proved."""
    mover = evaluation.position.turn
    if plies := evaluation.wins_within or evaluation.loses_within:
        winner = mover if evaluation.wins_within else mover.other
        return f"Best play: {winner.label} wins {span(evaluation, plies)}."
    return f"Best play: {'a draw' if evaluation.result else 'not proved'}."


def hint(evaluation: "Evaluation") -> str:
    assert evaluation.best_move
    if evaluation.wins_within:
        why = "wins now" if evaluation.wins_within == 1 else in_words(evaluation)
    elif evaluation.result == "loss":
        why = "holds out longest, but best play beats it"
    elif evaluation.result == "draw":
        why = "keeps the draw"
    else:
        why = "looks best (not proved)"
    return f"Hint: {evaluation.best_move.label} {why}."
