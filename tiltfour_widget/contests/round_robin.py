"""Plays a contest's games, and keeps those that finished whatever happens to the others."""

import random
from collections.abc import Iterable, Sequence
from concurrent.futures import Executor
from contextlib import ExitStack, closing
from functools import partial
from itertools import combinations, cycle
from typing import NamedTuple

from ..players.bots.bot import caution_about
from ..players.bots.files import IsolatedBot, isolated
from ..rules.terms import Variant
from ..support.bars import new_bar
from ..support.batch import as_they_finish
from .games import Entrant, Played, play_game


class _Fixture(NamedTuple):
    coral: int
    gold: int
    number: int  # among the games of its pair
    opening: str
    seed: int


class RoundRobin:
    """Each game has its own seed, and each pair its own openings, unless they are a list."""

    def __init__(
        self,
        entrants: Sequence[Entrant],
        games: int,
        variant: Variant,
        openings: Iterable[str],
        seed: int,
        seconds: float | None,
    ) -> None:
        self._entrants = list(entrants)
        self._variant, self._seconds = variant, seconds
        self._fixtures: list[_Fixture] = []
        dice = random.Random(f"games {seed}")
        # On the same few openings, what suits a bot there would count once for every rival.
        dealt = cycle(openings)
        for a, b in combinations(range(len(entrants)), 2):
            lines = cycle(openings) if isinstance(openings, list) else dealt
            coral, gold = (a, b) if (b - a) % 2 else (b, a)  # shares out an odd game's first move
            for number in range(games):
                opening = self._fixtures[-1].opening if number % 2 else next(lines)
                self._fixtures.append(_Fixture(coral, gold, number, opening, dice.getrandbits(32)))
                coral, gold = gold, coral
        self._played: dict[_Fixture, Played] = {}
        self.replayed = 0  # after a worker died

    @property
    def played(self) -> list[Played]:
        return [self._played[each] for each in self._fixtures if each in self._played]

    @property
    def unplayed(self) -> int:
        return len(self._fixtures) - len(self._played)

    def play(self, executor: Executor | None, progress: bool) -> None:
        """An interrupt ends it, and is raised only if no game has finished."""
        schedule = sorted(self._fixtures, key=self._round_of)

        def retry(lost: list[int]) -> list[partial[Played]]:
            self.replayed = len(lost)
            self._entrants = [a._replace(player=isolated(a.player)) for a in self._entrants]
            return [self._task(schedule[index]) for index in lost]

        with ExitStack() as stack:
            stack.callback(self._end_processes)
            note = caution_about(*(each.player for each in self._entrants))
            options = {"total": len(schedule), "unit": "game", "postfix": note}
            bar = stack.enter_context(new_bar(**options)) if progress else None
            tasks = [self._task(each) for each in schedule]
            finished = stack.enter_context(closing(as_they_finish(tasks, executor, retry)))
            try:
                for index, played in finished:
                    self._played[schedule[index]] = played
                    if bar is not None:
                        bar.update()
            except KeyboardInterrupt:
                if not self._played:
                    raise

    def _round_of(self, fixture: _Fixture) -> tuple[int, int]:
        """In a round each player meets one rival, so an interrupt finds all about as far along."""
        a, b = sorted(fixture[:2])
        rounds = (len(self._entrants) - 1) | 1  # of an even number, the last meets who is left over
        return fixture.number // 2, (a + (b if b < rounds else a)) % rounds

    def _task(self, fixture: _Fixture) -> partial[Played]:
        coral, gold = self._entrants[fixture.coral], self._entrants[fixture.gold]
        settings = self._variant, fixture.opening, fixture.seed, self._seconds
        return partial(play_game, coral, gold, *settings)

    def _end_processes(self) -> None:
        for each in self._entrants:
            if isinstance(each.player, IsolatedBot):
                each.player.end_idle_processes()
