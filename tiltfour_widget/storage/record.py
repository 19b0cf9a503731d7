"""One game in the library."""

import datetime
import re
import secrets
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import Literal, get_args

from ..notation.game_writer import file_of
from ..players.bots.bot import BOT_ID
from ..players.rival import RIVAL, rating_in
from ..players.roster import PROFILES
from ..rules import tree
from ..rules.game import Game
from ..rules.history import History
from ..rules.position import Position
from ..rules.terms import Color, Variant
from ..support.pickling import stored

Kind = Literal["computer", "friend", "online", "analysis", "imported"]
Ending = Literal["", "coral", "gold", "draw"]  # who won; empty while the game is unfinished
Help = Literal["analysis", "hint", "undo", "unknown"]  # the last is from an unfinished-game file
Result = Literal["win", "loss", "draw", "coral wins", "gold wins", "unfinished"]

PLAYED_KINDS: tuple[Kind, ...] = ("computer", "friend", "online")
FINISHED = f"kind IN {PLAYED_KINDS} AND ending != '' AND NOT is_deleted"  # in SQL
WHO = f"iif(opponent GLOB '{RIVAL}:*', '{RIVAL}', opponent)"  # the rival at any rating is one

# In the notes of a finished game, this tag holds the moves of a retry that is still under way.
_RETRY_TAG = "UnfinishedRetry"
_RETRY = re.compile(rf'^\[{_RETRY_TAG} "([1-7LR]+)"\]$', re.MULTILINE)
RESUMABLE = f"kind IN {PLAYED_KINDS} AND (ending = '' OR notes GLOB '*[[]{_RETRY_TAG} *')"

_KINDS, _ENDINGS, _SIDES, _VARIANTS = get_args(Kind), get_args(Ending), ("", *Color), (*Variant,)
# Nearly all games have one of two starts.
_text_of = lru_cache(maxsize=16)(Position.__str__)
_position_in = lru_cache(maxsize=16)(Position.parse)


def new_id() -> str:
    return secrets.token_hex(8)


@stored
@dataclass(frozen=True, kw_only=True)
class Record:
    """The fields are the table's columns. A played game's `moves` are final once it has ended."""

    id: str = field(default_factory=new_id)
    kind: Kind
    began: str  # as `stamp` writes it
    variant: str = ""
    start: str = ""  # a position's text
    moves: str = ""  # those that were played, or an analysis's main line
    ending: Ending = ""
    coral: str = ""  # the players' names, where they have any
    gold: str = ""
    side: str = ""  # the person's colour; empty unless exactly one side was theirs
    opponent: str = ""  # a character's id, "rival:" and a rating, or "custom:" and a bot's name
    help: str = ""  # words of `Help`, sorted, with spaces between
    from_empty_board: bool = False  # so that a win earns a star
    origin: str = ""  # a digest of what it was opened from, by which it is found again
    is_offered: bool = True  # for resuming, on an empty board
    is_deleted: bool = False
    notes: str = ""  # a game file; empty if the moves and the names say it all

    @property
    def is_played(self) -> bool:
        """By the person, rather than analysed or imported."""
        return self.kind in PLAYED_KINDS

    @property
    def label(self) -> str:
        """By which a person can find it, even if it is damaged."""
        return f"game {self.id:.16} ({self.coral or 'Coral':.24} v {self.gold or 'Gold':.24})"

    @property
    def is_plausible(self) -> bool:
        """A quick look for damage, which plays no move."""
        try:
            return (
                self.kind in _KINDS
                and self.ending in _ENDINGS
                and self.side in _SIDES
                and self.variant in _VARIANTS
                and stamp(self.date) == self.began
            )
        except (ValueError, OverflowError):
            return False

    @property
    def is_damaged(self) -> bool:
        return not (self.is_plausible and _can_be_replayed(self))

    @property
    def date(self) -> datetime.datetime:
        return datetime.datetime.fromisoformat(self.began)

    @property
    def result(self) -> Result:
        if self.ending == "draw" or not self.ending:
            return self.ending or "unfinished"
        if self.side:
            return "win" if self.ending == self.side else "loss"
        return "coral wins" if self.ending == "coral" else "gold wins"

    @property
    def start_position(self) -> Position:
        return _position_in(self.start)

    def history(self) -> History:
        return History.of(self.start_position, [*self.moves])

    @property
    def retry(self) -> str:
        """The moves of the latest retry, unless that has ended too."""
        found = _RETRY.search(self.notes)
        return found[1] if found else ""

    def line_to_resume(self) -> History:
        return History.of(self.start_position, [*(self.retry or self.moves)])

    def game(self) -> Game:
        """With its comments and variations."""
        game = Game.parse(self.notes) if self.notes else self.bare_game()
        game.tags.pop(_RETRY_TAG, None)
        return game

    def resignation_tags(self) -> dict[str, str]:
        """For a game that is handed out, whose moves would not show how it ended."""
        if self.ending not in [*Color] or self.history().position.outcome:
            return {}
        return {"Resigned": str(Color(self.ending).other), "Played": self.moves}

    def bare_game(self) -> Game:
        names = {"Coral": self.coral, "Gold": self.gold}
        tags = {side: name for side, name in names.items() if name}
        return Game([*self.moves], self.start_position, tags)

    def against(self, opponent: str, side: Color) -> "Record":
        """As the person's game against a computer player, or with no `opponent` a friend online."""
        names = {side: "You", side.other: opponent_name(opponent) or "Your friend"}
        return replace(
            self,
            opponent=opponent,
            side=str(side),
            coral=names[Color.CORAL],
            gold=names[Color.GOLD],
        )

    def with_line(self, history: History, resigned: Color | None = None) -> "Record":
        outcome, start = history.position.outcome, history.start
        winner = resigned.other if resigned else outcome.winner if outcome else None
        endings: dict[Color | None, Ending] = {Color.CORAL: "coral", Color.GOLD: "gold"}
        ending = endings.get(winner, "draw" if outcome else "")
        return replace(
            self,
            variant=str(start.variant),
            start=_text_of(start),
            moves=history.text,
            ending=ending,
        )

    def with_notes(self, game: Game) -> "Record":
        return replace(self, notes="" if game == self.bare_game() else str(game))

    def with_retry(self, line: History) -> "Record":
        """As a variation. Raises `NotationError` if the notes would be too long to load."""
        game = self.game()
        tree.play_all(game.root, line.moves)
        if not (line.position.outcome or self.moves.startswith(line.text)):
            game.tags[_RETRY_TAG] = line.text
        file_of(game)
        return replace(self, is_offered=True).with_notes(game)

    def with_help(self, *words: str) -> "Record":
        return replace(self, help=" ".join(sorted({*self.help.split(), *words})))


@lru_cache(maxsize=32)
def _can_be_replayed(record: Record) -> bool:
    try:
        starts = {record.history().start, record.line_to_resume().start, record.game().start}
    except ValueError:
        return False
    return len(starts) == 1


def stamp(time: datetime.datetime) -> str:
    """In UTC, so that it sorts as text."""
    return time.astimezone(datetime.UTC).isoformat(timespec="seconds")


def opponent_name(opponent: str) -> str:
    if rating := rating_in(opponent):
        return f"Rival {rating}"
    profile = PROFILES.get(opponent)
    return profile.name if profile else opponent.removeprefix(f"{BOT_ID}:")
