"""The first moves of a contest's games, which make those games differ."""

import itertools
import random
from collections.abc import Iterable, Iterator

from ..engine.books.openings import shipped_book
from ..notation.arguments import GameLike, as_history, blamed_on
from ..rules.game import Game
from ..rules.position import Position
from ..rules.terms import Variant

LONGEST_OPENING = 6  # drops; a seventh could win
KINDS = ("random", "balanced")

Openings = str | Iterable[str | Game]

_DROPS = "1234567"


def supply(openings: Openings, variant: Variant, plies: int, seed: int) -> Iterable[str]:
    """Each leads to another position. Those that the user gave come as a list."""
    if isinstance(openings, str) and openings in KINDS:
        dice = random.Random(f"openings {seed}")
        return (_random if openings == "random" else _balanced)(variant, plies, dice)
    if isinstance(openings, str | bytes) or not isinstance(openings, Iterable):
        raise (ValueError if isinstance(openings, str) else TypeError)(
            f"openings must be 'random', 'balanced' or a list of moves, not {openings!r:.40}"
        )
    given = [
        read_opening(each, variant, f"openings[{index}]") for index, each in enumerate(openings)
    ]
    if not given:
        raise ValueError("openings is an empty list")
    return given


def best_play(opening: str, variant: Variant) -> str | None:
    """The colour that wins from there, or "draw". None if the opening book does not say."""
    position = Position.from_moves([*opening], variant)
    if not (entry := shipped_book(variant).get(position)):
        return None
    if not entry.distance:
        return "draw"
    return str(position.turn if entry.distance % 2 else position.turn.other)


def _random(variant: Variant, plies: int, dice: random.Random) -> Iterator[str]:
    lines = ["".join(line) for line in itertools.product(_DROPS, repeat=plies)]
    dice.shuffle(lines)
    seen = set()
    for line in lines:
        if (position := Position.from_moves([*line], variant)) not in seen:
            seen.add(position)
            yield line


def _balanced(variant: Variant, plies: int, dice: random.Random) -> Iterator[str]:
    """Proved draws. Tilt Four has very few, so longer ones follow those of `plies` drops."""
    book, level = shipped_book(variant), {Position(variant): ""}
    for length in range(1, LONGEST_OPENING + 1):
        level = {each.play(drop): line + drop for each, line in level.items() for drop in _DROPS}
        if length >= plies:
            entries = ((line, book.get(position)) for position, line in level.items())
            drawn = [line for line, entry in entries if entry and not entry.distance]
            dice.shuffle(drawn)
            yield from drawn


def read_opening(opening: GameLike, variant: Variant, name: str) -> str:
    with blamed_on(name):
        history = as_history(opening, variant)
        if history.start != Position(variant):
            raise ValueError(f"expected moves from the empty {variant} board, such as '4453'")
        if history.position.outcome:
            raise ValueError(f"the game is over after {history.text}")
    return history.text
