"""Values as JSON has them, or as Python, numpy and PyTorch print them."""

import ast
import json
import re
from contextlib import suppress
from typing import Any, TypeAlias

from ...rules.errors import NotationError
from ..text import MOST_GAMES, error_at

Value: TypeAlias = str | list["Value"] | dict[str, "Value"]  # a number stays as it is written

DEEPEST = 20
CALL = r"(?:np\.|numpy\.|torch\.|tf\.)?(?:[aA]rray|[tT]ensor|matrix)\("

_STRING = r"\"(?:[^\"\\\n]|\\.)*+\"|'(?:[^'\\\n]|\\.)*+'"
_NESTING = re.compile(rf"{_STRING}|(?P<open>[\[({{])|(?P<close>[\])}}])|(?P<quote>[\"'])")
# An item, and the gap after it if that stands for a comma.
_ITEM = re.compile(
    rf"(?:{_STRING}|(?P<name>[\w.]{{1,30}}+[(=])|(?P<word>[^\s,;:\[\](){{}}\"']++)|[\])}}])"
    r"(?P<gap>\s*+(?=[^,:\])}]))?"
)
_WRAPPER = re.compile(rf"{CALL}|np\.(?:u?int|float|str|bool)\w*\(")


def read_value(text: str, start: int) -> tuple[Value, int]:
    """The value that starts at `start`, and where it ends."""
    written = text[start : (end := _end_of_value(text, start))]
    try:
        with suppress(json.JSONDecodeError):
            read = json.loads(written, parse_int=str, parse_float=str, object_pairs_hook=_object)
            return _from_json(read), end
        python, count = _ITEM.subn(_as_python, written, MOST_GAMES + 2)
        _check_items(count - 1)  # at every depth together, as a syntax tree takes much memory
        return _from_python(ast.parse(python, mode="eval").body), end
    except NotationError as error:
        raise error_at(text, start, str(error)) from None
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        cause = "this is not JSON, nor a list or an array as Python, numpy or PyTorch prints it"
        raise error_at(text, start, cause) from None


def _end_of_value(text: str, start: int) -> int:
    depth = 0
    for sign in _NESTING.finditer(text, start):
        depth += (sign.lastgroup == "open") - (sign.lastgroup == "close")
        if sign.lastgroup == "quote":
            raise error_at(text, sign.start(), "this quote is never closed")
        if depth > DEEPEST:
            raise error_at(text, sign.start(), f"brackets are nested past the limit of {DEEPEST}")
        if not depth:
            return sign.end()
    raise error_at(text, start, "this bracket is never closed")


def _as_python(item: re.Match[str]) -> str:
    """numpy leaves out the commas, and people the quotes."""
    if item["name"]:
        return item[0]
    written = repr(item["word"]) if item["word"] else item[0].rstrip()
    return written if item["gap"] is None else f"{written},"


def _from_json(read: Any) -> Value:
    if isinstance(read, dict):
        return {key: _from_json(each) for key, each in read.items()}
    if isinstance(read, list):
        _check_items(len(read))
        return [*map(_from_json, read)]
    return read if isinstance(read, str) else json.dumps(read)


def _from_python(node: ast.expr | None) -> Value:
    match node:
        case ast.Constant(str(word)):
            return word
        case ast.List(items) | ast.Tuple(items) | ast.Set(items):
            return [*map(_from_python, items)]
        case ast.Dict(keys, values):
            names = (str(_from_python(key)) for key in keys)
            return _object([*zip(names, map(_from_python, values), strict=True)])
        case ast.Call(function, [inner]) if _WRAPPER.fullmatch(f"{ast.unparse(function)}("):
            return _from_python(inner)  # less its keywords, such as dtype
    raise ValueError


def _object(pairs: list[tuple[str, Value]]) -> dict[str, Value]:
    if len(found := dict(pairs)) < len(pairs):
        raise NotationError("an object gives one of its keys twice")
    return found


def _check_items(count: int) -> None:
    if count > MOST_GAMES:
        raise NotationError(f"this has more items than the limit of {MOST_GAMES:,}: split it")
