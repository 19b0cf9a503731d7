"""The built front end: what each widget carries, and the chunks that a view asks for."""

from pathlib import Path

_STATIC = Path(__file__).parent.parent / "static"


def carried(screen: str) -> tuple[str, str]:
    """The module and the styles of a widget that opens at this kind of screen."""
    module, styles = (_STATIC / f"widget.{ending}" for ending in ("js", "css"))
    return module.read_text(encoding="utf-8"), styles.read_text(encoding="utf-8")


def reply_to(message: object) -> tuple[dict[str, object], list[bytes]] | None:
    """The answer and its buffers, if the message asks for a chunk."""
    if message != {"type": "fetchOnline"}:
        return None
    return {"type": "online"}, [(_STATIC / "online.js").read_bytes()]
