"""Keeps the proofs of slow requests on the disk, for every process of this user.

The file is a hash table of a fixed size, whose buckets hold their 8 latest records. A record is a
lower and an upper bound, and a checksum of those, the position and the kernels' sources. So one
that is damaged, half written, misplaced or from another engine matches nothing, and needs no lock.
"""

import hashlib
import os
from contextlib import suppress

from ...rules.position import Position
from ...support.host import cache_folder
from ...support.quotas import whole_variable
from ..backends.kernel_sources import sources_digest
from ..search.bounds import NEVER
from .openings import keys

SLOW_SECONDS = 1.0
FILE_NAME = "proofs"

_USUAL_MEGABYTES, _LARGEST_MEGABYTES = 2, 1024
_RECORD_BYTES, _BUCKET_BYTES = 16, 128
_UNKNOWN = 0, NEVER


class ProofCache:
    """One request's use of the file. Questions and answers are those of `bounds`."""

    def __init__(self) -> None:
        chosen = whole_variable("TILTFOUR_PROOF_CACHE_MIB", 0, _LARGEST_MEGABYTES)
        self._size = (_USUAL_MEGABYTES if chosen is None else chosen) << 20
        self._unwritten: list[tuple[Position, int, int]] = []

    def answer(self, position: Position, plies: int) -> int | None:
        if not self._size:
            return None
        key, bucket = _key(position, plies), b""
        with suppress(OSError), (cache_folder() / FILE_NAME).open("rb", buffering=0) as file:
            file.seek(self._offset(key))
            bucket = file.read(_BUCKET_BYTES)
        (lower, upper), _ = _take(key, bucket)
        return upper if upper <= plies else lower if lower > plies else None

    def note(self, position: Position, plies: int, answer: int, seconds: float) -> None:
        """`seconds` is the request's age. Its quick answers are kept too, as the table that made
        them quick will be gone."""
        if not self._size:
            return
        self._unwritten.append((position, plies, answer))
        if seconds > SLOW_SECONDS:
            proofs, self._unwritten = self._unwritten, []
            with suppress(OSError):  # a full or read-only disk costs only time
                self._write(proofs)

    def _write(self, proofs: list[tuple[Position, int, int]]) -> None:
        (folder := cache_folder()).mkdir(parents=True, exist_ok=True)
        with open(folder / FILE_NAME, "r+b", buffering=0, opener=_creating) as file:
            if file.seek(0, os.SEEK_END) != self._size:
                file.truncate(self._size)
            for position, plies, answer in proofs:
                file.seek(offset := self._offset(key := _key(position, plies)))
                (lower, upper), others = _take(key, file.read(_BUCKET_BYTES))
                if answer <= plies:
                    upper = min(upper, answer)
                else:
                    lower = max(lower, answer)
                file.seek(offset)
                file.write((_record(key, lower, upper) + others)[:_BUCKET_BYTES])

    def _offset(self, key: bytes) -> int:
        return int.from_bytes(key[:8]) % (self._size // _BUCKET_BYTES) * _BUCKET_BYTES


def _creating(path: str, flags: int) -> int:
    return os.open(path, flags | os.O_CREAT, 0o666)


def _key(position: Position, plies: int) -> bytes:
    text = f"{position.variant} {min(keys(position))} {position.turn} {plies % 2}"
    return hashlib.blake2b(text.encode(), key=sources_digest()).digest()


def _record(key: bytes, lower: int, upper: int) -> bytes:
    bounds = bytes([lower, upper])
    return bounds + hashlib.blake2b(key + bounds, digest_size=_RECORD_BYTES - 2).digest()


def _take(key: bytes, bucket: bytes) -> tuple[tuple[int, int], bytes]:
    """The key's bounds, and the bucket without their record."""
    for start in range(0, len(bucket) - _RECORD_BYTES + 1, _RECORD_BYTES):
        end, bounds = start + _RECORD_BYTES, (bucket[start], bucket[start + 1])
        if bucket[start:end] == _record(key, *bounds):
            return bounds, bucket[:start] + bucket[end:]
    return _UNKNOWN, bucket
