"""The rated puzzles, which `workshop/rated_puzzle_builder.py` mines.

Their file has a line for each: `variant moves solutions length themes rating`. The variant is its
first letter, and a defence has the length 0. Each theme is a letter, "a" for the first of `THEMES`.
"""

from collections.abc import Iterable
from functools import cache
from pathlib import Path
from string import ascii_lowercase
from typing import NamedTuple

from ..puzzles.goal import Goal
from ..rules.position import Position
from ..rules.terms import Move, Variant
from ..storage.mistakes import Blunder
from ..support.pickling import stored
from ..support.rows import Records
from .ideas import Idea
from .mistakes import goal_after

PATH = Path(__file__).with_name("rated-puzzles.txt")
LONGEST_WIN = 8
THEMES = (  # the coach's ideas that are common enough to practise
    Idea.FOUR,
    Idea.BLOCK,
    Idea.FORCED_REPLY,
    Idea.DOUBLE_THREAT,
    Idea.DROP_UNDER_THREAT,
    Idea.TILT_FOUR,
    Idea.GAPPED_ROW,
    Idea.NO_SAFE_DROP,
    Idea.LASTING_THREAT,
    Idea.PREPARATION,
    Idea.PREVENTION,
    Idea.SPOILED_THREAT,
    Idea.BROKEN_THREAT,
    Idea.EARLY_TILT,
    Idea.ODD_AND_EVEN,
)

_THEMES_BY_LETTER = dict(zip(ascii_lowercase, THEMES, strict=False))
_VARIANTS = {variant[0]: variant for variant in Variant}


@stored
class RatedPuzzle(NamedTuple):
    """`solutions` are the first moves that win in `win_in` moves. For a defence that is None."""

    position: Position
    solutions: tuple[Move, ...]
    themes: tuple[str, ...]
    rating: int
    win_in: int | None


class Entry(NamedTuple):
    """A line of the file. Its position takes a while, so that is worked out when it is needed."""

    variant: Variant
    moves: str
    solutions: str
    length: int
    themes: tuple[Idea, ...]
    rating: int

    def position(self) -> Position:
        position = Position(self.variant)
        for move in self.moves:
            position = position.play(move)
        return position

    def goal(self) -> Goal:
        kind: Blunder = "missed win" if self.length else "allowed loss"
        return goal_after(kind, self.position(), self.length, self.solutions)

    def line(self) -> str:
        themes = "".join(ascii_lowercase[THEMES.index(each)] for each in self.themes)
        fields = self.variant[0], self.moves, self.solutions, self.length, themes, self.rating
        return " ".join(map(str, fields))


@cache
def entries() -> list[Entry]:
    """The easiest first."""
    return [*_read(PATH.read_text(encoding="utf-8").splitlines())]


def _read(lines: Iterable[str]) -> Iterable[Entry]:
    for variant, moves, solutions, length, letters, rating in map(str.split, lines):
        themes = tuple(_THEMES_BY_LETTER[each] for each in letters)
        yield Entry(_VARIANTS[variant], moves, solutions, int(length), themes, int(rating))


def defence_goal(position: Position) -> Goal | None:
    """If it is a rated defence. A search would find a long win in some of those, and ask for it."""
    entry = _defences().get(position)
    return entry.goal() if entry else None


@cache
def _defences() -> dict[Position, Entry]:
    return {each.position(): each for each in entries() if not each.length}


def rated_puzzles(theme: str | None = None) -> Records[RatedPuzzle]:
    """The puzzles of Practice, the easiest first: all, or those with one `theme`."""
    wanted = None if theme is None else _theme_called(theme)
    return Records(
        RatedPuzzle(
            each.position(),
            tuple(map(Move, each.solutions)),
            tuple(theme.value for theme in each.themes),
            each.rating,
            each.length or None,
        )
        for each in entries()
        if wanted is None or wanted in each.themes
    )


def _theme_called(name: str) -> Idea:
    def plain(text: str) -> str:
        return " ".join(text.lower().split()).removeprefix("a ")

    if theme := isinstance(name, str) and next(
        (t for t in THEMES if plain(t) == plain(name)), None
    ):
        return theme
    choices = ", ".join(repr(each.value) for each in THEMES)
    raise ValueError(f"there is no theme {name!r:.40}: choose from {choices}")
