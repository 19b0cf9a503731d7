"""What My games shows."""

from typing import Literal

from ...players.roster import PROFILES
from ...render import board_view, wording
from ...render.move_list import excerpt
from ...render.wording import counted
from ...rules.history import History
from ...rules.position import Position
from ...rules.terms import Color, Variant
from ...storage.record import Kind, Record, Result, opponent_name
from ...storage.search import AGAINST, GameFilter
from ...support.data import Data
from ..downloads import Piece
from ..protocol import Screen

Tone = Literal["good", "bad", "open", "plain"]

_LONGEST_NAME = 40
_MOST_BOTS = 30
_RETRY = " Your retry is unfinished."
_GROUPS = {
    "all": "All kinds",
    "played": "Played games",
    "computer": "vs Computer",
    "friend": "vs Friend",
    "online": "Online",
    "analysis": "Analyses",
    "imported": "Imported",
}
_KINDS: dict[Kind, str] = {
    "computer": "vs Computer",
    "friend": "vs Friend",
    "online": "Online",
    "analysis": "Analysis",
    "imported": "Imported",
}
_RESULTS: dict[Result, str] = {
    "win": "Won",
    "loss": "Lost",
    "draw": "Draw",
    "coral wins": "Coral won",
    "gold wins": "Gold won",
    "unfinished": "Unfinished",
}
_TONES: dict[Result, Tone] = {"win": "good", "loss": "bad", "unfinished": "open"}


class ListedGame(Data):
    id: str
    began: str  # in UTC: the browser knows the person's zone
    coral: str
    gold: str
    result: str
    tone: Tone
    facts: list[str]
    is_deleted: bool


class SelectedGame(Data):
    id: str
    began: str
    picture: board_view.Picture
    about: str
    can_resume: bool
    is_deleted: bool


class FilterOption(Data):
    id: str
    label: str


class GamesScreen(Screen, tag="games"):
    status: str
    count: int  # that the filter shows
    filter: GameFilter
    is_filtered: bool
    who_options: list[FilterOption]
    games: list[ListedGame]  # of this page
    page: int  # from 1
    pages: int
    selected: SelectedGame | None
    is_busy: bool  # with an export or an import
    pieces: list[Piece]


def listed(record: Record) -> ListedGame:
    if record.is_damaged:
        return ListedGame(
            record.id,
            record.began,
            *_names(record),
            "Damaged",
            "bad",
            [f"Game {record.id}"],
            record.is_deleted,
        )
    facts = [
        "Classic" if record.variant == Variant.CLASSIC else "Tilt Four",
        counted(len(record.moves), "move"),
    ]
    if record.start_position.is_handicap:
        facts[0] += " with a handicap"
    if not record.side:  # else the names say it
        facts.insert(0, _KINDS[record.kind])
        if record.moves and not (record.coral or record.gold):  # to tell nameless games apart
            facts[-1] += f": {excerpt(record.moves, 8)}"
    if record.help:
        facts.append(f"Help: {record.help.replace(' ', ', ')}".removesuffix(": unknown"))
    if record.notes:
        facts.append("Notes")
    result, names = record.result, _names(record)
    return ListedGame(
        record.id,
        record.began,
        *names,
        result="Deleted" if record.is_deleted else _RESULTS[result],
        tone="plain" if record.is_deleted else _TONES.get(result, "plain"),
        facts=facts,
        is_deleted=record.is_deleted,
    )


def selected(record: Record, why_not_resumed: str | None) -> SelectedGame:
    """`why_not_resumed` is for a game that could go on, but not in this widget."""
    history = record.history()
    is_open = record.is_played and bool(record.retry or not record.ending) and not record.is_deleted
    return SelectedGame(
        id=record.id,
        began=record.began,
        picture=board_view.picture(history.position),
        about=(is_open and why_not_resumed)
        or _state(record, history) + _RETRY * bool(record.retry),
        can_resume=is_open and not why_not_resumed,
        is_deleted=record.is_deleted,
    )


def damaged(record: Record) -> SelectedGame:
    about = "This game is damaged, and cannot be opened. Import it again if you have a copy."
    picture = board_view.picture(Position())
    return SelectedGame(record.id, record.began, picture, about, False, record.is_deleted)


def _state(record: Record, history: History) -> str:
    if record.is_deleted:
        return "Deleted. It can be brought back at any time."
    if outcome := history.position.outcome:
        return wording.result(outcome.winner, {}, wording.why_it_ended(history))
    if record.ending:
        return f"{Color(record.ending).other.label} resigned."
    where = " It resumes at this device." * (record.kind == "online")
    where += " To play on, go through Review." * (not record.is_played)
    return f"{history.position.turn.label} to move.{where}"


def who_options(met: list[str], chosen: str) -> list[FilterOption]:
    """Characters in their own order, then bots. The `chosen` one is always among them."""
    bots = [each for each in met if each not in PROFILES][:_MOST_BOTS]
    ids = [f"{AGAINST}{each}" for each in (*filter(met.__contains__, PROFILES), *bots)]
    labels = {
        id: f"vs {excerpt(opponent_name(id.removeprefix(AGAINST)), _LONGEST_NAME)}"
        for id in (*ids, chosen)
        if id not in _GROUPS
    }
    return [FilterOption(*each) for each in (_GROUPS | labels).items()]


def is_who(text: str) -> bool:
    return text in _GROUPS or text.startswith(AGAINST)


def _names(record: Record) -> tuple[str, str]:
    def shown(name: str, color: Color) -> str:
        return excerpt(" ".join(name.split()), _LONGEST_NAME) or color.label

    return shown(record.coral, Color.CORAL), shown(record.gold, Color.GOLD)
