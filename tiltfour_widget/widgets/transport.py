"""Makes up for what some kernels do to a widget's messages."""

from contextlib import suppress
from typing import Any

import anywidget

from ..support.host import IN_BROWSER


class PortableWidget(anywidget.AnyWidget):  # type: ignore[misc]
    # ipywidgets 7 defines this, and IPython would call it instead of `_repr_mimebundle_`.
    _ipython_display_ = None

    def get_state(self, *args: Any, **kwargs: Any) -> Any:
        return _for_the_view(super().get_state(*args, **kwargs))

    def _send(self, msg: dict[str, Any], buffers: Any = None) -> None:
        # ipykernel 7.0 raises this on a plain thread. A game's view makes up for it by polling.
        with suppress(LookupError):
            super()._send(_for_the_view(msg), buffers)

    def _handle_msg(self, msg: dict[str, Any]) -> None:
        super()._handle_msg(_swapped(msg, _NULL, None) if IN_BROWSER else msg)


# JupyterLite leaves out every `None` that it sends, and gives Python this object for a `null`.
_NULL: object = None
if IN_BROWSER:
    from pyodide.ffi import jsnull

    _NULL = jsnull


def _for_the_view(data: Any) -> Any:
    return _swapped(data, None, _NULL) if IN_BROWSER else data


def _swapped(data: Any, old: object, new: object) -> Any:
    if isinstance(data, dict):
        return {key: _swapped(value, old, new) for key, value in data.items()}
    if isinstance(data, list | tuple):
        return [_swapped(item, old, new) for item in data]
    return new if data is old else data
