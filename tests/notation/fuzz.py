"""Fuzzes the readers with atheris, outside CI: `python -m tests.notation.fuzz -max_total_time=300`.

Only our own errors may come out, and whatever is read must load again from its saved text.
"""

import random
import sys
import tempfile
import warnings
from contextlib import suppress
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["tiltfour_widget"]):
    import tiltfour_widget as t4
    from tiltfour_widget.lessons.lesson import read_lesson

from . import writers


def read(data):
    first_column = len(data) % 2
    with suppress(t4.NotationError, t4.IllegalMoveError):
        game = t4.Game.parse(data, first_column=first_column)
        assert t4.Game.parse(str(game)) == game
    with suppress(t4.NotationError, t4.IllegalMoveError):
        t4.Position.from_moves(data, first_column=first_column)
    if b"title" in data:
        with suppress(t4.LessonError):
            read_lesson(data)


def write_seeds(folder):
    dice, here = random.Random(0), Path(__file__).parent
    for form in (writers.FORMS + writers.CLASSIC_FORMS) * 8:
        text = form(writers.random_game(dice, "classic"), dice)
        (folder / f"{dice.random()}").write_text(text, encoding="utf-8")
    for path in *here.glob("inputs/*"), *here.parent.glob("stored/*.t*"):
        (folder / path.name).write_bytes(path.read_bytes())


if __name__ == "__main__":
    warnings.simplefilter("ignore", t4.NotationWarning)
    with tempfile.TemporaryDirectory() as corpus:
        write_seeds(Path(corpus))
        atheris.Setup([*sys.argv, "-max_len=2000", "-timeout=5", corpus], read)
        atheris.Fuzz()
