"""The whole game with no widget around it, as the site's worker runs it."""

import json
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from importlib import import_module

import msgspec

from ..modes.context import Context, Platform
from ..modes.play.mode import PlayMode
from ..modes.registry import MODULES
from ..modes.session import Session
from ..rules.terms import Variant
from ..storage.location import wait_for_storage
from ..support.scheduler import Scheduler
from ..widgets.platforms import new_platform

_QUIET_SECONDS = 0.5


def new_session(platform: Platform) -> Session:
    context = Context(platform, has_tabs=True)
    return Session(context, partial(PlayMode.against_first_unbeaten, context, Variant.TILT))


async def start(address: str, publish: Callable[[str], None]) -> Callable[[str], None]:
    """`publish` gets each snapshot as JSON. The result takes each of the page's messages."""
    await wait_for_storage()
    session = new_session(platform := replace(new_platform(), site=address))
    session.open(lambda update: publish(json.dumps(msgspec.to_builtins(update.snapshot))))
    platform.scheduler.after(_QUIET_SECONDS, partial(_load_modes, platform.scheduler, [*MODULES]))
    return lambda message: session.receive(json.loads(message))


def _load_modes(scheduler: Scheduler, modules: list[str]) -> None:
    """One at a time, between the visitor's clicks, so that no other screen keeps them waiting."""
    import_module(f"..modes{modules[0]}", __package__)
    if modules[1:]:
        scheduler.after(_QUIET_SECONDS, partial(_load_modes, scheduler, modules[1:]))
