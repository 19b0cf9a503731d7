"""How threads share one question. All search the same tree, and the table carries the answers.

They stay together on a position's first move, which usually settles it. For the other moves a
thread puts off any that another has claimed. Claims are only hints, so races on them are harmless.
"""

from .jit import inline
from .memory import load, store
from .transpositions import look_up
from .workspace import BUCKET, CLAIM_COUNT, CLAIMS, FIRST_FRAME, FRAME_BYTES, HASH, SEARCHING

SHARED_PLIES = 11  # a shorter search is over before a second thread could help


@inline
def _claim_index(hashed: int) -> int:
    return hashed >> 40 & CLAIM_COUNT - 1


@inline
def is_claimed(space: int, hashed: int) -> bool:
    return load(load(space, CLAIMS), _claim_index(hashed)) == hashed


@inline
def claim(space: int, hashed: int) -> None:
    store(load(space, CLAIMS), _claim_index(hashed), hashed)


@inline
def release(space: int, hashed: int) -> None:
    store(load(space, CLAIMS), _claim_index(hashed), 0)


@inline
def known_answer(frame: int, slot: int, plies: int) -> int:
    """The table's answer for a successor that has `plies` left, or 0."""
    lower, upper = look_up(load(frame, BUCKET + slot), load(frame, HASH + slot))
    return upper if upper <= plies else lower if lower > plies else 0


@inline
def overtaken_frame(space: int, deepest: int) -> int:
    """The first frame whose move another thread has answered meanwhile, or 0."""
    for frame in range(space + FIRST_FRAME + FRAME_BYTES, deepest + 1, FRAME_BYTES):
        plies = load(frame, SEARCHING + 1)
        if plies < SHARED_PLIES:
            break
        if known_answer(frame, load(frame, SEARCHING), plies):
            return frame
    return 0
