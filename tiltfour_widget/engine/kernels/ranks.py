"""The order in which a frame's moves are tried. It changes a proof's length, and never its answer.

A move's rank is a positive number that sorts by merit and ends in the slot. It is 0 where there is
no move. Merit comes from `move_order`, `history`, `forecasts` and the table.
"""

from .jit import inline
from .lanes import Lanes, lane_numbers, where
from .memory import load, load_lanes, store, store_lanes
from .workspace import RANK, TILT_SLOT

NEUTRAL_MERIT = 1 << 24


@inline
def start_ranks(frame: int, drops: int, tilts: int) -> None:
    """Each of these sets of moves gets no merit yet."""
    for first, moves in (0, drops), (TILT_SLOT, tilts):
        ranks = NEUTRAL_MERIT << 4 | lane_numbers() + first
        store_lanes(frame, RANK + first, where(moves >> lane_numbers() & 1, ranks, 0))


@inline
def add_merit(frame: int, slot: int, merit: int) -> None:
    store(frame, RANK + slot, load(frame, RANK + slot) + (merit << 4))


@inline
def add_merits(frame: int, first_slot: int, merits: Lanes) -> None:
    ranks = load_lanes(frame, RANK + first_slot)
    store_lanes(frame, RANK + first_slot, where(ranks, ranks + (merits << 4), 0))


@inline
def ranks_in_halves(frame: int) -> Lanes:
    return load_lanes(frame, RANK) | load_lanes(frame, RANK + TILT_SLOT) << 32
