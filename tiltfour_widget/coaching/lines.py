"""The searches behind an explanation: the moves' values, and best lines that are easy to tell."""

import time
from dataclasses import replace

from ..engine.engine import Engine
from ..engine.evaluation import Evaluation
from ..engine.limits import Limits
from ..engine.search.exact import in_tie_order
from ..rules.position import Position
from ..rules.terms import Move
from ..support.steps import Steps
from .claims import Claim, Exchange
from .fours import fours_of, is_trapped, safe_moves, trap_at

_FIRST_LOOK = Limits(threads=1, nodes=3_000, depth=1)
_SHARE_FOR_VALUES, _SHARE_WITH_CONTRASTS = 0.5, 0.9  # the rest is for the ends of the lines
_SHORT_PLIES = 9  # questions this shallow take a moment, and are asked even when time is up
_LONGEST_FORCED_PLIES = 15
_MOST_EXCHANGES = 3  # more are too much to read

Attack = list[Claim]  # the exchanges that lead to a trap, and the trap; empty if there is none


class NotProvedError(Exception):
    """A limit came first."""


class LineSearch:
    """All its searches share the `seconds` of the limits. Call `values` first."""

    def __init__(self, engine: Engine, limits: Limits) -> None:
        self._engine = engine
        self._limits = replace(limits, depth=1)  # an explanation uses no estimate
        self._started = 0.0
        self._ranges: dict[Position, tuple[int, int]] = {}

    def values(self, position: Position) -> Steps[dict[Move, Evaluation]]:
        # This look has no clock, so that a busy machine never overlooks a short win.
        first = yield from self._engine.evaluate_moves(position, _FIRST_LOOK)
        self._engine.load()  # the book may have answered, and loading is not counted
        self._started = time.monotonic()
        if all(value.plies is not None for value in first.values()):
            return first
        later = yield from self._engine.evaluate_moves(position, self._left(_SHARE_FOR_VALUES))
        return {move: max(later[move], first[move], key=_knowledge) for move in first}

    def reaches(self, position: Position, result: int) -> Steps[bool]:
        """Whether the player who has just moved gets at least a draw (0), or a win (1)."""
        if outcome := position.outcome:
            return outcome.winner is position.turn.other if outcome.winner else result == 0
        if position not in self._ranges:
            limits = self._left(_SHARE_WITH_CONTRASTS)
            bounds = yield from self._engine.bounds(position, limits, with_distance=False)
            self._ranges[position] = bounds.result_range
        worst, best = self._ranges[position]
        if -best < result <= -worst:
            raise NotProvedError
        return result <= -best

    def best_line(self, position: Position, plies: int | None) -> Steps[str]:
        """`plies` is the exact distance if known, or 0 for a draw. Time may cut it short."""
        line = ""
        if plies is None:
            bounds = yield from self._engine.bounds(position, self._left())
            if not bounds.is_exact:
                return line
            plies = bounds.distance
        while not position.outcome:
            move = yield from self._engine.best_move(position, plies, self._for(plies))
            if move is None:
                break
            line, position, plies = line + move, position.play(move), max(plies - 1, 0)
        return line

    def attack(
        self, position: Position, path: str, plies: int, first: Move | None
    ) -> Steps[Attack]:
        """A short way to a trap, in best play, for a mover who wins in exactly `plies`.

        It is all threats if it can be, and else has one quiet move. `path` leads to `position`.
        """
        for quiet_moves, longest in (0, _LONGEST_FORCED_PLIES), (1, _SHORT_PLIES):
            if plies <= longest:
                moves = [first] if first else in_tie_order(position)
                found = yield from self._attack(position, path, plies, moves, quiet_moves)
                if found:
                    return found
        return []

    def _attack(
        self, position: Position, path: str, plies: int, moves: list[Move], quiet_moves: int
    ) -> Steps[Attack]:
        afters = {move: position.play(move) for move in moves}
        wins = yield from self._engine.good_moves(position, moves, plies, self._for(plies))
        for move in wins:
            yield None
            if is_trapped(afters[move]):
                return [replace(trap_at(afters[move], path + move), is_decisive=True)]
        for move in wins if len(path) // 2 < _MOST_EXCHANGES else ():
            after = afters[move]
            threats = fours_of(after, position.turn)
            if not threats and not quiet_moves:
                continue
            reply = yield from self._engine.best_move(after, plies - 1, self._for(plies))
            if reply is None:
                return []
            answered, quiet_left = after.play(reply), quiet_moves - (not threats)
            tries, then = in_tie_order(answered), path + move + reply
            if rest := (yield from self._attack(answered, then, plies - 2, tries, quiet_left)):
                return [Exchange(then, position.turn, threats, safe_moves(after)), *rest]
        return []

    def _for(self, plies: int) -> Limits:
        return Limits(threads=1) if 0 < plies <= _SHORT_PLIES else self._left()

    def _left(self, share: float = 1.0) -> Limits:
        if (seconds := self._limits.seconds) is None:
            return self._limits
        spent = time.monotonic() - self._started
        return replace(self._limits, seconds=max(share * seconds - spent, 0))


def _knowledge(value: Evaluation) -> tuple[bool, bool, int]:
    return value.plies is not None, bool(value.result), value.no_win_within + value.no_loss_within
