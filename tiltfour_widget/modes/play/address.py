"""A game's address on a site. A saved game is named by its id, and any other is spelled out."""

from typing import NamedTuple

from ...players.rival import RIVAL, rating_in
from ...players.roster import Opponent, first_unbeaten
from ...rules.game import Game
from ...rules.history import History
from ...rules.position import HOLDER_WORDS, Position
from ...rules.terms import Color, Variant
from ...storage.record import Record
from .. import addresses
from ..context import Context
from ..notices import reading_input
from ..opponents import stored_name
from ..protocol import Notice
from .game import LiveGame

_NOT_HERE = Notice("info", "That game is not saved in this browser, so here is a new one.")


class Linked(NamedTuple):
    opponent: Opponent | None
    history: History
    person: Color
    record: Record | None  # if this browser has it


def address_of(live: LiveGame, is_fresh: bool) -> str:
    name, start, record = stored_name(live.opponent), live.history.start, live.recording.record
    first = f"computer={RIVAL if rating_in(name) else name}" if name else "friend"
    side = live.person is Color.GOLD and live.person
    if not (record or is_fresh):
        game = addresses.of_game(Game(live.history.moves, start))
        return addresses.written(f"{first}&{game}", side=side)
    tilts = HOLDER_WORDS[start.first_tilts]
    is_classic = start.variant is Variant.CLASSIC
    return addresses.written(
        first,
        variant=is_classic and start.variant,
        tilts=not is_classic and tilts != "both" and tilts,
        side=side,
        saved=record and record.id,
        at=bool(record and live.history.text != (record.retry or record.moves))
        and len(live.history.moves),
    )


def read_address(context: Context, link: str) -> Linked:
    parts = addresses.parts_in(link)
    with reading_input():
        person = Color(parts.get("side", Color.CORAL))
        if parts.keys() & {"game", "position"}:
            from ...notation.forms.links import read_game

            reading = read_game(parts)
            history = History.of(reading.start, [*reading.main_line])
        else:
            history = History.of(Position(parts.get("variant", "tilt"), tilts=parts.get("tilts")))
    opponent = None
    if "computer" in parts:
        usual = first_unbeaten(history.start.variant, context.store.progress.stars)
        opponent = context.opponents.with_id(parts["computer"] or usual)
    record = context.store.library.get(parts["saved"]) if "saved" in parts else None
    if not (record and record.is_played and not record.is_deleted):
        context.replies += [_NOT_HERE] * ("saved" in parts)
        return Linked(opponent, history, person, None)
    history, at = record.line_to_resume(), parts.get("at", "")
    if record.ending and at.isdecimal():  # after an undo from the end
        history = record.history().first(int(at[:3]))
    return Linked(context.opponents.of(record), history, Color(record.side or person), record)
