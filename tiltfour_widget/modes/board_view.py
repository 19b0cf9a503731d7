"""A position as the front end draws it: the `Board` of `js/src/protocol.ts`."""

from ..rules import bits
from ..rules.history import History
from ..rules.position import Position
from ..rules.terms import Color, Variant
from .mode import Json


def board(history: History, playable: bool, previews: bool, tilter: Color) -> Json:
    """`tilter` is the player whose tilt buttons are on show."""
    position = history.position
    legal = position.legal_moves if playable else ()
    height = position.variant.height
    return {
        **picture(position),
        "id": _id(position),
        "turn": None if position.outcome else str(position.turn),
        "legal": [str(move) for move in legal],
        "landing": [(filled + 1) % (height + 1) for filled in bits.heights(position.occupied)],
        "showTilts": tilter in position.tilts,
        "previews": {
            str(move): picture(position.play(move)) for move in legal if previews and move.is_tilt
        },
        "last": _last_step(history) if history.moves else None,
    }


def seat(position: Position, color: Color, name: str, opponent: str | None = None) -> Json:
    holds_tilt = color in position.tilts if position.variant is Variant.TILT else None
    return {"name": name, "opponent": opponent, "holdsTilt": holds_tilt}


def seats(position: Position, person: Color) -> Json:
    """For an exercise, in which the other side has no character."""
    return {
        str(each): seat(position, each, "You" if each is person else each.label) for each in Color
    }


def picture(position: Position) -> Json:
    return picture_of(
        position.bitboard(Color.CORAL), position.bitboard(Color.GOLD), position.variant.height
    )


def picture_of(coral: int, gold: int, height: int) -> Json:
    ends = [[list(line[0]), list(line[-1])] for line in bits.lines(coral) + bits.lines(gold)]
    return {"rows": bits.rows(coral, gold, height), "lines": ends}


def _last_step(history: History) -> Json:
    (before, after), move = history.positions[-2:], history.moves[-1]
    if move.is_tilt:
        route = [index for fall in bits.tilt_falls(before.occupied, move) for index in fall]
        deed = f"tilted {move.name.lower()}"
    else:
        route = list(bits.indices(before.occupied ^ after.occupied))
        deed = f"dropped in column {move}"
    return {
        "from": _id(before),
        "move": str(move),
        "by": str(before.turn),
        "paths": "".join(f"{index // 8 + 1}{index % 8 + 1}" for index in route),
        "said": f"{before.turn.label} {deed}.",
    }


def _id(position: Position) -> str:
    discs = position.occupied + position.bitboard(Color.CORAL)
    return f"{position.variant[0]}{position.ply}-{discs:x}"
