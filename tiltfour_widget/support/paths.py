"""Takes this machine's paths out of a text that may be published."""

import re
import sys
import tempfile
from contextlib import suppress
from functools import cache
from pathlib import Path

_SEPARATORS = r"[\\/]+"  # `repr` doubles a backslash
_ROOTS = (
    r"\bfile:/",
    r"(?<![\w.:)\]/\\<])(?:~/|/+(?=\.?\w[^\s/]*/))",  # but not a division, as in `10 /n`
    r"(?<=['\"])/+(?=\.?\w)",
    r"(?<=[:<\]])/(?=\.?\w[^\s/>]*/)",  # but neither a web address nor a closing tag
    r"(?<!\w)[a-z]:[\\/]",
    r"(?<![\w\\])\\{2,4}[\w?$][\w.$-]*\\",
)
_FILE = re.compile(r"[^\s\\/]+\.[a-z]\w*", re.IGNORECASE)


def without_paths(text: str) -> str:
    """`/home/ada/week 3/bot.py` becomes `…/bot.py`, and a path of Windows likewise.

    A folder's name may hold spaces, so a path is taken to last until its quotes close, or else
    until a `.py`, or a comma after its last folder, or the end of its line.
    """
    return _paths().sub(_shortened, text) if "/" in text or "\\" in text else text


@cache
def _paths() -> re.Pattern[str]:
    # These are also found where they run on from a word. The home folder may look like a file.
    own = [Path(sys.prefix), Path(sys.base_prefix), Path(tempfile.gettempdir())]
    with suppress(OSError, RuntimeError):
        own += [Path.home()]
        own += [Path.cwd()]
    known = [
        _SEPARATORS.join(map(re.escape, re.split(_SEPARATORS, folder))) + r"(?![\w.-])"
        for folder in sorted((str(each) for each in own if each.name), key=len, reverse=True)
    ]
    root = "|".join([*(rf"(?<![\\/]){each}" for each in known), *_ROOTS])
    rest = r"(?(quote)(?:(?!(?P=quote)(?!\w)).)*|(?:.*?\.py(?=[\s:,;)])|.*))"
    return re.compile(rf"(?P<quote>['\"])?(?:{root})(?P<rest>{rest})", re.IGNORECASE)


def _shortened(path: re.Match[str]) -> str:
    quote, last = path["quote"] or "", re.split(_SEPARATORS, path["rest"])[-1]
    is_file = _FILE.fullmatch(last.replace(" ", "")) if quote else _FILE.match(last)
    after = "" if quote else "".join(last.partition(", ")[1:])
    return f"{quote}…/{last}" if is_file else f"{quote}…{after}"
