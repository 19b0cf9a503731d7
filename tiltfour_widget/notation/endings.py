"""A game that ended by a forfeit or a resignation, which only its tags show."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from ..rules.terms import Color
from ..rules.tree import Node, end_of_line, find

_RESIGNS = re.compile(r"(?:(.*) )?resign(?:s|ed|ation)?", re.IGNORECASE)


class Ending(NamedTuple):
    node: Node
    winner: Color | None  # None if the tags do not say
    why: str

    @property
    def sentence(self) -> str:
        return f"{self.winner.label} wins: {self.why}." if self.winner else f"{self.why}."


def early_ending(root: Node, tags: Mapping[str, str]) -> Ending | None:
    """It comes after the moves of the tag `Played`, as an analysis may go on from there."""
    try:
        node = find(root, str(tags["Played"])) if "Played" in tags else end_of_line(root)
    except ValueError:
        return None
    if node.position.outcome:
        return None
    if "Forfeit" in tags:
        return Ending(node, node.position.turn.other, f"{node.position.turn.label} forfeited")
    said = _RESIGNS.fullmatch(str(tags.get("Termination", "")))
    if not (said or "Resigned" in tags):
        return None
    who = str(said[1] or "" if said else tags["Resigned"]).lower()
    for side in Color:
        if who and who in (side, str(tags.get(side.label, "")).lower()):
            return Ending(node, side.other, f"{side.label} resigned")
    return Ending(node, None, "A player resigned")


def last_caption(root: Node, tags: Mapping[str, str]) -> str:
    """For a picture of the main line's end."""
    end, ending = end_of_line(root), early_ending(root, tags)
    return ending.why if ending and ending.node is end else end.position.caption()
