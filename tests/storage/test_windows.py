"""Windows lets nobody remove or move a file that another has open."""

import tiltfour_widget as t4

from ..conftest import run_python
from ..helpers.driver import Driver

ELSEWHERE = """
    import tiltfour_widget as t4
    from tests.helpers.driver import Driver

    game = Driver(t4.Play(None))
    game.play("777")
    assert not game.notices, game.notices
    print(*sorted(row.moves for row in t4.my_games()))
"""


def test_two_widgets_here_and_one_in_another_process_all_save():
    first, second = Driver(t4.Play(None)), Driver(t4.Play(None))
    for game, moves in (first, "11"), (second, "22"), (first, "1"), (second, "2"):
        game.play(moves)
        assert game.notices == ""
    assert run_python(ELSEWHERE) == "111 222 777"
    first.play("1")
    assert (sorted(row.moves for row in t4.my_games()), first.notices) == (
        ["1111", "222", "777"],
        "",
    )


def test_the_file_can_be_moved_away_while_a_widget_is_open(home):
    game = Driver(t4.Play(None))
    game.play("44")
    (home / "progress.sqlite3").rename(home / "backup")
    game.play("5")
    assert [row.moves for row in t4.my_games()] == ["445"]
