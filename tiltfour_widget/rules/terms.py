"""The words of the game: colours, moves, variants, spaces and outcomes."""

from enum import StrEnum
from typing import NamedTuple, NoReturn

from ..support.pickling import stored

WIDTH = 7


class _Word(StrEnum):
    """A name that prints as itself and, when mistyped, lists the choices."""

    def __repr__(self) -> str:
        return repr(self.value)

    @classmethod
    def _missing_(cls, value: object) -> NoReturn:
        choices = ", ".join(map(repr, cls))
        raise ValueError(f"{cls.__name__.lower()} must be one of {choices}, not {value!r}")


@stored
class Color(_Word):
    CORAL = "coral"
    GOLD = "gold"

    @property
    def other(self) -> "Color":
        return Color.GOLD if self is Color.CORAL else Color.CORAL

    @property
    def label(self) -> str:
        """The name as a sentence has it: "Coral"."""
        return self.capitalize()


@stored
class Move(_Word):
    DROP_1 = "1"
    DROP_2 = "2"
    DROP_3 = "3"
    DROP_4 = "4"
    DROP_5 = "5"
    DROP_6 = "6"
    DROP_7 = "7"
    LEFT = "L"
    RIGHT = "R"

    @property
    def is_tilt(self) -> bool:
        return self is Move.LEFT or self is Move.RIGHT

    @property
    def label(self) -> str:
        """The move in words: "column 4", "tilt left"."""
        return f"tilt {self.name.lower()}" if self.is_tilt else f"column {self}"

    def mirror(self) -> "Move":
        """The same move on a mirrored board: 1 and 7 swap, and so do the tilts."""
        if self.is_tilt:
            return Move.RIGHT if self is Move.LEFT else Move.LEFT
        return Move(str(WIDTH + 1 - int(self)))


@stored
class Variant(_Word):
    TILT = "tilt"
    CLASSIC = "classic"

    @property
    def height(self) -> int:
        return 7 if self is Variant.TILT else 6


@stored
class Reason(_Word):
    """Why a game ended."""

    FOUR = "four"
    BOTH_FOUR = "both_four"  # a tilt gave both players four, so the tilter won
    OPPONENT_FOUR = "opponent_four"  # a tilt gave four to the tilter's opponent alone
    FULL_BOARD = "full_board"


@stored
class Space(NamedTuple):
    """Columns count from 1 at the left, rows from 1 at the floor."""

    column: int
    row: int


Line = tuple[Space, ...]


@stored
class Outcome(NamedTuple):
    """How a game ended. `lines` are the winner's, each of four or more spaces in order."""

    winner: Color | None
    reason: Reason
    lines: tuple[Line, ...]


TILT_HOLDERS = {
    "both": frozenset(Color),
    "coral": frozenset({Color.CORAL}),
    "gold": frozenset({Color.GOLD}),
    "none": frozenset[Color](),
}
