"""What one request to the engine may spend."""

from dataclasses import dataclass

from ..support.arguments import check_seconds, whole_number
from ..support.host import IN_BROWSER

MOST_THREADS = 1024


@dataclass(frozen=True, kw_only=True)
class Limits:
    """None is no limit, and for `threads` all cores. The first limit reached ends the search.

    `seconds` leave out the wait for the back end to load. `nodes` are for each question to the
    exact search, and for the whole of a heuristic search. `depth` is the heuristic search's.
    """

    seconds: float | None = None
    threads: int | None = None
    book: bool = True
    nodes: int | None = None
    depth: int | None = None

    def __post_init__(self) -> None:
        check_seconds(self.seconds)
        if self.threads is not None:
            whole_number("threads", self.threads, 1, MOST_THREADS)
            if IN_BROWSER and self.threads > 1:
                raise ValueError("Python in a browser has only one thread: leave out `threads`")
        if self.nodes is not None:
            whole_number("nodes", self.nodes, 1)
        if self.depth is not None:
            whole_number("depth", self.depth, 1)
