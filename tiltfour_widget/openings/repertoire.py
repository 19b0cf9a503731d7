"""The positions that are shipped to be learnt: Coral's repertoire, and slips for Gold to punish.

Each file has a line for a position or its mirror image, the likeliest first:
`moves share move winning failing`, with "-" for no moves. `Entry` explains the columns.
"""

from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple, Self

from ..engine.books.openings import mirrored
from ..rules.position import Position
from ..rules.terms import Move
from ..support.pickling import stored
from .rules_of_thumb import rates, rule_behind

LAST_PLIES = 15  # a position needs no entry once Coral wins within 8 moves

FOLDER = Path(__file__).parent
REPERTOIRE_FILE, SLIPS_FILE = "repertoire.txt", "slips.txt"


class Entry(NamedTuple):
    """A position that the player to move wins. Each legal move is in one of its two lists."""

    position: Position
    line: str  # the likeliest moves that lead to it
    share: float  # of the characters' games that come to it, with its mirror image
    move: Move  # the one to learn
    winning: tuple[Move, ...]
    failing: tuple[Move, ...]

    @classmethod
    def read(cls, text: str) -> Self:
        line, share, move, *lists = (word.strip("-") for word in text.split())
        winning, failing = (tuple(map(Move, moves)) for moves in lists)
        return cls(Position.from_moves([*line]), line, float(share), Move(move), winning, failing)

    def text(self) -> str:
        words = self.line, f"{self.share:.8f}", self.move, *map("".join, self[-2:])
        return " ".join(word or "-" for word in words)

    def leads_to(self, position: Position) -> bool:
        """By its move, or by one that makes the mirror image of that."""
        return self.position.play(self.move) in (position, position.mirror())

    def mirror(self) -> "Entry":
        winning, failing = (tuple(move.mirror() for move in moves) for moves in self[-2:])
        line, move = mirrored(self.line), self.move.mirror()
        return Entry(self.position.mirror(), line, self.share, move, winning, failing)


class Entries:
    """Iterating gives a position or its mirror image, the likeliest first. `get` finds either."""

    def __init__(self, entries: Iterable[Entry]) -> None:
        self._listed = [*entries]
        both = [*(each.mirror() for each in self._listed), *self._listed]
        self._found = {each.position: each for each in both}

    def __iter__(self) -> Iterator[Entry]:
        return iter(self._listed)

    def __len__(self) -> int:
        return len(self._listed)

    def get(self, position: Position) -> Entry | None:
        return self._found.get(position)

    def parent(self, entry: Entry) -> Entry | None:
        """The one before it in its likeliest line."""
        return self.get(Position.from_moves([*entry.line[:-2]])) if entry.line else None


@cache
def shipped(name: str) -> Entries:
    return Entries(map(Entry.read, (FOLDER / name).read_text(encoding="utf-8").splitlines()))


def canonical(position: Position) -> Position:
    """The same for a position and its mirror image."""
    return min(position, position.mirror(), key=str)


@stored
class Repertoire(dict[Position, Move]):
    """It lists a position or its mirror image, and looks up both."""

    def __missing__(self, position: Position) -> Move:
        if position not in self:
            raise KeyError(position)
        return self[position.mirror()].mirror()

    def __contains__(self, position: object) -> bool:
        is_listed = super().__contains__
        return isinstance(position, Position) and any(map(is_listed, (position, position.mirror())))

    def get(self, position: Position, default: Any = None) -> Any:
        return self[position] if position in self else default  # noqa: SIM401 - this is `get`

    def rule(self, position: Position) -> str | None:
        """The name of the rule of thumb that gives its move. None for a move to remember."""
        found = rule_behind(position, self[position])
        return found and found.name

    @property
    def rules(self) -> list[dict[str, str | int]]:
        """Each rule's `name` and `words`, and how it did in the characters' games."""
        return [
            {"name": rule.name, "words": rule.words, **rate._asdict()}
            for rule, rate in rates().items()
        ]


def repertoire() -> Repertoire:
    """Coral's move in each position, against every defence, until the win is within 8 moves.

    It is a dict, the likeliest position first. A mirror image is not listed, but can be looked up.
    """
    return Repertoire((each.position, each.move) for each in shipped(REPERTOIRE_FILE))
