"""Finds each student's bot in what a class has handed in. It runs none of their code.

A student is a file, a folder or an archive. What is wrong with one raises `ValueError`, with a
sentence for that student.
"""

import os
import re
import shutil
import tempfile
import weakref
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import NamedTuple

from ...support.printing import printable
from .archives import SUFFIXES, is_archive, unpack
from .notebooks import script_of

_CLASS_MEGABYTES, _STUDENT_MEGABYTES = 2000, 200
_CODE = (".py", ".ipynb")
_ENDING = re.compile(f"(?:{'|'.join(map(re.escape, _CODE + SUFFIXES))})$", re.IGNORECASE)
# What Canvas and Moodle put before the name of each of a student's files.
_PREFIX = re.compile(r"(.*?)_(?:LATE_)?([1-9]\d*)_(?:[1-9]\d{2,}_|assignsubmission_[a-z]+_?)")
_GRADESCOPES_LIST = "submission_metadata.yml"
_NOT_STUDENTS = (_GRADESCOPES_LIST, "Thumbs.db", "desktop.ini")
_USUAL_NAMES = ("bot", "submission", "agent", "main")
_SIGNS_OF_A_PLAYER = (  # the surest first
    rb"(?m)^(?:def bot\b|bot *[:=]|from \S+ import .*\bbot\b)",
    rb"(?m)^def (?:\w*agent\w*\(|\w+\(\s*obs)|^\w*agent *=|^from \S+ import .*agent",
    rb"(?m)^(?:def )?evaluate\b",
)


class Script(NamedTuple):
    home: Path  # where it runs, and finds its helpers
    path: Path  # as a traceback names it
    source: bytes

    def imports(self, other: Path) -> bool:
        name = re.escape(os.fsencode(other.stem))
        return bool(re.search(rb"(?m)^\s*(?:from|import) +(?:[\w.]+, *)*%b\b" % name, self.source))


class Workspace:
    """A folder for copies and unpacked files, which goes once no bot needs it."""

    def __init__(self) -> None:
        self._root = Path(tempfile.mkdtemp(prefix="tiltfour-class-")).resolve()
        self._numbers = count()
        weakref.finalize(self, _remove, self._root, os.getpid())

    def new_folder(self) -> Path:
        (folder := self._root / str(next(self._numbers))).mkdir()
        return folder


def _remove(folder: Path, owner: int) -> None:
    if os.getpid() == owner:  # and no fork of this program
        shutil.rmtree(folder, ignore_errors=True)


def students_in(source: Path, workspace: Workspace) -> dict[str, list[Path]]:
    """What each has handed in, under a name of their own. `ada.py` has the first claim to "ada"."""
    if is_archive(source):
        paths = _listed(unpack(source, workspace.new_folder(), _CLASS_MEGABYTES))
        while len(paths) == 1 and paths[0].is_dir() and not _PREFIX.match(paths[0].name):
            paths = _listed(paths[0])
    elif source.is_dir():
        paths = _listed(source.absolute())
    else:
        kind = NotADirectoryError if source.exists() else FileNotFoundError
        raise kind(f"{source} is not a folder, or a zip or tar file")
    if not paths:
        raise ValueError(f"{source} holds nothing, apart from names that start with _ or a dot")
    handed_in: dict[tuple[str, str], list[Path]] = {}
    submitters = _submitters(paths[0].with_name(_GRADESCOPES_LIST))
    for path in sorted(paths, key=lambda path: (path.suffix != ".py", path.name)):
        prefix = _PREFIX.match(path.name)
        who = submitters.get(path.name, stem_of(path)), path.name
        if prefix:  # Canvas keeps only the Latin letters of a name, which may be none
            who = prefix[1] or prefix[2], f"{prefix[1]} {prefix[2]}".strip()
        handed_in.setdefault(who, []).append(path)
    namesakes = Counter(name for name, in_full in handed_in if in_full.startswith(f"{name} "))
    students: dict[str, list[Path]] = {}
    for (name, in_full), own in handed_in.items():
        names = [name] * (namesakes[name] < 2) + [in_full]
        names += [f"{in_full} {number}" for number in range(2, len(students) + 2)]
        students[next(each for each in map(printable, names) if each not in students)] = own
    return dict(sorted(students.items()))


def _submitters(file: Path) -> dict[str, str]:
    """By folder. Without a list that can be read, students go by the names of their folders."""
    import yaml

    with suppress(Exception):
        listed = yaml.load(file.read_bytes(), yaml.BaseLoader)  # which makes only text and lists
        return {
            folder: f"{' and '.join(each[':name'] for each in about[':submitters'])} ({folder})"
            for folder, about in listed.items()
        }
    return {}


def stem_of(path: Path) -> str:
    return path.name if path.is_dir() else _ENDING.sub("", path.name)


def _listed(folder: Path) -> list[Path]:
    paths = (path for path in folder.iterdir() if path.name[0] not in "._" or _is_nameless(path))
    return [path for path in paths if path.name not in _NOT_STUDENTS]


def _is_nameless(path: Path) -> bool:
    prefix = _PREFIX.match(path.name)
    return bool(prefix and not prefix[1])


def script_in(paths: list[Path], workspace: Workspace) -> Script:
    """The file that plays, of all that one student has handed in."""
    scripts: dict[Path, Script] = {}
    others: list[str] = []
    faults: list[str] = []

    def take_in(place: Path, megabytes: int, depth: int) -> None:
        files = [*_files_in(place)]
        archives = [each for each in files if depth and is_archive(each)]
        for file in files:
            try:
                if file in archives:
                    share = megabytes // len(archives)
                    take_in(unpack(file, workspace.new_folder(), share), share, depth - 1)
                elif file.suffix.lower() in _CODE:
                    scripts[file] = _read(file, workspace)
                else:
                    others.append(file.name)
            except ValueError as error:
                faults.append(str(error))

    try:
        whole = paths[0] if _is_whole(paths) else _gathered(paths, workspace)
        take_in(whole, _STUDENT_MEGABYTES, depth=2)  # a zip may hold Kaggle's tar file
    except OSError as error:
        raise ValueError(f"Its file cannot be read: {error.strerror}.") from None
    if faults and not any(any(_signs(each)) for each in scripts.values()):
        raise ValueError(faults[0])  # the player may be in what cannot be opened
    if not scripts:
        found = f", only {', '.join(others[:3])}" if others else ""
        raise ValueError(f"It has no .py file or notebook{found}.")
    return _the_player(scripts)


def _is_whole(paths: list[Path]) -> bool:
    return len(paths) == 1 and (paths[0].is_dir() or not _PREFIX.match(paths[0].name))


def _gathered(paths: list[Path], workspace: Workspace) -> Path:
    """Under the names that the student gave them. Canvas adds -1 to one that it has had before."""
    folder = workspace.new_folder()
    for path in paths:
        if path.is_dir():
            shutil.copytree(path, folder, symlinks=True, dirs_exist_ok=True)
        else:
            name = _PREFIX.sub("", path.name, count=1)
            names = re.sub(r"-\d\d?(?=\.\w+$)", "", name), name, path.name
            shutil.copy(path, next(folder / each for each in names if not (folder / each).exists()))
    return folder


def _files_in(place: Path) -> Iterator[Path]:
    if not place.is_dir():
        yield place
    elif not (place / "pyvenv.cfg").exists():
        for path in sorted(_listed(place)):
            if not (path.is_symlink() and path.is_dir()):
                yield from _files_in(path)


def _signs(script: Script) -> list[bool]:
    return [bool(re.search(each, script.source)) for each in _SIGNS_OF_A_PLAYER]


def _the_player(scripts: dict[Path, Script]) -> Script:
    def doubt(file: Path) -> tuple[int, ...]:
        signs, stem = _signs(scripts[file]), file.stem.lower()
        by_name, by_sign = [*_USUAL_NAMES, stem].index(stem), [*signs, True].index(True)
        is_helper = any(each.imports(file) for each in scripts.values())
        return not any(signs), by_name, is_helper, by_sign, len(file.parts), file.suffix != ".py"

    doubts = {file: doubt(file) for file in scripts}
    least = min(doubts.values())
    first, *others = (file for file in scripts if doubts[file] == least)
    if others:
        names = ", ".join(file.name for file in [first, *others][:5])
        raise ValueError(f"It is not clear which file should play ({names}): call that one bot.py.")
    return scripts[first]


def _read(file: Path, workspace: Workspace) -> Script:
    if file.suffix.lower() == ".py":
        return Script(file.parent, file, file.read_bytes())
    script = Script(
        file.parent, workspace.new_folder() / f"{file.name}.py", script_of(file).encode()
    )
    script.path.write_bytes(script.source)
    return script
