"""The rival: the characters' machine with a dial, set by a rating."""

import re
from bisect import bisect_right

from ..engine.engine import Engine
from ..engine.kernels.features import Style, Taste
from ..engine.limits import Limits
from ..rules.position import Position
from ..rules.terms import Variant
from ..support.steps import Steps
from .character import Attention, Character, Temperament
from .player import Choice, Player

RIVAL = "rival"
USUAL_RATING = 900


# Only `Attention` tells a beginner of the opponent's threats, or its scores would block them all.
_UNAWARE = Taste(threats=0, threats_in_own_rows=0, threats_after_a_tilt=0)
_SELF_ABSORBED = _UNAWARE._replace(open_lines=0, twos=0, towers=0)


def _beginner(whim: int, view: Taste, attention: Attention) -> Temperament:
    return Temperament(1, Limits(depth=1), whim, Style(rival=view), attention)


# First it learns to notice threats, and then to see further. The last is Owl.
LEVELS = (
    _beginner(200, _SELF_ABSORBED, Attention(straight=0.2, diagonal=0.0, tilt=0.0)),
    _beginner(150, _SELF_ABSORBED, Attention(straight=0.65, diagonal=0.15, tilt=0.15)),
    _beginner(120, _UNAWARE, Attention(straight=0.9, diagonal=0.45, tilt=0.4)),
    _beginner(70, _UNAWARE, Attention(straight=1.0, diagonal=0.9, tilt=0.85)),
    Temperament(3, Limits(depth=2), whim=40, openings=3),
    Temperament(5, Limits(depth=4), whim=25, openings=3),
    Temperament(7, Limits(depth=6), whim=15, openings=3),
    Temperament(11, Limits(depth=8, nodes=100_000), whim=10, openings=2),
    Temperament(15, Limits(depth=12, nodes=400_000), whim=10, knows_openings=True),
)
STOPS = 2  # measured settings of the dial from one level to the next

# The rating at each stop, as `python -m tests.benchmarks.rival --fit` finds it, in tens.
SCALES: dict[Variant, tuple[int, ...]] = {
    Variant.TILT: (
        640, 690, 770, 840, 930, 1010, 1100, 1150, 1210, 1260, 1360, 1440, 1510, 1640, 1770, 1890,
        2010,
    ),
    Variant.CLASSIC: (
        650, 710, 770, 850, 940, 1020, 1110, 1180, 1240, 1310, 1420, 1480, 1540, 1640, 1740, 1850,
        2020,
    ),
}  # fmt: skip
CHARACTER_RATINGS: dict[Variant, dict[str, int]] = {
    Variant.TILT: {"robo": 800, "cat": 1150, "fox": 1400, "owl": 2010},
    Variant.CLASSIC: {"robo": 800, "casual": 930, "strategic": 1670},
}
LOWEST, HIGHEST = min(map(min, SCALES.values())), max(map(max, SCALES.values()))

_STORED = re.compile(rf"{RIVAL}[: ](\d{{3,4}})", re.ASCII | re.IGNORECASE)


def rival_at(rating: float, variant: Variant) -> str:
    """The nearest that there is, as a game is stored with it."""
    scale = SCALES[variant]
    return stored_rival(min(max(round(rating / 10) * 10, scale[0]), scale[-1]))


def stored_rival(rating: int) -> str:
    """`rating_in` leads back."""
    return f"{RIVAL}:{rating}"


def rating_in(opponent: object) -> int | None:
    """Of a rival as it is stored or named. None for any other opponent."""
    found = isinstance(opponent, str) and _STORED.fullmatch(opponent)
    return int(found[1]) if found else None


def dial_for(rating: float, variant: Variant) -> float:
    """A rating beyond the variant's scale gives its end."""
    scale = SCALES[variant]
    rating = min(max(rating, scale[0]), scale[-1])
    stop = min(bisect_right(scale, rating), len(scale) - 1) - 1
    return (stop + (rating - scale[stop]) / (scale[stop + 1] - scale[stop])) / STOPS


class Rival(Player):
    """Between two levels, it makes each move at one or the other, as attention comes and goes."""

    def __init__(self, seed: int, rating: int) -> None:
        super().__init__(RIVAL, f"Rival {rating}", seed)
        self.rating = rating

    def dial(self, variant: Variant) -> float:
        return dial_for(self.rating, variant)

    def choose(self, position: Position, engine: Engine) -> Steps[Choice]:
        level = int(self.dial(position.variant) + self._rng(position).random())
        return Character(f"level {level}", self.name, self.seed, LEVELS[level]).choose(
            position, engine
        )
