"""The searches behind an explanation: the moves' values, and best lines that are easy to tell."""

import time
from dataclasses import replace

from ..engine.engine import Engine
from ..engine.evaluation import Evaluation
from ..engine.limits import Limits
from ..engine.search.bounds import WIN, deepest_question
from ..engine.search.exact import in_tie_order
from ..puzzles.tactics import has_won
from ..rules.position import Position
from ..rules.terms import Move
from ..support.steps import Steps
from .claims import Exchange
from .fours import fours_of, is_trapped, safe_moves

_FIRST_LOOK = Limits(threads=1, nodes=3_000, depth=1)
_SHARE_FOR_VALUES = 0.7
_SHORT_PLIES = 9  # questions this shallow take a moment, and are asked even when time is up
_LONGEST_FORCED_PLIES = 15
_MOST_EXCHANGES = 3  # more do not fit in a sentence

Attack = tuple[tuple[Exchange, ...], Move]  # the lead-up, and the move that sets the trap


class LineSearch:
    """All its searches share the `seconds` of the limits. Call `values` first."""

    def __init__(self, engine: Engine, limits: Limits) -> None:
        self._engine = engine
        self._limits = replace(limits, depth=1)  # an explanation uses no estimate
        self._started = 0.0

    def values(self, position: Position) -> Steps[dict[Move, Evaluation]]:
        # This look has no clock, so that a busy machine never overlooks a short win.
        first = yield from self._engine.evaluate_moves(position, _FIRST_LOOK)
        self._engine.load()  # the book may have answered, and loading is not counted
        self._started = time.monotonic()
        if all(value.plies is not None for value in first.values()):
            return first
        later = yield from self._engine.evaluate_moves(position, self._left(_SHARE_FOR_VALUES))
        return {move: max(later[move], first[move], key=_knowledge) for move in first}

    def best_line(self, position: Position, plies: int) -> Steps[str]:
        """From a position whose exact distance is known, or 0 for a draw. Time may cut it short."""
        line = ""
        while not position.outcome:
            move = yield from self._engine.best_move(position, plies, self._for(plies))
            if move is None:
                break
            line, position, plies = line + move, position.play(move), max(plies - 1, 0)
        return line

    def attack(self, position: Position, plies: int, first: Move | None) -> Steps[Attack | None]:
        """A short way to a trap, in best play, for a mover who wins in exactly `plies`.

        It is all threats if it can be, and else has one quiet move.
        """
        for quiet_moves, longest in (0, _LONGEST_FORCED_PLIES), (1, _SHORT_PLIES):
            if plies <= longest:
                moves = [first] if first else in_tie_order(position)
                found = yield from self._attack(position, plies, moves, quiet_moves)
                if found:
                    return found
        return None

    def _attack(
        self, position: Position, plies: int, moves: list[Move], quiet_moves: int, depth: int = 0
    ) -> Steps[Attack | None]:
        afters = {move: position.play(move) for move in moves}
        wins = yield from self._engine.good_moves(position, moves, plies, self._for(plies))
        for move in wins:
            yield None
            if is_trapped(afters[move]):
                return (), move
        for move in wins if depth < _MOST_EXCHANGES else ():
            after = afters[move]
            threats = fours_of(after, position.turn)
            if not threats and not quiet_moves:
                continue
            reply = yield from self._engine.best_move(after, plies - 1, self._for(plies))
            if reply is None:
                return None
            answered, quiet_left = after.play(reply), quiet_moves - (not threats)
            tries = in_tie_order(answered)
            if rest := (yield from self._attack(answered, plies - 2, tries, quiet_left, depth + 1)):
                return (Exchange(move, threats, safe_moves(after), reply), *rest[0]), rest[1]
        return None

    def is_only_defence(self, position: Position, move: Move) -> Steps[bool]:
        """Whether there are other moves, and all are proved to lose."""
        others = [position.play(each) for each in in_tie_order(position) if each != move]
        for after in others:
            if after.outcome:
                loses: bool | None = has_won(after, after)
            else:
                plies = deepest_question(after, WIN)
                loses = yield from self._engine.wins_within(after, plies, self._left())
            if not loses:
                return False
        return bool(others)

    def _for(self, plies: int) -> Limits:
        return Limits(threads=1) if 0 < plies <= _SHORT_PLIES else self._left()

    def _left(self, share: float = 1.0) -> Limits:
        if (seconds := self._limits.seconds) is None:
            return self._limits
        spent = time.monotonic() - self._started
        return replace(self._limits, seconds=max(share * seconds - spent, 0))


def _knowledge(value: Evaluation) -> tuple[bool, bool, int]:
    return value.plies is not None, bool(value.result), value.no_win_within + value.no_loss_within
