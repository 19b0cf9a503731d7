"""The game on the analysis board, the place in it, and the way back from changes that remove."""

from collections import deque

from ..rules import tree
from ..rules.game import Game
from ..rules.history import History
from ..rules.tree import Node

_UNDO_DEPTH = 20


class Study:
    def __init__(self, game: Game) -> None:
        self.game = game
        self._earlier: deque[tuple[Game, str]] = deque(maxlen=_UNDO_DEPTH)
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
    def can_undo(self) -> bool:
        return bool(self._earlier)

    def replace(self, game: Game) -> None:
        if game != self.game:
            if self.game != Game():
                self._earlier.append((self.game, self.node.moves))
            self.game = game
        self.go_to(tree.end_of_line(self.game.root))

    def follow(self, history: History) -> None:
        """Go to a line, adding it to the game if it has the same start."""
        if history.start != self.game.start:
            self.replace(Game(start=history.start))
        self.go_to(tree.play_all(self.game.root, history.moves))

    @property
    def text(self) -> str:
        """The game's file, written once for all the snapshots between two changes."""
        self._text = self._text or str(self.game)
        return self._text

    def comment(self, moves: str, text: str) -> None:
        self.find(moves).comment, self._text = text, None

    def promote(self) -> None:
        self.node.promote()
        self._text = None

    def delete_from_here(self) -> None:
        if parent := self.node.parent:
            self._earlier.append((self.game.copy(), self.node.moves))
            self.node.delete()
            self.go_to(parent)

    def undo(self) -> None:
        if self._earlier:
            self.game, moves = self._earlier.pop()
            self.go_to(self.find(moves))
