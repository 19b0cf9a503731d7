"""A class of thirty bot files: `python -m tests.benchmarks.tournament [SITE]`."""

import sys
import tempfile
import time
from pathlib import Path

import psutil

import tiltfour_widget as t4

BOT = "import random\n\ndef bot(position):\n    return random.choice(position.legal_moves)\n"


def timed(work):
    started = time.perf_counter()
    return work(), time.perf_counter() - started


def main():
    with tempfile.TemporaryDirectory() as folder:
        for number in range(30):
            Path(folder, f"student_{number}.py").write_text(BOT)
        bots, seconds = timed(lambda: t4.load_bots(folder))
        memory = sum(each.memory_full_info().uss for each in psutil.Process().children())
        print(f"Loading: {seconds:.1f} s, {memory / 1e6 / len(bots):.0f} MB a bot")
        result, seconds = timed(lambda: t4.tournament(bots, 10, seed=1, progress=False))
        moves = sum(row.moves for row in result.times)
        print(f"{len(result.games)} games: {seconds:.0f} s, {seconds / moves * 1e3:.2f} ms a move")
        site = Path(sys.argv[1] if sys.argv[1:] else Path(folder, "site"))
        _, seconds = timed(lambda: result.to_site(site))
        size = sum(path.stat().st_size for path in site.rglob("*") if path.is_file())
        print(f"The site: {seconds:.1f} s, {size / 1e6:.0f} MB")


if __name__ == "__main__":
    main()
