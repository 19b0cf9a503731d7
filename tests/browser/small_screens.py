"""Every screen of the whole game, as a person reaches it on a phone."""

from collections.abc import Iterator, Sequence

from playwright.sync_api import expect

import tiltfour_widget as t4

from .in_view import out_of_view
from .overflow import overflows
from .view import View

Size = tuple[int, int]
Stop = tuple[str, list[str]]  # a screen's name, and the buttons that a person may want next

_BRING_INTO_VIEW = "it => it.scrollIntoView({block: 'nearest'})"


def press(view: View, *names: str) -> None:
    for name in names:
        view.button(name).or_(view.root.get_by_role("tab", name=name, exact=True)).last.click()
        expect(view.root).to_have_attribute("data-asking", "false")
        expect(view.stand_in.or_(view.root.locator(".t4-stage > [inert]"))).to_have_count(0)


def playing(view: View) -> Iterator[Stop]:
    view.root.locator(".t4-opponent", has_text="Hard").click()
    expect(view.seat("Gold")).to_contain_text("Reynard")
    yield "a chosen opponent", ["Hint"]
    press(view, "How to play")
    expect(view.root.get_by_text("Choose a column").first).to_be_hidden()
    press(view, "Close")
    yield "after How to play", ["Hint"]
    view.root.locator(".t4-opponent", has_text="Expert").click()
    expect(view.seat("Gold")).to_contain_text("Owl")
    while view.button("Review").is_hidden():
        view.root.locator(".t4-column[aria-disabled=false]").first.click()
        view.settle()
        view.root.locator(".t4-column[aria-disabled=false], .t4-winner").first.wait_for()
    view.button("Try again").wait_for()
    yield "a lost game", ["New game", "Review", "Share", "Try again", "Find the better move"]
    press(view, "Find the better move")
    yield "the better move", ["Retry", "Hint"]
    press(view, "vs Friend")
    yield "a friend", ["Undo", "New game"]
    press(view, "Join")
    yield "a refusal", ["Undo", "Dismiss"]
    press(view, "Dismiss")
    expect(view.notices).to_be_empty()


def solving(view: View) -> Iterator[Stop]:
    press(view, "Solo")
    yield "a daily puzzle", ["Retry", "Hint", "Next"]
    puzzle = t4.daily_puzzles()[0]
    view.play(next(move for move in puzzle.position.legal_moves if move not in puzzle.solutions))
    expect(view.status).to_contain_text("Not this time")
    yield "a failed puzzle", ["Retry", "Why?", "Next"]
    press(view, "Archive")
    view.root.locator(".t4-calendar").wait_for()
    view.root.locator(".t4-calendar button:enabled").first.click()
    view.settle()
    yield "the archive", ["Retry"]
    press(view, "Practice")
    yield "practice", ["Hint", "Next"]
    press(view, "Analyse", "Show it", "Back to the puzzle", "My mistakes")
    yield "my mistakes", ["Next"]


def learning(view: View) -> Iterator[Stop]:
    press(view, "Learn")
    yield "a lesson", ["Hint", "Next"]
    view.play("4")
    yield "a lesson's answer", ["Retry", "Next"]
    view.root.get_by_label("Lesson", exact=True).select_option(index=2)
    press(view, "Standing in column 1")
    yield "a lesson's options", ["Standing in column 1", "Next"]
    press(view, "Openings")
    yield "the openings", ["Forward", "Why?"]
    press(view, "Train", "Hint", "Show")
    yield "training", ["Retry", "Next"]


def studying(view: View) -> Iterator[Stop]:
    press(view, "vs Friend", "New game")
    view.play("4453L")
    press(view, "Analyse")
    view.root.get_by_role("img", name="the best move").first.wait_for()
    yield "analysis", ["Back", "Why?"]
    press(view, "Why?")
    view.root.locator(".t4-answer strong").first.wait_for()
    yield "why", ["Forward"]
    press(view, "Back to analysis", "Edit", "Edit board")
    yield "the editor", ["Gold", "Use this board"]
    press(view, "Cancel", "My games")
    yield "my games", ["Resume", "Review", "Delete", "Progress"]
    press(view, "Progress")
    yield "progress", []


def tour(view: View) -> Iterator[Stop]:
    for part in playing, solving, learning, studying:
        yield from part(view)


def resize(view: View, size: Size) -> None:
    view.page.set_viewport_size({"width": size[0], "height": size[1]})


def faults_along(view: View, stops: Iterator[Stop], sizes: Sequence[Size]) -> dict[str, list[str]]:
    """The way to each stop is taken at the first size, and the page stays where that leaves it."""
    found = {}
    resize(view, sizes[0])
    for name, actions in stops:
        for size in sizes:
            resize(view, size)
            if size != sizes[0]:
                view.root.locator(".t4-first").evaluate(_BRING_INTO_VIEW)
            found[f"{name} at {size}"] = out_of_view(view, actions) + overflows(view)
        resize(view, sizes[0])
    return {where: faults for where, faults in found.items() if faults}
