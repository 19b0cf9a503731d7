"""Writes games of the library as files that `Game.load_all` reads."""

from collections.abc import Callable, Sequence
from contextlib import suppress

from ..notation.text import MAX_COLLECTION_LENGTH
from ..support.steps import Steps
from .library import Library
from .record import Record
from .record_tags import tagged
from .search import with_ids

_BATCH = 250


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
    for first in range(0, len(ids), _BATCH):
        batch = ids[first : first + _BATCH]
        found = {each.id: each for each in with_ids(library, batch)}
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
