"""What a match and a tournament report."""

import os
from collections.abc import Sequence
from functools import cached_property
from html import escape
from pathlib import Path
from statistics import fmean
from typing import Any, NamedTuple

from ..rules.game import Game
from ..support.pickling import stored
from ..support.printing import whole_lines
from ..support.rows import Records, TextTable
from .games import Fault, GameRecord, Played
from .ratings import Crosstable, Standing, elo_difference, ratings, score_interval
from .remarks import (
    NOT_LOADED,
    Circumstances,
    Flag,
    OpeningRecord,
    flags,
    forfeits,
    has_enough_openings,
    opening_records,
    remarks,
)

_FAULTS_SHOWN = 5
_KEPT_OUTPUT = 100_000  # characters for each bot


@stored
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


@stored
class MoveTimes(NamedTuple):
    player: str
    moves: int
    mean_seconds: float | None
    longest_seconds: float | None


class _Results:
    _circumstances = Circumstances()  # a released pickle has none

    def __init__(
        self,
        players: Sequence[str],
        played: Sequence[Played],
        seed: int,
        circumstances: Circumstances = _circumstances,
    ) -> None:
        self.players = tuple(players)
        self.seed = seed
        self._played = list(played)
        self._circumstances = circumstances

    @property
    def unplayed(self) -> int:
        """How many games an interrupt left out."""
        return self._circumstances.unplayed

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

    @property
    def crosstable(self) -> Crosstable:
        pairs, names = self._games_of_pairs, [a for a in self._ranking if self._games_of[a]]
        return Crosstable(
            {a: {b: _points(a, pairs[a, b]) for b in names if (a, b) in pairs} for a in names}
        )

    @property
    def times(self) -> Records[MoveTimes]:
        """A row for each player. A move that ran out of time counts as the limit."""
        rows = Records[MoveTimes]()
        for name in self._ranking:
            taken = [s for each in self._games_of[name] for s in each.conduct_of(name).seconds]
            mean = fmean(taken) if taken else None
            rows.append(MoveTimes(name, len(taken), mean, max(taken, default=None)))
        return rows

    @property
    def openings(self) -> Records[OpeningRecord]:
        """A row for each opening that was played."""
        return Records(opening_records(self._played))

    @property
    def flags(self) -> Records[Flag]:
        """A row for each bot that did not load, called the solver or could not be stopped."""
        own = self._games_of
        return Records(f for name in own for f in flags(name, own[name], self._circumstances))

    @property
    def output(self) -> dict[str, str]:
        """The end of what each bot from `load_bots` printed."""
        printed = {a: [whole_lines(text)] for a, text in self._circumstances.load_output.items()}
        for index, each in enumerate(self._played):
            for name in each.coral, each.gold:
                if text := each.conduct_of(name).output:
                    printed.setdefault(name, []).append(f"[game {index}]\n{whole_lines(text)}")
        texts = {a: "".join(f"{b.rstrip()}\n" for b in parts if b) for a, parts in printed.items()}
        return {name: whole_lines(text, _KEPT_OUTPUT) for name, text in texts.items()}

    @cached_property
    def _games_of_pairs(self) -> dict[tuple[str, str], list[Played]]:
        pairs: dict[tuple[str, str], list[Played]] = {}
        for each in self._played:
            for pair in (each.coral, each.gold), (each.gold, each.coral):
                pairs.setdefault(pair, []).append(each)
        return pairs

    @cached_property
    def _games_of(self) -> dict[str, list[Played]]:
        return {
            name: [each for each in self._played if name in (each.coral, each.gold)]
            for name in self.players
        }

    @cached_property
    def _ranking(self) -> list[str]:
        own = self._games_of
        return sorted(own, key=lambda a: -_points(a, own[a]) / len(own[a]) if own[a] else 1)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, _Results):
            return NotImplemented
        return (self.players, self._played) == (other.players, other._played)

    def to_site(self, folder: str | os.PathLike[str]) -> Path:
        """Write the tables and a replay of every game as web pages. Returns the one to open."""
        from .results_site import Contest, write_site

        faults = self._circumstances.load_faults
        contest = Contest(
            players=self._ranking,
            played=self._played,
            seed=self.seed,
            headline=self._headline(),
            standings=self._standings(),
            notes=self._notes(),
            flags=self.flags,
            crosstable=self.crosstable,
            times=self.times._table(),
            openings=self.openings._table(),
            output=self.output,
            load_traces={name: trace for name, (_, trace) in faults.items()},
        )
        return write_site(Path(folder).expanduser(), contest)

    def _standings(self) -> Records[Standing]:
        def points(player: str, rival: str) -> float:
            played = self._games_of_pairs.get((player, rival))
            return _points(player, played) / len(played) * _distinct(played) if played else 0

        active = [name for name in self.players if self._games_of[name]]
        fitted = ratings([[points(a, b) for b in active] for a in active]) if active else []
        rows, scores = [], [_score(name, self._games_of[name])[0] for name in active]
        for name, (elo, margin) in zip(active, fitted, strict=True):
            own = self._games_of[name]
            forfeited = sum(bool(each.fault) and each.loser == name for each in own)
            figures = *_score(name, own), elo, elo - margin, elo + margin
            rank = 1 + sum(each > figures[0] for each in scores)
            rows.append(Standing(name, *_count(name, own), forfeited, *figures, rank))
        rows += [Standing(name) for name in self.players if name not in active]
        return Records(sorted(rows, key=lambda row: self._ranking.index(row.player)))

    def _rows(self) -> Records[Any]:
        raise NotImplementedError

    def _headline(self) -> TextTable:
        table = self._rows()._table()
        if table.heading[-1] == "rank":
            heading, *rows = ([row[-1], *row[:-1]] for row in [table.heading, *table.rows])
            table = TextTable(heading, rows)
        if raised := self.flags:
            names = (row[table.heading.index("player")] for row in table.rows)
            words = [[each.brief() for each in raised if each.player == name] for name in names]
            rows = [[*row, ", ".join(each)] for row, each in zip(table.rows, words, strict=True)]
            table = TextTable([*table.heading, "flag"], rows)
        return table if has_enough_openings(self._played) else table.without("_low", "_high")

    def _remarks(self) -> list[str]:
        return [*remarks(self._played, self._circumstances)]

    def _flag_sentences(self) -> list[str]:
        """Of the flags whose row does not say it all. A match has no row for its second player."""
        rows = {row.player for row in self._rows()}
        said = [each for each in self.flags if each.flag == NOT_LOADED and each.player in rows]
        return [each.sentence() for each in self.flags if each not in said]

    def _notes(self) -> list[str]:
        """The remarks, the flags, and each player's forfeits in a sentence."""
        lost = [each for name in self._ranking for each in forfeits(name, self._games_of[name])]
        return [*self._remarks(), *self._flag_sentences(), *lost]

    def _report(self) -> tuple[list[TextTable | str], str]:
        """Tables and sentences, and then the first traceback."""
        parts: list[TextTable | str] = [self._headline(), *self._remarks(), *self._flag_sentences()]
        if faults := self.faults:
            parts += [f"{len(faults)} of {len(self._played)} games were forfeited; see .faults."]
            parts += [Records(faults[:_FAULTS_SHOWN])._table()]
        return parts, next(iter(self.tracebacks.values()), "")

    def __repr__(self) -> str:
        parts, trace = self._report()
        texts = [each.text() if isinstance(each, TextTable) else each for each in parts]
        return "\n\n".join([*texts, trace]).rstrip()

    def _repr_html_(self) -> str:
        parts, trace = self._report()
        html = [a.html() if isinstance(a, TextTable) else f"<p>{escape(a)}</p>" for a in parts]
        html += [f"<pre>{escape(trace)}</pre>"] * bool(trace)
        # MathJax would take a name or a message with dollar signs for a formula.
        return f'<div class="tex2jax_ignore mathjax_ignore">{"".join(html)}</div>'


@stored
class Match(_Results):
    """The counts, the score and the Elo difference are those of the first player."""

    def __init__(
        self,
        players: Sequence[str],
        played: Sequence[Played],
        seed: int,
        circumstances: Circumstances = _Results._circumstances,
    ) -> None:
        super().__init__(players, played, seed, circumstances)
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

    def _rows(self) -> Records[MatchSummary]:
        return self.summary


@stored
class Tournament(_Results):
    @cached_property
    def matches(self) -> dict[tuple[str, str], Match]:
        """By the two names, in either order. A pair that played no game has none."""
        return {
            pair: Match(pair, played, self.seed, self._circumstances.of_pair(pair, len(played)))
            for pair, played in self._games_of_pairs.items()
        }

    @property
    def standings(self) -> Records[Standing]:
        """The best first. An Elo is relative to the mean of those who played."""
        return self._standings()

    def _rows(self) -> Records[Standing]:
        return self.standings


def _points(name: str, played: Sequence[Played]) -> float:
    wins, draws, _ = _count(name, played)
    return wins + draws / 2


def _count(name: str, played: Sequence[Played]) -> tuple[int, int, int]:
    winners = [each.winner for each in played]
    wins, draws = winners.count(name), winners.count(None)
    return wins, draws, len(played) - wins - draws


def _distinct(played: Sequence[Played]) -> int:
    """A game that is repeated move for move is no new evidence."""
    return len(set(played))


def _score(name: str, played: Sequence[Played]) -> tuple[float, float, float]:
    score = _points(name, played) / len(played)
    return score, *score_interval(score, _distinct(played))
