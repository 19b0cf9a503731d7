"""Reviews one finished game, and picks the mistakes that make fair puzzles."""

from typing import NamedTuple

from ..engine.engine import Engine
from ..engine.limits import Limits
from ..engine.search.exact import in_tie_order
from ..puzzles.goal import SHORT_MOVES, Aim, Goal, Hold
from ..puzzles.tactics import winning_moves
from ..rules.position import Position
from ..rules.terms import Color, Move
from ..storage.mistakes import GameReview, Kind, MistakeRow
from ..storage.record import Record
from ..support.steps import Steps

LOST, DRAWN, WON = -1, 0, 1
MOST_PER_GAME = 3

# Nodes and not seconds, so that a slow or busy machine proves as much as any other.
_GLANCE, _LOOK = Limits(threads=1, nodes=2_000), Limits(threads=1, nodes=200_000)
_SHORT_SEARCH = Limits(threads=1)  # its depth keeps it short
_GLARING_MOVES = 2  # a win this short is worth a puzzle even where the result did not change
_AIMS: dict[Kind, Aim] = {
    "lost draw": "draw",
    "lost win": "no loss",
    "quick loss": "survival",
    "open four": "block",
}

_Task = tuple[Kind, int, list[Move]]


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
                mistake = yield from _as_puzzle(engine, record, position, played, was_right)
                known[record.id, index] = judgement = Judgement(was_right, mistake)
            judgements.append(judgement)
    found = [each.was_right for each in judgements if each.was_right is not None]
    mistakes = [each.mistake for each in reversed(judgements) if each.mistake]
    return GameReview(record.id, len(found), sum(found), _clearest(mistakes))


def goal_of(mistake: MistakeRow) -> Goal:
    if not (aim := _AIMS.get(mistake.kind)):
        return Goal(mistake.length)
    moves = Position.parse(mistake.position).legal_moves
    losing = tuple(move for move in moves if move not in mistake.answers)
    return Goal(0, hold=Hold(aim, tuple(map(Move, mistake.answers)), losing))


def prospect(engine: Engine, position: Position, limits: Limits = _LOOK) -> Steps[Prospect]:
    """For the player to move."""
    if outcome := position.outcome:
        result = DRAWN if not outcome.winner else WON if outcome.winner is position.turn else LOST
        return Prospect(result, result)
    yield None  # the book answers without a pause
    return Prospect(*(yield from engine.bounds(position, limits)).result_range)


def prospect_of_move(
    engine: Engine, position: Position, move: Move, limits: Limits = _LOOK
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
    for limits in _GLANCE, _LOOK:  # one bad move is enough, and most are quick to refute
        for move in position.legal_moves:
            if (yield from prospect_of_move(engine, position, move, limits)).best < after.worst:
                return True
    return None


def _as_puzzle(
    engine: Engine, record: Record, position: Position, played: Move, was_right: bool | None
) -> Steps[MistakeRow | None]:
    if was_right is False:
        task = yield from _missed_win(engine, position, played, "missed win", SHORT_MOVES)
        task = task or (yield from _allowed_loss(engine, position, played, SHORT_MOVES))
    elif was_right and record.ending != position.turn:
        task = yield from _missed_win(engine, position, played, "slower win", _GLARING_MOVES)
    elif record.ending == position.turn.other:
        # Gold is lost from the first move with best play, yet should learn to block a four.
        task = yield from _allowed_loss(engine, position, played, _GLARING_MOVES)
    else:
        task = None
    if not task:
        return None
    kind, length, answers = task
    return MistakeRow(record.id, str(position), str(played), kind, length, "".join(answers))


def _missed_win(
    engine: Engine, position: Position, played: Move, kind: Kind, longest: int
) -> Steps[_Task | None]:
    if not (length := (yield from _length_of_win(engine, position, longest))):
        return None
    answers = yield from winning_moves(engine, position, length, in_tie_order(position))
    return None if played in answers else (kind, length, [*answers])


def _allowed_loss(
    engine: Engine, position: Position, played: Move, longest: int
) -> Steps[_Task | None]:
    after, moves = position.play(played), in_tie_order(position)
    length = 1 if after.outcome else (yield from _length_of_win(engine, after, longest))
    if not length:
        return None
    answers = yield from engine.good_moves(position, moves, 2 * SHORT_MOVES, _SHORT_SEARCH)
    if not answers and length == 1:
        blocks = yield from engine.good_moves(position, moves, 2, _SHORT_SEARCH)
        return ("open four", length, blocks) if blocks else None
    if not answers or played in answers:
        return None
    prospects = {}
    for move in answers:
        prospects[move] = yield from prospect_of_move(engine, position, move)
    answers.sort(key=prospects.__getitem__, reverse=True)  # a hint leads to the first
    # It would be unfair to fail a move for a loss that is too long to see.
    if any(each.worst == LOST for each in prospects.values()):
        return "quick loss", length, answers
    is_draw = all(each.best == DRAWN for each in prospects.values())
    return "lost draw" if is_draw else "lost win", length, answers


def _length_of_win(engine: Engine, position: Position, longest: int) -> Steps[int]:
    """0 if there is none so short."""
    for moves in range(1, longest + 1):
        if (yield from engine.wins_within(position, 2 * moves - 1, _SHORT_SEARCH)):
            return moves
    return 0


def _clearest(mistakes: list[MistakeRow]) -> list[MistakeRow]:
    """One chance is often missed several moves running, and then it has the same answers."""
    chosen: dict[tuple[Color, str], MistakeRow] = {}
    for each in sorted(mistakes, key=lambda each: (each.length, each.kind == "slower win")):
        chosen.setdefault((Position.parse(each.position).turn, each.answers), each)
    return [*chosen.values()][:MOST_PER_GAME]
