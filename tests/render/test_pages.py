"""What `game.to_html()`, `puzzle.to_html()` and a `Game` in a cell hold."""

import base64
import json
import re
import zlib
from html.parser import HTMLParser
from itertools import product

import pytest
from IPython.core.formatters import DisplayFormatter

import tiltfour_widget as t4
from tiltfour_widget.puzzles import page as puzzle_scripts
from tiltfour_widget.rules.tree import play_all

from ..helpers import games
from ..helpers.driver import Driver
from ..helpers.games import ANNOTATED
from ..oracle import reference

WIN_IN_3 = "tilt ......./......./C.....C/GG....G/GGC..CG/CCG.CGG/CCGCCGC turn=coral tilts=coral"
WIN_IN_5 = "tilt .C...../.G...../.C...../.G...../.GC..../CGGC.../GCGC.C. turn=gold tilts=both"
DAILY = t4.daily_puzzles("2027-01-01")


def script_in(page):
    return json.loads(zlib.decompress(base64.b64decode(re.search('data-script="(.*?)"', page)[1])))


def values_in(page):
    return {frame["path"]: frame["value"] for frame in script_in(page)["frames"]}


def elements_in(page):
    parser, tags = HTMLParser(), []
    parser.handle_starttag = lambda tag, _: tags.append(tag)
    parser.feed(page)
    return tags


def state_of(position):
    columns = ("".join(each).replace(".", "")[::-1] for each in zip(*position.rows(), strict=True))
    tilts = "".join(sorted(color.label[0] for color in position.tilts))
    height, turn = position.variant.height, position.turn.label[0]
    return reference.State(tuple(columns), height, turn, tilts, None)


def test_pages_are_small_and_repeat():
    for make in games.ordinary().to_html, DAILY[4].to_html:
        assert len(make().encode()) < 60_000
        assert make() == make()
    assert len(script_in(games.large().to_html())["frames"]) == 1000


def test_a_page_has_the_names_and_the_result():
    page = t4.Game.parse(ANNOTATED).to_html()
    assert "<div>Ada v Robo. Gold wins: four up column 5.</div>" in page
    assert script_in(page)["heading"] == "Event: Club night"
    assert set(values_in(page).values()) == {""}
    assert 'http-equiv="Content-Security-Policy" content="default-src \'none\';' in page


def test_names_and_comments_stay_text():
    page = games.hostile().to_html()
    assert page.isascii()
    assert elements_in(page) == elements_in(t4.Game("44").to_html())
    first = script_in(page)["frames"][0]
    assert first["comment"] == first["seats"]["coral"]["name"] == games.HOSTILE_AS_SHOWN


def test_values_agree_with_the_reference_in_variations_too():
    start = DAILY[4].position
    game, solver = t4.Game(start=start), start.turn.label
    right = game.root.play(DAILY[4].solutions[0])
    replies = [right.play(move) for move in right.position.legal_moves]
    values = values_in(game.to_html(values=True, seconds=None))
    assert values[""] == f"Best play: {solver} wins in 2 moves."
    for node in replies:
        wins = not node.position.outcome and reference.winning_moves(state_of(node.position), 1)
        assert values[node.moves] == (f"Best play: {solver} wins in 1 move." if wins else "")


def test_an_estimate_is_never_shown():
    start = t4.Position.from_rows(["." * 7] * 6 + ["CG...GC"], tilts="none")
    page = t4.Game("1", start).to_html(values=True, seconds=0)
    assert set(values_in(page).values()) == {"Best play: not proved."}


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"seconds": -1}, "0 or more"),
        ({"seconds": "1"}, "a number"),
        ({"values": 1}, "or False"),
    ],
)
def test_bad_options_are_refused(options, words):
    with pytest.raises((TypeError, ValueError), match=words):
        t4.Game("4").to_html(**options)


def test_a_game_in_a_cell_is_html_and_its_repr():
    shown, _ = DisplayFormatter().format(t4.Game("44L"))
    assert shown.keys() == {"text/plain", "text/html"}
    assert shown["text/plain"] == "<Game '44L'>"
    assert [*values_in(shown["text/html"])] == ["", "4", "44", "44L"]


def test_a_vast_game_in_a_cell_is_a_still_picture():
    game = t4.Game()
    for moves in product("1234567", repeat=5):
        play_all(game.root, moves)
    assert elements_in(game._repr_html_()) == ["img"]


@pytest.mark.parametrize(
    ("position", "moves"),
    [
        *[(puzzle.position, 2) for puzzle in DAILY[1:]],
        (t4.Position.parse(WIN_IN_3), 3),
        (t4.Position.from_moves("4455", "classic"), 2),
        (t4.Position.from_moves("121212"), 1),
    ],
)
def test_every_branch_of_a_puzzle_agrees_with_the_reference(position, moves):
    script = script_in(t4.Puzzle(position, ()).to_html())
    assert script["title"].startswith(f"Win in {moves} ")

    def check(stage, state, left):
        turn, right = script["turns"][stage["turn"]], reference.winning_moves(state, left)
        assert "".join(turn["tries"]) == reference.legal_moves(state)
        assert "".join(stage["boards"][-1]["legal"]) == reference.legal_moves(state)
        assert turn["solution"] in right
        for move, then in turn["tries"].items():
            after = state
            assert then["boards"][0]["last"]["move"] == move
            for board in then["boards"]:
                after = reference.play(after, board["last"]["move"])
                assert "\n".join(board["rows"]) == reference.diagram(after)
            has_won = after.result == state.turn
            assert then["state"] == ("solved" if has_won else "open" if move in right else "failed")
            if then["state"] == "open":
                check(then, after, left - 1)
            elif not has_won:
                assert then["remark"]
                assert left == 1 or not reference.winning_moves(after, left - 1)

    check(script["start"], state_of(position), moves)


def test_a_puzzle_answers_as_the_widget_does():
    turn = script_in(DAILY[4].to_html())["turns"][0]
    widget = Driver(t4.Puzzles("2027-01-01"))
    widget.send("setPuzzle", index=4)
    for hint in turn["hints"]:
        assert widget.screen["hintLabel"] == hint["label"]
        widget.send("hint")
        widget.wait()
        assert widget.screen["remark"] == hint["text"]
    for move, stage in turn["tries"].items():
        widget.send("retry")
        widget.play(move)
        assert widget.screen["board"]["rows"] == stage["boards"][-1]["rows"]
        for part in "state", "status", "remark":
            assert widget.screen[part] == stage[part]


def test_the_source_does_not_show_the_solution():
    page = DAILY[4].to_html()
    assert script_in(page)["turns"][0]["hints"][-1]["text"] not in page


def test_a_win_in_five_fits_unless_it_has_too_many_ways(monkeypatch):
    puzzle = t4.Puzzle(t4.Position.parse(WIN_IN_5), ())
    assert script_in(puzzle.to_html())["title"] == "Win in 5 (tilts allowed)"
    monkeypatch.setattr(puzzle_scripts, "_MOST_TURNS", 3)
    with pytest.raises(ValueError, match="too many right answers"):
        puzzle.to_html()


@pytest.mark.parametrize(
    ("position", "solutions", "words"),
    [
        (4455, (), "in quotes"),
        (t4.Position.from_moves("121212"), None, "tuple of moves"),
        (t4.Position.from_moves("121212"), (9,), "not a move"),
        (t4.Position.from_moves("121212"), (5,), "column 5 is not a solution"),
        (t4.Position.from_moves("1212121"), (), "Coral wins on this board"),
        (t4.Position.from_moves("4"), (), "With best play, Coral wins"),
        (t4.Position(), (), "at most 7 moves, and this one takes 15"),
    ],
)
def test_what_is_no_puzzle_is_refused(position, solutions, words):
    with pytest.raises((TypeError, ValueError), match=words):
        t4.Puzzle(position, solutions).to_html()
