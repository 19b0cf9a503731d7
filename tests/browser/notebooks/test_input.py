"""Pointer, motion and accessibility."""

import pytest
from playwright.sync_api import expect

from tiltfour_widget import Position

from ..notebook import LAPTOP


def test_the_whole_column_is_a_target(notebook, show):
    view = show("t4.Play(None)")
    box = view.root.locator(".t4-rims").bounding_box()
    for column, height in (2, 0.97), (6, 0.5), (7, 0.03):
        x, y = box["x"] + box["width"] * (column - 0.5) / 7, box["y"] + box["height"] * height
        view.page.mouse.click(x, y)
        view.settle()
    assert notebook.value("w.moves") == "267"


def test_a_tilt_is_previewed_without_the_kernel_unless_that_is_off(notebook, show):
    view, now = show("t4.Play(None, moves='4453')"), Position.from_moves("4453")
    view.settle()
    sent = len(notebook.commands)
    view.control("2").hover()
    expect(view.root.locator(".t4-ghosts > *")).to_have_count(2)
    view.control("L").hover()
    assert view.diagram() == now.play("L").diagram()
    view.page.mouse.move(0, 0)
    assert view.diagram() == now.diagram()
    view.control("4").focus()
    view.press("Tab", "Tab")
    assert view.diagram() == now.play("R").diagram()
    assert notebook.commands[sent:] == []

    switch = view.root.get_by_role("switch", name="Preview tilts")
    switch.click()
    expect(switch).not_to_be_checked()
    view.control("L").hover()
    assert view.diagram() == now.diagram()


_RECORD_ANIMATIONS = """() => {
    window.animated = [];
    window.realAnimate ??= Element.prototype.animate;
    Element.prototype.animate = function (keyframes, timing) {
        const busy = document.querySelector(".t4-rotor").getAnimations().length;
        const kind = keyframes.at(-1).transform.split("(")[0];
        window.animated.push(busy ? `${kind} while turning` : kind);
        return window.realAnimate.call(this, keyframes, timing);
    };
}"""


@pytest.mark.parametrize(
    ("motion", "expected"),
    [("no-preference", ["rotate"] * 2 + ["translate"] * 4), ("reduce", [])],
)
def test_the_board_turns_and_then_the_discs_fall(notebook, show, motion, expected):
    notebook.page.emulate_media(reduced_motion=motion)
    view = show("t4.Play(None, moves='4453')")
    notebook.page.evaluate(_RECORD_ANIMATIONS)
    view.play("R")
    assert notebook.page.evaluate("window.animated") == expected


def test_moves_are_announced(show):
    view = show("t4.Play(None)")
    view.play("4L")
    said = view.root.locator(".t4-announcer[aria-live] p")
    expect(said).to_have_text(["Coral dropped in column 4.", "Gold tilted left."])
    expect(view.status).to_have_count(1)
    expect(view.control("7")).to_have_accessible_description("coral")


@pytest.mark.parametrize("theme", ["Dark", "Light"])
def test_axe_finds_no_violation(notebook, show, violations, theme):
    notebook.set_theme(theme)
    view = show("t4.TiltFour()")
    expect(view.root).to_have_attribute("data-theme", theme.lower())
    assert violations(view) == []
    notebook.execute("w.moves = '11335577L'")
    expect(view.status).to_contain_text("You win")
    assert violations(view) == []
    view.button("How to play").click()
    assert violations(view) == []


@pytest.mark.parametrize("width", [320, 780])
def test_it_fits_and_nothing_shifts(notebook, show, width):
    view = show(f"t4.Play('robo', layout={{'width': '{width}px'}})")

    def layout():
        controls = view.board, view.button("New game"), view.button("Classic")
        return [each.evaluate("e => [e.offsetLeft, e.offsetTop]") for each in controls]

    before, box = layout(), view.root.bounding_box()
    assert box["width"] <= width + 1
    assert width < 780 or box["y"] + box["height"] < LAPTOP["height"]
    notebook.execute("w.moves = '47474764R'")
    expect(view.status).to_contain_text("the tilt made four")
    assert layout() == before
    assert view.root.evaluate("root => root.scrollWidth <= root.clientWidth")
