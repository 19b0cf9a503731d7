"""Reads files of positions with known values.

A Tilt Four line is `moves result plies`. A classic line is `moves score`, as in Pascal Pons's test
sets. The moves of the empty board are "-".
"""

from pathlib import Path
from typing import NamedTuple

from ..rules.position import Position
from ..rules.terms import Variant
from ..rules.text import decode


class Case(NamedTuple):
    moves: str
    position: Position
    plies: int  # odd for a win, even for a loss, and 0 for a draw


def plies_for_score(score: int, moves_played: int) -> int:
    if score > 0:
        return 2 * (22 - score - moves_played // 2) - 1
    return 2 * (22 + score - (moves_played + 1) // 2) if score else 0


def read_cases(path: Path, most: int | None = None) -> list[Case]:
    cases: list[Case] = []
    for number, line in enumerate(decode(path.read_bytes()).splitlines(), 1):
        if line.strip() and len(cases) != most:
            try:
                cases.append(read_case(line))
            except ValueError as error:
                raise ValueError(f"{path}, line {number}: {error}") from None
    if len({case.position.variant for case in cases}) != 1:
        raise ValueError(f"{path} must hold one or more positions, all of one variant")
    return cases


def read_case(line: str) -> Case:
    match line.lower().split():
        case [moves, ("win" | "loss" | "draw") as result, distance] if distance.isdecimal():
            position, plies = Position.from_moves(moves), int(distance)
            if result != ("draw" if not plies else "win" if plies % 2 else "loss"):
                raise ValueError(f"a {result} cannot take {plies} plies")
        case [moves, score] if score.removeprefix("-").isdecimal():
            position = Position.from_moves(moves, Variant.CLASSIC)
            plies = plies_for_score(int(score), position.ply)
        case _:
            raise ValueError(f"expected 'moves result plies' or 'moves score', not {line!r:.60}")
    if position.outcome:
        raise ValueError("the game is over")
    return Case(moves.upper(), position, plies)
