"""Writes the lesson file that teaches an annotated game. See `docs/guide/lessons.md`."""

import hashlib
import re
from collections import deque
from collections.abc import Iterator, Mapping

import tomli_w

from ..engine.engine import Engine
from ..notation.game_writer import START_TAG
from ..notation.text import MAX_TEXT_LENGTH
from ..puzzles.tactics import has_won
from ..render import wording
from ..rules.game import Game
from ..rules.history import History
from ..rules.position import Position
from ..rules.terms import Color, Move
from ..rules.tree import Node, end_of_line, history_of, line_through, walk
from ..support.printing import HALF_A_PAIR
from ..support.steps import Steps
from .checking import Check, check_answers
from .reader import FORMAT_VERSION, TomlTable

# Only right answers are checked, so these words do not call a move bad.
_ANOTHER_MOVE = "The lesson has another move in mind."
_ALSO_RIGHT = re.compile(r"!+(?:\s+|$)")
_HEADING = re.compile(r"# +(\S.*)\s*")


def usual_learner(line: History) -> Color:
    """The winner, who has the moves worth learning, or else the side that starts."""
    winner = line.position.outcome.winner if line.position.outcome else None
    return winner if winner and _has_a_move(line, winner) else line.start.turn


def write_lesson(
    game: Game, learner: Color | None, title: str | None, engine: Engine | None
) -> Steps[tuple[bytes, str]]:
    """The file, and any warning from `engine`'s check. A game that makes none is a `ValueError`."""
    line = line_through(game.root)
    learner = learner or usual_learner(line)
    if not _has_a_move(line, learner):
        whose = f"{learner.label} has no move in the main line" if line.moves else "it has no moves"
        raise ValueError(f"this game gives a lesson nothing to ask: {whose}")
    opening = game.root.comment.strip()
    if title is None and (heading := _HEADING.match(opening)):
        title, opening = heading[1], opening[heading.end() :]
    title = " ".join((title or "").split()) or _title_from(game.tags, line, learner)
    _check_characters(game.root, title)
    places = [*_places(game.root, learner)]
    answers = {node: _answers(node) for node in places if node.children}
    checks, warning = (yield from check_answers(engine, answers)) if engine else ({}, "")
    steps = [_step(game.root, opening)] if opening and game.root not in places else []
    for node in places:
        check = checks.get(node, Check({}))
        steps.append(
            _after_reply(node, check) if node.parent else _question(node, "", opening, check)
        )
    # Without the notes, so that a corrected lesson replaces the old one and keeps its progress.
    identity = "\n".join([str(line.start), line.text, learner, title])
    lesson = {
        "format": FORMAT_VERSION,
        "title": title,
        "id": f"game-{hashlib.sha256(identity.encode()).hexdigest()[:16]}",
        "variant": line.start.variant,
        "step": steps,
    }
    if len(data := tomli_w.dumps(lesson).encode()) > MAX_TEXT_LENGTH:
        raise ValueError(
            f"the lesson would take {len(data):,} bytes, past the limit of {MAX_TEXT_LENGTH:,}: "
            "shorten the comments, or delete some variations"
        )
    return data, warning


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


def _places(root: Node, learner: Color) -> Iterator[Node]:
    """The learner's turns in the main line, and then after each other move of the opponent's.

    A reply is played by the next step and not by `then`, so each comment shows with its own board.
    """
    lines = deque([root])
    while lines:
        node = lines.popleft()
        while True:
            if node.position.turn is not learner:
                lines += node.children[1:]
            else:
                yield node
            if not node.children:
                break
            node = node.children[0]


def _answers(node: Node) -> list[Move]:
    """The moves that the game gives as right, the main one first."""
    main, *others = node.children
    marked = [
        each
        for each in others
        if _ALSO_RIGHT.match(each.comment.strip()) or has_won(each.position, node.position)
    ]
    return [_move_of(each) for each in (main, *marked)]


def _after_reply(reply: Node, check: Check) -> TomlTable:
    assert reply.parent
    usual = reply.parent.children[0]
    position, comment = reply.position, reply.comment.strip()
    move = _move_of(reply)
    verb = move.label.replace("tilt", "tilts") if move.is_tilt else f"plays {move.label}"
    news = f"{position.turn.other.label} {verb}"
    if reply is not usual:
        number = (position.ply + 1) // 2
        news = f"Suppose that at move {number} {news}, in place of {_move_of(usual).label}"
    if reply.children:
        return _question(reply, f"{news}.", comment, check)
    if outcome := position.outcome:
        result = wording.result(outcome.winner, {}, wording.why_it_ended(history_of(reply)))
        return _step(reply, f"{news}. {result}", comment)
    return _step(reply, f"{news}.", comment)


def _question(node: Node, news: str, comment: str, check: Check) -> TomlTable:
    main, *others = node.children
    played = _move_of(main)
    right = {*_answers(node), *check.better} - {*check.faults}
    accept: TomlTable = {}  # a hint gives the first
    wrong: TomlTable = {}
    if fault := check.faults.get(played):
        way_on = f"The game had {played.label}, which {fault}."
        way_on += " The lesson goes on from there." * bool(main.children)
        wrong[played] = _sentences(main.comment.strip(), f"That {fault}.")
    else:
        way_on = f"The lesson goes on with {played.label}." * bool(main.children)
        accept[played] = main.comment.strip() or "Right."
    praise = "Right." if fault else "That works too."
    for other in others:
        move, said = _move_of(other), other.comment.strip()
        said = said[mark.end() :] if (mark := _ALSO_RIGHT.match(said)) else said
        if move in right:
            accept[move] = _answer(other, said or praise, way_on)
        elif move in check.faults:
            wrong[move] = _answer(other, _sentences(f"That {check.faults[move]}.", said))
        else:
            wrong[move] = _answer(other, said or _ANOTHER_MOVE)
    accept |= {move: _sentences(praise, way_on) for move in check.better if move not in accept}
    step = _step(node, news, comment or f"Find {node.position.turn.label}'s move.")
    step |= {"accept": accept, "otherwise": _ANOTHER_MOVE}
    return step | {"wrong": wrong} if wrong else step


def _answer(first: Node, said: str, last_words: str = "") -> TomlTable | str:
    """A variation's line is played out. Its later comments, and its branches, are put in words."""
    before, end = len(first.moves) - 1, end_of_line(first)
    parts = [said]
    for node in walk(first):
        moves, comment = " ".join(node.moves[before:]), node.comment.strip()
        if comment and node is not first:
            parts.append(f"After {moves}: {comment}")
        elif not node.children and node is not end:
            parts.append(f"Another line is {moves}.")
    say = _sentences(*parts, last_words)
    return {"say": say, "then": end.moves[before + 1 :]} if first.children else say


def _sentences(*parts: str) -> str:
    return " ".join(part + "." * part[-1].isalnum() for part in parts if part)


def _step(node: Node, *paragraphs: str) -> TomlTable:
    step = {"text": "\n\n".join(filter(None, paragraphs))}
    line = history_of(node)
    if line.start != Position(line.start.variant):
        return step | {"position": f'[{START_TAG} "{line.start}"] {line.text}'.strip()}
    return step | {"position": line.text} if line.moves else step


def _move_of(node: Node) -> Move:
    assert node.move
    return node.move
