"""Links that carry a game in their address: those of a Tilt Four site, and of online solvers.

Ours have a position, a game or a day's puzzles after the #, as `link_writer.py` writes them.
Links outlive releases, so a form may be added but never changed.
"""

import base64
import datetime
import re
import zlib
from collections.abc import Mapping
from urllib.parse import unquote

from ...rules.errors import NotationError
from ...rules.position import as_move
from ...rules.terms import TILT_HOLDERS, WIDTH, Color, Variant
from ..common import titles
from ..common.scanner import Columns
from ..common.source import Options, Reading, Source, check_count, located
from ..text import Line, tidy
from . import game_files

LONGEST_NOTES = 20_000  # bytes once unpacked, which bounds the time to read them
NOTES_OMITTED = "omitted"
EMPTY_COLUMN = "0"

_LONGEST_FRAGMENT = 6000
_OF_THE_SCREEN = {"saved", "at", "pane", "view", "help", "number", "month"}  # in a site's address
_FURTHER_PARTS = {
    "game": {"variant", "start", "tilts", "turn", "notes", *_OF_THE_SCREEN},
    "position": {"variant", "tilts", "turn", *_OF_THE_SCREEN},
    "puzzles": _OF_THE_SCREEN,
}
_CLOSING_PUNCTUATION = ".,;:!?)]'*_`\N{RIGHT DOUBLE QUOTATION MARK}"
_OPENING = re.compile(r"game=|puzzles=|position=\w*-")
_COLUMN = re.compile(rf"[CG]+|{EMPTY_COLUMN}")
_LINK = re.compile(
    r"(?<![\w.-])(?:https?://(?:[\w.-]{1,253}+|\[[\w:.]{2,45}+\])"
    r"|(?:[\w-]{1,63}+\.){1,9}+[a-z]{2,20}+)"
    r"(?::[0-9]{1,5}+)?+(?=[/?#])"
    r"(?:[^\s<>\"#]{1,300}+(?=#(?:game|position|puzzles)=))?+"  # a site's path may hold ' and )
    r"[^\s<>\"')\]]*+"
)
_MOVES = re.compile(r"[?&#](?:pos|position|moves)=([^&#]*+)")
_SOLVER = "connect4.gamesolver.org"


def recognise(source: Source) -> list[tuple[Line, re.Match[str]]]:
    found = [(line, link) for line in source.filled_lines for link in _LINK.finditer(line.text)]
    is_alone = len(source.filled_lines) == 1
    return [
        (line, link)
        for line, link in found
        if _MOVES.search(link[0])
        or is_recognised(link[0].partition("#")[2])
        or (is_alone and _SOLVER in link[0] and "?" not in link[0])
        or (is_alone and "://" in link[0] and link[0] == line.text.strip())  # to say what it lacks
    ]


def is_link(text: str) -> bool:
    """And so no file's name."""
    return text.lstrip().startswith(("https://", "http://"))


def read(source: Source, links: list[tuple[Line, re.Match[str]]]) -> list[Reading]:
    # A Markdown link may give its address twice.
    addresses = dict.fromkeys((line.number, link[0].rstrip(".,;")) for line, link in links)
    check_count(len(addresses))
    readings = [_read_link(source, number, address) for number, address in addresses]
    numbers = {line.number for line, _ in links}
    for line in source.filled_lines:
        if line.number not in numbers and not titles.is_prose(line.text):
            raise NotationError(f"line {line.number}: this is neither a link nor a title")
        words = _LINK.sub(" ", line.text) if line.number in numbers else line.text
        source.left_out.leave_out(line._replace(text=words), line.number <= links[0][0].number)
    return readings


def _read_link(source: Source, number: int, address: str) -> Reading:
    if is_recognised(fragment := address.partition("#")[2]):
        with located(f"line {number}, in the link"):
            return read_game(parts_of(fragment))
    values = _MOVES.findall(address)
    moves = unquote(values[0]) if values else ""
    is_solver = _SOLVER in address
    with located(f"line {number}, in the link"):
        if "secret=" in fragment:
            raise NotationError("it is an invitation to play, so open it or paste it in vs Friend")
        if not values and not is_solver:
            raise NotationError("there is no game or position, and nothing is fetched from a link")
        if values[1:]:
            raise NotationError("it gives moves twice")
        if not re.fullmatch("[0-9]*", moves):
            raise NotationError(f"{moves!r:.40} is not a list of columns")
        columns = Columns() if is_solver else source.options.columns
        variant = Variant.CLASSIC if is_solver else source.stated_variant or Variant.CLASSIC
        reading = Reading.of_moves((columns.move(int(each)) for each in moves), variant)
    if not is_solver:
        reading.guesses.append(
            f"the link was read as a {variant} game whose columns count from {columns.first}"
        )
    return reading


def without_punctuation(link: str) -> str:
    """Some chat programs take the end of a sentence for a part of the link."""
    return link.rstrip(_CLOSING_PUNCTUATION)


def is_recognised(fragment: str) -> bool:
    """Other sites have a "position" too, which is a list of moves."""
    return bool(_OPENING.match(unquote(fragment[:100])))


def parts_of(fragment: str) -> dict[str, str]:
    """By name. Exactly one of the names is "game", "position" or "puzzles"."""
    if len(fragment) > _LONGEST_FRAGMENT:
        raise NotationError(f"it has over {_LONGEST_FRAGMENT:,} characters after the #")
    parts: dict[str, str] = {}
    for part in without_punctuation(unquote(fragment)).split("&"):
        name, _, value = part.partition("=")
        if name in parts:
            raise NotationError(f"it gives {name!r:.20} twice")
        parts[name] = value
    kind = next((name for name in parts if name in _FURTHER_PARTS), None)
    if not kind:
        raise NotationError("it holds no invitation, game, position or puzzles")
    if unknown := sorted(parts.keys() - _FURTHER_PARTS[kind] - {kind}):
        raise NotationError(f"{unknown[0]!r:.20} means nothing beside {kind!r}")
    return parts


def read_day(text: str) -> datetime.date:
    try:
        if re.fullmatch(r"\d{4}-\d\d-\d\d", text):
            return datetime.date.fromisoformat(text)
    except ValueError:
        pass
    raise NotationError(f"{text!r:.20} is not a date like 2026-12-25")


def read_game(parts: Mapping[str, str]) -> Reading:
    """A position is a game with no moves."""
    if "puzzles" in parts:
        raise NotationError("it leads to a day's puzzles, and holds no game")
    reading = _start(parts)
    for move in parts.get("game", ""):
        reading.play(as_move(move))
    if parts.get("notes") == NOTES_OMITTED:
        reading.guesses.append("the game's comments and variations did not fit in the link")
    elif "notes" in parts:
        return _with_notes(reading, parts["notes"])
    return reading


def _start(parts: Mapping[str, str]) -> Reading:
    name, tilts = parts.get("variant", Variant.TILT), parts.get("tilts")
    if name not in list(Variant):
        raise NotationError(f"the variant is tilt or classic, not {name!r:.20}")
    variant, columns = Variant(name), parts.get("position", parts.get("start"))
    if tilts is not None and (columns is None or tilts not in TILT_HOLDERS):
        raise NotationError("'tilts' goes with a board, and is both, coral, gold or none")
    if (turn := parts.get("turn")) is not None and (columns is None or turn not in list(Color)):
        raise NotationError("'turn' goes with a board, and is coral or gold")
    if columns is None:
        return Reading.of_moves((), variant)
    rows, held = _rows(columns, variant.height), TILT_HOLDERS[tilts] if tilts else None
    return Reading.of_rows(rows, held, Color(turn) if turn else None)


def _rows(text: str, height: int) -> list[str]:
    columns = text.upper().split("-")
    if len(columns) != WIDTH or not all(map(_COLUMN.fullmatch, columns)):
        raise NotationError(f"{text!r:.40} is not seven columns like 0-0-G-CG-C-0-0")
    if max(map(len, columns)) > height:
        raise NotationError(f"a column has room for {height} discs")
    filled = [each.strip(EMPTY_COLUMN).ljust(height, ".") for each in columns]
    return ["".join(each[row] for each in filled) for row in reversed(range(height))]


def _with_notes(bare: Reading, notes: str) -> Reading:
    """The notes are the game's whole file, and no other form is tried on them."""
    source = Source(tidy(_unpack(notes)), Options(), lambda _: [])
    with located("in its notes"):
        readings = [*game_files.read(source, True)] if game_files.recognise(source) else []
    if [_outline(each) for each in readings] != [_outline(bare)]:
        raise NotationError("its notes are about another game")
    readings[0].guesses += source.left_out.guesses
    return readings[0]


def _outline(reading: Reading) -> object:
    return reading.start, reading.main_line


def _unpack(notes: str) -> str:
    unpacker = zlib.decompressobj()
    try:
        packed = base64.b32decode(notes + "=" * (-len(notes) % 8), casefold=True)
        data = unpacker.decompress(packed, LONGEST_NOTES + 1)
    except (ValueError, zlib.error):
        data = b""
    if len(data) > LONGEST_NOTES:
        raise NotationError(f"its notes have over {LONGEST_NOTES:,} bytes")
    if not unpacker.eof or unpacker.unused_data:
        raise NotationError("it is cut short or changed: ask for it again")
    try:
        return data.decode()
    except UnicodeDecodeError:
        raise NotationError("its notes are not UTF-8") from None
