"""One game's moves, with their variations and comments."""

import re
from collections import defaultdict
from itertools import pairwise

from ...rules import bits
from ...rules.errors import IllegalMoveError
from ...rules.position import Position
from ...rules.terms import Move
from ..text import error_at, place_of
from .scanner import ENDINGS, Columns, Scanner
from .source import Reading

DEEPEST_VARIATION = 100
MOST_MOVES = 500_000  # with variations; no file that `save` writes has more

_COMMENT = re.compile(r"\{((?:[^}\\]|\\.)*+)\}", re.DOTALL)
_PGN_COMMENT = re.compile(r"\{([^{}]*+)\}(?![^{}]*+\})")  # if no later brace could close it
_LINE_COMMENT = re.compile(r";[ \t]*+(\S.*+)")
_ESCAPE = re.compile(r'\\(?:([\\"}])|u(00[01][0-9a-f]))')
_SPACE = re.compile(r"\s*")


def skip_space(text: str, index: int) -> int:
    space = _SPACE.match(text, index)
    return space.end() if space else index


def unescape(text: str) -> str:
    return _ESCAPE.sub(lambda escape: escape[1] or chr(int(escape[2], 16)), text)


class TreeReader:
    """Comments come from `original`, and all else from its plain form, `text`."""

    def __init__(
        self,
        original: str,
        text: str,
        start: Position,
        columns: Columns,
        *,
        is_ours: bool = False,
        has_tags: bool = False,
    ) -> None:
        self._original, self._text = original, text
        self._columns = columns
        self._is_ours, self._is_pgn = is_ours, has_tags and not is_ours
        self._positions = {"": start}  # by line, in the order of the text
        self._line = ""
        self._open: list[tuple[str, int]] = []  # the line that each variation replaces, and its "("
        self._comments: dict[str, list[str]] = defaultdict(list)
        self._early_comments: list[str] | None = None  # of a variation that has no move yet

    def read(self, index: int, end: int) -> int:
        """Up to `end` or the next game. Returns where it stopped."""
        text = self._text
        scanner = self._scanner = Scanner(text, end, self._columns, self._positions[""].ply)
        while (following := skip_space(text, index) if index < end else end) < end:
            token = (
                scanner.token_at(following) if scanner.ending or text[following] == "(" else None
            )
            is_ending = bool(token and token.lastgroup in ENDINGS)
            is_new_line = scanner.ending and "\n" in text[index:following]
            if not self._open and (text[following] == "[" or (is_new_line and not is_ending)):
                if text[following] == "[" and not self._opens_line(following):
                    raise error_at(text, following, "tags go above moves, on lines of their own")
                break
            take = None if is_ending else _SIGNS.get(text[following])
            index = take(self, following) if take else self._take_token(following)
        else:
            index = end
        if self._open:
            raise error_at(text, self._open[-1][1], "this variation is never closed with ')'")
        scanner.finish()
        return index

    def reading(self) -> Reading:
        comments = {line: " ".join(parts) for line, parts in self._comments.items()}
        ended = self._scanner.resignation
        tags = {"Termination": ended} if ended else {}
        positions, main = self._positions, ""
        for line in positions:
            main = line if line[:-1] == main else main
        ends = (line for line, after in pairwise([*positions, ""]) if line != after[:-1])
        variations = tuple(line for line in ends if not main.startswith(line))
        guesses = self._scanner.guesses
        return Reading(positions[""], positions[main], main, variations, comments, tags, guesses)

    def _opens_line(self, index: int) -> bool:
        return not self._text[self._text.rfind("\n", 0, index) + 1 : index].strip()

    def _take_comment(self, index: int) -> int:
        comment = _COMMENT.match(self._original, index)
        plain = None if self._is_ours else _PGN_COMMENT.match(self._original, index)
        if plain and plain[1].endswith("\\") and not (comment and comment.end() == plain.end()):
            comment = plain
            self._scanner.say("'\\}' was read as the end of a comment, as in PGN")
        if not comment:
            raise error_at(self._text, index, "this comment is never closed with '}'")
        return self._keep_comment(unescape(comment[1]), comment.end())

    def _take_semicolon(self, index: int) -> int:
        """In PGN the rest of the line is a comment, and elsewhere it parts two moves."""
        if not self._is_pgn or not (rest := _LINE_COMMENT.match(self._text, index)):
            return self._take_token(index)
        if token := self._scanner.token_at(rest.start(1)):
            if token.lastgroup not in ("number", "listed", *ENDINGS):
                self._scanner.say(
                    "what follows ';' was read as moves, though in PGN it is a comment"
                )
            return self._take_token(index)
        if re.search(r"[1-7]|\b[LR]\b", rest[1]):
            self._scanner.say("what follows ';' was read as a comment, as in PGN")
        return self._keep_comment(self._original[slice(*rest.span(1))].strip(), rest.end())

    def _keep_comment(self, comment: str, end: int) -> int:
        early = self._early_comments
        (self._comments[self._line] if early is None else early).append(comment)
        return end

    def _open_variation(self, index: int) -> int:
        if not self._line or self._early_comments is not None:
            raise error_at(self._text, index, "a variation must follow the move that it replaces")
        if len(self._open) == DEEPEST_VARIATION:
            cause = f"variations are nested past the limit of {DEEPEST_VARIATION}"
            raise error_at(self._text, index, cause)
        self._scanner.end_line()
        self._open.append((self._line, index))
        self._line, self._early_comments = self._line[:-1], []
        return index + 1

    def _close_variation(self, index: int) -> int:
        if not self._open or self._early_comments is not None:
            cause = "a variation needs a move" if self._open else "')' closes nothing"
            raise error_at(self._text, index, cause)
        self._scanner.end_line()
        self._line, _ = self._open.pop()
        return index + 1

    def _take_token(self, index: int) -> int:
        move, token = self._scanner.step(index, len(self._line), bool(self._open))
        if move:
            self._play(move, index, token["square"])
        return token.end()

    def _play(self, move: Move, index: int, square: str | None) -> None:
        try:
            after = self._positions[self._line].play(move)
        except IllegalMoveError as error:
            raise IllegalMoveError(f"{place_of(self._text, index)}: {error}") from None
        self._line += move
        self._positions[self._line] = after
        if len(self._positions) > MOST_MOVES:
            cause = f"the game has more moves than the limit of {MOST_MOVES:,}"
            raise error_at(self._text, index, cause)
        if square:
            row = bits.heights(after.occupied)[int(move) - 1]
            if row != int(square[1]):
                raise error_at(
                    self._text, index, f"{square} cannot be played: the disc lands in row {row}"
                )
        if self._early_comments:
            self._comments[self._line] += self._early_comments
        self._early_comments = None


_SIGNS = {
    "{": TreeReader._take_comment,
    ";": TreeReader._take_semicolon,
    "(": TreeReader._open_variation,
    ")": TreeReader._close_variation,
}
