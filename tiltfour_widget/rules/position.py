"""An immutable position: the rules, with the ways to read, write and show it."""

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any

from . import bits
from .arrays import read_array
from .base_position import BasePosition, MoveLike, as_holders, as_move
from .errors import warn
from .move_text import listed_moves, variant_for
from .move_tokens import Columns
from .pictures import layout, raster, svg
from .pictures.marks import Mark
from .pictures.overlay import Heat
from .reading.forms import read_one
from .terms import TILT_HOLDERS, Color, Variant
from .threats import Threat, all_threats

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import ArrayLike, NDArray

__all__ = ["MoveLike", "Position", "as_move", "as_positions", "checked_position", "position_of"]

_HOLDER_WORDS = {holders: word for word, holders in TILT_HOLDERS.items()}


class Position(BasePosition):
    """The variant, the discs, the turn and the tilts held. `Position()` is the empty board."""

    __slots__ = ()

    @classmethod
    def from_moves(
        cls,
        moves: str | Iterable[MoveLike],
        variant: Variant | str | None = None,
        *,
        first_column: int = 1,
    ) -> "Position":
        """The position after `moves` from the empty board, by default of Tilt Four."""
        position = cls(variant_for(moves, variant) or Variant.TILT)
        for move in listed_moves(moves, 0, Columns.checked(first_column)):
            position = position.play(move)
        return position

    @classmethod
    def parse(
        cls, text: str | bytes, variant: Variant | str | None = None, *, first_column: int = 1
    ) -> "Position":
        """Read moves, a board, `str(position)` or a game, as `Game.parse` does."""
        return position_of(read_one(text, variant, first_column).end)

    @classmethod
    def from_numpy(
        cls,
        array: "ArrayLike | Mapping[str, Any]",
        turn: Color | str | None = None,
        tilts: Iterable[Color | str] | None = None,
    ) -> "Position":
        """Set up a board from 1, -1 and 0, from 0, 1 and 2, or from an observation's planes.

        A plain board does not show the tilts: `turn` and `tilts` are as for `from_rows`.
        """
        rows, held, guesses = read_array(array, as_holders(tilts))
        position = cls.from_rows(rows, turn, held)
        warn(guesses)
        return position

    def diagram(self) -> str:
        return "\n".join(self.rows())

    def to_numpy(self) -> "NDArray[np.int8]":
        """Row 0 on top: 1 for Coral, -1 for Gold, 0 for an empty space."""
        import numpy as np

        return np.array([["G.C".index(cell) - 1 for cell in row] for row in self.rows()], np.int8)

    def mirror(self) -> "Position":
        """The same position with left and right swapped."""
        coral, gold = bits.mirror(self._coral), bits.mirror(self._gold)
        return self._with(coral, gold, self._turn, self._tilts, tilted=True)

    def threats(self) -> tuple[Threat, ...]:
        """Both players' threats, Coral's first. A finished game has none.

        A disc on a "winning" space completes a four. After a drop on a "hidden" one the player's
        tilt would make four. A "loaded" one holds a disc that their tilt would line up now.
        """
        return all_threats(self)

    def to_svg(
        self,
        size: int | None = None,
        *,
        coordinates: bool = False,
        caption: bool | str = True,
        marks: Iterable[Mark] | None = (),
        heat: "ArrayLike | Heat | None" = None,
        weights: "Mapping[Any, float] | ArrayLike | None" = None,
    ) -> str:
        """A picture of the board that stands alone, `size` pixels wide.

        `caption` may be False or a text. `marks`, `heat` and `weights` are as on a `Board`.
        """
        return svg.svg(
            layout.still(self, self.caption(), size, coordinates, caption, marks, heat, weights)
        )

    def to_png(
        self,
        size: int | None = None,
        *,
        coordinates: bool = False,
        caption: bool | str = True,
        marks: Iterable[Mark] | None = (),
        heat: "ArrayLike | Heat | None" = None,
        weights: "Mapping[Any, float] | ArrayLike | None" = None,
    ) -> bytes:
        """The picture of `to_svg` as a PNG file's bytes, which show in a cell. It needs Pillow."""
        return raster.png(
            layout.still(self, self.caption(), size, coordinates, caption, marks, heat, weights)
        )

    def caption(self) -> str:
        """Who is to move and who holds a tilt, or how the game ended."""
        if self._outcome:
            return f"{self._outcome.winner.label} wins" if self._outcome.winner else "A draw"
        tilts = f". Tilts held: {_HOLDER_WORDS[self._tilts]}"
        return f"{self._turn.label} to move{tilts if self._variant is Variant.TILT else ''}"

    def _repr_mimebundle_(self, **_: Any) -> dict[str, str]:
        return {
            "text/html": svg.html_image(self.to_svg(), self.caption()),
            "text/plain": f"{self.diagram()}\n{self._settings()}",
        }

    def _identity(self) -> tuple[int, int, frozenset[Color], Variant]:
        return self._coral, self._gold, self._tilts, self._variant  # these fix the turn

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Position):
            return NotImplemented
        return self._identity() == other._identity()

    def __hash__(self) -> int:
        return hash(self._identity())

    def __reduce__(self) -> tuple[Any, ...]:
        # Through the public form, so that pickles outlive changes to the slots.
        return type(self).from_rows, (self.rows(), str(self._turn), sorted(map(str, self._tilts)))

    def __str__(self) -> str:
        board = "/".join(self.rows())
        return f"{self._variant} {board} {self._settings()}"

    def _settings(self) -> str:
        return f"turn={self._turn} tilts={_HOLDER_WORDS[self._tilts]}"

    def __repr__(self) -> str:
        return f"Position.parse({str(self)!r})"


def position_of(base: BasePosition) -> Position:
    """What a reader found, as the public class."""
    new = object.__new__(Position)
    new._variant, new._coral, new._gold = base._variant, base._coral, base._gold
    new._turn, new._tilts, new._outcome = base._turn, base._tilts, base._outcome
    return new


def checked_position(value: object) -> Position:
    if not isinstance(value, Position):
        advice = ": read it with Position.parse" if isinstance(value, str | bytes) else ""
        raise TypeError(f"expected a Position, not {type(value).__name__}{advice}")
    return value


def as_positions(given: Iterable[Position | str], variant: Variant | str | None) -> list[Position]:
    if isinstance(given, str | bytes) or not isinstance(given, Iterable):
        raise TypeError(f"expected a list of positions, not one {type(given).__name__}")
    positions = []
    for index, each in enumerate(given):
        try:
            read = Position.parse(each, variant) if isinstance(each, str) else each
            positions.append(checked_position(read))
        except (TypeError, ValueError) as error:
            raise type(error)(f"positions[{index}]: {error}") from None
    return positions
