"""The analysis board: a game to move about in, and what the solver finds at each place."""

from contextlib import suppress
from typing import get_args
from weakref import WeakKeyDictionary

from ...coaching.moments import Moment, mistakes_of
from ...notation.common.scanner import Columns
from ...notation.common.source import Options, Reading
from ...notation.forms import links
from ...notation.reader import game_of, read_text
from ...render import move_list
from ...render.pictures.overlay import overlay
from ...rules import tree
from ...rules.game import Game
from ...rules.history import History
from ...rules.terms import Color, Variant
from ...storage.record import Record
from .. import addresses
from ..context import Context
from ..downloads import TookPiece
from ..jobs import Job
from ..library.notes import Notes
from ..mode import Mode, handles, opened_by, opened_by_link, opened_by_tab
from ..notices import CommandError, JobFault, assumptions, reading_input, troubles
from ..protocol import Command, MakeMove, Notice, OpenFile, Redo, Report, ShowLatest, Undo
from . import commands, review_pane
from . import screen as view
from .kept_study import KeptStudy
from .play_pane import Branching
from .searches import OwnResults, Searches
from .share_pane import OpenedGames, Sharing

_LONGEST_COMMENT = 100_000
_LONGEST_HEADING = 2000
_FROM_ZERO = "switch on “Columns count from 0” under Share"


class AnalysisMode(Mode):
    """A widget has one: get it with `context.single`."""

    tab = "analyse"
    name = "analysis"

    def __init__(self, context: Context) -> None:
        self._context = context
        self.study = KeptStudy(context)
        self.searches = Searches(context.engine, self._fail)
        self.pane: view.PaneKind = "moves"
        self._shows_threats = True
        self._fault: JobFault | None = None
        self._sharing = Sharing(context, self.study)
        self._branching = Branching(context, self.study)
        self._own_results = OwnResults(context.store.library)
        self._brought: WeakKeyDictionary[Mode, History] = WeakKeyDictionary()  # as each then was

    @classmethod
    @opened_by_tab(5, "analyse", "Analyse")
    def _as_it_is(cls, context: Context, _: Mode) -> Mode:
        return context.single(cls)

    def enter(self, left: Mode) -> None:
        if (left.has_been_played or left.is_over) and self._brought.get(left) != left.history:
            self._bring(left)
        else:
            self.study.catch_up()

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

    @classmethod
    @opened_by
    def _try_again(cls, context: Context, left: Mode, command: commands.TryAgain) -> Mode:
        analysis = context.single(cls)
        if left is not analysis:
            if not left.is_over:
                raise CommandError("only a finished game can be tried again")
            analysis._bring(left)
        return analysis._branching.try_again(command.index)

    @classmethod
    @opened_by_link("game", "position", "analyse")
    def _with_the_linked_game(cls, context: Context, _: Mode, link: str) -> Mode:
        """A game that is on the board already stays, with all that has been done to it."""
        analysis, parts = context.single(cls), addresses.parts_in(link)
        study, record = analysis.study, context.store.library.get(parts.get("saved", ""))
        if record and not record.is_deleted:
            if record.id != (study.notes.record and study.notes.record.id):
                analysis.open_record(record)
        elif "analyse" not in parts:
            with reading_input():
                reading = links.read_game(links.parts_of(link.partition("#")[2]))
            if Notes(context, game_of(reading)).origin != study.notes.origin or reading.guesses:
                analysis.open_readings([reading])
        with suppress(CommandError):
            study.go_to(study.find(parts.get("at", study.main_line.text)))
        panes: tuple[view.PaneKind, ...] = get_args(view.PaneKind)
        analysis.pane = next((each for each in panes if each == parts.get("pane")), "moves")
        return analysis

    @property
    def address(self) -> str:
        """On another device it opens as a shared link does. Saved notes stay out of it."""
        game, record, place = self.study.game, self.study.notes.record, self.history.text
        game = Game(game.moves, game.start) if record else game
        return addresses.written(
            "analyse" if game == Game() else addresses.of_game(game),
            saved=record and record.id,
            at=place != game.moves and place,
            pane=self.pane != "moves" and self.pane,
        )

    def _bring(self, played: Mode) -> None:
        self.study.bring(played)
        self._brought[played] = played.history
        self._start_afresh()

    def open_record(self, record: Record) -> None:
        self.study.open_record(record)
        self._start_afresh()

    @property
    def history(self) -> History:
        return self.study.history

    def game(self) -> Game:
        return self.study.shared()

    def line_to_explain(self, path: str | None) -> History:
        line = self.history if path is None else History.of(self.history.start, [*path])
        return line if line.moves else super().line_to_explain(path)

    @property
    def learner(self) -> Color | None:
        """The person's side, if they played against the computer or a friend elsewhere."""
        if (record := self.study.notes.record) and record.side:
            return Color(record.side)
        people = [color for color, player in (self.study.players or {}).items() if player is None]
        return people[0] if len(people) == 1 else None

    def moments_to_practise(self) -> list[Moment]:
        return mistakes_of(self.learner, self.searches.moments(self.study.reviewed_line))

    def load(self, history: History) -> None:
        if history.start != self.history.start:
            self.set_game(Game(history.moves, history.start))
        self.study.follow(history)
        self._fault = None

    def set_game(self, game: Game, is_own_work: bool = False) -> None:
        self.study.replace(Notes(self._context, game))
        if is_own_work:
            self.study.notes.origin = ""
            self.study.save()
        self._start_afresh()

    def _start_afresh(self) -> None:
        self._fault = self._sharing.opened = None
        self._own_results.refresh()

    def refresh(self) -> None:
        self.study.refresh()
        self._own_results.refresh()

    def open_readings(self, readings: list[Reading]) -> list[str]:
        """Open the first, and return the guesses that the board then tells of."""
        return self._pick(OpenedGames(readings), 0)

    def _pick(self, opened: OpenedGames, index: int) -> list[str]:
        self.set_game(opened.game(index))
        opened.index, self._sharing.opened = index, opened
        self._context.replies += assumptions(guesses := opened.guesses())
        return guesses

    def handle(self, command: Command) -> Mode | None:
        edits = self.study.edits
        following = super().handle(command)
        if self.study.edits > edits:
            self.study.save()
        if not isinstance(command, Report):
            self._fault = None  # so the search is tried again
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
    def _step(self, command: commands.StepThrough) -> None:
        path = command.along(self.study.line.text, len(self.history.moves))
        self.study.go_to(self.study.find(path))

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
    def _undo_or_redo(self, command: Undo | Redo) -> None:
        (self.study.changes.undo if isinstance(command, Undo) else self.study.changes.redo)()
        self.study.refresh()  # it may have led to another game

    @handles
    def _show_latest(self, _: ShowLatest) -> None:
        self.study.catch_up()

    @handles
    def _open_notes(self, _: commands.OpenNotes) -> None:
        self.study.open_notes()

    @handles
    def _open_text(self, command: commands.Paste | OpenFile) -> None:
        source = command.base64 if isinstance(command, OpenFile) else command.text
        if not source.strip():
            raise CommandError("there is no text to open")
        columns = Columns(0 if command.from_zero else 1, _FROM_ZERO)
        variant = Variant.CLASSIC if command.is_classic else None
        self.open_readings(read_text(source, Options(variant, columns=columns)))

    @handles
    def _pick_game(self, command: commands.PickGame) -> None:
        if not self._sharing.opened:
            raise CommandError("no text is open to pick a game from")
        self._pick(self._sharing.opened, command.index)

    @handles
    def _keep_thinking(self, _: commands.KeepThinking) -> None:
        self.searches.keep_thinking(self.history.position)

    @handles
    def _keep_reviewing(self, _: commands.KeepReviewing) -> None:
        self.searches.keep_reviewing()

    @handles
    def _set_threats(self, command: commands.SetThreats) -> None:
        self._shows_threats = command.on

    @handles
    def _set_pane(self, command: commands.SetPane) -> None:
        self.pane = command.pane
        if self.pane != "share":
            self._sharing.downloads.clear()

    @handles
    def _make_file(self, command: commands.MakeFile) -> None:
        self._sharing.make_file(command.request, command.kind, command.learner)

    @handles
    def _forget_piece(self, report: TookPiece) -> None:
        self._sharing.downloads.forget(report)

    def close(self) -> None:
        self._sharing.downloads.clear()

    @handles
    def _play_from(self, command: commands.PlayFrom) -> Mode:
        return self._branching.play_from_here(command.opponent)

    @handles
    def _return_to_game(self, _: commands.ReturnToGame) -> Mode | None:
        return self._branching.begun

    def wanted_jobs(self) -> list[Job]:
        position, line = self.history.position, self.study.reviewed_line
        searches = [] if self._fault else self.searches.jobs(position, line, self.pane == "review")
        return self._sharing.downloads.jobs() + self._own_results.jobs(position) + searches

    def _fail(self, error: BaseException) -> None:
        self._fault = JobFault.of("The analysis failed", self.history, error)

    def notices(self) -> list[Notice]:
        about_sharing = self._sharing.notices() if self.pane == "share" else []
        return self.study.notices() + troubles(self._fault) + about_sharing

    def screen(self) -> view.AnalysisScreen:
        study, position = self.study, self.history.position
        found = self.searches.findings.get(position)
        thinking = not self._fault and self.searches.is_thinking(position)
        marks = view.threat_marks(position) if self._shows_threats else []
        return view.AnalysisScreen(
            variant=position.variant,
            board=view.board(self.history),
            status=view.status(self.history, found.overall if found else None),
            thinking=thinking,
            can_think_on=bool(found and not found.is_complete and not thinking),
            values=view.values(found) if found else {},
            line=view.line_steps(position, found.line) if found else [],
            own_results=self._own_results.shown(position),
            shows_threats=self._shows_threats,
            overlay=overlay(position.variant, marks),
            path=self.history.text,
            can_go_forward=bool(study.node.children),
            can_undo=study.changes.can_undo,
            can_redo=study.changes.can_redo,
            listing=self._listing(),
            pane=self._pane_content(),
        )

    def _listing(self) -> view.Listing:
        study = self.study
        heading = " · ".join(f"{name}: {text}" for name, text in study.game.tags.items())
        entries = move_list.listed(study.game.root, study.node)
        verdicts = review_pane.verdicts(entries, study, self.searches)
        return view.Listing(move_list.excerpt(heading, _LONGEST_HEADING), entries, verdicts)

    def _pane_content(self) -> view.Pane:
        study = self.study
        match self.pane:
            case "moves":
                return view.MovesPane()
            case "review":
                return review_pane.game_review(study.reviewed_line, self.searches, self.learner)
            case "edit":
                return view.EditPane(study.node.comment, bool(tree.variation_start(study.node)))
            case "share":
                return self._sharing.pane()
            case "play":
                return self._branching.pane()
