"""The analysis board and its editor as the front end sees them."""

import base64
import itertools
import json
import threading

import pytest

import tiltfour_widget as t4
from tiltfour_widget import Game, Position
from tiltfour_widget.modes.analysis import searches

from ...helpers.driver import Driver
from ...helpers.platforms import both_schedulers


@pytest.fixture
def board(monkeypatch):
    monkeypatch.setattr(searches, "THINKING_SECONDS", 0.3)
    monkeypatch.setattr(searches, "MORE_THINKING_SECONDS", 0.6)
    monkeypatch.setattr(searches, "GLANCE_SECONDS", 0.1)
    widgets = []

    def board(*arguments, **options):
        widgets.append(t4.Analysis(*arguments, **options))
        return Driver(widgets[-1])

    yield board
    for widget in widgets:
        widget.close()


def test_it_opens_text_a_position_or_a_copy_of_a_game(board):
    game = Game.parse("4 4 (3) 5")
    opened = board(game)
    opened.send("move", move="1")
    assert (opened.widget.moves, game.moves) == ("4451", "445")
    assert board(game.position).widget.start == game.position
    assert board("44", variant="classic").screen["board"]["previews"] == {}
    with pytest.raises(TypeError, match="expected moves, a Position or a Game"):
        t4.Analysis(4453)


@both_schedulers
def test_values_line_and_both_tilts_are_shown(board):
    view = board("11335577")
    view.wait()
    assert view.screen["status"] == "Coral to move: wins in 1 move."
    assert [view.screen["values"]["L"][part] for part in ("brief", "count")] == ["win", "1"]
    assert [move for move, value in view.screen["values"].items() if value["best"]] == ["L"]
    assert [step["last"]["move"] for step in view.screen["line"]] == ["L"]
    for way in "LR":
        preview = view.screen["board"]["previews"][way]
        assert (preview["rows"], len(preview["lines"])) == (
            view.widget.position.play(way).rows(),
            2,
        )
    assert view.widget.values[-1].value == "wins in 1 move"


def test_the_best_line_has_the_board_after_each_of_its_moves(board):
    view = board("4455")
    view.wait()
    position = view.widget.position
    for step in view.screen["line"]:
        assert step["last"]["by"] == position.turn
        position = position.play(step["last"]["move"])
        assert step["rows"] == position.rows()
    assert (position.outcome.winner, position.ply) == ("coral", 4 + t4.solve("4455").plies)


def test_a_tilt_that_only_the_other_player_holds_is_previewed(board):
    shown = board("44L3").screen["board"]
    assert (shown["showTilts"], "R" in shown["legal"]) == (True, False)
    assert Position.from_moves("44L3").rows()[-2:] == [".......", "..G..GC"]
    assert shown["previews"]["R"]["rows"][-4:] == [".......", "G......", "G......", "C......"]


@both_schedulers
def test_thinking_is_bounded_and_can_go_on(board, unsolved):
    view = board(unsolved)
    view.wait()
    assert {value["tone"] for value in view.screen["values"].values()} == {"estimate"}
    assert (view.screen["canThinkOn"], view.screen["line"]) == (True, [])
    assert "not proved" in view.screen["status"]
    with view.widget._session.lock:  # no job can report
        view.send("keepThinking")
        assert view.screen["thinking"]
        assert view.screen["values"]
    view.wait()
    assert view.screen["canThinkOn"]


def test_moving_on_cancels_the_old_search(board, monkeypatch, unsolved):
    monkeypatch.setattr(searches, "THINKING_SECONDS", 3600)
    before = set(threading.enumerate())
    view = board(unsolved)
    (old,) = (each for each in set(threading.enumerate()) - before if "worker" in each.name)
    view.widget.moves = "1212121"
    old.join(60)
    assert not old.is_alive()
    view.wait()
    assert (view.screen["values"], view.widget.snapshot["pending"]) == ({}, False)


def test_the_reviews_verdicts_can_be_read_from_python(board):
    view = board("44532")
    view.send("setPane", pane="review")
    view.wait()
    assert [row.verdict for row in view.widget.verdicts][-1] == "threw away a win"
    assert view.widget.verdicts == t4.review("44532")


def test_variations_comments_and_steps(board):
    view = board("445")
    for to, moves in (
        ("back", "44"),
        ("first", ""),
        ("forward", "4"),
        ("last", "445"),
        ("last", "445"),
    ):
        view.send("step", to=to)
        assert view.widget.moves == moves
    view.send("playLine", path="432")
    view.send("comment", path="43", text="better")
    assert view.widget.game == Game.parse("4 3 {better} (4 5) 2")
    view.send("promote")
    view.send("goTo", path="44")
    view.send("delete")
    assert (view.widget.game, view.widget.moves) == (Game.parse("4 3 {better} 2"), "4")
    view.send("undo")
    assert (view.widget.game, view.widget.moves) == (Game.parse("4 4 (3 {better} 2) 5"), "44")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("4 0", "character 3: there is no column 0: columns count from 1"),
        (".......\n" * 5 + "C......\n.G.....", "column 1, row 2 is floating"),
        (".......\n" * 6 + "CCC....", "no game reaches"),
        (".......\n" * 6 + "CC.....", "need a spent tilt"),
        (" ", "no text"),
    ],
)
def test_bad_text_keeps_the_board(board, text, cause):
    view = board("4453")
    view.send("paste", text=text)
    assert cause in view.notices
    assert (view.widget.moves, view.screen["canUndo"]) == ("4453", False)


@pytest.mark.filterwarnings("ignore::tiltfour_widget.NotationWarning")
def test_a_bare_diagram_is_read_as_no_tilt_spent_and_says_so(board):
    position = Position.from_moves("4453")
    assert "no tilt spent" in board(position.diagram()).notices
    view = board("1")
    view.send("openFile", base64=base64.b64encode(position.diagram().encode("utf-16")).decode())
    assert (view.widget.position, "no tilt spent" in view.notices) == (position, True)
    view.send("paste", text=str(position))
    assert "no tilt spent" not in view.notices
    view.send("undo")
    assert view.widget.moves == "1"


def test_a_paste_is_read_alike_whatever_was_on_the_board(board):
    view = board()
    view.send("paste", text=Position.from_moves("44", "classic").diagram())
    assert view.screen["variant"] == "classic"
    view.send("paste", text="4453")
    assert view.screen["variant"] == "tilt"
    view.send("paste", text="4453", isClassic=True)
    assert view.widget.position == Position.from_moves("4453", "classic")


def test_a_huge_tree_is_listed_folded(board):
    game = Game()
    for moves in itertools.product("123456", repeat=4):
        node = game.root
        for move in moves:
            node = node.play(move)
    view = board(game)
    view.send("goTo", path="6543")
    paths = [entry.get("path") for entry in view.screen["listing"]["entries"]]
    assert {"1", "6", "65", "654", "6543", "6541"} <= set(paths)
    assert len(json.dumps(view.widget.snapshot)) < 10_000


def test_the_editor_names_what_is_impossible_and_then_sets_the_board(board):
    view = board("4")
    view.send("edit")
    view.send("paint", column=1, row=2, disc="C")
    assert "floating" in view.screen["status"]
    view.send("useEdit")
    assert (view.screen["kind"], view.widget.moves) == ("editor", "4")
    view.send("paint", column=1, row=2, disc="C")
    view.send("paint", column=1, row=1, disc="C")
    assert "need a spent tilt" in view.screen["status"]
    view.send("setTilt", color="gold", held=False)
    view.send("setTurn", color="coral")
    assert "it is Gold's turn, not Coral's" in view.screen["status"]
    view.send("setTurn", color="gold")
    view.send("useEdit")
    assert view.widget.start == Position.parse(".......\n" * 6 + "C..C...\ntilts=coral")
    assert (view.screen["kind"], view.widget.snapshot["back"]) == ("analysis", None)


def test_play_from_here_and_back(board):
    view = board("4 4 (3) 5")
    view.send("playFrom", opponent="cat")
    assert (view.screen["opponent"], view.screen["status"]) == ("cat", "Your turn (Gold).")
    view.play("1")
    assert len(view.widget.moves) == 5
    view.send("back")
    assert (view.widget.moves, view.widget.game) == ("445", Game.parse("4 4 (3) 5"))


@both_schedulers
def test_a_finished_game_is_reviewed_and_tried_again():
    game = Driver(t4.Play(lambda _: 7))
    game.send("review")
    assert "only a finished game" in game.notices
    game.play("1213")
    game.send("review")
    game.wait()
    pane = game.screen["pane"]
    assert [point["proved"] for point in pane["points"]] == [True] * 9
    assert (pane["points"][0]["value"] > 0.5, pane["points"][-1]["value"]) == (True, -1)
    first = pane["moments"][0]
    assert (first["path"], first["number"]) == ("1727173", 4)
    assert first["words"] == "After your column 3, Gold could make four."
    game.send("tryAgain", index=6)
    assert (game.widget.moves, game.screen["opponent"]) == ("172717", "custom")
    game.send("back")
    game.send("back")
    assert (game.screen["winner"], game.widget.snapshot["back"]) == ("gold", None)


def test_the_analyse_tab_takes_the_game_along_and_keeps_its_own():
    home = Driver(t4.TiltFour())
    home.send("setTab", tab="friend")
    home.play("4453")
    home.send("setTab", tab="analyse")
    home.send("move", move="2")
    home.send("setTab", tab="friend")
    home.send("setTab", tab="analyse")
    assert (home.widget.snapshot["tab"], home.widget.moves) == ("analyse", "44532")
    home.widget.close()


def test_undo_takes_back_one_change_at_a_time(board):
    view, stages = board("4453"), []
    for kind, fields in [
        ("delete", {}),
        ("move", {"move": "1"}),
        ("playLine", {"path": "4422"}),
        ("promote", {}),
        ("comment", {"path": "442", "text": "a"}),
        ("paste", {"text": "77"}),
        ("move", {"move": "L"}),
    ]:
        stages.append((view.widget.game, view.widget.moves))
        view.send(kind, **fields)
        if kind == "comment":
            view.send(kind, path="442", text="a longer one")
    last = view.widget.game, view.widget.moves
    for stage in reversed(stages):
        view.send("undo")
        assert (view.widget.game, view.widget.moves) == stage
    assert not view.screen["canUndo"]
    for stage in *stages[1:], last:
        view.send("redo")
        assert (view.widget.game, view.widget.moves) == stage
    view.send("undo")
    view.send("move", move="3")
    assert not view.screen["canRedo"]


def test_each_edit_of_a_comment_is_undone_alone(board):
    view = board("4")
    view.send("setPane", pane="edit")
    for edit, text in (0, "a"), (0, "ac"), (0, "abc"), (1, "abcd"), (1, "x"), (2, "x"):
        view.send("comment", path="4", text=text, edit=edit)
    for text in "abcd", "abc", "":
        view.send("undo")
        assert view.screen["pane"]["comment"] == text


def test_comments_are_listed_whole_until_they_are_enormous(board):
    view = board(f"4 {{{'a' * 3000}}} 4 {{{'b' * 90_000}}}")
    short, long = (each["text"] for each in view.screen["listing"]["entries"] if "text" in each)
    assert (short, long) == ("a" * 3000, "b" * 47_000 + "…")
    view.send("setPane", pane="edit")
    assert view.screen["pane"]["comment"] == "b" * 90_000


def test_the_editor_undoes_and_redoes(board):
    view, stages = board("4"), []
    view.send("edit")
    for kind, fields in [
        ("paint", {"column": 1, "row": 1, "disc": "C"}),
        ("setTilt", {"color": "gold", "held": False}),
        ("setVariant", {"variant": "classic"}),
    ]:
        stages.append([view.screen[name] for name in ("rows", "turn", "tilts")])
        view.send(kind, **fields)
    for stage in reversed(stages):
        view.send("undo")
        assert [view.screen[name] for name in ("rows", "turn", "tilts")] == stage
    assert not view.screen["canUndo"]
    view.send("redo")
    view.send("useEdit")
    assert "set the tilt switches" in view.screen["status"]
    assert "tilts=" not in view.screen["status"] + view.notices


def test_a_pasted_game_is_tried_again_against_the_oracle():
    home = Driver(t4.TiltFour())
    home.play("4")
    home.send("setTab", tab="analyse")
    home.send("paste", text="44532")
    home.send("tryAgain", index=4)
    assert (home.screen["opponent"], home.widget.moves) == ("perfect", "4453")
