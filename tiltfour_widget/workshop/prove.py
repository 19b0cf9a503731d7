"""Derives a win without the book, and has it checked against every defence."""

from typing import NamedTuple

from tqdm import tqdm

from ..engine.api import solve
from ..engine.engine import default_engine
from ..engine.limits import Limits
from ..rules.position import Position
from ..rules.terms import Move
from ..support.steps import finish
from .proof_check import ProofCheck, RefutedError


class Proof(NamedTuple):
    first_move: Move
    plies: int
    positions: int


def prove(moves: str, threads: int | None = None) -> Proof:
    """The win of the player to move after `moves`, which are one character each."""
    claim = solve(Position.from_moves(moves), threads=threads, book=False)
    if claim.result != "win" or not claim.best_move or not claim.plies:
        raise ValueError(f"there is no win to prove: for the player to move it is a {claim.result}")
    engine, limits = default_engine(), Limits(threads=threads, book=False)

    with tqdm(desc="Checking", unit=" positions", leave=False, disable=None) as bar:

        def quickest_win(played: str) -> str:
            bar.update(len(check.checked) - bar.n)
            position = Position.from_moves([*played])
            distance = finish(engine.bounds(position, limits)).distance
            return str(finish(engine.best_move(position, distance, limits)))

        check = ProofCheck(quickest_win)
        longest = check.longest_win(moves)
    if longest != claim.plies:
        raise RefutedError(f"the solver claims {claim.plies} plies, but its moves took {longest}")
    return Proof(claim.best_move, longest, len(check.checked))
