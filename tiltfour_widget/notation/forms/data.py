"""Boards and games as data: lists, arrays and objects, in JSON or as Python prints them.

The objects include Kaggle's observations and episodes, and OpenSpiel's states.
"""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import pairwise

from ...rules import setup
from ...rules.errors import IllegalMoveError, NotationError
from ...rules.terms import WIDTH, Color, Move, Variant
from ..common import cells, titles
from ..common.boards import Drawing, read_boards
from ..common.cells import is_heading
from ..common.literals import CALL, Value, read_value
from ..common.scanner import Columns
from ..common.source import Reading, Source, check_count, located
from ..common.statements import Said, holders_named
from ..text import Line, error_at
from . import lists
from .flat_boards import SIZES

# What data starts with, after any label such as "board = ". A tag or a comment starts otherwise.
_OPENS = re.compile(
    r"\s*+(?P<label>[^\[\](){}\"'\n]{1,60}?(?:\[\w{0,9}\]){0,2} ?[:=] {0,9})?(?=" + CALL + r"|"
    r"\[\s*+(?:[\[({\"'\]]|[-+]?[0-9.]|np\.|array\(|None|null|\S[ ,]\s*+\S(?![^\W\d]))|"
    r"\(\s*+\(?\s*+['\"]?-?\w['\"]?\s*+,|"
    r"\{\s*+(?:([\"'])[^\"'\n]{0,60}\2\s*+:|\w{1,30}\s*+:\s*+[\[{]|\{|-?[0-9]\s*+,)|"
    r"[\"'][^\n]{0,200}?\\n)"
)
# A row of a grid, such as [ ][X][O].
_BOXES = re.compile(r"\[[^\[\]]{0,3}\] ?\[[^\[\]]{0,3}\] ?\[|(?:\[[\w:]{1,20}\] ?){5}")
_BETWEEN = re.compile(r"[ \t,;]*+")

Object = dict[str, Value]

_BOARD_KEYS = ("board", "grid", "cells", "rows", "position", "pos", "state")
_MOVES_KEYS = ("moves", "sequence", "history", "actions")
_INNER_KEYS = ("observation", "obs", "environment", "games", "positions", "game", "state", "data")
_AS_MARKS = str.maketrans(".CG", "012")
_MOVER_KEYS = ("currentplayer", "nextplayer", "tomove", "toplay", "next", "turn", "mark", "player")
_STARTER_KEYS = ("first", "firstplayer", "starter", "startingplayer")
_MOVE_KEYS = ("column", "col", "move")
_NOBODY = {"", "null", "none", "terminal"}
_NO_VALUES = ("", "null", "false")


def recognise(source: Source) -> bool:
    """Data opens the first line that is no title."""
    for line in source.filled_lines:
        if _OPENS.match(source.text, line.start) and not _BOXES.search(line.text[:100]):
            is_comment = line.text.lstrip().startswith("{") and re.search(r"\}\s*+[1-7]", line.text)
            return not is_comment
        if not titles.is_prose(line.text) or "{" in line.text:
            break
    return False


def read(source: Source, _: bool) -> list[Reading]:
    values = _values_in(source)
    rows = [value for _, value in values]
    if (
        len(rows) > 1
        and all(isinstance(row, list) and len(row) in (6, 7, 8) for row in rows)
        and lists.is_grid(rows)
    ):
        return lists.read_as_boards(source, {"": rows})  # printed a row at a time
    if len(rows) == 1:
        return _read_games(source, rows[0])
    return _read_items(source, rows, (f"line {line.number}" for line, _ in values))


def _values_in(source: Source) -> list[tuple[Line, Value]]:
    text, index = source.text, 0
    values: list[tuple[Line, Value]] = []
    for line in source.filled_lines:
        if line.start < index:
            continue
        if opening := _OPENS.match(text, line.start):
            source.left_out.leave_out(
                line._replace(text=re.sub(r"\[\w*\]", "", opening["label"] or ""))
            )
            value, index = read_value(text, opening.end())
            values.append((line, value))
            rest = _BETWEEN.match(text, index)
            if rest and text[rest.end() : rest.end() + 1].strip():
                raise error_at(text, rest.end(), "something follows the closing bracket")
        elif titles.is_prose(line.text):
            source.left_out.leave_out(line, is_above=not values)
        elif not is_heading(line.text):
            raise NotationError(f"line {line.number}: this is neither data nor a title")
    return values


def _read_games(source: Source, value: Value) -> list[Reading]:
    if isinstance(value, str):
        return [source.read_part(value)]
    if isinstance(value, dict):
        return _read_object(source, value)
    if _are_steps(value):
        return [_read_episode(value)]
    if _is_kaggle_state(value):
        return _read_games(source, value[0])
    value = _moves_in(source, value) or value
    if readings := lists.read_one(source, value):
        return readings
    return _read_items(source, value, (f"item {number}" for number in range(1, len(value) + 1)))


def _read_items(source: Source, values: list[Value], places: Iterable[str]) -> list[Reading]:
    check_count(len(values))
    if values[1:]:
        source.left_out.forget_the_turn()
    items = dict(zip(places, values, strict=True))
    if boards := lists.read_as_boards(source, items):
        return boards
    readings = []
    for place, item in items.items():
        with located(place):
            readings += _read_games(source, item)
        check_count(len(readings))
    return readings


def _are_steps(value: list[Value]) -> bool:
    return bool(value) and all(
        isinstance(step, list) and step and isinstance(step[0], dict) and "observation" in step[0]
        for step in value
    )


def _filled_keys(data: Object) -> list[str]:
    return [key for key, value in data.items() if str(value).lower() not in _NO_VALUES]


def _moves_in(source: Source, value: list[Value]) -> list[Value] | None:
    """From a list with an object for each move."""
    objects = [each for each in value if isinstance(each, dict) and "board" not in each]
    key = next((key for key in _MOVE_KEYS if all(key in each for each in objects)), None)
    if not key or not value or len(objects) < len(value):
        return None
    players = [each.get("player") for each in objects]
    if any(one and one == other for one, other in pairwise(players)):
        raise NotationError("one player moves twice in a row")
    names = {name: None for each in objects for name in _filled_keys(each)}
    source.left_out.guesses += titles.doubts_about_names("key", names)
    return [each[key] for each in objects]


def _is_kaggle_state(value: list[Value]) -> bool:
    """An object for each agent, of which the first has the board."""
    return len(value) == 2 and all(isinstance(each, dict) and "status" in each for each in value)


def _read_object(source: Source, given: Object) -> list[Reading]:
    data = {key.lower().replace("_", ""): value for key, value in given.items()}
    _check_size(data)
    if variant := _variant(data):
        source = replace(source, options=replace(source.options, variant=variant))
    if isinstance(steps := data.get("steps"), list):
        return [_read_episode(steps)]
    board = next((key for key in _BOARD_KEYS if _holds_board(key, data.get(key))), None)
    # Of two keys that could hold the moves, the shorter counts them.
    keys = [key for key in _MOVES_KEYS if isinstance(data.get(key), list | str)]
    moves = max(keys, key=lambda key: len(data[key]), default=None)
    if board:
        with located(f"in {board!r}"):
            reading = _read_board(source, data, data[board])
        return [_with_moves(source, reading, data[moves]) if moves else reading]
    if moves:
        with located(f"in {moves!r}"):
            readings = _read_games(source, data[moves])
        for reading in readings:
            if moves in ("history", "actions"):
                reading.guesses += source.options.columns.doubts_about(moves)
            reading.guesses += titles.doubts_about_names("key", _filled_keys(data))
        return readings
    if inner := next((key for key in _INNER_KEYS if isinstance(data.get(key), dict | list)), None):
        with located(f"in {inner!r}"):
            return _read_games(source, data[inner])
    raise NotationError("the object has no 'board', 'moves' or 'steps'")


def _holds_board(key: str, value: Value | None) -> bool:
    return isinstance(value, list) or (isinstance(value, str) and key != "rows")


def _settings(data: Object) -> Object:
    inner = data.get("configuration") or data.get("config")
    return inner if isinstance(inner, dict) else data


def _variant(data: Object) -> Variant | None:
    if isinstance(name := data.get("variant"), str):
        return titles.variant_called(name)
    rows = _settings(data).get("rows")
    return setup.variant_with(int(cells.symbol_of(rows))) if isinstance(rows, str) else None


def _check_size(data: Object) -> None:
    for name, allowed in ("columns", ["7"]), ("rows", ["6", "7"]), ("inarow", ["4"]):
        if (
            isinstance(value := _settings(data).get(name), str)
            and cells.symbol_of(value) not in allowed
        ):
            raise NotationError(f"{name} must be {' or '.join(allowed)}, not {value:.20}")


def _read_board(source: Source, data: Object, value: Value) -> Reading:
    mover = _name_under(_MOVER_KEYS, data)
    # Kaggle's mark may be that of the agent who waits, and a player's number may count from 0.
    numbers = {each for each in mover if each.lstrip("-").isdigit()}
    said = Said(mover - numbers, _name_under(_STARTER_KEYS, data), _tilts(data))
    if isinstance(value, str):
        reading = source.read_part(value, left_out=source.left_out.for_part(said))
    else:
        way = -1 if "isterminal" in data else 1  # OpenSpiel has the floor first
        grid = lists.grid_of(value)[::way]
        (reading,) = read_boards([Drawing(grid, said=said)], source.left_out)
    unread = (key for key in _filled_keys(data) if key not in ("tilts", *_STARTER_KEYS))
    reading.guesses += titles.doubts_about_names("key", unread)
    turn = reading.end.turn
    for number in numbers & {"1", "2", "-1"}:
        if not reading.end.outcome and (number == "1") != (turn is Color.CORAL):
            reading.guesses.append(
                f"the data names player {number}, but by the discs it is {turn.label}'s turn"
            )
    return reading


def _name_under(keys: Sequence[str], data: Object) -> frozenset[str]:
    """The player that the first of these keys names, if it names one."""
    name = next((data[key] for key in keys if key in data), None)
    return frozenset([name.lower()] if isinstance(name, str) else []) - _NOBODY


def _tilts(data: Object) -> frozenset[frozenset[Color]]:
    if (value := data.get("tilts")) is None:
        return frozenset()
    names = lists.words_in(value)
    return frozenset([holders_named([str(value)] if names is None else names)])


def _with_moves(source: Source, board: Reading, moves: Value) -> Reading:
    """The game, if the moves lead to the board with columns counted either way."""
    final = board.end
    for first in 1, 0:
        options = replace(source.options, variant=final.variant, columns=Columns(first))
        try:
            game, *_ = _read_games(replace(source, options=options), moves)
        except (NotationError, IllegalMoveError):
            continue
        if game.end.rows() == final.rows():
            return game
    board.guesses.append("the moves do not lead to the board, so only the board was read")
    return board


def _read_episode(steps: Sequence[Value]) -> Reading:
    """From the boards, as the actions include those that were refused."""
    boards = []
    for number, step in enumerate(steps):
        agent = step[0] if isinstance(step, list) and step else None
        seen = agent.get("observation") if isinstance(agent, dict) else None
        board = lists.words_in(seen.get("board", "")) if isinstance(seen, dict) else None
        if board is None or len(board) not in SIZES:
            raise NotationError(f"step {number} has no board of 42 or 49 spaces")
        boards.append([*map(cells.symbol_of, board)])
    if not boards:
        raise NotationError("the episode has no steps")
    (reading,) = read_boards([Drawing(cells.in_rows(boards[0]))], titles.Titles())
    for number, (before, after) in enumerate(pairwise(boards), 1):
        if changed := [
            index
            for index, pair in enumerate(zip(before, after, strict=False))
            if pair[0] != pair[1]
        ]:
            with located(f"step {number}"):
                reading.play(Move(str(changed[0] % WIDTH + 1)))
        if "".join(reading.end.rows()).translate(_AS_MARKS) != "".join(after):
            raise NotationError(f"step {number}: its board is not one move after the last")
    if reading.start.variant is Variant.TILT:
        reading.guesses.append(
            "the episode has 7 rows, so it was read as Tilt Four with no tilt spent"
        )
    return reading
