"""Finished games with known mistakes, put straight into the library."""

import tiltfour_widget as t4
from tiltfour_widget.rules.history import History
from tiltfour_widget.storage.record import Record
from tiltfour_widget.storage.store import Store

# The moves, the variant and the person's side.
UNBLOCKED = "1212121", "tilt", "gold"  # only column 1 avoids the loss, at the sixth move
MISSED = "627362275412737415", "tilt", "coral"  # column 6 wins in 3, at the fifteenth move
DRAW_LOST = "43453445573336", "classic", "coral"  # only column 6 draws, at the thirteenth
LOST_ANYWAY = "2745321", "tilt", "gold"  # column 1 or a left tilt would have lasted longer


def record_of(moves, variant="tilt", side="", day=1, **fields):
    fields = {"kind": "computer" if side else "friend"} | fields
    record = Record(began=f"2027-02-{day:02}T09:00:00+00:00", **fields)
    record = record.with_line(History.of(t4.Position(variant), moves))
    return record.against("fox", t4.Color(side)) if side else record


def keep(home, *records):
    library = Store(home).library
    library.add(records)
    return library
