"""Train and As Gold: lines that lead to the positions that the person most needs to see."""

import random
from collections import Counter
from dataclasses import dataclass
from functools import cache, partial
from typing import Literal

from ...coaching.repetition import after_try
from ...openings import tree
from ...openings.repertoire import REPERTOIRE_FILE, SLIPS_FILE, Entry, shipped
from ...openings.wording import END_OF_LINE, advice_in_words, clue
from ...render import board_view
from ...render.pictures.overlay import overlay
from ...rules.history import History
from ...rules.position import Position
from ...rules.terms import Color, Move
from ...storage.cards import Standing, card_name, standings, update_card
from ...storage.tries import Grade
from ...support.steps import Steps
from ..context import Context
from ..jobs import Job
from ..notices import CommandError, JobFault
from ..protocol import Screen
from ..puzzles.deck import in_time
from .knowledge import Knowledge, knowledge

# "aside" is after a move that wins but leaves the repertoire.
State = Literal["asking", "replying", "wrong", "aside", "done"]

_URGENCY: list[Standing] = ["due", "new", "learning", "known"]
_CARDS = "opening "  # a puzzle in the same position asks for something else


class TrainScreen(board_view.Exercise, Screen, tag="train"):
    side: Color
    title: str
    remark: str
    state: State
    hint_label: str
    can_explain: bool
    can_play_out: bool
    can_go_on: bool
    knowledge: Knowledge


@dataclass
class _Question:
    """One time that a position is asked. Only the first try counts."""

    history: History
    entry: Entry
    hints: int = 0  # the first gives a clue, and the second the move
    is_graded: bool = False
    wait: int = 0  # the seconds until it is due again, if that has just been set


class Trainer:
    def __init__(self, context: Context, side: Color) -> None:
        self._context, self.side = context, side
        self._entries = shipped(REPERTOIRE_FILE if side is Color.CORAL else SLIPS_FILE)
        self._dice = random.Random(context.seed)
        self._times_asked = Counter[str]()
        firsts = (entry for entry in self._entries if not self._entries.parent(entry))
        self._starts = [History.of(Position(), [*entry.line]) for entry in firsts]
        self.next_line()

    def refresh(self) -> None:
        self._standings = standings(self._context.store.library, self._now(), _CARDS)

    def next_line(self) -> None:
        self.refresh()
        self._ask(self._most_needed(self._starts, 0))

    def _ask(self, history: History) -> None:
        entry = self._entries.get(history.position)
        assert entry
        self._question = _Question(history, entry)
        self._times_asked[_card(history.position)] += 1
        self.retry()

    def retry(self) -> None:
        self.history = self._question.history
        self.state: State = "asking"
        self.fault: JobFault | None = None

    def hint(self) -> None:
        if self.state == "asking":
            # Gold has no rules of thumb, and so no clue.
            self._question.hints = min(self._question.hints + 1 + (self.side is Color.GOLD), 2)

    def play(self, move: Move) -> None:
        if self.state != "asking":
            raise CommandError("it is not your turn")
        question, self.history = self._question, self.history.play(move)
        if move not in question.entry.winning:
            self.state = "wrong"
            self._grade("failed")
        elif self.side is Color.CORAL and not tree.follows_repertoire(self.history):
            self.state = "aside"
            question.hints, question.is_graded = 2, True  # it is neither known nor failed
        else:
            self.state = "replying" if self._defences(self.history) else "done"
            grades: list[Grade] = ["solved", "hinted", "failed"]
            self._grade(grades[question.hints])

    def _grade(self, grade: Grade) -> None:
        """Each line starts alike, so a right move counts only where it was due."""
        question, name = self._question, _card(self._question.entry.position)
        self.refresh()
        is_wanted = self._standing(question.entry) in ("due", "new")
        if not question.is_graded and (is_wanted or grade == "failed"):
            schedule = partial(after_try, grade=grade, now=self._now())
            card = update_card(self._context.store.library, name, schedule)
            question.wait = card.due - card.tried
            self.refresh()
        question.is_graded = True

    def jobs(self) -> list[Job]:
        """The defence comes by a job, so that the person's disc is seen to fall first."""
        if self.state != "replying" or self.fault:
            return []
        return [Job((self, self.history), _a_moment, self._defend, self._keep_fault)]

    def _defend(self, _: None) -> None:
        self._ask(self._most_needed(self._defences(self.history), len(self.history.moves)))

    def _keep_fault(self, error: BaseException) -> None:
        self.fault = JobFault.of("The line could not go on", self.history, error)

    def _defences(self, history: History) -> list[History]:
        return tree.branches(history) if self.side is Color.CORAL else []

    def _most_needed(self, lines: list[History], shared: int) -> History:
        """Or its mirror image, if that too begins with the `shared` moves on the board."""
        line = min(lines, key=self._need)
        before = line.first(shared)
        if before.position == before.position.mirror() and self._dice.random() < 0.5:
            return before.play_all(move.mirror() for move in line.moves[shared:])
        return line

    def _need(self, line: History) -> tuple[int, int, float]:
        """The lowest of any position that the line can lead to."""
        entry = self._entries.get(line.position)
        assert entry
        return min(
            (_URGENCY.index(self._standing(it)), self._times_asked[_card(it.position)], -it.share)
            for it in _reach(entry)
        )

    def _standing(self, entry: Entry) -> Standing:
        return self._standings.get(_card(entry.position), "new")

    def _now(self) -> int:
        return int(self._context.clock.now().timestamp())

    def line_to_explain(self) -> History | None:
        return self.history if self.state in ("wrong", "aside", "done") else None

    @property
    def moves_taught(self) -> list[Move]:
        return [self._question.entry.move] * (self.state == "wrong")

    @property
    def can_play_out(self) -> bool:
        return self.state in ("aside", "done")

    def screen(self) -> TrainScreen:
        history, question, is_asking = self.history, self._question, self.state == "asking"
        hint = question.entry.move if is_asking and question.hints == 2 else None
        status, remark = self._words()
        return TrainScreen(
            board=board_view.board(history, is_asking, True, self.side),
            seats=board_view.exercise_seats(history.position, self.side),
            status=status,
            hint=hint,
            overlay=overlay(history.start.variant, board_view.hint_marks(history.position, hint)),
            can_hint=is_asking and not hint,
            can_retry=self.state in ("wrong", "aside", "done"),
            side=self.side,
            title=(tree.line_name(history) or "The start")
            if self.side is Color.CORAL
            else "Punish the slip",
            remark=remark,
            state=self.state,
            hint_label="Show" if question.hints or self.side is Color.GOLD else "Hint",
            can_explain=self.line_to_explain() is not None,
            can_play_out=self.can_play_out,
            can_go_on=bool(history.moves),
            knowledge=knowledge(self._entries, self._standing, question.history),
        )

    def _words(self) -> tuple[str, str]:
        question, entry, is_coral = self._question, self._question.entry, self.side is Color.CORAL
        last = self.history.moves[-1].label if self.history.moves else ""
        back = f"This position comes back {in_time(question.wait)}." if question.wait else ""
        match self.state:
            case "asking" if is_coral:
                said = ["", clue(entry), advice_in_words(entry)][question.hints]
                return "Your move, as Coral. Keep the win.", said
            case "asking":
                return (
                    "Your move, as Gold.",
                    f"Coral's {last} threw the win away. Find a move that wins for you in the end.",
                )
            case "replying":
                return "Right. Gold is thinking…", ""
            case "wrong":
                return f"No: {last} gives the win away.", back
            case "aside":
                return (
                    f"{last.capitalize()} wins too.",
                    f"The move to learn is {entry.move.label}. Retry, or play yours out.",
                )
        if is_coral:
            return "Right.", END_OF_LINE
        is_quickest = entry.leads_to(self.history.position)
        return f"Right: {last} wins for Gold.", back if is_quickest else (
            f"{entry.move.label.capitalize()} wins at least as soon. {back}"
        )


@cache
def _card(position: Position) -> str:
    return _CARDS + card_name(position)


@cache
def _reach(entry: Entry) -> frozenset[Entry]:
    """It, and all of the repertoire that can follow it."""
    lines = tree.branches(History.of(entry.position)) if tree.entry_at(entry.position) else []
    later = filter(None, (tree.entry_at(line.position) for line in lines))
    return frozenset([entry]).union(*map(_reach, later))


def _a_moment() -> Steps[None]:
    yield None
