"""Plays a contest's games, and keeps those that finished whatever happens to the others."""

import random
from collections.abc import Sequence
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import ExitStack, closing
from functools import partial
from itertools import combinations
from typing import Any

from ..players.bot import caution_about
from ..players.bot_files import IsolatedBot
from ..players.player import Player
from ..rules.terms import Variant
from ..support.bars import new_bar
from ..support.batch import as_they_finish, copier
from ..support.quotas import usable_cores
from .games import Entrant, Played, play_game


class RoundRobin:
    """Each pair plays a game for each of the `seeds`, and two in a row share an opening.

    Normally it goes round by round, so that an interrupted contest is still fair, and each pair has
    its own luck. `as_released` keeps the seeded results of the first release: it goes pair by pair,
    and all pairs have the same seeds.
    """

    def __init__(
        self,
        entrants: Sequence[Entrant],
        variant: Variant,
        openings: Sequence[str],
        seeds: Sequence[int],
        seconds: float | None,
        as_released: bool,
    ) -> None:
        self._entrants = list(entrants)
        self._variant, self._openings, self._seeds = variant, openings, seeds
        self._seconds = seconds
        self._as_released = as_released or len(entrants) == 2
        pairs = combinations(range(len(entrants)), 2)
        self._fixtures = [(pair, n) for pair in pairs for n in range(len(seeds))]
        self._played: dict[int, Played] = {}
        self.replayed = 0  # after a worker died

    @property
    def played(self) -> list[Played]:
        return [self._played[index] for index in sorted(self._played)]

    @property
    def unplayed(self) -> int:
        return len(self._fixtures) - len(self._played)

    def play(self, executor: Executor | None, progress: bool) -> None:
        """An interrupt ends it, and is raised only if no game has finished."""
        with ExitStack() as stack:
            stack.callback(self._end_processes)
            note = caution_about(*(each.player for each in self._entrants))
            options = {"total": len(self._fixtures), "unit": "game", "postfix": note}
            bar = stack.enter_context(new_bar(**options)) if progress else None
            try:
                self._play_the_rest(executor, bar)
                if self.unplayed:
                    # The executor does not say whose move killed the worker. These processes do.
                    self.replayed = self.unplayed
                    self._entrants = [_isolated(each) for each in self._entrants]
                    pool = stack.enter_context(ThreadPoolExecutor(usable_cores()))
                    self._play_the_rest(pool, bar)
            except KeyboardInterrupt:
                if not self._played:
                    raise

    def _play_the_rest(self, executor: Executor | None, bar: Any) -> None:
        left = [index for index in range(len(self._fixtures)) if index not in self._played]
        if not self._as_released:
            left.sort(key=lambda index: self._fixtures[index][1] // 2)
        tasks = [self._task(*self._fixtures[index]) for index in left]
        with closing(as_they_finish(tasks, executor, skip_lost=True)) as finished:
            for place, played in finished:
                self._played[left[place]] = played
                if bar is not None:
                    bar.update()

    def _task(self, pair: tuple[int, int], n: int) -> partial[Played]:
        coral, gold = self._entrants[pair[n % 2]], self._entrants[pair[1 - n % 2]]
        opening, seed = self._openings[n // 2], self._seeds[n]
        if not self._as_released:
            seed = random.Random(ascii((seed, coral.name, gold.name))).getrandbits(32)
        return partial(play_game, coral, gold, self._variant, opening, seed, self._seconds)

    def _end_processes(self) -> None:
        for each in self._entrants:
            if isinstance(each.player, IsolatedBot):
                each.player.end_idle_processes()


def _isolated(entrant: Entrant) -> Entrant:
    if isinstance(entrant.player, str | Player | IsolatedBot):
        return entrant
    return entrant._replace(player=IsolatedBot(entrant.name, copier(entrant.player)))
