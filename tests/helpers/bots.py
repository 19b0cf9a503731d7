"""Bots that several tests play. Nothing here may need pandas, which the run under Wine lacks."""

import random
import sys
import textwrap
import threading
import traceback

WIN_OVER_OWL = "44434244222R31135144575"  # Coral's and Owl's moves, with seed 0

RANDOM = """
    import random

    def bot(position):
        return random.choice(position.legal_moves)
"""


def anything(position):
    return random.choice(position.legal_moves)


def first(position):
    return position.legal_moves[0]


def spins(position):
    while True:
        pass


def bot_threads():
    return [thread for thread in threading.enumerate() if thread.name == "tiltfour-bot"]


def main_thread_waits():
    """For an answer or for a game, and not for a thread to start."""
    frame = sys._current_frames()[threading.main_thread().ident]
    calls = [each.name for each in traceback.extract_stack(frame)]
    return calls[-1] == "wait" and "start" not in calls


def write(folder, **files):
    folder.mkdir(exist_ok=True)
    for name, text in files.items():
        (folder / f"{name}.py").write_text(textwrap.dedent(text), encoding="utf-8")
    return folder
