"""Explore: the map, the facts of each move, and the ways in and out."""

import pytest

import tiltfour_widget as t4
from tiltfour_widget.engine.engine import Engine, default_engine
from tiltfour_widget.openings import tree
from tiltfour_widget.openings.repertoire import REPERTOIRE_FILE, canonical, shipped
from tiltfour_widget.rules.history import History

from ...helpers.driver import Driver
from ...helpers.platforms import both_schedulers
from ...helpers.sample_library import fill, record


def explore(moves="", variant="tilt"):
    view = Driver(t4.Openings(variant, moves=moves))
    view.wait()
    return view


def rows(view):
    return {row["move"]: row for row in view.screen["moves"]}


def test_the_map_leads_to_the_whole_repertoire_and_marks_its_exceptions():
    reached, waiting = set(), [History.of(t4.Position())]
    for line in waiting:
        reached.add(canonical(line.position))
        waiting += tree.branches(line)
    repertoire = t4.repertoire()
    assert reached == {*map(canonical, repertoire)}
    branches = explore().screen["branches"]
    names = ["The Tower", "The Neighbour", "The Early Tilt", "The Wing", "The Gap"]
    assert [each["board"]["name"] for each in branches] == names
    for board in (board for each in branches for board in (each["board"], *each["next"])):
        position = t4.Position.from_moves(board["path"])
        is_exception = repertoire.rule(position) is None
        assert (board["rows"], board["isException"]) == (position.rows(), is_exception)


def test_every_main_line_has_a_name_of_its_own():
    main = [each for each in shipped(REPERTOIRE_FILE) if each.line and each.share > 0.05]
    assert len({tree.name_of(each.position.mirror()) for each in main} - {""}) == len(main) > 9


@both_schedulers
@pytest.mark.parametrize("moves", ["43", "434", "434344", "3534"])
def test_the_facts_of_each_move_agree_with_the_solver(moves):
    position, shown = t4.Position.from_moves(moves), rows(explore(moves))
    for move in "3", "4":
        value, after = t4.evaluate_moves(position)[move], position.play(move)
        assert shown[move]["value"] == f"{value.result} in {(value.plies + 1) // 2}"
        if value.result == "win":
            after = after.play(t4.solve(after).best_move)
        results = [each.result for each in t4.evaluate_moves(after).values()]
        assert shown[move]["forgiving"] == f"{results.count('win')} of {len(results)}"
    assert sum(row["share"] for row in shown.values()) == pytest.approx(100, abs=5)


def test_the_characters_play_as_it_says():
    position, shown = t4.Position.from_moves("4"), rows(explore("4"))
    for name in "robo", "cat", "owl":
        played = [t4.opponent(name, seed)(position) for seed in range(200)]
        for move, row in shown.items():
            assert row["players"].get(name, 0) == pytest.approx(played.count(move) / 2, abs=15)


@pytest.mark.parametrize(("variant", "moves"), [("tilt", ""), ("tilt", "4"), ("classic", "")])
def test_what_the_books_know_needs_no_search(variant, moves):
    before = default_engine().nodes
    shown = rows(explore(moves, variant))
    assert all(row["result"] for row in shown.values())
    assert all("≥" not in row["forgiving"] for row in shown.values())
    assert default_engine().nodes == before


def test_own_results_count_mirror_images_and_other_orders_of_moves(home):
    games = [
        record("4343434", opponent="cat"),
        record("4545454", opponent="cat", side="gold"),
        record("434", opponent="cat"),  # unfinished
        record("4343434", opponent="cat", is_deleted=True),
        record("4343434", opponent="casual", variant="classic"),
        record("4343434", opponent="perfect", help="analysis"),  # a line played out
        record("4343434"),  # between friends
        record("13434343", opponent="fox"),
    ]
    fill(home, games)
    both = [
        {"side": "coral", "won": 1, "drawn": 0, "lost": 0},
        {"side": "gold", "won": 0, "drawn": 0, "lost": 1},
    ]
    own = {move: row["own"] for move, row in rows(explore("4")).items() if row["own"]}
    assert own == {"3": both, "5": both}
    assert rows(explore("43"))["1"]["own"] == [{"side": "coral", "won": 0, "drawn": 0, "lost": 1}]


def test_the_steps_follow_the_main_line_and_come_back_along_a_side_line():
    view = explore()
    view.send("step", to="last")
    assert view.widget.moves.startswith("4444")
    assert (view.screen["canGoOn"], view.screen["branches"]) == (False, [])
    assert "wins within 8 moves" in view.screen["remark"]
    view.send("playLine", path="11")
    view.send("step", to="first")
    view.send("step", to="forward")
    assert view.widget.moves == "1"
    view.send("playLine", path="19")
    assert (view.widget.moves, bool(view.notices)) == ("1", True)


def test_it_explores_the_classic_book_and_goes_on_beyond_it():
    view = explore("", "classic")
    assert [row["result"] for row in view.screen["moves"]][:4] == ["loss", "loss", "draw", "win"]
    assert view.screen["branches"][0]["board"]["path"] == "44"
    view.send("playLine", path="121212")
    view.wait()
    assert (rows(view)["1"]["value"], rows(view)["1"]["forgiving"]) == ("win in 1", "")
    view.play("1")
    assert (view.screen["moves"], view.screen["status"]) == ([], "Coral wins.")
    view.send("setVariant", variant="tilt")
    assert view.widget.position == t4.Position()


def test_a_failed_search_is_said_and_the_next_position_starts_afresh(monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(Engine, "evaluate_moves", lambda *_: 1 / 0)
        view = explore()
    assert "could not be compared" in view.notices
    view.play("4")
    assert (view.notices, rows(view)["4"]["value"]) == ("", "loss in 14")


def test_learn_comes_back_to_the_openings_and_from_there_to_the_lesson():
    view = Driver(t4.TiltFour())
    view.send("setTab", tab="learn")
    view.send("showOpenings")
    view.send("setView", view="moves")
    view.play("43")
    view.send("setTab", tab="analyse")
    assert view.widget.moves == "43"
    view.send("setTab", tab="learn")
    assert (view.screen["title"], view.snapshot["back"]) == ("The Neighbour", "Back to the lesson")
    assert view.screen["view"] == "moves"
    view.send("back")
    assert (view.screen["kind"], len(t4.my_games())) == ("lesson", 0)
