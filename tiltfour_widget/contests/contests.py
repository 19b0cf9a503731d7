"""`match` and `tournament`."""

import secrets
import warnings
from collections.abc import Iterable, Mapping, Sequence
from concurrent.futures import Executor
from itertools import count
from math import comb
from typing import TypeVar

from ..players.bots.bot import BOT_SECONDS
from ..players.bots.files import IsolatedBot
from ..players.character import Perfect
from ..players.roster import Opponent, label_of, player_for, seed_or_random
from ..rules.terms import Variant
from ..support.arguments import check_seconds, whole_number
from ..support.batch import MOST_AT_ONCE, check_executor
from .games import Entrant
from .openings import LONGEST_OPENING, Openings, supply
from .remarks import Circumstances, interruption
from .results import Match, Tournament
from .round_robin import RoundRobin

Results = TypeVar("Results", Match, Tournament)


def match(
    a: Opponent,
    b: Opponent,
    games: int = 100,
    seed: int | None = None,
    *,
    variant: Variant | str = Variant.TILT,
    openings: Openings = "random",
    opening_plies: int = 4,
    seconds: float | None = BOT_SECONDS,
    executor: Executor | None = None,
    progress: bool = True,
) -> Match:
    """Play `a` against `b`, each a name or a function from a `Position` to a move.

    Each opening is played from both sides. `openings` is "random" drops, "balanced" ones that are
    proved draws, or a list of moves. A function that raises, makes an illegal move or takes more
    than `seconds` for one forfeits that game. An interrupt returns the games that have finished.
    """
    settings = variant, openings, opening_plies, seconds, executor, progress
    return _hold(Match, _enter([a, b]), games, seed, *settings)


def tournament(
    players: Iterable[Opponent] | Mapping[str, Opponent],
    games: int = 20,
    seed: int | None = None,
    *,
    variant: Variant | str = Variant.TILT,
    openings: Openings = "random",
    opening_plies: int = 4,
    seconds: float | None = BOT_SECONDS,
    executor: Executor | None = None,
    progress: bool = True,
) -> Tournament:
    """A `match` of `games` for every pair. A dict names its players."""
    settings = variant, openings, opening_plies, seconds, executor, progress
    return _hold(Tournament, _enter(players), games, seed, *settings)


def _enter(players: Iterable[Opponent] | Mapping[str, Opponent]) -> list[Entrant]:
    if isinstance(players, str) or not isinstance(players, Iterable):
        raise TypeError(f"players must be a list or a dict, not {type(players).__name__}")
    named = players.items() if isinstance(players, Mapping) else ((None, each) for each in players)
    entrants: dict[str, Entrant] = {}
    for given, player in named:
        label = label_of(player)
        stem = label if given is None else str(given)
        names = (f"{stem} {number}" if number > 1 else stem for number in count(1))
        name = next(name for name in names if name not in entrants)
        entrants[name] = Entrant(name, player, secrets.token_hex(8))
    if len(entrants) < 2:
        raise ValueError(f"a tournament needs at least two players, not {len(entrants)}")
    return list(entrants.values())


def _hold(
    kind: type[Results],
    entrants: Sequence[Entrant],
    games: int,
    seed: int | None,
    variant: Variant | str,
    openings: Openings,
    opening_plies: int,
    seconds: float | None,
    executor: Executor | None,
    progress: bool,
) -> Results:
    seed, variant = seed_or_random(seed), Variant(variant)
    games = whole_number("games", games, 1, MOST_AT_ONCE // comb(len(entrants), 2))
    plies = whole_number("opening_plies", opening_plies, 0, LONGEST_OPENING)
    check_seconds(seconds)
    check_executor(executor)
    offered = supply(openings, variant, plies, seed)

    files = {name: bot for name, bot, _ in entrants if isinstance(bot, IsolatedBot)}
    faults = {name: bot.load_fault for name, bot in files.items() if bot.load_fault}
    # In a tournament its forfeits would lift every score. A match has nothing else to show.
    playing = [each for each in entrants if kind is Match or each.name not in faults]
    contest = RoundRobin(playing, games, variant, offered, seed, seconds)
    contest.play(executor, progress)

    unused = len(offered) - (games + 1) // 2 if isinstance(offered, list) else 0
    circumstances = Circumstances(
        unplayed=contest.unplayed,
        replayed=contest.replayed,
        games=games,
        is_uneven=games % 2 == 1,
        unused_openings=max(0, unused),
        perfect=tuple(name for name, each, _ in entrants if _is_perfect(each)),
        load_faults={name: (fault.reason, fault.trace) for name, fault in faults.items()},
        load_used_engine=tuple(name for name, bot in files.items() if bot.load_used_engine),
        load_output={name: bot.load_output for name, bot in files.items()},
    )
    if contest.unplayed:
        warnings.warn(interruption(len(contest.played), contest.unplayed), RuntimeWarning, 3)
    return kind([each.name for each in entrants], contest.played, seed, circumstances)


def _is_perfect(player: Opponent) -> bool:
    return isinstance(player_for(player, 0), Perfect)
