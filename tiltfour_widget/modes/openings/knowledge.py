"""The picture of how much of a tree the person knows."""

from collections import Counter, defaultdict
from collections.abc import Callable
from functools import cache
from typing import NamedTuple

from ...openings.repertoire import Entries, Entry, canonical
from ...openings.tree import name_of
from ...rules.history import History
from ...storage.cards import Standing
from ...support.data import Data


class Block(Data):
    """A position. It lies under the one that most often leads to it."""

    depth: int
    left: int  # this and `width` count the ends of lines
    width: int
    standing: Standing
    is_on_line: bool
    name: str


class Knowledge(Data):
    summary: str
    counts: dict[Standing, int]
    blocks: list[Block]


class _Place(NamedTuple):
    entry: Entry
    depth: int
    left: int
    width: int
    name: str


def knowledge(entries: Entries, standing: Callable[[Entry], Standing], line: History) -> Knowledge:
    found = {entry: standing(entry) for entry in entries}
    counts, passed = (
        Counter(found.values()),
        {*line.positions, *(p.mirror() for p in line.positions)},
    )
    shares = sum(entry.share for entry in found if found[entry] == "known")
    summary = f"You know {counts['known']} of {len(entries)} positions"
    if counts["known"]:
        summary += (
            f", or {shares / sum(each.share for each in found):.0%} by how often they come up"
        )
    blocks = [
        Block(depth, left, width, found[entry], entry.position in passed, name)
        for entry, depth, left, width, name in _places(entries)
    ]
    return Knowledge(f"{summary}.", {**counts}, blocks)


@cache
def _places(entries: Entries) -> list[_Place]:
    children, places = defaultdict(list), []
    for entry in entries:
        parent = entries.parent(entry)
        children[parent and canonical(parent.position)].append(entry)

    def lay_out(row: list[Entry], depth: int, left: int) -> int:
        """Returns where the row ends."""
        for entry in row:
            right = max(lay_out(children[canonical(entry.position)], depth + 1, left), left + 1)
            places.append(_Place(entry, depth, left, right - left, name_of(entry.position)))
            left = right
        return left

    lay_out(children[None], 0, 0)
    return places
