"""Has the solver check the moves that a lesson from a game would count as right."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from ..engine.engine import Engine
from ..engine.evaluation import Evaluation
from ..engine.game_values import evaluate_positions, proved_range
from ..engine.limits import Limits
from ..puzzles.tactics import can_win_now, has_won
from ..render.wording import counted, own_moves
from ..rules.position import Position
from ..rules.terms import Move
from ..rules.tree import Node, variation_start
from ..support.steps import Steps

CHECK_SECONDS = 10.0  # to check the answers, and as long again to replace the wrong ones
_MOST_NAMED = 3

Values = Mapping[Position, Evaluation]


class Check(NamedTuple):
    """What is known of the moves in one position."""

    faults: Mapping[Move, str]  # of the answers that are proved mistakes: "throws away a win"
    better: Sequence[Move] = ()  # where the first answer is one


def check_answers(
    engine: Engine, answers: Mapping[Node, Sequence[Move]]
) -> Steps[tuple[dict[Node, Check], str]]:
    """The check of each question, and a warning for the teacher, which may be empty."""
    given = [(node.position, move) for node, moves in answers.items() for move in moves]
    values = yield from _prove(engine, given, {})
    anew = [node for node, moves in answers.items() if _fault(node.position, moves[0], values)]
    others = [(node.position, move) for node in anew for move in node.position.legal_moves]
    values |= yield from _prove(engine, others, values)

    checks, mistakes, unproved = {}, [], 0
    for node, moves in answers.items():
        position = node.position
        faults = {move: fault for move in moves if (fault := _fault(position, move, values))}
        checks[node] = Check(faults, _best(position, values) if moves[0] in faults else ())
        where = f" of the variation {node.moves}" if variation_start(node) else ""
        lead = f"Move {own_moves(position.ply + 1)}{where}: {position.turn.label}'s"
        mistakes += [f"{lead} {move.label} {fault}." for move, fault in faults.items()]
        most = proved_range(values[position])[1]
        unproved += sum(_least(position, move, values) < most for move in {*moves} - {*faults})
    return checks, _warning(mistakes, unproved)


def _warning(mistakes: Sequence[str], unproved: int) -> str:
    said = []
    if mistakes:
        said += [f"The lesson counts {counted(len(mistakes), 'move')} of the game as wrong."]
        said += mistakes[:_MOST_NAMED]
    if unproved:
        said += [f"{counted(unproved, 'right answer')} could not be checked in time."]
    return " ".join(said)


def _prove(
    engine: Engine, moves: Iterable[tuple[Position, Move]], known: Values
) -> Steps[dict[Position, Evaluation]]:
    positions = dict.fromkeys(each for at, move in moves for each in (at, at.play(move)))
    limits = Limits(seconds=CHECK_SECONDS)
    return evaluate_positions(engine, [*positions], known, limits, with_distances=False)


def _fault(position: Position, move: Move, values: Values) -> str | None:
    """The first two keep the result at times, but no pupil should be taught them."""
    after = position.play(move)
    if can_win_now(position) and not has_won(after, position):
        return "misses a win at once"
    if _loses_at_once(position, move) and not all(
        _loses_at_once(position, each) for each in position.legal_moves
    ):
        return f"lets {position.turn.other.label} win at once"
    had, _ = proved_range(values[position])
    if -proved_range(values[after])[0] < had:
        return f"throws away a {'win' if had == 1 else 'draw'}"
    return None


def _loses_at_once(position: Position, move: Move) -> bool:
    after = position.play(move)
    return has_won(after, after) or can_win_now(after)


def _least(position: Position, move: Move, values: Values) -> int:
    """The result that a move is proved to reach, from -1 to 1."""
    found = values[position]
    kept = proved_range(found)[0] if move == found.best_move else -1
    return max(kept, -proved_range(values[position.play(move)])[1])


def _best(position: Position, values: Values) -> list[Move]:
    sound = [move for move in position.legal_moves if not _fault(position, move, values)]
    top = max(_least(position, move, values) for move in sound)
    return [move for move in sound if _least(position, move, values) == top]
