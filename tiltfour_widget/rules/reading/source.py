"""What every form's reader is given, and what it gives back."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import cached_property

from .. import cells, titles
from ..base_position import BasePosition
from ..errors import IllegalMoveError, NotationError
from ..move_tokens import Columns
from ..terms import Color, Move, Variant
from ..text import Line, lines_of, plain

_DEEPEST_PART = 2


@dataclass(frozen=True)
class Options:
    """`variant` counts where the text shows none, and `usual` if it does not even suggest one."""

    variant: Variant | None = None
    usual: Variant = Variant.TILT
    columns: Columns = field(default_factory=Columns)

    @classmethod
    def checked(cls, variant: Variant | str | None, first_column: int) -> "Options":
        chosen = None if variant is None else Variant(variant)
        return cls(chosen, columns=Columns.checked(first_column))


@dataclass
class Reading:
    """One game. If the text could also be several, `parts` has those.

    A line is the moves from the start, such as "44L". `positions` has "" and every other line,
    in the order in which they were played, so a main move comes before its variations.
    """

    positions: dict[str, BasePosition]
    comments: dict[str, str] = field(default_factory=dict)  # by line
    tags: dict[str, str] = field(default_factory=dict)
    guesses: list[str] = field(default_factory=list)
    parts: list["Reading"] = field(default_factory=list)

    @classmethod
    def of_moves(cls, moves: Iterable[Move], variant: Variant) -> "Reading":
        reading, line = cls({"": BasePosition(variant)}), ""
        for move in moves:
            line = reading.play(line, move)
        return reading

    @classmethod
    def of_board(cls, board: cells.Board, tilts: frozenset[Color] | None = None) -> "Reading":
        guesses = list(board.guesses)
        if tilts is None and len(board.rows) == Variant.TILT.height:
            tilts = frozenset(Color)
            if "".join(board.rows).strip("."):
                guesses.append(f"{cells.ASSUMED_TILTS}: add tilts=both, coral, gold or none")
        return cls({"": BasePosition.from_rows(board.rows, board.turn, tilts)}, guesses=guesses)

    @property
    def start(self) -> BasePosition:
        return self.positions[""]

    @property
    def main_line(self) -> str:
        main = ""
        for line in self.positions:
            if line[:-1] == main:
                main = line
        return main

    @property
    def end(self) -> BasePosition:
        return self.positions[self.main_line]

    def play(self, line: str, move: Move) -> str:
        """Add `move` after `line`, and return the longer line."""
        longer = line + move
        self.positions[longer] = self.positions[line].play(move)
        return longer


@dataclass
class Source:
    """`read` is the reader of all forms, for a text within this one."""

    original: str
    options: Options
    read: Callable[["Source"], list[Reading]]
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
        return self.stated_variant or self.options.usual

    def read_part(self, text: str, variant: Variant | None = None) -> Reading:
        """One game in a table's cell or a string."""
        if self.depth == _DEEPEST_PART:
            raise NotationError("texts are nested too deeply")
        options = replace(self.options, variant=variant or self.stated_variant)
        first, *others = self.read(Source(text, options, self.read, self.depth + 1))
        if others:
            raise NotationError("one entry holds several games")
        return replace(first, parts=[])


@contextmanager
def located(place: str) -> Iterator[None]:
    try:
        yield
    except (NotationError, IllegalMoveError) as error:
        raise type(error)(f"{place}: {error}") from None
