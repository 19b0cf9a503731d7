"""The review of a game, as its pane shows it."""

from collections.abc import Mapping, Sequence

from ...coaching import review
from ...coaching.review import MoveReview
from ...engine.evaluation import Evaluation
from ...render.wording import counted, own_moves
from ...rules.history import History
from ...rules.position import Position
from ...rules.terms import Color, Move
from ...support.data import Data

Known = Mapping[Position, Evaluation]
_MOST_SHORTCUTS = 3


class Point(Data):
    value: float  # for Coral, from -1 to 1
    proved: bool


class Mistake(Data):
    index: int  # the number of moves before it
    color: Color
    text: str
    better: str


class ReviewPane(Data, tag_field="kind", tag="review"):
    moves: str  # the main line
    points: list[Point | None]  # at the start and after each move; None until it is looked at
    mistakes: list[Mistake]
    shortcuts: list[Mistake]  # by which a player who was lost throughout shortened the game most
    summary: str
    can_go_on: bool


def game_review(history: History, known: Known, is_over: bool) -> ReviewPane:
    rows = review.judge(history, known, {})
    mistakes = [row for row in rows if row.verdict in (review.THREW_A_WIN, review.THREW_A_DRAW)]
    open_count = len(history.moves) - sum(row.verdict != review.UNPROVEN for row in rows)
    loser = _lost_throughout(history, known) if is_over else None
    shortcuts = _shortcuts(rows, loser, history, known) if loser else []
    if not history.moves:
        summary = "There are no moves to review."
    elif not is_over:
        summary = f"Reviewing… {len(history.moves) - open_count} of {len(history.moves)} moves."
    else:
        none = "No proved move" if open_count else "No move"
        threw = counted(len(mistakes), "move") if mistakes else none
        unproven = f" {counted(open_count, 'verdict')} not proved." if open_count else ""
        summary = f"{threw} threw away a win or a draw.{unproven}"
        if loser:
            summary += (
                f" Against best play {loser.label} was lost from the start, and "
                f"{loser.other.label} gave no chance."
            ) + f" These moves of {loser.label}'s shortened the game most." * bool(shortcuts)
    return ReviewPane(
        moves=history.text,
        points=[_point(known.get(position)) for position in history.positions],
        mistakes=[_entry(row, row.verdict, history) for row in mistakes],
        shortcuts=shortcuts,
        summary=summary,
        can_go_on=is_over and open_count > 0,
    )


def _lost_throughout(history: History, known: Known) -> Color | None:
    """The player who is proved to be lost in every position, if there is one."""
    losers = set()
    for position in history.positions:
        result = known[position].result if position in known else None
        losers.add({"win": position.turn.other, "loss": position.turn}.get(result or ""))
    return losers.pop() if len(losers) == 1 else None


def _shortcuts(
    rows: Sequence[MoveReview], loser: Color, history: History, known: Known
) -> list[Mistake]:
    """The moves by which a lost player gave up the most resistance, in the order of play."""
    costs = {}
    for row in rows:
        if row.player == loser and row.verdict == review.QUICKER_LOSS:
            before, after = history.positions[row.ply - 1 - history.start.ply :][:2]
            longest, left = known[before].plies or 0, (known[after].plies or 0) + 1
            if cost := own_moves(longest) - own_moves(left):
                costs[row] = cost
    worst = sorted(costs, key=lambda row: -costs[row])[:_MOST_SHORTCUTS]
    return [
        _entry(row, f"brought the loss {counted(cost, 'move')} nearer", history)
        for row, cost in costs.items()
        if row in worst
    ]


def _point(evaluation: Evaluation | None) -> Point | None:
    """Proved wins lie beyond every estimate, and the nearer the win, the further out."""
    if not evaluation:
        return None
    is_proved = evaluation.result is not None
    plies = evaluation.wins_within or evaluation.loses_within or 0
    height = 1 - plies / 128 if is_proved else 0.45
    return Point(round(height * review.for_coral(evaluation), 2), is_proved)


def _entry(row: MoveReview, effect: str, history: History) -> Mistake:
    deed = f"{Color(row.player).label}'s {Move(row.move).label}"
    return Mistake(
        index=row.ply - 1 - history.start.ply,
        color=Color(row.player),
        text=f"Move {own_moves(row.ply)}: {deed} {effect}.",
        better=f"Better: {Move(row.better_move or '').label}.",
    )
