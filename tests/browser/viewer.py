"""A replay or a puzzle page, which asks nothing of a kernel."""

from playwright.sync_api import expect

import tiltfour_widget as t4

from .view import View


class Viewer(View):
    def settle(self) -> None:
        expect(self.board).not_to_have_attribute("data-state", "moving")

    def expect_at(self, moves: str) -> None:
        current = self.root.locator("[data-path][aria-current=true]")
        if moves:
            expect(current).to_have_attribute("data-path", moves)
        else:
            expect(self.button("Back")).to_be_disabled()
        assert self.diagram() == t4.Position.from_moves(moves).diagram()
