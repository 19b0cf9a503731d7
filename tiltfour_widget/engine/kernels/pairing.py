"""Proofs without search, for a leader who is to move and has no tilt.

The follower, who has just moved, pairs off the empty spaces and answers each drop with its
partner. A space pairs with the one above it, so the follower claims every second space, counted
from the top. That leaves the lowest space over in some columns. If there is an even number of
those they pair with each other, and the leader is granted them all. If the number is odd, the
follower needs a threat in an unclaimed space, and counts that column from the threat instead:
nobody will get above it, so it does not matter that the top space has no partner.
"""

from .boards import EVEN_ROWS, ODD_ROWS, TILT_BOARD, at_or_above, fours, lowest, playable
from .jit import inline
from .lanes import Lanes, count, where
from .workspace import NEVER


@inline
def follow_up(
    follower: Lanes, occupied: Lanes, threats: Lanes, board: int, empty_count: int
) -> tuple[Lanes, Lanes]:
    """Whether the leader may still win, and where not, the plies within which the follower does."""
    rows = ODD_ROWS if board == TILT_BOARD else EVEN_ROWS
    empty = board ^ occupied
    covered = empty & ~playable(occupied, board)
    claimed = covered & rows
    unpaired = follower & 0
    if empty_count & 1:
        threat = lowest(threats & covered & ~rows)
        claimed ^= covered & 0xFF << (count(threat - 1) & 56)
        unpaired = where(threat, 0, 1)

    out_of_play = at_or_above(threats & claimed, board)
    leader_may_win = unpaired | fours(follower ^ occupied | empty & ~claimed & ~out_of_play)

    # The leader can put the end off only until every other space is full.
    by_threat = count(empty ^ out_of_play) + 1
    low_four = fours(follower | claimed & board >> 1 & board >> 2)  # leaves two spaces above it
    by_claims = where(
        low_four, empty_count - 2, where(fours(follower | claimed), empty_count, NEVER)
    )
    return leader_may_win, where(out_of_play, by_threat, by_claims)
