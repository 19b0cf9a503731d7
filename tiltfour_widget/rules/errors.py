"""What bad input raises."""


class NotationError(ValueError):
    """Text that cannot be read as moves or as a board."""


class ImpossiblePositionError(NotationError):
    """A board that no game reaches."""


class IllegalMoveError(ValueError):
    """A move that the rules forbid where it was played."""
