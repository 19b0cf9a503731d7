"""What the solver reports."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from ..rules.position import Position
from ..rules.terms import Move
from ..support.pickling import stored
from ..support.steps import finish
from .books.openings import shipped_book
from .limits import Limits
from .progress_bar import with_progress_bar
from .search.bounds import LOSS, NEVER, WIN, Bounds, plies_left
from .search.exact_search import ExactSearch
from .search.resources import DEFAULT_RESOURCES
from .search.runner import SearchRunner

Result = Literal["win", "loss", "draw"]

_ESTIMATES: dict[Result, float] = {"win": 1.0, "loss": -1.0, "draw": 0.0}
_RESULTS = {estimate: result for result, estimate in _ESTIMATES.items()}


@stored
@dataclass(frozen=True, kw_only=True, repr=False)
class Evaluation:
    """The value of `position` for the player to move, who plays `best_move`.

    `result` is None until it is proved, and `plies` until the exact distance and the best move are
    too. The four `_within` fields are always proved, and count plies. `estimate` runs from -1
    (lost) to 1 (won). Without a `result` it is a guess, which looked `depth` plies ahead.
    """

    result: Result | None
    plies: int | None
    best_move: Move | None
    estimate: float
    depth: int | None
    wins_within: int | None
    loses_within: int | None
    no_win_within: int
    no_loss_within: int
    position: Position

    @cached_property
    def line(self) -> tuple[Move, ...]:
        """Best play to the end of the game, or `best_move` alone if `plies` is not known.

        It is searched when first read, without a time limit.
        """
        if self.best_move is None:
            return ()
        if self.plies is None:
            return (self.best_move,)
        # Not through `Engine`, which is built on this module.
        runner = SearchRunner(DEFAULT_RESOURCES, limits := Limits())
        search = ExactSearch(runner, shipped_book, cache=DEFAULT_RESOURCES.proof_cache(limits))
        line, after = [self.best_move], self.position.play(self.best_move)
        steps = search.best_line(after, max(self.plies - 1, 0), line.append)
        finish(with_progress_bar(steps, lambda: f"Best line: {''.join(line)}…"))
        return tuple(line)

    def __repr__(self) -> str:
        shown = ["result", "plies", "best_move"]
        if self.result is None:
            shown += ["estimate", "depth"]
        if self.plies is None:
            shown += ["wins_within", "loses_within", "no_win_within", "no_loss_within"]
        return f"Evaluation({', '.join(f'{name}={getattr(self, name)!r}' for name in shown)})"

    def __setstate__(self, state: dict[str, object]) -> None:
        vars(self).update(state)
        if self.wins_within or self.loses_within:  # a released pickle may lack the result
            vars(self).update(result="win" if self.wins_within else "loss", depth=None)


def exact(position: Position, result: Result, plies: int, best_move: Move | None) -> Evaluation:
    to_the_end = 0 if position.outcome else plies_left(position)
    return Evaluation(
        result=result,
        plies=plies,
        best_move=best_move,
        estimate=_ESTIMATES[result],
        depth=None,
        wins_within=plies if result == "win" else None,
        loses_within=plies if result == "loss" else None,
        no_win_within=max(plies - 1, 0) if result == "win" else to_the_end,
        no_loss_within=max(plies - 1, 0) if result == "loss" else to_the_end,
        position=position,
    )


def solved(bounds: Bounds, best_move: Move) -> Evaluation:
    plies = bounds.distance
    result: Result = "draw" if not plies else "win" if plies % 2 == WIN else "loss"
    return exact(bounds.position, result, plies, best_move)


def ended(position: Position, move: Move | None = None) -> Evaluation:
    """For a game that is over, or that `move` ends."""
    outcome = (position.play(move) if move else position).outcome
    assert outcome
    if outcome.winner is None:
        return exact(position, "draw", 0, move)
    return exact(
        position, "win" if outcome.winner is position.turn else "loss", 1 if move else 0, move
    )


def unfinished(bounds: Bounds, best_move: Move, estimate: float, depth: int) -> Evaluation:
    wins, loses = (bounds.upper[about] % NEVER or None for about in (WIN, LOSS))
    no_win, no_loss = bounds.ruled_out(WIN), bounds.ruled_out(LOSS)
    to_the_end = plies_left(bounds.position)
    # A guess must not contradict what is proved.
    lowest = 1.0 if wins else 0.0 if no_loss == to_the_end else -1.0
    highest = -1.0 if loses else 0.0 if no_win == to_the_end else 1.0
    result = _RESULTS[lowest] if lowest == highest else None
    return Evaluation(
        result=result,
        plies=None,
        best_move=best_move,
        estimate=min(max(estimate, lowest), highest),
        depth=None if result else depth,
        wins_within=wins,
        loses_within=loses,
        no_win_within=no_win,
        no_loss_within=no_loss,
        position=bounds.position,
    )
