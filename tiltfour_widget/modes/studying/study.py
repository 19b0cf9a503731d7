"""The game on the analysis board, the place in it, and the way back from each change."""

import re
from collections.abc import Callable
from typing import NamedTuple

from ...game.game import Game, file_of
from ...rules import tree
from ...rules.errors import NotationError
from ...rules.history import History
from ...rules.text import MAX_TEXT_LENGTH
from ...rules.tree import Node
from ...support.undo import UndoStack
from ..notices import CommandError, reading_input

# More than a move, or a byte of a comment, can add to the game's file.
_BYTES_A_MOVE, _BYTES_A_CHARACTER = 40, 6
_BYTES_A_PROMOTION = 1000
_SURROGATE = re.compile("[\ud800-\udfff]")


class _State(NamedTuple):
    """A change touches one node of the game, or replaces the game."""

    game: Game
    place: Node
    touched: Node
    children: tuple[Node, ...]
    comment: str


class Study:
    """It refuses any change after which the game's file would be too long to load."""

    def __init__(self, game: Game) -> None:
        self._most_bytes = _size_of(game)  # a bound, so that the file is not written at each move
        self.game = game
        self.changes = UndoStack(self._swap)
        self.go_to(tree.end_of_line(game.root))

    def go_to(self, node: Node) -> None:
        self.node = node
        self.history = tree.history_of(node)
        self._text: str | None = None
        self._typing: tuple[Node, int] | None = None  # the comment edit that may go on

    def find(self, moves: str) -> Node:
        with reading_input():
            return tree.find(self.game.root, moves)

    @property
    def main_line(self) -> History:
        return tree.line_through(self.game.root)

    @property
    def text(self) -> str:
        """The game's file, written once for all the snapshots between two changes."""
        self._text = self._text or str(self.game)
        return self._text

    def replace(self, game: Game) -> None:
        if game != self.game:
            self._most_bytes = _size_of(game)
            if self.game != Game() or self.changes.can_undo or self.changes.can_redo:
                self._remember(self.node)
            self.game = game
        self.go_to(tree.end_of_line(self.game.root))

    def follow(self, history: History) -> None:
        """Go to a line, adding it to the game if it has the same start."""
        if history.start != self.game.start:
            self.replace(Game(history.moves, history.start))
        node, is_new = self.game.root, False
        self._check_room(
            _BYTES_A_MOVE * len(history.moves), lambda game: tree.play_all(game.root, history.moves)
        )
        for move in history.moves:
            if not is_new and (is_new := all(child.move != move for child in node.children)):
                self._remember(node)
            node = node.play(move)
        self.go_to(node)

    def comment(self, moves: str, text: str, edit: int) -> None:
        """Text that is only added to within one `edit` is undone in one step."""
        node = self.find(moves)
        if text != node.comment:
            if _SURROGATE.search(text):
                raise CommandError("the comment holds half of a surrogate pair")
            self._check_room(
                _BYTES_A_MOVE + _BYTES_A_CHARACTER * len(text),
                lambda game: setattr(tree.find(game.root, moves), "comment", text),
            )
            if self._typing != (node, edit) or not _only_adds(node.comment, text):
                self._remember(node)
            node.comment, self._text, self._typing = text, None, (node, edit)

    def promote(self) -> None:
        if (first := tree.variation_start(self.node)) and first.parent:
            path = first.moves
            self._check_room(_BYTES_A_PROMOTION, lambda game: tree.find(game.root, path).promote())
            self._remember(first.parent)
            first.promote()
            self._text = None

    def delete_from_here(self) -> None:
        if parent := self.node.parent:
            self._remember(parent)
            self.node.delete()
            self.go_to(parent)

    def _check_room(self, growth: int, change: Callable[[Game], object]) -> None:
        """Near the limit, try the change on a copy."""
        if self._most_bytes + growth <= MAX_TEXT_LENGTH:
            self._most_bytes += growth
        else:
            trial = self.game.copy()
            change(trial)
            self._most_bytes = _size_of(trial)

    def _state(self, touched: Node) -> _State:
        return _State(self.game, self.node, touched, touched.children, touched.comment)

    def _remember(self, touched: Node) -> None:
        self.changes.remember(self._state(touched))
        self._typing = None

    def _swap(self, state: _State) -> _State:
        replaced = self._state(state.touched)
        self.game, state.touched.comment = state.game, state.comment
        tree.set_children(state.touched, state.children)
        self._most_bytes = MAX_TEXT_LENGTH  # not known, but it did fit
        self.go_to(state.place)
        return replaced


def _size_of(game: Game) -> int:
    try:
        return len(file_of(game))
    except NotationError as error:
        raise NotationError(f"the game could not be saved and loaded again, as {error}") from None


def _only_adds(old: str, new: str) -> bool:
    kept = next((n for n, letter in enumerate(old) if letter != new[n : n + 1]), len(old))
    return len(new) > len(old) and new.endswith(old[kept:])
