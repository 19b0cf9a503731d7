"""Who can be played."""

import operator
import secrets
from collections.abc import Container
from dataclasses import dataclass

from ..engine.kernels.features import Style, Taste
from ..engine.limits import Limits
from ..rules.terms import Variant
from ..support.arguments import whole_number
from .bots.bot import BOT_SECONDS, Bot, BotPlayer
from .character import Attention, Character, Perfect, Temperament
from .player import Player
from .rival import HIGHEST, LOWEST, RIVAL, USUAL_RATING, Rival, rating_in
from .textbook.minimax import Evaluate
from .textbook.opponents import (
    AlphaBetaPlayer,
    MinimaxPlayer,
    MonteCarloPlayer,
    RandomPlayer,
    Searcher,
)
from .textbook.settings import OrderLike

Opponent = str | Bot


@dataclass(frozen=True)
class Profile:
    id: str
    name: str
    level: str
    description: str
    variants: tuple[Variant, ...]  # whose list of opponents offers it; it can play either
    temperament: Temperament | None  # None for all but the characters
    in_python: type[Player] | None = None  # the class of a player that needs no engine

    @property
    def has_star(self) -> bool:
        return self.temperament is not None


_ROBO = Temperament(
    sight=1,
    limits=Limits(depth=1),
    whim=300,
    style=Style(own=Taste(towers=60, tilt_in_hand=100)),
    attention=Attention(straight=0.65, diagonal=0.3, tilt=0.4),
)
_CAT = Temperament(
    sight=3,
    limits=Limits(depth=3),
    whim=30,
    openings=3,
    style=Style(own=Taste(twos=12, threats=60, tilt_in_hand=-10), rival=Taste(threats=15)),
)
_FOX = Temperament(
    sight=7,
    limits=Limits(depth=4),
    whim=20,
    openings=3,
    style=Style(own=Taste(tilt_in_hand=300, threats_after_a_tilt=35)),
)
_OWL = Temperament(sight=15, limits=Limits(depth=12, nodes=400_000), whim=10, knows_openings=True)
_CASUAL = Temperament(
    sight=1,
    limits=Limits(depth=1),
    whim=150,
    attention=Attention(straight=0.85, diagonal=0.5, tilt=0.5),
)
_STRATEGIC = Temperament(sight=11, limits=Limits(depth=8, nodes=200_000), whim=10, openings=3)

_TILT, _CLASSIC = (Variant.TILT,), (Variant.CLASSIC,)

PROFILES = {
    profile.id: profile
    for profile in (  # from weakest to strongest in each variant
        Profile(
            "robo",
            "Rookie Robo",
            "Easy",
            "Fresh from the factory. Loves towers, and overlooks diagonals.",
            _TILT,
            _ROBO,
        ),
        Profile(
            "cat",
            "Captain Whiskers",
            "Medium",
            "Pounces on every chance, and cannot resist tipping things over.",
            _TILT,
            _CAT,
        ),
        Profile(
            "fox",
            "Sly Reynard",
            "Hard",
            "Saves the tilt, and lays traps that only a tilt reveals.",
            _TILT,
            _FOX,
        ),
        Profile(
            "owl",
            "Grandmaster Owl",
            "Expert",
            "Holds the centre, and sees every win eight moves away.",
            _TILT,
            _OWL,
        ),
        Profile(
            "casual",
            "Casual",
            "Casual",
            "Plays for fun, and now and then misses a threat.",
            _CLASSIC,
            _CASUAL,
        ),
        Profile(
            "strategic",
            "Strategic",
            "Strategic",
            "Looks six moves ahead, and plans for the endgame.",
            _CLASSIC,
            _STRATEGIC,
        ),
        Profile(
            RIVAL,
            "Rival",
            "Rival",
            "Plays at a rating. Pick it here, and it follows yours.",
            tuple(Variant),
            None,
        ),
        Profile(
            "perfect",
            "The Oracle",
            "Perfect",
            "Plays the solver's moves, and says so when it has to guess.",
            tuple(Variant),
            None,
        ),
        # No list offers these until they are asked for by name.
        Profile("random", "Random", "Random", "Plays any legal move.", (), None, RandomPlayer),
        Profile(
            "minimax",
            "Minimax",
            "Minimax",
            f"Tries every line of {MinimaxPlayer.depth} plies, and likes the centre.",
            (),
            None,
            MinimaxPlayer,
        ),
        Profile(
            "alphabeta",
            "Alpha-beta",
            "Pruning",
            f"Looks {AlphaBetaPlayer.depth} plies ahead, and skips what cannot matter.",
            (),
            None,
            AlphaBetaPlayer,
        ),
        Profile(
            "mcts",
            "Monte Carlo",
            "MCTS",
            f"Tries {MonteCarloPlayer.simulations:,} games a move. The bars count them.",
            (),
            None,
            MonteCarloPlayer,
        ),
    )
}


def opponent(
    name: str,
    seed: int | None = None,
    *,
    rating: int | None = None,
    evaluate: Evaluate | None = None,
    depth: int | None = None,
    order: OrderLike | None = None,
) -> Player | Searcher:
    """A computer player: call it with a `Position` to get its `Move`.

    The names are robo, cat, fox, owl, perfect, casual, strategic and rival, and the textbook
    players random, minimax, alphabeta and mcts. The rival plays at a `rating`, on a scale where
    robo has 800. With the same `seed`, all but perfect always answer a position in the same way.
    By default the seed is random.

    Given `evaluate`, `depth` or `order`, minimax and alphabeta play the move of that `SearchTree`.
    """
    player = built_in(name, seed, rating)
    if evaluate is None and depth is None and order is None:
        return player
    if not isinstance(player, MinimaxPlayer):
        raise ValueError(
            f"only minimax and alphabeta take evaluate, depth and order, and not {name}"
        )
    return Searcher(type(player), evaluate, depth, order)


def built_in(name: str, seed: int | None = None, rating: int | None = None) -> Player:
    if not isinstance(name, str) or name not in PROFILES:
        raise ValueError(f"there is no opponent {name!r:.40}: choose from {', '.join(PROFILES)}")
    profile, seed = PROFILES[name], seed_or_random(seed)
    if name == RIVAL:
        wanted = USUAL_RATING if rating is None else rating
        return Rival(seed, whole_number("rating", wanted, LOWEST, HIGHEST))
    if rating is not None:
        raise ValueError(f"only the rival takes a rating, and not {name}")
    if profile.temperament:
        return Character(profile.id, profile.name, seed, profile.temperament)
    return (profile.in_python or Perfect)(profile.id, profile.name, seed)


def needs_engine(player: Player) -> bool:
    return player.id in PROFILES and not PROFILES[player.id].in_python


def player_for(
    chosen: Opponent, seed: int, seconds: float | None = BOT_SECONDS, seeds_bots: bool = False
) -> Player:
    """`seconds` is what a user's function may take for a move."""
    if isinstance(chosen, Player):
        return chosen
    if callable(chosen):
        # Only now, as the site has no users' bots, and these take a while to load there.
        from .bots.files import FilePlayer, IsolatedBot
        from .bots.function import FunctionPlayer

        if isinstance(chosen, IsolatedBot):
            return FilePlayer(chosen, seconds, seed if seeds_bots else None)
        return FunctionPlayer(chosen, seconds, seed if seeds_bots else None)
    rating = rating_in(chosen)
    return Rival(seed, rating) if rating else built_in(chosen, seed)


def label_of(chosen: Opponent) -> str:
    """A short name for tables. Raises `ValueError` for what is no player."""
    player = player_for(chosen, 0)
    return player.name if isinstance(player, BotPlayer | Rival) else player.id


def seed_or_random(seed: int | None) -> int:
    try:
        return secrets.randbits(32) if seed is None else operator.index(seed)
    except TypeError:
        raise TypeError(f"seed must be a whole number, not {type(seed).__name__}") from None


def characters(variant: Variant) -> list[str]:
    """From weakest to strongest."""
    return [each.id for each in PROFILES.values() if each.has_star and variant in each.variants]


def first_unbeaten(variant: Variant, beaten: Container[str]) -> str:
    *easier, strongest = characters(variant)
    return next((name for name in easier if name not in beaten), strongest)
