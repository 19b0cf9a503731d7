"""Reviews the person's finished games, a batch at a time, when the session has time for it."""

from collections.abc import Hashable
from functools import partial

from ..coaching.mistakes import Judgements, review_game
from ..engine.engine import Engine
from ..render.wording import counted
from ..rules.errors import IllegalMoveError, NotationError
from ..storage.library import Library
from ..storage.mistakes import GameReview, count_unreviewed, keep_reviews, unreviewed
from ..storage.record import Record
from ..support.host import Clock
from ..support.steps import Delay, Steps
from .jobs import Job
from .notices import log

QUIET_SECONDS = 0.5  # since the last command or search, so that quick play never meets it
# Each batch ends in one write, for which a move might have to wait.
BATCH_SECONDS, BATCH_GAMES = 0.5, 40


class Reviewer:
    def __init__(self, engine: Engine, library: Library, clock: Clock) -> None:
        self._engine, self._library, self._clock = engine, library, clock
        self._batch: list[Record] | None = None  # None until the library has been asked
        self._work = object()  # the key of the job for that batch
        self._known: Judgements = {}
        self._occasion: Hashable = None
        self._has_waited = False
        self._fault = ""

    def progress(self) -> str:
        """What is still to be reviewed, as a sentence. Empty if nothing is."""
        count = count_unreviewed(self._library)
        if count and not self._batch:  # one has ended in another widget
            self.look_again()
        games = counted(count, "game")
        if count and self._fault:
            return f"{games} could not be reviewed ({self._fault})."
        return f"Reviewing {games}…" if count else ""

    def look_again(self) -> None:
        """A game may have ended since the library was asked."""
        self._batch = None

    def pause(self) -> None:
        self._has_waited = False

    def jobs(self, occasion: Hashable, is_awaited: bool) -> list[Job]:
        """It looks for new games whenever the `occasion` changes."""
        if (occasion, is_awaited) != self._occasion:
            self._occasion, self._batch = (occasion, is_awaited), None
            if is_awaited:  # try again for someone who asks
                self._fault = ""
        # Each write to a file that is locked would hold up the board.
        if self._fault or self._batch == [] or (self._library.problem and not is_awaited):
            return []
        if not (self._has_waited or is_awaited):
            return [Job("wait", _wait, self._end_wait, self._fail)]
        if self._batch is None:
            self._batch, self._work = unreviewed(self._library, BATCH_GAMES), object()
        review = partial(self._review, self._batch, self._known)
        return [Job(self._work, review, self._keep, self._fail)] if self._batch else []

    def _end_wait(self, _: None) -> None:
        self._has_waited = True

    def _review(self, batch: list[Record], known: Judgements) -> Steps[list[GameReview]]:
        reviews, began = [], self._clock.monotonic()
        for record in batch:
            try:
                reviews.append((yield from review_game(self._engine, record, known)))
            except (NotationError, IllegalMoveError):  # a damaged game must not hold up the others
                reviews.append(GameReview(record.id, 0, 0, []))
            if self._clock.monotonic() - began > BATCH_SECONDS:
                break
        return reviews

    def _keep(self, reviews: list[GameReview]) -> None:
        keep_reviews(self._library, reviews)
        self._batch, self._known = None, {}

    def _fail(self, error: BaseException) -> None:
        log.error("Finished games could not be reviewed", exc_info=error)
        self._fault = type(error).__name__


def _wait() -> Steps[None]:
    yield Delay(QUIET_SECONDS)
