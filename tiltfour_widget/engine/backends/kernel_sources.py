"""The files from which the kernels are compiled, and the record of them in what is built."""

import hashlib
from functools import cache
from pathlib import Path

BUILD_COMMAND = "python -m tiltfour_widget.engine.backends.building"

_PACKAGE = Path(__file__).parents[2]
_PATTERNS = (
    "engine/backends/building/*.ll",
    "engine/backends/building/*.py",
    "engine/kernels/*.py",
    "engine/backends/native/targets.py",
    "rules/bits.py",
    "rules/terms.py",
)


def kernel_sources() -> list[Path]:
    found = (path for pattern in _PATTERNS for path in _PACKAGE.glob(pattern))
    return sorted(found, key=Path.as_posix)


@cache
def sources_digest() -> bytes:
    """Every file that was built from today's sources ends in it."""
    digest = hashlib.sha256()
    for path in kernel_sources():
        # Read as text, so that a checkout's line endings do not count.
        digest.update(f"{path.name}\0{path.read_text(encoding='utf-8')}\0".encode())
    return digest.hexdigest().encode()
