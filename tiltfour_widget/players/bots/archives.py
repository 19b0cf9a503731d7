"""Unpacks zip and tar files within a size, and only into the folder that is given."""

import shutil
import tarfile
import zipfile
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

SUFFIXES = (".zip", ".tar", ".tar.gz", ".tgz", ".tar.bz2", ".tar.xz")

_MOST_FILES = 50_000
_Member = tuple[str, int, Callable[[], Any] | None]  # its name, its size, and how a file is opened


def is_archive(path: Path) -> bool:
    return path.name.lower().endswith(SUFFIXES) and path.is_file()


def unpack(archive: Path, folder: Path, megabytes: int) -> Path:
    """Links are left out. Raises `ValueError` with a sentence that says what is wrong."""
    total, members = 0, _zipped(archive) if archive.suffix.lower() == ".zip" else _tarred(archive)
    try:
        folder.mkdir(parents=True, exist_ok=True)
        for count, (name, size, opened) in enumerate(members):
            if (total := total + size) > megabytes * 10**6 or count == _MOST_FILES:
                raise ValueError(f"it holds over {megabytes:,} MB or {_MOST_FILES:,} files")
            target = (folder / name.replace("\\", "/")).resolve()
            if not target.is_relative_to(folder.resolve()):
                raise ValueError(f"{name!r:.80} would land outside its folder")
            if opened:
                target.parent.mkdir(parents=True, exist_ok=True)
                with opened() as source, target.open("wb") as copy:
                    shutil.copyfileobj(source, copy)
    except Exception as error:  # noqa: BLE001 - each decompressor has errors of its own
        shutil.rmtree(folder, ignore_errors=True)
        cause = str(error).partition(":\n")[0]
        raise ValueError(f"{archive.name} cannot be unpacked: {cause}.") from None
    return folder


def _zipped(path: Path) -> Iterator[_Member]:
    try:
        archive = zipfile.ZipFile(path, metadata_encoding="utf-8")  # macOS does not say that it is
    except UnicodeDecodeError:
        archive = zipfile.ZipFile(path)
    with archive:
        for each in archive.infolist():
            is_folder = each.filename.endswith(("/", "\\"))
            yield each.filename, each.file_size, None if is_folder else partial(archive.open, each)


def _tarred(path: Path) -> Iterator[_Member]:
    with tarfile.open(path) as archive:
        for each in archive:
            yield (
                each.name,
                each.size,
                partial(archive.extractfile, each) if each.isfile() else None,
            )
