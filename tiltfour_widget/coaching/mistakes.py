"""What the library keeps of a finished game: its decisive moves, and its blunders as puzzles."""

from collections.abc import Sequence
from typing import NamedTuple

from ..engine.engine import Engine
from ..engine.limits import Limits
from ..puzzles.goal import Goal, Hold
from ..rules.position import Position
from ..rules.terms import Color, Move
from ..storage.mistakes import Blunder, GameReview, MistakeRow
from ..storage.record import Record
from ..support.steps import Steps
from .blunders import LOOK, blunder_in

LOST, DRAWN, WON = -1, 0, 1
MOST_PER_GAME = 3

_GLANCE = Limits(threads=1, nodes=2_000)


class Prospect(NamedTuple):
    """The result of best play lies between these two."""

    worst: int
    best: int


class Judgement(NamedTuple):
    was_right: bool | None  # as `decide` has it
    mistake: MistakeRow | None


Judgements = dict[tuple[str, int], Judgement]  # by game and by the number of the move


def review_game(engine: Engine, record: Record, known: Judgements) -> Steps[GameReview]:
    """It adds to `known` move by move, so that a review that was stopped goes on from there."""
    history, judgements = record.history(), []
    # From the end, as the proofs of later positions shorten those of earlier ones.
    for index in reversed(range(len(history.moves))):
        position, played = history.positions[index], history.moves[index]
        if record.side in ("", position.turn):
            if not (judgement := known.get((record.id, index))):
                was_right = yield from decide(engine, position, played)
                mistake = yield from _as_puzzle(engine, record, position, played)
                known[record.id, index] = judgement = Judgement(was_right, mistake)
            judgements.append(judgement)
    found = [each.was_right for each in judgements if each.was_right is not None]
    mistakes = [each.mistake for each in reversed(judgements) if each.mistake]
    return GameReview(record.id, len(found), sum(found), _clearest(mistakes))


def goal_after(kind: Blunder, position: Position, length: int, answers: Sequence[str]) -> Goal:
    """What a person who made this blunder must do instead."""
    if kind == "missed win":
        return Goal(length)
    losing = tuple(move for move in position.legal_moves if move not in answers)
    return Goal(0, hold=Hold("survival", tuple(map(Move, answers)), losing))


def prospect(engine: Engine, position: Position, limits: Limits = LOOK) -> Steps[Prospect]:
    """For the player to move."""
    if outcome := position.outcome:
        result = DRAWN if not outcome.winner else WON if outcome.winner is position.turn else LOST
        return Prospect(result, result)
    yield None  # the book answers without a pause
    return Prospect(*(yield from engine.bounds(position, limits, with_distance=False)).result_range)


def prospect_of_move(
    engine: Engine, position: Position, move: Move, limits: Limits = LOOK
) -> Steps[Prospect]:
    """For the player who makes it."""
    theirs = yield from prospect(engine, position.play(move), limits)
    return Prospect(-theirs.best, -theirs.worst)


def decide(engine: Engine, position: Position, played: Move) -> Steps[bool | None]:
    """Whether the move kept the win or the draw, where some move does and some other does not.

    None if the choice did not matter, or if that or the move's own worth is not proved.
    """
    after = yield from prospect_of_move(engine, position, played)
    if after == (LOST, WON):
        return None
    before = after if after.worst == WON else (yield from prospect(engine, position))
    if after.best < before.worst:
        return False
    if after.worst < before.best or after.worst == LOST:
        return None
    for limits in _GLANCE, LOOK:  # one bad move is enough, and most are quick to refute
        for move in position.legal_moves:
            if (yield from prospect_of_move(engine, position, move, limits)).best < after.worst:
                return True
    return None


def _as_puzzle(
    engine: Engine, record: Record, position: Position, played: Move
) -> Steps[MistakeRow | None]:
    found = yield from blunder_in(engine, position, played)
    if not (found and found.blunder):
        return None
    answers = "".join(found.answers)
    return MistakeRow(record.id, str(position), str(played), found.blunder, found.length, answers)


def _clearest(mistakes: list[MistakeRow]) -> list[MistakeRow]:
    """One chance is often missed several moves running, and then it has the same answers."""
    chosen: dict[tuple[Color, str], MistakeRow] = {}
    for each in sorted(mistakes, key=lambda each: each.length):
        chosen.setdefault((Position.parse(each.position).turn, each.answers), each)
    return [*chosen.values()][:MOST_PER_GAME]
