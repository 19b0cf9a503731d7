"""No word or sign that bears on a game is passed over, and a file is read in one way throughout."""

import base64
import json
import random
import re
from pathlib import Path

import pytest

import tiltfour_widget as t4
from tiltfour_widget import Game, Position
from tiltfour_widget.cli.commands import main
from tiltfour_widget.rules.tree import walk

from ..conftest import ROOT
from ..helpers.driver import Driver
from . import writers
from .outcome import check, outcome
from .writers import drawn, numbers

REPORTED = Path(__file__).with_name("reported")
EXPECTED = json.loads((REPORTED / "expected.json").read_text(encoding="utf-8"))
TILT = Position.from_moves("4453")
SPENT = Position.from_rows(TILT.rows(), tilts="none")
EITHER = Position.from_moves("45", "classic")  # either side could have started
STACKED = Position.from_moves("44", "classic")
TURNED = Position.from_rows(["......."] * 5 + ["C......", "G......"], tilts="none")
PGN = '[Event "Club night"]\n'


def short(value):
    return repr(value)[-30:]


@pytest.mark.parametrize("name", EXPECTED)
def test_a_reported_file(name):
    games, said = outcome(Game.load_all, REPORTED / name)
    expected = EXPECTED[name]
    if "boards" in expected:
        assert ["/".join(game.position.rows()) for game in games] == expected["boards"]
    elif "lines" in expected:
        ends = [node.moves for node in walk(games[0].root) if not node.children]
        assert ends == expected["lines"]
    else:
        assert (games, expected["refused"] in said) == (None, True)


@pytest.mark.parametrize("read", [Game.parse, Position.from_moves])
@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("4 4 tilt 5 3", "character 5: 'tilt' needs a direction"),
        ("4453\nGold tilts", "needs a direction"),
        ("4 4 tilt\n5 3", "needs a direction"),
        ("4 4 tilt left tilt 5", "needs a direction"),
        ("4 4 tilt resigns", "needs a direction"),
        ("Coral: 4, Gold tilts, Coral: 5", "needs a direction"),
        ("4 4 drop left", "'drop' needs a column"),
        ("1 - 4\n2 - 4\n3 - 5", "line 2, .* seems to count the moves"),
        ("1 - 4 4, 2 - 5 3", "seems to count the moves"),
        ("Moves:\n1 -> 4\n2 -> left\nGold resigns", "seems to count the moves"),
        ("1 44\n2 53\n3 66", "seems to count the moves"),
        ("4 4 -- 5", "cannot pass"),
        ("4,,5", "cannot pass"),
        ("1. 4 - 2. 5 3", "is one left out"),
        ("1. 4 4 2. ... 5", "it is Coral's turn"),
    ],
    ids=short,
)
def test_a_move_is_neither_lost_nor_made_up(read, text, cause):
    found, said = outcome(read, text)
    assert (found, bool(re.search(cause, said))) == (None, True), said


@pytest.mark.parametrize(
    ("text", "moves", "warning"),
    [
        ("4, 4; 5-3 left", "4453L", ""),
        ("4 4 left tilt, tilt right, drop 5", "44LR5", ""),
        ("1 - 4 - 2 - 4 - 3 - 5", "142435", ""),
        ("Moves: 4,4,5,,\n3,,,", "4453", ""),
        ("4453 -- Gold resigns", "4453", ""),
        ("1. 4 2. 4 3. 5 (3. 3 3) 4. 3", "4453", ""),
        ("Tilt Four, game 2\n445\nGold to move, tilts=both", "445", ""),
        ("1 - 4", "14", "could count it"),
        ("4,1 4,2 5,1", "414251", "a column and a row"),
        ("4 4 -1", "441", "minus sign"),
        ("4 4 5 3 2-1", "445321", "could be a score"),
        ("4 4 5 x2", "4452", "name of the player"),
        ("4-4 5-3 2-1", "445321", ""),
        ("4 4 tilt (L)", None, "needs a direction"),
        ("4453\nboth tilts used", "4453", "line 2 was left out .* 'tilts'"),
        ("4453\ntilts=none", None, "does not fit the game"),
        ("4453\nGold to move", "4453", "says that Gold is to move"),
        ("4453\nthen he took back his move", "4453", "'took back'"),
        ("zero-based\n3342", "3342", "'zero'"),
        ('[Tilts "none"]\n44', "44", "the tag Tilts was kept as text"),
        ('{"moves": [3, 3], "zero_based": true}', "33", "does not change"),
        ('{"moves": [3, 3], "zero_based": false}', "33", ""),
        ('[{"column": 4}, {"column": 4, "tilt": "left"}]', "44", "the key 'tilt'"),
        ("ply,column,tilt\n1,4,\n2,4,\n3,,left", "44", "the column 'tilt'"),
        (PGN + "1. 4 4; 2. 5 3", "4453", ""),
        (PGN + "1. 4 4 ; not 5\n2. 3 3", "4433", "read as a comment"),
        (PGN + "1. 4 4 ; 5 3", "4453", "read as moves"),
        (PGN + r"1. 4 {C:\} 4", "44", "end of a comment"),
    ],
    ids=short,
)
def test_words_and_signs_are_read_or_said(text, moves, warning):
    game, said = outcome(Game.parse, text)
    check(game and game.moves, said, moves, warning)


@pytest.mark.parametrize("form", [writers.plain, writers.numbered, writers.in_words])
def test_a_tilt_without_its_direction_is_never_dropped_in_silence(form):
    dice = random.Random(form.__name__)
    for _ in range(100):
        text = form(Game(f"44L{dice.choice(['', '5', '53'])}"), dice)
        text = re.sub("tilt left|L", dice.choice([" tilt ", " tilts ", " Tilted "]), text)
        assert outcome(Game.parse, text).value is None, text


@pytest.mark.parametrize("comment", ["\\", "a \\} 5 {b", "{a} and {b}", "} {", "; 5", "-- $1 tilt"])
def test_our_own_files_keep_their_comments(comment):
    game = Game("4453", tags={"Tilts": comment})
    for node in walk(game.root):
        node.comment = comment
    assert Game.parse(str(game)) == game


BOARDS = [
    TILT.diagram(),
    str(numbers(TILT)),
    ",".join(map(str, numbers(TILT).ravel())),
    json.dumps({"board": numbers(TILT).tolist()}),
]


@pytest.mark.parametrize("board", BOARDS, ids=["grid", "array", "row", "object"])
def test_every_form_of_board_obeys_or_refuses_a_line_on_the_tilts(board):
    assert Position.parse(f"{board}\ntilts=none") == SPENT
    for line in "both tilts used", "tilts: both used", "spent tilts: none", "Gold has tilted":
        found, said = outcome(Position.parse, f"{board}\n{line}")
        assert (found, "write a line tilts=" in said) == (None, True), said


@pytest.mark.parametrize(
    ("text", "wanted", "warning"),
    [
        (drawn(STACKED, ".OX"), STACKED, "the board shows that O started"),
        (drawn(STACKED, ".YR"), STACKED, ""),
        (drawn(EITHER), EITHER, ""),
        (".......\n" * 5 + "X......\nO......\ntilts=none", TURNED, ""),
        (drawn(EITHER, ".OX") + "\nO to move\nX started", None, "it is Coral's turn"),
        (f"Player 2 to move\n{numbers(EITHER) * 2 % 3}", EITHER, ""),
    ],
    ids=short,
)
def test_who_started(text, wanted, warning):
    check(*outcome(Position.parse, text), wanted, warning)


SWAPPED = drawn(EITHER, ".OX")
SWAPPED_ROWS = [[*row] for row in SWAPPED.split()]


@pytest.mark.parametrize(
    "board",
    [
        SWAPPED,
        repr(SWAPPED_ROWS),
        drawn(EITHER, ".OX", ",", between=","),
        json.dumps({"board": SWAPPED_ROWS}),
        json.dumps({"board": SWAPPED}),
    ],
    ids=["grid", "list", "row", "object", "grid in an object"],
)
def test_every_form_of_board_obeys_or_doubts_a_line_on_the_turn(board):
    for line in "O to move", "O started":
        assert Position.parse(f"{board}\n{line}") == EITHER
    assert "may say who started" in outcome(Position.parse, f"{board}\nX went second").said


@pytest.mark.parametrize("board", [SWAPPED, SWAPPED_ROWS], ids=["grid", "list"])
@pytest.mark.parametrize("key", ["turn", "first"])
def test_an_objects_keys_count_as_those_lines(board, key):
    assert Position.parse(json.dumps({"board": board, key: "O"})) == EITHER


@pytest.mark.parametrize("board", [TILT.diagram(), TILT.rows()], ids=["grid", "list"])
def test_an_objects_tilts_are_named_as_in_a_line(board):
    for tilts, wanted in ("None", SPENT), ([], SPENT), (["coral", "gold"], TILT):
        assert Position.parse(json.dumps({"board": board, "tilts": tilts})) == wanted
    text = json.dumps({"board": board, "tilts": "both used"})
    assert "tilts must be both" in outcome(Position.parse, text).said
    text = json.dumps({"board": board, "tilts": "both"}) + "\ntilts=none"
    assert "says twice who holds a tilt" in outcome(Position.parse, text).said


def test_the_side_that_started_is_never_taken_to_be_unable_to():
    dice = random.Random(1)
    for _ in range(200):
        position = writers.random_game(dice, "classic").position
        assert Position.parse(drawn(position)) == position


@pytest.mark.parametrize(
    "write",
    [
        lambda rows: "\n".join(map(" ".join, rows)) + "\n",
        lambda rows: ",".join(cell for row in rows for cell in row),
        lambda rows: json.dumps([[*map(int, row)] for row in rows]),
    ],
    ids=["grids", "rows", "lists"],
)
@pytest.mark.parametrize(
    ("moves", "symbols", "way", "warning"),
    [
        (["45", "44"], ["0", "2", "1"], 1, "another board shows that 2 started"),
        (["111111222222", "45"], ["0", "1", "2"], -1, "upside down"),
        (["445", "4", "45"], ["-1", "0", "1"], 1, "'-1' was read as an empty space"),
    ],
)
def test_the_boards_of_a_file_are_read_alike(tmp_path, write, moves, symbols, way, warning):
    wanted = [Position.from_moves(each, "classic") for each in moves]
    boards = (
        [[symbols[".CG".index(cell)] for cell in row] for row in each.rows()[::way]]
        for each in wanted
    )
    (path := tmp_path / "boards").write_text("\n".join(map(write, boards)))
    games, said = outcome(Game.load_all, path)
    check(games and [game.position for game in games], said, wanted, warning)


@pytest.mark.parametrize("row", ["#DIV/0!" + ",0" * 41, "N/A" + ",0" * 41, "-," * 41 + "-"])
def test_a_row_that_is_no_board_is_neither_skipped_nor_read(tmp_path, row):
    board = ",".join(map(str, numbers(EITHER).ravel()))
    (path := tmp_path / "boards.csv").write_text(f"{board}\n{row}\n{board}")
    games, said = outcome(Game.load_all, path)
    assert (games, "line 2: " in said) == (None, True)


def test_a_lesson_opened_as_a_game_is_called_a_lesson(capsys):
    for lesson in (ROOT / "tiltfour_widget/lessons/basics").iterdir():
        assert "this is a lesson" in outcome(Game.load, lesson).said
    path = ROOT / "tests/stored/lesson-1.toml"
    text, said = path.read_text(encoding="utf-8"), []
    said += [outcome(read, text).said for read in (Position.parse, Game, t4.Analysis)]
    main(["solve", str(path)])
    said.append(capsys.readouterr().err)
    view, data = Driver(t4.Analysis()), base64.b64encode(path.read_bytes()).decode()
    view.send("paste", text=text)
    said.append(view.notices)
    view.send("openFile", base64=data)
    said.append(view.notices)
    view.widget.close()
    assert ["is a lesson, not a game" in each for each in said] == [True] * 6


@pytest.mark.parametrize("text", [str(Game("4453")), "4453", "1. 4 4 2. 5", TILT.diagram(), PGN])
def test_a_game_opened_as_a_lesson_is_called_a_game(text):
    with pytest.raises(t4.LessonError, match="this is a game, not a lesson"):
        t4.Lesson.parse(text)
    view = Driver(t4.Tutorial())
    view.send("openFile", base64=base64.b64encode(text.encode()).decode())
    assert "is a game, not a lesson" in view.notices
    view.widget.close()


def test_a_comment_may_quote_a_lesson_and_a_broken_lesson_is_no_game():
    assert Game.parse("44 {\n[[step]]\n} 5").moves == "445"
    with pytest.raises(t4.LessonError, match="not valid TOML"):
        t4.Lesson.parse("title = My lesson\n4453")
