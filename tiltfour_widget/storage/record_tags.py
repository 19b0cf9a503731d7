"""A record as a game whose tags say the rest, and back again."""

import datetime
import re
from dataclasses import replace
from typing import cast, get_args

from ..rules.errors import IllegalMoveError
from ..rules.game import Game
from ..rules.history import History
from ..rules.terms import Color
from ..rules.tree import line_through
from .record import PLAYED_KINDS, Help, Kind, Record, stamp

_TAGS = "GameId", "Kind", "Date", "Side", "Opponent", "Help", "Resigned", "Played"
# A game's own tag with one of those names travels behind this word.
_OWN = "Own"
_CLASHES = re.compile(f"({_OWN})*({'|'.join(_TAGS)})", re.IGNORECASE | re.ASCII)
_YEARS = range(1900, 2200)  # within what pandas can hold
_LONGEST_OPPONENT = 200


class TagError(ValueError):
    """The tags describe no game that the library could have held."""


def tagged(record: Record) -> Game:
    game = record.game()
    line = line_through(game.root)
    is_main_line = line.text == record.moves
    end = (line if is_main_line else History.of(game.start, [*record.moves])).position
    tags = {"GameId": record.id, "Kind": record.kind, "Date": record.began}
    where_any = {"Side": record.side, "Opponent": record.opponent, "Help": record.help}
    tags |= {name: text for name, text in where_any.items() if text}
    if record.ending in [*Color] and not end.outcome:
        tags["Resigned"] = str(Color(record.ending).other)
    if not is_main_line:
        tags["Played"] = record.moves
    game.tags = tags | {
        _OWN + name if _CLASHES.fullmatch(name) else name: text for name, text in game.tags.items()
    }
    return game


def is_tagged(game: Game) -> bool:
    return "GameId" in game.tags and "Kind" in game.tags


def untagged(game: Game) -> Record:
    """Nothing in a file proves how a game began, so none counts as from the empty board."""
    tags, own = game.tags, Game()
    own.root = game.root
    own.tags = {
        name.removeprefix(_OWN) if _CLASHES.fullmatch(name) else name: text
        for name, text in tags.items()
        if name not in _TAGS
    }
    if not re.fullmatch("[0-9a-f]{16}", tags["GameId"]):
        raise TagError("GameId must be 16 hexadecimal digits")
    if tags["Kind"] not in get_args(Kind):
        raise TagError(f"Kind must be one of {', '.join(get_args(Kind))}")
    if not (began := date_in(game)):
        raise TagError("Date must be like 2026-12-31T18:30:00+00:00")
    record = Record(id=tags["GameId"], kind=cast(Kind, tags["Kind"]), began=began, is_offered=False)
    words = tags.get("Help", "").split()
    if not {*words} <= {*get_args(Help)}:
        raise TagError(f"Help may hold only {', '.join(get_args(Help))}")
    line = _played_line(game, record.kind)
    resigned = _color(tags, "Resigned") if "Resigned" in tags else None
    if resigned and line.position.outcome:
        raise TagError("Resigned does not fit a game that was played to its end")
    record = _with_players(record, own, tags).with_line(line, resigned).with_help(*words)
    return with_notes_of(record, own)


def with_notes_of(record: Record, game: Game) -> Record:
    """As `Record.with_notes`, but it plays no move again, as an import has thousands of games."""
    node, names = game.root, {"Coral": record.coral, "Gold": record.gold}
    while len(children := node.children) == 1 and not node.comment:
        node = children[0]
    is_bare = not (children or node.comment) and node.moves == record.moves
    has_only_names = game.tags == {side: name for side, name in names.items() if name}
    return record if is_bare and has_only_names else replace(record, notes=str(game))


def named_as_in(record: Record, game: Game) -> Record:
    return replace(record, coral=game.tags.get("Coral", ""), gold=game.tags.get("Gold", ""))


def date_in(game: Game) -> str | None:
    """In ISO's form, or as 2026.12.31. A day alone is noon, which is that day in most zones."""
    text = game.tags.get("Date", "").strip()
    if day := re.fullmatch(r"(\d{4})[-./](\d\d)[-./](\d\d)", text):
        text = f"{'-'.join(day.groups())}T12:00"
    try:
        time = datetime.datetime.fromisoformat(text)
    except ValueError:
        return None
    return stamp(time.replace(tzinfo=time.tzinfo or datetime.UTC)) if time.year in _YEARS else None


def _with_players(record: Record, own: Game, tags: dict[str, str]) -> Record:
    opponent = tags.get("Opponent", "")
    if bool(opponent) != (record.kind == "computer") or len(opponent) > _LONGEST_OPPONENT:
        raise TagError("a game against the computer, and no other, names its Opponent briefly")
    if record.kind in ("computer", "online"):
        return record.against(opponent, _color(tags, "Side"))
    if "Side" in tags:
        raise TagError("only a game against the computer or online has a Side")
    return record if record.is_played else named_as_in(record, own)


def _played_line(game: Game, kind: Kind) -> History:
    if "Played" not in game.tags:
        return line_through(game.root)
    if kind not in PLAYED_KINDS or not re.fullmatch("[1-7LR]*", game.tags["Played"]):
        raise TagError("Played must be the moves of a game that was played")
    try:
        return History.of(game.start).play_all(game.tags["Played"])
    except IllegalMoveError:
        raise TagError("Played holds a move that the rules forbid") from None


def _color(tags: dict[str, str], name: str) -> Color:
    if tags.get(name) not in [*Color]:
        raise TagError(f"{name} must be coral or gold")
    return Color(tags[name])
