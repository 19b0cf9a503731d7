"""The shipped module, and the record in it of the sources that it was built from."""

from pathlib import Path

from ..kernel_sources import kernel_sources

MODULE = Path(__file__).with_name("kernels.wasm")
BUILD_COMMAND = "python -m tiltfour_widget.workshop.build_wasm"

_BUILDER_FILES = ("builder.py", "runtime.ll")
_SECTION_NAME = b"sources"


def sources_section() -> bytes:
    """A custom section with a digest of today's sources. A module that is up to date ends in it."""
    import hashlib  # which a browser need not load

    digest = hashlib.sha256()
    for path in *kernel_sources(), *map(MODULE.with_name, _BUILDER_FILES):
        # Read as text, so that a checkout's line endings do not count.
        digest.update(f"{path.name}\0{path.read_text(encoding='utf-8')}\0".encode())
    content = bytes([len(_SECTION_NAME)]) + _SECTION_NAME + digest.hexdigest().encode()
    return bytes([0, len(content)]) + content
