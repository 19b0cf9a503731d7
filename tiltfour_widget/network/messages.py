"""The JSON that crosses the network."""

import json
from typing import Annotated, Literal

import msgspec

Received = dict[str, object]  # with a "type", and else unchecked
Farewell = Annotated[
    Literal["secret", "full", "version", "ended", "replaced", "flood", "redial"],
    msgspec.Meta(title="Farewell"),
]


class HostMessage(msgspec.Struct, tag_field="type", rename="camel"):
    """What a guest accepts from a host."""


class Pong(HostMessage, tag="pong"):
    pass


class Bye(HostMessage, tag="bye"):
    reason: Farewell


def encode(message: object) -> str:
    # Not msgspec's encoder, which refuses the half of a surrogate pair that a refusal may quote.
    return json.dumps(msgspec.to_builtins(message), separators=(",", ":"))


def decode(text: str | bytes, largest: int) -> Received:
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
