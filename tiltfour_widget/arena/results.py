"""What a match and a tournament report."""

from collections.abc import Sequence
from functools import cached_property
from html import escape
from itertools import combinations
from typing import Any, NamedTuple

from ..analysis.records import Records
from ..game.game import Game
from .games import Fault, GameRecord, Played
from .ratings import elo_difference, ratings, score_interval

_FAULTS_SHOWN = 5


class MatchSummary(NamedTuple):
    player: str
    opponent: str
    wins: int
    draws: int
    losses: int
    score: float
    score_low: float
    score_high: float
    elo: float
    elo_low: float
    elo_high: float


class Standing(NamedTuple):
    player: str
    wins: int
    draws: int
    losses: int
    forfeits: int
    score: float
    score_low: float
    score_high: float
    elo: float
    elo_low: float
    elo_high: float


class _Results:
    def __init__(self, players: Sequence[str], played: Sequence[Played], seed: int) -> None:
        self.players = tuple(players)
        self.seed = seed
        self._played = list(played)

    @cached_property
    def games(self) -> list[Game]:
        """Each opens in `Analysis`."""
        return [each.as_game() for each in self._played]

    @property
    def records(self) -> Records[GameRecord]:
        """A row for each game."""
        return Records(each.as_record(index) for index, each in enumerate(self._played))

    @property
    def faults(self) -> Records[Fault]:
        """A row for each game that was forfeited."""
        return Records(
            Fault(index, each.loser, each.recorded_moves, each.fault)
            for index, each in enumerate(self._played)
            if each.fault
        )

    @property
    def tracebacks(self) -> dict[int, str]:
        """Where each fault happened, by the game's index."""
        return {index: each.trace for index, each in enumerate(self._played) if each.trace}

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, _Results):
            return NotImplemented
        return (self.players, self._played) == (other.players, other._played)

    def _table(self) -> Records[Any]:
        raise NotImplementedError

    def _fault_report(self) -> tuple[str, Records[Fault], str]:
        faults = self.faults
        heading = f"{len(faults)} of {len(self._played)} games were forfeited; see .faults."
        return heading, Records(faults[:_FAULTS_SHOWN]), next(iter(self.tracebacks.values()), "")

    def __repr__(self) -> str:
        heading, faults, trace = self._fault_report()
        return "\n\n".join(
            [repr(self._table()), *([heading, repr(faults), trace] if faults else [])]
        ).rstrip()

    def _repr_html_(self) -> str:
        heading, faults, trace = self._fault_report()
        report = f"<p>{heading}</p>{faults._repr_html_()}<pre>{escape(trace)}</pre>"
        return self._table()._repr_html_() + (report if faults else "")


class Match(_Results):
    """The counts, the score and the Elo difference are those of the first player."""

    def __init__(self, players: Sequence[str], played: Sequence[Played], seed: int) -> None:
        super().__init__(players, played, seed)
        self.wins, self.draws, self.losses = _count(players[0], played)
        self.score, *interval = _score(players[0], played)
        self.score_interval = interval[0], interval[1]
        self.elo = elo_difference(self.score)
        self.elo_interval = elo_difference(interval[0]), elo_difference(interval[1])

    @property
    def summary(self) -> Records[MatchSummary]:
        counts = self.wins, self.draws, self.losses
        figures = self.score, *self.score_interval, self.elo, *self.elo_interval
        return Records([MatchSummary(self.players[0], self.players[1], *counts, *figures)])

    def _table(self) -> Records[MatchSummary]:
        return self.summary


class Tournament(_Results):
    @cached_property
    def matches(self) -> dict[tuple[str, str], Match]:
        """By the two names, in either order."""
        pairs = [pair for a, b in combinations(self.players, 2) for pair in ((a, b), (b, a))]
        return {pair: Match(pair, _involving(self._played, *pair), self.seed) for pair in pairs}

    @property
    def standings(self) -> Records[Standing]:
        """The best first. An Elo is relative to the mean of these players."""

        def points(player: str, rival: str) -> float:
            if player == rival:
                return 0
            match = self.matches[player, rival]
            return match.score * _distinct(match._played)

        fitted = ratings([[points(a, b) for b in self.players] for a in self.players])
        rows = []
        for name, (elo, margin) in zip(self.players, fitted, strict=True):
            own = _involving(self._played, name)
            forfeits = sum(bool(each.fault) and each.loser == name for each in own)
            figures = *_score(name, own), elo, elo - margin, elo + margin
            rows.append(Standing(name, *_count(name, own), forfeits, *figures))
        return Records(sorted(rows, key=lambda row: -row.score))

    def _table(self) -> Records[Standing]:
        return self.standings


def _involving(played: Sequence[Played], *names: str) -> list[Played]:
    return [each for each in played if {*names} <= {each.coral, each.gold}]


def _count(name: str, played: Sequence[Played]) -> tuple[int, int, int]:
    winners = [each.winner for each in played]
    wins, draws = winners.count(name), winners.count(None)
    return wins, draws, len(played) - wins - draws


def _distinct(played: Sequence[Played]) -> int:
    """A game that is repeated move for move is no new evidence."""
    return len(set(played))


def _score(name: str, played: Sequence[Played]) -> tuple[float, float, float]:
    wins, draws, _ = _count(name, played)
    score = (wins + draws / 2) / len(played)
    return score, *score_interval(score, _distinct(played))
