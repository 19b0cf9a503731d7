"""What has been proved about one position, and which question to ask next.

A question is a number of plies: odd asks whether the mover wins within them, and even whether the
mover loses. The answer is a bound on the distance: an upper one if it is within the plies asked,
and else a lower one.
"""

from ...rules.position import Position
from ...rules.terms import WIDTH
from ..kernels import workspace

NEVER = workspace.NEVER  # the distance of a win that cannot be forced
WIN, LOSS = 1, 0  # the parity of the questions about each

# Questions deepen by a step until they are within a margin of the game's end or reach a length,
# and then go all the way. Without tilts, pairing proofs make the full question cheap.
_DEEPENING_WITH_TILTS, _DEEPENING_WITHOUT = (2, 10, NEVER), (4, 18, 21)


def plies_left(position: Position) -> int:
    spaces = WIDTH * position.variant.height
    return spaces - position.occupied.bit_count() + len(position.tilts)


def deepest_question(position: Position, about: int) -> int:
    left = plies_left(position)
    return left - (left ^ about) % 2


def goal_for(position: Position, distance: int) -> int:
    """The goal that exactly the best moves meet."""
    if distance % 2 == WIN:
        return distance
    return distance - 2 if distance else deepest_question(position, LOSS)


class Bounds:
    """`lower` and `upper` bound the distance of a LOSS and of a WIN."""

    def __init__(self, position: Position) -> None:
        self.position = position
        self.lower = [2, 1]
        self.upper = [NEVER, NEVER]
        self._deepest = [deepest_question(position, about) for about in (LOSS, WIN)]
        deepening = _DEEPENING_WITH_TILTS if position.tilts else _DEEPENING_WITHOUT
        self._step, self._margin, self._longest = deepening

    def learn(self, plies: int, answer: int) -> None:
        self.learn_bounds(plies % 2, *((0, answer) if answer <= plies else (answer, NEVER)))

    def learn_bounds(self, about: int, lower: int, upper: int) -> None:
        self.lower[about] = max(self.lower[about], min(lower + (lower ^ about) % 2, NEVER))
        self.upper[about] = min(self.upper[about], upper)
        if upper < NEVER:
            self.lower[1 - about] = NEVER

    def copy(self) -> "Bounds":
        other = Bounds(self.position)
        other.lower, other.upper = self.lower[:], self.upper[:]
        return other

    def next_question(self, likely: int | None = None) -> int | None:
        """None once the value is exact. A `likely` WIN or LOSS is asked about before the other."""
        for about in (LOSS, WIN):
            if self.upper[about] < NEVER:
                return self.upper[about] - 2 if self.lower[about] < self.upper[about] else None
        unsettled = [about for about in (LOSS, WIN) if self.lower[about] <= self._deepest[about]]
        if not unsettled:
            return None
        about = likely if likely in unsettled else min(unsettled, key=self.lower.__getitem__)
        plies = self.lower[about] + self._step - 2
        is_short = plies < min(self._deepest[about] - self._margin, self._longest)
        return plies if is_short else self._deepest[about]

    def ruled_out(self, about: int) -> int:
        """The plies within which there is proved to be no such result."""
        if self.lower[about] > self._deepest[about]:
            return plies_left(self.position)
        return self.lower[about] - 1

    def seen_from(self, before: Position) -> "Bounds":
        """The same facts for the player who moved here from `before`, counting that move."""
        seen = Bounds(before)
        seen.lower = [min(bound + 1, NEVER) for bound in reversed(self.lower)]
        seen.upper = [min(bound + 1, NEVER) for bound in reversed(self.upper)]
        return seen

    @property
    def is_exact(self) -> bool:
        return self.next_question() is None

    @property
    def has_result(self) -> bool:
        """A win, a draw or a loss is proved, if not its distance."""
        return min(self.upper) < NEVER or self.is_exact

    @property
    def result_range(self) -> tuple[int, int]:
        """The worst and the best that the result can be: -1 is a loss, 0 a draw and 1 a win."""
        if self.distance:
            return (1, 1) if self.distance % 2 == WIN else (-1, -1)
        may_lose, may_win = (self.lower[about] <= self._deepest[about] for about in (LOSS, WIN))
        return -may_lose, int(may_win)

    @property
    def distance(self) -> int:
        """Odd for a win, even for a loss, and 0 for a draw. Only an upper bound until exact."""
        return min(self.upper) % NEVER

    @property
    def goal(self) -> int:
        """The question that a move must answer in the mover's favour to keep what is proved."""
        return self.upper[WIN] if self.upper[WIN] < NEVER else self.ruled_out(LOSS) // 2 * 2
