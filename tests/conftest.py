import os
import signal
import subprocess
import sys
import textwrap
from pathlib import Path

import pytest
from hypothesis import settings

import tiltfour_widget as t4

pytest_plugins = ["tests.helpers.platforms"]

ROOT = Path(__file__).parent.parent

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")

# A run in the background ignores interrupts, and the tests of interrupts would never end.
signal.signal(signal.SIGINT, signal.default_int_handler)

# So that no test, and no kernel that one starts, listens on a real network or names a real service.
os.environ |= {
    "TILTFOUR_ADDRESS": "127.0.0.1",
    "TILTFOUR_BROKER": "ws://127.0.0.1:9/",
    "TILTFOUR_ICE_SERVERS": "",
    "TILTFOUR_GUEST_PAGE": "",
}
os.environ.pop("TILTFOUR_SITE", None)
os.environ["TILTFOUR_PROOF_CACHE_MIB"] = "0"  # or one run would answer the next one's searches
os.environ["OPENBLAS_NUM_THREADS"] = "1"  # numpy's threads would spin against the other worker


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Plain `pytest` needs Python alone. The tests that share a browser go to one worker."""
    for item in items:
        if item.path.parent.parent.name == "browser":
            item.add_marker(pytest.mark.slow)
            item.add_marker(pytest.mark.xdist_group(item.path.parent.name))


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test touches the user's own progress."""
    monkeypatch.setenv("TILTFOUR_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture
def unsolved():
    """Moves whose result takes 100 million nodes, and an empty table so that none is done yet."""
    t4.set_table_size()
    return "1LR6"


def run_python(code, cwd=ROOT, prefix=(), **environment):
    """What a fresh process prints. It must end cleanly."""
    command = [*prefix, sys.executable, "-c", textwrap.dedent(code)]
    environment = os.environ | {name: str(value) for name, value in environment.items()}
    done = subprocess.run(
        command, cwd=cwd, env=environment, capture_output=True, text=True, timeout=300
    )
    assert done.returncode == 0, done.stderr
    return done.stdout.strip()
