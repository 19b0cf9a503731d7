"""One line of play."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import reduce

from ..support.pickling import stored
from .position import MoveLike, Position, as_move
from .terms import Color, Move


@stored
@dataclass(frozen=True)
class History:
    """A start, the moves since, and every position on the way."""

    positions: tuple[Position, ...]
    moves: tuple[Move, ...] = ()

    @classmethod
    def of(cls, start: Position, moves: Iterable[MoveLike] = ()) -> "History":
        return cls((start,)).play_all(moves)

    @property
    def start(self) -> Position:
        return self.positions[0]

    @property
    def position(self) -> Position:
        return self.positions[-1]

    @property
    def text(self) -> str:
        return "".join(self.moves)

    def play(self, move: MoveLike) -> "History":
        return History((*self.positions, self.position.play(move)), (*self.moves, as_move(move)))

    def play_all(self, moves: Iterable[MoveLike]) -> "History":
        return reduce(History.play, moves, self)

    def first(self, count: int) -> "History":
        """The history up to and including move number `count`."""
        return History(self.positions[: count + 1], self.moves[:count])

    def anew(self, swapped: bool = False) -> "History":
        """The empty board, with the same handicap for each player, also if they are `swapped`."""
        tilts = [each.other if swapped else each for each in self.start.first_tilts]
        return History.of(Position(self.start.variant, tilts=tilts))

    def before_last_move_of(self, color: Color, earliest: int = 0) -> int | None:
        """How many moves came before this player's last, if at least `earliest` did."""
        counts = reversed(range(earliest, len(self.moves)))
        return next((count for count in counts if self.positions[count].turn is color), None)

    def is_one_move_after(self, other: "History") -> bool:
        return len(self.moves) == len(other.moves) + 1 and other.leads_to(self)

    def leads_to(self, other: "History") -> bool:
        return other.first(len(self.moves)) == self
