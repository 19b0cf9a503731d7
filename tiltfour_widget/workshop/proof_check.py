"""Checks a winning strategy against every defence.

It trusts no other code of ours, so it has the rules of Tilt Four once more, on strings.
"""

import re
from collections.abc import Callable
from itertools import zip_longest
from typing import NamedTuple

SIZE = 7

# With each column padded to eight characters, the next disc of a line comes after these gaps.
_FOURS = {
    player: re.compile("|".join(f"{player}(?:{'.' * gap}{player}){{3}}" for gap in (0, 6, 7, 8)))
    for player in "CG"
}


class PlainState(NamedTuple):
    columns: tuple[str, ...] = ("",) * SIZE  # of "C" and "G", from the floor up
    turn: str = "C"
    tilts: str = "CG"  # who still holds one
    result: str = ""  # "C", "G" or "draw" once the game is over


def legal_moves(state: PlainState) -> str:
    if state.result:
        return ""
    drops = "".join(str(n) for n, column in enumerate(state.columns, 1) if len(column) < SIZE)
    return drops + "LR" if state.turn in state.tilts and any(state.columns) else drops


def play(state: PlainState, move: str) -> PlainState:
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
    return PlainState(tuple(columns), other, tilts, result)


Strategy = Callable[[str], str]  # from the moves so far to the next one


class RefutedError(Exception):
    pass


class ProofCheck:
    def __init__(self, strategy: Strategy) -> None:
        self._strategy = strategy
        self.checked: dict[
            PlainState, int
        ] = {}  # the winner's turns, and the longest win from each

    def longest_win(self, moves: str) -> int:
        """The most plies that the strategy needs to win for the player to move after `moves`."""
        state = PlainState()
        for move in moves:
            state = self._play(state, moves, move)
        return self._from(state, moves)

    def _from(self, state: PlainState, moves: str) -> int:
        if state not in self.checked:
            self.checked[state] = self._against_every_defence(state, moves)
        return self.checked[state]

    def _against_every_defence(self, state: PlainState, moves: str) -> int:
        winner = state.turn
        if any(play(state, move).result == winner for move in legal_moves(state)):
            return 1
        move = self._strategy(moves)
        after = self._play(state, moves, move)
        if after.result:
            raise RefutedError(f"{moves}{move} ends the game without a win")
        longest = 2
        for reply in legal_moves(after):
            answered = play(after, reply)
            if not answered.result:
                longest = max(longest, 2 + self._from(answered, moves + move + reply))
            elif answered.result != winner:
                raise RefutedError(f"{moves}{move}{reply} ends the game without a win")
        return longest

    def _play(self, state: PlainState, moves: str, move: str) -> PlainState:
        if move not in list(legal_moves(state)):
            raise RefutedError(f"{move!r} is not legal in {moves!r}")
        return play(state, move)
