"""Writes the lesson file that teaches an annotated game. `docs/lessons.md` says what goes where."""

import hashlib
import re
from collections import deque
from collections.abc import Iterator, Mapping

import tomli_w

from ..game import wording
from ..game.game import Game
from ..puzzles.tactics import has_won
from ..rules.history import History
from ..rules.position import Position
from ..rules.tags import START_TAG
from ..rules.terms import Color, Move
from ..rules.text import MAX_TEXT_LENGTH
from ..rules.tree import Node, end_of_line, history_of, line_through, walk
from ..support.printing import HALF_A_PAIR
from .reader import FORMAT_VERSION, Table

# Nothing here asks the solver, so these words do not call a move bad.
_ANOTHER_MOVE = "The lesson has another move in mind."
_ALSO_RIGHT = re.compile(r"!+(?:\s+|$)")
_HEADING = re.compile(r"# +(\S.*)\s*")


def usual_learner(game: Game) -> Color:
    """The winner, who has the moves worth learning, or else the side that starts."""
    line = line_through(game.root)
    winner = line.position.outcome.winner if line.position.outcome else None
    return winner if winner and _has_a_move(line, winner) else line.start.turn


def write_lesson(game: Game, learner: Color, title: str | None) -> bytes:
    """A game that makes no lesson is a `ValueError`."""
    line = line_through(game.root)
    if not _has_a_move(line, learner):
        whose = f"{learner.label} has no move in the main line" if line.moves else "it has no moves"
        raise ValueError(f"this game gives a lesson nothing to ask: {whose}")
    opening = game.root.comment.strip()
    if title is None and (heading := _HEADING.match(opening)):
        title, opening = heading[1], opening[heading.end() :]
    title = " ".join((title or "").split()) or _title_from(game.tags, line, learner)
    _check_characters(game.root, title)
    # Without the notes, so that a corrected lesson replaces the old one and keeps its progress.
    identity = "\n".join([str(line.start), line.text, learner, title])
    lesson = {
        "format": FORMAT_VERSION,
        "title": title,
        "id": f"game-{hashlib.sha256(identity.encode()).hexdigest()[:16]}",
        "variant": line.start.variant,
        "step": list(_steps(game.root, learner, opening)),
    }
    if len(data := tomli_w.dumps(lesson).encode()) > MAX_TEXT_LENGTH:
        raise ValueError(
            f"the lesson would take {len(data):,} bytes, past the limit of {MAX_TEXT_LENGTH:,}: "
            "shorten the comments, or delete some variations"
        )
    return data


def _has_a_move(line: History, color: Color) -> bool:
    return line.before_last_move_of(color) is not None


def _title_from(tags: Mapping[str, str], line: History, learner: Color) -> str:
    # Game files write what is not known as "?" or "????.??.??".
    known = {
        name.lower(): " ".join(text.split())
        for name, text in tags.items()
        if isinstance(text, str) and text.replace("?", "").replace(".", "").strip()
    }
    names = [known.get(color, color.label) for color in Color]
    players = " v ".join(names) if known.keys() & set(Color) else None
    occasion = ", ".join(filter(None, [known.get("event"), players, known.get("date")]))
    moves = line.text[:12] + "…" * (len(line.moves) > 12)
    return known.get("title") or occasion or f"Play {moves} as {learner.label}"


def _check_characters(root: Node, title: str) -> None:
    """TOML has a form for every character but these."""
    fault = "holds half of a surrogate pair, which no file can"
    if HALF_A_PAIR.search(title):
        raise ValueError(f"the title {fault}")
    for node in walk(root):
        if HALF_A_PAIR.search(node.comment):
            place = f"after {node.moves}" if node.move else "on the start"
            raise ValueError(f"the comment {place} {fault}")


def _steps(root: Node, learner: Color, opening: str) -> Iterator[Table]:
    """The main line, and then a line for each other move that the opponent might have made.

    A reply is played by the next step and not by `then`, so each comment shows with its own board.
    """
    if root.position.turn is learner:
        yield _question(root, "", opening)
    elif opening:
        yield _step(root, opening)
    lines = deque([root])
    while lines:
        node = lines.popleft()
        while True:
            if node.position.turn is not learner:
                lines += node.children[1:]
            elif node.parent:
                yield _after_reply(node, node.parent.children[0])
            if not node.children:
                break
            node = node.children[0]


def _after_reply(reply: Node, usual: Node) -> Table:
    position, comment = reply.position, reply.comment.strip()
    move = _move_of(reply)
    verb = move.label.replace("tilt", "tilts") if move.is_tilt else f"plays {move.label}"
    news = f"{position.turn.other.label} {verb}"
    if reply is not usual:
        number = (position.ply + 1) // 2
        news = f"Suppose that at move {number} {news}, in place of {_move_of(usual).label}"
    if reply.children:
        return _question(reply, f"{news}.", comment)
    if outcome := position.outcome:
        result = wording.result(outcome.winner, {}, wording.why_it_ended(history_of(reply)))
        return _step(reply, f"{news}. {result}", comment)
    return _step(reply, f"{news}.", comment)


def _question(node: Node, news: str, comment: str) -> Table:
    main, *others = node.children
    # A hint gives the first accepted move.
    accept: Table = {_move_of(main): main.comment.strip() or "Right."}
    wrong: Table = {}
    for other in others:
        said = other.comment.strip()
        mark = _ALSO_RIGHT.match(said)
        if mark or has_won(other.position, node.position):
            said = said[mark.end() if mark else 0 :] or "That works too."
            way_on = f"The lesson goes on with {_move_of(main).label}." if main.children else ""
            accept[_move_of(other)] = _answer(other, said, way_on)
        else:
            wrong[_move_of(other)] = _answer(other, said or _ANOTHER_MOVE)
    step = _step(node, news, comment or f"Find {node.position.turn.label}'s move.")
    step |= {"accept": accept, "otherwise": _ANOTHER_MOVE}
    return step | {"wrong": wrong} if wrong else step


def _answer(first: Node, said: str, last_words: str = "") -> Table | str:
    """A variation's line is played out. Its later comments, and its branches, are put in words."""
    before, end = len(first.moves) - 1, end_of_line(first)
    parts = [said]
    for node in walk(first):
        moves, comment = " ".join(node.moves[before:]), node.comment.strip()
        if comment and node is not first:
            parts.append(f"After {moves}: {comment}")
        elif not node.children and node is not end:
            parts.append(f"Another line is {moves}.")
    say = " ".join(part + "." * part[-1].isalnum() for part in [*parts, last_words] if part)
    return {"say": say, "then": end.moves[before + 1 :]} if first.children else say


def _step(node: Node, *paragraphs: str) -> Table:
    step = {"text": "\n\n".join(filter(None, paragraphs))}
    line = history_of(node)
    if line.start != Position(line.start.variant):
        return step | {"position": f'[{START_TAG} "{line.start}"] {line.text}'.strip()}
    return step | {"position": line.text} if line.moves else step


def _move_of(node: Node) -> Move:
    assert node.move
    return node.move
