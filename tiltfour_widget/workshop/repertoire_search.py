"""Chooses among Coral's winning moves, so that there is as little as possible to learn."""

from functools import cache

from ..engine.engine import Engine
from ..engine.limits import Limits
from ..openings.repertoire import LAST_PLIES, canonical
from ..openings.rules_of_thumb import rule_behind
from ..rules.position import Position
from ..rules.terms import Move
from ..support.steps import finish

_EXACT = Limits(threads=1)
_SLACK_PLIES = 2  # moves that are slower still made no smaller tree
_EXCEPTION = 1.0  # what a move that follows no rule costs, on top of 1 for its position


class RepertoireSearch:
    """Positions are `canonical`, with Coral to move."""

    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self._chosen: dict[Position, Move] = {}
        self._distance, self._wins = cache(self._find_distance), cache(self._find_wins)
        self._after, self._tree_cost = cache(self._find_after), cache(self._choose)

    def run(self, start: Position) -> dict[Position, Move]:
        """The cheapest tree, and then each change of one move that saves by a transposition."""
        cost, before = self._cost(start), None
        while cost != before:
            before = cost
            for position in self._reached(start):
                for move in self._wins(position):
                    if self._guess(position, move) <= 3 * self._tree_cost(position):
                        kept, self._chosen[position] = self._chosen[position], move
                        if (tried := self._cost(start)) < cost:
                            cost = tried
                        else:
                            self._chosen[position] = kept
        return self._reached(start)

    def _cost(self, start: Position) -> float:
        return sum(_own_cost(*each) for each in self._reached(start).items())

    def _reached(self, start: Position) -> dict[Position, Move]:
        found, waiting = {}, [start]
        while waiting:
            if (position := waiting.pop()) not in found:
                self._tree_cost(position)
                found[position] = self._chosen[position]
                waiting += self._after(position, found[position])
        return found

    def _choose(self, position: Position) -> float:
        """By branch and bound, with no regard to transpositions. Returns the cost."""

        def promise(move: Move) -> tuple[bool, float]:
            farthest = max(map(self._distance, self._after(position, move)), default=0)
            return farthest >= self._distance(position), self._guess(position, move)

        least = float("inf")
        for move in sorted(self._wins(position), key=promise):
            cost = self._guess(position, move)
            for later in self._after(position, move):
                if cost < least:
                    cost += self._tree_cost(later) - self._least_cost(later)
            if cost < least:
                least, self._chosen[position] = cost, move
        return least

    def _guess(self, position: Position, move: Move) -> float:
        return _own_cost(position, move) + sum(map(self._least_cost, self._after(position, move)))

    def _least_cost(self, position: Position) -> float:
        """A guess that is seldom too high."""
        return 2.0 ** ((self._distance(position) - LAST_PLIES) // 2 - 1)

    def _find_after(self, position: Position, move: Move) -> list[Position]:
        """Where Gold's replies lead, unless that needs no more learning."""
        after = position.play(move)
        replies = dict.fromkeys(canonical(after.play(reply)) for reply in after.legal_moves)
        return [each for each in replies if not each.outcome and self._distance(each) > LAST_PLIES]

    def _find_wins(self, position: Position) -> list[Move]:
        plies = self._distance(position) + _SLACK_PLIES
        return finish(self._engine.good_moves(position, position.legal_moves, plies, _EXACT))

    def _find_distance(self, position: Position) -> int:
        if finish(self._engine.wins_within(position, LAST_PLIES, _EXACT)):
            return LAST_PLIES
        return finish(self._engine.bounds(position, _EXACT)).distance


@cache
def _own_cost(position: Position, move: Move) -> float:
    return 1 + _EXCEPTION * (rule_behind(position, move) is None)
