"""Reads a lesson file, and says in which step anything is wrong."""

import re
import tomllib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any, TypeVar

from ..notation.common.source import Options
from ..notation.game_writer import FORMAT_TAG
from ..notation.moves import read_line
from ..notation.reader import as_one, game_of, read_text
from ..notation.text import tidy
from ..players.roster import opponent
from ..rules.history import History
from ..rules.position import Position, as_move
from ..rules.terms import WIDTH, Move, Space, Variant
from ..rules.tree import line_through
from .claims import read_claim
from .step import Answer, Option, Step

FORMAT_VERSION = 1

T = TypeVar("T")
TomlTable = dict[str, Any]

_LESSON_KEYS = ("format", "id", "title", "variant", "step")
_TASKS = ("accept", "option", "opponent")
_STEP_KEYS = (
    "text",
    "position",
    "highlight",
    *_TASKS,
    "wrong",
    "otherwise",
    "success",
    "then",
    "claims",
)
_KINDS = {str: "text in quotes", list: "a list", dict: "a table", bool: "true or false"}
_LESSON_LINE = re.compile(r"^[ \t]*+(?:(?:title|text|position)[ \t]*+=|\[+step)", re.MULTILINE)
_HIGHLIGHT = re.compile(r"(?:column ?([1-7]))?[ ,]*(?:row ?([1-7]))?", re.IGNORECASE)

_DEEPEST = 16
_STRING = (
    r'"""(?:[^"\\]|\\.|"{1,2}(?!"))*+"{0,5}'
    r"|'''(?:[^']|'{1,2}(?!'))*+'{0,5}"
    r'|"(?:[^"\\\n]|\\.)*+"?'
    r"|'[^'\n]*+'?"
)
_TOKEN = re.compile(rf"{_STRING}|#.*?$|(?P<mark>[\[\]{{}}.=,\n])", re.DOTALL | re.MULTILINE)


def read_contents(source: str | bytes) -> tuple[str, str, tuple[Step, ...], str]:
    """The id, the title, the steps and the tidied text. Any fault is a `ValueError`."""
    guesses: list[str] = []
    data = _read_toml(text := tidy(source, say=guesses.extend))
    if str(version := data.get("format", FORMAT_VERSION)) != str(FORMAT_VERSION):
        raise ValueError(f"this release reads format {FORMAT_VERSION}, not {version!r:.20}")
    _allow(data, _LESSON_KEYS)
    title, variant = (
        _get(data, "title", str),
        Variant(_get(data, "variant", str, "tilt").lower()),
    )
    name = _get(data, "id", str, title)
    if not (tables := _get(data, "step", list, [])):
        raise ValueError("a lesson needs at least one [[step]]")
    steps: list[Step] = []
    for number, table in enumerate(tables, 1):
        with _within(f"step {number}: "):
            before = _board_after(steps[-1]) if steps else History.of(Position(variant))
            steps.append(_read_step(_typed(table, dict, "a step"), before, variant))
    steps[0] = replace(steps[0], guesses=(*guesses, *steps[0].guesses))
    return name, title, tuple(steps), text


def _read_toml(text: str) -> TomlTable:
    try:
        _check_nesting(text)
        return tomllib.loads(text)
    except ValueError as error:
        if _is_game(text):
            advice = "open it under Analyse, or make a lesson of it with t4.Lesson.from_game"
            raise ValueError(f"this is a game, not a lesson: {advice}") from None
        if isinstance(error, tomllib.TOMLDecodeError):
            raise ValueError(f"{_step_at(text, error)}this is not valid TOML: {error}") from None
        raise


def _check_nesting(text: str) -> None:
    """The TOML parser's cost grows with the square of the depth."""
    line, depth, dots = 1, 0, 0
    for token in _TOKEN.finditer(text):
        if mark := token["mark"]:
            dots = dots + 1 if mark == "." else 0
            depth += (mark in "[{") - (mark in "]}")
        if max(depth, dots + 1) > _DEEPEST:
            what = "brackets are nested" if depth > _DEEPEST else "a key has dotted parts"
            raise ValueError(f"line {line}: {what} past the limit of {_DEEPEST} levels of nesting")
        line += token[0].count("\n")


def _is_game(text: str) -> bool:
    try:
        return text.startswith(f"[{FORMAT_TAG} ") or (
            not _LESSON_LINE.search(text) and bool(read_text(text, Options()))
        )
    except ValueError:
        return False


@contextmanager
def _within(place: str) -> Iterator[None]:
    try:
        yield
    except ValueError as error:
        raise ValueError(f"{place}{error}") from None


def _step_at(text: str, error: Exception) -> str:
    line = re.search(r"at line (\d+)", str(error))
    above = text.split("\n")[: int(line[1]) if line else None]
    count = sum(each.strip().startswith("[[step]]") for each in above)
    return f"step {count}: " if count else ""


def _board_after(step: Step) -> History:
    """Where a step without a position starts: after the first accepted answer of the one before."""
    history, answer = step.history, step.success
    if step.accepted:
        move, answer = next(iter(step.accepted.items()))
        history = history.play(move)
    return history.play_all(answer.then)


def _read_step(table: TomlTable, history: History, variant: Variant) -> Step:
    _allow(table, _STEP_KEYS)
    if len(tasks := [task for task in _TASKS if task in table]) > 1:
        raise ValueError(f"a step has one task, but this one has {' and '.join(tasks)}")
    guesses: list[str] = []
    if "position" in table:
        with _within("position: "):
            readings = read_text(_moves(table["position"]), Options(variant))
            reading = as_one(readings, "a step has one board")
            history, guesses = line_through(game_of(reading).root), reading.guesses
    position, success = history.position, _get(table, "success", str, "Right.")

    accept = table.get("accept", {})
    if not isinstance(accept, dict):
        listed = accept if isinstance(accept, list) else [accept]
        accept = {_moves(move): {"say": success, "then": table.get("then", "")} for move in listed}
    elif "then" in table and tasks != ["option"]:
        raise ValueError("then goes with a list of moves to accept, or with options")
    accepted = _answers("accept", accept, position)
    wrong = _answers("wrong", _get(table, "wrong", dict, {}), position)
    if both := accepted.keys() & wrong.keys():
        raise ValueError(f"{min(both).label} is both accepted and wrong")
    if ("accept" in table or wrong) and not accepted:
        raise ValueError("accept needs at least one move")

    options = tuple(map(_option, _get(table, "option", list, [])))
    if "option" in table and not any(option.is_right for option in options):
        raise ValueError("one option must have right = true")
    if rival := _get(table, "opponent", str, ""):
        opponent(rival)
        if position.outcome:
            raise ValueError("the game is over, so it cannot be played out")
    with _within("then: "):
        then = read_line(position, _moves(table.get("then", ""))).moves if options else ()
    claims = tuple(_typed(claim, str, "a claim") for claim in _get(table, "claims", list, []))
    for claim in claims:
        read_claim(position, claim)
    marked = [_spaces(each, position.variant) for each in _get(table, "highlight", list, [])]
    return Step(
        text=_get(table, "text", str).strip(),
        history=history,
        highlights=tuple(sorted({space for spaces in marked for space in spaces})),
        accepted=accepted,
        wrong=wrong,
        otherwise=_get(table, "otherwise", str, "Not that one. Have another look."),
        options=options,
        success=Answer(success, then),
        opponent=rival or None,
        claims=claims,
        guesses=tuple(guesses),
    )


def _answers(name: str, table: TomlTable, position: Position) -> dict[Move, Answer]:
    """Each key names one or more moves; each value is a text, or a table of `say` and `then`."""
    answers = {}
    with _within(f"{name}: "):
        for moves, value in table.items():
            details = value if isinstance(value, dict) else {"say": value}
            _allow(details, ("say", "then"))
            for move in map(as_move, re.split("[ ,]+", moves.strip())):
                then = read_line(position.play(move), _moves(details.get("then", ""))).moves
                answers[move] = Answer(_get(details, "say", str), then)
    return answers


def _option(value: object) -> Option:
    table = _typed(value, dict, "an option")
    _allow(table, ("text", "right", "say"))
    return Option(
        _get(table, "text", str), _get(table, "right", bool, False), _get(table, "say", str, "")
    )


def _spaces(value: object, variant: Variant) -> list[Space]:
    found = _HIGHLIGHT.fullmatch(" ".join(_typed(value, str, "a highlight").split()))
    if not found or not any(found.groups()) or int(found[2] or 1) > variant.height:
        raise ValueError(
            f"a highlight looks like 'column 4', 'row 1' or 'column 4 row 1', not {value!r:.40}"
        )
    columns = [int(found[1])] if found[1] else range(1, WIDTH + 1)
    rows = [int(found[2])] if found[2] else range(1, variant.height + 1)
    return [Space(column, row) for column in columns for row in rows]


def _moves(value: object) -> str:
    """People leave the quotes off digits."""
    return str(value) if type(value) is int else _typed(value, str, "moves")


def _allow(table: TomlTable, keys: tuple[str, ...]) -> None:
    if unknown := table.keys() - set(keys):
        raise ValueError(f"{min(unknown)!r:.40} is not one of {', '.join(keys)}")


def _get(table: TomlTable, key: str, kind: type[T], default: T | None = None) -> T:
    if key not in table and default is None:
        raise ValueError(f"{key} is missing")
    return _typed(table.get(key, default), kind, key)


def _typed(value: object, kind: type[T], name: str) -> T:
    if not isinstance(value, kind):
        raise ValueError(f"{name} must be {_KINDS[kind]}, not {value!r:.40}")
    return value
