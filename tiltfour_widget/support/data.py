"""The base of all that Python sends to a front end."""

from msgspec import Struct


class Data(Struct, rename="camel"):
    """`js/write_protocol.py` writes a TypeScript type for each."""
