"""Workers call the kernels, on any back end. Each owns one thread's workspace."""

import json
import math
import threading
from collections.abc import Callable, Sequence
from functools import cache, partial
from pathlib import Path

from ...rules.bits import BOARDS
from ...rules.position import Position
from ...rules.terms import Color
from ...support.host import IN_BROWSER
from ...support.quotas import usable_cores, whole_variable
from ..backends import DEFAULT_BACKEND
from ..backends.backend import Backend, Memory
from ..kernels import workspace
from ..kernels.features import FEATURES, SITUATIONS, WIN_SCORE, Style
from ..kernels.network_layout import UNIT
from ..kernels.workspace import MY_TILT, THEIR_TILT
from ..limits import MOST_THREADS
from .table import TranspositionTable, address_in, shared_table

WEIGHTS_FILE = Path(__file__).parents[1] / "kernels" / "move_order.json"
NETWORK_FILE = WEIGHTS_FILE.with_name("network.bin")

_START_SECONDS = 0.04


def encode(position: Position) -> tuple[int, int, int]:
    """`mine`, `occupied` and `tilts`."""
    mover, held = position.turn, position.tilts
    holds = mover in held
    tilts = MY_TILT * holds | THEIR_TILT * (len(held) - holds)
    return position.bitboard(mover), position.occupied, tilts


def _stored(backend: Backend, words: Sequence[int]) -> Memory:
    memory = backend.allocate(8 * len(words))
    for index, word in enumerate(words):
        memory.words[index] = word
    return memory


@cache
def _move_order_weights(backend: Backend) -> Memory:
    tuned = json.loads(WEIGHTS_FILE.read_text(encoding="utf-8"))
    return _stored(backend, [tuned[each].get(name, 0) for each in SITUATIONS for name in FEATURES])


@cache
def _network(backend: Backend) -> Memory:
    weights = NETWORK_FILE.read_bytes()
    memory = backend.allocate(len(weights), needs_zeros=False)
    memory.write(weights)
    return memory


@cache
def _claims(backend: Backend) -> Memory:
    return backend.allocate(8 * workspace.CLAIM_COUNT)


class _Workspace:
    def __init__(self, backend: Backend, size: int, weights: Memory) -> None:
        self._kernels = backend.load()
        self._space, self._weights = backend.allocate(size), weights
        self._words = self._space.words
        self._words[workspace.WEIGHTS] = weights.address

    @property
    def nodes(self) -> int:
        """How many positions it has visited. Another thread may read this during a search."""
        return self._words[workspace.NODES]


class Worker(_Workspace):
    """Puts questions to the exact search."""

    def __init__(self, backend: Backend) -> None:
        super().__init__(backend, workspace.WORKSPACE_BYTES, _move_order_weights(backend))
        self._claims, self._network = _claims(backend), _network(backend)
        self._words[workspace.NETWORK] = self._network.address
        self._table_memory: Memory | None = None

    def pose(
        self, table: TranspositionTable, position: Position, plies: int, is_shared: bool = False
    ) -> None:
        """Set the question. `is_shared` says that other threads ask the same of the same table."""
        self._table_memory = table.memory  # which must outlast the search, even if the table grows
        words = self._words
        words[workspace.BOARD] = BOARDS[position.variant]
        words[workspace.TABLE] = address_in(self._table_memory)
        words[workspace.CLAIMS] = self._claims.address if is_shared else 0
        words[workspace.STOP] = words[workspace.PAUSED_IN] = 0
        self._question = (self._space.address, *encode(position), plies)

    def run(self, nodes: int) -> int | None:
        """A bound as `proof.search` gives it, or None if `stop` or the `nodes` ended the search.

        Unless the question is shared, the next call goes on from the very node where it ended.
        """
        self._words[workspace.NODE_LIMIT] = self._words[workspace.NODES] + nodes
        return self._kernels.ask(*self._question) or None

    def forecast(self, choices: int) -> float:
        """In place of `run`: the chance that the attacker wins, as `proof.forecast` sees it."""
        space, mine, occupied, _, plies = self._question
        odds = self._kernels.forecast(space, mine, occupied, plies, choices)
        return 1 / (1 + math.exp(-odds / UNIT))

    def leave_table(self) -> None:
        """Once it has ended. It must not `run` until it is given a new question."""
        self._table_memory = None

    def restart(self) -> None:
        """Have the next `run` start from the root."""
        self._words[workspace.PAUSED_IN] = 0

    def stop(self) -> None:
        """From any thread. It holds until the next question."""
        self._words[workspace.STOP] = 1


class HeuristicWorker(_Workspace):
    """Scores positions as `color` would in this style."""

    def __init__(self, backend: Backend, style: Style, color: Color) -> None:
        coral, gold = style if color is Color.CORAL else style[::-1]
        super().__init__(backend, workspace.FIRST_FRAME, _stored(backend, [*coral, *gold]))
        self._table = backend.allocate(16 * workspace.HEURISTIC_ENTRIES)
        self._words[workspace.TABLE] = self._table.address

    def score(self, position: Position, plies: int, below: int, nodes: int) -> int | None:
        """The mover's score, exact if it is less than `below`; None if the `nodes` ran out."""
        self._words[workspace.BOARD] = BOARDS[position.variant]
        self._words[workspace.NODE_LIMIT] = self.nodes + nodes
        space = self._space.address
        found = self._kernels.score(space, *encode(position), plies, -WIN_SCORE, below)
        return None if found == workspace.UNFINISHED else found


class Pool:
    """What one engine's searches run on: a back end, a table, and workers to reuse.

    With `table_megabytes` it has a table of its own, and else it uses the shared one.
    """

    def __init__(
        self, backend: Backend, has_threads: bool, table_megabytes: int | None = None
    ) -> None:
        self.backend, self.has_threads, self.table_megabytes = backend, has_threads, table_megabytes
        self._own_table: TranspositionTable | None = None
        self._workers: list[Worker] = []
        self._idle: list[Worker] = []

    @property
    def nodes(self) -> int:
        return sum(worker.nodes for worker in self._workers)

    def table(self) -> TranspositionTable:
        if self.table_megabytes is None:
            table = shared_table(self.backend)
            if self.has_threads and not table.is_ready:
                table.prepare_in_background()
            return table
        if not self._own_table:
            table = TranspositionTable(self.backend, self.table_megabytes)
            table.wait_until_ready()  # so that counts of nodes repeat
            self._own_table = table
        return self._own_table

    def take(self) -> Worker:
        try:
            return self._idle.pop()
        except IndexError:
            self._workers.append(worker := Worker(self.backend))
            return worker

    def give_back(self, worker: Worker) -> None:
        worker.leave_table()
        self._idle.append(worker)


DEFAULT_POOL = Pool(DEFAULT_BACKEND, has_threads=not IN_BROWSER)


def default_threads() -> int:
    return whole_variable("TILTFOUR_THREADS", 1, MOST_THREADS) or usable_cores()


class _SearchThread(threading.Thread):
    def __init__(self, search: Callable[[], None]) -> None:
        super().__init__(target=search, name="tiltfour-search", daemon=True)
        self.has_begun = threading.Event()

    def run(self) -> None:
        self.has_begun.set()
        super().run()


class SearchThreads:
    """The first worker to end, with an answer or without, stops the others."""

    def __init__(self, workers: Sequence[Worker]) -> None:
        self.has_ended = threading.Event()
        self.answer: int | None = None
        self._workers = workers
        self._threads: list[_SearchThread] = []

    def start(self, worker: Worker, nodes: int) -> None:
        self._threads.append(_SearchThread(partial(self._search, worker, nodes)))
        self._threads[-1].start()  # once it is listed, as an interrupt may cut this short

    def end(self) -> bool:
        """Stop and join them. False if one may yet begin, only to stop at once."""
        try:
            return self._join()
        except KeyboardInterrupt:
            self._join()
            raise

    def _search(self, worker: Worker, nodes: int) -> None:
        try:
            if answer := worker.run(nodes):
                self.answer = self.answer or answer
        finally:
            self.has_ended.set()
            self._stop()

    def _stop(self) -> None:
        for worker in self._workers:
            worker.stop()

    def _join(self) -> bool:
        self._stop()
        for thread in self._threads:
            # One whose start was interrupted is not alive yet, and may never be.
            if thread.is_alive() or thread.has_begun.wait(_START_SECONDS):
                thread.join()
        return all(thread.has_begun.is_set() for thread in self._threads)
