"""The engine, as everything above it sees it."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cache, cached_property

from ..rules.position import Position
from ..rules.terms import Move, Variant
from ..support.steps import Steps
from . import usage
from .backends.backend import Backend
from .books.openings import Book, shipped_book
from .evaluation import Evaluation
from .limits import Limits
from .search import anytime, findings
from .search.bounds import Bounds
from .search.exact_search import ExactSearch
from .search.findings import Findings
from .search.ranking import EVERY_SCORE, Ranking, rank_moves
from .search.resources import DEFAULT_RESOURCES, Resources
from .search.root_moves import RootMoves
from .search.runner import LimitReachedError, SearchRunner
from .search.table import SMALLEST_MEGABYTES
from .style import Style
from .tie_order import in_tie_order


class Engine:
    """Slow methods are `Steps`: closing one stops its search and joins its threads.

    Any number may be under way at once. Only `evaluate_moves` and the two that solve take a
    finished game. With `has_threads=False` it starts no thread, and finds the same values.
    """

    def __init__(
        self,
        *,
        has_threads: bool = DEFAULT_RESOURCES.has_threads,
        backend: Backend = DEFAULT_RESOURCES.backend,
    ) -> None:
        self._resources = Resources(backend, has_threads)
        self._books: Callable[[Variant], Book] = shipped_book

    def separate(self, *, table_megabytes: int | None = None, book: Book | None = None) -> "Engine":
        """One on the same platform that counts its own `nodes`.

        It may have a small table of its own in place of the shared one, and another book.
        """
        other = Engine()
        other._resources = Resources(self._resources.backend, self.has_threads, table_megabytes)
        other._books = (lambda _: book) if book else self._books
        return other

    @cached_property
    def with_small_table(self) -> "Engine":
        """One for all the short searches that should not bring in the shared table."""
        return self.separate(table_megabytes=SMALLEST_MEGABYTES)

    @property
    def has_threads(self) -> bool:
        return self._resources.has_threads

    @property
    def nodes(self) -> int:
        """How many positions its exact searches have visited."""
        return self._resources.nodes

    def load(self) -> None:
        """Searches do this on first need. It is for callers who keep a clock of their own."""
        self._resources.backend.load()

    def clear_table(self) -> None:
        """No search may be using it."""
        self._resources.table().clear()

    def solve(
        self, position: Position, limits: Limits, progress: Callable[[Bounds], None] | None = None
    ) -> Steps[Evaluation]:
        """The value and a best move. `progress` sees the bounds each time that they narrow."""
        search = self._search(limits)
        return (yield from anytime.solve(search, position, progress, with_distance=True))

    def solve_result(self, position: Position, limits: Limits) -> Steps[Evaluation]:
        """As `solve`, but it ends once a win, a draw or a loss is proved."""
        return (yield from anytime.solve(self._search(limits), position, None, with_distance=False))

    def evaluate_moves(
        self,
        position: Position,
        limits: Limits,
        progress: Callable[[RootMoves], None] | None = None,
    ) -> Steps[dict[Move, Evaluation]]:
        """The value of each move. Unlike `analyse`, it spends nothing on reports or a line."""
        return (yield from anytime.evaluate_moves(self._search(limits), position, progress))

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
        return (yield from findings.analyse(self._search(limits), position, progress, resume))

    def rank(
        self,
        position: Position,
        moves: Sequence[Move],
        limits: Limits,
        style: Style = Style(),  # noqa: B008 - immutable
        margin: int = EVERY_SCORE,
    ) -> Steps[Ranking]:
        """Heuristic scores, exact within `margin` of the best. Without `seconds`, they repeat."""
        search = self._search(limits)
        ranking = rank_moves(search.runner, position, moves, search.deadline, style, margin)
        return (yield from ranking)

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
        try:
            for move in moves:
                if len(found) == most:
                    break
                if (yield from search.meets(position, move, plies)):
                    found.append(move)
        except LimitReachedError:
            pass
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

    def _search(self, limits: Limits) -> ExactSearch:
        """It starts the clock, so methods call it in their first step and no sooner."""
        usage.announce()
        runner = SearchRunner(self._resources, limits)
        # A book that is being built takes the positions that are slow with that book alone.
        proofs = self._resources.proof_cache(limits) if self._books is shipped_book else None
        return ExactSearch(runner, self._books, limits.seconds, proofs)


@cache
def default_engine() -> Engine:
    """The one that the public functions share."""
    engine = Engine()
    engine._resources = DEFAULT_RESOURCES
    return engine
