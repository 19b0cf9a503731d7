"""Train and As Gold."""

import pytest

import tiltfour_widget as t4
from tiltfour_widget.engine.engine import default_engine
from tiltfour_widget.openings.repertoire import SLIPS_FILE, canonical, shipped

from ...helpers.driver import Driver
from ...helpers.platforms import both_schedulers

REPERTOIRE = t4.repertoire()


@pytest.fixture(autouse=True)
def _at_noon(clock):
    clock.set("2027-01-01 12:00")


def train(part="coral"):
    view = Driver(t4.Openings())
    view.wait()
    view.send("showOpenings", part=part)
    return view


def finish_line(view):
    """The positions that it asked."""
    asked = []
    while view.screen["state"] == "asking":
        asked.append(canonical(view.widget.position))
        view.play(REPERTOIRE[view.widget.position])
    assert view.screen["state"] == "done"
    return asked


def counts(view):
    return view.screen["knowledge"]["counts"]


def at(moves):
    return canonical(t4.Position.from_moves(moves))


def test_it_teaches_the_whole_repertoire_the_likeliest_first_with_no_search():
    view, lines = train(), []
    before = default_engine().nodes
    while counts(view).get("new"):
        lines.append(finish_line(view))
        assert counts(view)["known"] == len({each for line in lines for each in line})
        assert not {*lines[-1]} <= {each for line in lines[:-1] for each in line}
        view.send("next")
    assert [line[1] for line in lines[:3]] == [at("44"), at("43"), at("4L")]
    knowledge = view.screen["knowledge"]
    assert knowledge["summary"].endswith(
        f"of {len(REPERTOIRE)} positions, or 100% by how often they come up."
    )
    assert (len(knowledge["blocks"]), default_engine().nodes) == (len(REPERTOIRE), before)
    again = finish_line(view)
    view.send("next")
    assert finish_line(view) != again


@both_schedulers
def test_a_wrong_move_is_explained_and_comes_back_when_it_is_due(clock):
    view = train()
    view.play("41")
    assert view.screen["status"] == "No: column 1 gives the win away."
    assert view.screen["remark"] == "This position comes back in 10 minutes."
    view.send("why")
    view.wait()
    assert view.screen["paragraphs"][0].startswith("Column 1 lets Gold win")
    assert view.screen["labels"][1] == "Better: column 4"
    view.send("back")
    view.send("retry")
    finish_line(view)
    assert counts(view)["learning"] == 1
    view.send("next")
    assert finish_line(view)[1] == at("43")

    clock.set("2027-01-01 12:11")
    later = train()
    assert counts(later)["due"] == 1
    assert finish_line(later)[1] == at("44")
    assert counts(later).keys() == {"known", "new"}


def test_another_winning_move_is_not_called_wrong():
    view = train()
    view.play("43")
    assert (view.screen["state"], view.screen["status"]) == ("aside", "Column 3 wins too.")
    assert (view.screen["canPlayOut"], counts(view).keys()) == (True, {"known", "new"})
    view.send("retry")
    assert view.screen["hint"] == "4"
    finish_line(view)
    view.send("next")
    view.play("1")  # in a position that is known, which stays so
    assert (view.screen["state"], view.screen["knowledge"]["blocks"][-1]["standing"]) == (
        "aside",
        "known",
    )


@pytest.mark.parametrize("move", "35")
def test_on_a_symmetric_board_the_mirror_image_of_the_move_is_right(move):
    view = train()
    while view.widget.moves != "444444":
        if view.screen["state"] == "done":
            view.send("next")
        view.play(REPERTOIRE[view.widget.position])
    view.play(move)
    assert (view.screen["state"], view.widget.moves[6:-1]) == ("asking", move)


def test_a_hint_gives_the_rule_and_then_the_move():
    view = train()
    view.send("hint")
    assert (view.screen["hint"], view.screen["remark"][:17]) == (None, "Build the centre:")
    view.send("hint")
    assert (view.screen["hint"], view.screen["canHint"]) == ("4", False)
    view.play("4")
    assert "known" not in counts(view)


def test_a_line_is_played_out_against_the_best_defence_and_earns_no_star():
    view = train()
    view.send("playOut")
    assert "only the end of a line" in view.notices.lower()
    finish_line(view)
    line = view.widget.moves
    view.send("playOut")
    view.wait()
    while not view.widget.position.outcome:
        view.play(t4.solve(view.widget.position).best_move)
    assert (view.screen["opponent"], view.screen["winner"]) == ("perfect", "coral")
    assert (len(view.widget.moves) - len(line) <= 16, view.screen["stars"]) == (True, {})
    view.send("back")
    assert (view.widget.moves, view.screen["state"]) == (line, "done")


def test_as_gold_any_winning_move_is_right_and_each_slip_comes_in_turn():
    view, slips, seen = train("gold"), shipped(SLIPS_FILE), []
    for count in range(len(slips)):
        entry = slips.get(view.widget.position)
        seen.append(canonical(entry.position))
        if count % 3:
            view.play((entry.winning if count % 3 == 1 else entry.failing)[-1])
            assert view.screen["state"] == ("done" if count % 3 == 1 else "wrong")
        view.send("next")
    assert seen == [canonical(each.position) for each in slips]
    assert counts(view) == {"new": 10, "known": 10, "learning": 10}


def test_each_part_keeps_its_place_and_python_can_answer_or_explore():
    view = train()
    view.widget.moves += "4"
    view.wait()
    view.send("showOpenings", part="gold")
    view.send("showOpenings", part="coral")
    assert (view.widget.moves, view.snapshot["back"]) == ("44", None)
    view.widget.moves = "12"
    assert view.screen["kind"] == "explore"
    view.send("hint")
    assert "only for training" in view.notices


def test_training_makes_no_puzzle_of_my_mistakes():
    view = train()
    view.play("41")
    puzzles = Driver(t4.Puzzles())
    puzzles.send("showMistakes")
    assert puzzles.screen["deck"]["isEmpty"]
