"""`explain`: why a move is good or bad, in words, in marks and as a line."""

from html import escape
from typing import Any

from ..engine.engine import default_engine
from ..engine.limits import Limits
from ..engine.progress_bar import with_progress_bar
from ..notation.arguments import GameLike, VariantLike, as_position
from ..render.pictures import svg
from ..render.pictures.marks import Mark
from ..rules.position import MoveLike, Position, as_move
from ..support.pickling import stored
from ..support.steps import finish
from .claim_marks import marks_at
from .claims import Account
from .ideas import ideas_in
from .reasons import account_of
from .sentences import overview

EXPLAIN_SECONDS = 2.0


@stored
class Explanation:
    """`text` says why, and `ideas` names the ideas in it.

    `marks` are for the board before the move, and `line` starts with it.
    """

    def __init__(self, position: Position, account: Account) -> None:
        self._position = position
        self.text = " ".join(overview(account))
        self.ideas = ideas_in(account.lines)
        self.marks: list[Mark] = marks_at(account, account.main_line, position, 0)
        self.line = account.lines[0].moves

    def __setstate__(self, state: dict[str, object]) -> None:
        vars(self).update({"ideas": [], **state})  # a released pickle has none

    def __str__(self) -> str:
        return self.text

    def __repr__(self) -> str:
        return f"Explanation(text={self.text!r}, line={self.line!r})"

    def _repr_mimebundle_(self, **_: Any) -> dict[str, str]:
        position = self._position
        drawing = position.to_svg(coordinates=True, marks=self.marks)
        board = svg.html_image(drawing, position.caption())
        words = f"<p>{escape(self.text)}</p><p>Line: <code>{self.line}</code></p>"
        return {
            "text/html": f'<div style="max-width:32em">{board}{words}</div>',
            "text/plain": f"{position.diagram()}\n{self.text}\nLine: {self.line}",
        }


def explain(
    position: GameLike,
    move: MoveLike,
    seconds: float | None = EXPLAIN_SECONDS,
    *,
    variant: VariantLike = None,
) -> Explanation:
    """Why a move is good or bad. It claims only what is proved within about `seconds`."""
    limits = Limits(seconds=seconds)
    position = as_position(position, variant)
    position.play(move)  # which says why a move is illegal
    steps = account_of(default_engine(), position, as_move(move), limits)
    account = finish(with_progress_bar(steps, lambda: "Explaining", seconds))
    return Explanation(position, account)
