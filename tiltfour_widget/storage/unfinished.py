"""Reads the files in which earlier releases kept unfinished games."""

import datetime
import hashlib
from contextlib import suppress
from pathlib import Path

from ..rules.game import Game
from ..rules.terms import Color
from ..rules.tree import line_through
from .record import Record, stamp

FOLDER = "unfinished"


def unfinished_games(folder: Path) -> dict[Path, Record]:
    """The oldest first. Files that cannot be read are left out."""
    found = []
    with suppress(OSError):
        for path in folder.glob("*.t4"):
            with suppress(OSError, ValueError, KeyError, OverflowError):
                found.append((path.stat().st_mtime_ns, path, _read(path)))
    return {path: record for _, path, record in sorted(found, key=lambda each: each[0])}


def _read(path: Path) -> Record:
    game = Game.load(path)
    opponent, side = game.tags["Opponent"], Color(game.tags["Side"])
    record = Record(
        # The same each time, so that a file which cannot be removed is taken in only once.
        id=hashlib.sha256(f"{path.name!a}{game}".encode()).hexdigest()[:16],
        kind="computer" if opponent else "friend",
        began=stamp(datetime.datetime.fromtimestamp(path.stat().st_mtime, datetime.UTC)),
        help="unknown" if game.tags["Helped"] == "yes" else "",
        from_empty_board=game.tags["FromEmptyBoard"] == "yes",
    ).with_line(line_through(game.root))
    return record.against(opponent, side) if opponent else record
