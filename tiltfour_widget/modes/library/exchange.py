"""An export on its way to the browser, and an import on its way into the library."""

from collections.abc import Callable, Sequence
from functools import partial

from ...notation.text import MAX_COLLECTION_LENGTH
from ...render.wording import counted
from ...rules.errors import summarise
from ...storage.exporting import export_games
from ...storage.importing import Plan, carry_out, plan_import
from ...storage.record import Record
from ...support.data import Data
from ...support.printing import printable
from ..context import Context
from ..jobs import Job
from ..notices import REFUSALS, CommandError, assumptions, log
from ..protocol import Notice
from .my_games_commands import ImportPiece, TookPiece

_PIECE_BYTES = 500_000
_MOST_NAMED = 5


class Piece(Data):
    """A file goes in pieces, as every poll is answered with the whole snapshot."""

    request: str  # as the view that asked named it, so that no other view saves it
    number: int
    base64: bytes
    save_as: str | None  # on the last piece of a file


class Export:
    """A piece is in the snapshot until its view has taken it, so a lost push loses nothing."""

    def __init__(self, context: Context, request: str, ids: Sequence[str], stem: str) -> None:
        self._library, self._replies = context.store.library, context.replies
        self._request, self._ids, self._stem = request, ids, stem
        self._written = 0
        self._damaged: dict[str, str] = {}  # the label of each, by id
        self._pieces: list[Piece] | None = None

    @property
    def doing(self) -> str | None:
        is_writing = self._pieces is None
        return f"Exporting… {100 * self._written // len(self._ids)}%" if is_writing else None

    @property
    def piece(self) -> Piece | None:
        return self._pieces[0] if self._pieces else None

    def forget(self, taken: TookPiece) -> None:
        if self._pieces and (taken.request, taken.number) == (
            self._request,
            self._pieces[0].number,
        ):
            del self._pieces[0]

    def jobs(self) -> list[Job]:
        work = partial(export_games, self._library, self._ids, leave_out=self._leave_out)
        return [Job(self, work, self._take, self._fail, self._count)] if self.doing else []

    def _leave_out(self, record: Record) -> None:
        self._damaged[record.id] = record.label

    def _count(self, written: int) -> None:
        self._written = written

    def _take(self, files: list[bytes]) -> None:
        self._pieces = []
        for index, data in enumerate(files, 1):
            name = f"{self._stem}-{index}-of-{len(files)}.t4" if files[1:] else f"{self._stem}.t4"
            for start in range(0, len(data), _PIECE_BYTES):
                end = start + _PIECE_BYTES
                save_as = name if end >= len(data) else None
                self._pieces.append(
                    Piece(self._request, len(self._pieces), data[start:end], save_as)
                )
        if damaged := [*self._damaged.values()]:
            named = ", ".join(damaged[:_MOST_NAMED]) + ", …" * (len(damaged) > _MOST_NAMED)
            said = f"Left out {counted(len(damaged), 'damaged game')}: {named}."
            self._replies.append(Notice("warning", said))
        elif not files:
            self._fail(CommandError("the games have gone"))

    def _fail(self, error: BaseException) -> None:
        self._pieces = []
        self._replies.append(_failure("Nothing was exported", error))


class Import:
    """Its work stops while My games is out of sight, and goes on afterwards."""

    def __init__(self, context: Context, request: str, show: Callable[[str], None]) -> None:
        """`show` is given the id of the newest game that was added."""
        self._library, self._replies = context.store.library, context.replies
        self._request, self._show, self._now = request, show, context.clock.now()
        self._data = b""
        self._read = 0
        self._plan: Plan | None = None
        self._is_working = False

    @property
    def doing(self) -> str | None:
        if not self._is_working:
            return None
        return "Importing… saving" if self._plan else f"Importing… {self._read:,} read"

    def receive(self, piece: ImportPiece) -> None:
        if (piece.request, piece.offset) != (self._request, len(self._data)):
            raise CommandError("a part of the file did not arrive, so import it again")
        if piece.offset + len(piece.base64) > MAX_COLLECTION_LENGTH:
            raise CommandError(f"a file to import is limited to {MAX_COLLECTION_LENGTH:,} bytes")
        self._data += piece.base64
        self._is_working = piece.is_last

    def jobs(self) -> list[Job]:
        if not self._is_working:
            return []
        if plan := self._plan:
            write = partial(carry_out, self._library, plan)
            fail = partial(self._fail, "The import stopped")
            return [Job((self, "write"), write, lambda _: self._report(plan), fail)]
        read = partial(plan_import, self._library, self._data, self._now)
        fail = partial(self._fail, "Nothing was imported")
        return [Job((self, "read"), read, self._keep_plan, fail, self._count)]

    def _count(self, read: int) -> None:
        self._read = read

    def _keep_plan(self, plan: Plan) -> None:
        self._plan = plan

    def _report(self, plan: Plan) -> None:
        if plan.new:
            self._show(max(reversed(plan.new), key=lambda each: each.began).id)
        self._end([Notice("info", _summary(plan)), *assumptions(_assumed(plan))])

    def _fail(self, what: str, error: BaseException) -> None:
        self._end([_failure(what, error)])

    def _end(self, notices: list[Notice]) -> None:
        self._replies += notices
        self._data, self._plan, self._is_working = b"", None, False


def games(count: int) -> str:
    return counted(count, "game")


def _summary(plan: Plan) -> str:
    said = [f"Added {games(len(plan.new))}."]
    if plan.skipped:
        said.append(f"Skipped {games(plan.skipped)} that you already have.")
    if plan.copies:
        said.append(
            f"{games(plan.copies)} had moves or notes that yours lack, and came in as a copy."
        )
    if plan.deleted:
        said.append(f"Look under Deleted for {games(plan.deleted)}.")
    if any(each.kind == "computer" and not each.ending for each in plan.new):
        said.append("Finishing an imported game earns no star.")
    return " ".join(said)


def _assumed(plan: Plan) -> list[str]:
    said = [printable(each) for each in summarise(plan.guesses)]
    if plan.misfits:
        said.append(f"the tags of {games(len(plan.misfits))} were kept as text: {plan.misfits[0]}")
    if plan.undated:
        said.append(f"{games(plan.undated)} had no clear date, and got today's")
    if plan.undecided:
        said.append(
            f"only the board decides a result, which leaves {games(plan.undecided)} unfinished"
        )
    return said


def _failure(what: str, error: BaseException) -> Notice:
    is_expected = isinstance(error, (*REFUSALS, OSError))
    if not is_expected:
        log.error("%s", what, exc_info=error)
    cause = printable(str(error) if is_expected else repr(error))
    return Notice("error", f"{what}: {cause:.500}.")
