"""What `network` says of the moves in a position without tilts, where its time is well spent.

Odds and costs are logs, in the network's units: a cost of 6 UNIT means about 400 nodes. Costs take
no account of the table, which makes real searches far shorter.
"""

from .jit import inline, kernel
from .lanes import lowest_bit
from .memory import load, store
from .network import run_network
from .network_layout import UNIT
from .ranks import add_merit
from .successors import play_forced_drops
from .workspace import COST, FRAME_BYTES, MINE, OCCUPIED, RANK

SURE, HIGHEST_COST = 12 * UNIT, 64 * UNIT

# A position's moves are forecast from this cost up, and one choice further for each further step.
# With more choices a single node takes milliseconds, and searches run past their deadlines.
_LEAST_COST, _COST_STEP, _MOST_CHOICES = 400, 250, 2


@inline
def _log_sum(first: int, second: int) -> int:
    """The log of a sum, to within 0.05, given the logs of its terms."""
    return max(first, second) + (max(0, 200 - abs(first - second)) ** 2 * 9 >> 13)


@inline
def _packed(odds: int, success_cost: int, failure_cost: int) -> int:
    """Within limits that keep every rank in its range, whatever the network says."""
    costs = min(max(success_cost, 0), HIGHEST_COST) << 16 | min(max(failure_cost, 0), HIGHEST_COST)
    return min(max(odds, -HIGHEST_COST), HIGHEST_COST) << 32 | costs


@inline
def unpacked(forecast: int) -> tuple[int, int, int]:
    return forecast >> 32, forecast >> 16 & 0xFFFF, forecast & 0xFFFF


@inline
def _price(odds: int, success_cost: int, failure_cost: int) -> int:
    """A move's cost for each time that it succeeds. Weighing failure more shortens searches."""
    return _log_sum(success_cost, failure_cost - odds - (odds >> 1) + UNIT)


@kernel
def forecast_move(space: int, parent: int, slot: int, plies: int, choices: int) -> int:
    """For the player who moves to a slot of `parent`. It looks through so many more `choices`."""
    parent, slot, left, settled = play_forced_drops(space, parent, slot, plies)
    odds, success_cost, failure_cost = SURE * settled, 0, 0
    if choices > 0 and not settled:
        frame, odds, price = parent + FRAME_BYTES, -SURE, HIGHEST_COST
        for move in range(7):
            if load(frame, RANK + move):
                each = unpacked(forecast_move(space, frame, move, left - 1, choices - 1))
                odds, price = max(odds, each[0]), min(price, _price(*each))
                failure_cost = _log_sum(failure_cost, each[2])
        success_cost = price - _log_sum(0, -odds)
    elif not settled:
        mine, occupied = load(parent, MINE + slot), load(parent, OCCUPIED + slot)
        odds, success_cost, failure_cost = run_network(space, mine, occupied, left)
    if plies - left & 1:
        return _packed(odds, success_cost, failure_cost)
    return _packed(-odds, failure_cost, success_cost)


@inline
def add_forecasts(space: int, parent: int, slot: int, moves: int, plies: int) -> None:
    """To the ranks of `moves`, which lead from the position in a slot of `parent`."""
    frame = parent + FRAME_BYTES
    if load(frame, COST) < _LEAST_COST:
        return
    mine, occupied = load(parent, MINE + slot), load(parent, OCCUPIED + slot)
    odds, success_cost, failure_cost = run_network(space, mine, occupied, plies)
    store(frame, COST, success_cost if odds > 0 else failure_cost)
    at_stake = success_cost + min(odds, 0)  # if every move fails, their order does not matter
    if at_stake < _LEAST_COST:
        return
    choices = min((at_stake - _LEAST_COST) // _COST_STEP, _MOST_CHOICES)
    while moves:
        move = lowest_bit(moves)
        moves &= moves - 1
        price = _price(*unpacked(forecast_move(space, frame, move, plies - 1, choices)))
        add_merit(frame, move, -price * (3 + choices) >> 1)
