"""Games of the library as files that `Game.load_all` reads, and a file's games into it."""

import datetime
import hashlib
import sqlite3
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field

from ..notation.common.source import Options, Reading
from ..notation.reader import as_several, game_of, read_bytes
from ..notation.text import MAX_COLLECTION_LENGTH, MAX_TEXT_LENGTH
from ..rules.errors import NotationError
from ..rules.game import Game
from ..rules.tree import line_through, walk
from ..support.printing import printable
from ..support.steps import Delay, Steps
from .library import Library
from .record import Record, stamp
from .record_tags import TagError, date_in, is_tagged, named_as_in, tagged, untagged, with_notes_of
from .saver import announce

BATCH = 250
_BETWEEN_BATCHES = Delay(0.01)  # in which another kernel can save a move


def export_games(
    library: Library,
    ids: Sequence[str],
    progress: Callable[[int], None] = lambda _: None,
    leave_out: Callable[[Record], None] = lambda _: None,
) -> Steps[list[bytes]]:
    """The games with these `ids`, in that order. It is one file, unless no reader would take it.

    Each damaged game goes to `leave_out`.
    """
    files = [bytearray()]
    for first in range(0, len(ids), BATCH):
        batch = ids[first : first + BATCH]
        found = {each.id: each for each in library.with_ids(batch)}
        if len(found) < len(batch) and library.cause:
            raise OSError(library.cause)  # or a part would pass for the whole
        for record in filter(None, map(found.get, batch)):
            if not (text := _text_of(record)):
                leave_out(record)
            if len(files[-1]) + len(text) > MAX_COLLECTION_LENGTH:
                files.append(bytearray())
            files[-1] += text
            yield None
        progress(first + len(batch))
    return [bytes(each) for each in files if each]


def _text_of(record: Record) -> bytes:
    """Empty if it is damaged."""
    with suppress(ValueError):
        if record.is_plausible:
            return f"{tagged(record)}\n".encode()
    return b""


@dataclass
class Plan:
    """What an import will do, and what it has had to assume. It writes only once all is read."""

    new: list[Record] = field(default_factory=list)
    skipped: int = 0
    deleted: int = 0  # of those skipped
    copies: int = 0  # of those that are new: versions of a known game that hold something more
    undated: int = 0  # likewise
    undecided: int = 0  # likewise: the board shows no end, whatever the text may say
    misfits: list[str] = field(default_factory=list)  # why a game's tags were not believed
    guesses: list[str] = field(default_factory=list)
    # Only a backup has these.
    continued: list[tuple[Record, Record]] = field(default_factory=list)  # as it is, and will be
    damaged: int = 0
    merge: Callable[[sqlite3.Connection], None] | None = None  # of all that is not a game

    def take(self, record: Record, known: dict[str, Record]) -> bool:
        """Says whether it is new."""
        here = known.get(record.id)
        if here and here != record and (here.is_damaged or adds_to(here, record)):
            # Not as the same kind, or a game that was played once would count twice.
            record = _foreign(record.game(), record.date, Counter())
        if record.id in known:
            self.skipped += 1
            self.deleted += known[record.id].is_deleted and not record.is_deleted
            return False
        known[record.id] = record
        self.new.append(record)
        self.copies += here is not None
        return True


def plan_import(
    library: Library,
    data: bytes,
    now: datetime.datetime,
    progress: Callable[[int], None] = lambda _: None,
) -> Steps[Plan]:
    """It changes nothing, and raises `NotationError` or `IllegalMoveError` over a bad file."""
    plan = Plan()
    known = {each.id: each for each in library.find("true")}
    repeats: Counter[str] = Counter()
    readings = as_several((yield from read_bytes(data, Options(), MAX_COLLECTION_LENGTH)))
    for number, reading in enumerate(readings, 1):
        game, misfit = _storable(reading, number), None
        try:
            record = untagged(game) if is_tagged(game) else None
        except TagError as error:
            record, misfit = None, f"in game {number:,}, {error}"
        is_foreign = record is None
        record = record or _foreign(game, now, repeats)
        if len(record.notes) > MAX_TEXT_LENGTH:
            limit = f"the limit of {MAX_TEXT_LENGTH:,} characters"
            raise NotationError(f"game {number:,} is longer than {limit}")
        if plan.take(record, known):
            plan.guesses += reading.guesses
            plan.misfits += filter(None, [misfit])
            plan.undated += is_foreign and not date_in(game)
            plan.undecided += is_foreign and bool(record.moves) and not record.ending
        if not number % BATCH:
            progress(number)
        yield None
    return plan


def carry_out(library: Library, plan: Plan) -> Steps[None]:
    """It loses nothing, so after a stop it can be run again."""
    for first in range(0, len(plan.new), BATCH):
        library.add(plan.new[first : first + BATCH])
        yield _BETWEEN_BATCHES
    library.save_all(plan.continued)
    if plan.merge:
        library.write(plan.merge)
        announce(library.path)


def adds_to(here: Record, other: Record) -> bool:
    """Whether the other has a move or a comment that is not here."""
    if (here.start, here.moves, here.notes) == (other.start, other.moves, other.notes):
        return False
    held = {(node.moves, text) for node in walk(here.game().root) for text in ("", node.comment)}
    brought = {(node.moves, node.comment) for node in walk(other.game().root)}
    return here.start != other.start or not brought <= held


def _storable(reading: Reading, number: int) -> Game:
    game = game_of(reading)
    game.tags = {name: printable(text) for name, text in game.tags.items()}
    for node in walk(game.root) if reading.comments else ():
        node.comment = printable(node.comment)
    for name in game.tags:
        if not name[0].isascii():  # the reader lets a few such letters by, and the writer none
            raise NotationError(f"game {number:,}: the tag {name:.40} must begin with A to Z")
    return game


def _foreign(game: Game, now: datetime.datetime, repeats: Counter[str]) -> Record:
    """Its id comes from its text, and from how often the file has held that text before."""
    text = str(game)
    repeats[text] += 1
    id = hashlib.sha256(f"{repeats[text]} {text}".encode()).hexdigest()[:16]
    record = Record(id=id, kind="imported", began=date_in(game) or stamp(now), is_offered=False)
    return with_notes_of(named_as_in(record, game).with_line(line_through(game.root)), game)
