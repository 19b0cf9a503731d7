"""`tiltfour tournament`: every bot of a class against every other."""

import argparse
import sys
import warnings
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext
from itertools import count
from pathlib import Path

from ..contests.contests import tournament
from ..contests.openings import KINDS, Openings, read_opening
from ..contests.results import Tournament
from ..contests.results_site import results_folder
from ..notation.text import read_file, tidy
from ..players.bots.files import load_bots
from ..players.roster import Opponent, opponent
from ..rules.terms import Variant
from ..support.printing import without_terminal_codes

_SITE = "tournament-results"


def run(options: argparse.Namespace) -> int:
    site = options.site.expanduser() if options.site else _unused_folder()
    folder = results_folder(site)  # refused now, and not after hours of play
    openings = _openings(options.openings, Variant(options.variant))
    for name in options.opponents:
        opponent(name)
    print("tiltfour: the bots run with your rights: this is no sandbox", file=sys.stderr)
    bots = load_bots(options.folder, depth=options.depth)
    players: dict[str, Opponent] = {**bots}
    players |= {f"{name} (built in)" if name in bots else name: name for name in options.opponents}
    faults = [f"{name}: {bot.error}" for name, bot in bots.items() if bot.error]
    if (able := len(players) - len(faults)) < 2:
        cause = f"no game was played, as that takes two players, and there is {able or 'none'}"
        raise ValueError(without_terminal_codes("\n".join([cause, *faults])))
    with folder.draft():
        pass  # so it can be written
    pool = ThreadPoolExecutor(options.jobs) if options.jobs > 1 else nullcontext()
    with pool as executor, warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Interrupted")  # the report says it
        result = tournament(
            players,
            options.games,
            options.seed,
            variant=options.variant,
            openings=openings,
            opening_plies=options.opening_plies,
            seconds=options.seconds,
            executor=executor,
            progress=sys.stderr.isatty(),
        )
    try:
        page = result.to_site(site)
    finally:  # neither of the two may cost us the other
        print(without_terminal_codes(_report(result)), flush=True)
    print(f"\nEvery game, fault and bot's output: {page}")
    print(f"The marks: {page.with_name('standings.csv')}")
    return 130 if result.unplayed else 0


def _unused_folder() -> Path:
    names = (f"{_SITE}-{number}" if number > 1 else _SITE for number in count(1))
    return next(path for path in map(Path, names) if not path.exists())


def _openings(given: str, variant: Variant) -> Openings:
    if given in KINDS:
        return given
    if not (path := Path(given).expanduser()).is_file():
        raise ValueError(f"--openings must be random, balanced or a file, not {given!r}")
    lines = tidy(read_file(path)).splitlines()
    return [
        read_opening(line, variant, f"{given}, line {number}")
        for number, line in enumerate(lines, 1)
        if line.strip() and not line.startswith("#")
    ]


def _report(result: Tournament) -> str:
    tables = [result._headline().text(), repr(result.crosstable), repr(result.times)]
    return "\n\n".join([*tables, "\n".join([*result._notes(), f"The seed was {result.seed}."])])
