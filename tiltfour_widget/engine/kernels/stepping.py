"""Steps and observes many games at once. Each is a record of `GAME_WORDS`."""

from ...rules.bits import FLOOR
from ...rules.terms import WIDTH
from .boards import fours, mirror, playable, tilt_right, tilts_after
from .jit import inline, kernel
from .memory import load, store, store_byte, store_float, store_interleaved
from .workspace import GAME_WORDS, MY_TILT

_LEFT, _RIGHT, _ACTIONS = range(WIDTH, WIDTH + 3)
_WORDS = len(GAME_WORDS)
_MINE, _OCCUPIED, _TILTS, _PLAYER, _OVER = range(_WORDS)


@inline
def _may_tilt(occupied: int, tilts: int) -> bool:
    return (tilts & MY_TILT != 0) & (occupied != 0)


@kernel
def advance(
    games: int, starts: int, actions: int, rewards: int, illegal: int, count: int, height: int
) -> int:
    """`rewards` are floats and `illegal` bytes, and both must hold zeros."""
    board = FLOOR * ((1 << height) - 1)
    for index in range(count):
        game, action = games + 8 * _WORDS * index, load(actions, index)
        if load(game, _OVER):
            for word in range(_WORDS):
                store(game, word, load(starts, _WORDS * index + word))
            continue
        mine, occupied, tilts = load(game, _MINE), load(game, _OCCUPIED), load(game, _TILTS)
        tilted = int(action >= _LEFT)
        drop = 0 if tilted else playable(occupied, board) & 0xFF << 8 * action
        if drop:
            mine, occupied = mine | drop, occupied | drop
        elif tilted and _may_tilt(occupied, tilts):
            if action == _LEFT:  # a right tilt, seen in a mirror
                mine, occupied = mirror(mine), mirror(occupied)
            mine, occupied = tilt_right(mine, occupied), tilt_right(occupied, occupied)
            if action == _LEFT:
                mine, occupied = mirror(mine), mirror(occupied)
        else:
            store(game, _OVER, 1)
            store_float(rewards, index, -1)
            store_byte(illegal, index, 1)
            continue
        theirs = mine ^ occupied
        reward = 1 if fours(mine) else -1 if tilted and fours(theirs) else 0
        store(game, _MINE, theirs)
        store(game, _OCCUPIED, occupied)
        store(game, _TILTS, tilts_after(tilts, tilted))
        store(game, _PLAYER, load(game, _PLAYER) ^ 1)
        store(game, _OVER, int(reward != 0 or occupied == board))
        store_float(rewards, index, reward)
    return 0


@kernel
def observe(games: int, spaces: int, masks: int, count: int, height: int) -> int:
    """`spaces` get a byte for each of their four planes."""
    for index in range(count):
        game, mask = games + 8 * _WORDS * index, masks + _ACTIONS * index
        mine, occupied, tilts = load(game, _MINE), load(game, _OCCUPIED), load(game, _TILTS)
        theirs, my_tilt, their_tilt = (
            mine ^ occupied,
            FLOOR * (tilts & MY_TILT),
            FLOOR * (tilts >> 1),
        )
        for row in range(height):
            level, first = height - 1 - row, spaces + 4 * WIDTH * (index * height + row)
            store_interleaved(
                first, mine >> level & FLOOR, theirs >> level & FLOOR, my_tilt, their_tilt
            )
        drops = 0 if load(game, _OVER) else ~occupied >> height - 1 & FLOOR
        for column in range(WIDTH):
            store_byte(mask, column, drops >> 8 * column)
        may_tilt = int(drops != 0 and _may_tilt(occupied, tilts))
        store_byte(mask, _LEFT, may_tilt)
        store_byte(mask, _RIGHT, may_tilt)
    return 0
