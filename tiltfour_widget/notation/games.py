"""From a file or a reading to a `Game`, and back to a file."""

import os

from ..rules.errors import NotationError
from ..rules.game import Game
from ..rules.tree import Node
from ..support.steps import Steps, finish
from .forms import read_in_steps, read_text
from .links import is_link
from .source import Options, Reading
from .text import MAX_TEXT_LENGTH, read_file, tidy


def read_path(
    path: str | os.PathLike[str], options: Options, limit: int = MAX_TEXT_LENGTH
) -> list[Reading]:
    if isinstance(path, str) and is_link(path):  # nothing is fetched
        return read_text(path, options, limit)
    return finish(read_bytes(read_file(path, limit), options, limit))


def read_bytes(data: bytes, options: Options, limit: int) -> Steps[list[Reading]]:
    if not data.strip(b"\0\t\n\r \xef\xbb\xbf\xfe\xff"):  # as a failed export leaves it
        raise NotationError("the file is empty")
    return read_in_steps(data, options, limit)


def game_of(reading: Reading, kind: type[Game] = Game) -> Game:
    game = kind(tags=reading.tags)
    game.root = tree_of(reading)
    return game


def tree_of(reading: Reading) -> Node:
    nodes = {"": Node(reading.start)}

    def reach(line: str) -> Node:
        if line not in nodes:
            nodes[line] = reach(line[:-1]).play(line[-1])
        return nodes[line]

    for line in reading.main_line, *reading.variations:
        reach(line)
    for line, comment in reading.comments.items():
        nodes[line].comment = comment
    return nodes[""]


def file_of(game: Game) -> bytes:
    """What `save` writes. It refuses a game that `load` would."""
    try:
        data = str(game).encode()
    except UnicodeEncodeError:
        raise NotationError("a tag or a comment holds half of a surrogate pair") from None
    tidy(data)
    return data
