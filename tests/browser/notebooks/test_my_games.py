"""My games, as a person uses it."""

from dataclasses import replace

import pytest
from playwright.sync_api import expect

import tiltfour_widget as t4

from ...helpers.finished_games import UNBLOCKED, keep, record_of
from ...helpers.sample_library import commented, fill, random_records, record
from ..notebook import LAPTOP
from ..overflow import overflows
from .test_layout import resize, wide_font  # noqa: F401 - a fixture

MARKUP = "<img src=x onerror=a()>"


@pytest.fixture
def my_games(show):
    def my_games():
        view = show("t4.TiltFour()")
        view.root.get_by_role("tab", name="My games").click()
        view.button("Import").wait_for()
        return view, view.root.get_by_role("listbox").get_by_role("option")

    return my_games


def test_a_game_is_found_deleted_brought_back_and_resumed(notebook, my_games, tmp_path):
    fill(tmp_path / "progress", [commented(record("4453", 0), "A zebra"), *random_records(20)])
    view, rows = my_games()
    expect(view.status).to_have_text("21 games")
    box = view.root.bounding_box()
    assert box["y"] + box["height"] < LAPTOP["height"]
    rows.first.click()
    view.button("Delete").dblclick()
    expect(rows.first).to_contain_text("Deleted")
    expect(view.status).to_have_text("20 games")
    view.button("Undo").click()
    expect(view.status).to_have_text("21 games")
    press(view, "ArrowRight", "ArrowDown", "Delete", "Delete")
    expect(view.root).to_contain_text("Page 2 of 3")
    expect(rows.nth(1)).to_have_attribute("aria-selected", "true")
    expect(view.status).to_have_text("20 games")
    press(view, "u")
    expect(view.status).to_have_text("21 games")

    search = view.root.get_by_role("searchbox")
    search.press_sequentially("zebras")
    view.button("Clear filters").click()
    expect(search).to_have_value("")
    search.press_sequentially("ZEBRA")
    expect(view.status).to_have_text("1 game found")
    assert view.root.bounding_box() == box
    rows.first.click()
    settle(view)
    press(view, "Enter")
    expect(view.discs).to_have_count(4)
    view.button("Back to My games").click()
    expect(search).to_have_value("ZEBRA")
    assert len(notebook.cell_sources()) == 1


def test_every_screen_dates_a_game_in_the_browsers_zone(notebook, my_games, tmp_path):
    keep(tmp_path / "progress", record_of(*UNBLOCKED, day=3))  # at 09:00 UTC
    devtools = notebook.page.context.new_cdp_session(notebook.page)
    devtools.send("Emulation.setTimezoneOverride", {"timezoneId": "Pacific/Honolulu"})
    try:
        view, rows = my_games()
        expect(rows.first).to_contain_text("Feb 2, 2027")
        with view.page.expect_download() as download:
            view.button("Export").click()
        assert download.value.suggested_filename.startswith("game-2027-02-02-")
        view.root.get_by_role("tab", name="Solo").click()
        view.root.get_by_role("tab", name="My mistakes").click()
        expect(view.root).to_contain_text("From your game against Sly Reynard on Feb 2, 2027.")
    finally:
        devtools.detach()


def test_a_file_of_several_pieces_is_downloaded_and_uploaded(notebook, my_games, tmp_path):
    games = [commented(record("44", day), "é" * 300_000) for day in (1, 2)]
    fill(tmp_path / "progress", games)
    view, _ = my_games()
    with view.page.expect_download() as download:
        view.button("Export list").click()
    download.value.save_as(file := tmp_path / download.value.suggested_filename)
    assert [each.root.comment for each in t4.Game.load_all(file)] == ["é" * 300_000] * 2

    notebook.execute("os.environ['TILTFOUR_HOME'] += '-other'")
    view, rows = my_games()
    expect(view.root).to_contain_text("No games yet")
    with view.page.expect_file_chooser() as chooser:
        view.button("Import").click()
    chooser.value.set_files(file)
    expect(view.notices).to_contain_text("Added 2 games.")
    expect(rows).to_have_count(2)
    assert view.notices.get_by_text("Added").bounding_box()["y"] > rows.last.bounding_box()["y"]
    view.button("Dismiss").click()
    for tab in "vs Friend", "My games":
        view.root.get_by_role("tab", name=tab).click()
        settle(view)
    expect(rows).to_have_count(2)
    expect(view.notices).not_to_contain_text("Added")


@pytest.mark.usefixtures("wide_font")
def test_any_name_fits_and_stays_text(my_games, violations, tmp_path):
    odd = replace(record("44", 9, "imported"), coral=MARKUP, gold="W" * 999)
    helped = record("44", 8, opponent="custom:" + "bot" * 13, help="analysis hint undo")
    fill(tmp_path / "progress", [odd, commented(helped, "x"), *random_records(9)])
    view, rows = my_games()
    expect(rows.first).to_contain_text(MARKUP)
    assert violations(view) == []
    for width in 240, 620, 780:
        resize(view, width)
        boxes = []
        for row in rows.all()[:3]:
            row.click()
            settle(view)
            assert overflows(view) == []
            boxes.append([view.root.bounding_box()["height"], offset(view.button("Delete"))])
        assert boxes == [boxes[0]] * 3
        assert view.root.get_by_role("listbox").evaluate("it => it.scrollWidth <= it.clientWidth")

    tabs = view.root.get_by_role("tab").all()
    assert len({offset(each)[1] for each in tabs}) == 1
    view.button("Review").click()
    height = view.button("Back to My games").evaluate(
        """back => {
            back.lastChild.textContent = "Back to the earlier game";  // the longest
            return back.parentElement.offsetHeight;
        }"""
    )
    assert height < 40


def settle(view):
    expect(view.root).to_have_attribute("data-asking", "false")


def press(view, *keys):
    for key in keys:
        view.page.keyboard.press(key)
        settle(view)


def offset(control):
    return control.evaluate("it => [it.offsetLeft, it.offsetTop]")
