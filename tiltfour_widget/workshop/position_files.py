"""Reads files of positions with known values.

A Tilt Four line is `moves result plies`. A classic line is `moves score`, as in Pascal Pons's test
sets. The moves of the empty board are "-". Titles and a header may stand above the first
position, and comments anywhere.
"""

import re
from pathlib import Path
from typing import NamedTuple

from ..notation.common.titles import is_blank, is_comment, is_date, is_prose
from ..notation.forms.scored_lines import SCORED_LINE
from ..notation.text import MAX_COLLECTION_LENGTH, plain, read_file, tidy
from ..rules.position import Position
from ..rules.terms import WIDTH, Variant

_QUICKEST_GAME = 7
_EXPECTED = "expected 'moves result plies' or 'moves score'"


class Case(NamedTuple):
    moves: str
    position: Position
    plies: int  # odd for a win, even for a loss, and 0 for a draw


def plies_for_score(score: int, moves_played: int) -> int:
    if score > 0:
        return 2 * (22 - score - moves_played // 2) - 1
    return 2 * (22 + score - (moves_played + 1) // 2) if score else 0


def read_cases(path: Path, most: int | None = None) -> list[Case]:
    text = tidy(read_file(path, MAX_COLLECTION_LENGTH), MAX_COLLECTION_LENGTH)
    cases: list[Case] = []
    for number, line in enumerate(plain(text).split("\n"), 1):
        if len(cases) == most:
            break
        if is_blank(line) or is_comment(line) or (not cases and _is_title(line)):
            continue
        try:
            cases.append(read_case(line))
        except ValueError as error:
            raise ValueError(f"{path}, line {number}: {error}") from None
    if not cases:
        raise ValueError(f"{path} holds no positions: {_EXPECTED}")
    if len({case.position.variant for case in cases}) != 1:
        raise ValueError(f"{path} must hold positions of only one variant")
    return cases


def _is_title(line: str) -> bool:
    """Not a position, even one with a slip in it."""
    could_be_case = SCORED_LINE.fullmatch(line) or re.search(r"\A\W*\d|\d{5}", line)
    return is_date(line) or (is_prose(line) and not could_be_case)


def read_case(line: str) -> Case:
    found = SCORED_LINE.fullmatch(line)
    if not found or not (found["score"] or found["plies"]):
        raise ValueError(f"{_EXPECTED}, not {line!r:.60}")
    if found["score"]:
        position, score = Position.from_moves(found["moves"], Variant.CLASSIC), int(found["score"])
        plies = plies_for_score(score, position.ply)
        if score and not _can_end_in(position, plies):
            raise ValueError(f"a score of {score} is impossible after {position.ply} moves")
    else:
        position, plies = Position.from_moves(found["moves"]), int(found["plies"])
        result = found["result"].lower()
        fits = result == ("draw" if not plies else "win" if plies % 2 else "loss")
        if not fits or (plies and not _can_end_in(position, plies)):
            raise ValueError(f"a {result} cannot take {plies} plies")
    if position.outcome:
        raise ValueError("the game is over")
    return Case(found["moves"].upper(), position, plies)


def _can_end_in(position: Position, plies: int) -> bool:
    spaces = WIDTH * position.variant.height - position.occupied.bit_count()
    return 0 < plies <= spaces + len(position.tilts) and position.ply + plies >= _QUICKEST_GAME
