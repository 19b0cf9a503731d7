"""The openings as a tree: Coral's one move in each position, and Gold's defences to it.

Outside the repertoire, and in the classic game, the book gives the tree.
"""

from functools import cache

from ..engine.books.openings import shipped_book
from ..rules.history import History
from ..rules.position import Position
from ..rules.terms import Color, Move, Variant
from .repertoire import REPERTOIRE_FILE, Entry, canonical, shipped

_NAMES = {
    "44": "The Tower",
    "4444": "The Tall Tower",
    "4443": "The Buttress",
    "444L": "The Toppled Tower",
    "43": "The Neighbour",
    "4344": "The Cap",
    "4343": "Side by Side",
    "42": "The Gap",
    "41": "The Wing",
    "4L": "The Early Tilt",
    "4L45": "The Wedge",
}


def entry_at(position: Position) -> Entry | None:
    return shipped(REPERTOIRE_FILE).get(position)


def main_move(position: Position) -> Move | None:
    found = entry_at(position)
    known = None if found else shipped_book(position.variant).get(position)
    return found.move if found else known.best_move if known else None


def branches(history: History) -> list[History]:
    """The lines to Coral's next turns, without mirror images. The main one is first."""
    if history.position.turn is Color.CORAL:
        if not (move := main_move(history.position)):
            return []
        history = history.play(move)
    position = history.position
    lines = {
        canonical(position.play(move)): history.play(move) for move in position.legal_moves[::-1]
    }
    if follows_repertoire(history):
        shares = {
            line: entry.share for line in lines.values() if (entry := entry_at(line.position))
        }
        return sorted(shares, key=lambda line: -shares[line])
    book = shipped_book(position.variant)
    known = {line: found for line in lines.values() if (found := book.get(line.position))}
    return sorted(known, key=lambda line: (-_resistance(known[line].distance), line.text))


def follows_repertoire(history: History) -> bool:
    """Whether the last move is the repertoire's."""
    entry = entry_at(history.positions[-2]) if history.moves else None
    return bool(entry and entry.leads_to(history.position))


def main_line(history: History) -> History:
    """It goes on for as long as the tree does."""
    while following := branches(history):
        history = following[0]
    move = main_move(history.position) if history.position.turn is Color.CORAL else None
    return history.play(move) if move else history


def name_of(position: Position) -> str:
    """Empty unless a main line ends there."""
    return _names(position.variant).get(canonical(position), "")


def line_name(history: History) -> str:
    """Of the last main line that it has passed."""
    return next(filter(None, map(name_of, reversed(history.positions))), "")


def _resistance(distance: int) -> float:
    """For Gold, of a position with Coral to move: a quick win is best, and a quick loss worst."""
    return (-1 if distance % 2 else 1) / distance if distance else 0


@cache
def _names(variant: Variant) -> dict[Position, str]:
    lines = (line for line in _NAMES if variant is Variant.TILT or line.isdecimal())
    return {canonical(Position.from_moves([*line], variant)): _NAMES[line] for line in lines}
