"""The heuristic search: alpha-beta to a fixed depth, on a tilt-aware evaluation.

Its table belongs to one thread. An entry is two words: the whole key, and
`score << 16 | plies << 8 | bound << 4 | best move`.
"""

from .boards import (
    TILT_BOARD,
    both_tilts,
    count_half_built,
    count_lines,
    count_towers,
    fours,
    gold_to_move,
    playable,
    safe_drops,
    threats,
    tilts_after,
    wins_at_once,
)
from .features import WIN_SCORE, Taste
from .jit import inline, kernel
from .lanes import count
from .memory import count_node, load, must_stop, store
from .move_order import own_rows
from .workspace import BOARD, HEURISTIC_ENTRIES, MY_TILT, TABLE, THEIR_TILT, UNFINISHED, WEIGHTS

_TASTE_BYTES = 8 * len(Taste._fields)
_AT_LEAST, _AT_MOST = 1, 2
_CENTRE_OUT = 0x876051423  # from the right: columns count from 0, and 7 and 8 are the tilts
_NO_MOVE = 15


@inline
def _worth(taste: int, discs: int, occupied: int, holds_tilt: int, board: int, rows: int) -> int:
    empty = board ^ occupied
    own_threats = threats(discs, empty)
    hidden = 0
    if holds_tilt:
        left, right, outline = both_tilts(discs, occupied)
        free = TILT_BOARD ^ outline
        hidden = count(threats(left, free)) + count(threats(right, free))
        hidden += 2 * (fours(left) != 0) + 2 * (fours(right) != 0)
    found = Taste(
        open_lines=count_lines(discs | empty),
        twos=count_half_built(discs, empty),
        towers=count_towers(discs, empty),
        threats=count(own_threats),
        threats_in_own_rows=count(own_threats & rows),
        tilt_in_hand=count(holds_tilt),
        threats_after_a_tilt=hidden,
    )
    total = 0
    for index in range(len(found)):
        total += found[index] * load(taste, index)
    return total


@inline
def _evaluate(space: int, mine: int, occupied: int, tilts: int) -> int:
    """The weights are Coral's `Taste` and then Gold's."""
    board, tastes, gold = load(space, BOARD), load(space, WEIGHTS), gold_to_move(occupied, tilts)
    my_taste, their_taste = tastes + gold * _TASTE_BYTES, tastes + (1 - gold) * _TASTE_BYTES
    return _worth(my_taste, mine, occupied, tilts & MY_TILT, board, own_rows(gold)) - _worth(
        their_taste, mine ^ occupied, occupied, tilts & THEIR_TILT, board, own_rows(1 - gold)
    )


@kernel
def score(
    space: int, mine: int, occupied: int, tilts: int, plies: int, alpha: int, beta: int
) -> int:
    """The mover's score when looking `plies` ahead, or UNFINISHED. Nobody may have four."""
    if count_node(space) % 64 == 0 and must_stop(space):
        return UNFINISHED
    board = load(space, BOARD)
    win_now = WIN_SCORE - 2 - count(occupied) + count(tilts)
    if occupied == board:
        return 0
    if plies > 0 and wins_at_once(mine, occupied, tilts, board):
        return win_now
    if plies <= 1:
        return _evaluate(space, mine, occupied, tilts)

    key = mine + occupied | tilts << 56 | 1 << 58
    entry = load(space, TABLE) + 16 * (key * 0x1E3779B97F4A7C15 >> 44 & HEURISTIC_ENTRIES - 1)
    first = _NO_MOVE
    if load(entry, 0) == key:
        known = load(entry, 1)
        first, value = known & 15, known >> 16
        too_good = known >> 4 & _AT_LEAST and value >= beta
        too_bad = known >> 4 & _AT_MOST and value <= alpha
        if known >> 8 & 0xFF >= plies and (too_good or too_bad):
            return value

    safe = safe_drops(playable(occupied, board), threats(mine ^ occupied, board ^ occupied))
    best, best_move = 1 - win_now, _NO_MOVE
    for turn in range(-1, 9):
        move = first if turn < 0 else _CENTRE_OUT >> 4 * turn & 15
        if move == _NO_MOVE or (turn >= 0 and move == first):
            continue
        if move < 7:
            theirs, after = mine ^ occupied, occupied | safe & 0xFF << 8 * move
            if after == occupied:
                continue
        else:
            if not (tilts & MY_TILT and occupied):
                continue
            left, right, after = both_tilts(mine ^ occupied, occupied)
            theirs = left if move == 7 else right
            if fours(theirs):
                continue
        held = tilts_after(tilts, int(move >= 7))
        reply = score(space, theirs, after, held, plies - 1, -beta, -max(alpha, best))
        if reply == UNFINISHED:
            return UNFINISHED
        if -reply > best:
            best, best_move = -reply, move
            if best >= beta:
                break

    bound = (best > alpha) * _AT_LEAST | (best < beta) * _AT_MOST
    store(entry, 0, key)
    store(entry, 1, best << 16 | plies << 8 | bound << 4 | best_move)
    return best
