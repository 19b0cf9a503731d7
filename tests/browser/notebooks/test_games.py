"""Whole games in JupyterLab."""

import re

import pytest
from playwright.sync_api import expect

from tiltfour_widget import Position

from ...coaching.test_blunders import IGNORED_THREE
from ...helpers.bots import WIN_OVER_OWL
from ..overflow import overflows

YOUR_TURN_OR_OVER = re.compile("Your turn|win|draw")


def test_a_game_with_a_tilt_against_owl(notebook, show):
    view = show("t4.Play('owl', seed=0)")
    for move in "43L":
        view.play(move)
        expect(view.status).to_have_text(YOUR_TURN_OR_OVER)
    expect(view.control("L")).to_be_hidden()
    while "Your turn" in view.status.inner_text():
        view.play(notebook.value("w.position.legal_moves[0]"))
        expect(view.status).to_have_text(YOUR_TURN_OR_OVER)
    expect(view.status).to_contain_text("Grandmaster Owl wins as Gold")
    assert view.diagram() == Position.from_moves(notebook.value("w.moves")).diagram()


def test_beating_owl_earns_a_star_that_outlives_the_widget(show):
    view = show("t4.Play('owl', seed=0)")
    for move in WIN_OVER_OWL[::2]:
        view.play(move)
        expect(view.status).to_have_text(YOUR_TURN_OR_OVER)
    expect(view.root).to_contain_text("You earned Grandmaster Owl's star, with no undo or hint!")
    home = show("t4.TiltFour()")
    expect(home.button("Grandmaster Owl, Expert, Star earned without undo or hint")).to_be_visible()


@pytest.mark.usefixtures("animated")
def test_friends_play_with_animated_tilts(notebook, show):
    view, moves = show("t4.Play(None)"), ""
    expect(view.control("L")).to_be_disabled()
    for move in "445L32R3":
        view.play(move)
        moves += move
        assert view.diagram() == Position.from_moves(moves).diagram()
    expect(view.control("R")).to_be_hidden()


@pytest.mark.parametrize(
    ("moves", "words", "lines"),
    [
        ("11335577L", "both made four, the tilter wins", 2),
        ("47474764R", "the tilt made four for Gold", 1),
        ("5553447654751561773335231317267411466273624224612", "A draw", 0),
    ],
)
def test_the_end_says_why(show, moves, words, lines):
    view = show(f"t4.Play(None, moves={moves[:-1]!r})")
    view.play(moves[-1])
    expect(view.status).to_contain_text(words)
    expect(view.root.locator(".t4-line")).to_have_count(lines)
    expect(view.control("4")).to_be_disabled()


def test_undo_while_the_computer_thinks(notebook, show, gate):
    view = show("t4.Play(lambda position: wait_at_gate() or 7)")
    view.play("4")
    expect(view.status).to_contain_text("is thinking")
    view.button("Undo").click()
    expect(view.discs).to_have_count(0)
    gate.touch()
    view.play("1")
    expect(view.discs).to_have_count(2)
    assert notebook.value("w.moves") == "17"


def test_the_home_switches_mode_variant_and_opponent(notebook, show):
    view = show("t4.TiltFour()")
    view.button("Sly Reynard, Hard").click()
    expect(view.seat("Gold")).to_contain_text("Sly Reynard")
    view.button("New game").click()
    expect(view.seat("Gold")).to_contain_text("You")
    expect(view.discs).to_have_count(1)
    view.button("Classic").click()
    expect(view.seat("Coral")).to_contain_text("You")
    expect(view.control("L")).to_be_hidden()
    view.root.get_by_role("tab", name="vs Friend").click()
    expect(view.status).to_have_text("Coral's turn.")
    view.play("44")
    assert view.diagram() == Position.from_moves("44", "classic").diagram()


def test_a_hint_marks_the_move(show):
    view = show("t4.Play(None, moves='4453L')")
    view.button("Hint").click()
    expect(view.root).to_contain_text("Hint: column 7 wins in 10 moves.")
    expect(view.control("7")).to_have_class(re.compile("t4-hinted"))


def test_python_and_the_board_stay_in_step(notebook, show):
    view = show("t4.Play(None)")
    notebook.execute("seen = []; w.observe(lambda change: seen.append(change.new), 'moves')")
    view.play("4")
    notebook.execute("w.moves = '445L'")
    expect(view.discs).to_have_count(3)
    assert view.diagram() == Position.from_moves("445L").diagram()
    assert notebook.value("seen") == ["4", "445L"]


def test_a_position_alone_is_a_picture(notebook):
    image = notebook.run("t4.Position.from_moves('4453L')").get_by_role("img")
    expect(image).to_have_attribute("alt", "Gold to move. Tilts held: gold")
    expect(image).to_have_js_property("naturalWidth", 300)


def test_a_bots_error_is_shown_as_text(show):
    view = show("t4.Play(lambda position: int('<b>bold</b>'))")
    view.play("4")
    expect(view.notices).to_contain_text("'<b>bold</b>'")
    expect(view.notices.locator("b")).to_have_count(0)


def test_a_bot_from_a_cell_shows_its_traceback_and_nothing_shifts(notebook, show, violations):
    notebook.run("def my_bot(position):\n    return {}[position.ply]")
    view = show("t4.Play(my_bot)")
    before = view.root.bounding_box()["height"], view.board.bounding_box()["height"]
    view.play("4")
    expect(view.notices).to_contain_text("return {}[position.ply]")
    expect(view.notices).to_contain_text("t4.Position.from_moves('4')")
    assert (view.root.bounding_box()["height"], view.board.bounding_box()["height"]) == before
    assert violations(view) == []
    view.button("Undo").click()
    expect(view.notices).to_be_empty()


def test_a_bot_can_be_picked_again_after_a_character(notebook, show):
    view = show("t4.Play(lambda position: 7)")
    view.button("Rookie Robo, Easy").click()
    expect(view.seat("Gold")).to_contain_text("Robo")
    view.button("Your bot, Yours").click()
    view.play("4")
    expect(view.discs).to_have_count(2)
    assert notebook.value("w.moves") == "47"


def test_two_bots_are_watched_with_step_and_pause(notebook, show, violations):
    view = show("t4.Watch(lambda p: 1, lambda p: 'L' if p.ply == 1 else 2, paused=True)")
    view.button("Step").click()
    expect(view.discs).to_have_count(1)
    view.page.keyboard.press("ArrowRight")
    expect(view.seat("Gold")).to_contain_text("Tilt used")
    expect(view.status).to_contain_text("Paused")
    assert violations(view) == []
    view.button("Fast").click()
    view.button("Play").click()
    expect(view.status).to_contain_text("wins as Coral")
    assert notebook.value("w.moves") == "1L1212121"


def test_an_opponent_from_the_other_variants_list_is_shown_as_chosen(show):
    view = show("t4.Play('casual')")
    expect(view.button("Casual")).to_have_attribute("aria-pressed", "true")
    view.button("Rookie Robo, Easy").click()
    expect(view.button("Casual")).to_have_attribute("aria-pressed", "false")


def test_the_end_of_a_game_goes_back_to_its_moment_and_leads_to_practice(show, violations):
    view = show(f"t4.Play('cat', moves={IGNORED_THREE[:-2]!r}, seed=1)")
    before, box = view.diagram(), view.root.bounding_box()
    view.play("7")
    expect(view.root).to_contain_text("Back at move 8. After your column 7, Gold could make four.")
    assert (view.diagram(), view.root.bounding_box(), violations(view)) == (before, box, [])
    expect(view.status).to_contain_text("wins as Gold")
    view.button("Final board").click()
    assert view.diagram() == Position.from_moves(IGNORED_THREE).diagram()
    view.root.evaluate("root => { root.closest('.t4-host').style.width = '240px'; }")
    assert overflows(view) == []
    view.button("Find the better move").click()
    expect(view.status).to_have_text("Find a better move for Coral.")
    assert view.diagram() == before  # and not the preview of a tilt that is now under the pointer
    view.play("4")
    expect(view.root).to_contain_text(re.compile(r"1 of \d found at the first try"))
    assert (overflows(view), violations(view)) == ([], [])
    view.button("Back to the game").click()
    view.button("Try again").click()
    expect(view.status).to_have_text("Your turn (Coral).")
    expect(view.control("L")).to_be_visible()
    assert view.diagram() == before


@pytest.mark.parametrize("width", [240, 360, 640, 780])
def test_the_welcome_goes_at_the_first_move_and_shifts_nothing(show, width):
    view = show("t4.TiltFour()")
    view.root.evaluate("(root, width) => root.parentElement.style.width = `${width}px`", width)
    expect(view.button("Learn")).to_be_visible()
    words = view.root.locator(".t4-words")
    height = words.bounding_box()["height"]
    view.play("4")
    expect(view.button("Learn")).to_be_hidden()
    assert words.bounding_box()["height"] == height


def test_a_win_over_the_rival_makes_the_next_one_stronger_and_shows_in_progress(show, violations):
    view = show("t4.TiltFour(seed=1)")
    view.button("Rival").click()
    expect(view.seat("Gold")).to_contain_text("Rival 900")
    while "Your turn" in view.status.inner_text():
        view.play(next(move for move in "172635" if view.control(move).is_enabled()))
        expect(view.status).to_have_text(YOUR_TURN_OR_OVER)
    expect(view.status).to_contain_text("You win")
    view.button("New game").click()
    expect(view.seat("Coral")).to_contain_text(re.compile(r"Rival 10\d0"))
    view.root.get_by_role("tab", name="My games").click()
    view.button("Progress").click()
    expect(view.root.get_by_role("group", name="Your rating")).to_contain_text("±")
    assert (overflows(view), violations(view)) == ([], [])


def test_choose_a_handicap_and_a_colour(show, violations):
    view = show("t4.Play('robo')")
    view.root.get_by_label("Who has a tilt").select_option(label="Tilts: only you")
    expect(view.root.get_by_role("group", name="Gold")).to_contain_text("No tilt")
    view.root.get_by_label("Your colour in the next game").select_option("gold")
    expect(view.status).to_have_text("Your turn (Gold).")
    expect(view.root.get_by_label("Who has a tilt")).to_have_value("gold")
    view.play("L")
    expect(view.root.get_by_role("group", name="Gold")).to_contain_text("Tilt used")
    assert violations(view) == []
