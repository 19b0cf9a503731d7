"""One view of a widget, as a person meets it."""

from playwright.sync_api import Locator, expect

_TILT_NAMES = {"L": "Tilt left", "R": "Tilt right"}

# Reads the board from where the discs really are on screen, not from any label.
_READ_ROWS = """root => {
    const rowCount = Number(root.dataset.rows);
    const frame = root.querySelector(".t4-rims").getBoundingClientRect();
    const rows = Array.from({length: rowCount}, () => Array(7).fill("."));
    for (const disc of root.querySelectorAll(".t4-discs > *, .t4-falling > *")) {
        const box = disc.getBoundingClientRect();
        const column = Math.floor((box.x + box.width / 2 - frame.x) / frame.width * 7);
        const row = Math.floor((box.y + box.height / 2 - frame.y) / frame.height * rowCount);
        if (rows[row]) rows[row][column] = disc.matches(".t4-coral") ? "C" : "G";
    }
    return rows.map(row => row.join("")).join("\\n");
}"""


class View:
    def __init__(self, root: Locator) -> None:
        self.root = root
        self.page = root.page
        self.status = root.get_by_role("status")
        self.notices = root.get_by_role("group", name="Notices")
        self.board = root.locator(".t4-board")
        self.stand_in = root.locator(".t4-stand-in")
        self.discs = self.board.locator(".t4-discs > *")

    def button(self, name: str) -> Locator:
        return self.root.get_by_role("button", name=name, exact=True)

    def control(self, move: str) -> Locator:
        return self.button(_TILT_NAMES.get(move, f"Drop in column {move}"))

    def seat(self, color: str) -> Locator:
        return self.root.get_by_role("group", name=color, exact=True)

    def play(self, moves: str) -> None:
        """Click each move, and wait for it to land."""
        for move in moves:
            self.control(move).click()
            self.settle()

    def settle(self) -> None:
        """Wait until every command is answered, the panel is there and nothing is moving."""
        expect(self.root).to_have_attribute("data-asking", "false")
        expect(self.stand_in.or_(self.root.locator(".t4-stage > [inert]"))).to_have_count(0)
        expect(self.board).not_to_have_attribute("data-state", "moving")

    def diagram(self) -> str:
        """What is drawn, in the form of `Position.diagram`."""
        self.settle()
        return self.board.evaluate(_READ_ROWS)

    def press(self, *keys: str) -> None:
        for key in keys:
            self.page.keyboard.press(key)
            self.settle()

    def holds_focus(self) -> bool:
        return self.root.evaluate("root => root.matches(':focus-within')")
