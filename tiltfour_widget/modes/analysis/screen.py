"""What the analysis board shows."""

from typing import Annotated, Literal

from msgspec import Meta

from ...engine.evaluation import Evaluation
from ...engine.search.analysis import Findings
from ...render import board_view, wording
from ...render.move_list import ListEntry
from ...render.pictures.marks import Label, Mark, Ring
from ...render.pictures.overlay import Overlay
from ...render.wording import in_words, outlook, own_moves
from ...rules import bits
from ...rules.history import History
from ...rules.position import Position
from ...rules.terms import Color, Move, Variant
from ...support.data import Data
from ..protocol import Screen
from .play_pane import PlayPane
from .review_pane import ReviewPane
from .share_pane import SharePane


class Value(Data):
    """What a move is worth to the player who makes it."""

    tone: Literal["win", "loss", "draw", "estimate"]
    words: str  # "wins in 4 moves"
    lines: list[str]  # the same in up to three short lines, for the width of a column
    brief: list[str]  # the same in two words, for a narrow board
    best: bool


class Tilted(board_view.Picture):
    note: str


class MovesPane(Data, tag_field="kind", tag="moves"):
    heading: str  # the game's tags
    entries: list[ListEntry]
    comment: str
    can_promote: bool


Pane = Annotated[MovesPane | ReviewPane | PlayPane | SharePane, Meta(title="Pane")]
PaneKind = Literal["moves", "review", "play", "share"]


class AnalysisScreen(Screen, tag="analysis"):
    variant: Variant
    board: board_view.BoardState
    status: str
    thinking: bool
    can_think_on: bool
    values: dict[Move, Value]
    line: str  # best play to the end; empty until it is proved
    own_results: str | None  # None for someone who has finished no game
    tilted: dict[Move, Tilted]  # empty when nobody holds a tilt
    shows_threats: bool
    overlay: Overlay
    path: str
    can_go_forward: bool
    can_undo: bool
    can_redo: bool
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
    if plies := evaluation.wins_within or evaluation.loses_within:
        moves = own_moves(plies)
        count, unit = f"{'' if evaluation.plies else '≤'}{moves}", f"move{'s' * (moves != 1)}"
        if evaluation.result == "win":
            return Value("win", words, ["wins", f"in {count}", unit], ["win", count], is_best)
        return Value("loss", words, ["loses", f"in {count}", unit], ["loss", count], is_best)
    if evaluation.result:
        return Value("draw", words, ["draw"], ["draw"], is_best)
    guess = outlook(evaluation.estimate)
    lines = [f"{guess}?", "depth", f"{evaluation.depth}"]
    return Value("estimate", words, lines, [guess, "?"], is_best)


def tilted(position: Position, way: Move) -> Tilted:
    """The board after a tilt, whoever might make it."""
    after = coral, gold = bits.tilt(
        position.bitboard(Color.CORAL), position.bitboard(Color.GOLD), way
    )
    fours = [color.label for color, discs in zip(Color, after, strict=True) if bits.fours(discs)]
    note = "four for both" if fours[1:] else f"four for {fours[0]}" if fours else "no four"
    picture = board_view.picture_of(coral, gold, position.variant.height)
    return Tilted(picture.rows, picture.lines, note)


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
