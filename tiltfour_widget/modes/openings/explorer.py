"""Explore: a line on the board, the map of what follows it, and the facts of each move."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Literal

from ...coaching.results import Tally
from ...engine.engine import Engine
from ...engine.evaluation import Evaluation
from ...engine.limits import Limits
from ...openings import tree
from ...openings.forgiveness import Forgiveness, forgiveness
from ...openings.habits import Habits, habits_at, share_of
from ...openings.own_results import own_results
from ...openings.rules_of_thumb import rule_behind
from ...openings.wording import END_OF_LINE, advice_in_words
from ...render import board_view
from ...render.pictures.overlay import Overlay, overlay
from ...render.wording import brief_span, in_words
from ...rules.history import History
from ...rules.position import Position
from ...rules.terms import Color, Move, Variant
from ...support.data import Data
from ...support.steps import Steps
from ..context import Context
from ..jobs import Job
from ..notices import JobFault
from ..protocol import Screen

# A glance at every move, and then a longer look: the seconds for all the values, and the nodes for
# each of the many further searches.
_EFFORTS = (0.3, 50_000), (5.0, 2_000_000)
_UNNAMED = "The start", "The first move", "A side line"


View = Literal["map", "moves"]


class MapBoard(Data):
    path: str
    rows: board_view.Rows
    name: str
    is_exception: bool  # Coral's move there follows no rule


class MapBranch(Data):
    board: MapBoard
    next: list[MapBoard]


class OwnGames(Data):
    side: Color
    won: int
    drawn: int
    lost: int


class MoveRow(Data):
    move: Move
    is_main: bool
    value: str  # empty until it has been looked at
    result: Literal["win", "loss", "draw"] | None
    forgiving: str
    share: int  # percent of the characters' games
    players: dict[str, int]  # the same for each character that plays it
    own: list[OwnGames]


class ExploreScreen(Screen, tag="explore"):
    board: board_view.BoardState
    overlay: Overlay
    variant: Variant
    view: View
    title: str
    status: str
    remark: str
    path: str
    can_go_on: bool
    trail: list[MapBoard]  # Coral's turns so far
    branches: list[MapBranch]
    key: str  # what the map shows, or why it is empty
    moves: list[MoveRow]


@dataclass(frozen=True)
class _Facts:
    value: Evaluation | None = None
    values: dict[Move, Evaluation] = field(default_factory=dict)
    forgiving: dict[Move, Forgiveness | None] = field(default_factory=dict)
    habits: Habits = field(default_factory=dict)
    is_final: bool = False


class Explorer:
    def __init__(self, context: Context, history: History) -> None:
        self._engine, self._library = context.engine, context.store.library
        self._facts: dict[Position, _Facts] = {}
        self.view: View = "map"
        self.line = tree.main_line(history)  # which Forward follows
        self.show(history)

    def show(self, history: History) -> None:
        if not history.leads_to(self.line):
            self.line = tree.main_line(history)
        self.history = history
        self.fault: JobFault | None = None
        self.refresh()

    def refresh(self) -> None:
        self._own = own_results(self._library, self.history.position)

    def jobs(self) -> list[Job]:
        position = self.history.position
        known = self._facts.get(position, _Facts())
        if position.outcome or known.is_final or self.fault:
            return []

        def work(progress: Callable[[_Facts], None]) -> Steps[_Facts]:
            return _find_facts(self._engine, position, known, progress)

        return [Job((self, position), work, self._keep, self._keep_fault, self._keep)]

    def _keep(self, facts: _Facts) -> None:
        self._facts[self.history.position] = facts

    def _keep_fault(self, error: BaseException) -> None:
        self.fault = JobFault.of("The moves could not be compared", self.history, error)

    def screen(self) -> ExploreScreen:
        history, position = self.history, self.history.position
        facts, entry = self._facts.get(position, _Facts()), tree.entry_at(position)
        main = tree.main_move(position) if position.turn is Color.CORAL else None
        branches = tree.branches(history)
        turns = (history.first(count) for count in range(len(history.moves) + 1))
        return ExploreScreen(
            board=board_view.board(history, True, True, position.turn),
            overlay=overlay(position.variant, board_view.hint_marks(position, main)),
            variant=position.variant,
            view=self.view,
            title=tree.line_name(history) or _UNNAMED[min(position.ply, 2)],
            status=_status(position, facts.value),
            remark=advice_in_words(entry) if entry else _remark(history, main),
            path=history.text,
            can_go_on=history != self.line,
            trail=[_on_map(each) for each in turns if each.position.turn is Color.CORAL][-7:],
            branches=[
                MapBranch(_on_map(each), [*map(_on_map, tree.branches(each))]) for each in branches
            ],
            key=_key(history, bool(branches)),
            moves=[
                _row(move, move is main, facts, self._own[move]) for move in position.legal_moves
            ],
        )


def _find_facts(
    engine: Engine, position: Position, facts: _Facts, progress: Callable[[_Facts], None]
) -> Steps[_Facts]:
    for seconds, nodes in _EFFORTS:
        limits = Limits(threads=1, nodes=nodes)
        if not facts.values or any(each.plies is None for each in facts.values.values()):
            values = yield from engine.evaluate_moves(position, Limits(seconds=seconds))
            progress(facts := replace(facts, values=values))
        progress(facts := replace(facts, value=(yield from engine.solve(position, limits))))
        if not facts.habits:
            progress(facts := replace(facts, habits=(yield from habits_at(engine, position))))
        found = {**facts.forgiving}
        for move, value in facts.values.items():
            if not (known := found.get(move)) or known.unproved:
                found[move] = yield from forgiveness(engine, position.play(move), value, limits)
        progress(facts := replace(facts, forgiving=found))
    return replace(facts, is_final=True)


def _status(position: Position, value: Evaluation | None) -> str:
    if position.outcome:
        return f"{position.caption()}."
    outlook = f": {in_words(value)}" if value and value.result else ""
    return f"{position.turn.label} to move{outlook}."


def _remark(history: History, main: Move | None) -> str:
    if tree.follows_repertoire(history):
        return "Choose Gold's defence." if tree.branches(history) else END_OF_LINE
    if main:
        return f"The book's best move is {main.label}."
    return ""


def _key(history: History, has_branches: bool) -> str:
    if tree.entry_at(history.position) or tree.follows_repertoire(history):
        if not has_branches:
            return "The repertoire ends with this move."
        return (
            "Gold's defences, the likeliest first. Others mirror these, or lose within 8 moves. "
            "! marks a move to remember."
        )
    return "Gold's replies in the book, the best first." if has_branches else "The book ends here."


def _on_map(history: History) -> MapBoard:
    position, entry = history.position, tree.entry_at(history.position)
    return MapBoard(
        path=history.text,
        rows=position.rows(),
        name=tree.name_of(position),
        is_exception=bool(entry and not rule_behind(position, entry.move)),
    )


def _briefly(value: Evaluation) -> str:
    count = brief_span(value)
    return f"{value.result} in {count}" if count else value.result or "not proved"


def _row(move: Move, is_main: bool, facts: _Facts, own: Tally) -> MoveRow:
    value, count = facts.values.get(move), facts.forgiving.get(move)
    games = (
        OwnGames(side, *(own[side, ending] for ending in (side, "draw", side.other)))
        for side in Color
    )
    return MoveRow(
        move=move,
        is_main=is_main,
        value=_briefly(value) if value else "",
        result=value.result if value else None,
        forgiving=f"{'≥' * bool(count.unproved)}{count.winning} of {count.moves}" if count else "",
        share=round(100 * share_of(move, facts.habits)) if facts.habits else 0,
        players={id: round(100 * its[move]) for id, its in facts.habits.items() if move in its},
        own=[each for each in games if each.won + each.drawn + each.lost],
    )
