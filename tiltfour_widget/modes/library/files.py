"""The export, the backup and the import of My games, and what the person is told of them."""

from collections.abc import Callable, Sequence
from functools import partial

from ...notation.text import MAX_COLLECTION_LENGTH
from ...render.wording import counted
from ...rules.errors import summarise
from ...storage.backup import back_up, is_backup, plan_restore
from ...storage.exchange import Plan, carry_out, export_games, plan_import
from ...storage.library import Library
from ...storage.record import Record
from ...support.printing import printable
from ...support.steps import Steps
from ..context import Context
from ..downloads import Download, cause_of
from ..jobs import Job
from ..notices import CommandError, assumptions
from ..protocol import Notice
from .commands import ImportPiece

_MOST_NAMED = 5


def export(
    library: Library, ids: Sequence[str], stem: str, progress: Callable[[str], None]
) -> Steps[Download]:
    def count(written: int) -> None:
        progress(f"Exporting… {100 * written // len(ids)}%")

    damaged: list[Record] = []
    files = yield from export_games(library, ids, count, damaged.append)
    if not (files or damaged):
        raise CommandError("the games have gone")
    named = {
        f"{stem}-{number}-of-{len(files)}.t4" if files[1:] else f"{stem}.t4": data
        for number, data in enumerate(files, 1)
    }
    return Download(named, _left_out(damaged) if damaged else None)


def make_backup(library: Library, name: str) -> Steps[Download]:
    yield None
    data = back_up(library)
    warning = Notice("warning", f"This backup is not complete: {library.cause}.")
    return Download({name: data}, warning if library.is_partial else None)


def _left_out(damaged: list[Record]) -> Notice:
    named = ", ".join(each.label for each in damaged[:_MOST_NAMED])
    named += ", …" * (len(damaged) > _MOST_NAMED)
    return Notice("warning", f"Left out {counted(len(damaged), 'damaged game')}: {named}.")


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
        fail = partial(self._fail, "Nothing was imported")
        return [Job((self, "read"), self._make_plan, self._keep_plan, fail, self._count)]

    def _make_plan(self, progress: Callable[[int], None]) -> Steps[Plan]:
        if is_backup(self._data):
            return plan_restore(self._library, self._data, progress)
        return plan_import(self._library, self._data, self._now, progress)

    def _count(self, read: int) -> None:
        self._read = read

    def _keep_plan(self, plan: Plan) -> None:
        self._plan = plan

    def _report(self, plan: Plan) -> None:
        if shown := [*plan.new, *(later for _, later in plan.continued)]:
            self._show(max(reversed(shown), key=lambda each: each.began).id)
        self._end([Notice("info", _summary(plan)), *assumptions(_assumed(plan))])

    def _fail(self, what: str, error: BaseException) -> None:
        self._end([Notice("error", f"{what}: {cause_of(error)}.")])

    def _end(self, notices: list[Notice]) -> None:
        self._replies += notices
        self._data, self._plan, self._is_working = b"", None, False


def games(count: int) -> str:
    return counted(count, "game")


def _summary(plan: Plan) -> str:
    said = [f"Added {games(len(plan.new))}."]
    if plan.merge:
        said.insert(0, "Your stars, puzzles and lessons are merged with the backup's.")
    if plan.continued:
        said.append(f"Brought {games(len(plan.continued))} up to date.")
    if plan.damaged:
        said.append(f"Left out {counted(plan.damaged, 'damaged game')}.")
    if plan.skipped:
        said.append(f"Skipped {games(plan.skipped)} that you already have.")
    if plan.copies:
        said.append(
            f"{games(plan.copies)} had moves or notes that yours lack, and came in as a copy."
        )
    if plan.deleted:
        said.append(f"Look under Deleted for {games(plan.deleted)}.")
    if not plan.merge and any(each.kind == "computer" and not each.ending for each in plan.new):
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
