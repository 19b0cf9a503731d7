"""How the person's own games went after each move of a position."""

from collections import Counter, defaultdict
from contextlib import suppress

from ..coaching.results import Tally
from ..rules.position import Position
from ..rules.terms import Move
from ..storage.library import Library
from ..storage.record import FINISHED


def own_results(library: Library, position: Position) -> dict[Move, Tally]:
    """Games count by the position that they came to, in any order of moves and mirrored too.

    One that was begun from a line in training or analysis is left out.
    """
    start, plies = Position(position.variant), position.ply + 1
    query = (
        f"SELECT substr(moves, 1, ?), side, ending, count(*) FROM games WHERE {FINISHED} "
        "AND side != '' AND (from_empty_board OR help NOT LIKE '%analysis%') "
        "AND start = ? AND length(moves) >= ? GROUP BY 1, 2, 3"
    )
    found = defaultdict[Position, Tally](Counter)
    for moves, side, ending, count in library.query_many(query, 4, [plies, str(start), plies]):
        with suppress(ValueError):  # a damaged game
            found[Position.from_moves([*moves], start.variant)][side, ending] += count
    images = {
        move: {(after := position.play(move)), after.mirror()} for move in position.legal_moves
    }
    return {move: sum((found[each] for each in images[move]), Counter()) for move in images}
