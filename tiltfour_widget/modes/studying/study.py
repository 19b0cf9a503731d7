"""The game on the analysis board, the place in it, and the way back from each change."""

from collections import deque
from typing import NamedTuple

from ...rules import tree
from ...rules.game import Game
from ...rules.history import History
from ...rules.tree import Node

_UNDO_DEPTH = 500


class _Before(NamedTuple):
    """A change touches one node of the game, or replaces the game."""

    game: Game
    place: Node
    touched: Node
    children: tuple[Node, ...]
    comment: str


class Study:
    def __init__(self, game: Game) -> None:
        self.game = game
        self._earlier: deque[_Before] = deque(maxlen=_UNDO_DEPTH)
        self.go_to(tree.end_of_line(game.root))

    def go_to(self, node: Node) -> None:
        self.node = node
        self.history = tree.history_of(node)
        self._text: str | None = None

    def find(self, moves: str) -> Node:
        return tree.find(self.game.root, moves)

    @property
    def main_line(self) -> History:
        return tree.history_of(tree.end_of_line(self.game.root))

    @property
    def text(self) -> str:
        """The game's file, written once for all the snapshots between two changes."""
        self._text = self._text or str(self.game)
        return self._text

    @property
    def can_undo(self) -> bool:
        return bool(self._earlier)

    def replace(self, game: Game) -> None:
        if game != self.game:
            if self.game != Game():
                self._remember(self.node)
            self.game = game
        self.go_to(tree.end_of_line(self.game.root))

    def follow(self, history: History) -> None:
        """Go to a line, adding it to the game if it has the same start."""
        if history.start != self.game.start:
            self.replace(Game(history.moves, history.start))
        node, is_new = self.game.root, False
        for move in history.moves:
            if not is_new and (is_new := all(child.move != move for child in node.children)):
                self._remember(node)
            node = node.play(move)
        self.go_to(node)

    def comment(self, moves: str, text: str) -> None:
        node, last = self.find(moves), self._earlier[-1] if self._earlier else None
        if not (last and last.touched is node and last.comment != node.comment):  # still typing
            self._remember(node)
        node.comment, self._text = text, None

    def promote(self) -> None:
        if (first := tree.variation_start(self.node)) and first.parent:
            self._remember(first.parent)
            first.promote()
            self._text = None

    def delete_from_here(self) -> None:
        if parent := self.node.parent:
            self._remember(parent)
            self.node.delete()
            self.go_to(parent)

    def undo(self) -> None:
        if self._earlier:
            before = self._earlier.pop()
            self.game, before.touched.comment = before.game, before.comment
            tree.set_children(before.touched, before.children)
            self.go_to(before.place)

    def _remember(self, node: Node) -> None:
        self._earlier.append(_Before(self.game, self.node, node, node.children, node.comment))
