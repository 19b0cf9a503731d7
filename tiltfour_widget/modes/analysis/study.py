"""The game on the analysis board, the place in it, and the way back from each change."""

from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from ...notation.endings import early_ending
from ...notation.game_writer import file_of
from ...notation.text import MAX_TEXT_LENGTH
from ...rules import tree
from ...rules.errors import NotationError
from ...rules.game import Game
from ...rules.history import History
from ...rules.tree import Node
from ...support.printing import HALF_A_PAIR
from ...support.undo import UndoStack
from ..library.notes import Notes
from ..notices import CommandError, reading_input

# More than a move, or a byte of a comment, can add to the game's file.
_BYTES_A_MOVE, _BYTES_A_CHARACTER = 40, 6
_BYTES_A_PROMOTION = 1000


class _State(NamedTuple):
    """A change touches one node of the game, or replaces the game."""

    notes: Notes
    place: Node
    touched: Node
    children: tuple[Node, ...]
    comment: str


class Study:
    """It refuses any change after which the game's file would be too long to load."""

    def __init__(self, notes: Notes) -> None:
        # A bound, so that the file is not written at each move.
        self._most_bytes = _size_of(notes.game)
        self.notes = notes
        self.edits = 0  # rises with each change within a game
        self.forget_changes()
        self.go_to(tree.end_of_line(self.game.root))

    @property
    def game(self) -> Game:
        return self.notes.game

    def forget_changes(self) -> None:
        self.changes = UndoStack(self._swap)

    def go_to(self, node: Node) -> None:
        self.node = node
        self.history = tree.history_of(node)
        self._text: str | None = None
        self._typing: tuple[Node, int] | None = None  # the comment edit that may go on

    def find(self, moves: str) -> Node:
        with reading_input():
            return tree.find(self.game.root, moves)

    def has(self, line: History) -> bool:
        with suppress(ValueError):
            return tree.history_of(tree.find(self.game.root, line.text)) == line
        return False

    @property
    def main_line(self) -> History:
        return tree.line_through(self.game.root)

    @property
    def line(self) -> History:
        """The line on the board: the moves up to the place, and on to the end."""
        return tree.line_through(self.node)

    def shared(self) -> Game:
        """A copy to hand out, whose main line is the line on the board."""
        game = self.game.copy()
        end = tree.find(game.root, self.line.text)
        if tree.variation_start(end) and (ending := early_ending(game.root, game.tags)):
            game.tags["Played"] = ending.node.moves
        while tree.variation_start(end):
            end.promote()
        return game

    @property
    def text(self) -> str:
        """The shared game's file, written once for all the snapshots between two changes."""
        self._text = self._text or str(self.shared())
        return self._text

    def replace(self, notes: Notes) -> None:
        self._most_bytes = _size_of(notes.game)
        old, new = self.notes.record, notes.record
        if old and new and old.id == new.id:
            if notes.game == self.game:
                self.notes.record = self.notes.latest = new
                notes = self.notes
            else:  # Undo would lead to a state that is out of date
                self.forget_changes()
        elif notes.game == self.game and not old and not new:
            notes = self.notes
        elif self.game != Game() or self.changes.can_undo or self.changes.can_redo:
            self._remember(self.node)
        self.notes = notes
        self.go_to(tree.end_of_line(self.game.root))

    def follow(self, history: History) -> None:
        """Go to a line from the game's start, adding the moves that the game lacks."""
        node, is_new = self.game.root, False
        self._check_room(
            _BYTES_A_MOVE * len(history.moves), lambda game: tree.play_all(game.root, history.moves)
        )
        for move in history.moves:
            if not is_new and (is_new := all(child.move != move for child in node.children)):
                self._remember(node)
            node = node.play(move)
        self.edits += is_new
        self.go_to(node)

    def comment(self, moves: str, text: str, edit: int) -> None:
        """Text that is only added to within one `edit` is undone in one step."""
        node = self.find(moves)
        if text != node.comment:
            if HALF_A_PAIR.search(text):
                raise CommandError("the comment holds half of a surrogate pair")
            self._check_room(
                _BYTES_A_MOVE + _BYTES_A_CHARACTER * len(text),
                lambda game: setattr(tree.find(game.root, moves), "comment", text),
            )
            if self._typing != (node, edit) or not _only_adds(node.comment, text):
                self._remember(node)
            node.comment, self._text, self._typing = text, None, (node, edit)
            self.edits += 1

    def promote(self) -> None:
        if (first := tree.variation_start(self.node)) and first.parent:
            path = first.moves
            self._check_room(_BYTES_A_PROMOTION, lambda game: tree.find(game.root, path).promote())
            self._remember(first.parent)
            first.promote()
            self.edits += 1
            self._text = None

    def delete_from_here(self) -> None:
        if parent := self.node.parent:
            self._remember(parent)
            self.node.delete()
            self.edits += 1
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
        return _State(self.notes, self.node, touched, touched.children, touched.comment)

    def _remember(self, touched: Node) -> None:
        self.changes.remember(self._state(touched))
        self._typing = None

    def _swap(self, state: _State) -> _State:
        replaced = self._state(state.touched)
        # Undoing what only code has done makes nothing that is the person's.
        self.edits += state.notes is self.notes and self.notes.was_kept
        self.notes, state.touched.comment = state.notes, state.comment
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
