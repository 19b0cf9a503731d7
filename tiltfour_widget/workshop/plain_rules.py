"""The rules of Tilt Four once more, on strings, for checking proofs. It imports nothing of ours."""

import re
from itertools import zip_longest
from typing import NamedTuple

SIZE = 7

# With each column padded to eight characters, the next disc of a line comes after these gaps.
_FOURS = {
    player: re.compile("|".join(f"{player}(?:{'.' * gap}{player}){{3}}" for gap in (0, 6, 7, 8)))
    for player in "CG"
}


class State(NamedTuple):
    columns: tuple[str, ...] = ("",) * SIZE  # of "C" and "G", from the floor up
    turn: str = "C"
    tilts: str = "CG"  # who still holds one
    result: str = ""  # "C", "G" or "draw" once the game is over


def legal_moves(state: State) -> str:
    if state.result:
        return ""
    drops = "".join(str(n) for n, column in enumerate(state.columns, 1) if len(column) < SIZE)
    return drops + "LR" if state.turn in state.tilts and any(state.columns) else drops


def play(state: State, move: str) -> State:
    """`move` must be one of `legal_moves`."""
    mover, other = state.turn, "G" if state.turn == "C" else "C"
    columns, tilts = list(state.columns), state.tilts
    if move in "LR":
        rows = ["".join(row) for row in zip_longest(*columns, fillvalue="")]
        rows += [""] * (SIZE - len(rows))
        columns = rows[::-1] if move == "L" else [row[::-1] for row in rows]
        tilts = tilts.replace(mover, "")
    else:
        columns[int(move) - 1] += mover
    grid = "".join([column.ljust(SIZE + 1) for column in columns])
    if _FOURS[mover].search(grid):
        result = mover
    elif _FOURS[other].search(grid):
        result = other
    else:
        result = "draw" if grid.count(" ") == SIZE else ""
    return State(tuple(columns), other, tilts, result)
