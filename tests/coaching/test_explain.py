"""`t4.explain`, by worked examples."""

import pytest

import tiltfour_widget as t4
from tiltfour_widget.coaching.reasons import account_of
from tiltfour_widget.engine.engine import Engine
from tiltfour_widget.engine.limits import Limits
from tiltfour_widget.render.pictures.marks import spaces_of
from tiltfour_widget.render.pictures.svg import html_image

EXAMPLES = [
    (
        "5L74335411536331",
        "2",
        "22",
        "Column 2 lets Gold win on the next move, while tilting left would have won for Coral "
        "in 11 moves. This is a drop under a threat: Gold drops on top and makes four across "
        "row 2.",
    ),
    (
        "633442L66677627",
        "L",
        "L4455342",
        "Tilting left lets Coral win in 4 moves, while column 4 would have won for Gold in 7 "
        "moves. Coral keeps threatening four with a drop in column 4 (Gold must block on top), "
        "then a drop in column 5 (Gold must block on top). Then Coral drops in column 3, which "
        "makes a double threat: four in column 2 or in column 6, and Gold cannot stop both.",
    ),
    (
        "344535567733",
        "4",
        "44646",
        "Column 4 wins for Coral in 3 moves, and no other move wins. It prepares a trap, and "
        "Gold does best to drop in column 4. Then Coral drops in column 6, which makes two "
        "threats in column 6, one on top of the other, and Gold cannot stop both, even by "
        "tilting.",
    ),
    (
        "3441355514",
        "R",
        "R",
        "Tilting right wins for Coral at once. As the gaps in row 2 close, Coral gets four in a"
        " line.",
    ),
    (
        "64772767",
        "6",
        "67",
        "Coral was already lost against best play, though column 7 would have lasted longer: "
        "after column 6, Gold wins on the next move. Gold was threatening four in column 7, and"
        " this move does not stop it.",
    ),
    (
        "tilt ......./......./......./..C..../G.C..../CGGGC.G/GCCCGGC turn=coral tilts=both",
        "L",
        "L445",
        "Tilting left lets Gold win in 2 moves, while column 6 would have won for Coral in 5 "
        "moves. Now Gold drops in column 4, which makes a threat of four in column 5, where a "
        "block would allow four by tilting left. The tilt was spent too early: tilting left "
        "would break that trap, but Coral has no tilt left.",
    ),
    (
        "classic .C..CC./.CC.GG./CCGGGC./GGCCCGG/GCCGGGC/GCCCGGG turn=coral tilts=none",
        "4",
        "41431777",
        "Column 4 holds the draw for Coral, and every other move loses. The move is forced: "
        "Gold was threatening four in column 4, and nothing else holds. Gold must now take "
        "care, as only column 1 holds the draw.",
    ),
    (
        "445R255511R233131162366221663667777777555555",
        "5",
        "544",
        "Column 5 wins for Coral in 2 moves, and no other move wins. Any other move would give "
        "Gold a four. It also leaves Gold with no safe drop: each one gives away a four.",
    ),
    (
        "767455775",
        "1",
        "14544444325553321232",
        "Column 1 lets Coral win in 10 moves, while column 5 would have won for Gold in 10 "
        "moves. No short reason was found, but the turning point of the best line is Coral's "
        "9th move from here, when a drop in column 2 makes a double "
        "threat: four in column 2 or in column"
        " 3.",
    ),
]


@pytest.mark.parametrize(("text", "move", "line", "words"), EXAMPLES, ids=range(len(EXAMPLES)))
def test_worked_examples(text, move, line, words):
    why = t4.explain(t4.Position.parse(text), move, seconds=None)
    assert (why.text, why.line) == (words, line)


def test_the_marks_show_the_disc_the_four_and_the_better_move():
    position = t4.Position.from_moves("5L74335411536331")
    why = t4.explain(position, 2, seconds=None)
    found = [(getattr(mark, "style", "arrow"), mark.color, *spaces_of(mark)) for mark in why.marks]
    assert found == [
        ("disc", "coral", (2, 1)),
        ("filled", "gold", (2, 2)),
        ("dashed", "white", (1, 2)),
        ("dashed", "white", (3, 2)),
        ("dashed", "white", (4, 2)),
        ("arrow", "green", (3, 7), (1, 7)),
    ]
    assert t4.Board(position, marks=why.marks).marks == why.marks
    shown = why._repr_mimebundle_()
    drawing = position.to_svg(coordinates=True, marks=why.marks)
    assert html_image(drawing, position.caption()) in shown["text/html"]
    assert why.text in shown["text/html"]
    assert shown["text/plain"] == f"{position.diagram()}\n{why.text}\nLine: 22"


def test_with_no_time_it_still_sees_a_four_and_admits_what_it_has_not_proved(unsolved):
    opening = t4.Position.from_moves("1LR12121")
    assert "this move does not stop it" in t4.explain(opening, "7", seconds=0).text
    assert "is not proved" in t4.explain(t4.Position.from_moves(unsolved), "2", seconds=0).text


@pytest.mark.parametrize(
    ("position", "move", "seconds", "error", "words"),
    [
        (4453, "4", 1, TypeError, "expected moves, a Position or a Game"),
        ("4453L", "8", 1, t4.IllegalMoveError, "8"),
        (t4.Position(), "L", 1, t4.IllegalMoveError, "an empty board cannot be tilted"),
        (t4.Position(), "44", 1, t4.IllegalMoveError, "'44' is not a move"),
        (t4.Position.from_moves("4", "classic"), "L", 1, t4.IllegalMoveError, "has no tilts"),
        (t4.Position.from_moves("1212121"), "4", 1, t4.IllegalMoveError, "Coral has won"),
        (t4.Position(), "4", -1, ValueError, "seconds must be 0 or more"),
    ],
)
def test_bad_input_is_refused(position, move, seconds, error, words):
    with pytest.raises(error, match=words):
        t4.explain(position, move, seconds)


def test_without_threads_no_step_searches_for_long():
    engine = Engine(has_threads=False).separate(table_megabytes=16)
    position = t4.Position.from_moves("1LR7")
    steps = account_of(engine, position, t4.Move("2"), Limits(nodes=200_000))
    visited = [0]
    for _ in steps:
        visited.append(engine.nodes)
    assert visited[-1] > 200_000
    assert len(visited) > visited[-1] / 20_000
