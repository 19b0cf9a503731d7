"""A contest's site, opened from a file."""

import pytest
from playwright.sync_api import expect

import tiltfour_widget as t4

from .test_pages import PHONE, faults_of, viewer_in

HOSTILE = '<img src=x onerror="alert(1)">{up}$é\ud800'


def fails(position):
    raise ValueError("<script>alert(2)</script>")


@pytest.mark.parametrize("options", [{"color_scheme": "dark"}, PHONE], ids=["dark", "phone"])
def test_every_table_leads_to_a_replay(shared_notebook, tmp_path, options):
    players = {"cat": "cat", HOSTILE: lambda position: position.legal_moves[0], "fails": fails}
    result = t4.tournament(players, 2, seed=1, progress=False)
    troubles = []

    def expect_accessible():
        assert (list(troubles), faults_of(page)) == ([], [])
        troubles.clear()  # axe tries to fetch the style sheet, which the pages' policy forbids

    browser = shared_notebook.page.context.browser
    with browser.new_context(reduced_motion="reduce", **options) as context:
        page = context.new_page()
        page.on("request", lambda it: it.url.startswith(tmp_path.as_uri()) or troubles.append(it))
        for event in "console", "pageerror", "requestfailed", "dialog":
            page.on(event, lambda it: troubles.append(it))
        page.goto(result.to_site(tmp_path).as_uri())
        expect(page.get_by_text("Too few openings")).to_be_visible()
        expect_accessible()

        page.get_by_title("against <img").first.click()
        expect(page.get_by_role("heading", level=1)).to_have_text("cat")
        expect_accessible()
        page.get_by_role("link", name="Game 1").click()
        view = viewer_in(page)
        view.button("Last move").click()
        view.expect_at(result.games[1].moves)
        expect_accessible()

        page.get_by_role("link", name="<img").click()
        page.get_by_role("link", name="Game 4").click()
        expect(page.locator("pre")).to_contain_text("ValueError: <script>alert(2)</script>")
        page.get_by_role("link", name="Results").click()
        expect(page.get_by_role("heading", level=1)).to_have_text("Results")
    assert troubles == []
