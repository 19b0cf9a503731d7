"""The rules of the game: which moves are legal, and where they lead.

The methods that read or draw a position are shortcuts to `notation` and `render`, which are built
on this module and so are imported late.
"""

import operator
from collections.abc import Iterable, Mapping, Sequence
from functools import cache, lru_cache
from typing import TYPE_CHECKING, Any, Self, SupportsIndex

from ..support.pickling import stored
from . import bits, setup
from .errors import IllegalMoveError, ImpossiblePositionError, warn
from .terms import TILT_HOLDERS, Color, Line, Move, Outcome, Reason, Variant
from .threats import Threat, threats_of

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import ArrayLike, NDArray

    from ..render.pictures.marks import Mark
    from ..render.pictures.overlay import Heat

MoveLike = Move | str | SupportsIndex

MOVE_FORMS = "a move is a column from 1 to 7, L or R"
ASSUMED_TILTS = (
    "the board has 7 rows and does not say who has tilted, so it was read as no tilt spent"
)

# Module names and small tables, as enum lookups would double the cost of a move.
_CORAL, _GOLD = Color
_FOUR, _BOTH_FOUR, _OPPONENT_FOUR = Reason.FOUR, Reason.BOTH_FOUR, Reason.OPPONENT_FOUR
_DRAW = Outcome(None, Reason.FULL_BOARD, ())
_COLUMNS = {move: 0xFF << 8 * (int(move) - 1) for move in Move if not move.is_tilt}
_OTHER = {color: color.other for color in Color}
_TILTS = (Move.LEFT, Move.RIGHT)
_TOP_ROWS = {variant: bits.FLOOR << variant.height - 1 for variant in Variant}
HOLDER_WORDS = {holders: word for word, holders in TILT_HOLDERS.items()}
_SPELLINGS = {spelling: move for move in Move for spelling in (move.value, move.lower())}
_SPELLINGS |= {move.name.lower(): move for move in _TILTS}


def as_move(move: MoveLike) -> Move:
    """The `Move` that a name or a column number stands for."""
    try:
        if isinstance(move, str):
            return _SPELLINGS.get(move) or _SPELLINGS[move.strip().lower()]
        if not isinstance(move, bool):
            return _SPELLINGS[str(operator.index(move))]
    except (KeyError, TypeError):
        pass
    hint = "columns count from 1" if str(move) == "0" else MOVE_FORMS
    raise IllegalMoveError(f"{move!r:.40} is not a move: {hint}")


def as_holders(tilts: Iterable[Color | str] | None) -> frozenset[Color] | None:
    if isinstance(tilts, str):
        if tilts not in TILT_HOLDERS:
            raise ValueError(f"tilts must be 'both', 'coral', 'gold' or 'none', not {tilts!r:.40}")
        return TILT_HOLDERS[tilts]
    return None if tilts is None else frozenset(map(Color, tilts))


@cache
def _drops(free: int) -> tuple[Move, ...]:
    return tuple(move for move, column in _COLUMNS.items() if free & column)


@lru_cache(4096)
def _won(winner: Color, reason: Reason, fours: int) -> Outcome:
    return Outcome(winner, reason, bits.lines_of(fours))


@stored
class Position:
    """The variant, the discs, the turn and the tilts held.

    `Position()` is the empty board. For a handicap, `tilts` says who starts with one: "both",
    "coral", "gold" or "none".
    """

    __slots__ = ("_coral", "_first_tilts", "_gold", "_outcome", "_tilts", "_turn", "_variant")
    _coral: int
    _first_tilts: frozenset[Color]  # as on the empty board
    _gold: int
    _outcome: Outcome | None
    _tilts: frozenset[Color]
    _turn: Color
    _variant: Variant

    def __init__(
        self, variant: Variant | str = Variant.TILT, *, tilts: Iterable[Color | str] | None = None
    ) -> None:
        self._variant = Variant(variant)
        self._coral = self._gold = 0
        self._turn = _CORAL
        usual = TILT_HOLDERS["both" if self._variant is Variant.TILT else "none"]
        self._tilts = usual if (held := as_holders(tilts)) is None else held
        if self._tilts - usual:
            raise ImpossiblePositionError("the classic game has no tilts")
        self._first_tilts = self._tilts
        self._outcome = None

    @classmethod
    def from_moves(
        cls,
        moves: str | Iterable[MoveLike],
        variant: Variant | str | None = None,
        *,
        first_column: int = 1,
    ) -> "Position":
        """The position after `moves` from the empty board, by default of Tilt Four."""
        from ..notation.common.scanner import Columns
        from ..notation.moves import listed_moves, variant_for

        position = cls(variant_for(moves, variant) or Variant.TILT)
        for move in listed_moves(moves, 0, Columns.checked(first_column)):
            position = position.play(move)
        return position

    @classmethod
    def parse(
        cls, text: str | bytes, variant: Variant | str | None = None, *, first_column: int = 1
    ) -> "Position":
        """Read moves, a board, `str(position)` or a game, as `Game.parse` does."""
        from ..notation.reader import read_one

        return read_one(text, variant, first_column).end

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
        from ..notation.arrays import read_array

        mover = None if turn is None else Color(turn)
        rows, held, guesses, mover = read_array(array, as_holders(tilts), mover)
        position = cls.from_rows(rows, mover, held)
        warn(guesses)
        return position

    @classmethod
    def from_rows(
        cls,
        rows: Sequence[str],
        turn: Color | str | None = None,
        tilts: Iterable[Color | str] | None = None,
    ) -> Self:
        """Set up a board from rows of "C", "G" and ".", top row first.

        `tilts` names the players who still hold one. Without it none is spent, with a warning.
        Any other player has spent theirs, unless `turn` shows that they began without one.
        """
        variant = setup.variant_with(len(rows))
        held, discs = cls(variant, tilts=tilts).tilts, setup.discs_in(rows)
        lacking = cls(variant).tilts - held
        spent = setup.who_tilted(discs, lacking, None if turn is None else Color(turn))
        mover = setup.whose_turn(discs, spent, variant)
        if turn is not None and Color(turn) is not mover:
            raise ImpossiblePositionError(
                f"with these discs and tilts it is {mover.label}'s turn, not {mover.other.label}'s"
            )
        setup.check_fours(discs, spent, mover)
        if tilts is None and held and any(discs.values()):
            warn([f"{ASSUMED_TILTS}: pass tilts='both', 'coral', 'gold' or 'none'"])
        empty = cls(variant, tilts=held | spent)
        return empty._with(discs[_CORAL], discs[_GOLD], mover, held, tilted=True)

    @property
    def variant(self) -> Variant:
        return self._variant

    @property
    def turn(self) -> Color:
        return self._turn

    @property
    def tilts(self) -> frozenset[Color]:
        """The players who still hold their tilt."""
        return self._tilts

    @property
    def first_tilts(self) -> frozenset[Color]:
        """The players who began the game with a tilt."""
        return self._first_tilts

    @property
    def is_handicap(self) -> bool:
        """Whether a player of Tilt Four began without a tilt."""
        return self._first_tilts != Position(self._variant).tilts

    @property
    def outcome(self) -> Outcome | None:
        """How the game ended, or None while it goes on."""
        return self._outcome

    @property
    def ply(self) -> int:
        """How many moves have been played, by both players."""
        return (self._coral | self._gold).bit_count() + len(self._first_tilts) - len(self._tilts)

    @property
    def is_turn_implied(self) -> bool:
        """Whether the discs and the tilts held tell the turn, as they do with no handicap."""
        spent = len(Color) - len(self._tilts)
        return (self.occupied.bit_count() + spent) % 2 == (self._turn is _GOLD)

    @property
    def legal_moves(self) -> tuple[Move, ...]:
        if self._outcome:
            return ()
        occupied = self._coral | self._gold
        drops = _drops(_TOP_ROWS[self._variant] & ~occupied)
        return drops + _TILTS if occupied and self._turn in self._tilts else drops

    def play(self, move: MoveLike) -> Self:
        """The position after `move`. Raises `IllegalMoveError`, saying which move and why."""
        try:
            move = move if type(move) is Move else as_move(move)
        except IllegalMoveError as error:
            raise IllegalMoveError(f"move {self.ply + 1}: {error}", reason=str(error)) from None
        coral, gold, turn, tilts = self._coral, self._gold, self._turn, self._tilts
        if not self._outcome:
            if column := _COLUMNS.get(move):
                if space := (coral | gold) + bits.FLOOR & column & bits.BOARDS[self._variant]:
                    if turn is _CORAL:
                        return self._with(coral | space, gold, _GOLD, tilts)
                    return self._with(coral, gold | space, _CORAL, tilts)
            elif turn in tilts and coral | gold:
                coral, gold = bits.tilt(coral, gold, move)
                return self._with(coral, gold, _OTHER[turn], tilts - {turn}, tilted=True)
        reason = self._why_illegal(move)
        raise IllegalMoveError(f"move {self.ply + 1} ({move}): {reason}", reason=reason)

    def _why_illegal(self, move: Move) -> str:
        if self._outcome:
            winner = self._outcome.winner
            return f"the game is over: {f'{winner.label} has won' if winner else 'it is a draw'}"
        if not move.is_tilt:
            return f"column {move} is full"
        if self._variant is Variant.CLASSIC:
            return "the classic game has no tilts"
        if self._turn not in self._tilts:
            has_tilted = self._turn in self._first_tilts
            return f"{self._turn.label} has {'already tilted' if has_tilted else 'no tilt'}"
        return "an empty board cannot be tilted"

    def _with(
        self, coral: int, gold: int, turn: Color, tilts: frozenset[Color], tilted: bool = False
    ) -> Self:
        new = object.__new__(type(self))
        new._variant, new._first_tilts = self._variant, self._first_tilts
        new._coral, new._gold, new._turn, new._tilts = coral, gold, turn, tilts
        just_moved, to_move = (gold, coral) if turn is _CORAL else (coral, gold)
        made, given = bits.fours(just_moved), tilted and bits.fours(to_move)
        if made:
            new._outcome = _won(_OTHER[turn], _BOTH_FOUR if given else _FOUR, made)
        elif given:
            new._outcome = _won(turn, _OPPONENT_FOUR, given)
        else:
            new._outcome = _DRAW if coral | gold == bits.BOARDS[self._variant] else None
        return new

    def bitboard(self, color: Color | str) -> int:
        """One colour's discs as an integer: bit `8 * (column - 1) + (row - 1)` for each."""
        return self._coral if color is _CORAL or Color(color) is _CORAL else self._gold

    @property
    def occupied(self) -> int:
        """Both colours' discs, in the form of `bitboard`."""
        return self._coral | self._gold

    def fours(self) -> tuple[Line, ...]:
        """Both players' lines of four or more."""
        return bits.lines(self._coral) + bits.lines(self._gold)

    def rows(self) -> list[str]:
        """Rows from the top down, of "C", "G" and "."."""
        return bits.rows(self._coral, self._gold, self._variant.height)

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
        return tuple(
            threat
            for color in (() if self._outcome else Color)
            for threat in threats_of(
                color, self.bitboard(color), self.occupied, self._variant, color in self._tilts
            )
        )

    def to_svg(
        self,
        size: int | None = None,
        *,
        coordinates: bool = False,
        caption: bool | str = True,
        marks: "Iterable[Mark] | None" = (),
        heat: "ArrayLike | Heat | None" = None,
        weights: "Mapping[Any, float] | ArrayLike | None" = None,
    ) -> str:
        """A picture of the board that stands alone, `size` pixels wide.

        `caption` may be False or a text. `marks`, `heat` and `weights` are as on a `Board`.
        """
        from ..render.pictures import layout, svg

        return svg.svg(
            layout.still(self, self.caption(), size, coordinates, caption, marks, heat, weights)
        )

    def to_png(
        self,
        size: int | None = None,
        *,
        coordinates: bool = False,
        caption: bool | str = True,
        marks: "Iterable[Mark] | None" = (),
        heat: "ArrayLike | Heat | None" = None,
        weights: "Mapping[Any, float] | ArrayLike | None" = None,
    ) -> bytes:
        """The picture of `to_svg` as a PNG file's bytes, which show in a cell. It needs Pillow."""
        from ..render.pictures import layout, raster

        return raster.png(
            layout.still(self, self.caption(), size, coordinates, caption, marks, heat, weights)
        )

    def caption(self) -> str:
        """Who is to move and who holds a tilt, or how the game ended."""
        if self._outcome:
            return f"{self._outcome.winner.label} wins" if self._outcome.winner else "A draw"
        tilts = f". Tilts held: {HOLDER_WORDS[self._tilts]}"
        return f"{self._turn.label} to move{tilts if self._variant is Variant.TILT else ''}"

    def _repr_mimebundle_(self, **_: Any) -> dict[str, str]:
        from ..render.pictures.svg import html_image

        return {
            "text/html": html_image(self.to_svg(), self.caption()),
            "text/plain": f"{self.diagram()}\n{self._settings()}",
        }

    def _identity(self) -> tuple[int, int, Color, frozenset[Color], Variant]:
        return self._coral, self._gold, self._turn, self._tilts, self._variant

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
        return f"turn={self._turn} tilts={HOLDER_WORDS[self._tilts]}"

    def __repr__(self) -> str:
        return f"Position.parse({str(self)!r})"
