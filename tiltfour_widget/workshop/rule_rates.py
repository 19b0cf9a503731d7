"""Measures how often each rule of thumb keeps the win in the characters' games."""

import itertools
import random
from collections import Counter
from collections.abc import Iterator

from ..coaching.mistakes import WON, prospect, prospect_of_move
from ..engine.engine import default_engine
from ..engine.limits import Limits
from ..openings.repertoire import canonical
from ..openings.rules_of_thumb import RULES, Rate, advice
from ..players.roster import characters, opponent
from ..rules.position import Position
from ..rules.terms import Move, Variant
from ..support.steps import finish

_GAMES, _CORALS_MOVES = 1600, 8
_PROVING = Limits(threads=1, nodes=3_000_000)


def measure() -> list[Rate]:
    """In positions that Coral wins and where a rule applies. Those left unproved do not count."""
    engine, dice, counts = default_engine(), random.Random(0), Counter[tuple[str, str]]()

    def keeps(position: Position, move: Move) -> bool | None:
        worst, best = finish(prospect_of_move(engine, position, move, _PROVING))
        return worst == WON if worst == WON or best < WON else None

    for position in dict.fromkeys(map(canonical, _corals_turns())):
        if (advised := advice(position)) and finish(
            prospect(engine, position, _PROVING)
        ).worst == WON:
            drops = [move for move in position.legal_moves if not move.is_tilt]
            kept, lucky = (keeps(position, dice.choice(moves)) for moves in (advised.moves, drops))
            if kept is not None and lucky is not None:
                found = {"positions": 1, "kept": kept, "kept_by_chance": lucky}
                counts.update({(advised.rule.name, name): int(n) for name, n in found.items()})
    return [Rate(*(counts[rule.name, field] for field in Rate._fields)) for rule in RULES]


def _corals_turns() -> Iterator[Position]:
    pairings = itertools.cycle(itertools.product(characters(Variant.TILT), repeat=2))
    for seed, names in zip(range(_GAMES), pairings, strict=False):
        position, players = Position(), [opponent(name, seed) for name in names]
        while not position.outcome and position.ply < 2 * _CORALS_MOVES - 1:
            if position.ply % 2 == 0:
                yield position
            position = position.play(players[position.ply % 2](position))
