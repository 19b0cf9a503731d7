"""A game with its tags, variations and comments, and its file."""

import os
from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import Any

from ..rules.base_position import MoveLike
from ..rules.errors import NotationError, warn
from ..rules.history import History
from ..rules.move_text import RecordedMoves, variant_for
from ..rules.position import Position, checked_position, position_of
from ..rules.reading.forms import as_one, as_several, read_in_steps, read_one, read_text
from ..rules.reading.links import is_link
from ..rules.reading.source import Options, Reading, located
from ..rules.terms import Variant
from ..rules.text import MAX_COLLECTION_LENGTH, MAX_TEXT_LENGTH, advise_quotes, read_file, tidy
from ..rules.tree import (
    Node,
    copy_tree,
    end_of_line,
    line_through,
    play_all,
    walk,
)
from ..support.files import write_whole
from ..support.steps import Steps, finish
from .animation import GIF_SIZE, PAUSE_SECONDS, gif_of
from .endings import last_caption
from .page import cell_of, page_of
from .replay_script import VALUE_SECONDS
from .writer import write_game


class Game:
    """`root` is the start, from which `Node.play` adds moves and variations."""

    _reading: Reading  # in place of `root` until that is used, as a tree takes far more memory

    def __init__(
        self,
        moves: str | Iterable[MoveLike] = "",
        start: Position | None = None,
        tags: Mapping[str, str] | None = None,
        *,
        variant: Variant | str | None = None,
    ) -> None:
        start = start_of(moves, variant, start)
        self.root = Node(start)
        self.tags = dict(tags or {})
        play_all(self.root, History.of(start, moves).moves)

    @classmethod
    def parse(
        cls, text: str | bytes, variant: Variant | str | None = None, *, first_column: int = 1
    ) -> "Game":
        """Read a game, moves or a board, in any of the usual forms.

        `variant` counts where the text shows none, and is Tilt Four by default. `first_column`
        is 0 for moves whose columns count from 0. A `NotationWarning` tells of any guess.
        """
        return game_of(read_one(text, variant, first_column), cls)

    @classmethod
    def load(
        cls,
        path: str | os.PathLike[str],
        variant: Variant | str | None = None,
        *,
        first_column: int = 1,
    ) -> "Game":
        """Read a file, or the game that a link carries, as `parse` reads a text."""
        with located(str(path)):
            reading = as_one(read_path(path, Options.checked(variant, first_column)))
        warn(reading.guesses, f"{path}: ")
        return game_of(reading, cls)

    @classmethod
    def load_all(
        cls,
        path: str | os.PathLike[str],
        variant: Variant | str | None = None,
        *,
        first_column: int = 1,
    ) -> list["Game"]:
        """Read a file of several games or positions."""
        options = Options.checked(variant, first_column)
        with located(str(path)):
            readings = as_several(read_path(path, options, MAX_COLLECTION_LENGTH))
        warn((guess for each in readings for guess in each.guesses), f"{path}: ")
        return [*map(cls._without_tree, readings)]

    @classmethod
    def _without_tree(cls, reading: Reading) -> "Game":
        game = cls(tags=reading.tags)
        del game.root
        game._reading = reading
        return game

    @cached_property
    def root(self) -> Node:
        return _tree_of(self._reading)

    @property
    def _has_tree(self) -> bool:
        return "root" in vars(self)

    def __getstate__(self) -> dict[str, Any]:
        state = {"root": self.root, **vars(self)}
        state.pop("_reading", None)
        return state

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the file whole or not at all."""
        write_whole(path, file_of(self))

    def to_gif(
        self, path: str | os.PathLike[str], *, size: int = GIF_SIZE, pause: float = PAUSE_SECONDS
    ) -> None:
        """Write the main line as a looping GIF, whole or not at all. It needs Pillow.

        `size` is the width in pixels, and `pause` the seconds between moves.
        """
        ending = last_caption(self.root, self.tags)
        write_whole(path, finish(gif_of(line_through(self.root), size, pause, ending)))

    @property
    def start(self) -> Position:
        return self.root.position if self._has_tree else position_of(self._reading.start)

    @property
    def moves(self) -> str:
        """The main line."""
        return end_of_line(self.root).moves if self._has_tree else self._reading.main_line

    @property
    def position(self) -> Position:
        """At the end of the main line."""
        return end_of_line(self.root).position if self._has_tree else position_of(self._reading.end)

    def copy(self) -> "Game":
        game = type(self)(tags=self.tags)
        game.root = copy_tree(self.root)
        return game

    def to_html(self, *, values: bool = False, seconds: float | None = VALUE_SECONDS) -> str:
        """A whole web page that replays the game. It needs no Python and no network.

        With `values` it says what each move leads to, as far as `seconds` in all can prove it.
        """
        return page_of(self.root, self.tags, values=values, seconds=seconds)

    def _repr_html_(self) -> str:
        return cell_of(self.root, self.tags)

    def _content(self) -> Any:
        nodes = [(node.move, node.comment, len(node.children)) for node in walk(self.root)]
        return self.start, self.tags, nodes

    def __eq__(self, other: object) -> bool:
        return self._content() == other._content() if isinstance(other, Game) else NotImplemented

    def __str__(self) -> str:
        return write_game(self.root, self.tags)

    def __repr__(self) -> str:
        return f"<Game {self.moves!r}>"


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
    game.root = _tree_of(reading)
    return game


def _tree_of(reading: Reading) -> Node:
    nodes = {"": Node(position_of(reading.start))}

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


def start_of(moves: object, variant: Variant | str | None, start: Position | None) -> Position:
    """Where a `moves` argument is played from."""
    if start is None:
        return Position(variant_for(moves, variant) or Variant.TILT)
    if variant is not None and Variant(variant) is not checked_position(start).variant:
        raise ValueError(f"start is a {start.variant} position, but variant is {variant!r}")
    return checked_position(start)


def text_of(source: object) -> str | bytes | None:
    """The text to read, if `source` is one or is a row of a match's records."""
    if isinstance(source, str | bytes):
        return source
    moves = getattr(source, "moves", None)
    return moves if isinstance(moves, RecordedMoves) else None


def as_game(source: object, variant: Variant | str | None = None) -> Game:
    """A game of the caller's own, from any of the forms that the API takes."""
    if isinstance(source, tuple) and isinstance(held := getattr(source, "game", None), Game):
        source = held  # a row of `my_games`
    if (text := text_of(source)) is not None:
        game = Game.parse(text, variant or None)
    elif isinstance(source, Game | Position):
        game = source.copy() if isinstance(source, Game) else Game(start=source)
    else:
        kind = type(source).__name__
        raise TypeError(f"expected moves, a Position or a Game, not {kind}{advise_quotes(source)}")
    check_variant(game, variant)
    return game


def check_variant(game: Game, variant: Variant | str | None) -> None:
    if variant and Variant(variant) is not game.start.variant:
        raise ValueError(f"the game is {game.start.variant}, but variant is {variant!r}")
