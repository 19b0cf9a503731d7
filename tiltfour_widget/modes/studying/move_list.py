"""A game tree as the front end lists it."""

from itertools import islice

from ...rules.game_writer import Item, move_list
from ...rules.tree import Node, end_of_line, walk
from ..mode import Json

_LARGEST_WHOLE_TREE = 400
_COMMENT_EXCERPT = 200


def listed(root: Node, current: Node) -> list[Json]:
    """A large tree is folded to the current line, with the first move of each alternative."""
    is_large = any(islice(walk(root), _LARGEST_WHOLE_TREE, None))
    line = end_of_line(current).moves
    items = move_list(root, lambda node: not is_large or line.startswith(node.moves))
    return [_entry(item) for item in items]


def _entry(item: Item) -> Json:
    if item.kind == "move":
        return {"kind": "move", "number": item.number, "path": item.node.moves}
    if item.kind == "comment":
        comment = item.node.comment
        cut = len(comment) > _COMMENT_EXCERPT
        return {"kind": "comment", "text": comment[:_COMMENT_EXCERPT] + "…" * cut}
    return {"kind": "bracket", "text": item.kind}
