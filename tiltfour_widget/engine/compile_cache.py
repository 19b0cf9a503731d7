"""Where compiled kernels are kept between runs.

numba's own cache misses edits to a callee in another file, and trusts whatever it finds. So each
version of the sources gets a folder, which is built aside, sealed with a checksum and moved into
place whole. A folder whose seal does not match is thrown away.
"""

import hashlib
import shutil
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from ..support.folders import cache_folder
from .kernel_sources import kernel_sources

_SEAL = "seal"
_PREFIX = "kernels-"
_UNUSED_SECONDS = 30 * 24 * 3600


@contextmanager
def in_use(on_miss: Callable[[], None]) -> Iterator[None]:
    """Kernels defined inside this block use the cache, or none if it cannot be written."""
    folder = cache_folder() / f"{_PREFIX}{_version()}"
    if _is_sealed(folder):
        with suppress(OSError):
            folder.touch()
        with _numba_caching_in(folder):
            yield
        return
    on_miss()
    draft = _new_draft(folder)
    try:
        with _numba_caching_in(draft):
            yield
        if draft:
            with suppress(OSError):  # another process may have got there first
                _publish(draft, folder)
    finally:
        if draft:
            shutil.rmtree(draft, ignore_errors=True)


@contextmanager
def _numba_caching_in(folder: Path | None) -> Iterator[None]:
    from .kernels import jit

    jit.cache_folder = folder
    try:
        yield
    finally:
        jit.cache_folder = None


def _version() -> str:
    """Covers all that numba's own check does, so that it never writes into a sealed folder."""
    import llvmlite.binding as llvm
    import numba

    settings = [numba.config.CPU_NAME, numba.config.CPU_FEATURES, numba.config.ENABLE_AVX]
    processor = [llvm.get_host_cpu_name(), numba.core.codegen.get_host_cpu_features(), *settings]
    digest = hashlib.sha256(repr([sys.version, numba.__version__, processor]).encode())
    for source in kernel_sources():
        digest.update(repr([source, source.stat().st_mtime]).encode() + source.read_bytes())
    return digest.hexdigest()[:16]


def _checksum(folder: Path) -> bytes:
    digest = hashlib.sha256()
    for path in sorted(folder.glob("*/*")):
        digest.update(path.name.encode() + path.read_bytes())
    return digest.hexdigest().encode()


def _is_sealed(folder: Path) -> bool:
    try:
        return (folder / _SEAL).read_bytes() == _checksum(folder)
    except OSError:
        return False


def _new_draft(folder: Path) -> Path | None:
    try:
        folder.parent.mkdir(parents=True, exist_ok=True)
        return Path(tempfile.mkdtemp(prefix=f"{folder.name}-draft", dir=folder.parent))
    except OSError:
        return None


def _publish(draft: Path, folder: Path) -> None:
    (draft / _SEAL).write_bytes(_checksum(draft))
    if not _is_sealed(folder):
        shutil.rmtree(folder, ignore_errors=True)
        draft.rename(folder)
    for other in folder.parent.glob(f"{_PREFIX}*"):
        if time.time() - other.stat().st_mtime > _UNUSED_SECONDS:
            shutil.rmtree(other, ignore_errors=True)
