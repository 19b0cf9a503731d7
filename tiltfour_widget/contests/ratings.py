"""Scores and Elo ratings with their 95% intervals, and who scored what against whom."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ..support.pickling import stored
from ..support.rows import TextTable

_Z = 1.96
_ELO_A_NAT = 400 / math.log(10)


def score_interval(score: float, games: int) -> tuple[float, float]:
    """Wilson's interval. It takes each game for a win or a loss, so draws make it cautious."""
    if not games:
        return 0.0, 1.0
    pull = _Z**2 / games
    centre = (score + pull / 2) / (1 + pull)
    reach = math.sqrt(pull * score * (1 - score) + pull**2 / 4) / (1 + pull)
    return 0.0 if score == 0 else centre - reach, 1.0 if score == 1 else centre + reach


def elo_difference(score: float) -> float:
    """Infinite for a clean sweep."""
    if score in (0, 1):
        return math.copysign(math.inf, score - 0.5)
    return _ELO_A_NAT * math.log(score / (1 - score))


def ratings(points: Sequence[Sequence[float]]) -> list[tuple[float, float]]:
    """Each player's Elo above the mean, and its margin, from the points won against each other.

    It is the Bradley-Terry fit. Each player gets two draws, shared among the rivals, so that a
    sweep stays finite. More would pull the best and the worst out of their intervals.
    """
    won = np.array(points, float) + (1 - np.eye(len(points))) / (len(points) - 1)
    played, strength = won + won.T, np.zeros(len(points))
    for _ in range(200):  # Newton's method needs about ten
        expected = 1 / (1 + np.exp(strength[None, :] - strength[:, None]))
        weights = played * expected * (1 - expected)
        covariance = np.linalg.pinv(np.diag(weights.sum(1)) - weights, 1e-10)
        step = covariance @ (won - played * expected).sum(1)
        strength += step / max(1, abs(step).max())
        if abs(step).max() < 1e-9:
            break
    margins = _Z * np.sqrt(np.diag(covariance))
    return list(zip((_ELO_A_NAT * strength).tolist(), (_ELO_A_NAT * margins).tolist(), strict=True))


@stored
class Standing(NamedTuple):
    """A player without games has no figures. Equal scores share a `rank`."""

    player: str
    wins: int = 0
    draws: int = 0
    losses: int = 0
    forfeits: int = 0
    score: float | None = None
    score_low: float | None = None
    score_high: float | None = None
    elo: float | None = None
    elo_low: float | None = None
    elo_high: float | None = None
    rank: int | None = None


@stored
class Crosstable(dict[str, dict[str, float]]):
    """`table[a][b]` is the points that `a` won against `b`. The best player comes first."""

    def shown(self) -> TextTable:
        """The columns go by number, as thirty names would not fit side by side."""
        numbers = [str(number) for number in range(1, len(self) + 1)]
        rows = []
        for number, (name, own) in zip(numbers, self.items(), strict=True):
            points = [f"{own[each]:g}" if each in own else "" for each in self]
            rows.append([number, name, *points, f"{sum(own.values()):g}"])
        return TextTable(["no.", "player", *numbers, "points"], rows)

    def __repr__(self) -> str:
        return self.shown().text()

    def _repr_html_(self) -> str:
        return self.shown().html()
