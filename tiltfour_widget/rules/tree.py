"""The moves of a game with their variations and comments."""

from collections.abc import Iterable, Iterator

from ..support.pickling import stored
from .history import History
from .position import MoveLike, Position, as_move
from .terms import Move


@stored
class Node:
    """The position after `move`. Its first child continues its line; the others are variations."""

    __slots__ = ("_children", "_move", "_parent", "_position", "comment")

    def __init__(self, position: Position) -> None:
        self._position = position
        self._move: Move | None = None
        self._parent: Node | None = None
        self._children: list[Node] = []
        self.comment = ""

    @property
    def position(self) -> Position:
        return self._position

    @property
    def move(self) -> Move | None:
        return self._move

    @property
    def parent(self) -> "Node | None":
        return self._parent

    @property
    def children(self) -> tuple["Node", ...]:
        return tuple(self._children)

    @property
    def moves(self) -> str:
        """From the game's start to here."""
        return "".join(node._move or "" for node in self._from_root())

    def play(self, move: MoveLike) -> "Node":
        """The child for `move`, which is added if it is new."""
        after = self._position.play(move)
        return self._child(as_move(move)) or _add_child(self, as_move(move), after)

    def promote(self) -> None:
        """Make the variation that holds this move the line that it branches from."""
        if (first := variation_start(self)) and first._parent:
            first._parent._children.remove(first)
            first._parent._children.insert(0, first)

    def delete(self) -> None:
        """Take this move, and all that follows it, out of the game."""
        if not self._parent:
            raise ValueError("the start of a game cannot be deleted")
        if self in self._parent._children:
            self._parent._children.remove(self)

    def _child(self, move: str) -> "Node | None":
        return next((child for child in self._children if child._move == move), None)

    def _from_root(self) -> list["Node"]:
        return [*self._parent._from_root(), self] if self._parent else [self]

    def __repr__(self) -> str:
        return f"<Node {self.moves!r}>"


def _add_child(node: Node, move: Move, after: Position) -> Node:
    """For a move that is known to be new, and to lead to `after`."""
    child = Node(after)
    child._move, child._parent = move, node
    node._children.append(child)
    return child


def walk(node: Node) -> Iterator[Node]:
    """A node and all below it, each before its children."""
    waiting = [node]
    while waiting:
        yield (node := waiting.pop())
        waiting += reversed(node._children)


def find(root: Node, moves: str) -> Node:
    node = root
    for move in moves:
        if not (child := node._child(move)):
            raise ValueError(f"the game has no line {moves!r:.60}")
        node = child
    return node


def play_all(node: Node, moves: Iterable[MoveLike]) -> Node:
    for move in moves:
        node = node.play(move)
    return node


def set_children(node: Node, children: Iterable[Node]) -> None:
    """Put back children that `node` had before."""
    node._children = list(children)


def end_of_line(node: Node) -> Node:
    while node._children:
        node = node._children[0]
    return node


def variation_start(node: Node) -> Node | None:
    """The first move of the innermost variation that holds `node`; None on the main line."""
    while node._parent and node._parent._children[:1] == [node]:
        node = node._parent
    return node if node._parent else None


def history_of(node: Node) -> History:
    nodes = node._from_root()
    moves = tuple(each._move for each in nodes if each._move)
    return History(tuple(each._position for each in nodes), moves)


def copy_tree(node: Node) -> Node:
    copy = Node(node._position)
    copy._move, copy.comment = node._move, node.comment
    copy._children = [copy_tree(child) for child in node._children]
    for child in copy._children:
        child._parent = copy
    return copy


def line_through(node: Node) -> History:
    """From the game's start to the end of this node's line. For the root, the main line."""
    return history_of(end_of_line(node))
