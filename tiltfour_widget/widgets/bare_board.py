"""`Board`: the board alone, for building with."""

import copy
from collections.abc import Callable, Iterable
from typing import Any

import msgspec
import traitlets

from ..modes.protocol import AnyBoardCommand, Envelope, Poll
from ..notation.arguments import GameLike, VariantLike, as_history
from ..render import board_view
from ..render.pictures import marks as marking
from ..render.pictures.marks import Mark, checked_marks
from ..render.pictures.overlay import Overlay, checked_heat, checked_weights, fitting, overlay
from ..render.pictures.svg import html_image
from ..rules import bits
from ..rules.history import History
from ..rules.position import Position
from ..rules.terms import Move, Space, Variant
from ..support.data import Data
from . import front_end
from .game_traits import TraitOf
from .linkable import LinkableGame, size_trait

_MARK_KINDS = {kind.__name__: kind for kind in (marking.Ring, marking.Arrow, marking.Label)}


class BareSnapshot(Data):
    """The `snapshot` trait of a `Board`. Its first three fields are those of a `Snapshot`."""

    revision: int
    ack: str | None
    pending: bool
    board: board_view.BoardState
    overlay: Overlay
    status: str
    size: int
    interactive: bool
    problem: str | None


class Press(AnyBoardCommand):
    """One click or key. A drop by the keyboard names no space, and clicks where it lands."""

    move: Move | None = None
    space: board_view.Space | None = None


class _OverlayTrait(TraitOf[Any]):
    """It gives out copies, so that only an assignment, which is checked, can change it."""

    def __init__(self, check: Callable[[Any, Variant], Any]) -> None:
        super().__init__()
        self._check = check

    def get(self, obj: Any, cls: Any = None) -> Any:
        return copy.deepcopy(super().get(obj, cls))

    def set(self, obj: Any, value: Any) -> None:
        super().set(obj, self._check(value, obj._history.start.variant))


def _marks_to_json(marks: list[Mark], _: object) -> list[dict[str, Any]]:
    return [{"kind": type(each).__name__, **msgspec.to_builtins(each)} for each in marks]


def _marks_from_json(marks: list[dict[str, Any]], _: object) -> list[Mark]:
    return [
        _MARK_KINDS[each["kind"]](**{name: each[name] for name in each if name != "kind"})
        for each in marks
    ]


class Board(LinkableGame):
    """A board with no panels, on any position or game.

    `size` is its width in pixels. If it is `interactive`, the person plays both sides. `marks`,
    `heat` and `weights` are drawn over it. All of these are traits, and so is `clicked`, the space
    that was clicked last.
    """

    size = size_trait()
    interactive = traitlets.Bool().tag(sync=True)
    marks = _OverlayTrait(checked_marks).tag(
        sync=True, to_json=_marks_to_json, from_json=_marks_from_json
    )
    heat = _OverlayTrait(checked_heat).tag(sync=True)
    weights = _OverlayTrait(checked_weights).tag(
        sync=True, to_json=lambda weights, _: msgspec.to_builtins(weights)
    )
    clicked = traitlets.Any(None, read_only=True).tag(sync=True)
    _message = traitlets.Dict().tag(sync=True, echo_update=False)  # from a view

    _owned_by_python = (*LinkableGame._owned_by_python, "clicked")

    def __init__(
        self,
        moves: GameLike = "",
        *,
        size: int = 240,
        interactive: bool = False,
        marks: Iterable[Mark] = (),
        heat: Any = None,
        weights: Any = None,
        variant: VariantLike = None,
        **kwargs: Any,
    ) -> None:
        for name in "position", "value":  # as for any trait
            moves = kwargs.pop(name, moves)
        history = as_history(moves, variant, kwargs.pop("start", None))
        self._drawn = history
        self._revision = 0
        self._ack: str | None = None
        self._click_callbacks: list[Callable[[Space], object]] = []
        self._esm = front_end.packed("standalone/board")
        overlays = {"marks": marks, "heat": heat, "weights": weights}
        super().__init__(history, size=size, interactive=interactive, **overlays, **kwargs)
        self.on_msg(lambda _widget, content, _buffers: self._receive(content))

    def on_click(self, callback: Callable[[Space], object], remove: bool = False) -> None:
        """Call `callback(space)` at each click on a space, after any move that the click makes."""
        if not callable(callback):
            raise TypeError(f"on_click takes a function, not {type(callback).__name__}")
        self._click_callbacks = [each for each in self._click_callbacks if each != callback]
        if not remove:
            self._click_callbacks.append(callback)

    def _describe(self) -> BareSnapshot:
        position, is_live = self._drawn.position, self.interactive
        return BareSnapshot(
            revision=self._revision,
            ack=self._ack,
            pending=False,
            board=board_view.board(self._drawn, is_live, is_live, position.turn),
            overlay=overlay(position.variant, self.marks, self.heat, self.weights),
            status=f"{position.caption()}.",
            size=self.size,
            interactive=is_live,
            problem=self._problem,
        )

    def _show(self, history: History) -> None:
        if history != self._history:
            self._revision += 1
            self._drawn = history if history.moves else _reaching(history.start, self._drawn)
        super()._show(history)

    def set_state(self, sync_data: dict[str, Any]) -> None:
        super().set_state({name: sync_data[name] for name in sync_data if name != "_message"})
        if "_message" in sync_data:
            self._receive(sync_data["_message"])

    def _receive(self, message: object) -> None:
        with self._lock, self._showing_errors():
            envelope = msgspec.convert(message, Envelope)
            if envelope.id == self._ack:
                return
            self._ack = envelope.id
            command = msgspec.convert(message, Press | Poll)
            if isinstance(command, Press):
                self._press(command, may_move=envelope.revision == self._revision)

    def _press(self, press: Press, may_move: bool) -> None:
        """A move that was typed ahead may have become illegal, like a button that is off."""
        self._problem, space, before = None, press.space, self._history
        try:
            if press.move in before.position.legal_moves and self.interactive and may_move:
                after = before.play(press.move)
                if not space and not press.move.is_tilt:
                    (space,) = bits.spaces(after.position.occupied ^ before.position.occupied)
                self._show(after)
        finally:  # an observer's error must not hide the click
            if space:
                self._click(Space(*space))

    def _click(self, space: Space) -> None:
        self.set_trait("clicked", space)
        for callback in self._click_callbacks:
            callback(space)

    def _still_picture(self) -> dict[str, str]:
        position = self.position
        marks, heat, weights = fitting(position.variant, self.marks, self.heat, self.weights)
        drawing = position.to_svg(self.size, caption=False, marks=marks, heat=heat, weights=weights)
        return super()._still_picture() | {"text/html": html_image(drawing, position.caption())}


def _reaching(position: Position, shown: History) -> History:
    """With the move that leads there from the board on show, if any, to be animated."""
    if position == shown.position:
        return shown
    before = History.of(shown.position)
    steps = (before.play(move) for move in shown.position.legal_moves)
    return next((step for step in steps if step.position == position), History.of(position))
