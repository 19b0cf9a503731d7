"""How pickles name our classes, so that they open however the modules are arranged."""

import sys
from types import ModuleType
from typing import TypeVar

PACKAGE = __name__.partition(".")[0]

_Class = TypeVar("_Class", bound=type)

# The modules that released pickles name and that are gone, with any class that has a new name.
_OLD_MODULES: dict[str, dict[str, str]] = {
    "analysis": {},
    "analysis.records": {},
    "analysis.review": {},
    "analysis.values": {},
    "arena": {},
    "arena.crosstable": {},
    "arena.games": {},
    "arena.grading": {"Answer": "GradedMove"},
    "arena.remarks": {},
    "arena.results": {},
    "game": {},
    "game.gallery": {},
    "game.game": {},
    "rules.move_text": {},
    "rules.pictures": {},
    "rules.pictures.marks": {},
    "rules.pictures.raster": {},
}


def stored(cls: _Class) -> _Class:
    """Pickle a class as `tiltfour_widget.Name`, which the package's `__init__` must then find."""
    cls.__module__ = PACKAGE
    return cls


class _OldModule(ModuleType):
    def __getattr__(self, name: str) -> object:
        if name.startswith("__"):  # as tools that go through all modules ask for
            raise AttributeError(name)
        new_names = _OLD_MODULES[self.__name__.removeprefix(f"{PACKAGE}.")]
        return getattr(sys.modules[PACKAGE], new_names.get(name, name))


def add_old_modules() -> None:
    for old in _OLD_MODULES:
        sys.modules[f"{PACKAGE}.{old}"] = _OldModule(f"{PACKAGE}.{old}")
