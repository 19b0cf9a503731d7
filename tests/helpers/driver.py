"""Drives a widget from Python the way that a view does."""

import itertools
import time

import msgspec

from .platforms import let_work_run


def eventually(condition):
    give_up = time.monotonic() + 30
    while not condition():
        assert time.monotonic() < give_up, "it never happened"
        let_work_run(0.005)


class Driver:
    def __init__(self, widget):
        self.widget = widget
        self._serials = itertools.count()

    @property
    def snapshot(self):
        """As a view has it. In an online game the trait leaves the secrets out."""
        if not self.widget.snapshot.get("isPartial"):
            return self.widget.snapshot
        with self.widget._session.lock:
            return msgspec.to_builtins(self.widget._session.snapshot())

    @property
    def screen(self):
        return self.snapshot["screen"]

    @property
    def notices(self):
        return " ".join(notice["text"] for notice in self.snapshot["notices"])

    def post(self, content):
        self.widget._handle_custom_msg(content, [])

    def send(self, kind, /, **fields):
        revision = self.widget.snapshot["revision"]
        self.post({"type": kind, "id": str(next(self._serials)), "revision": revision, **fields})

    def play(self, moves):
        """Make each move, and wait for any reply."""
        for move in moves:
            self.wait()
            self.send("move", move=move)
        self.wait()

    def wait(self):
        give_up = time.monotonic() + 90
        while self.widget.snapshot["pending"]:
            assert time.monotonic() < give_up, "the widget is stuck"
            let_work_run(0.002)
        with self.widget._session.lock:  # the last change has been announced
            pass
