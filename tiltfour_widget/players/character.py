"""The players that use the engine: the characters, and the solver itself."""

import random
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from ..engine.books.openings import shipped_book
from ..engine.engine import Engine
from ..engine.evaluation import Evaluation
from ..engine.kernels.features import Style
from ..engine.limits import Limits
from ..engine.search.bounds import LOSS, goal_for
from ..engine.search.exact import in_tie_order
from ..engine.search.heuristic import EVERY_SCORE
from ..rules.position import Position
from ..rules.terms import Line, Move
from ..support.steps import Steps
from .player import Choice, Player

_SIGHT = Limits(threads=1, book=False)
_SOLVING = Limits(seconds=4.6)
_VARYING = Limits(seconds=0.3)  # the two together stay within 5
_OPENING_PLIES = 6
_ODDS_A_MOVE = 3.3  # against a move of the book that is one move worse


class Attention(NamedTuple):
    """The chance of noticing that the opponent could win next in each way."""

    straight: float
    diagonal: float
    tilt: float


@dataclass(frozen=True)
class Temperament:
    sight: int  # finds every win within these plies (odd), and avoids every loss within one fewer
    limits: Limits  # of the heuristic search that chooses among the moves that are left
    whim: int  # the most that chance adds to a move's score
    style: Style = Style()  # noqa: RUF009 - immutable
    attention: Attention | None = None  # for one whose sight does not reach the next reply
    # So that no one line beats it by rote, it draws its first moves from this many of its best,
    # or from the book. A strong player needs the book, as a guess that early often loses.
    openings: int = 0
    knows_openings: bool = False


class Character(Player):
    """Exact as far as it sees, and heuristic beyond."""

    def __init__(self, id: str, name: str, seed: int, temperament: Temperament) -> None:
        super().__init__(id, name, seed)
        self._temperament = temperament

    def choose(self, position: Position, engine: Engine) -> Steps[Choice]:
        pick = yield from self._think(position, engine)
        return Choice(pick(self._rng(position)))

    def habits(
        self, position: Position, engine: Engine, sample: int = 100
    ) -> Steps[dict[Move, float]]:
        """The share of its games in which it plays each move here, from a fixed sample."""
        pick, picks = (yield from self._think(position, engine)), Counter[Move]()
        for seed in range(sample):
            yield None
            picks[pick(random.Random(seed))] += 1
        return {move: count / sample for move, count in picks.most_common()}

    def _think(self, position: Position, engine: Engine) -> Steps[Callable[[random.Random], Move]]:
        """All that does not depend on chance. What it returns does the rest."""
        temperament, is_opening = self._temperament, position.ply < _OPENING_PLIES
        # A table holds only proofs, so what it remembers never changes a move.
        moves = yield from self._candidates(position, engine.with_small_table)
        if len(moves) == 1:
            return lambda _: moves[0]
        if temperament.knows_openings:
            if is_opening and (odds := _book_odds(position, moves)):
                return lambda rng: rng.choices([*odds], [*odds.values()])[0]
            known = shipped_book(position.variant).get(position)
            if known and known.distance % 2 != LOSS:
                return lambda _: known.best_move
        few, attention = temperament.openings * is_opening, temperament.attention
        margin = EVERY_SCORE if few or attention else temperament.whim
        limits, style = temperament.limits, temperament.style
        scores, _ = yield from engine.rank(position, moves, limits, style, margin)

        def pick(rng: random.Random) -> Move:
            if few:
                return rng.choice([*scores][:few])
            safe = attention and _moves_that_look_safe(position, moves, attention, rng)
            return max(
                safe or moves, key=lambda move: scores[move] + temperament.whim * rng.random()
            )

        return pick

    def _candidates(self, position: Position, engine: Engine) -> Steps[list[Move]]:
        """The quickest wins in sight; else the moves that are safe, or that hold out longest."""
        moves, sight = in_tie_order(position), self._temperament.sight
        for plies in range(1, sight + 1, 2):
            if (yield from engine.wins_within(position, plies, _SIGHT)):
                return (yield from engine.good_moves(position, moves, plies, _SIGHT))
        for plies in range(0, sight, 2):
            moves = (yield from engine.good_moves(position, moves, plies, _SIGHT)) or moves
        return moves


def _book_odds(position: Position, moves: list[Move]) -> dict[Move, float]:
    """For the moves with the best result. A quicker win, or a slower loss, is the likelier."""
    entries = {move: shipped_book(position.variant).get(position.play(move)) for move in moves}
    left = {move: entry.distance for move, entry in entries.items() if entry}  # for the opponent
    wins = {move: -plies for move, plies in left.items() if plies and plies % 2 == LOSS}
    # A lost game is saved by the opponent's slip, and that is hard to punish with no tilt.
    drops = {move: plies for move, plies in left.items() if not move.is_tilt}
    merits = wins or {move: 0 for move, plies in left.items() if not plies} or drops
    return {move: _ODDS_A_MOVE ** (merit / 2) for move, merit in merits.items()}


def _moves_that_look_safe(
    position: Position, moves: list[Move], attention: Attention, rng: random.Random
) -> list[Move]:
    """A beginner's mistakes: some threats are easier to spot than others."""
    # One draw for each reply, so that a threat is seen or missed whichever move is weighed.
    draws = {reply: rng.random() for reply in Move}

    def looks_safe(after: Position) -> bool:
        for reply in after.legal_moves:
            outcome = after.play(reply).outcome
            wins = outcome and outcome.winner is after.turn
            if outcome and wins and draws[reply] < _chance(attention, reply, outcome.lines[0]):
                return False
        return True

    return [move for move in moves if looks_safe(position.play(move))]


def _chance(attention: Attention, reply: Move, line: Line) -> float:
    if reply.is_tilt:
        return attention.tilt
    is_straight = line[0].row == line[1].row or line[0].column == line[1].column
    return attention.straight if is_straight else attention.diagonal


class Perfect(Player):
    """It plays the solver's moves."""

    def choose(self, position: Position, engine: Engine) -> Steps[Choice]:
        found = yield from engine.solve(position, _SOLVING)
        assert found.best_move
        if found.plies is None:
            return Choice(found.best_move, self._admission(found))
        return Choice((yield from self._vary(engine, position, found.plies, found.best_move)))

    def _vary(self, engine: Engine, position: Position, plies: int, best: Move) -> Steps[Move]:
        """A random one of the equally good moves, as far as a short look can prove them."""
        moves = list(position.legal_moves)
        self._rng(position).shuffle(moves)
        others, goal = moves[: moves.index(best)], goal_for(position, plies)
        as_good = yield from engine.good_moves(position, others, goal, _VARYING, most=1)
        return as_good[0] if as_good else best

    def _admission(self, evaluation: Evaluation) -> str:
        if evaluation.result == "win":
            return f"{self.name} has proved a win, though perhaps not the quickest."
        return f"{self.name} could not solve this in time, and played its best estimate."
