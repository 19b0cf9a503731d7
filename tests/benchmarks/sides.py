"""A release and this checkout, each in a process of its own, for benchmarks that compare them."""

import multiprocessing
import os
import subprocess
import sys
import tempfile
from contextlib import ExitStack, contextmanager
from pathlib import Path

ROOT = Path(__file__).parent.parent.parent


def _use(folder):
    sys.path.insert(0, str(folder))
    os.environ["TILTFOUR_PROOF_CACHE_MIB"] = "0"


def package_folder():
    import tiltfour_widget as t4

    return Path(t4.__file__).parent.parent


def _load_engine():
    import tiltfour_widget as t4

    t4.solve(t4.Position.from_moves("4453L"), book=False)


@contextmanager
def both_sides(commit):
    """A pool of one process for the commit, and one for this checkout. They keep no proofs."""
    with tempfile.TemporaryDirectory() as released, ExitStack() as stack:
        subprocess.run(["git", "clone", "-q", "--no-checkout", ROOT, released], check=True)
        subprocess.run(["git", "checkout", "-q", commit], cwd=released, check=True)

        def start(folder):
            pool = multiprocessing.get_context("spawn").Pool(1, _use, [folder])
            if not stack.enter_context(pool).apply(package_folder).samefile(folder):
                sys.exit("a benchmark of two sides must import the package only inside functions")
            pool.apply(_load_engine)
            return pool

        yield [start(released), start(ROOT)]
