"""The Why? screen, driven as a view drives it."""

import tiltfour_widget as t4
from tiltfour_widget.modes.analysis import why
from tiltfour_widget.support.steps import Delay

from ...helpers.driver import Driver
from ...helpers.platforms import both_schedulers

BLUNDER = "633442L66677627L"  # Coral then wins by 4455342, with a double threat in columns 2 and 6


def ask(widget, **fields):
    view = Driver(widget)
    view.send("why", **fields)
    view.wait()
    return view


def threats(view):
    return [
        shape["spaces"][0][0]
        for shape in view.screen["overlay"]["shapes"]
        if shape["kind"] == "filled"
    ]


def test_stepping_moves_the_board_and_its_marks_but_not_the_game():
    widget, changes = t4.Analysis(BLUNDER), []
    widget.observe(changes.append, ["moves", "position"])
    view, before = ask(widget), t4.Position.from_moves(BLUNDER[:-1])
    assert " ".join(view.screen["paragraphs"]) == t4.explain(before, "L").text
    assert view.screen["ideas"] == ["A forced reply", "A double threat", "A tilt spent too early"]
    assert (view.screen["board"]["rows"], threats(view)) == (before.rows(), [])
    view.send("goTo", path=view.screen["keyPath"])
    assert (view.screen["path"], threats(view)) == ("L44553", [2, 6])
    for step, path in [("back", "L4455"), ("last", "L4455342"), ("forward", "L4455342")]:
        view.send("step", to=step)
        assert view.screen["path"] == path
    assert view.screen["status"] == "Coral wins."
    view.send("goTo", path="L7")
    assert "not in the line" in view.notices
    assert (widget.snapshot["tab"], widget.snapshot["back"]) == ("analyse", "Back to analysis")
    view.send("back")
    assert (view.screen["kind"], widget.moves, changes) == ("analysis", BLUNDER, [])


def test_each_line_is_stepped_under_its_own_label_with_its_own_words():
    game = "36454434335665R23335567544445242667655"
    view = ask(t4.Analysis(game), path=game[:13])
    assert view.screen["labels"] == ["This move: column 6", "Better: column 5"]
    assert view.screen["chosen"] == 1  # which holds the reason
    assert [entry["number"] for entry in view.screen["entries"]] == ["7.", "", "8.", "", "9."]
    view.send("goTo", path=view.screen["keyPath"])
    assert view.screen["board"]["rows"] == t4.Position.from_moves(f"{game[:12]}54R").rows()
    caption, reason = view.screen["paragraphs"]
    assert caption.startswith("Coral tilts right, stops a threat and threatens four in column 2")
    assert ("double threat" in reason, threats(view)) == (True, [2, 4])
    view.send("showLine", index=0)
    assert view.screen["board"]["rows"] == t4.Position.from_moves(game[:13]).rows()
    assert view.screen["paragraphs"][1] == "Column 6 lets Gold win in 13 moves."
    assert view.screen["ideas"] == []
    for index in -1, 2:
        view.send("showLine", index=index)
        assert ("no such line" in view.notices, view.screen["chosen"]) == (True, 0)


def test_a_hint_on_move_two_has_a_reason():
    view = Driver(t4.Play(None, moves="4"))
    for command in "hint", "why":
        view.send(command)
        view.wait()
    assert view.screen["ideas"] == ["Room for fours"]
    assert view.screen["labels"] == ["This move: column 4", "Worse: column 3"]
    assert [entry["number"] for entry in view.screen["entries"][:3]] == ["1...", "2.", ""]


@both_schedulers
def test_it_explains_a_hint_and_gives_way_to_an_assignment():
    widget = t4.Play(None, moves="344535567733")
    view = ask(widget)
    assert (view.screen["kind"], "no move to explain" in view.notices) == ("play", True)
    view.send("hint")
    view.wait()
    view.send("why")
    view.wait()
    assert view.screen["paragraphs"][0].startswith("Column 4 wins for Coral in 3 moves")
    widget.moves += "1"
    assert (view.screen["kind"], widget.moves) == ("play", "3445355677331")
    assert widget.snapshot["back"] is None


@both_schedulers
def test_it_says_that_it_is_at_work_and_that_it_has_failed(monkeypatch):
    failures = []

    def search(*_):
        while not failures:
            yield Delay(0.001)
        raise failures[0]

    monkeypatch.setattr(why, "account_of", search)
    view = Driver(t4.Analysis("4453"))
    view.send("why", path="44")
    assert view.screen["status"] == "Working out why…"
    assert (view.screen["question"], view.screen["line"]) == ("Gold's move: column 4", "4")
    failures.append(MemoryError("no room"))
    view.wait()
    assert view.screen["status"] == "There is no explanation."
    assert "could not be explained. MemoryError: no room" in view.notices


def test_the_game_behind_it_goes_along_to_the_analysis_board():
    view = Driver(t4.TiltFour())
    view.send("setTab", tab="friend")
    view.play("121212")
    for command in "hint", "why":
        view.send(command)
        view.wait()
    assert view.screen["kind"] == "why"
    view.send("setTab", tab="analyse")
    assert (view.screen["kind"], view.widget.moves) == ("analysis", "121212")
    view.widget.close()
