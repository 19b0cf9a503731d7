"""What a lesson says about a position, in a form that the solver can confirm.

A claim names moves, and gives a verdict on each for the player who makes it.
"""

import re
from typing import NamedTuple

from ..engine.api import evaluate_moves, solve
from ..engine.engine import default_engine
from ..notation.moves import read_line
from ..puzzles.tactics import can_win_now, has_won, winning_moves
from ..render.wording import in_words
from ..rules.position import Position
from ..rules.terms import Move
from ..support.steps import finish

_CLAIM = re.compile(
    r"(?:after (?P<after>[^:]+): *)?(?P<only>only )?(?P<moves>[1-7lr](?:[ ,]+[1-7lr])*) +"
    r"(?P<verdict>win|lose|draw|survive)s?(?: in (?P<count>[1-9][0-9]?))?",
    re.IGNORECASE,
)
_FORM = "a claim looks like '4 wins in 2', 'only L R survive' or 'after 4 4: 3 loses'"


class Claim(NamedTuple):
    position: Position
    moves: frozenset[Move]
    is_only: bool
    verdict: str
    within: int | None


def read_claim(position: Position, text: str) -> Claim:
    found = _CLAIM.fullmatch(" ".join(text.split()))
    if not found or (found["count"] and found["verdict"].lower() not in ("win", "lose")):
        raise ValueError(f"{_FORM}, not {text!r:.60}")
    position = read_line(position, found["after"] or "").position
    moves = frozenset(map(Move, re.findall("[1-7LR]", found["moves"].upper())))
    for move in moves:
        position.play(move)
    count = int(found["count"]) if found["count"] else None
    return Claim(position, moves, bool(found["only"]), found["verdict"].lower(), count)


def check_claim(position: Position, text: str, seconds: float | None) -> str | None:
    """What is wrong with the claim, if anything."""
    claim = read_claim(position, text)
    for move in claim.position.legal_moves if claim.is_only else sorted(claim.moves):
        holds = _holds(claim, move, seconds)
        if holds is None:
            return f"could not be settled in time for {move.label}"
        if holds != (move in claim.moves):
            value = in_words(evaluate_moves(claim.position, 1, progress=False)[move])
            return f"is wrong: {move.label} {value}"
    return None


def _holds(claim: Claim, move: Move, seconds: float | None) -> bool | None:
    """ "In N" means that many moves or fewer, so it needs only a short search."""
    position, after = claim.position, claim.position.play(move)
    if claim.verdict == "survive":
        return not has_won(after, after) and not can_win_now(after)
    if claim.within and claim.verdict == "win":
        return move in finish(winning_moves(default_engine(), position, claim.within))
    if claim.within:
        replies = winning_moves(default_engine(), after, claim.within)
        return has_won(after, after) or bool(finish(replies))
    reply = solve(after, seconds, progress=False)
    return reply.result and reply.result == {"win": "loss", "lose": "win"}.get(
        claim.verdict, "draw"
    )
