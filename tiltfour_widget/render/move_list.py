"""A game tree as the front end lists it."""

from itertools import islice
from typing import Annotated

from msgspec import Meta

from ..notation.game_writer import Item, move_list
from ..rules.tree import Node, end_of_line, walk
from ..support.data import Data

_LARGEST_WHOLE_TREE = 400
# Of all the comments together, as the list is sent again with each new value.
_MOST_COMMENT_CHARACTERS = 50_000


class MoveEntry(Data, tag_field="kind", tag="move"):
    number: str
    path: str  # the moves from the game's start, which name a place in it


class CommentEntry(Data, tag_field="kind", tag="comment"):
    text: str


class BracketEntry(Data, tag_field="kind", tag="bracket"):
    text: str


ListEntry = Annotated[MoveEntry | CommentEntry | BracketEntry, Meta(title="ListEntry")]


def listed(root: Node, current: Node) -> list[ListEntry]:
    """A large tree is folded to the current line, with the first move of each alternative."""
    is_large = any(islice(walk(root), _LARGEST_WHOLE_TREE, None))
    line = end_of_line(current).moves
    items = [*move_list(root, lambda node: not is_large or line.startswith(node.moves))]
    longest = _fair_share([len(item.node.comment) for item in items if item.kind == "comment"])
    return [_entry(item, longest) for item in items]


def moves_listed(root: Node) -> list[ListEntry]:
    """The whole tree, without its comments."""
    return [_entry(item, 0) for item in move_list(root) if item.kind != "comment"]


def excerpt(text: str, longest: int) -> str:
    return text if len(text) <= longest else f"{text[:longest]}…"


def _fair_share(lengths: list[int]) -> int:
    """The length to cut comments to. Short ones leave their room to the long."""
    room = _MOST_COMMENT_CHARACTERS
    for index, length in enumerate(sorted(lengths)):
        if length > (share := room // (len(lengths) - index)):
            return share
        room -= length
    return _MOST_COMMENT_CHARACTERS


def _entry(item: Item, longest: int) -> ListEntry:
    if item.kind == "move":
        return MoveEntry(item.number, item.node.moves)
    if item.kind == "comment":
        return CommentEntry(excerpt(item.node.comment, longest))
    return BracketEntry(item.kind)
