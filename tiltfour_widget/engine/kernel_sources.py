"""The files from which the kernels are compiled."""

from pathlib import Path

_PACKAGE = Path(__file__).parent.parent
_PATTERNS = (
    "engine/bounds.py",
    "engine/kernels/*.py",
    "engine/style.py",
    "rules/bits.py",
    "rules/terms.py",
)


def kernel_sources() -> list[Path]:
    return sorted(path for pattern in _PATTERNS for path in _PACKAGE.glob(pattern))
