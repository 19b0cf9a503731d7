"""Values as JSON, Python, numpy and other languages print them. Commas are optional."""

import json
import re
from typing import TypeAlias

from .text import MOST_GAMES, error_at

Value: TypeAlias = str | list["Value"] | dict[str, "Value"]  # a number stays as it is written

DEEPEST = 20
CALL = r"(?:np\.|numpy\.|torch\.|tf\.)?(?:[aA]rray|[tT]ensor|matrix)\("

_TOKEN = re.compile(
    r"(?P<gap>(?:[\s,;]|(?:dtype|device|shape|requires_grad)="
    r"(?:\([0-9, ]{0,30}\)|[\w.:'\"<]{1,40}))++)"
    rf"|(?P<open>[\[({{]|{CALL})|(?P<close>[\])}}])|(?P<colon>:)"
    r"|(?:np\.\w{1,12}\((?P<scalar>[\w.'+-]{1,30})\))"
    r"|(?P<string>\"(?:[^\"\\\n]|\\.)*+\"|'(?:[^'\\\n]|\\.)*+')"
    r"|(?P<word>[^\s,;\[\](){}:\"']++)"
)
_CLOSERS = {"[": "]", "(": ")", "{": "}"}


def read_value(text: str, index: int) -> tuple[Value, int]:
    """The value that starts at `index`, and where it ends."""
    return _read(text, index, 0)


def _read(text: str, start: int, depth: int) -> tuple[Value, int]:
    token = _TOKEN.match(text, start)
    if not token or token.lastgroup in ("close", "colon", "gap"):
        cause = "this quote is never closed" if not token else f"{text[start]!r} is out of place"
        raise error_at(text, start, cause)
    if token.lastgroup == "string":
        return _unquote(token[0]), token.end()
    if token.lastgroup != "open":
        return (token["scalar"] or token[0]).strip("'"), token.end()
    if depth == DEEPEST:
        raise error_at(text, start, f"brackets are nested past the limit of {DEEPEST}")
    items: list[Value] = []
    keys: list[int] = []
    index = token.end()
    while index < len(text):
        following = _TOKEN.match(text, index)
        kind = following and following.lastgroup
        if following and kind == "close" and following[0] == _CLOSERS[token[0][-1]]:
            return _gather(text, token, items, keys), following.end()
        if following and (kind == "gap" or (kind == "colon" and token[0] == "{")):
            keys += [len(items) - 1] * (kind == "colon")
            index = following.end()
        else:
            item, index = _read(text, index, depth + 1)
            items.append(item)
            if len(items) > MOST_GAMES:
                raise error_at(text, start, f"this has more items than the limit of {MOST_GAMES:,}")
    raise error_at(text, start, f"this {token[0][-1]!r} is never closed")


def _gather(text: str, opening: re.Match[str], items: list[Value], keys: list[int]) -> Value:
    if not keys:
        return items[0] if len(opening[0]) > 1 and len(items) == 1 else items
    names = [item for item in items[::2] if isinstance(item, str)]
    if keys != [*range(0, len(items), 2)] or len(items) != 2 * len(set(names)):
        raise error_at(text, opening.start(), "each key of an object needs one value, given once")
    return dict(zip(names, items[1::2], strict=True))


def _unquote(quoted: str) -> str:
    inside = quoted[1:-1]
    if "\\" not in inside:
        return inside
    try:
        return str(json.loads(f'"{inside}"', strict=False))
    except ValueError:
        return inside.replace("\\n", "\n")
