"""The platform on which this process runs its widgets."""

import asyncio

from ..engine.engine import default_engine
from ..modes.context import Platform
from ..storage.location import data_folder, has_visitors
from ..storage.store import Store
from ..support.host import IN_BROWSER, Clock
from ..support.scheduler import LoopScheduler, ThreadScheduler


def new_platform() -> Platform:
    """For one widget."""
    store = Store(data_folder(), has_visitors())
    scheduler = LoopScheduler(asyncio.get_event_loop()) if IN_BROWSER else ThreadScheduler()
    return Platform(scheduler, default_engine(), store, Clock())
