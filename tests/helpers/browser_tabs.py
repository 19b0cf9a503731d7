"""Tabs that share a log, with the test in the part of the browser: it says what happens when."""

import asyncio
from collections import deque
from contextlib import suppress
from pathlib import Path

from tiltfour_widget.storage import store
from tiltfour_widget.storage.browser.database import BrowserDatabase, StorageError
from tiltfour_widget.storage.browser.entry import tables

from .platforms import let_work_run


class Browser:
    """Its clock moves only in `pass_time`."""

    def __init__(self, loop, monkeypatch):
        self.loop, self._monkeypatch, self._now = loop, monkeypatch, 0
        loop.time = lambda: self._now
        self.stored, self._last_key = {}, 0
        self.requests = deque()
        self.tabs, self._ever_opened = [], []

    def open_tab(self, settled=True):
        """Widgets that are made from now on are in it."""
        self.tabs.append(tab := Tab(self))
        self._ever_opened.append(tab)
        self._monkeypatch.setattr(store, "database_in", lambda _: tab.database)
        tab.store = store.Store(tab.database.path.parent)
        tab.library, tab.progress = tab.store.library, tab.store.progress
        if settled:
            self.settle()
            tab.store.take_up_loaded()
        return tab

    def add(self, value):
        self._last_key = max([self._last_key, *self.stored]) + 1
        self.stored[self._last_key] = value

    def clear(self):
        self.stored, self._last_key = {}, 0
        for tab in self.tabs:
            tab.lose_connection()

    def turn(self, times=8):
        for _ in range(times):
            let_work_run(0)

    def pass_time(self, seconds):
        for _ in range(seconds):
            self._now += 1
            self.turn(2)

    def settle(self):
        """Do all that is asked, and tell every tab that is not blocked."""
        for _ in range(100):
            self.turn()
            awake = [tab for tab in self.tabs if tab.events and not tab.is_blocked]
            if not (self.requests or awake):
                return
            while self.requests:
                self.requests.popleft()()
            for tab in awake:
                while tab.events:
                    tab.events.popleft()()
        raise AssertionError("the tabs never come to rest")

    def close(self):
        for tab in self._ever_opened:
            tab.database.catch_up = lambda: None
        for task in asyncio.all_tasks(self.loop):
            task.cancel()
        self.turn()
        del self.loop.time


class Tab:
    """It is the `Log` of its own database."""

    def __init__(self, browser):
        self._browser, self._connection = browser, None
        self._on_news = self._on_closed = lambda: None
        self.events = deque()
        self.is_blocked = False  # as by a long cell
        self.refused = set()  # the names of the calls that fail
        self.database = BrowserDatabase(Path(f"/tab{id(self)}/data"), self, browser.loop)

    def close(self):
        """What it has asked for is still done, but it hears no more."""
        self._browser.tabs.remove(self)
        self._ask = lambda *_: self._browser.loop.create_future()

    def lose_connection(self):
        self._connection = None
        self.events.append(lambda: self._on_closed())

    def rows(self):
        """All of them, with their numbers where the order matters."""
        number = {"games": "rowid,", "lesson_files": "rowid,"}
        return {
            name: sorted(self.library.query(f"SELECT {number.get(name, '')} * FROM {name}"))
            for name in tables()
        }

    def open(self, on_news, on_closed):
        self._on_news, self._on_closed, self._connection = on_news, on_closed, object()
        return self._ask("open", lambda: None)

    def append(self, text):
        return self._ask("append", lambda: self._browser.add(text))

    def read(self, after):
        return self._ask("read", lambda: self._later_than(after))

    def replace_up_to(self, key, snapshot):
        def replace():
            self._browser.stored = {key: snapshot, **dict(self._later_than(key))}

        return self._ask("replace", replace)

    def announce(self):
        for other in self._browser.tabs:
            if other is not self:
                other.events.append(other._on_news)

    def _later_than(self, after):
        return [(key, value) for key, value in self._browser.stored.items() if key > after]

    def _ask(self, name, action):
        future = self._browser.loop.create_future()
        connection, is_refused = self._connection, name in self.refused

        def answer(give, value):
            with suppress(asyncio.InvalidStateError):  # it has been cancelled
                give(value)

        def carry_out():
            if is_refused or not connection or connection is not self._connection:
                outcome = future.set_exception, StorageError(f"no {name}")
            else:
                outcome = future.set_result, action()
            self.events.append(lambda: answer(*outcome))

        self._browser.requests.append(carry_out)
        return future
