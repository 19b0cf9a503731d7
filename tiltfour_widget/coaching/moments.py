"""The moves of a game that a person can learn from, the most useful first."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from ..engine.engine import Engine
from ..engine.evaluation import Evaluation
from ..puzzles.tactics import has_won
from ..render.wording import own_moves
from ..rules.history import History
from ..rules.position import Position
from ..rules.terms import Color, Move
from ..storage.mistakes import Blunder
from ..support.steps import Steps
from .blunders import LOOK, Tactics, find_tactics
from .review import THREW_A_DRAW, THREW_A_WIN, judge


@dataclass(frozen=True)
class Moment:
    index: int  # the number of moves before it
    position: Position
    played: Move
    kind: Blunder | Literal["deep", "find"]
    length: int = 0  # of the short win or loss, in the winner's moves; 0 for a defence found
    answers: tuple[Move, ...] = ()  # better moves, the best first; of a deep mistake, only that
    was_draw: bool = False  # a deep mistake threw away a draw, and not a win

    @property
    def is_blunder(self) -> bool:
        return self.kind not in ("deep", "find")

    @property
    def better(self) -> Move | None:
        return self.answers[0] if self.answers else None

    @property
    def number(self) -> int:
        """As the list of moves has it."""
        return own_moves(self.position.ply + 1)

    @property
    def label(self) -> str:
        if not self.is_blunder:
            return "Deep mistake" if self.kind == "deep" else "Good find"
        if self.kind == "missed win":
            return "Missed a four" if self.length == 1 else f"Missed a win in {self.length}"
        return "Allowed a four" if self.length == 1 else f"Allowed a loss in {self.length}"

    def words(self, you: Color | None) -> str:
        """One sentence, which does not give the better move away."""
        mover, move = self.position.turn, self.played.label
        who, whose = ("You", "Your") if mover is you else (mover.label, f"{mover.label}'s")
        own = "your" if mover is you else whose
        rival = "you" if mover.other is you else mover.other.label
        match self.kind, self.length:
            case "missed win", 1:
                return f"{who} could have made four, but chose {_choice(self.played)}."
            case "missed win", moves:
                return f"{who} had a win in {moves} moves, but chose {_choice(self.played)}."
            case "allowed loss", 1 if self.position.play(self.played).outcome:
                return f"{whose} {move} made four for {rival}."
            case "allowed loss", 1:
                return f"After {own} {move}, {rival} could make four."
            case "allowed loss", moves:
                return f"After {own} {move}, {rival} could force a win in {moves} moves."
            case "deep", _:
                lost = "a draw" if self.was_draw else "a long win"
                return f"{whose} {move} threw away {lost}, which was hard to see."
            case _, 0:
                return f"Well defended: only {own} {move} avoided a quick loss."
            case _, 1:
                return f"Well seen: {own} {move} made four."
        return f"Well played: {own} {move} forced a win in {self.length} moves."


def _choice(move: Move) -> str:
    return f"a {move.label}" if move.is_tilt else move.label


def moments_in(
    history: History, tactics: Tactics, values: Mapping[Position, Evaluation]
) -> list[Moment]:
    """Blunders, the shortest first; deep mistakes, the latest first; and then good finds."""
    found: dict[int, Moment] = {}
    for row in judge(history, values, tactics):
        if row.verdict in (THREW_A_WIN, THREW_A_DRAW) and row.better_move:
            index, was_draw = row.ply - 1 - history.start.ply, row.verdict == THREW_A_DRAW
            at = index, history.positions[index], history.moves[index]
            if at[1:] in tactics:  # or it may yet prove to be a blunder
                found[index] = Moment(*at, "deep", 0, (Move(row.better_move),), was_draw)
    is_win_praised = False
    for index, play in enumerate(zip(history.positions, history.moves, strict=False)):
        if not (tactic := tactics.get(play)):
            continue
        if tactic.blunder:
            found[index] = Moment(index, *play, tactic.blunder, tactic.length, tactic.answers)
        elif not tactic.length:
            found.setdefault(index, Moment(index, *play, "find"))
        elif not is_win_praised and _is_carried_out(history, index, tactic.length):
            found[index], is_win_praised = Moment(index, *play, "find", tactic.length), True
    return sorted(found.values(), key=_use)


def _is_carried_out(history: History, index: int, moves: int) -> bool:
    """A win that was begun and then lost may have been luck."""
    is_in_time = len(history.moves) - index <= 2 * moves
    return is_in_time and has_won(history.position, history.positions[index])


def _use(moment: Moment) -> tuple[int, ...]:
    if moment.is_blunder:
        return 0, moment.length, moment.kind != "missed win", moment.index
    return 1 if moment.kind == "deep" else 2, -moment.index


def mistakes_of(side: Color | None, moments: list[Moment]) -> list[Moment]:
    """With no `side`, both players'."""
    return [each for each in moments if each.kind != "find" and side in (None, each.position.turn)]


def quick_review(engine: Engine, history: History) -> Steps[list[Moment]]:
    """Every blunder, and the deep mistakes that a brief search proves."""
    tactics, values = (yield from find_tactics(engine, history)), {}
    # From the end, as the proofs of later positions shorten those of earlier ones.
    for position in reversed(history.positions):
        yield None
        values[position] = yield from engine.solve(position, LOOK, with_distance=False)
    return moments_in(history, tactics, values)
