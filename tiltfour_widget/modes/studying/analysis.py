"""The analysis board: a game to move about in, and what the solver finds at each place."""

from functools import partial

from ...analysis.review import REVIEW_SECONDS, evaluate_game
from ...engine.evaluation import Evaluation
from ...engine.findings import Findings
from ...engine.limits import Limits
from ...game import board_view, move_list
from ...game.game import Game
from ...players.roster import Opponent, player_for
from ...rules import tree
from ...rules.history import History
from ...rules.move_tokens import Columns
from ...rules.pictures.overlay import overlay
from ...rules.position import Position
from ...rules.reading.forms import read_text
from ...rules.reading.source import Options
from ...rules.terms import Color, Move
from ..context import Context
from ..games.play import PlayMode
from ..jobs import Job
from ..mode import Mode, handles, opened_by, opened_by_tab
from ..notices import CommandError, Fault, assumptions, troubles
from ..opponents import Players
from ..protocol import Command, MakeMove, Notice, OpenFile, Redo, Undo
from . import analysis_commands as commands
from . import analysis_view as view
from . import review_view
from .downloads import Downloads
from .opened import Opened
from .study import Study

THINKING_SECONDS, MORE_THINKING_SECONDS = 10.0, 60.0

_POSITIONS_REMEMBERED = 500
_LONGEST_COMMENT = 100_000
_LONGEST_HEADING = 2000
_FROM_ZERO = "switch on “Columns count from 0” under Share"
_STAND_IN = "perfect"


class AnalysisMode(Mode):
    """A widget has one: get it with `context.single`."""

    tab = "analyse"
    name = "analysis"
    uses_engine = True

    def __init__(self, context: Context) -> None:
        self._context = context
        self.study = Study(Game())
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
        self._played: list[tuple[Game, Players]] = []  # brought from other modes

    @classmethod
    @opened_by_tab(5, "analyse", "Analyse")
    def _with_the_game_left(cls, context: Context, left: Mode) -> Mode:
        analysis = context.single(cls)
        if left.has_been_played or left.is_over:
            analysis._bring(left)
        return analysis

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
        self.set_game(played.game_to_analyse())
        if players := played.players():
            self._played.append((self.study.game, players))

    @property
    def history(self) -> History:
        return self.study.history

    def line_to_explain(self, path: str | None) -> History:
        line = self.history if path is None else History.of(self.history.start, [*path])
        return line if line.moves else super().line_to_explain(path)

    def load(self, history: History) -> None:
        self.study.follow(history)
        self.guesses, self._fault = [], None

    def set_game(self, game: Game) -> None:
        self.study.replace(game)
        self.guesses, self._fault, self._opened = [], None, None

    def read(self, source: str | bytes, options: Options) -> None:
        """Open text that a person typed or saved. Bad text changes nothing."""
        self._pick(Opened(read_text(source, options)), 0)

    def _pick(self, opened: Opened, index: int) -> None:
        self.set_game(opened.game(index))
        opened.index = index
        self.guesses, self._opened = opened.guesses(), opened

    def handle(self, command: Command) -> Mode | None:
        following = super().handle(command)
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

    @handles
    def _redo(self, _: Redo) -> None:
        self.study.changes.redo()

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
        self._downloads.ask(command.request, command.kind, self.study.game, self.history.position)

    @handles
    def _forget_file(self, report: commands.SavedFile) -> None:
        self._downloads.forget(report.request)

    def close(self) -> None:
        self._downloads.clear()

    @handles
    def _play_from(self, command: commands.PlayFrom) -> Mode:
        if command.opponent is None:
            return self._play(None, self.history)
        return self._play(self._context.opponents.with_id(command.opponent), self.history)

    @handles
    def _try_again(self, command: commands.TryAgain) -> Mode:
        history, game = self.study.main_line.first(max(0, command.index)), self.study.game
        known = (players for each, players in reversed(self._played) if each is game)
        players = next(known, None) or self._context.opponents.named_in(game)
        rival, remark = _rival_and_remark(players, history.position.turn)
        return self._play(rival, history, remark)

    def _play(self, opponent: Opponent | None, history: History, remark: str = "") -> Mode:
        if history.position.outcome:
            raise CommandError("the game is over here")
        return PlayMode(self._context, opponent, history, history.position.turn, remark)

    def wanted_jobs(self) -> list[Job]:
        position, engine, jobs = self.history.position, self._context.engine, self._downloads.jobs()
        if self._is_thinking():
            longer = self._thinks_longer == position
            limits = Limits(seconds=MORE_THINKING_SECONDS if longer else THINKING_SECONDS)
            think = partial(engine.analyse, position, limits, resume=self.findings.get(position))
            take = self._take_findings
            jobs.append(Job((self, position, longer), think, take, self._fail, progress=take))
        if (
            self.pane == "review"
            and not self._fault
            and (line := self.study.main_line) != self._review_done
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
        return troubles(self._fault) + assumptions(self.guesses) + self._downloads.notices()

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
                line = study.main_line
                return review_view.game_review(line, self.reviewed, self._review_done == line)
            case "share":
                return view.SharePane(
                    position=str(position),
                    game=study.text,
                    svg=position.to_svg(),
                    opened=self._opened.view() if self._opened else None,
                    making=self._downloads.making,
                    files=self._downloads.ready,
                )
            case "play":
                return view.PlayPane()


def _rival_and_remark(players: Players | None, side: Color) -> tuple[Opponent | None, str]:
    """For a person who tries a game again as `side`."""
    if players is None:
        stand_in = player_for(_STAND_IN, 0).name
        return _STAND_IN, f"You play {side.label}. {stand_in} stands in for the opponent."
    own, rival = players[side], players[side.other]
    if own is not None:
        swapped = f"You now play {side.label}, the side that {player_for(own, 0).name} had."
        return own if rival is None else rival, swapped
    return rival, ""
