"""`t4.SearchTree` and the textbook players in JupyterLite."""

from playwright.sync_api import expect

from .lite import LiteNotebook, without_network


def test_a_search_shows_with_its_source_and_proofs_and_plays(browser, lite_site):
    with without_network(browser) as profile:
        notebook = LiteNotebook(
            profile, lite_site.notebook("8-search.ipynb"), "import tiltfour_widget as t4"
        )
        view = notebook.show("t4.SearchTree('44536', 'alphabeta', depth=2)")
        view.button("Last step").click()
        expect(view.status).to_contain_text("Alpha-beta chooses column 7")
        expect(view.root.get_by_role("group", name="Open node")).to_contain_text("keeps the win")
        expect(view.root.locator(".t4-source")).to_contain_text("def alphabeta(")
        notebook.execute("w.moves = '1212121'")
        expect(view.status).to_contain_text("nothing to search")

        view = notebook.show("t4.Play('mcts')")
        view.play("4")
        expect(view.root.locator(".t4-bars [data-move]")).to_have_count(9)
        assert notebook.errors == []
