"""The analysis board in JupyterLab."""

import re

import pytest
from playwright.sync_api import expect

import tiltfour_widget as t4
from tiltfour_widget import Game, Position

from ...rules.test_game import STORED
from ..view import View


def tool(view, name):
    tab = view.root.get_by_role("tab", name=name, exact=True)
    tab.click()
    expect(tab).to_have_attribute("aria-selected", "true")


def listed(view, path):
    return view.root.locator(f".t4-sheet > [data-path='{path}']")


# Every function of the board, by the tab that it is under.
ALWAYS = "Tilt left, Tilt right, First move, Back, Forward, Last move, Why?"
CONTROLS = {
    "Moves": "Threats, Move list",
    "Review": "Find the better move, Value of the game, Try again from here, Move list",
    "Play from here": "Rookie Robo, A friend",
    "Edit": "Comment, Promote, Delete, Undo, Redo, Edit board, Move list",
    "Share": "Copy position, Copy game, Save game, Save SVG, Save web page, Save GIF, Save PNG, "
    "Save as lesson, Columns count from 0, Classic moves, Position or game, Open text, Load file",
}


def test_values_and_the_best_line(notebook, show):
    view = show("t4.Analysis('4453L')")
    best = view.root.get_by_role("img", name="Column 7: wins in 10 moves, the best move")
    over, column = best.bounding_box(), view.control("7").bounding_box()
    assert abs(over["x"] + over["width"] / 2 - column["x"] - column["width"] / 2) < 3
    expect(view.root.get_by_role("img", name="Tilt left: ")).to_be_visible()
    line = view.root.get_by_role("group", name="Best line").get_by_role("button")
    expect(line).to_have_count(5 + 1)
    line.nth(2).hover()
    assert view.diagram() == Position.from_moves("4453L744").diagram()
    expect(best).to_be_hidden()
    view.status.hover()
    assert view.diagram() == Position.from_moves("4453L").diagram()
    view.button("more").click()
    expect(line).to_have_count(19 + 1)
    line.first.focus()
    view.press("ArrowRight")
    assert view.diagram() == Position.from_moves("4453L74").diagram()
    assert Game.parse(notebook.value("str(w.game)")) == Game("4453L")
    line.nth(1).click()
    expect(view.status).to_have_text("Gold to move: wins in 9 moves.")
    expect(view.root.locator(".t4-best")).to_be_visible()
    view.press("b")
    assert notebook.value("w.moves") == "4453L744"
    view.press("Shift+ArrowLeft", "Shift+ArrowLeft", "Enter", "r")
    assert notebook.value("w.moves") == "4453L7443R"
    view.page.keyboard.press("w")
    expect(view.button("Back to analysis")).to_be_visible()


def test_tilt_previews_and_threats(show):
    view = show("t4.Analysis('1133557')")
    view.control("L").hover()
    assert view.diagram() == Position.from_moves("1133557L").diagram()
    expect(view.board.locator(".t4-line")).to_have_count(1)
    key = view.root.get_by_text("Sets up a winning tilt")
    expect(key).to_be_hidden()
    view.root.get_by_role("switch", name="Threats").hover()
    expect(key).to_be_visible()
    expect(view.board.locator(".t4-shape-dashed[color='#ff6f61']")).to_have_count(4)
    expect(view.board.locator(".t4-shape-label[color='#ffc93c']")).to_have_count(1)
    view.root.get_by_role("switch", name="Threats").click()
    expect(view.board.locator(".t4-shape")).to_have_count(0)


def test_variations_and_comments_by_key_and_button(notebook, show):
    view = show("t4.Analysis('4453')")
    cells = notebook.cell_sources()
    view.button("Back").click()
    view.press("ArrowLeft", "2", "Home", "ArrowRight", "End")
    assert notebook.value("w.moves") == "4453"
    listed(view, "442").click()
    tool(view, "Edit")
    view.settle()
    view.root.get_by_label("Comment").press_sequentially("dd 4 <b>ul</b>")
    view.button("Promote").click()
    expect(view.root.locator(".t4-comment")).to_have_text("dd 4 <b>ul</b>")
    listed(view, "445").click()
    view.button("Delete").click()
    view.settle()
    assert Game.parse(notebook.value("str(w.game)")) == Game.parse("442 {dd 4 <b>ul</b>}")
    assert notebook.cell_sources() == cells


def test_text_and_files_go_in_and_out(notebook, show, tmp_path):
    notebook.page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    view = show("t4.Analysis('4453')")
    tool(view, "Share")
    field = view.root.get_by_label("Position or game")
    view.button("Copy position").click()
    expect(view.button("Copied")).to_be_visible()
    field.fill("4 4 0")
    view.button("Open text").click()
    expect(view.notices).to_contain_text("columns count from 1")
    field.fill("")
    field.press("Control+v")
    view.button("Open text").click()
    expect(view.notices).to_be_empty()
    assert notebook.value("str(w.start)") == str(Position.from_moves("4453"))

    with notebook.page.expect_file_chooser() as chooser:
        view.button("Load file").click()
    chooser.value.set_files(STORED)
    expect(view.button("Back")).to_be_enabled()
    game = Game.load(STORED)
    for name, content in ("Save game", str(game)), ("Save SVG", game.position.to_svg()):
        with notebook.page.expect_download() as download:
            view.button(name).click()
        assert download.value.path().read_bytes() == content.encode()


def test_one_of_several_games_is_picked_and_columns_count_from_0(notebook, show, violations):
    view = show("t4.Analysis()")
    tool(view, "Share")
    view.root.get_by_role("switch", name="Columns count from 0").click()
    view.root.get_by_label("Position or game").fill("game,moves\n1,3342\n2,010")
    view.button("Open text").click()
    expect(view.notices).to_contain_text("holds 2 games")
    view.root.get_by_role("combobox", name="Game").select_option("Game 2: 121")
    expect(view.notices).to_be_empty()
    assert (notebook.value("w.moves"), violations(view)) == ("121", [])
    view.root.get_by_role("switch", name="Classic moves").click()
    view.button("Open text").click()
    tool(view, "Moves")
    expect(view.root).to_contain_text("Classic rules")


def test_names_and_comments_from_a_file_stay_text(show):
    markup = "<img src=x onerror=alert(1)>"
    view = show(f"""t4.Analysis('[Coral "{markup}"] 4 {{{markup}}}')""")
    expect(view.root.locator(".t4-sheet")).to_have_text(f"Coral: {markup}1. 4best{markup}")
    expect(view.root.locator("img")).to_have_count(0)


def test_edit_a_board_and_play_from_it(notebook, show):
    view = show("t4.Analysis()")
    tool(view, "Edit")
    view.button("Edit board").click()
    view.button("Column 4, row 2: empty").click()
    expect(view.status).to_contain_text("is floating")
    expect(view.button("Use this board")).to_be_disabled()
    view.press("g", "Enter", "c", "ArrowDown", "Space")
    view.button("Use this board").click()
    tool(view, "Play from here")
    assert view.diagram() == Position.from_moves("44").diagram()
    view.button("Rookie Robo, Easy").click()
    expect(view.status).to_have_text("Your turn (Coral).")
    view.play("1")
    expect(view.discs).to_have_count(4)
    view.button("Back to analysis").click()
    expect(view.discs).to_have_count(2)


def test_review_a_finished_game(notebook, show):
    view = show("t4.Play(None, moves='1727173')")
    expect(view.button("Review")).to_be_hidden()
    view.play("7")
    view.button("Review").click()
    expect(view.root).to_contain_text(re.compile(r"Coral: \d blunder"))
    dot = view.root.locator(".t4-plot circle").nth(2).bounding_box()
    view.page.mouse.click(dot["x"] + dot["width"] / 2, dot["y"] + dot["height"] / 2)
    expect(view.discs).to_have_count(2)
    view.button("Find the better move").click()
    expect(view.status).to_contain_text("Find a better move")
    view.button("Back to analysis").click()
    moments = view.root.get_by_role("group", name="Key moments")
    moments.get_by_role("button", name="After Coral's column 3, Gold could make four").click()
    expect(listed(view, "1727173")).to_have_attribute("aria-current", "true")
    view.button("Try again from here").click()
    expect(view.status).to_have_text("Coral's turn.")
    assert notebook.value("w.moves") == "172717"


@pytest.mark.parametrize(("theme", "width"), [("Dark", 320), ("Light", 780)])
def test_every_pane_has_its_controls_and_fits_and_passes_axe(
    notebook, show, violations, theme, width
):
    notebook.set_theme(theme)
    view = show(f"t4.Analysis('172 {{a note}} (3) 7173', layout={{'width': '{width}px'}})")
    expect(view.root.locator(".t4-best")).to_be_visible()
    heights, places = set(), set()
    for name, controls in CONTROLS.items():
        tool(view, name)
        if name == "Review":
            expect(view.root).to_contain_text(re.compile(r"Coral: \d blunder"))
        shown = view.root.aria_snapshot()
        assert [
            each for each in f"{ALWAYS}, {controls}".split(", ") if f'"{each}' not in shown
        ] == []
        assert ('"Undo"' in shown, '"Copy game"' in shown) == (name == "Edit", name == "Share")
        assert violations(view) == []
        assert view.root.evaluate("root => root.scrollWidth <= root.clientWidth")
        heights.add(view.root.bounding_box()["height"])
        places.add(view.root.get_by_role("tablist").evaluate("tabs => tabs.offsetTop"))
    assert len(places) == 1
    assert width < 780 or max(heights) < 600
    tool(view, "Edit")
    view.button("Edit board").click()
    view.button("Column 4, row 2: empty").click()
    expect(view.status).to_contain_text("Not possible")
    assert violations(view) == []


def test_a_finished_game_is_shared_as_a_page_a_gif_and_a_png(notebook):
    output = notebook.run("w = t4.Play(None, moves='41411311')\ndisplay(w, w)")
    view, downloads = View(output.locator(".t4-app").first), []
    notebook.page.on("download", lambda download: downloads.append(download))
    expect(view.button("Share")).to_be_hidden()
    view.play("R")
    view.button("Share").click()
    game = t4.Game("41411311R")
    for label, name, start in [
        ("Save web page", "game.html", game.to_html().encode()),
        ("Save GIF", "game.gif", b"GIF89a"),
        ("Save PNG", "position.png", game.position.to_png()),
    ]:
        with notebook.page.expect_download() as saved:
            view.button(label).dblclick()
        assert saved.value.suggested_filename == name
        assert saved.value.path().read_bytes().startswith(start)
    view.settle()
    assert (len(downloads), notebook.value("w.snapshot['screen']['pane']['pieces']")) == (3, [])
