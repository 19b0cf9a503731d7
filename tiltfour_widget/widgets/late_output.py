"""Carries what observers show in an `Output` widget, when they run in the background.

A notebook takes output only as part of a request that is still open, and such work has none.
So the output is kept, and shown again while the view's next message is being handled.
"""

import sys
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

import ipywidgets
from IPython import get_ipython

from ..support import printing
from ..support.host import IN_BROWSER

_DISPLAYS = ("display_data", "update_display_data")

# Takes a message's kind and content, and says whether it has kept it.
_Keep = Callable[[str, dict[str, Any]], bool]


class _Piece(NamedTuple):
    """`kind` and `content` are those of a Jupyter message."""

    output: Any
    kind: str
    content: dict[str, Any]


class LateOutput:
    def __init__(self) -> None:
        self._pieces: deque[_Piece] = deque()

    @property
    def is_waiting(self) -> bool:
        return bool(self._pieces)

    @contextmanager
    def kept(self) -> Iterator[None]:
        """Keep all that this thread sends to an `Output`."""
        publisher: Any = getattr(get_ipython(), "display_pub", None)
        has_hooks = hasattr(publisher, "register_hook")
        if printing.is_caught() or not (has_hooks or (IN_BROWSER and publisher)):
            yield
            return
        busy = _capturing()  # for a cell that is running

        def keep(kind: str, content: dict[str, Any]) -> bool:
            entered = [each for each in _capturing() if each not in busy]
            if entered:
                self._pieces.append(_Piece(entered[-1], kind, content))
            return bool(entered)

        with (
            (_hooked if has_hooks else _replaced)(publisher, keep),
            printing.caught(lambda name, text: keep("stream", {"name": name, "text": text})),
        ):
            yield

    def show(self) -> None:
        """Call it while the kernel handles a message."""
        while self._pieces:
            with (output := self._pieces[0].output):
                while self._pieces and self._pieces[0].output is output:
                    _send(self._pieces.popleft())

    def append(self) -> None:
        """With no view to send a message, write to the `outputs` trait."""
        while self._pieces:
            output, kind, content = self._pieces.popleft()
            if kind == "clear_output":
                output.outputs = ()
            elif kind != "update_display_data":
                fields = {name: value for name, value in content.items() if name != "transient"}
                output.outputs += ({"output_type": kind, **fields},)


@contextmanager
def _hooked(publisher: Any, keep: _Keep) -> Iterator[None]:
    def hook(message: dict[str, Any]) -> dict[str, Any] | None:
        return None if keep(message["msg_type"], message["content"]) else message

    publisher.register_hook(hook)
    try:
        yield
    finally:
        publisher.unregister_hook(hook)


@contextmanager
def _replaced(publisher: Any, keep: _Keep) -> Iterator[None]:
    """JupyterLite's publisher takes no hooks, but there no other thread can be using it."""
    usual = publisher.publish, publisher.clear_output

    def publish(data: Any, metadata: Any = None, update: bool = False, **rest: Any) -> None:
        content = {"data": data, "metadata": metadata or {}, "transient": rest.get("transient")}
        if not keep("update_display_data" if update else "display_data", content):
            usual[0](**content, update=update)

    def clear_output(wait: bool = False) -> None:
        if not keep("clear_output", {"wait": wait}):
            usual[1](wait)

    publisher.publish, publisher.clear_output = publish, clear_output
    try:
        yield
    finally:
        publisher.publish, publisher.clear_output = usual


def _capturing() -> list[Any]:
    """The `Output` widgets that some code has entered with `with`."""
    module = ipywidgets.widgets.widget
    widgets = module._instances if hasattr(module, "_instances") else ipywidgets.Widget.widgets
    return [
        each for each in [*widgets.values()] if isinstance(each, ipywidgets.Output) and each.msg_id
    ]


def _send(piece: _Piece) -> None:
    publisher = get_ipython().display_pub
    if piece.kind == "stream":
        getattr(sys, piece.content["name"]).write(piece.content["text"])
    elif piece.kind in _DISPLAYS:
        publisher.publish(**piece.content, update=piece.kind == "update_display_data")
    else:
        publisher.clear_output(**piece.content)
