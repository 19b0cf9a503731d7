"""The limit on nesting in a lesson file. The TOML parser's cost grows with its square."""

import re

DEEPEST = 16

_STRING = (
    r'"""(?:[^"\\]|\\.|"{1,2}(?!"))*+"{0,5}'
    r"|'''(?:[^']|'{1,2}(?!'))*+'{0,5}"
    r'|"(?:[^"\\\n]|\\.)*+"?'
    r"|'[^'\n]*+'?"
)
_TOKEN = re.compile(rf"{_STRING}|#.*?$|(?P<mark>[\[\]{{}}.=,\n])", re.DOTALL | re.MULTILINE)


def check_nesting(text: str) -> None:
    line, depth, dots = 1, 0, 0
    for token in _TOKEN.finditer(text):
        if mark := token["mark"]:
            dots = dots + 1 if mark == "." else 0
            depth += (mark in "[{") - (mark in "]}")
        if max(depth, dots + 1) > DEEPEST:
            what = "brackets are nested" if depth > DEEPEST else "a key has dotted parts"
            raise ValueError(f"line {line}: {what} past the limit of {DEEPEST} levels of nesting")
        line += token[0].count("\n")
