"""`match` and `tournament`."""

import random
from collections.abc import Iterable, Mapping, Sequence
from concurrent.futures import Executor
from functools import partial
from itertools import combinations, count, islice

from ..players.bot import BOT_SECONDS, caution_about
from ..players.roster import Opponent, label_of, seed_or_random
from ..rules.terms import Variant
from ..support.arguments import check_seconds, whole_number
from ..support.batch import run_all
from .games import LONGEST_OPENING, Entrant, Played, openings, play_game
from .results import Match, Tournament


def match(
    a: Opponent,
    b: Opponent,
    games: int = 100,
    seed: int | None = None,
    *,
    variant: Variant | str = Variant.TILT,
    opening_plies: int = 4,
    seconds: float | None = BOT_SECONDS,
    executor: Executor | None = None,
    progress: bool = True,
) -> Match:
    """Play `a` against `b`, each a name or a function from a `Position` to a move.

    Each opening, of `opening_plies` random drops, is played from both sides. A function that
    raises, makes an illegal move or takes more than `seconds` for one forfeits that game.
    """
    entrants, seed = _enter([a, b]), seed_or_random(seed)
    played = _round_robin(
        entrants, games, seed, variant, opening_plies, seconds, executor, progress
    )
    return Match([each.name for each in entrants], played, seed)


def tournament(
    players: Iterable[Opponent] | Mapping[str, Opponent],
    games: int = 20,
    seed: int | None = None,
    *,
    variant: Variant | str = Variant.TILT,
    opening_plies: int = 4,
    seconds: float | None = BOT_SECONDS,
    executor: Executor | None = None,
    progress: bool = True,
) -> Tournament:
    """A `match` of `games` for every pair, all on the same openings. A dict names its players."""
    entrants, seed = _enter(players), seed_or_random(seed)
    played = _round_robin(
        entrants, games, seed, variant, opening_plies, seconds, executor, progress
    )
    return Tournament([each.name for each in entrants], played, seed)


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
        entrants[name] = Entrant(name, player)
    if len(entrants) < 2:
        raise ValueError(f"a tournament needs at least two players, not {len(entrants)}")
    return list(entrants.values())


def _round_robin(
    entrants: Sequence[Entrant],
    games: int,
    seed: int,
    variant: Variant | str,
    opening_plies: int,
    seconds: float | None,
    executor: Executor | None,
    progress: bool,
) -> list[Played]:
    games, variant = whole_number("games", games, 1), Variant(variant)
    plies = whole_number("opening_plies", opening_plies, 0, LONGEST_OPENING)
    check_seconds(seconds)
    lines = list(islice(openings(variant, plies, seed), (games + 1) // 2))
    dice = random.Random(f"games {seed}")
    seeds = [dice.getrandbits(32) for _ in range(games)]
    tasks = [
        partial(play_game, pair[n % 2], pair[1 - n % 2], variant, lines[n // 2], seeds[n], seconds)
        for pair in combinations(entrants, 2)
        for n in range(games)
    ]
    note = caution_about(*(each.player for each in entrants))
    return run_all(tasks, executor, "game", progress, note)
