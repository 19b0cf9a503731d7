"""Writing a file or a site's folder, so that a failure leaves what was there as it was."""

import hashlib
import json
import os
import secrets
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

PAGE, LIST = "index.html", "tiltfour-files.json"


def write_whole(path: str | os.PathLike[str], data: bytes) -> None:
    target = Path(path).expanduser().resolve()
    draft = target.with_name(f".tiltfour-{secrets.token_hex(8)}")
    try:
        with draft.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        with suppress(FileNotFoundError):
            shutil.copymode(target, draft)
        draft.replace(target)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None
    finally:
        with suppress(OSError):
            draft.unlink()


class SiteFolder:
    """It lists what the last build wrote, and a build touches nothing else.

    `mark` is in the front page of every site of its `kind`.
    """

    def __init__(self, path: Path, mark: bytes, kind: str) -> None:
        self.path = path
        self._kind = kind
        nearest = next(each for each in (path, *path.absolute().parents) if each.exists())
        if not nearest.is_dir():
            raise ValueError(f"{nearest} is not a folder")
        self._written: dict[str, str] = {}  # each file's digest
        with suppress(OSError, ValueError, TypeError):
            self._written = dict(json.loads((path / LIST).read_bytes()))
        if (path / PAGE).exists() and mark not in (path / PAGE).read_bytes():
            raise self._not_ours(path / PAGE)

    def users_files(self, inside: str) -> dict[str, Path]:
        """Those that were added or changed in one subfolder, by their names within it."""
        found = _files(self.path / inside).items()
        return {
            name: file
            for name, file in found
            if self._written.get(f"{inside}/{name}") != _digest(file)
        }

    @contextmanager
    def draft(self) -> Iterator[Path]:
        """Not `tempfile`'s: on Windows, only their owner could read the files that it held."""
        draft = self.path / f".tiltfour-{secrets.token_hex(4)}"
        draft.mkdir(parents=True)
        try:
            yield draft
        finally:
            shutil.rmtree(draft, ignore_errors=True)

    def check_free(self, names: Iterable[str]) -> None:
        for name in {*names} - self._written.keys() - {PAGE, ".nojekyll"}:
            if (self.path / name).exists():
                raise self._not_ours(self.path / name)

    def move_in(self, draft: Path, kept: set[str]) -> None:
        """All but the names in `kept`. The page comes after its files, for a running server."""
        new = {name: file for name, file in _files(draft).items() if name not in kept}
        self.check_free(new)
        written = {name: _digest(file) for name, file in new.items()}
        self._list(written | self._written)  # so that a build which is cut short can be repeated
        for name in sorted(new, key=lambda name: name == PAGE):
            (self.path / name).parent.mkdir(parents=True, exist_ok=True)
            new[name].replace(self.path / name)
        stale = self._written.keys() - new.keys() - kept
        for name, file in _files(self.path).items():
            if name in stale:
                self._remove(file)
        self._list(written)

    def _not_ours(self, path: Path) -> ValueError:
        return ValueError(
            f"{path} is not from {self._kind}, and is left as it is: name another folder"
        )

    def _list(self, written: dict[str, str]) -> None:
        text = json.dumps(written, indent=0, sort_keys=True)
        (self.path / LIST).write_text(text, encoding="utf-8")

    def _remove(self, file: Path) -> None:
        file.unlink()
        with suppress(OSError):  # at the first folder that is not empty
            for folder in file.relative_to(self.path).parents[:-1]:
                (self.path / folder).rmdir()


def _files(folder: Path) -> dict[str, Path]:
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path for path in files}


def _digest(file: Path) -> str:
    return hashlib.sha256(file.read_bytes()).hexdigest()[:16]
