"""The engine, as everything above it sees it."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from contextvars import ContextVar
from functools import cache, cached_property

from ..rules.position import Position
from ..rules.terms import Move
from ..support.steps import Steps
from .backends.backend import Backend
from .books.openings import Book
from .evaluation import Evaluation, ended, solved, unfinished
from .kernels.features import Style
from .limits import Limits
from .search import analysis
from .search.analysis import Findings, RootMoves
from .search.bounds import Bounds
from .search.exact import LimitReachedError, Search, in_tie_order
from .search.heuristic import EVERY_SCORE, Ranking, estimate_moves, rank_moves
from .search.table import SMALLEST_MEGABYTES
from .search.workers import DEFAULT_POOL, Pool

_OVERTIME_SECONDS = 0.015  # to find a move that keeps what is proved

# They tell a contest that a bot asks the engine, and are called on its thread before each request.
search_listener: ContextVar[Callable[[], None]] = ContextVar("search_listener")
process_listeners: list[Callable[[], None]] = []  # where the whole process belongs to one bot


class Engine:
    """Slow methods are `Steps`: closing one stops its search and joins its threads.

    Any number may be under way at once. Only `solve` and `evaluate_moves` take a finished game.
    With `has_threads=False` it starts no thread, and finds the same values.
    """

    def __init__(
        self,
        *,
        has_threads: bool = DEFAULT_POOL.has_threads,
        backend: Backend = DEFAULT_POOL.backend,
    ) -> None:
        self._pool = Pool(backend, has_threads)
        self._book: Book | None = None

    def separate(self, *, table_megabytes: int | None = None, book: Book | None = None) -> "Engine":
        """One on the same platform that counts its own `nodes`.

        It may have a small table of its own in place of the shared one, and another book.
        """
        other = Engine()
        other._pool = Pool(self._pool.backend, self.has_threads, table_megabytes)
        other._book = book or self._book
        return other

    @cached_property
    def with_small_table(self) -> "Engine":
        """One for all the short searches that should not bring in the shared table."""
        return self.separate(table_megabytes=SMALLEST_MEGABYTES)

    @property
    def has_threads(self) -> bool:
        return self._pool.has_threads

    @property
    def nodes(self) -> int:
        """How many positions its exact searches have visited."""
        return self._pool.nodes

    def load(self) -> None:
        """Searches do this on first need. It is for callers who keep a clock of their own."""
        self._pool.backend.load()

    def clear_table(self) -> None:
        """No search may be using it."""
        self._pool.table().clear()

    def solve(
        self,
        position: Position,
        limits: Limits,
        progress: Callable[[Bounds], None] | None = None,
        with_distance: bool = True,
    ) -> Steps[Evaluation]:
        """The value and a best move: proofs for as long as the limits allow, and then estimates.

        `progress` sees the bounds each time that they narrow.
        """
        search = self._search(limits)
        if position.outcome:
            return ended(position)
        bounds = Bounds(position)
        with suppress(LimitReachedError), search.leaving_time_to_estimate():
            yield from search.probe(bounds)
            yield from search.narrow(bounds, progress=progress, with_distance=with_distance)
            if progress:
                progress(bounds)
            if bounds.is_exact:
                return solved(bounds, (yield from search.best_move(position, bounds.distance)))

        is_done = bounds.has_result and not with_distance  # so its time is better spent on the move
        with search.until(0 if is_done else search.deadline):
            values, depth = yield from estimate_moves(search, position, in_tie_order(position), 0)
        try:
            with search.until(max(search.deadline, search.elapsed() + _OVERTIME_SECONDS)):
                move = yield from search.first_keeping(bounds, list(values))
        except LimitReachedError:
            move = next(iter(values))
            if bounds.result_range[0] >= 0:
                bounds = Bounds(position)  # or this move would seem to keep the win or the draw
        return unfinished(bounds, move, values[move], depth)

    def evaluate_moves(
        self,
        position: Position,
        limits: Limits,
        progress: Callable[[RootMoves], None] | None = None,
    ) -> Steps[dict[Move, Evaluation]]:
        """The value of each move. Unlike `analyse`, it spends nothing on reports or a line."""
        search = self._search(limits)
        if position.outcome:
            return {}
        moves = RootMoves(position)
        with suppress(LimitReachedError), search.leaving_time_to_estimate():
            yield from moves.probe(search)
            for bounds, nodes, with_distance in moves.turns():
                if progress:
                    progress(moves)
                yield from search.narrow(bounds, nodes, with_distance=with_distance)
        yield from moves.estimate(search)
        return moves.evaluations()

    def analyse(
        self,
        position: Position,
        limits: Limits,
        progress: Callable[[Findings], None] | None = None,
        resume: Findings | None = None,
    ) -> Steps[Findings]:
        """Each move's value and the best line. `progress` gets every report but the last.

        It goes on from `resume`, which is left as it is.
        """
        return (yield from analysis.analyse(self._search(limits), position, progress, resume))

    def rank(
        self,
        position: Position,
        moves: Sequence[Move],
        limits: Limits,
        style: Style = Style(),  # noqa: B008 - immutable
        margin: int = EVERY_SCORE,
    ) -> Steps[Ranking]:
        """Heuristic scores, exact within `margin` of the best. Without `seconds`, they repeat."""
        return (yield from rank_moves(self._search(limits), position, moves, style, margin))

    def wins_within(self, position: Position, plies: int, limits: Limits) -> Steps[bool | None]:
        """Whether the mover wins within odd `plies`, or the other player within even ones.

        None if a limit came first.
        """
        try:
            answer = yield from self._search(limits).ask(position, plies)
        except LimitReachedError:
            return None
        return answer is not None and answer <= plies

    def good_moves(
        self,
        position: Position,
        moves: Sequence[Move],
        plies: int,
        limits: Limits,
        most: int | None = None,
    ) -> Steps[list[Move]]:
        """Those of `moves` that win within odd `plies`, or do not lose within even ones.

        It ends early at a limit, or once it has the first `most`.
        """
        search = self._search(limits)
        found: list[Move] = []
        with suppress(LimitReachedError):
            for move in moves:
                if len(found) == most:
                    break
                if (yield from search.meets(position, move, plies)):
                    found.append(move)
        return found

    def bounds(
        self, position: Position, limits: Limits, with_distance: bool = True
    ) -> Steps[Bounds]:
        """What can be proved of the value, with neither a move nor an estimate."""
        bounds = Bounds(position)
        with suppress(LimitReachedError):
            yield from self._search(limits).narrow(bounds, with_distance=with_distance)
        return bounds

    def best_move(self, position: Position, distance: int, limits: Limits) -> Steps[Move | None]:
        """The move that `solve` names, given the exact distance. None if a limit came first."""
        with suppress(LimitReachedError):
            return (yield from self._search(limits).best_move(position, distance))
        return None

    def move_keeping(self, bounds: Bounds, limits: Limits) -> Steps[Move]:
        """One that keeps what is proved. Raises `LimitReachedError` if a limit comes first."""
        moves = in_tie_order(bounds.position)
        return (yield from self._search(limits).first_keeping(bounds, moves))

    def _search(self, limits: Limits) -> Search:
        """It starts the clock, so methods call it in their first step and no sooner."""
        for listener in filter(None, [search_listener.get(None), *process_listeners]):
            listener()
        return Search(self._pool, limits, self._book)


@cache
def default_engine() -> Engine:
    """The one that the public functions share."""
    engine = Engine()
    engine._pool = DEFAULT_POOL
    return engine
