"""What a short search shows of a move: a blunder, or a good find.

The searches have a depth and no clock, so every machine finds the same.
"""

from collections.abc import Container
from typing import Literal, NamedTuple

from ..engine.engine import Engine
from ..engine.limits import Limits
from ..engine.search.exact import in_tie_order
from ..puzzles.goal import SHORT_MOVES
from ..puzzles.tactics import has_won
from ..rules.history import History
from ..rules.position import Position
from ..rules.terms import Move
from ..storage.mistakes import Blunder
from ..support.steps import Steps

# Nodes and not seconds, so that a slow or busy machine proves as much as any other.
LOOK = Limits(threads=1, nodes=200_000, depth=2)

_TO_THE_DEPTH = Limits(threads=1)
_FEW_WAYS = 2  # a win that more moves share is no find

Play = tuple[Position, Move]


class Tactic(NamedTuple):
    kind: Blunder | Literal["quickest win", "only defence"]
    length: int  # of the win or the loss, in the winner's moves
    answers: tuple[Move, ...] = ()  # of a blunder: every right move, the best first

    @property
    def blunder(self) -> Blunder | None:
        return self.kind if self.kind in ("missed win", "allowed loss") else None


Tactics = dict[Play, Tactic | None]


def find_tactics(engine: Engine, history: History, known: Container[Play] = ()) -> Steps[Tactics]:
    """Of the moves that are not `known`."""
    found: Tactics = {}
    for play in reversed([*zip(history.positions, history.moves, strict=False)]):
        if play not in known:
            blunder = yield from blunder_in(engine, *play)
            found[play] = blunder or (yield from _find_in(engine, *play))
    return found


def blunder_in(engine: Engine, position: Position, played: Move) -> Steps[Tactic | None]:
    """A move that is both kinds counts as the one that is shorter, and so easier to see.

    To lose one move of a win or a loss is no blunder, unless a four is at stake.
    """
    yield None  # the book answers without a pause
    win = yield from _length_of_win(engine, position)
    in_time = 2 * win + 1 if win > 1 else 1
    is_missed = win and not (yield from _meeting(engine, position, in_time, [played]))
    loss = yield from _length_of_loss(engine, position, played)
    if loss and not (is_missed and win <= loss):
        defences = yield from _defences(engine, position, loss)
        return Tactic("allowed loss", loss, defences) if defences else None
    if not is_missed:
        return None
    return Tactic("missed win", win, (yield from _meeting(engine, position, 2 * win - 1)))


def _defences(engine: Engine, position: Position, loss: int) -> Steps[tuple[Move, ...]]:
    """The moves that are no blunder, if one that loses in `loss` moves is."""
    # It would be unfair to fail a move for a loss that is too long to see.
    for moves in range(SHORT_MOVES, loss - 1, -1):
        if not (yield from engine.wins_within(position, 2 * moves + 2, _TO_THE_DEPTH)):
            defences = yield from _meeting(engine, position, 2 * moves)
            break
    else:
        defences = (yield from _meeting(engine, position, 2)) if loss == 1 else ()
        if all(move.is_tilt for move in defences):  # it only puts the four off by a move
            return ()
    best = (yield from engine.solve(position, LOOK)).best_move
    return tuple(sorted(defences, key=lambda move: move is not best))


def _find_in(engine: Engine, position: Position, played: Move) -> Steps[Tactic | None]:
    if win := (yield from _length_of_win(engine, position)):
        ways = yield from _meeting(engine, position, 2 * win - 1)
        is_rare = len(ways) <= _FEW_WAYS and 2 * len(ways) < len(position.legal_moves)
        is_hidden = win > 1 or all(way.is_tilt for way in ways)
        return Tactic("quickest win", win) if played in ways and is_rare and is_hidden else None
    if (yield from _meeting(engine, position, 2 * SHORT_MOVES)) != (played,):
        return None
    safe = yield from _meeting(engine, position, 2)
    is_plain_block = not played.is_tilt and all(move is played or move.is_tilt for move in safe)
    is_forced = len(position.legal_moves) == 1
    return None if is_plain_block or is_forced else Tactic("only defence", 0)


def _meeting(
    engine: Engine, position: Position, plies: int, among: list[Move] | None = None
) -> Steps[tuple[Move, ...]]:
    """The moves that win within odd `plies`, or do not lose within even ones."""
    moves = among or in_tie_order(position)
    return tuple((yield from engine.good_moves(position, moves, plies, _TO_THE_DEPTH)))


def _length_of_loss(engine: Engine, position: Position, played: Move) -> Steps[int]:
    after = position.play(played)
    return (
        int(has_won(after, after)) if after.outcome else (yield from _length_of_win(engine, after))
    )


def _length_of_win(engine: Engine, position: Position) -> Steps[int]:
    """0 if there is no short one."""
    for moves in range(1, SHORT_MOVES + 1):
        if (yield from engine.wins_within(position, 2 * moves - 1, _TO_THE_DEPTH)):
            return moves
    return 0
