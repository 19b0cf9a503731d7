"""Each object file that this machine can run. CI also runs this under Wine and QEMU."""

import sys
import zlib

import llvmlite.binding as llvm
import numpy as np
import pytest

import tiltfour_widget as t4
from tiltfour_widget.engine.backends import DEFAULT_BACKEND
from tiltfour_widget.engine.backends.native import backend
from tiltfour_widget.engine.backends.native.backend import this_processor
from tiltfour_widget.engine.backends.native.targets import fitting
from tiltfour_widget.workshop.position_files import read_cases

from .. import oracle
from ..browser.pyodide import engine_work

ARCHITECTURE, FEATURES = this_processor()
SYSTEMS = [sys.platform]
if sys.platform == "linux":  # which can run all that pass arguments in the same registers
    SYSTEMS += ["darwin"] if ARCHITECTURE == "x86_64" else ["darwin", "win32"]
RUNNABLE = [each for system in SYSTEMS for each in fitting(system, ARCHITECTURE, FEATURES)]

# They change only with the search itself, and are the same on every machine.
TOTALS = {
    "tilt": ("win", 5, "5", 103705),
    "classic": ("loss", 30, "3", 44475),
    "growing": (19, "7", 246620, 16),
    "scores": 3804054862,
    "steps": 4165296143,
}


def checksum(value):
    return zlib.crc32(repr(value).encode())


def totals():
    """Between them they use every kernel."""
    cases = read_cases(oracle.FOLDER / "tilt-middle.txt", 12)
    tilt = engine_work.solved("tilt", [case.moves for case in cases])
    assert [plies for _, plies, _, _ in tilt] == [case.plies for case in cases]
    env, steps = t4.VectorEnv(8), []
    for step in range(40):
        seen, *arrays, info = env.step((np.arange(8) * step + step // 3) % 9)
        steps += [each.tolist() for each in (*seen.values(), *arrays, *info.values())]
    return {
        "tilt": tilt[-1],
        "classic": engine_work.solved("classic", ["444444123256"])[-1],
        "growing": engine_work.solved_across_growths("4453L")[0],
        "scores": checksum(engine_work.ranked("tilt", ["4453", "44L5"])),
        "steps": checksum(steps),
    }


@pytest.mark.parametrize("target", RUNNABLE, ids=lambda target: target.file.stem)
def test_it_gives_the_same_values_and_visits_the_same_nodes(target, monkeypatch):
    if target.system != sys.platform:
        monkeypatch.setattr(llvm, "get_process_triple", lambda: target.triple)
    monkeypatch.setattr(backend, "object_for_this_machine", lambda: target.file)
    monkeypatch.setattr(DEFAULT_BACKEND, "_kernels", None)
    assert totals() == TOTALS
