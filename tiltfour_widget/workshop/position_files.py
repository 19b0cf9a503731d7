"""Reads files of positions with known values.

A Tilt Four line is `moves result plies`. A classic line is `moves score`, as in Pascal Pons's test
sets. The moves of the empty board are "-". Commas, semicolons or tabs may part the fields, a header
may name them, and "#" starts a comment.
"""

import re
from pathlib import Path
from typing import NamedTuple

from ..notation.text import decode, plain
from ..rules.position import Position
from ..rules.terms import WIDTH, Variant

_QUICKEST_GAME = 7
_OPENS_CASE = re.compile(r"(?:[0-9LR]+|-) (?:[+-]?[0-9]|win|loss|draw)|[0-9]\w* ?$", re.IGNORECASE)
_SEPARATORS = re.compile(r"[\s,;\"']+")


class Case(NamedTuple):
    moves: str
    position: Position
    plies: int  # odd for a win, even for a loss, and 0 for a draw


def plies_for_score(score: int, moves_played: int) -> int:
    if score > 0:
        return 2 * (22 - score - moves_played // 2) - 1
    return 2 * (22 + score - (moves_played + 1) // 2) if score else 0


def read_cases(path: Path, most: int | None = None) -> list[Case]:
    lines = enumerate(plain(decode(path.read_bytes())).splitlines(), 1)
    fields = (
        (number, _SEPARATORS.sub(" ", re.split("#|//", text)[0]).strip()) for number, text in lines
    )
    filled = [(number, line) for number, line in fields if line]
    # Titles and the header stand above the first position, if there is one.
    first = next((index for index, (_, line) in enumerate(filled) if _OPENS_CASE.match(line)), 0)
    has_case = [(number, line) for number, line in filled[:first] if re.search(r"\d{5}", line)]
    cases: list[Case] = []
    for number, line in [*has_case, *filled[first:]][:most]:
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
            fits = result == ("draw" if not plies else "win" if plies % 2 else "loss")
            if not fits or (plies and not _can_end_in(position, plies)):
                raise ValueError(f"a {result} cannot take {plies} plies")
        case [moves, score] if re.fullmatch("[+-]?[0-9]{1,9}", score):
            position = Position.from_moves(moves, Variant.CLASSIC)
            plies = plies_for_score(int(score), position.ply)
            if int(score) and not _can_end_in(position, plies):
                raise ValueError(f"a score of {score} is impossible after {position.ply} moves")
        case _:
            raise ValueError(f"expected 'moves result plies' or 'moves score', not {line!r:.60}")
    if position.outcome:
        raise ValueError("the game is over")
    return Case(moves.upper(), position, plies)


def _can_end_in(position: Position, plies: int) -> bool:
    spaces = WIDTH * position.variant.height - position.occupied.bit_count()
    return 0 < plies <= spaces + len(position.tilts) and position.ply + plies >= _QUICKEST_GAME
