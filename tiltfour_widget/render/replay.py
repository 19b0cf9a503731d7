"""Every frame of a game, for a widget, a web page or a cell's output to step through."""

from collections.abc import Mapping
from itertools import islice

from msgspec.structs import replace

from ..notation.endings import Ending, early_ending, last_caption
from ..rules.game import VALUE_SECONDS
from ..rules.position import Position
from ..rules.terms import Color
from ..rules.tree import Node, end_of_line, history_of, walk
from ..support.arguments import check_seconds
from ..support.data import Data
from ..support.printing import HALF_A_PAIR
from . import board_view, wording
from .embedding import Embedding
from .move_list import ListEntry, excerpt, moves_listed

_MOST_FRAMES_IN_A_CELL = 5000
_LONGEST_NAME = 79  # a seat has room for this and an ellipsis


class ReplayFrame(Data):
    path: str  # the moves from the game's start
    board: board_view.BoardState
    seats: board_view.Seats
    winner: Color | None
    status: str
    value: str  # empty unless values were asked for and the game goes on
    comment: str


class ReplayScript(Data):
    title: str  # who plays whom
    heading: str  # the other tags
    result: str  # of the main line; empty if it is unfinished
    entries: list[ListEntry]
    frames: list[ReplayFrame]  # each before its sequels, and the main line's first


def page_of(
    root: Node,
    tags: Mapping[str, str],
    *,
    values: bool = False,
    seconds: float | None = VALUE_SECONDS,
) -> str:
    """With `values` it searches for up to `seconds`, so do not hold a lock over that."""
    script = replay_script(root, tags, values, seconds)
    return _embedding(root, tags, script).page(script.title)


def cell_of(root: Node, tags: Mapping[str, str]) -> str:
    """A vast tree gets only the still picture, as nobody asked to wait for its frames."""
    if any(islice(walk(root), _MOST_FRAMES_IN_A_CELL, None)):
        return end_of_line(root).position._repr_mimebundle_()["text/html"]
    return _embedding(root, tags, replay_script(root, tags)).fragment()


def _embedding(root: Node, tags: Mapping[str, str], script: ReplayScript) -> Embedding:
    caption = f"{script.title}. {script.result}".strip()
    return Embedding(
        "game-page", script, end_of_line(root).position, caption, last_caption(root, tags)
    )


def replay_script(
    root: Node, tags: Mapping[str, str], values: bool = False, seconds: float | None = VALUE_SECONDS
) -> ReplayScript:
    if not isinstance(values, bool):
        raise TypeError(f"values must be True or False, not {values!r:.40}")
    check_seconds(seconds)
    given = {_as_text(name): _as_text(text).strip() for name, text in tags.items()}
    sides = {name.lower(): text for name, text in given.items()}
    names = {side: excerpt(sides.get(side) or side.label, _LONGEST_NAME) for side in Color}
    others = [f"{name}: {text}" for name, text in given.items() if name.lower() not in names]
    proved = _values_in_words(root, seconds) if values else {}
    end, ending = end_of_line(root), early_ending(root, given)
    return ReplayScript(
        title=" v ".join(names.values()),
        heading=" · ".join(others),
        result=_status(end, ending) if end.position.outcome or _is_at(end, ending) else "",
        entries=moves_listed(root),
        frames=[_frame(node, names, proved.get(node.position, ""), ending) for node in walk(root)],
    )


def _frame(
    node: Node, names: Mapping[Color, str], value: str, ending: Ending | None
) -> ReplayFrame:
    position = node.position
    end = ending if _is_at(node, ending) else position.outcome
    board = board_view.board(history_of(node), False, False, None)
    return ReplayFrame(
        path=node.moves,
        board=replace(board, turn=None) if end else board,
        seats=board_view.seats(position, lambda color: (names[color], None)),
        winner=end.winner if end else None,
        status=_status(node, ending),
        value=value,
        comment=_as_text(node.comment),
    )


def _is_at(node: Node, ending: Ending | None) -> bool:
    return bool(ending and ending.node is node)


def _status(node: Node, ending: Ending | None) -> str:
    if ending and ending.node is node:
        return ending.sentence
    if outcome := node.position.outcome:
        return wording.result(outcome.winner, {}, wording.why_it_ended(history_of(node)))
    return f"{node.position.turn.label} to move."


def _values_in_words(root: Node, seconds: float | None) -> dict[Position, str]:
    from ..engine.game_values import evaluate_tree  # which loads the engine

    found = evaluate_tree(root, seconds)
    return {each: wording.best_play(found[each]) for each in found if not each.outcome}


def _as_text(given: object) -> str:
    """UTF-8 cannot hold half of a surrogate pair."""
    return HALF_A_PAIR.sub("\N{REPLACEMENT CHARACTER}", str(given))
