"""Links that carry a game in their address: those of a Tilt Four site, and of online solvers."""

import re
from urllib.parse import unquote

from ..rules.errors import NotationError
from ..rules.terms import Variant
from . import fragments, titles
from .move_tokens import Columns
from .source import Reading, Source, check_count, located
from .text import Line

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
        or fragments.is_recognised(link[0].partition("#")[2])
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
    if fragments.is_recognised(fragment := address.partition("#")[2]):
        with located(f"line {number}, in the link"):
            return fragments.read_game(fragments.parts_of(fragment))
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
