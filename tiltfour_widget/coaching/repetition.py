"""When a puzzle comes back, by the FSRS method of spaced repetition."""

import datetime

from ..storage.cards import Card, Stage
from ..storage.tries import Grade

_SOON = (datetime.timedelta(minutes=10),)


def after_try(card: Card | None, grade: Grade, now: int) -> Card:
    import fsrs

    states: dict[Stage, fsrs.State] = {
        "learning": fsrs.State.Learning,
        "review": fsrs.State.Review,
        "relearning": fsrs.State.Relearning,
    }
    ratings = {"failed": fsrs.Rating.Again, "hinted": fsrs.Rating.Hard, "solved": fsrs.Rating.Good}
    before = fsrs.Card(card_id=0, step=0, due=_time(now))
    if card:
        before.state = states[card.stage]
        before.stability, before.difficulty = card.stability, card.difficulty
        before.last_review = _time(min(card.tried, now))  # the clock may have been set back
    scheduler = fsrs.Scheduler(learning_steps=_SOON, relearning_steps=_SOON, enable_fuzzing=False)
    after, _ = scheduler.review_card(before, ratings[grade], _time(now))
    assert after.stability
    assert after.difficulty
    stage = next(name for name, state in states.items() if state is after.state)
    return Card(stage, after.stability, after.difficulty, now, int(after.due.timestamp()))


def _time(seconds: int) -> datetime.datetime:
    return datetime.datetime.fromtimestamp(seconds, datetime.UTC)
