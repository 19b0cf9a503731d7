"""A puzzle as a web page. It holds every try with its answer, so it judges without Python."""

from collections.abc import Iterable
from typing import Literal

from ..engine.engine import Engine, default_engine
from ..notation.arguments import GameLike, as_position
from ..render import board_view
from ..render.embedding import Embedding
from ..render.pictures.overlay import Overlay, overlay
from ..rules.history import History
from ..rules.position import MoveLike, Position, as_move
from ..rules.terms import Color, Move, Variant
from ..support.data import Data
from ..support.steps import finish
from . import coach
from .goal import Goal, find_win, title_of
from .tactics import winning_moves

_LONGEST_WIN = 7
_MOST_TURNS = 250
_RULES = {
    Variant.TILT: "Make four in a row. Once a game, a player may tilt the board instead of "
    "dropping a disc.",
    Variant.CLASSIC: "Make four in a row: across, up or on a diagonal.",
}

_Place = tuple[Position, int]  # with the moves left to win in


class PuzzleStage(Data):
    """The start, or what a try leads to."""

    boards: list[board_view.BoardState]  # after the try, and after any reply
    seats: board_view.Seats
    winner: Color | None
    state: Literal["open", "solved", "failed"]
    status: str
    remark: str
    turn: int | None  # in `PuzzleScript.turns`, while the puzzle is open


class PuzzleHint(Data):
    label: str  # of the button that gives it
    text: str


class PuzzleTurn(Data):
    tries: dict[Move, PuzzleStage]
    hints: list[PuzzleHint]  # the last is the solution
    solution: Move
    overlay: Overlay  # that marks the solution


class PuzzleScript(Data):
    title: str
    rules: str  # for someone who was sent the page and has never played
    start: PuzzleStage
    turns: list[PuzzleTurn]


def puzzle_script(engine: Engine, start: Position, goal: Goal) -> PuzzleScript:
    # The right moves come first, so that too large a puzzle is refused before the slow refuting.
    right = _right_moves(engine, start, goal.moves)
    numbers = {place: number for number, place in enumerate(right)}

    def stage(line: History, moves_left: int, fault: str = "") -> PuzzleStage:
        outcome = line.position.outcome
        is_open = not (fault or outcome)
        parts = [line.first(count + 1) for count in range(len(line.moves))] or [line]
        return PuzzleStage(
            boards=[
                board_view.board(part, is_open and part == line, False, start.turn)
                for part in parts
            ],
            seats=board_view.exercise_seats(line.position, start.turn),
            winner=outcome.winner if outcome else None,
            state="open" if is_open else "failed" if fault else "solved",
            status=coach.FAILED if fault else coach.status(line, moves_left),
            remark=fault,
            turn=numbers[line.position, moves_left] if is_open else None,
        )

    def turn(position: Position, moves_left: int) -> PuzzleTurn:
        tries = {}
        for move in position.legal_moves:
            known = right[position, moves_left].get(move)
            reply, fault = known or finish(coach.respond(engine, position, move, moves_left))
            line = History.of(position, [move, reply] if reply else [move])
            tries[move] = stage(line, moves_left - 1, fault)
        solution = finish(coach.solution(engine, position, moves_left))
        hints = [
            PuzzleHint(coach.hint_label(taken), coach.hint(solution, taken + 1))
            for taken in range(coach.HINT_STEPS)
        ]
        marks = board_view.hint_marks(position, solution)
        return PuzzleTurn(tries, hints, solution, overlay(position.variant, marks))

    turns = [turn(*place) for place in right]
    opening = stage(History.of(start), goal.moves)
    return PuzzleScript(title_of(start, goal), _RULES[start.variant], opening, turns)


def _right_moves(
    engine: Engine, start: Position, moves: int
) -> dict[_Place, dict[Move, coach.Response]]:
    """Each place that the solver can reach without a mistake, and the ways on from it."""
    places = [(start, moves)]
    right: dict[_Place, dict[Move, coach.Response]] = {}
    for position, left in places:  # which grows meanwhile
        right[position, left] = responses = {}
        for move in finish(winning_moves(engine, position, left)):
            responses[move] = finish(coach.respond(engine, position, move, left))
            if reply := responses[move].reply:
                after = position.play(move).play(reply)
                if not after.outcome and (after, left - 1) not in places:
                    places.append((after, left - 1))
        if len(places) > _MOST_TURNS:
            raise ValueError(
                f"this win in {moves} has too many right answers for a page: "
                f"they lead to more than {_MOST_TURNS} positions"
            )
    return right


def puzzle_page(position: GameLike, solutions: Iterable[MoveLike]) -> str:
    """Every right answer counts, whether or not it is among `solutions`."""
    start = as_position(position)
    if not isinstance(solutions, Iterable):
        raise TypeError(f"solutions must be a tuple of moves, not {type(solutions).__name__}")
    claimed, engine = [*map(as_move, solutions)], default_engine()
    goal = finish(find_win(engine, start))
    if not goal.moves:
        raise ValueError(f"there is no puzzle here for {start.turn.label}. {goal.obstacle}")
    if goal.moves > _LONGEST_WIN:
        raise ValueError(
            f"a page holds a win in at most {_LONGEST_WIN} moves, and this one takes {goal.moves}"
        )
    right = finish(winning_moves(engine, start, goal.moves))
    if wrong := [move for move in claimed if move not in right]:
        raise ValueError(
            f"{wrong[0].label} is not a solution: the quickest win, in {goal.moves}, "
            f"starts with {' or '.join(move.label for move in right)}"
        )
    script = puzzle_script(engine, start, goal)
    caption = f"{script.title}. Playing it needs JavaScript."
    return Embedding("puzzle-page", script, start, caption).page(script.title)
