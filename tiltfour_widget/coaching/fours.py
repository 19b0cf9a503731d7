"""What the rules alone show: fours that are one disc or tilt away, and the moves that stop them."""

from functools import lru_cache

from ..puzzles.tactics import can_win_now, has_won
from ..rules import bits
from ..rules.position import Position
from ..rules.terms import Color, Move, Space
from .claims import Four, Trap, TrapKind

TILTS = (Move.LEFT, Move.RIGHT)


def fours_of(position: Position, color: Color) -> tuple[Four, ...]:
    """Each drop that would make four, and then one tilt, as both mostly line up the same discs."""
    found = _completed(position, color, _landings(position.occupied, position))
    tilts = [tilt_four(position, color, way) for way in TILTS if color in position.tilts]
    return (*found, *sorted(filter(None, tilts), key=lambda four: not four.gapped_row)[:1])


def lasting_threats(position: Position, color: Color) -> list[Four]:
    """Those on spaces that no drop reaches yet. One just above the opponent's is worth nothing."""
    empty = bits.BOARDS[position.variant] ^ position.occupied
    rivals = sum(bits.bit(space) for space in threat_spaces(position, color.other))
    covered = empty & ~_landings(position.occupied, position)
    return _completed(position, color, covered & ~(rivals << 1))


def threat_spaces(position: Position, color: Color) -> list[Space]:
    """Every empty space that would complete a four."""
    empty = bits.BOARDS[position.variant] ^ position.occupied
    return [four.space for four in _completed(position, color, empty) if four.space]


def _completed(position: Position, color: Color, spaces: int) -> list[Four]:
    own, found = position.bitboard(color), []
    for space in bits.spaces(spaces):
        if lines := bits.lines(own | bits.bit(space)):
            discs = tuple(each for each in lines[0] if each != space)
            found.append(Four(color, Move(str(space.column)), space, discs, None))
    return found


def open_fours(position: Position, drop: Move) -> int:
    """How many fours through the space of this drop hold no disc of the opponent's."""
    free = bits.BOARDS[position.variant] ^ position.bitboard(position.turn.other)
    without = free ^ bits.bit(landing(position, drop))
    return bits.fours(free).bit_count() - bits.fours(without).bit_count()


def tilt_four(position: Position, color: Color, way: Move) -> Four | None:
    """The line that a tilt gives this player, whoever makes it."""
    own = position.bitboard(color)
    lines = bits.lines(bits.tilt(own, position.occupied ^ own, way)[0])
    if not lines:
        return None
    line = min(lines, key=lambda each: each[0].column != each[-1].column)  # a row, stood on end
    in_line = sum(map(bits.bit, line))
    falls = bits.tilt_falls(position.occupied, way)
    discs = tuple(bits.spaces(sum((in_line >> after & 1) << before for before, after in falls)))
    is_one_row = len({disc.row for disc in discs}) == 1
    return Four(color, way, None, discs, discs[0].row if is_one_row else None)


@lru_cache(maxsize=1024)
def safe_moves(position: Position) -> tuple[Move, ...]:
    """Those that neither give the opponent four nor let them make it next."""

    def is_safe(after: Position) -> bool:
        return not has_won(after, after) if after.outcome else not can_win_now(after)

    return tuple(move for move in position.legal_moves if is_safe(position.play(move)))


def is_trapped(position: Position) -> bool:
    """Whether the player to move has no safe drop."""
    return not position.outcome and all(move.is_tilt for move in safe_moves(position))


def trap_at(position: Position, path: str) -> Trap:
    """For a position that `is_trapped`."""
    attacker = position.turn.other
    threats = fours_of(position, attacker)
    kind: TrapKind
    follow_ups: tuple[Four, ...] = ()
    if len(threats) > 1:
        kind = "double"
    elif not threats:
        drops = [move for move in position.legal_moves if not move.is_tilt]
        kind = "no_safe_drop"
        follow_ups = tuple(fours_of(position.play(drop), attacker)[0] for drop in drops)
    elif threats[0].move.is_tilt:
        kind = "tilt"
    else:
        follow_ups = fours_of(position.play(threats[0].move), attacker)[:1]
        kind = "block_and_tilt" if follow_ups[0].move.is_tilt else "stacked"
    holds_tilt = position.turn in position.tilts
    return Trap(path, attacker, kind, threats, follow_ups, holds_tilt, safe_moves(position))


def tilt_that_would_escape(position: Position) -> Move | None:
    """For a trapped player who has no tilt. No game has that move, so it is made on the bits."""
    attacker = position.turn.other
    for way in TILTS:
        own, other = bits.tilt(position.bitboard(attacker), position.bitboard(position.turn), way)
        reached = [own | 1 << at for at in bits.indices(_landings(own | other, position))]
        reached += [bits.tilt(own, other, each)[0] for each in TILTS if attacker in position.tilts]
        if not any(map(bits.fours, [own, *reached])):
            return way
    return None


def landing(position: Position, drop: Move) -> Space:
    return Space(int(drop), bits.heights(position.occupied)[int(drop) - 1] + 1)


def _landings(occupied: int, position: Position) -> int:
    return occupied + bits.FLOOR & bits.BOARDS[position.variant]
