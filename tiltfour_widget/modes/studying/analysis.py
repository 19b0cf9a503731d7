"""The analysis board: a game to move about in, and what the solver finds at each place."""

from contextlib import suppress
from functools import partial
from weakref import WeakKeyDictionary

from ...analysis.review import REVIEW_SECONDS, evaluate_game
from ...engine.evaluation import Evaluation
from ...engine.findings import Findings
from ...engine.limits import Limits
from ...game import board_view, move_list
from ...game.game import Game
from ...lessons.writer import usual_learner
from ...players.roster import Opponent
from ...rules import tree
from ...rules.errors import NotationError
from ...rules.history import History
from ...rules.move_tokens import Columns
from ...rules.pictures.overlay import overlay
from ...rules.position import Position
from ...rules.reading.forms import read_text
from ...rules.reading.source import Options
from ...rules.terms import Move
from ...storage.record import Record
from ..context import Context
from ..games.offer import in_words, stored_name
from ..games.play import PlayMode
from ..jobs import Job
from ..library.notes import Notes
from ..library.recording import Branch, Recording
from ..mode import Mode, handles, opened_by, opened_by_tab
from ..notices import CommandError, Fault, assumptions, troubles
from ..protocol import Command, MakeMove, Notice, NoticeButton, OpenFile, Redo, ShowLatest, Undo
from . import analysis_commands as commands
from . import analysis_view as view
from . import review_view
from .downloads import Downloads
from .opened import Opened
from .own_results import OwnResults
from .retry import rival_and_remark
from .study import Study

THINKING_SECONDS, MORE_THINKING_SECONDS = 10.0, 60.0

_POSITIONS_REMEMBERED = 500
_LONGEST_COMMENT = 100_000
_LONGEST_HEADING = 2000
_FROM_ZERO = "switch on “Columns count from 0” under Share"
_NOTES_OFFER = Notice(
    "info", "You have notes from this board.", button=NoticeButton("Open them", "openNotes")
)
_NOTES_OPENED = Notice(
    "info", "Opened with your notes.", button=NoticeButton("Start afresh", "leaveNotes")
)


class AnalysisMode(Mode):
    """A widget has one: get it with `context.single`."""

    tab = "analyse"
    name = "analysis"
    uses_engine = True

    def __init__(self, context: Context) -> None:
        self._context = context
        self.study = Study(Notes(context, Game()))
        self.pane: view.PaneKind = "moves"
        self.findings: dict[Position, Findings] = {}
        self.reviewed: dict[Position, Evaluation] = {}
        self._thinks_longer: Position | None = None
        self._review_done: History | None = None
        self._review_seconds = REVIEW_SECONDS
        self._shows_threats = True
        self.guesses: list[str] = []  # made in reading the game on the board
        self._opened: Opened | None = None
        self._fault: Fault | None = None
        self._downloads = Downloads()
        self._own_results = OwnResults(context.store.library)
        self._brought: WeakKeyDictionary[Mode, History] = WeakKeyDictionary()  # as each then was
        self._side_line: History | None = None  # reviewed in place of the main line
        self._earlier: Record | None = None  # notes that were made on the game on the board
        self._without_notes: Notes | None = None  # what was opened, if its notes came with it
        self._begun: PlayMode | None = None  # by Play from here

    @classmethod
    @opened_by_tab(5, "analyse", "Analyse")
    def _as_it_is(cls, context: Context, _: Mode) -> Mode:
        return context.single(cls)

    def enter(self, left: Mode) -> None:
        if (left.has_been_played or left.is_over) and self._brought.get(left) != left.history:
            self._bring(left)
        else:
            self._catch_up()

    @classmethod
    @opened_by
    def _with_a_finished_game(
        cls, context: Context, left: Mode, command: commands.Review | commands.Share
    ) -> Mode:
        if not left.is_over:
            raise CommandError("only a finished game can be reviewed or shared")
        analysis = context.single(cls)
        analysis._bring(left)
        analysis.pane = "share" if isinstance(command, commands.Share) else "review"
        return analysis

    def _bring(self, played: Mode) -> None:
        recording, history = played.recording, played.history
        if recording and not played.is_over:
            recording.note_help("analysis")
        if recording and recording.branch:
            self._open(recording.branch.notes)
        elif record := recording and recording.stored(history):
            self._open(Notes.of(self._context, record))
        else:
            self.set_game(played.game())
            self.open_earlier_notes()
        self.study.notes.players = self.study.notes.players or played.players()
        edits = self.study.edits
        self._go_to_end_of(history)
        if recording and recording.branch and self.study.edits > edits:
            self._save()
        self._brought[played] = history

    def open_record(self, record: Record) -> None:
        """A game of the library, with its notes."""
        if record.is_played and not record.ending:
            self._context.store.library.note_help(record.id, "analysis")
        self._open(Notes.of(self._context, record))
        self._go_to_end_of(record.history())

    def _go_to_end_of(self, line: History) -> None:
        self.study.follow(line)
        self._side_line = None if line.leads_to(self.study.main_line) else line

    @property
    def history(self) -> History:
        return self.study.history

    @property
    def reviewed_line(self) -> History:
        """The main line, unless the place is still on another that was brought here."""
        return self._side_line or self.study.main_line

    def game(self) -> Game:
        return self.study.game.copy()

    def line_to_explain(self, path: str | None) -> History:
        line = self.history if path is None else History.of(self.history.start, [*path])
        return line if line.moves else super().line_to_explain(path)

    def load(self, history: History) -> None:
        if history.start != self.history.start:
            self.set_game(Game(history.moves, history.start))
        self.study.follow(history)
        self.guesses, self._fault, self._side_line = [], None, None

    def set_game(self, game: Game, is_own_work: bool = False) -> None:
        notes = Notes(self._context, game)
        self._open(notes)
        if is_own_work:
            self.study.notes.origin = ""
            self._save()

    def _open(self, notes: Notes) -> None:
        self.study.replace(notes)
        self.guesses, self._fault, self._opened = [], None, None
        self._side_line = self._without_notes = None
        self.refresh()

    def open_earlier_notes(self) -> None:
        """So that running a cell again loses nothing. An empty board only offers them."""
        self.refresh()
        if self._earlier and self.study.game != Game(variant=self.history.start.variant):
            bare, place = self.study.notes, self.history
            self.study = Study(Notes.of(self._context, self._earlier))
            self.study.follow(place)
            self._earlier, self._without_notes = None, bare

    def refresh(self) -> None:
        notes = self.study.notes
        notes.refresh()
        self._own_results.refresh()
        self._earlier = None if notes.record else notes.earlier()

    def _catch_up(self) -> None:
        notes, place = self.study.notes, self.history
        notes.refresh()
        if notes.is_stale and notes.latest and not notes.latest.is_deleted:
            self._open(Notes.of(self._context, notes.latest))
            with suppress(CommandError):
                self.study.go_to(self.study.find(place.text))

    def _save(self) -> None:
        self.study.notes.save()
        self._earlier = self._without_notes = None

    def _join(self, notes: Notes, line: History) -> bool:
        """Add a line that is being played elsewhere."""
        study = self.study if self.study.notes is notes else Study(notes)
        place = study.node
        try:
            study.follow(line)
        except NotationError:
            return False
        study.go_to(place)
        notes.save()
        return True

    def read(self, source: str | bytes, options: Options) -> None:
        """Open text that a person typed or saved. Bad text changes nothing."""
        self._pick(Opened(read_text(source, options)), 0)

    def _pick(self, opened: Opened, index: int) -> None:
        self.set_game(opened.game(index))
        opened.index = index
        self.guesses, self._opened = opened.guesses(), opened

    def handle(self, command: Command) -> Mode | None:
        edits = self.study.edits
        following = super().handle(command)
        if self.study.edits > edits:
            self._save()
        if (line := self._side_line) and not (self.history.leads_to(line) and self.study.has(line)):
            self._side_line = None
        about_text = commands.Paste | OpenFile | commands.PickGame | commands.SavedFile
        if not following and not isinstance(command, commands.SetPane | about_text):
            self.guesses, self._fault = [], None
        return following

    @handles
    def _move(self, command: MakeMove) -> None:
        self.study.follow(self.history.play(command.move))

    @handles
    def _play_line(self, command: commands.PlayLine) -> None:
        self.study.follow(History.of(self.study.game.start, [*command.path]))

    @handles
    def _go_to(self, command: commands.GoTo) -> None:
        self.study.go_to(self.study.find(command.path))

    @handles
    def _step(self, command: commands.Step) -> None:
        node = self.study.node
        places = {
            "first": self.study.game.root,
            "back": node.parent or node,
            "forward": next(iter(node.children), node),
            "last": tree.end_of_line(node),
        }
        self.study.go_to(places[command.to])

    @handles
    def _comment(self, command: commands.Comment) -> None:
        if len(command.text) > _LONGEST_COMMENT:
            raise CommandError(f"a comment is limited to {_LONGEST_COMMENT:,} characters")
        self.study.comment(command.path, command.text, command.edit)

    @handles
    def _promote(self, _: commands.Promote) -> None:
        self.study.promote()

    @handles
    def _delete(self, _: commands.Delete) -> None:
        self.study.delete_from_here()

    @handles
    def _undo(self, _: Undo) -> None:
        self.study.changes.undo()
        self.refresh()

    @handles
    def _redo(self, _: Redo) -> None:
        self.study.changes.redo()
        self.refresh()

    @handles
    def _show_latest(self, _: ShowLatest) -> None:
        self._catch_up()

    @handles
    def _open_notes(self, _: commands.OpenNotes) -> None:
        if self._earlier:
            self._open(Notes.of(self._context, self._earlier))

    @handles
    def _leave_notes(self, _: commands.LeaveNotes) -> None:
        if self._without_notes:
            self._open(self._without_notes)

    @handles
    def _open_text(self, command: commands.Paste | OpenFile) -> None:
        source = command.base64 if isinstance(command, OpenFile) else command.text
        if not source.strip():
            raise CommandError("there is no text to open")
        self.guesses = []  # beside a refusal they would seem to be about the new text
        columns = Columns(0 if command.from_zero else 1, _FROM_ZERO)
        self.read(source, Options(usual=self.history.start.variant, columns=columns))

    @handles
    def _pick_game(self, command: commands.PickGame) -> None:
        if not self._opened:
            raise CommandError("no text is open to pick a game from")
        self._pick(self._opened, command.index)

    @handles
    def _keep_thinking(self, _: commands.KeepThinking) -> None:
        self._thinks_longer = self.history.position

    @handles
    def _keep_reviewing(self, _: commands.KeepReviewing) -> None:
        self._review_done, self._review_seconds = None, MORE_THINKING_SECONDS

    @handles
    def _set_threats(self, command: commands.SetThreats) -> None:
        self._shows_threats = command.on

    @handles
    def _set_pane(self, command: commands.SetPane) -> None:
        self.pane = command.pane
        if self.pane != "share":
            self._downloads.clear()

    @handles
    def _make_file(self, command: commands.MakeFile) -> None:
        game, position = self.study.game, self.history.position
        self._downloads.ask(command.request, command.kind, game, position, command.learner)

    @handles
    def _forget_file(self, report: commands.SavedFile) -> None:
        self._downloads.forget(report.request)

    def close(self) -> None:
        self._downloads.clear()

    @handles
    def _play_from(self, command: commands.PlayFrom) -> Mode:
        chosen = command.opponent
        opponent = None if chosen is None else self._context.opponents.with_id(chosen)
        self._begun = self._play(opponent, self.history, is_retry=False)
        return self._begun

    @handles
    def _return_to_game(self, _: commands.ReturnToGame) -> Mode | None:
        return self._begun

    @handles
    def _try_again(self, command: commands.TryAgain) -> Mode:
        history = self.reviewed_line.first(max(0, command.index))
        players = self.study.notes.players or self._context.opponents.named_in(self.study.game)
        rival, remark = rival_and_remark(players, history.position.turn)
        return self._play(rival, history, is_retry=True, remark=remark)

    def _play(
        self, opponent: Opponent | None, history: History, is_retry: bool, remark: str = ""
    ) -> PlayMode:
        if history.position.outcome:
            raise CommandError("the game is over here")
        notes = self.study.notes
        has_more = notes.record or notes.game != Game(history.moves, history.start)
        branch = (
            Branch(notes, partial(self._join, notes) if is_retry else None) if has_more else None
        )
        recording = Recording(self._context, branch=branch)
        if history.position.ply:
            recording.note_help("analysis")
        return PlayMode(self._context, opponent, history, history.position.turn, remark, recording)

    def wanted_jobs(self) -> list[Job]:
        position, engine = self.history.position, self._context.engine
        jobs = self._downloads.jobs() + self._own_results.jobs(position)
        if self._is_thinking():
            longer = self._thinks_longer == position
            limits = Limits(seconds=MORE_THINKING_SECONDS if longer else THINKING_SECONDS)
            think = partial(engine.analyse, position, limits, resume=self.findings.get(position))
            take = self._take_findings
            jobs.append(Job((self, position, longer), think, take, self._fail, progress=take))
        if (
            self.pane == "review"
            and not self._fault
            and (line := self.reviewed_line) != self._review_done
        ):
            limits = Limits(seconds=self._review_seconds)
            review = partial(evaluate_game, engine, line, dict(self.reviewed), limits)
            end = partial(self._end_review, line)
            jobs.append(Job((self, line), review, end, self._fail, progress=self._take_value))
        return jobs

    def _is_thinking(self) -> bool:
        position = self.history.position
        if position.outcome or self._fault:
            return False
        known = self.findings.get(position)
        return not (known and known.is_last) or self._thinks_longer == position

    def _take_findings(self, findings: Findings) -> None:
        self.findings[findings.position] = findings
        if findings.is_last:
            self._thinks_longer = None
        if len(self.findings) > _POSITIONS_REMEMBERED:
            del self.findings[next(iter(self.findings))]

    def _take_value(self, position: Position, evaluation: Evaluation) -> None:
        self.reviewed[position] = evaluation

    def _end_review(self, line: History, values: dict[Position, Evaluation]) -> None:
        self._review_done, self._review_seconds, self.reviewed = line, REVIEW_SECONDS, values

    def _fail(self, error: BaseException) -> None:
        self._fault = Fault.of("The analysis failed", self.history, error)

    def notices(self) -> list[Notice]:
        about_notes = (
            [_NOTES_OFFER] if self._earlier else [_NOTES_OPENED] * bool(self._without_notes)
        )
        notes, problem = self.study.notes, self._context.store.library.problem
        return [
            *notes.notices(),
            *about_notes,
            *troubles(self._fault, problem if notes.was_kept else None),
            *assumptions(self.guesses),
            *self._downloads.notices(),
        ]

    def screen(self) -> view.AnalysisScreen:
        study, position = self.study, self.history.position
        found, thinking = self.findings.get(position), self._is_thinking()
        ways = (Move.LEFT, Move.RIGHT) if position.tilts and not position.outcome else ()
        marks = view.threat_marks(position) if self._shows_threats else []
        return view.AnalysisScreen(
            variant=position.variant,
            board=board_view.board(self.history, True, False, position.turn),
            status=view.status(self.history, found.overall if found else None),
            thinking=thinking,
            can_think_on=bool(found and not found.is_complete and not thinking),
            values=view.values(found) if found else {},
            line="".join(found.line) if found else "",
            own_results=self._own_results.shown(position),
            tilted={way: view.tilted(position, way) for way in ways},
            shows_threats=self._shows_threats,
            overlay=overlay(position.variant, marks),
            path=self.history.text,
            can_go_forward=bool(study.node.children),
            can_undo=study.changes.can_undo,
            can_redo=study.changes.can_redo,
            pane=self._pane_content(),
        )

    def _pane_content(self) -> view.Pane:
        study, position = self.study, self.history.position
        match self.pane:
            case "moves":
                heading = " · ".join(f"{name}: {text}" for name, text in study.game.tags.items())
                return view.MovesPane(
                    heading=move_list.excerpt(heading, _LONGEST_HEADING),
                    entries=move_list.listed(study.game.root, study.node),
                    comment=study.node.comment,
                    can_promote=tree.variation_start(study.node) is not None,
                )
            case "review":
                line = self.reviewed_line
                return review_view.game_review(line, self.reviewed, self._review_done == line)
            case "share":
                return view.SharePane(
                    position=str(position),
                    game=study.text,
                    svg=position.to_svg(),
                    opened=self._opened.view() if self._opened else None,
                    learner=usual_learner(study.game),
                    making=self._downloads.making,
                    files=self._downloads.ready,
                )
            case "play":
                begun = self._begun
                if not begun or begun.is_over or not begun.recording.record:
                    return view.PlayPane(None)
                return view.PlayPane(
                    in_words(len(begun.history.moves), stored_name(begun.opponent))
                )
