"""The built front end: what each widget carries, and the chunks that a view asks for."""

import base64
import zlib
from functools import cache
from pathlib import Path

_STATIC = Path(__file__).parent.parent / "static"
_UNPACKER = """\
const bytes = Uint8Array.from(atob("DATA"), (letter) => letter.charCodeAt(0));
const code = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
const headers = { "Content-Type": "text/javascript" };
const url = URL.createObjectURL(await new Response(code, { headers }).blob());
export default (await import(url).finally(() => URL.revokeObjectURL(url))).default;
"""


@cache
def carried(screen: str) -> tuple[str, str]:
    """The module and the styles of a widget that opens at this kind of screen.

    A panel's styles are in its chunk: anywidget keeps one style sheet for all widgets of a class.
    """
    module, styles, chunks = _built()
    return _packed(module + chunks[f"panels/{screen}"]), styles


@cache
def packed(name: str) -> str:
    """The whole module of a small widget, which has no core."""
    return _packed(_built()[2][name])


def _packed(module: str) -> str:
    """A module that unpacks this one, as a notebook may hold fifty copies of it."""
    data = base64.b64encode(zlib.compress(module.encode(), 9)).decode()
    return _UNPACKER.replace("DATA", data)


def reply_to(message: object) -> tuple[dict[str, object], list[bytes]] | None:
    """The answer and its buffers, if the message asks for a chunk."""
    if not isinstance(message, dict) or message.get("type") != "fetchChunk":
        return None
    _, _, chunks = _built()
    name = message.get("name")
    # It is sent back, so it must be short, and text that UTF-8 can hold.
    name = name[:100] if isinstance(name, str) and name.isascii() else ""
    if name not in chunks:
        return {"type": "chunk", "name": name, "refusal": "The kernel has no code for it."}, []
    return {"type": "chunk", "name": name}, [chunks[name].encode()]


@cache
def _built() -> tuple[str, str, dict[str, str]]:
    """The core's module and styles, and the chunks by name.

    All are read at once, so that an upgrade under a running kernel cannot mix two versions.
    """
    scripts = {
        path.relative_to(_STATIC).with_suffix("").as_posix(): path.read_text(encoding="utf-8")
        for path in _STATIC.rglob("*.js")
    }
    return scripts.pop("widget"), (_STATIC / "widget.css").read_text(encoding="utf-8"), scripts
