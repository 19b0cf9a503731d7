"""The threads that search one question, and a sure way to end them."""

import threading
from collections.abc import Callable, Sequence
from functools import partial

from ...support.quotas import usable_cores, whole_variable
from ..limits import MOST_THREADS
from .searchers import ExactSearcher

_START_SECONDS = 0.04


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
    """The first searcher to end, with an answer or without, stops the others."""

    def __init__(self, searchers: Sequence[ExactSearcher]) -> None:
        self.has_ended = threading.Event()
        self.answer: int | None = None
        self._searchers = searchers
        self._threads: list[_SearchThread] = []

    def start(self, searcher: ExactSearcher, nodes: int) -> None:
        self._threads.append(_SearchThread(partial(self._search, searcher, nodes)))
        self._threads[-1].start()  # once it is listed, as an interrupt may cut this short

    def end(self) -> bool:
        """Stop and join them. False if one may yet begin, only to stop at once."""
        try:
            return self._join()
        except KeyboardInterrupt:
            self._join()
            raise

    def _search(self, searcher: ExactSearcher, nodes: int) -> None:
        try:
            if answer := searcher.run(nodes):
                self.answer = self.answer or answer
        finally:
            self.has_ended.set()
            self._stop()

    def _stop(self) -> None:
        for searcher in self._searchers:
            searcher.stop()

    def _join(self) -> bool:
        self._stop()
        for thread in self._threads:
            # One whose start was interrupted is not alive yet, and may never be.
            if thread.is_alive() or thread.has_begun.wait(_START_SECONDS):
                thread.join()
        return all(thread.has_begun.is_set() for thread in self._threads)
