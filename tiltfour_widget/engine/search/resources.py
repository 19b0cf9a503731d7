"""What one engine's searches run on: a back end, a table, and workspaces to reuse."""

import time

from ...support.host import IN_BROWSER
from ..backends.backend import Backend
from ..backends.default import DEFAULT_BACKEND
from ..books.proof_cache import ProofCache
from ..limits import Limits
from .searchers import ExactSearcher
from .shared_table import shared_table
from .table import TranspositionTable


class Resources:
    """With `table_megabytes` it has a table of its own, and else it uses the shared one."""

    def __init__(
        self, backend: Backend, has_threads: bool, table_megabytes: int | None = None
    ) -> None:
        self.backend = backend
        self.has_threads = has_threads
        self._megabytes = table_megabytes
        self._private_table: TranspositionTable | None = None
        self._searchers: list[ExactSearcher] = []
        self._idle: list[ExactSearcher] = []

    @property
    def nodes(self) -> int:
        return sum(searcher.nodes for searcher in self._searchers)

    def table(self) -> TranspositionTable:
        if self._megabytes is None:
            table = shared_table(self.backend)
            table.last_used = time.monotonic()
            if self.has_threads and not table.is_ready:
                table.prepare_in_background()
            return table
        if not self._private_table:
            table = TranspositionTable(self.backend, self._megabytes)
            table.wait_until_ready()  # so that counts of nodes repeat
            self._private_table = table
        return self._private_table

    def proof_cache(self, limits: Limits) -> ProofCache | None:
        """None for work that must repeat exactly, and where files do not last."""
        is_repeatable = self._megabytes is not None or limits.nodes or not limits.book
        return None if is_repeatable or IN_BROWSER else ProofCache()

    def take_searcher(self) -> ExactSearcher:
        try:
            return self._idle.pop()
        except IndexError:
            self._searchers.append(searcher := ExactSearcher(self.backend))
            return searcher

    def give_back(self, searcher: ExactSearcher) -> None:
        searcher.leave_table()
        self._idle.append(searcher)


DEFAULT_RESOURCES = Resources(DEFAULT_BACKEND, has_threads=not IN_BROWSER)
