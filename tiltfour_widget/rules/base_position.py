"""The rules of the game: which moves are legal, and where they lead."""

import operator
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from typing import Self, SupportsIndex

from . import bits, setup
from .cells import ASSUMED_TILTS
from .errors import IllegalMoveError, ImpossiblePositionError, warn
from .move_tokens import MOVE_FORMS
from .terms import TILT_HOLDERS, Color, Line, Move, Outcome, Reason, Variant

MoveLike = Move | str | SupportsIndex

# Module names and small tables, as enum lookups would double the cost of a move.
_CORAL, _GOLD = Color
_FOUR, _BOTH_FOUR, _OPPONENT_FOUR = Reason.FOUR, Reason.BOTH_FOUR, Reason.OPPONENT_FOUR
_DRAW = Outcome(None, Reason.FULL_BOARD, ())
_COLUMNS = {move: 0xFF << 8 * (int(move) - 1) for move in Move if not move.is_tilt}
_OTHER = {color: color.other for color in Color}
_TILTS = (Move.LEFT, Move.RIGHT)
_TOP_ROWS = {variant: bits.FLOOR << variant.height - 1 for variant in Variant}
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
        return TILT_HOLDERS[tilts] if tilts in TILT_HOLDERS else frozenset({Color(tilts)})
    return None if tilts is None else frozenset(map(Color, tilts))


@cache
def _drops(free: int) -> tuple[Move, ...]:
    return tuple(move for move, column in _COLUMNS.items() if free & column)


@lru_cache(4096)
def _won(winner: Color, reason: Reason, fours: int) -> Outcome:
    return Outcome(winner, reason, bits.lines_of(fours))


class BasePosition:
    """A position without its text forms, so that the readers of text can play moves on it.

    All other code uses its subclass, `Position`.
    """

    __slots__ = ("_coral", "_gold", "_outcome", "_tilts", "_turn", "_variant")
    _coral: int
    _gold: int
    _outcome: Outcome | None
    _tilts: frozenset[Color]
    _turn: Color
    _variant: Variant

    def __init__(self, variant: Variant | str = Variant.TILT) -> None:
        self._variant = Variant(variant)
        self._coral = self._gold = 0
        self._turn = _CORAL
        self._tilts = TILT_HOLDERS["both" if self._variant is Variant.TILT else "none"]
        self._outcome = None

    @classmethod
    def from_rows(
        cls,
        rows: Sequence[str],
        turn: Color | str | None = None,
        tilts: Iterable[Color | str] | None = None,
    ) -> Self:
        """Set up a board from rows of "C", "G" and ".", top row first.

        `tilts` names the players who still hold one. Without it none is spent, with a warning.
        `turn` follows from the counts, and is checked if given.
        """
        empty = cls(setup.variant_with(len(rows)))
        held = given if (given := as_holders(tilts)) is not None else empty.tilts
        if held - empty.tilts:
            raise ImpossiblePositionError("the classic game has no tilts")
        discs, spent = setup.discs_in(rows), empty.tilts - held
        mover = setup.whose_turn(discs, spent, empty.variant)
        if turn is not None and Color(turn) is not mover:
            raise ImpossiblePositionError(
                f"with these discs and tilts it is {mover.label}'s turn, not {mover.other.label}'s"
            )
        setup.check_fours(discs, spent, mover)
        if given is None and held and any(discs.values()):
            warn([f"{ASSUMED_TILTS}: pass tilts='both', 'coral', 'gold' or 'none'"])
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
    def outcome(self) -> Outcome | None:
        """How the game ended, or None while it goes on."""
        return self._outcome

    @property
    def ply(self) -> int:
        """How many moves have been played, by both players."""
        spent = 2 - len(self._tilts) if self._variant is Variant.TILT else 0
        return (self._coral | self._gold).bit_count() + spent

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
            return f"{self._turn.label} has already tilted"
        return "an empty board cannot be tilted"

    def _with(
        self, coral: int, gold: int, turn: Color, tilts: frozenset[Color], tilted: bool = False
    ) -> Self:
        new = object.__new__(type(self))
        new._variant = self._variant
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
