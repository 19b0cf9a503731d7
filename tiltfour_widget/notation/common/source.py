"""What every form's reader is given, and what it gives back."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import cached_property

from ...rules import position
from ...rules.errors import IllegalMoveError, NotationError
from ...rules.position import Position
from ...rules.terms import Color, Move, Variant
from ..text import MOST_GAMES, Line, lines_of, plain
from . import titles
from .scanner import Columns

ASSUMED_TILTS = f"{position.ASSUMED_TILTS}: add tilts=both, coral, gold or none"

_DEEPEST_PART = 2


@dataclass(frozen=True)
class Options:
    """`variant` counts where the text shows none."""

    variant: Variant | None = None
    columns: Columns = field(default_factory=Columns)

    @classmethod
    def checked(cls, variant: Variant | str | None, first_column: int) -> "Options":
        chosen = None if variant is None else Variant(variant)
        return cls(chosen, columns=Columns.checked(first_column))


@dataclass(slots=True)
class Reading:
    """One game, whose moves are legal. If the text could also be several, `parts` has those.

    A line is the moves from the start, such as "44L". Only the ends of lines are kept, as a
    position for each move would take hundreds of times the memory of the text.
    """

    start: Position
    end: Position
    main_line: str = ""
    variations: Sequence[str] = ()  # in the order of the text
    comments: dict[str, str] = field(default_factory=dict)  # by line
    tags: dict[str, str] = field(default_factory=dict)
    guesses: list[str] = field(default_factory=list)
    parts: Sequence["Reading"] = ()

    @classmethod
    def of_moves(cls, moves: Iterable[Move], variant: Variant) -> "Reading":
        reading = cls(start := Position(variant), start)
        for move in moves:
            reading.play(move)
        return reading

    @classmethod
    def of_rows(
        cls, rows: list[str], tilts: frozenset[Color] | None, turn: Color | None = None
    ) -> "Reading":
        """`rows` are of "C", "G" and ".", from the top down."""
        guesses = []
        if tilts is None and len(rows) == Variant.TILT.height:
            tilts = frozenset(Color)
            if "".join(rows).strip("."):
                guesses.append(ASSUMED_TILTS)
        start = Position.from_rows(rows, turn, tilts)
        return cls(start, start, guesses=guesses)

    def play(self, move: Move) -> None:
        self.end = self.end.play(move)
        self.main_line += move


@dataclass
class Source:
    """`read` is the reader of all forms, for a text within this one."""

    original: str
    options: Options
    read: Callable[["Source"], Iterable[Reading]]
    depth: int = 0
    left_out: titles.Titles = field(default_factory=titles.Titles)

    @cached_property
    def text(self) -> str:
        """As long as the original, from which tags and comments are taken."""
        return plain(self.original)

    @cached_property
    def lines(self) -> list[Line]:
        return lines_of(self.text)

    @cached_property
    def filled_lines(self) -> list[Line]:
        return [line for line in self.lines if not titles.is_blank(line.text)]

    @property
    def stated_variant(self) -> Variant | None:
        return self.left_out.variant or self.options.variant

    @property
    def variant(self) -> Variant:
        return self.stated_variant or Variant.TILT

    def read_part(
        self, text: str, variant: Variant | None = None, left_out: titles.Titles | None = None
    ) -> Reading:
        """One game in a table's cell or a string."""
        if self.depth == _DEEPEST_PART:
            raise NotationError("texts are nested too deeply")
        options = replace(self.options, variant=variant or self.stated_variant)
        part = Source(text, options, self.read, self.depth + 1, left_out or titles.Titles())
        first, *others = self.read(part)
        if others:
            raise NotationError("one entry holds several games")
        return replace(first, parts=())


def check_count(games: int) -> None:
    if games > MOST_GAMES:
        raise NotationError(f"the text has more games than the limit of {MOST_GAMES:,}: split it")


@contextmanager
def located(place: str) -> Iterator[None]:
    try:
        yield
    except (NotationError, IllegalMoveError) as error:
        raise type(error)(f"{place}: {error}" if place else str(error)) from None
