"""Practice: rated puzzles that the person has not tried, near their puzzle rating."""

import random
from functools import cache, partial
from typing import NamedTuple

from ...coaching.rated_puzzles import LONGEST_WIN, THEMES, Entry, entries
from ...coaching.rating import current, puzzle_ratings
from ...rules.terms import Variant
from ...storage.cards import card_name
from ...storage.record import stamp
from ...storage.tries import Grade, Try, keep_try, tried_cards
from ..context import Context
from ..notices import CommandError
from .attempt import Attempt, NoPuzzle
from .deck import Deck, DeckView, Showing, Topics

ANY = "Any puzzle"

_LENGTHS = [*(f"Win in {moves}" for moves in range(1, LONGEST_WIN + 1)), "Defences"]
_OUTLOOKS: dict[Grade | None, str] = {
    "failed": "It will come back in My mistakes.",
    "hinted": "With a hint, it counts as a draw.",
}
_SPREAD = 60  # points, so that people with one rating do not all get the same puzzles


class _OnShow(NamedTuple):
    entry: Entry
    showing: Showing
    rating_before: float


class Practice(Deck):
    def __init__(self, context: Context, variant: Variant, topic: str, first: str = "") -> None:
        """`first` is the moves of a puzzle to begin with, unless it has been tried."""
        super().__init__(context)
        if topic not in (ANY, *_LENGTHS, *THEMES):
            raise CommandError(f"there are no puzzles on {topic!r:.40}")
        self._variant = variant
        self._topic = topic if topic in _by_topic(variant) else ANY
        self._first = first
        self._rng = random.Random(context.seed)
        self._shown: set[Entry] = set()
        self._on_show: _OnShow | None = None
        self._ratings = puzzle_ratings(self._library)

    @property
    def choice(self) -> tuple[Variant, str]:
        return self._variant, self._topic

    @property
    def moves_on_show(self) -> str | None:
        return self._on_show.entry.moves if self._on_show else None

    @property
    def task(self) -> str:
        return f"Practice, rated {self._on_show.entry.rating}" if self._on_show else ""

    @property
    def is_at_stake(self) -> bool:
        """Whether the puzzle on the board has yet to count."""
        return bool(self._on_show and not self._on_show.showing.grade)

    def refresh(self) -> None:
        """Another widget or a backup may have changed the rating."""
        if self._on_show and self.is_at_stake:
            self._ratings = puzzle_ratings(self._library)
            self._on_show = self._on_show._replace(rating_before=current(self._ratings))

    def next_attempt(self) -> Attempt:
        self._ratings, self._on_show = puzzle_ratings(self._library), None
        rating, tried = current(self._ratings), tried_cards(self._library)

        def distance(entry: Entry) -> tuple[bool, float]:
            """One that was skipped comes last."""
            gap = abs(entry.rating - rating) + _SPREAD * self._rng.random()
            return entry in self._shown, -1 if entry.moves == self._first else gap

        for entry in sorted(_by_topic(self._variant)[self._topic], key=distance):
            if card_name(position := entry.position()) not in tried:
                self._shown.add(entry)
                self._on_show = _OnShow(entry, showing := Showing(position), rating)
                note = partial(self._note, showing)
                return Attempt(self._context.engine, position, entry.goal(), note)
        status, remark = "You have tried all of these.", "Choose other puzzles below."
        return NoPuzzle(self._context.engine, "Practice", status, remark)

    def _keep(self, showing: Showing, grade: Grade) -> None:
        assert self._on_show
        entry, time = self._on_show.entry, stamp(self._context.clock.now())
        if grade == "failed":
            super()._keep(showing, grade)
        puzzle = str(showing.position), entry.length, entry.solutions, ",".join(entry.themes)
        keep_try(self._library, Try(*puzzle, entry.rating, grade, time))
        self._ratings = puzzle_ratings(self._library)

    def view(self) -> DeckView:
        rating, change, about = round(current(self._ratings)), "", ""
        if self._on_show:
            entry, showing, before = self._on_show
            about = (
                "Any move that wins in time is right." if entry.length else "Only one move holds."
            )
            if showing.grade:
                change = f"{rating - round(before):+}".replace("-", "\N{MINUS SIGN}")
                about = f"Rated {entry.rating}. {'. '.join(entry.themes)}."
        grade = self._on_show.showing.grade if self._on_show else None
        return DeckView(
            kind="practice",
            heading=f"Your puzzle rating: {rating}",
            count=change,
            about=about,
            outlook=_OUTLOOKS.get(grade, ""),
            is_empty=not self._on_show,
            topics=Topics(self._variant, self._topic, [*_by_topic(self._variant)]),
        )


@cache
def _by_topic(variant: Variant) -> dict[str, list[Entry]]:
    found: dict[str, list[Entry]] = {str(topic): [] for topic in (ANY, *_LENGTHS, *THEMES)}
    for entry in entries():
        if entry.variant is variant:
            for topic in ANY, _LENGTHS[entry.length - 1], *entry.themes:
                found[topic].append(entry)
    return {topic: each for topic, each in found.items() if each}
