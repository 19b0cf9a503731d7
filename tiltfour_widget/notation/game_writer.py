"""Writes a game file, and names the tags that its reader shares."""

import re
from collections.abc import Callable, Iterator, Mapping
from typing import Literal, NamedTuple

from ..rules.errors import NotationError
from ..rules.game import Game
from ..rules.position import Position
from ..rules.terms import Color
from ..rules.tree import Node, end_of_line
from .endings import early_ending
from .text import check_length

FORMAT_VERSION = 1
FORMAT_TAG, VARIANT_TAG, START_TAG = "TiltFour", "Variant", "Start"
OWN_TAGS = {name.lower(): name for name in (FORMAT_TAG, VARIANT_TAG, START_TAG)}
TAG_NAME = r"[A-Za-z]\w*"
RESULTS = {Color.CORAL: "1-0", Color.GOLD: "0-1", None: "1/2-1/2"}  # by the winner


_LINE_LENGTH = 80
# Control characters are escaped, as a line-end conversion could change them.
_CONTROLS = {code: f"\\u{code:04x}" for code in range(0x20)}
_TAG_ESCAPES = _CONTROLS | {ord("\\"): "\\\\", ord('"'): '\\"'}
_COMMENT_ESCAPES = _CONTROLS | {ord("\\"): "\\\\", ord("}"): "\\}", ord("\n"): "\n"}


class Item(NamedTuple):
    """A piece of a move list. For a bracket, `node` is the first move of the variation."""

    kind: Literal["move", "comment", "(", ")"]
    node: Node
    number: str = ""  # "3." or "3..."; empty for a reply that directly follows Coral's move


def move_list(root: Node, follows: Callable[[Node], bool] = lambda _: True) -> Iterator[Item]:
    """A tree in reading order. A move for which `follows` is false is listed without its sequel."""
    # Numbered as a reader would, who takes a board with no tilts for one where both were spent.
    start = root.position
    unseen = Position.from_rows(start.rows(), start.turn, start.tilts).ply - start.ply

    def one_move(node: Node, numbered: bool) -> Iterator[Item]:
        is_corals, number = node.position.turn is Color.GOLD, (node.position.ply + unseen + 1) // 2
        yield Item("move", node, f"{number}." if is_corals else f"{number}..." * numbered)
        if node.comment:
            yield Item("comment", node)

    def after(node: Node, numbered: bool) -> Iterator[Item]:
        while node.children and follows(node):
            node, *variations = node.children
            yield from one_move(node, numbered)
            for first in variations:
                yield Item("(", first)
                yield from one_move(first, numbered=True)
                yield from after(first, numbered=bool(first.comment))
                yield Item(")", first)
            numbered = bool(variations or node.comment)

    if root.comment:
        yield Item("comment", root)
    yield from after(root, numbered=True)


def file_of(game: Game) -> bytes:
    """What `save` writes. It refuses a game that `load` would."""
    try:
        data = str(game).encode()
    except UnicodeEncodeError:
        raise NotationError("a tag or a comment holds half of a surrogate pair") from None
    check_length(data)
    return data


def write_game(root: Node, tags: Mapping[str, str]) -> str:
    for name, value in tags.items():
        if (
            not isinstance(name, str)
            or not re.fullmatch(TAG_NAME, name)
            or name.lower() in OWN_TAGS
        ):
            taken = ", ".join(OWN_TAGS.values())
            raise ValueError(f"a tag's name must be one word other than {taken}, not {name!r:.40}")
        if not isinstance(value, str):
            raise TypeError(f"the tag {name} must be text, not {type(value).__name__}")
    start = root.position
    own = {FORMAT_TAG: str(FORMAT_VERSION), VARIANT_TAG: str(start.variant)}
    if start != Position(start.variant):
        own[START_TAG] = str(start)
    head = [f'[{name} "{text.translate(_TAG_ESCAPES)}"]' for name, text in {**own, **tags}.items()]

    lines = [""]
    for word in [*map(_word, move_list(root)), _result(root, tags)]:
        if not lines[-1] or word == ")" or lines[-1].endswith("("):
            lines[-1] += word
        elif len(lines[-1]) + len(word) < _LINE_LENGTH:
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return "\n".join([*head, "", *lines, ""])


def _word(item: Item) -> str:
    if item.kind == "move":
        return f"{item.number} {item.node.move}".strip()
    if item.kind == "comment":
        return f"{{{item.node.comment.translate(_COMMENT_ESCAPES)}}}"
    return item.kind


def _result(root: Node, tags: Mapping[str, str]) -> str:
    end, early = end_of_line(root), early_ending(root, tags)
    if early and early.node is end and early.winner:
        return RESULTS[early.winner]
    return RESULTS[end.position.outcome.winner] if end.position.outcome else "*"
