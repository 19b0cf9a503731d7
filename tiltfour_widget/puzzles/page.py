"""A puzzle as a web page."""

from collections.abc import Iterable

from ..engine.engine import default_engine
from ..notation.arguments import GameLike, as_position
from ..render.embedding import Embedding
from ..rules.position import MoveLike, as_move
from ..support.steps import finish
from .goal import find_win
from .script import puzzle_script
from .tactics import winning_moves

_LONGEST_WIN = 7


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
