"""The log in IndexedDB, and the database on it. Only Pyodide can import this."""

import asyncio
import math
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar

from pyodide.ffi import JsException, can_run_sync, create_proxy, run_sync, to_js

import js

from .database import BrowserDatabase, StorageError
from .replica import DAMAGED, NEWER, Stored, Value

T = TypeVar("T")

_VERSION, _STORE = 1, "log"
_REFUSED = "this browser does not let the page store anything"
_CAUSES = {
    "SecurityError": _REFUSED,
    "QuotaExceededError": "this browser has no room left for the page's data",
    "VersionError": NEWER,
    "NotFoundError": DAMAGED,
}


class PyodideDatabase(BrowserDatabase):
    def __init__(self, path: Path, name: str) -> None:
        super().__init__(path, IndexedDbLog(name), asyncio.get_event_loop())

    def wait_until_loaded(self) -> None:
        """Only some browsers can suspend code that does not await. In the others it goes on.

        It never waits once loaded, as other work would run meanwhile, even within a widget's lock.
        """
        self.catch_up()
        if self.is_loading and can_run_sync():
            run_sync(self.wait())


class IndexedDbLog:
    def __init__(self, name: str) -> None:
        self._name = name
        self._connection: Any = None
        self._channel: Any = None
        self._has_saved = False
        self._on_news: Callable[[], None]
        self._on_closed: Callable[[], None]
        # JavaScript may call these at any time, so they are never destroyed.
        self._hear = create_proxy(lambda _: self._on_news())
        self._lose = create_proxy(self._on_lost)

    def open(
        self, on_news: Callable[[], None], on_closed: Callable[[], None]
    ) -> asyncio.Future[None]:
        self._on_news, self._on_closed = on_news, on_closed
        self._close()
        future: asyncio.Future[None] = asyncio.get_event_loop().create_future()

        def on_event(event: Any) -> None:
            if event.type == "upgradeneeded":
                options = to_js({"autoIncrement": True}, dict_converter=js.Object.fromEntries)
                request.result.createObjectStore(_STORE, options)
                return
            handler.destroy()
            if event.type == "error":
                _fail(future, request.error)
            elif future.cancelled():
                request.result.close()
            else:
                self._connect(request.result)
                future.set_result(None)

        try:
            if not (factory := getattr(js, "indexedDB", None)):
                future.set_exception(StorageError(_REFUSED))
                return future
            request = factory.open(self._name, _VERSION)
        except JsException as error:
            _fail(future, error)
        else:
            handler = create_proxy(on_event)
            request.onupgradeneeded = request.onsuccess = request.onerror = handler
        return future

    def append(self, text: str) -> asyncio.Future[None]:
        if not self._has_saved:  # for `js/src/keeping.ts`
            self._has_saved = True
            with suppress(AttributeError, JsException):
                js.BroadcastChannel.new("tiltfour-saving").postMessage(0)
        return self._transact("readwrite", lambda store: [store.add(text)], lambda *_: None)

    def read(self, after: int) -> asyncio.Future[Stored]:
        def ask(store: Any) -> list[Any]:
            later = js.IDBKeyRange.bound(after, math.inf, True, True)
            return [store.getAllKeys(later), store.getAll(later)]

        return self._transact(
            "readonly", ask, lambda keys, values: [*zip(keys, map(_value, values), strict=True)]
        )

    def replace_up_to(self, key: int, snapshot: bytes) -> asyncio.Future[None]:
        def ask(store: Any) -> list[Any]:
            # In this order, so that nothing is deleted if `put` throws.
            put = store.put(to_js(snapshot), key)
            return [put, store.delete(js.IDBKeyRange.upperBound(key, True))]

        return self._transact("readwrite", ask, lambda *_: None)

    def announce(self) -> None:
        if self._channel:
            self._channel.postMessage(0)

    def _connect(self, connection: Any) -> None:
        self._connection = connection
        connection.onclose = connection.onversionchange = self._lose
        if not self._channel:
            with suppress(AttributeError, JsException):  # then tabs catch up when they are shown
                self._channel = js.BroadcastChannel.new(self._name)
                self._channel.onmessage = self._hear

    def _close(self) -> None:
        if self._connection:
            self._connection.onclose = self._connection.onversionchange = None
            self._connection.close()

    def _on_lost(self, _: object) -> None:
        self._close()
        self._on_closed()

    def _transact(
        self, mode: str, ask: Callable[[Any], list[Any]], answer: Callable[..., T]
    ) -> asyncio.Future[T]:
        """`answer` is given the results of the requests that `ask` makes."""
        future: asyncio.Future[T] = asyncio.get_event_loop().create_future()
        is_complete = False

        def on_event(event: Any) -> None:
            nonlocal is_complete
            is_complete |= event.type == "complete"
            # Chromium may still be reading a large value when it says that all is complete.
            if event.type != "abort" and not (is_complete and last.readyState == "done"):
                return
            last.onsuccess = last.onerror = None
            handler.destroy()
            if event.type == "abort":
                _fail(future, transaction.error)
            elif errors := [request.error for request in requests if request.error]:
                _fail(future, errors[0])
            elif not future.cancelled():
                future.set_result(answer(*(request.result for request in requests)))

        try:
            transaction = self._connection.transaction(_STORE, mode)
            requests = ask(transaction.objectStore(_STORE))
            # Else it would wait for this worker to be idle, and hold up every other tab meanwhile.
            transaction.commit()
        except JsException as error:
            _fail(future, error)
        else:
            last, handler = requests[-1], create_proxy(on_event)
            transaction.oncomplete = transaction.onabort = last.onsuccess = last.onerror = handler
        return future


def _value(stored: Any) -> Value:
    if isinstance(stored, str):
        return stored
    return bytes(stored.to_bytes()) if js.ArrayBuffer.isView(stored) else None


def _fail(future: asyncio.Future[T], error: Any) -> None:
    name = getattr(error, "name", "AbortError")
    if "denied permission" in getattr(error, "message", ""):  # Chromium's name is UnknownError
        name = "SecurityError"
    if not future.cancelled():
        cause = _CAUSES.get(name, f"this browser's storage has failed ({name})")
        future.set_exception(StorageError(cause))
