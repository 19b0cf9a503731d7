"""Random walks down the trees that the exact search would visit."""

from typing import NamedTuple

import numpy as np

from ...engine.kernels import workspace
from ...engine.kernels.boards import both_tilts, fours, playable, safe_drops, threats
from ...engine.kernels.jit import on_arrays
from ...engine.kernels.lanes import count
from ...engine.kernels.memory import load, store
from ...engine.kernels.network import list_inputs, situation_of
from ...engine.kernels.network_layout import MOST_INPUTS
from ...engine.kernels.proof import enter_root
from ...engine.kernels.successors import play_forced_drops, successors
from ...engine.kernels.workspace import BOARD, FRAME_BYTES, MINE, OCCUPIED
from ...rules.bits import BOARDS
from ...rules.terms import WIDTH, Variant
from .model import Batch, Floats, Integers

_CLASSIC_BOARD, _TILT_BOARD = BOARDS[Variant.CLASSIC], BOARDS[Variant.TILT]
_CLASSIC_SHARE = 0.35

# A question is a row of these. It has no board if it is settled, or is not there at all.
_MINE, _OCCUPIED, _BOARD, _PLIES, _SIZE = range(5)


class Branches(NamedTuple):
    """Where each of the seven moves of each walk leads, once any forced moves have been played."""

    questions: Integers
    lengths: Integers  # in plies; 0 if the search would not try the move
    settled: Integers  # as `play_forced_drops` says


class Walks:
    """A walk that has ended is offered seven questions about a new position in place of moves."""

    def __init__(self, size: int, seed: int) -> None:
        _seed(seed)
        self._space = np.zeros(workspace.WORKSPACE_BYTES // 8, np.int64)
        # Only the word before the table is read.
        self._space[workspace.TABLE] = self._space.ctypes.data + self._space.nbytes
        self.questions = np.zeros((size, _SIZE), np.int64)
        after = np.zeros((size * WIDTH, _SIZE), np.int64)
        self.steps = Branches(after, *np.zeros((2, len(after)), np.int64))
        self._here, self._next = _batch(size), _batch(len(after))

    def look(self) -> tuple[Batch, Batch]:
        """Fills in `steps`, and returns the positions before them and after."""
        _expand(self._space.ctypes.data, self.questions, self.steps)
        _describe(self.questions, self._here)
        _describe(self.steps.questions, self._next)
        return self._here, self._next

    def move_on(self, weights: Floats) -> None:
        """Each takes a step that is not settled, with odds in the ratio of the `weights`."""
        _choose(self.questions, self.steps.questions, weights)


def _batch(size: int) -> Batch:
    return Batch(np.zeros((size, MOST_INPUTS), np.int64), *np.zeros((2, size), np.int64))


@on_arrays
def _seed(seed: int) -> None:
    np.random.seed(seed)


@on_arrays
def _below(limit: int) -> int:
    return np.random.randint(limit)


@on_arrays
def _random_position(board: int) -> tuple[int, int]:
    """From play that avoids losing at once, or (-1, -1). In Tilt Four it has two tilts."""
    discs = _below(16) if _below(5) else 16 + _below(14)
    spread = np.random.uniform(1.2, 5)  # of the drops around the centre
    second_tilt = discs if _below(2) else _below(discs + 1)
    first_tilt = _below(second_tilt + 1)
    mine, occupied = 0, 0
    for placed in range(discs + 1):
        for tilt in first_tilt, second_tilt:
            if tilt == placed and board == _TILT_BOARD:
                left, right, occupied = both_tilts(mine ^ occupied, occupied)
                mine = left if _below(2) else right
        theirs, now = mine ^ occupied, playable(occupied, board)
        safe = safe_drops(now, threats(theirs, board ^ occupied))
        if fours(mine) | fours(theirs) | threats(mine, now) or not safe:
            return -1, -1
        while placed < discs and count(occupied) == placed:
            drop = safe & 0xFF << 8 * (round(np.random.normal(3, spread)) % WIDTH)
            if drop:
                mine, occupied = theirs, occupied | drop
    return mine, occupied


@on_arrays
def _follow(space: int, frame: int, slot: int, plies: int, steps: Branches, index: int) -> None:
    frame, slot, left, settled = play_forced_drops(space, frame, slot, plies)
    question = steps.questions[index]
    question[_MINE], question[_OCCUPIED] = load(frame, MINE + slot), load(frame, OCCUPIED + slot)
    question[_BOARD], question[_PLIES] = 0 if settled else load(space, BOARD), left
    steps.lengths[index], steps.settled[index] = 1 + plies - left, settled


@on_arrays
def _expand(space: int, questions: Integers, steps: Branches) -> None:
    steps.lengths[:] = steps.questions[:, _BOARD] = 0
    for walk in range(len(questions)):
        mine, occupied, board, plies = questions[walk]
        if board:
            store(space, BOARD, board)
            root = enter_root(space, mine, occupied)
            _, moves = successors(space, root, 0, 0, plies)
            for slot in range(WIDTH):
                if moves >> slot & 1:
                    _follow(space, root + FRAME_BYTES, slot, plies - 1, steps, WIDTH * walk + slot)
            continue
        board = _CLASSIC_BOARD if np.random.random() < _CLASSIC_SHARE else _TILT_BOARD
        store(space, BOARD, board)
        occupied = -1
        while occupied < 0:
            mine, occupied = _random_position(board)
        root, left = enter_root(space, mine, occupied), count(board ^ occupied)
        for choice in range(WIDTH):  # two about the result, and the rest about a distance
            plies = left - (choice if choice < 2 else _below(left - 6))
            _follow(space, root, 0, plies, steps, WIDTH * walk + choice)


@on_arrays
def _describe(questions: Integers, batch: Batch) -> None:
    batch.situations[:] = -1
    first = int(batch.inputs.ctypes.data)
    for index in range(len(questions)):
        mine, occupied, board, plies = questions[index]
        if board:
            out = first + 8 * MOST_INPUTS * index
            batch.sizes[index] = list_inputs(out, mine, occupied, board, plies)
            batch.situations[index] = situation_of(occupied, board, plies)


@on_arrays
def _choose(questions: Integers, choices: Integers, weights: Floats) -> None:
    for walk in range(len(questions)):
        total, questions[walk, _BOARD] = 0.0, 0
        for index in range(WIDTH * walk, WIDTH * (walk + 1)):
            if choices[index, _BOARD]:
                total += weights[index]
                if np.random.random() * total < weights[index]:
                    for field in range(_SIZE):
                        questions[walk, field] = choices[index, field]
