"""How long a friend takes to join: `python -m tests.benchmarks.joining`."""

import tempfile
from contextlib import nullcontext
from pathlib import Path

from playwright.sync_api import expect

from ..browser import launch
from ..browser.online.world import show, world
from .widget import report

ROUNDS = 10

# Counted by the page itself, from the start of its navigation.
_NOTE_THE_JOIN = """new MutationObserver(() => {
    if (document.querySelector("[data-state=connected]")) window.joinedAt ??= performance.now();
}).observe(document, {subtree: true, attributes: true})"""


def seconds_to_join(here, expected):
    here.notebook.execute("ipywidgets.Widget.close_all()")
    with here.friend() as friend:
        friend.add_init_script(_NOTE_THE_JOIN)
        guest = here.open(show(here.notebook).invite(), friend)
        expect(guest.connection).to_contain_text(expected, timeout=30_000)
        return guest.page.evaluate("window.joinedAt") / 1000


if __name__ == "__main__":
    with (
        tempfile.TemporaryDirectory() as folder,
        world(Path(folder), launch.find_chromium()) as here,
    ):
        for way, network in [
            ("browser to browser", nullcontext()),
            ("through your friend's computer", here.guest_machine.dropping("ipproto udp")),
        ]:
            with network:
                report(
                    f"Link to seat, {way}", [seconds_to_join(here, way) for _ in range(ROUNDS)], "s"
                )
