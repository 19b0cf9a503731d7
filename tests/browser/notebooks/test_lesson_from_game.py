"""A teacher saves a game as a lesson, and a learner opens the file."""

from playwright.sync_api import expect


def test_a_lesson_goes_from_share_to_learn(notebook, show):
    view = show("t4.Analysis('{# Stop it} 1 7 1 7 1 {<b>Careful.</b>} 1 {Blocked.} (7 {No.} 1)')")
    view.root.get_by_role("tab", name="Share").click()
    learner = view.root.get_by_label("The side that the learner plays")
    expect(learner).to_have_value("coral")
    learner.select_option("for Gold")
    view.button("First move").click()
    view.settle()
    with notebook.page.expect_download() as saved:
        view.button("Save as lesson").click()
    assert saved.value.suggested_filename == "stop-it.toml"

    view.root.get_by_label("Position or game").fill("17271727")
    view.button("Open text").click()
    view.root.get_by_label("Position or game").fill("1717161")
    view.button("Open text").click()
    expect(learner).to_have_value("coral")

    view = show("t4.Tutorial()")
    with notebook.page.expect_file_chooser() as chooser:
        view.button("Open file").click()
    chooser.value.set_files(saved.value.path())
    view.button("Step 3, open").click()
    expect(view.root).to_contain_text("<b>Careful.</b>")
    view.play("1")
    expect(view.status).to_have_text("Blocked.")
