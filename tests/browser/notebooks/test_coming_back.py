"""Leaving a game or its notes and coming back, as a person does it."""

from playwright.sync_api import expect


def test_a_game_is_reviewed_explained_and_found_again_with_its_notes(show, violations):
    view = show("t4.TiltFour()")

    def tab(name):
        view.root.get_by_role("tab", name=name, exact=True).click()
        expect(view.root).to_have_attribute("data-asking", "false")

    tab("vs Friend")
    view.play("1212")
    view.button("Hint").click()
    view.button("Why?").click()
    expect(view.root).to_contain_text("Coral's move")
    view.button("Back to the game").click()
    view.play("131")
    view.button("Review").click()
    view.root.locator(".t4-moment").first.get_by_role("button", name="Why?").click()
    expect(view.root).to_contain_text("Gold's move")
    view.button("Back to analysis").click()
    tab("Edit")
    view.root.get_by_role("textbox", name="Comment").fill("Four in a column")
    tab("Solo")

    view = show("t4.TiltFour()")
    tab("My games")
    view.button("Progress").click()
    expect(view.root).to_contain_text("right, in 1 game")
    assert violations(view) == []
    view.button("Back to My games").click()
    view.button("Review").click()
    tab("Moves")
    expect(view.root).to_contain_text("Your games from here: 1 to Coral at one device.")
    expect(view.root.locator(".t4-comment")).to_have_text("Four in a column")


def test_a_stale_board_says_so_and_catches_up(notebook, show):
    view = show("t4.Analysis('44')")
    view.play("1")
    notebook.execute(
        "other = t4.Analysis('44')\n"
        "other._receive({'type': 'openNotes', 'id': '', 'revision': 0})\n"
        "other._receive({'type': 'comment', 'path': '4', 'text': 'Theirs',"
        " 'id': '', 'revision': 0})"
    )
    expect(view.notices).to_contain_text("changed elsewhere")
    view.button("Show the latest").click()
    expect(view.root.locator(".t4-comment")).to_have_text("Theirs")
    expect(view.notices).not_to_contain_text("changed elsewhere")
