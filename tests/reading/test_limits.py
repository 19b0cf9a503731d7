"""Nesting in lesson files, the size of a game in the widget, and benchmark sets."""

import pytest

import tiltfour_widget as t4
from tiltfour_widget.workshop.position_files import read_cases

from ..driver import Driver

STEP = 'title = "t"\n[[step]]\ntext = "x"\n'


@pytest.mark.parametrize(
    "text",
    [
        STEP + "a." * 16_000 + "a = 1",
        STEP + '"a" . ' * 900 + "a = 1",
        STEP + "[" + "a." * 900 + "a]",
        STEP + "a = " + "[" * 17 + "]" * 17,
        STEP + "a = " + "{a = " * 900,
    ],
    ids=lambda text: text[30:45],
)
def test_a_deeply_nested_lesson_is_refused(text):
    with pytest.raises(t4.LessonError, match=r"line 4: .* limit of 16"):
        t4.Lesson.parse(text)


@pytest.mark.parametrize("quote", ['"', "'", '"""', "'''"])
def test_dots_and_brackets_in_a_lessons_text_are_no_nesting(quote):
    words = "a." * 99 + "[{" * 99
    lesson = t4.Lesson.parse(f"# {words}\n" + STEP.replace('"x"', quote + words + quote))
    assert lesson.steps[0].text == words


def test_a_lesson_says_what_it_assumed_of_a_position():
    with pytest.warns(t4.NotationWarning, match="step 1: .*no tilt spent"):
        t4.Lesson.parse(f'{STEP}position = """{t4.Position.from_moves("4").diagram()}"""')


@pytest.mark.parametrize("letter", ["x", "é", "}", "\x01", "😀"])
def test_whatever_the_widget_holds_loads_again(tmp_path, letter):
    moves = "12345671234"
    view = Driver(t4.Analysis(moves))
    for length in 100_000, 1000, 1:
        for ply in range(len(moves) + 1):
            comment = view.widget._board.study.find(moves[:ply]).comment
            view.send("comment", path=moves[:ply], text=(comment + letter * length)[:100_000])
    view.send("comment", path="1", text="\ud800")
    view.send("setPane", pane="share")
    (tmp_path / "game.t4").write_bytes(view.screen["pane"]["game"].encode())
    assert t4.Game.load(tmp_path / "game.t4") == view.widget.game
    assert (tmp_path / "game.t4").stat().st_size > 600_000
    view.widget.close()


def test_a_full_game_takes_no_more_moves_and_a_larger_one_is_not_opened():
    game = t4.Game("4")
    game.root.comment = "x" * (1_000_000 - len(str(t4.Game.parse("{x} 4"))) + 1)
    view = Driver(t4.Analysis(game))
    view.send("move", move="4")
    assert (view.widget.game, "limit of 1,000,000" in view.notices) == (game, True)
    game.root.comment += "x"
    with pytest.raises(t4.NotationError, match="could not be saved and loaded again"):
        view.widget.game = game
    view.widget.close()


def test_a_benchmark_set_may_have_a_header_comments_and_commas(tmp_path):
    (path := tmp_path / "set.csv").write_text(
        'Set 1, 2026\n# 2 positions\nmoves,score\n"445566",18  # at once\n,\n4455;-3\n'
    )
    assert [(case.moves, case.plies) for case in read_cases(path)] == [("445566", 1), ("4455", 34)]


@pytest.mark.parametrize(
    "line", ["445566 19", "44 20", "4 -21", "445566 -19", "44 win 3", "44 win 99"]
)
def test_an_impossible_value_is_refused(tmp_path, line):
    (path := tmp_path / "set").write_text(line)
    with pytest.raises(ValueError, match=r"line 1: a .* (is impossible|cannot take)"):
        read_cases(path)
