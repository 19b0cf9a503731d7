"""Why?: one move explained, with its line to step through."""

from functools import partial

from ...coaching.claim_marks import key_step, marks_at
from ...coaching.explanation import EXPLAIN_SECONDS
from ...coaching.ideas import ideas_in
from ...coaching.reasons import Account, account_of
from ...coaching.sentences import sentences
from ...engine.limits import Limits
from ...render import board_view
from ...render.move_list import ListEntry, MoveEntry
from ...render.pictures.overlay import Overlay, overlay
from ...rules.history import History
from ..context import Context
from ..detour import DetourMode
from ..jobs import Job
from ..mode import Mode, handles, opened_by
from ..notices import CommandError, JobFault, troubles
from ..protocol import AskWhy, Notice, Screen
from .commands import GoTo, StepThrough


class WhyScreen(Screen, tag="why"):
    board: board_view.BoardState
    overlay: Overlay
    question: str
    ideas: list[str]
    sentences: list[str]  # none until the search has ended
    status: str
    entries: list[ListEntry]
    line: str
    path: str  # as much of the line as is on the board
    key_path: str  # as much as leads to the board that the sentences describe


class WhyMode(DetourMode):
    def __init__(self, context: Context, left: Mode, asked: History) -> None:
        super().__init__(left)
        self._engine = context.engine
        self._before = asked.first(len(asked.moves) - 1)
        self._move = asked.moves[-1]
        self._account = Account([], str(self._move))
        self._fault: JobFault | None = None
        self._step = 0

    @classmethod
    @opened_by
    def _about_a_move(cls, context: Context, left: Mode, command: AskWhy) -> Mode:
        return cls(context, left, left.line_to_explain(command.path))

    @handles
    def _take_a_step(self, command: StepThrough) -> None:
        self._step = len(command.along(self._account.line, self._step))

    @handles
    def _go_to(self, command: GoTo) -> None:
        if not self._account.line.startswith(command.path):
            raise CommandError("those moves are not in the line")
        self._step = len(command.path)

    @property
    def _is_searching(self) -> bool:
        return not self._account.claims and not self._fault

    def wanted_jobs(self) -> list[Job]:
        if not self._is_searching:
            return []
        limits = Limits(seconds=EXPLAIN_SECONDS)
        work = partial(account_of, self._engine, self._before.position, self._move, limits)
        return [Job(self, work, take=self._keep_account, failed=self._keep_fault)]

    def _keep_account(self, account: Account) -> None:
        self._account = account

    def _keep_fault(self, error: BaseException) -> None:
        self._fault = JobFault.of("The move could not be explained", self._before, error)

    def notices(self) -> list[Notice]:
        return troubles(self._fault)

    def screen(self) -> WhyScreen:
        (claims, line), start = self._account, self._before.position
        path = line[: self._step]
        shown = self._before.play_all(path)
        marks = marks_at(claims, History.of(start, [*line]), self._step)
        return WhyScreen(
            board=board_view.board(shown, playable=False, previews=False, tilter=None),
            overlay=overlay(start.variant, marks),
            question=f"{start.turn.label}'s move: {self._move.label}",
            ideas=[str(idea) for idea in ideas_in(claims)],
            sentences=sentences(claims) if claims else [],
            status=self._status(shown),
            entries=_numbered_from_one(line),
            line=line,
            path=path,
            key_path=line[: key_step(claims, line)],
        )

    def _status(self, shown: History) -> str:
        if self._is_searching:
            return "Working out why…"
        return "There is no explanation." if self._fault else f"{shown.position.caption()}."


def _numbered_from_one(line: str) -> list[ListEntry]:
    """As the sentences count each player's moves from here."""
    return [
        MoveEntry("" if index % 2 else f"{index // 2 + 1}.", line[: index + 1])
        for index in range(len(line))
    ]
