"""What a position is worth where a search stops."""

from collections.abc import Callable

from ...rules.position import Position

Evaluate = Callable[[Position], float]  # for the player to move, in a game that is not over

WIN = 1e12  # more than any evaluation

_COLUMN_POINTS = (1, 2, 3, 4, 3, 2, 1)
_TILT_POINTS = 5


def score(position: Position, depth: int, evaluate: Evaluate, is_max: bool) -> float:
    """For MAX. A win with more `depth` left comes sooner, and so is worth more."""
    if not position.outcome:
        for_mover = evaluate(position)
    elif position.outcome.winner is None:
        for_mover = 0
    elif position.outcome.winner == position.turn:
        for_mover = WIN + depth
    else:
        for_mover = -WIN - depth
    return for_mover if is_max else -for_mover


def centre(position: Position) -> float:
    """The default evaluation. It likes discs near the middle, and a tilt in hand."""
    for_coral = _TILT_POINTS * (("coral" in position.tilts) - ("gold" in position.tilts))
    for row in position.rows():
        for points, cell in zip(_COLUMN_POINTS, row, strict=True):
            for_coral += points * ((cell == "C") - (cell == "G"))
    return for_coral if position.turn == "coral" else -for_coral
