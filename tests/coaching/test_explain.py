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
        ["A drop under a threat"],
        "Column 2 lets Gold win on the next move. It lands under a threat: Gold drops on top and "
        "makes four across row 2. Tilting left would have won for Coral in 11 moves.",
    ),
    (
        "633442L66677627",
        "L",
        "L4455342",
        ["A forced reply", "A double threat", "A tilt spent too early"],
        "Tilting left lets Coral win in 4 moves. Then Coral drops in column 4 and threatens four,"
        " so Gold must block on top. Then Coral drops in column 5 and threatens four, so Gold "
        "must block on top. Then Coral drops in column 3 and makes a double threat: four in "
        "column 2 or in column 6. Gold cannot stop both. Tilting left would break that trap, but "
        "Gold has spent the tilt too early. Column 4 would have won for Gold in 7 moves.",
    ),
    (
        "344535567733",
        "4",
        "44646",
        ["A double threat", "A drop under a threat"],
        "Column 4 wins for Coral in 3 moves, and no other move wins. It prepares a trap, so Gold "
        "does best to drop in column 4. Then Coral drops in column 6 and makes two threats in "
        "column 6, one on top of the other. Gold cannot stop both, even by tilting.",
    ),
    (
        "3441355514",
        "R",
        "R",
        ["A gapped row"],
        "Tilting right wins for Coral at once. As the gaps in row 2 close, Coral gets four in a "
        "line.",
    ),
    (
        "64772767",
        "6",
        "67",
        ["A four left unblocked", "A threat stopped"],
        "Column 6 lets Gold win on the next move. Gold was threatening four in column 7, and this"
        " move does not stop it. Column 7 would have lasted longer, though Gold can still force a"
        " win. It stops Gold's threat of four in column 7.",
    ),
    (
        "tilt ......./......./......./..C..../G.C..../CGGGC.G/GCCCGGC turn=coral tilts=both",
        "L",
        "L445",
        ["A double threat", "A tilt that makes four", "A tilt spent too early"],
        "Tilting left lets Gold win in 2 moves. Then Gold drops in column 4 and makes a threat of"
        " four in column 5. A block lets Gold make four by tilting left. Tilting left would break"
        " that trap, but Coral has spent the tilt too early. Column 6 would have won for Coral in"
        " 5 moves.",
    ),
    (
        "classic .C..CC./.CC.GG./CCGGGC./GGCCCGG/GCCGGGC/GCCCGGG turn=coral tilts=none",
        "4",
        "41431777",
        ["A forced reply"],
        "Column 4 holds the draw for Coral, and every other move loses. It stops Gold's threat of"
        " four in column 4. No other move avoids a four.",
    ),
    (
        "445R255511R233131162366221663667777777555555",
        "5",
        "544",
        ["A forced reply", "No safe drop"],
        "Column 5 wins for Coral in 2 moves, and no other move wins. Any other move would give "
        "Gold a four. It also leaves Gold with no safe drop: each one gives away a four.",
    ),
    (
        "4L453254256414",
        "7",
        "74",
        ["A four left unblocked", "A threat stopped"],
        "Column 7 lets Gold win on the next move. Gold was threatening four in column 4, and this"
        " move does not stop it. Tilting right would have lasted longer, though Gold can still "
        "force a win. It stops Gold's threat of four in column 4.",
    ),
    (
        "4R3226224433535335251555",
        "1",
        "11144232",
        ["A threat spoiled", "Odd and even threats"],
        "Column 1 lets Gold win in 11 moves. It fills the space under Coral's own threat in "
        "column 1. Gold blocks on top, and the threat is gone. Column 2 would have won for Coral "
        "in 8 moves. Now Coral has a threat in an even row, at column 4, row 6. Coral can answer "
        "every drop, mostly on top. Gold will run out of moves, and must give way by dropping "
        "under the threat.",
    ),
    (
        "4",
        "4",
        "44444355",
        ["Room for fours"],
        "Column 4 holds out as long as any move, but Coral can force a win in 14 moves. It lands "
        "where there is most room: this disc could be part of 9 fours. A disc in column 3 could be"
        " part of only 2. Column 3, for example, would let Coral win in 12 moves.",
    ),
    (
        "4435555",
        "5",
        "54L55664",
        [],
        "Column 5 lets Coral win in 9 moves, while column 4 would have won for Gold in 12 moves.",
    ),
]


@pytest.mark.parametrize(
    ("text", "move", "line", "ideas", "words"), EXAMPLES, ids=range(len(EXAMPLES))
)
def test_worked_examples(text, move, line, ideas, words):
    why = t4.explain(t4.Position.parse(text), move, seconds=None)
    assert (why.text, why.line[:8], why.ideas) == (words, line, ideas)
    assert {*map(type, why.ideas)} <= {str}


def test_with_no_reason_the_better_move_is_shown():
    why = t4.explain("4435555", 5, seconds=None)
    assert [mark.space for mark in why.marks if mark.color == "green"] == [(4, 3)]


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


def test_a_reply_that_threatens_twice_has_both_threats_named_and_marked():
    why = t4.explain("335", "1")
    assert "threatens four in column 2 or in column 6" in why.text
    assert {(2, 1), (6, 1)} <= {(*mark.space,) for mark in why.marks if isinstance(mark, t4.Ring)}
