"""Times the solver beside its peers, each from an empty table, and checks every answer."""

import statistics
import subprocess
import time
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

from ..engine.engine import default_engine
from ..engine.limits import Limits
from ..rules.terms import Variant
from ..support.steps import finish
from .position_files import Case, plies_for_score


class Run(NamedTuple):
    seconds: float
    nodes: int
    answers: list[int]


class Timing(NamedTuple):
    """Medians over the rounds. `speedup` is the peer's time over this one's, round by round."""

    solver: str
    seconds: float
    nodes: int
    speedup: float | None
    wrong: list[str]


def compare(
    cases: Sequence[Case], thread_counts: Sequence[int], rounds: int, baseline: Path | None
) -> Iterator[Timing]:
    peer: dict[str, Callable[[Sequence[Case]], Run]] = {}
    if cases[0].position.variant is Variant.CLASSIC:
        peer = {"bitbully": _run_bitbully} if find_spec("bitbully") else {}
    elif baseline:
        peer = {"baseline": partial(_run_baseline, baseline)}
    solvers = peer | {
        f"ours, {threads} thread{'s' * (threads > 1)}": partial(_run_ours, threads)
        for threads in thread_counts
    }
    results = [[run(cases) for run in solvers.values()] for _ in range(rounds)]
    for index, name in enumerate(solvers):
        runs = [result[index] for result in results]
        ratios = [result[0].seconds / max(result[index].seconds, 1e-9) for result in results]
        pairs = (pair for run in runs for pair in zip(cases, run.answers, strict=True))
        yield Timing(
            name,
            statistics.median(run.seconds for run in runs),
            statistics.median_low(run.nodes for run in runs),
            statistics.median(ratios) if peer and index else None,
            sorted({case.moves for case, answer in pairs if answer != case.plies}),
        )


def _run_ours(threads: int, cases: Sequence[Case]) -> Run:
    """The path of `solve`, which finds the best move as well as the value."""
    limits = Limits(threads=threads, book=False)
    default_engine().load()
    default_engine().clear_table()
    engine, start = default_engine().separate(), time.perf_counter()
    answers = [finish(engine.solve(case.position, limits)).plies or 0 for case in cases]
    return Run(time.perf_counter() - start, engine.nodes, answers)


def _run_baseline(program: Path, cases: Sequence[Case]) -> Run:
    """It reads moves and prints `moves result plies seconds nodes`, timing itself."""
    moves = "\n".join(case.moves for case in cases)
    done = subprocess.run([program.resolve()], input=moves, capture_output=True, text=True)
    rows = [line.split() for line in done.stdout.splitlines()]
    if done.returncode or [len(row) for row in rows] != [5] * len(cases):
        raise ValueError(
            f"{program} did not print 'moves result plies seconds nodes' for each line"
        )
    seconds, nodes = sum(float(row[3]) for row in rows), sum(int(row[4]) for row in rows)
    return Run(seconds, nodes, [int(row[2]) for row in rows])


def _run_bitbully(cases: Sequence[Case]) -> Run:
    import bitbully

    agent = bitbully.BitBully(opening_book=None)
    boards = [bitbully.Board([int(move) - 1 for move in case.moves.strip("-")]) for case in cases]
    start = time.perf_counter()
    scores = [agent.mtdf(board) for board in boards]
    seconds = time.perf_counter() - start
    answers = list(map(plies_for_score, scores, (case.position.ply for case in cases)))
    return Run(seconds, agent.get_node_counter(), answers)
