"""The person's rating, worked out afresh from their games, on the rival's scale."""

import math
from typing import NamedTuple

from ..players.rival import CHARACTER_RATINGS, RIVAL, USUAL_RATING, rating_in
from ..rules.position import Position
from ..rules.terms import Variant
from ..storage.library import Library
from ..storage.record import FINISHED

_BETA = 400 / math.log(10) / math.sqrt(2)  # so that 200 points give 76%, as in Elo's scale
_FIRST_DEVIATION = 300.0
_DRIFT = 15.0  # how much the person's strength may change from one game to the next
_REMEMBERED_GAMES = 300  # with that drift, earlier ones move it by less than a point
_Z = 1.96


class Rating(NamedTuple):
    date: str  # of the game that led to it
    value: float
    margin: float  # the truth is within this, 19 times in 20


def rating_history(library: Library, variant: Variant) -> list[Rating]:
    """After each game that counts, the oldest first."""
    characters = CHARACTER_RATINGS[variant]
    query = (
        f"SELECT began, opponent, side, ending FROM games WHERE {FINISHED} AND help = '' AND "
        f"start = ? AND (opponent GLOB '{RIVAL}:*' OR opponent IN "
        f"({', '.join('?' * len(characters))})) ORDER BY began DESC, rowid DESC LIMIT ?"
    )
    rows = library.query_many(query, 4, [str(Position(variant)), *characters, _REMEMBERED_GAMES])
    if not rows:
        return []
    from openskill.models import BradleyTerryFull

    model = BradleyTerryFull(beta=_BETA, tau=_DRIFT)
    person, history = model.rating(mu=USUAL_RATING, sigma=_FIRST_DEVIATION), []
    for date, opponent, side, ending in reversed(rows):
        if strength := characters.get(opponent) or rating_in(opponent):
            ranks = [0.0, 0.0] if ending == "draw" else [float(ending != side), ending == side]
            (person,), _ = model.rate([[person], [model.rating(mu=strength, sigma=1)]], ranks)
            history.append(Rating(date, person.mu, _Z * person.sigma))
    return history


def current_rating(library: Library, variant: Variant) -> float:
    history = rating_history(library, variant)
    return history[-1].value if history else USUAL_RATING
