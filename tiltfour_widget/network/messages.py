"""The JSON that crosses the network."""

import json
from typing import Any

Message = dict[str, Any]


def encode(message: Message) -> str:
    return json.dumps(message, separators=(",", ":"))


def decode(text: str | bytes, largest: int) -> Message:
    """An object with a `type`, or a `ValueError`."""
    if not isinstance(text, str):
        raise ValueError("a message must be text")
    if len(text) > largest:
        raise ValueError(f"a message may have at most {largest} characters")
    try:
        message = json.loads(text)
    except (ValueError, RecursionError):
        raise ValueError("a message must be JSON") from None
    if not isinstance(message, dict) or not isinstance(message.get("type"), str):
        raise ValueError("a message must be an object with a type")
    return message
