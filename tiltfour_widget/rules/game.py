"""A game with its tags, variations and comments.

As in `position`, the methods that read, write or draw one import the layers above late.
"""

import os
from collections.abc import Mapping
from functools import cached_property
from typing import TYPE_CHECKING, Any, cast

from ..support.files import write_whole
from ..support.pickling import stored
from ..support.steps import finish
from .errors import warn
from .position import Position
from .terms import Variant
from .tree import Node, copy_tree, end_of_line, line_through, play_all, walk

if TYPE_CHECKING:
    from ..notation.arguments import GameLike
    from ..notation.common.source import Reading

GIF_SIZE, PAUSE_SECONDS = 300, 0.4
VALUE_SECONDS = 20.0


@stored
class Game:
    """`root` is the start, from which `Node.play` adds moves and variations."""

    _reading: "Reading"  # in place of `root` until that is used, as a tree takes far more memory

    def __init__(
        self,
        moves: "GameLike" = "",
        start: "GameLike | None" = None,
        tags: Mapping[str, str] | None = None,
        *,
        variant: Variant | str | None = None,
    ) -> None:
        from ..notation.arguments import as_game, as_position, is_move_list
        from ..notation.moves import read_line, variant_for

        self.tags = dict(tags or {})
        if start is None and not is_move_list(moves) and (not isinstance(moves, str) or moves):
            other = as_game(moves, variant)
            self.root, self.tags = other.root, other.tags | self.tags
            return
        if start is None:
            start = Position(variant_for(moves, variant) or Variant.TILT)
        start = as_position(start, variant)
        self.root = Node(start)
        play_all(self.root, read_line(start, cast(Any, moves)).moves)

    @classmethod
    def parse(
        cls, text: str | bytes, variant: Variant | str | None = None, *, first_column: int = 1
    ) -> "Game":
        """Read a game, moves or a board, in any of the usual forms.

        `variant` counts where the text shows none, and is Tilt Four by default. `first_column`
        is 0 for moves whose columns count from 0. A `NotationWarning` tells of any guess.
        """
        from ..notation.reader import game_of, read_one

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
        from ..notation.common.source import Options, located
        from ..notation.reader import as_one, game_of, read_path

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
        from ..notation.common.source import Options, located
        from ..notation.reader import as_several, read_path
        from ..notation.text import MAX_COLLECTION_LENGTH

        options = Options.checked(variant, first_column)
        with located(str(path)):
            readings = as_several(read_path(path, options, MAX_COLLECTION_LENGTH))
        warn((guess for each in readings for guess in each.guesses), f"{path}: ")
        return [*map(cls._without_tree, readings)]

    @classmethod
    def _without_tree(cls, reading: "Reading") -> "Game":
        game = cls(tags=reading.tags)
        del game.root
        game._reading = reading
        return game

    @cached_property
    def root(self) -> Node:
        from ..notation.reader import tree_of

        return tree_of(self._reading)

    @property
    def _has_tree(self) -> bool:
        return "root" in vars(self)

    def __getstate__(self) -> dict[str, Any]:
        state = {"root": self.root, **vars(self)}
        state.pop("_reading", None)
        return state

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the file whole or not at all."""
        from ..notation.game_writer import file_of

        write_whole(path, file_of(self))

    def to_gif(
        self, path: str | os.PathLike[str], *, size: int = GIF_SIZE, pause: float = PAUSE_SECONDS
    ) -> None:
        """Write the main line as a looping GIF, whole or not at all. It needs Pillow.

        `size` is the width in pixels, and `pause` the seconds between moves.
        """
        from ..notation.endings import last_caption
        from ..render.pictures.animation import gif_of

        ending = last_caption(self.root, self.tags)
        write_whole(path, finish(gif_of(line_through(self.root), size, pause, ending)))

    @property
    def start(self) -> Position:
        return self.root.position if self._has_tree else self._reading.start

    @property
    def moves(self) -> str:
        """The main line."""
        return end_of_line(self.root).moves if self._has_tree else self._reading.main_line

    @property
    def position(self) -> Position:
        """At the end of the main line."""
        return end_of_line(self.root).position if self._has_tree else self._reading.end

    def copy(self) -> "Game":
        game = type(self)(tags=self.tags)
        game.root = copy_tree(self.root)
        return game

    def to_html(self, *, values: bool = False, seconds: float | None = VALUE_SECONDS) -> str:
        """A whole web page that replays the game. It needs no Python and no network.

        With `values` it says what each move leads to, as far as `seconds` in all can prove it.
        """
        from ..render.replay import page_of

        return page_of(self.root, self.tags, values=values, seconds=seconds)

    def _repr_html_(self) -> str:
        from ..render.replay import cell_of

        return cell_of(self.root, self.tags)

    def _content(self) -> Any:
        nodes = [(node.move, node.comment, len(node.children)) for node in walk(self.root)]
        return self.start, self.tags, nodes

    def __eq__(self, other: object) -> bool:
        return self._content() == other._content() if isinstance(other, Game) else NotImplemented

    def __str__(self) -> str:
        from ..notation.game_writer import write_game

        return write_game(self.root, self.tags)

    def __repr__(self) -> str:
        return f"<Game {self.moves!r}>"
