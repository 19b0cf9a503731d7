"""Files on their way to the browser. `js/src/parts/transfer.ts` is the other end."""

from collections.abc import Callable
from functools import partial
from typing import Annotated, Generic, NamedTuple, TypeVar

from msgspec import Meta

from ..support.data import Data
from ..support.printing import printable
from ..support.steps import Steps
from .jobs import Job
from .notices import REFUSALS, log
from .protocol import Notice, Report

Label = TypeVar("Label")
# The view that asks for a file names its request, so that no other view saves it.
Request = Annotated[str, Meta(pattern=r"^[\w-]{1,64}$")]

_PIECE_BYTES = 500_000


class Piece(Data):
    """A file goes in pieces, as every poll is answered with the whole snapshot."""

    request: str
    number: int
    base64: bytes
    save_as: str | None  # on the last piece of a file


class TookPiece(Report):
    request: str
    number: int


class Download(NamedTuple):
    files: dict[str, bytes]  # by name
    notice: Notice | None = None


class Downloads(Generic[Label]):
    """A piece is in the snapshot until its view has taken it, so a lost push loses nothing."""

    def __init__(self, replies: list[Notice]) -> None:
        self._replies = replies
        self._making: dict[str, tuple[Label, Job]] = {}  # by request
        self._ready: dict[str, list[Piece]] = {}

    @property
    def making(self) -> list[Label]:
        return [label for label, _ in self._making.values()]

    @property
    def pieces(self) -> list[Piece]:
        """The next one for each request."""
        return [pieces[0] for pieces in self._ready.values() if pieces]

    def start(
        self,
        request: str,
        label: Label,
        work: Callable[..., Steps[Download]],
        has_progress: bool = False,
    ) -> None:
        """With `has_progress`, `work` is given a function `progress` that changes the label."""
        take, fail = partial(self._take, request), partial(self._fail, request)
        progress = partial(self._relabel, request) if has_progress else None
        self._making[request] = label, Job(object(), work, take, fail, progress)

    def jobs(self) -> list[Job]:
        return [job for _, job in self._making.values()]

    def forget(self, taken: TookPiece) -> None:
        pieces = self._ready.get(taken.request)
        if pieces and pieces[0].number == taken.number:
            del pieces[0]

    def clear(self) -> None:
        self._making, self._ready = {}, {}

    def _relabel(self, request: str, label: Label) -> None:
        self._making[request] = label, self._making[request][1]

    def _take(self, request: str, made: Download) -> None:
        del self._making[request]
        pieces = self._ready[request] = []
        for name, data in made.files.items():
            for start in range(0, len(data), _PIECE_BYTES):
                end = start + _PIECE_BYTES
                save_as = name if end >= len(data) else None
                pieces.append(Piece(request, len(pieces), data[start:end], save_as))
        if made.notice:
            self._replies.append(made.notice)

    def _fail(self, request: str, error: BaseException) -> None:
        del self._making[request]
        self._replies.append(Notice("error", f"The file could not be made: {cause_of(error)}"))


def cause_of(error: BaseException) -> str:
    """Why work on a file has failed. What the person cannot mend is also logged."""
    if isinstance(error, (*REFUSALS, OSError, ImportError)):
        return printable(f"{error!s:.500}")
    log.error("Work on a file failed", exc_info=error)
    return printable(f"{error!r:.500}")
