"""What the solver reports."""

from contextlib import suppress
from dataclasses import dataclass
from typing import Literal

from ..rules.position import Position
from ..rules.terms import Move
from ..support.pickling import stored
from ..support.steps import finish
from .limits import Limits
from .progress_bar import with_progress_bar
from .search.bounds import LOSS, NEVER, WIN, Bounds, plies_left
from .search.exact import LimitReachedError, Search
from .search.workers import DEFAULT_POOL

Result = Literal["win", "loss", "draw"]

LINE_SECONDS = 10.0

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

    @property
    def line(self) -> tuple[Move, ...]:
        """Best play to the end of the game, or `best_move` alone if `plies` is not known.

        It is searched when read, for at most 10 seconds. If those run out it is only the start of
        the line, and the next reading searches on.
        """
        if self.best_move is None:
            return ()
        line = [self.best_move]
        if self.plies is not None and "line" not in vars(self):
            # Not through `Engine`, which is built on this module.
            search = Search(DEFAULT_POOL, Limits(seconds=LINE_SECONDS))
            after = self.position.play(self.best_move)
            steps = search.best_line(after, max(self.plies - 1, 0), line.append)
            with suppress(LimitReachedError):
                finish(with_progress_bar(steps, lambda: f"Best line: {''.join(line)}…"))
                vars(self)["line"] = tuple(line)
        return tuple(vars(self).get("line", line))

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
    worst, best = bounds.result_range
    result = _RESULTS[worst] if worst == best else None
    return Evaluation(
        result=result,
        plies=None,
        best_move=best_move,
        estimate=float(min(max(estimate, worst), best)),  # never against what is proved
        depth=None if result else depth,
        wins_within=bounds.upper[WIN] % NEVER or None,
        loses_within=bounds.upper[LOSS] % NEVER or None,
        no_win_within=bounds.ruled_out(WIN),
        no_loss_within=bounds.ruled_out(LOSS),
        position=bounds.position,
    )
