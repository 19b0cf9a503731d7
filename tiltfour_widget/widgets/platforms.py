"""The platform on which this process runs its widgets."""

from ..engine.interface import default_engine
from ..modes.context import Platform
from ..storage.location import data_folder, has_visitors
from ..storage.store import Store
from ..support.clock import Clock
from ..support.scheduler import ThreadScheduler


def new_platform() -> Platform:
    """For one widget."""
    store = Store(data_folder(), has_visitors())
    return Platform(ThreadScheduler(), default_engine(), store, Clock())
