"""My mistakes: the puzzles from the person's own games, and from Practice, that are due."""

from functools import partial
from typing import NamedTuple

from ...coaching.mistakes import goal_after
from ...coaching.moments import Moment
from ...rules.position import Position
from ...rules.terms import Move
from ...storage.mistakes import MistakeRow, due_mistakes, standing
from ...storage.record import Record, opponent_name
from ...storage.tries import Grade
from ..context import Context
from .attempt import Attempt, NoPuzzle
from .deck import Deck, DeckView, Showing, SourceGame, in_time

_TITLE = "My mistakes"
_SPARE = 50  # so that damaged ones can be passed over


class _OnShow(NamedTuple):
    mistake: MistakeRow
    record: Record | None  # None for a rated puzzle
    showing: Showing


class MyMistakes(Deck):
    task = _TITLE

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._on_show: _OnShow | None = None
        self._skipped: list[MistakeRow] = []  # they wait behind the others, in this order
        self._count()

    @property
    def wait(self) -> int | None:
        """The seconds until one more is due, as of the last `refresh` or try."""
        return self._standing.wait

    def refresh(self) -> bool:
        """Says whether the board should move on: it is empty, or its game has been deleted."""
        self._count()
        return not (self._on_show and self._is_there(self._on_show.mistake))

    def _count(self) -> None:
        self._standing = standing(self._library, self._now())
        self._progress = self._context.reviewer.progress()

    def _record_of(self, mistake: MistakeRow) -> Record | None:
        record = self._library.get(mistake.game)
        return record if record and not record.is_deleted else None

    def _is_there(self, mistake: MistakeRow) -> bool:
        return not mistake.game or bool(self._record_of(mistake))

    def next_attempt(self) -> Attempt:
        if left := self._on_show:
            self._skipped = [each for each in self._skipped if each != left.mistake]
            self._skipped += [] if left.showing.grade else [left.mistake]
        places = {each: place for place, each in enumerate(self._skipped)}
        due = due_mistakes(self._library, self._now(), len(places) + _SPARE)
        in_turn = sorted(due, key=lambda each: places.get(each, -1))
        mistake = next((each for each in in_turn if each.is_sound and self._is_there(each)), None)
        if not mistake:
            self._on_show = None
            return NoPuzzle(self._context.engine, _TITLE, *self._why_none())
        showing, record = Showing(Position.parse(mistake.position)), self._record_of(mistake)
        self._on_show, note = _OnShow(mistake, record, showing), partial(self._note, showing)
        goal = goal_after(mistake.kind, showing.position, mistake.length, mistake.answers)
        return Attempt(self._context.engine, showing.position, goal, note)

    def _keep(self, showing: Showing, grade: Grade) -> None:
        super()._keep(showing, grade)
        self._count()

    def _why_none(self) -> tuple[str, str]:
        if self._standing.total:
            return "You are up to date.", "Play a game, or come back later."
        if self._progress:
            return "None found so far.", ""
        return "Nothing to practise yet.", "Blunders in finished games come here."

    def view(self) -> DeckView:
        total, due, wait = self._standing
        later = f"The next is due {in_time(wait)}." if wait and not due else ""
        record = self._on_show and self._on_show.record
        return DeckView(
            kind="mistakes",
            heading=f"{due:,} due now" if due else "None due",
            count=f"{total:,} in all" if total else "",
            about=_about(*self._on_show)
            if self._on_show
            else "Your blunders, and the puzzles that you fail in Practice, come back here.",
            outlook=self._progress or later,
            is_empty=not self._on_show,
            source=_source(record) if record else None,
        )


def _source(record: Record) -> SourceGame:
    return SourceGame(opponent_name(record.opponent)[:24] or "a friend", record.began)


def _about(mistake: MistakeRow, record: Record | None, showing: Showing) -> str:
    if not record:
        return f"From Practice. {showing.comes_back()}".strip()
    if not showing.grade:
        return ""
    position, played = showing.position, Move(mistake.played)
    moment = Moment(0, position, played, mistake.kind, mistake.length)
    return f"{moment.words(position.turn if record.side else None)} {showing.comes_back()}"
