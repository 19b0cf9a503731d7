"""Whether reading takes time in proportion to the text: `python -m tests.benchmarks.reading`.

Each text repeats a short piece, after an opening that leads it into one of the readers.
"""

import itertools
import time
import warnings
from contextlib import suppress

import tiltfour_widget as t4

SHORT, LONG = 8_000, 64_000
BOARD = ".......\n" * 5 + "...X...\n"
OPENINGS = ["", "Title ", "4 ", "4 {", "Moves: ", '[A "b"]\n', '[A "', "[", '{"moves": ', BOARD]
OPENINGS += ["game,moves\n", "ply,move\n", "https://a.org/?pos=", "title = ", "['a' "]
PIECES = [
    *" \n\t.,-/|*1a\"'[{(\\:#",
    "4 ",
    "4\n",
    "a\n",
    "*\n",
    "a ",
    "a.",
    "a: ",
    "1. ",
    "(3)",
    "{}",
]
PIECES += ["0,", "1,4\n", '[A "b"]\n', "[4]\n", "4453 -1\n", BOARD + "\n", "1-0 ", "x to move "]
PIECES += ["https://a.org/?pos=4\n", "a.org/ ", "b," * 42 + "win\n", "Game 1: 444\n", '"4",']


def seconds(read, text):
    started = time.process_time()
    with suppress(t4.NotationError, t4.IllegalMoveError, t4.LessonError):
        read(text)
    return time.process_time() - started


def main():
    warnings.simplefilter("ignore", t4.NotationWarning)
    rows = []
    for opening, piece in itertools.product(OPENINGS, PIECES):
        read = t4.Lesson.parse if opening.startswith("title") else t4.Game.parse
        ending = "]" if opening in ("[", "['a' ") else "x"  # only a closed list is parsed
        texts = [opening + piece * (length // len(piece)) + ending for length in (SHORT, LONG)]
        short, long = (seconds(read, text) for text in texts)
        if long > 0.02 and long > 1.5 * short * LONG / SHORT:  # once more, against noise
            short, long = (min(seconds(read, text) for _ in range(3)) for text in texts)
        rows.append((long / max(short, 0.002), long, opening, piece))
    print(f"{len(rows)} texts, each at {SHORT:,} and {LONG:,} characters. 8x is in proportion.")
    for ratio, long, opening, piece in [*sorted(rows)[-8:], max(rows, key=lambda row: row[1])]:
        print(f"{ratio:5.1f}x {long:7.3f} s  {opening!r:.30} + {piece!r:.30}")


if __name__ == "__main__":
    main()
