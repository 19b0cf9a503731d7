"""Why?: one move explained, with its lines to step through."""

from functools import partial

from ...coaching.claim_marks import marks_at
from ...coaching.claims import Account, Verdict
from ...coaching.explanation import EXPLAIN_SECONDS
from ...coaching.reasons import account_of
from ...coaching.sentences import label
from ...coaching.walkthrough import ideas_at, words_at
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
from ..protocol import AskWhy, BoardCommand, Notice, Screen
from .commands import GoTo, StepThrough


class WhyScreen(Screen, tag="why"):
    board: board_view.BoardState
    overlay: Overlay
    question: str
    ideas: list[str]
    paragraphs: list[str]  # about the board on show; none until the search has ended
    status: str
    labels: list[str]  # one for each line
    chosen: int
    entries: list[ListEntry]
    line: str
    path: str  # as much of the line as is on the board
    key_path: str  # as much as leads to the last board that its reasons describe


class ShowLine(BoardCommand):
    index: int


class WhyMode(DetourMode):
    view = "why"

    def __init__(self, context: Context, left: Mode, asked: History) -> None:
        super().__init__(left)
        self._engine = context.engine
        self._before = asked.first(len(asked.moves) - 1)
        self._move, self._taught = asked.moves[-1], left.moves_taught
        self._account: Account | None = None
        self._fault: JobFault | None = None
        self._chosen = self._step = 0

    @classmethod
    @opened_by
    def _about_a_move(cls, context: Context, left: Mode, command: AskWhy) -> Mode:
        return cls(context, left, left.line_to_explain(command.path))

    @handles
    def _take_a_step(self, command: StepThrough) -> None:
        self._step = len(command.along(self._line, self._step))

    @handles
    def _go_to(self, command: GoTo) -> None:
        if not self._line.startswith(command.path):
            raise CommandError("those moves are not in the line")
        self._step = len(command.path)

    @handles
    def _show_line(self, command: ShowLine) -> None:
        if not self._account or not 0 <= command.index < len(self._account.lines):
            raise CommandError("there is no such line")
        self._chosen, self._step = command.index, 1  # before their first moves, all look alike

    @property
    def _line(self) -> str:
        return self._account.lines[self._chosen].moves if self._account else str(self._move)

    @property
    def _is_searching(self) -> bool:
        return not self._account and not self._fault

    def wanted_jobs(self) -> list[Job]:
        if not self._is_searching:
            return []
        limits = Limits(seconds=EXPLAIN_SECONDS)
        work = partial(
            account_of, self._engine, self._before.position, self._move, limits, self._taught
        )
        return [Job(self, work, take=self._keep_account, failed=self._keep_fault)]

    def _keep_account(self, account: Account) -> None:
        self._account = account
        if not self._step:
            self._chosen = account.lines.index(account.main_line)

    def _keep_fault(self, error: BaseException) -> None:
        self._fault = JobFault.of("The move could not be explained", self._before, error)

    def notices(self) -> list[Notice]:
        return troubles(self._fault)

    def screen(self) -> WhyScreen:
        account, start, step = self._account, self._before.position, self._step
        lines = account.lines if account else ()
        shown = self._before.play_all(self._line[:step])
        marks, paragraphs, ideas, key_path = [], [], [], ""
        if account:
            line = lines[self._chosen]
            marks = marks_at(account, line, start, step)
            paragraphs = words_at(account, line, start, step)
            if not step:
                paragraphs = [*self._beside_the_lesson(account.verdict), *paragraphs]
            ideas = ideas_at(account, line, step)
            key_path = max((claim.path for claim in line.claims), key=len, default="")
        return WhyScreen(
            board=board_view.board(shown, playable=False, previews=False, tilter=None),
            overlay=overlay(start.variant, marks),
            question=f"{start.turn.label}'s move: {self._move.label}",
            ideas=ideas,
            paragraphs=paragraphs,
            status=self._status(shown),
            labels=[*map(label, lines)],
            chosen=self._chosen,
            entries=_numbered(self._line, start.ply),
            line=self._line,
            path=self._line[:step],
            key_path=key_path,
        )

    def _beside_the_lesson(self, verdict: Verdict) -> list[str]:
        """A lesson may want a move for its idea, where the solver goes by the result alone."""
        if not self._taught or (verdict.other and verdict.other.move in self._taught):
            return []
        if verdict.other:
            return ["The lesson asks for neither of the moves that are compared here."]
        return ["The solver finds no better move than yours. The lesson asks for another."]

    def _status(self, shown: History) -> str:
        if self._is_searching:
            return "Working out why…"
        return "There is no explanation." if self._fault else f"{shown.position.caption()}."


def _numbered(line: str, first_ply: int) -> list[ListEntry]:
    """As the game numbers its moves."""
    entries: list[ListEntry] = []
    for count, ply in enumerate(range(first_ply, first_ply + len(line)), 1):
        number = f"{ply // 2 + 1}{'...' if ply % 2 else '.'}"
        entries.append(MoveEntry("" if ply % 2 and entries else number, line[:count]))
    return entries
