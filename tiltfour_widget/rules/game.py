"""A game with its tags, variations and comments, and its file."""

import os
import secrets
import shutil
from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from .errors import IllegalMoveError, NotationError
from .game_reader import read_game
from .game_writer import write_game
from .history import History
from .position import MoveLike, Position, checked_position
from .terms import Variant
from .text import advise_quotes, read_file, tidy
from .tree import Node, copy_tree, end_of_line, play_all, walk


class Game:
    """`root` is the start, from which `Node.play` adds moves and variations."""

    def __init__(
        self,
        moves: str | Iterable[MoveLike] = "",
        start: Position | None = None,
        tags: Mapping[str, str] | None = None,
    ) -> None:
        start = Position() if start is None else checked_position(start)
        self.root = Node(start)
        self.tags = dict(tags or {})
        play_all(self.root, History.of(start, moves).moves)

    @classmethod
    def parse(cls, text: str | bytes, variant: Variant | str = Variant.TILT) -> "Game":
        """Read a game file, moves or a diagram. `variant` counts where the text shows none."""
        game = cls()
        game.root, game.tags, _ = read_game(text, Variant(variant))
        return game

    @classmethod
    def load(cls, path: str | os.PathLike[str], variant: Variant | str = Variant.TILT) -> "Game":
        data = read_file(path)
        try:
            if not tidy(data).strip():  # as a failed export leaves it
                raise NotationError("the file is empty")
            return cls.parse(data, variant)
        except (NotationError, IllegalMoveError) as error:
            raise type(error)(f"{path}: {error}") from None

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the file whole or not at all."""
        data = str(self).encode()
        tidy(data)  # refuses what `load` would
        target = Path(path).expanduser().resolve()
        draft = target.with_name(f".tiltfour-{secrets.token_hex(8)}")
        try:
            with draft.open("xb") as file:
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            with suppress(FileNotFoundError):
                shutil.copymode(target, draft)
            draft.replace(target)
        except OSError as error:
            raise OSError(error.errno, error.strerror, str(path)) from None
        finally:
            with suppress(OSError):
                draft.unlink()

    @property
    def start(self) -> Position:
        return self.root.position

    @property
    def moves(self) -> str:
        """The main line."""
        return end_of_line(self.root).moves

    @property
    def position(self) -> Position:
        """At the end of the main line."""
        return end_of_line(self.root).position

    def copy(self) -> "Game":
        game = type(self)(tags=self.tags)
        game.root = copy_tree(self.root)
        return game

    def _content(self) -> Any:
        nodes = [(node.move, node.comment, len(node.children)) for node in walk(self.root)]
        return self.start, self.tags, nodes

    def __eq__(self, other: object) -> bool:
        return self._content() == other._content() if isinstance(other, Game) else NotImplemented

    def __str__(self) -> str:
        return write_game(self.root, self.tags)

    def __repr__(self) -> str:
        return f"<Game {self.moves!r}>"


def as_game(source: "Game | Position | str | bytes", variant: Variant | str | None = None) -> Game:
    """A game of the caller's own, from any of the forms that the API takes."""
    if isinstance(source, str | bytes):
        game = Game.parse(source, variant or Variant.TILT)
    elif isinstance(source, Game | Position):
        game = source.copy() if isinstance(source, Game) else Game(start=source)
    else:
        kind = type(source).__name__
        raise TypeError(f"expected moves, a Position or a Game, not {kind}{advise_quotes(source)}")
    if variant and Variant(variant) is not game.start.variant:
        raise ValueError(f"the game is {game.start.variant}, but variant is {variant!r}")
    return game
