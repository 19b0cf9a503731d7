"""The whole game with no widget around it, as the site's worker runs it."""

import json
from collections.abc import Callable
from dataclasses import replace
from functools import partial

import msgspec

from ..modes.context import Context, Platform
from ..modes.play.mode import PlayMode
from ..modes.session import Session
from ..rules.terms import Variant
from ..storage.location import wait_for_storage
from ..widgets.platforms import new_platform


def new_session(platform: Platform) -> Session:
    context = Context(platform, has_tabs=True)
    return Session(context, partial(PlayMode.against_first_unbeaten, context, Variant.TILT))


async def start(address: str, publish: Callable[[str], None]) -> Callable[[str], None]:
    """`publish` gets each snapshot as JSON. The result takes each of the page's messages."""
    await wait_for_storage()
    session = new_session(replace(new_platform(), site=address))
    session.open(lambda update: publish(json.dumps(msgspec.to_builtins(update.snapshot))))
    return lambda message: session.receive(json.loads(message))
