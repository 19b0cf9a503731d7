"""Values that reach a depth, however busy the machine is."""

import tiltfour_widget as t4


def values_to(position, plies):
    """`evaluate_moves`, with every win and loss within `plies` found at its exact distance."""
    for seconds in 0.05, 0.3, 2, 30:
        found = t4.evaluate_moves(position, seconds, progress=False)
        if all(
            each.plies is not None or min(each.no_win_within, each.no_loss_within) >= plies
            for each in found.values()
        ):
            return found
    raise AssertionError(f"{plies} plies were never searched")
