"""This checkout against a release: `python -m tests.benchmarks.release COMMIT [SET[:COUNT] ...]`.

Each side is a process with one thread, no book and its default table, which is new for each set.
They take turns at each position, so that a busy spell slows both. On a machine with AVX-512 both
are compiled for AVX2. The sets are files in `../shared/positions/`.
"""

import multiprocessing
import os
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack, contextmanager
from pathlib import Path

ROOT = Path(__file__).parent.parent.parent
AVX2 = {"NUMBA_CPU_NAME": "haswell", "NUMBA_CPU_FEATURES": "+avx2,+bmi,+bmi2,+popcnt,+lzcnt"}
SETS = (
    "tilt-spent",
    "tilt-opening",
    "tilt-middle",
    "classic-middle-medium",
    "classic-begin-medium:200",
    "classic-begin-hard:10",
)


def _use(folder, variables):
    sys.path.insert(0, str(folder))
    os.environ.update(variables)


def _package_folder():
    import tiltfour_widget as t4

    return Path(t4.__file__).parent.parent


def _megabytes_after_a_hint():
    """With a widget open, and a short search that loads the engine and makes the table."""
    import psutil

    import tiltfour_widget as t4

    widget = t4.Play("cat")
    t4.solve(t4.Position.from_moves("4453L"), book=False)
    time.sleep(2)  # the table's pages are touched in the background
    widget.close()
    memory = psutil.Process().memory_info()
    return memory.rss / 1e6, (memory.rss - getattr(memory, "shared", 0)) / 1e6


def _start_afresh():
    import tiltfour_widget as t4

    t4.set_table_size()


def _timed_solve(moves, variant):
    import tiltfour_widget as t4

    position, began = t4.Position.from_moves(moves, variant), time.perf_counter()
    plies = t4.solve(position, threads=1, book=False, progress=False).plies
    return time.perf_counter() - began, plies


def compare(sides, name):
    from tiltfour_widget.workshop.position_files import read_cases

    stem, _, count = name.partition(":")
    cases = read_cases(ROOT.parent / f"shared/positions/{stem}.txt", int(count) if count else None)
    totals = [0.0] * len(sides)
    for side in sides:
        side.apply(_start_afresh)
    for case in cases:
        for index, side in enumerate(sides):
            seconds, plies = side.apply(_timed_solve, (case.moves, str(case.position.variant)))
            if plies != case.plies:
                sys.exit(f"{case.moves} gave {plies} plies, not {case.plies}")
            totals[index] += seconds
    print(f"{name:28} {totals[0]:8.1f} s {totals[1]:8.1f} s {totals[0] / totals[1]:7.2f}x")


def _processor_variables():
    import llvmlite.binding as llvm

    return AVX2 if llvm.get_host_cpu_features().get("avx512f") else {}


@contextmanager
def both_sides(commit, variables=()):
    """A pool of one process for the commit, and one for this checkout."""
    variables = dict(variables) | _processor_variables()
    with tempfile.TemporaryDirectory() as released, ExitStack() as stack:
        subprocess.run(["git", "clone", "-q", "--no-checkout", ROOT, released], check=True)
        subprocess.run(["git", "checkout", "-q", commit], cwd=released, check=True)

        def start(folder):
            pool = multiprocessing.get_context("spawn").Pool(1, _use, (folder, variables))
            if not stack.enter_context(pool).apply(_package_folder).samefile(folder):
                sys.exit("a benchmark of two sides must import the package only inside functions")
            return pool

        for folder in released, ROOT:  # a process that compiles holds more memory
            start(folder).apply(_timed_solve, ("4453L", "tilt"))
        yield [start(released), start(ROOT)]


def main(commit, *sets):
    with both_sides(commit) as sides:
        processor = "AVX2" if _processor_variables() else "This processor"
        print(f"{processor:28} {commit:>10} {'now':>10}    speed")
        sizes = zip(*(side.apply(_megabytes_after_a_hint) for side in sides), strict=True)
        for name, both in zip(["Memory after a hint", "Of that, not shared"], sizes, strict=True):
            print(f"{name:28}", *(f"{each:7.0f} MB" for each in both))
        for name in sets or SETS:
            compare(sides, name)


if __name__ == "__main__":
    main(*sys.argv[1:])
