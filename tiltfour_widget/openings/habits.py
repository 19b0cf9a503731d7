"""What the characters play in a position."""

from ..engine.engine import Engine
from ..players.character import Character
from ..players.roster import characters, opponent
from ..rules.position import Position
from ..rules.terms import Move
from ..support.steps import Steps

Habits = dict[str, dict[Move, float]]  # by character, the share of its games for each move


def habits_at(engine: Engine, position: Position, names: list[str] | None = None) -> Steps[Habits]:
    """By default of all the variant's characters."""
    found = {}
    for name in names or characters(position.variant):
        character = opponent(name, 0)
        assert isinstance(character, Character)
        found[name] = yield from character.habits(position, engine)
    return found


def share_of(move: Move, habits: Habits) -> float:
    """If each character plays as many games."""
    return sum(shares.get(move, 0) for shares in habits.values()) / len(habits)
