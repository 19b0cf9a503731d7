"""The opponents that one widget offers."""

from dataclasses import replace

from ..players.bots.bot import BOT_ID, name_of
from ..players.player import Player
from ..players.rival import Rival, rating_in, stored_rival
from ..players.roster import PROFILES, Opponent, Profile
from ..rules.game import Game
from ..rules.terms import Color, Variant
from ..storage.record import Record, opponent_name
from .notices import CommandError

Players = dict[Color, Opponent | None]  # None is a person at this device


def stored_name(opponent: Opponent | None) -> str:
    """As a record has it. `Opponents.of` leads back."""
    if isinstance(opponent, Rival):
        return stored_rival(opponent.rating)
    if isinstance(opponent, Player):
        return opponent.id
    return f"{BOT_ID}:{name_of(opponent)}" if callable(opponent) else opponent or ""


class Opponents:
    def __init__(self, first: Opponent | None = None) -> None:
        """If the `first` opponent is the user's own bot or a textbook player, it stays on offer."""
        self._bot = first if callable(first) and not isinstance(first, Player) else None
        self._first_id = first.id if isinstance(first, Player) else first

    @property
    def profiles(self) -> list[Profile]:
        if self._bot is None:
            return [self._offered(each) for each in PROFILES.values()]
        about = "A player written in Python."
        own = Profile(BOT_ID, name_of(self._bot), "Yours", about, tuple(Variant), None)
        return [*PROFILES.values(), own]

    def _offered(self, profile: Profile) -> Profile:
        is_asked_for = profile.in_python and profile.id == self._first_id
        return replace(profile, variants=tuple(Variant)) if is_asked_for else profile

    def with_id(self, id: str) -> Opponent:
        if id == BOT_ID and self._bot is not None:
            return self._bot
        if id not in PROFILES:
            raise CommandError(f"there is no opponent {id!r:.40}")
        return id

    def of(self, record: Record) -> Opponent | None:
        """Who a stored game goes on against. A bot is known by its name."""
        if not record.opponent or record.opponent in PROFILES or rating_in(record.opponent):
            return record.opponent or None
        name = opponent_name(record.opponent)
        if self._bot is None or name_of(self._bot) != name:
            raise CommandError(
                f"a game against the bot {name!r} is resumed in `t4.Play` with that bot"
            )
        return self._bot

    def named_in(self, game: Game) -> Players | None:
        """The computer players that a game's tags name, or None if they name none."""
        tags = {name.lower(): text for name, text in game.tags.items()}
        if "opponent" in tags:  # as My games exports it
            person = Color.GOLD if tags.get("side", "").lower() == Color.GOLD else Color.CORAL
            tags.setdefault(person.other, tags["opponent"])
        players = {color: self._called(tags.get(color, "")) for color in Color}
        return players if any(each is not None for each in players.values()) else None

    def _called(self, name: str) -> Opponent | None:
        wanted = name.removeprefix(f"{BOT_ID}:").strip().casefold()
        if rating := rating_in(wanted):
            return stored_rival(rating)
        known = reversed(self.profiles)  # the user's bot may have a character's name
        found = next((each for each in known if wanted in (each.id, each.name.casefold())), None)
        return self.with_id(found.id) if found else None
