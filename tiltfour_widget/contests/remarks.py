"""What a reader must know before trusting a contest's table."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from ..players.bots.files import COULD_NOT_LOAD
from ..players.bots.thread import UNSTOPPABLE
from ..render.wording import counted
from ..rules.terms import Color
from ..support.pickling import stored
from .games import Played
from .openings import best_play

NOT_LOADED = "not loaded"

_ENOUGH_OPENINGS = 5
_ONLY_WHILE_LOADING = "It used the solver while its file loaded, but not for a move."


@stored
@dataclass(frozen=True)
class Circumstances:
    """What the games themselves do not show."""

    unplayed: int = 0
    replayed: int = 0
    games: int = 0  # that each pair was to play
    is_uneven: bool = False
    unused_openings: int = 0
    perfect: tuple[str, ...] = ()  # the names under which the solver played
    load_faults: Mapping[str, tuple[str, str]] = field(default_factory=dict)  # reason and trace
    load_used_engine: tuple[str, ...] = ()
    load_output: Mapping[str, str] = field(default_factory=dict)

    def of_pair(self, pair: Sequence[str], played: int) -> "Circumstances":
        perfect = tuple(name for name in self.perfect if name in pair)
        return Circumstances(unplayed=max(0, self.games - played), perfect=perfect)


@stored
class Flag(NamedTuple):
    player: str
    flag: str
    detail: str

    def brief(self) -> str:
        """For a table, where a row without games has to say why."""
        if self.detail == _ONLY_WHILE_LOADING:
            return f"{self.flag}, only while loading"
        why = " ".join(self.detail.removeprefix(COULD_NOT_LOAD).split())
        return f"{self.flag}: {why}" if self.flag == NOT_LOADED else self.flag

    def sentence(self) -> str:
        return f"{self.player}: {self.detail}"


@stored
class OpeningRecord(NamedTuple):
    """`best_play` is the colour that then wins, "draw", or None if the book does not say."""

    opening: str
    games: int
    best_play: str | None


def opening_records(played: Sequence[Played]) -> list[OpeningRecord]:
    counts = Counter((each.opening, each.variant) for each in played)
    return [OpeningRecord(key[0], games, best_play(*key)) for key, games in counts.items()]


def flags(name: str, own: Sequence[Played], circumstances: Circumstances) -> Iterator[Flag]:
    """`own` is the games of that player."""
    if fault := circumstances.load_faults.get(name):
        yield Flag(name, NOT_LOADED, COULD_NOT_LOAD + fault[0])
    if any(each.conduct_of(name).used_engine for each in own):
        yield Flag(name, "solver", "It called the solver, or an opponent that uses it.")
    elif name in circumstances.load_used_engine:
        yield Flag(name, "solver", _ONLY_WHILE_LOADING)
    if any(each.conduct_of(name).is_unstoppable for each in own):
        yield Flag(name, "unstoppable", UNSTOPPABLE)


def forfeits(name: str, own: Sequence[Played]) -> Iterator[str]:
    if faults := [each.fault for each in own if each.fault and each.loser == name]:
        first = faults[0].partition("\n")[0]
        yield f"{name} forfeited {len(faults)} of {counted(len(own), 'game')}. The first: {first}"


def has_enough_openings(played: Sequence[Played]) -> bool:
    return _fewest_openings(played) >= _ENOUGH_OPENINGS


def _fewest_openings(played: Sequence[Played]) -> int:
    met = {(name, each.opening) for each in played for name in (each.coral, each.gold)}
    return min(Counter(name for name, _ in met).values(), default=0)


def interruption(played: int, unplayed: int) -> str:
    return f"Interrupted: only {played} of {played + unplayed} games were played."


def remarks(played: Sequence[Played], circumstances: Circumstances) -> Iterator[str]:
    if circumstances.unplayed:
        yield interruption(len(played), circumstances.unplayed)
    if circumstances.replayed:
        yield (
            f"A worker of the executor died, so {counted(circumstances.replayed, 'game')} "
            "had to be played with each bot in a process of its own."
        )
    if not played:
        yield "No game was played, as fewer than two of the players could be loaded."
    elif not has_enough_openings(played):
        yield (
            f"Too few openings (a player had only {_fewest_openings(played)}) to trust the "
            f"ranking, so no intervals are shown. Play more games: each player needs "
            f"{_ENOUGH_OPENINGS} different openings."
        )
    if played and circumstances.is_uneven:
        yield "The number of games is odd, so one player of each pair was Coral once more."
    if unused := circumstances.unused_openings:
        yield f"{counted(unused, 'opening')} of the list went unused: each takes 2 games a pair."
    winners = {each.opening: each.best_play for each in opening_records(played)}
    for name in circumstances.perfect:
        own = [each for each in played if name in (each.coral, each.gold)]
        rivals = [Color.GOLD if each.coral == name else Color.CORAL for each in own]
        doomed = [a for a, rival in zip(own, rivals, strict=True) if winners[a.opening] == rival]
        if doomed:
            lost = sum(each.winner not in (name, None) for each in doomed)
            yield (
                f"The opening left {name} a lost position in {len(doomed)} of its "
                f"{counted(len(own), 'game')}, and it lost {lost} of those. "
                "Balanced openings are all proved draws."
            )
