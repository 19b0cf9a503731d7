"""Every mode. A line here is all that adds one.

A module is imported when it is first needed, as each takes a while in a browser.
"""

import sys
from importlib import import_module

from .mode import Mode

# Each with the tabs and the links that lead to it. For anything else, all are loaded.
MODULES: dict[str, tuple[str, ...]] = {
    ".play.mode": ("computer", "friend"),
    ".puzzles.mode": ("solo", "puzzles"),
    ".analysis.mode": ("analyse", "game", "position"),
    ".lessons.mode": ("learn",),
    ".library.mode": ("games",),
    ".library.progress": ("progress",),
    ".openings.mode": ("openings",),
    ".online.guest": ("broker", "secret"),
    ".online.host": (),
    ".analysis.editor": (),
    ".analysis.why": (),
    ".puzzles.moments": (),
    ".play.watch": (),
}


def modes_for(name: str = "") -> tuple[type[Mode], ...]:
    """Those that are loaded, once the tab or link of this `name` is. By default, all."""
    for module in [each for each, names in MODULES.items() if name in names] or MODULES:
        import_module(module, __package__)
    return loaded_modes()


def loaded_modes() -> tuple[type[Mode], ...]:
    names = (f"{__package__}{each}" for each in MODULES)
    return tuple(
        each
        for module in (import_module(name) for name in names if name in sys.modules)
        for each in vars(module).values()
        if isinstance(each, type) and issubclass(each, Mode) and each.__module__ == module.__name__
    )
