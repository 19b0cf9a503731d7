"""All that a view needs to step through a search without the kernel."""

import inspect
from collections.abc import Callable, Generator, Iterator
from typing import Annotated, Any, Literal, NamedTuple, TypeVar

from msgspec import Meta

from ..render import board_view
from ..rules import bits
from ..rules.position import Position
from ..rules.terms import Color, Move
from ..support.data import Data

_Report = TypeVar("_Report")

StepKind = Annotated[
    Literal["start", "down", "leaf", "up", "cut", "select", "expand", "playout", "count", "end"],
    Meta(title="StepKind"),
]


class NodeState(Data, omit_defaults=True):
    """What a node shows from one step on."""

    since: int
    value: str  # for Monte Carlo, the visits
    best: Move | None = None
    window: tuple[str, str] | None = None  # alpha and beta
    wins: str | None = None  # Monte Carlo's share for the player who moved here
    is_open: bool = False  # its value may still change
    is_cut: bool = False  # its untried moves are skipped


class TreeNode(Data):
    path: str  # the moves from the root
    picture: board_view.Picture
    landing: board_view.Space | None  # of the drop that led here
    legal: str
    states: list[NodeState]  # the first is from the step that reaches it


class TreeStep(Data, omit_defaults=True):
    kind: StepKind
    path: str  # of the node that the search is at
    level: int  # a jump ends at the next finished move at this depth, or nearer the root
    said: str
    line: int = 0  # of the source, from 1
    via: Move | None = None  # the move whose value comes up
    picture: board_view.Picture | None = None  # where a playout ended


class TreeScript(Data):
    title: str
    about: str
    counts_visits: bool
    turn: Color  # at the root
    moves: str  # all that the variant has
    nodes: list[TreeNode]  # in the order in which they are reached
    steps: list[TreeStep]
    landmark: str  # what the steps in `landmarks` are called
    landmarks: list[int]
    source: str


class Recorded(NamedTuple):
    script: TreeScript
    best_move: Move | None
    score: float
    weights: dict[Move, float] | None = None


def with_lines(search: Generator[_Report, None, Any]) -> Iterator[tuple[_Report, int]]:
    """Each report, with the line of the source at which the innermost call is paused."""
    for report in search:
        call: Any = search
        while call.gi_yieldfrom:
            call = call.gi_yieldfrom
        yield report, call.gi_frame.f_lineno - call.gi_code.co_firstlineno + 1


class ScriptWriter:
    """`functions` are shown as the source. The first is the search's generator."""

    def __init__(self, root: Position, *functions: Callable[..., Any]) -> None:
        self.line = 1  # of the source, for the next steps
        self.nodes: dict[str, TreeNode] = {}
        self.steps: list[TreeStep] = []
        self.landmarks: list[int] = []
        self._root, self._functions = root, functions

    def add_node(self, path: str, position: Position, parent: Position | None) -> None:
        landing = None
        if parent and not Move(path[-1]).is_tilt:
            (landing,) = bits.spaces(position.occupied ^ parent.occupied)
        legal = "".join(position.legal_moves)
        self.nodes[path] = TreeNode(path, board_view.picture(position), landing, legal, [])

    def set_state(self, path: str, value: str, **more: Any) -> None:
        """From the next step on."""
        self.nodes[path].states.append(NodeState(len(self.steps), value, **more))

    def add_step(self, kind: StepKind, path: str, level: int, said: str, **more: Any) -> None:
        line = 0 if kind == "end" else self.line
        self.steps.append(TreeStep(kind, path, level, said, line, **more))

    def mark_next_step(self) -> None:
        self.landmarks.append(len(self.steps))

    def script(self, title: str, about: str, landmark: str, counts_visits: bool) -> TreeScript:
        has_tilts = self._root.variant == "tilt"
        return TreeScript(
            title=title,
            about=about,
            counts_visits=counts_visits,
            turn=self._root.turn,
            moves="".join(move for move in Move if has_tilts or not move.is_tilt),
            nodes=[*self.nodes.values()],
            steps=self.steps,
            landmark=landmark,
            landmarks=self.landmarks,
            source="\n\n".join(map(inspect.getsource, self._functions)).rstrip(),
        )
