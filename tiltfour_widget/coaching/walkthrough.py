"""What is said on each board of a line, as a person steps through it."""

from dataclasses import replace

from ..rules.history import History
from ..rules.position import Position
from ..rules.terms import Move
from .claims import Account, Claim, Line, Step
from .fours import fours_of, safe_moves
from .ideas import ideas_in
from .sentences import caption, heading, overview, words


def words_at(account: Account, line: Line, start: Position, step: int) -> list[str]:
    """Paragraphs for the board after `step` moves. Before the first, they tell of every line."""
    if not step:
        return overview(account)
    verdict, before = account.verdict, History.of(start, [*line.moves[: step - 1]]).position
    told = [words(verdict, line, claim) for claim in _claims_at(line, step)]
    played = caption(step_of(before, Move(line.moves[step - 1])))
    return [played, " ".join([heading(verdict, line, step > 1), *told])]


def ideas_at(account: Account, line: Line, step: int) -> list[str]:
    """Those in the words for that board."""
    return ideas_in([replace(line, claims=(*_claims_at(line, step),))] if step else account.lines)


def _claims_at(line: Line, step: int) -> list[Claim]:
    """Those that tell of this board, or else of the next one that any tells of."""
    ends = [len(claim.path) for claim in line.claims if len(claim.path) >= step]
    return [claim for claim in line.claims if ends and len(claim.path) == min(ends)]


def step_of(before: Position, move: Move) -> Step:
    mover, after = before.turn, before.play(move)
    if after.outcome:
        return Step(mover, move, False, (), after.outcome.winner)
    parries = bool(fours_of(before, mover.other)) and move in safe_moves(before)
    return Step(mover, move, parries, fours_of(after, mover), None)
