"""The analysis board: a game to move about in, and what the solver finds at each place."""

from collections.abc import Iterator
from functools import partial

from ...analysis.review import REVIEW_SECONDS, evaluate_game
from ...analysis.stream import Findings, think
from ...engine.evaluation import Evaluation
from ...engine.survey import Survey
from ...rules import tree
from ...rules.game import Game
from ...rules.history import History
from ...rules.move_tokens import Columns
from ...rules.position import Position
from ...rules.reading.forms import read_text
from ...rules.reading.source import Options
from ...rules.terms import Move
from ...support.stop import Stop
from .. import board_view
from ..mode import (
    Command,
    CommandError,
    Job,
    Json,
    Mode,
    assumptions,
    describe_fault,
    field,
    file_in,
    troubles,
)
from . import analysis_view, move_list, review_view
from .opened import Opened
from .study import Study

THINKING_SECONDS, MORE_THINKING_SECONDS = 10.0, 60.0

_PANES = ("moves", "review", "play", "share")
_POSITIONS_REMEMBERED = 500
_LONGEST_COMMENT = 100_000
_LONGEST_HEADING = 2000
_FROM_ZERO = "switch on “Columns count from 0” under Share"


class AnalysisMode(Mode):
    tab = "analyse"
    name = "analysis"
    uses_engine = True

    def __init__(self, game: Game) -> None:
        self.study = Study(game)
        self.pane = "moves"
        self.findings: dict[Position, Findings] = {}
        self.reviewed: dict[Position, Evaluation] = {}
        self._thinks_longer: Position | None = None
        self._review_done: History | None = None
        self._review_seconds = REVIEW_SECONDS
        self._shows_threats = True
        self.guesses: list[str] = []  # made in reading the game on the board
        self._opened: Opened | None = None
        self._fault: str | None = None

    @property
    def history(self) -> History:
        return self.study.history

    def load(self, history: History) -> None:
        self.study.follow(history)
        self.guesses, self._fault = [], None

    def open(self, game: Game) -> None:
        self.study.replace(game)
        self.guesses, self._fault, self._opened = [], None, None

    def read(self, source: str | bytes, options: Options) -> None:
        """Open text that a person typed or saved. Bad text changes nothing."""
        self._pick(Opened(read_text(source, options)), 0)

    def _pick(self, opened: Opened, index: int) -> None:
        self.open(opened.game(index))
        opened.index = index
        self.guesses, self._opened = opened.guesses(), opened

    def handle(self, command: Command) -> None:
        self._carry_out(command)
        if command["type"] not in ("setPane", "paste", "openFile", "pickGame"):
            self.guesses, self._fault = [], None

    def _carry_out(self, command: Command) -> None:
        study = self.study
        match command["type"]:
            case "move":
                study.follow(study.history.play(field(command, "move", str)))
            case "playLine":
                study.follow(History.of(study.game.start, [*field(command, "path", str)]))
            case "goTo":
                study.go_to(study.find(field(command, "path", str)))
            case "step":
                study.go_to(self._step(field(command, "to", str)))
            case "comment":
                if len(text := field(command, "text", str)) > _LONGEST_COMMENT:
                    raise CommandError(f"a comment is limited to {_LONGEST_COMMENT:,} characters")
                study.comment(field(command, "path", str), text, command.get("edit"))
            case "promote":
                study.promote()
            case "delete":
                study.delete_from_here()
            case "undo":
                study.changes.undo()
            case "redo":
                study.changes.redo()
            case "paste":
                self._open(field(command, "text", str), command)
            case "openFile":
                self._open(file_in(command), command)
            case "pickGame" if self._opened:
                self._pick(self._opened, field(command, "index", int))
            case "keepThinking":
                self._thinks_longer = study.node.position
            case "keepReviewing":
                self._review_done, self._review_seconds = None, MORE_THINKING_SECONDS
            case "setThreats":
                self._shows_threats = field(command, "on", bool)
            case "setPane":
                if (pane := field(command, "pane", str)) not in _PANES:
                    raise CommandError(f"there is no pane {pane!r:.40}")
                self.pane = pane
            case unknown:
                raise CommandError(f"there is no command {unknown!r:.40}")

    def _step(self, to: str) -> tree.Node:
        node = self.study.node
        places = {
            "first": self.study.game.root,
            "back": node.parent or node,
            "forward": next(iter(node.children), node),
            "last": tree.end_of_line(node),
        }
        if to not in places:
            raise CommandError(f"there is no step {to!r:.40}")
        return places[to]

    def _open(self, source: str | bytes, command: Command) -> None:
        if not source.strip():
            raise CommandError("there is no text to open")
        self.guesses = []  # beside a refusal they would seem to be about the new text
        columns = Columns(0 if command.get("fromZero") else 1, _FROM_ZERO)
        self.read(source, Options(usual=self.history.start.variant, columns=columns))

    def wanted_jobs(self) -> list[Job]:
        position, jobs = self.history.position, []
        if self._is_thinking():
            known, longer = self.findings.get(position), self._thinks_longer == position
            seconds = MORE_THINKING_SECONDS if longer else THINKING_SECONDS
            survey, best = (known.survey, known.line) if known else (Survey(position), ())
            work = partial(think, survey, best, seconds)
            jobs.append(Job((self, position, longer), work, self._take_findings, self._fail))
        if (
            self.pane == "review"
            and not self._fault
            and (line := self.study.main_line) != self._review_done
        ):
            steps = partial(_review, line, dict(self.reviewed), self._review_seconds)
            jobs.append(Job((self, line), steps, partial(self._take_review, line), self._fail))
        return jobs

    def _is_thinking(self) -> bool:
        position = self.history.position
        if position.outcome or self._fault:
            return False
        known = self.findings.get(position)
        return not (known and known.is_last) or self._thinks_longer == position

    def _take_findings(self, findings: Findings) -> None:
        self.findings[findings.survey.position] = findings
        if findings.is_last:
            self._thinks_longer = None
        if len(self.findings) > _POSITIONS_REMEMBERED:
            del self.findings[next(iter(self.findings))]

    def _take_review(self, line: History, found: tuple[Position, Evaluation] | None) -> None:
        if found:
            self.reviewed[found[0]] = found[1]
        else:
            self._review_done, self._review_seconds = line, REVIEW_SECONDS
            self.reviewed = {position: self.reviewed[position] for position in line.positions}

    def _fail(self, error: BaseException) -> None:
        self._fault = describe_fault("The analysis failed", self.history, error)

    def notices(self) -> list[Json]:
        return troubles(self._fault, None) + assumptions(self.guesses)

    def screen(self) -> Json:
        study, position = self.study, self.history.position
        found, thinking = self.findings.get(position), self._is_thinking()
        ways = (Move.LEFT, Move.RIGHT) if position.tilts and not position.outcome else ()
        return {
            "kind": "analysis",
            "variant": str(position.variant),
            "board": board_view.board(self.history, True, False, position.turn),
            "status": analysis_view.status(self.history, found.overall if found else None),
            "thinking": thinking,
            "canThinkOn": bool(found and not found.is_complete and not thinking),
            "values": analysis_view.values(found) if found else {},
            "line": "".join(found.line) if found else "",
            "tilted": {str(way): analysis_view.tilted(position, way) for way in ways},
            "threats": analysis_view.threats(position) if self._shows_threats else None,
            "path": self.history.text,
            "canGoForward": bool(study.node.children),
            "canUndo": study.changes.can_undo,
            "canRedo": study.changes.can_redo,
            "pane": {"kind": self.pane, **self._pane_content()},
        }

    def _pane_content(self) -> Json:
        study, position = self.study, self.history.position
        if self.pane == "moves":
            heading = " · ".join(f"{name}: {text}" for name, text in study.game.tags.items())
            return {
                "heading": move_list.excerpt(heading, _LONGEST_HEADING),
                "entries": move_list.listed(study.game.root, study.node),
                "comment": study.node.comment,
                "canPromote": tree.variation_start(study.node) is not None,
            }
        if self.pane == "review":
            line = study.main_line
            return review_view.game_review(line, self.reviewed, self._review_done == line)
        if self.pane == "share":
            return {
                "position": str(position),
                "game": study.text,
                "svg": position.to_svg(),
                "opened": self._opened and self._opened.view(),
            }
        return {}


def _review(
    line: History, known: dict[Position, Evaluation], seconds: float, stop: Stop
) -> Iterator[tuple[Position, Evaluation] | None]:
    yield from evaluate_game(line, known, seconds, stop)
    yield None
