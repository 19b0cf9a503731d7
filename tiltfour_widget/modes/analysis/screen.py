"""What the analysis board shows."""

from functools import lru_cache
from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import replace

from ...engine.evaluation import Evaluation
from ...engine.search.analysis import Findings
from ...render import board_view, wording
from ...render.move_list import ListEntry
from ...render.pictures.marks import Label, Mark, Ring
from ...render.pictures.overlay import Overlay
from ...render.wording import brief_span, in_words, outlook
from ...rules import bits
from ...rules.history import History
from ...rules.position import Position
from ...rules.terms import Color, Move, Variant
from ...support.data import Data
from ..protocol import Screen
from .play_pane import PlayPane
from .review_pane import ReviewPane, Verdict
from .share_pane import SharePane


class Value(Data):
    """What a move is worth to the player who makes it."""

    tone: Literal["win", "loss", "draw", "estimate"]
    words: str  # "wins in 4 moves"
    brief: str  # "win", for the width of a column
    count: str  # of moves, or "?" for an estimate
    best: bool


class LineStep(board_view.Picture):
    """The board after a move of the best line."""

    last: board_view.LastMove | None


class Listing(Data):
    heading: str  # the game's tags
    entries: list[ListEntry]
    verdicts: dict[str, Verdict]  # by path


class MovesPane(Data, tag_field="kind", tag="moves"):
    pass


class EditPane(Data, tag_field="kind", tag="edit"):
    comment: str
    can_promote: bool


Pane = Annotated[MovesPane | ReviewPane | EditPane | PlayPane | SharePane, Meta(title="Pane")]
PaneKind = Literal["moves", "review", "edit", "play", "share"]


class AnalysisScreen(Screen, tag="analysis"):
    variant: Variant
    board: board_view.BoardState
    status: str
    thinking: bool
    can_think_on: bool
    values: dict[Move, Value]
    line: list[LineStep]  # best play to the end; empty until it is proved
    own_results: str | None  # None for someone who has finished no game
    shows_threats: bool
    overlay: Overlay
    path: str
    can_go_forward: bool
    can_undo: bool
    can_redo: bool
    listing: Listing
    pane: Pane


def status(history: History, overall: Evaluation | None) -> str:
    position = history.position
    if outcome := position.outcome:
        return wording.result(outcome.winner, {}, wording.why_it_ended(history))
    mover = position.turn.label
    if not overall:
        return f"{mover} to move."
    if overall.result in ("win", "loss"):
        return f"{mover} to move: {in_words(overall)}."
    if overall.result:
        return f"{mover} to move: a draw."
    return f"{mover} to move: looks {outlook(overall.estimate)}, but not proved."


def values(findings: Findings) -> dict[Move, Value]:
    best = findings.line[0] if findings.line else None
    return {move: _value(each, move is best) for move, each in findings.values.items()}


def _value(evaluation: Evaluation, is_best: bool) -> Value:
    words = in_words(evaluation)
    if evaluation.result is None:
        return Value("estimate", words, outlook(evaluation.estimate), "?", is_best)
    return Value(evaluation.result, words, evaluation.result, brief_span(evaluation), is_best)


def board(history: History) -> board_view.BoardState:
    """It previews the tilts for as long as either player holds one."""
    position = history.position
    holder = next(iter(position.tilts), None)
    state = board_view.board(history, playable=True, previews=False, tilter=holder)
    if position.outcome or not holder or not position.occupied:
        return state
    discs = position.bitboard(Color.CORAL), position.bitboard(Color.GOLD)
    previews = {
        way: board_view.picture_of(*bits.tilt(*discs, way), position.variant.height)
        for way in (Move.LEFT, Move.RIGHT)
    }
    return replace(state, previews=previews)


@lru_cache(maxsize=8)  # it is sent again with each new verdict
def line_steps(position: Position, moves: tuple[Move, ...]) -> list[LineStep]:
    line = History.of(position, moves)
    boards = (
        board_view.board(line.first(count + 1), playable=False, previews=False, tilter=None)
        for count in range(len(moves))
    )
    return [LineStep(each.rows, each.lines, each.last) for each in boards]


def threat_marks(position: Position) -> list[Mark]:
    marks: list[Mark] = []
    for color, space, kind in position.threats():
        if kind == "winning":
            marks.append(Ring(space, color, style="disc", description=f"{color.label} wins"))
        elif kind == "hidden":
            said = f"{color.label} would threaten to win by tilting after a drop"
            marks.append(Label(space, "↻", color, description=said))
        else:
            said = f"{color.label} has a tilt that lines up the disc"
            marks.append(Ring(space, color, style="dashed", description=said))
    return marks
