"""Read any text that stands for a game: a game file, a list of moves, or a diagram."""

import re
from collections import defaultdict
from typing import NamedTuple

from .diagram_text import read_diagram
from .errors import IllegalMoveError, NotationError
from .game_writer import FORMAT_TAG, FORMAT_VERSION, OWN_TAGS, START_TAG, TAG_NAME, VARIANT_TAG
from .move_text import OPENS_TAG, check_number, next_token, skip_title
from .position import Position
from .terms import Variant
from .text import error_at, place_of, plain, tidy
from .tree import Node

DEEPEST_VARIATION = 100

_TAG = re.compile(rf'\[ *({TAG_NAME}) +"((?:[^"\\\n]|\\.)*+)" *\]')
_COMMENT = re.compile(r"\{((?:[^}\\]|\\.)*+)\}", re.DOTALL)
_ESCAPE = re.compile(r'\\(?:([\\"}])|u(00[01][0-9a-f]))')
_SPACE = re.compile(r"\s*")


class Reading(NamedTuple):
    root: Node
    tags: dict[str, str]
    guessed_tilts: bool = False  # a diagram did not say who holds a tilt


def read_game(source: str | bytes, variant: Variant) -> Reading:
    """`variant` counts only where the text does not show it."""
    original = tidy(source)
    text = plain(original)  # as long as the original, which tags and comments are taken from
    index = skip_title(text)
    if not (OPENS_TAG.match(text, index) or "{" in text) and (diagram := read_diagram(text)):
        start = Position.from_rows(*diagram)
        return Reading(Node(start), {}, diagram.tilts is None and start.variant is Variant.TILT)
    tags, start, index = _read_tags(original, text, index, variant)
    return Reading(_read_tree(original, text, index, start), tags)


def _read_tags(
    original: str, text: str, index: int, variant: Variant
) -> tuple[dict[str, str], Position, int]:
    tags: dict[str, str] = {}
    places: dict[str, int] = {}
    while text.startswith("[", index := _skip_space(text, index)):
        tag = _TAG.match(original, index)
        if not tag:
            raise error_at(text, index, 'a tag looks like [Name "value"]')
        name = OWN_TAGS.get(tag[1].lower(), tag[1])
        if name in tags:
            raise error_at(text, index, f"the tag {name:.40} is given twice")
        tags[name], places[name], index = _unescape(tag[2]), index, tag.end()
        if name == FORMAT_TAG and tags[name] != str(FORMAT_VERSION):
            cause = f"this release reads format {FORMAT_VERSION}, not {tags[name]!r:.20}"
            raise error_at(text, places[name], f"{cause}: a newer Tilt Four may open it")

    tags.pop(FORMAT_TAG, None)
    start = Position(variant)
    for name in VARIANT_TAG, START_TAG:
        if name in tags:
            try:
                start = _start_from(name, tags.pop(name), start, VARIANT_TAG in places)
            except ValueError as error:
                raise error_at(text, places[name], f"in the {name} tag, {error}") from None
    return tags, start, index


def _start_from(tag: str, value: str, empty: Position, variant_is_given: bool) -> Position:
    if tag == VARIANT_TAG:
        return Position(value.strip().lower())
    diagram = read_diagram(value)
    if not diagram:
        raise NotationError("a position must be written as str(position) writes it")
    start = Position.from_rows(*diagram)
    if variant_is_given and start.variant is not empty.variant:
        raise NotationError(f"the board is {start.variant}, but the variant is {empty.variant}")
    return start


def _read_tree(original: str, text: str, index: int, start: Position) -> Node:
    node = root = Node(start)
    open_variations: list[tuple[Node, int]] = []  # the move that each replaces, and its bracket
    comments: dict[Node, list[str]] = defaultdict(list)
    before_first_move: list[str] | None = None  # the comments of a variation with no move yet
    while (index := _skip_space(text, index)) < len(text):
        if text[index] == "{":
            comment = _COMMENT.match(original, index)
            if not comment:
                raise error_at(text, index, "this comment is never closed with '}'")
            target = comments[node] if before_first_move is None else before_first_move
            target.append(_unescape(comment[1]))
            index = comment.end()
        elif text[index] == "(":
            if not node.parent or before_first_move is not None:
                raise error_at(text, index, "a variation must follow the move that it replaces")
            if len(open_variations) == DEEPEST_VARIATION:
                cause = f"variations are nested past the limit of {DEEPEST_VARIATION}"
                raise error_at(text, index, cause)
            open_variations.append((node, index))
            node, before_first_move, index = node.parent, [], index + 1
        elif text[index] == ")":
            if not open_variations or before_first_move is not None:
                cause = "a variation needs a move" if open_variations else "')' closes nothing"
                raise error_at(text, index, cause)
            (node, _), index = open_variations.pop(), index + 1
        else:
            token = next_token(text, index)
            check_number(token, node.position.ply - start.ply, start.ply)
            if token["move"]:
                try:
                    node = node.play(token["move"])
                except IllegalMoveError as error:
                    raise IllegalMoveError(f"{place_of(text, index)}: {error}") from None
                if before_first_move:
                    comments[node] += before_first_move
                before_first_move = None
            index = token.end()
    if open_variations:
        raise error_at(text, open_variations[-1][1], "this variation is never closed with ')'")
    for node, parts in comments.items():
        node.comment = " ".join(parts)
    return root


def _skip_space(text: str, index: int) -> int:
    space = _SPACE.match(text, index)
    return space.end() if space else index


def _unescape(text: str) -> str:
    return _ESCAPE.sub(lambda escape: escape[1] or chr(int(escape[2], 16)), text)
