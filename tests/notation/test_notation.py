from contextlib import nullcontext

import pytest

import tiltfour_widget as t4
from tiltfour_widget import Position
from tiltfour_widget.cli.commands import main

from .outcome import outcome

POSITION = Position.from_moves("4453")
ROWS = POSITION.rows()


@pytest.mark.parametrize(
    "text",
    [
        " 4, 4, 5, 3, l ",
        "4;4;5;3;left",
        "4-4-5-3-L",
        "1. 4 4 2. 5 3 3. L",
        "4 4 5 3 L *",
        "\uff14\uff14\uff15\uff13\uff2c",
        "\ufeff44\r\n53\r\nL\r\n",
        "My best game\n\n4453L",
        "4453L".encode("utf-16"),
    ],
)
def test_moves_as_people_type_them(text):
    assert Position.parse(text) == POSITION.play("L")


@pytest.mark.parametrize(
    "text",
    [
        POSITION.diagram(),
        POSITION.diagram().lower(),
        POSITION.diagram().replace("...", "…"),
        "\n".join(f"|{row}|".replace(".", " ") for row in ROWS),
        f"{POSITION.diagram()}\n{POSITION.caption()}",
        f"Tilts: Coral, Gold\nCoral to move\n{POSITION.diagram()}",
        POSITION.diagram().replace("C", "X").replace("G", "O"),
        "\r\n".join(" ".join(row) for row in [*ROWS, "1234567"]),
        "Puzzle one\n" + "\n".join(f"|{'|'.join(row)}|".replace(".", " ") for row in ROWS),
    ],
)
def test_diagrams_as_people_type_them(text):
    with (
        nullcontext()
        if "Tilts" in text
        else pytest.warns(t4.NotationWarning, match="no tilt spent")
    ):
        assert Position.parse(text) == POSITION


def test_six_rows_mean_classic():
    assert Position.parse("\n".join(ROWS[1:])) == Position.from_moves("4453", "classic")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("440", "character 3: there is no column 0: columns count from 1"),
        ("44\n58", "line 2, character 2: there is no column 8"),
        ("44x", "'x' is not a move"),
        ("4. 5. 3", "reads as a move number"),
        (".......\n" * 5 + "C......\n.G.....", "column 1, row 2 is floating"),
        (".......\n" * 6 + "CCC....", "no game reaches 3 Coral and 0 Gold"),
        (".......\n" * 6 + "CC.....", "need a spent tilt"),
        (".......\n" * 6 + "CG....", "line 7: a row has 7 spaces, not 6"),
        ("....\n" + "\n".join(ROWS[1:]), "line 1: a row has 7 spaces, not 4"),
        (f"Gold to move\n{POSITION.diagram()}", "it is Coral's turn, not Gold's"),
        ("4" * 1_000_001, "longer than the limit"),
        (b"44\x81", "not UTF-8, Windows-1252, or UTF-16"),
        ("44".encode("utf-16-le"), "UTF-16 with a byte order mark"),
        ("44".encode("utf-16")[:-1], "UTF-16 with a byte order mark"),
    ],
    ids=lambda value: repr(value)[:30],
)
def test_bad_text_names_the_cause(text, cause):
    with pytest.raises(t4.NotationError, match=cause):
        Position.parse(text)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("comment", ["é", "Zoë", "½ €", "“a”", "coding: utf-7", "│\x1b", "好4Ä4○"])
def test_a_short_file_is_read_in_its_own_encoding(encoding, comment):
    data = f"4{{{comment}}}".encode(encoding, "ignore")
    game, said = outcome(t4.Game.parse, data)
    assert game == t4.Game.parse(data.decode(encoding))
    assert ("Windows-1252" in said) == (encoding == "cp1252" and not data.isascii())


def test_a_lesson_may_be_windows_1252():
    with pytest.warns(t4.NotationWarning, match="Windows-1252"):
        lesson = t4.Lesson.parse('title = "Leçon"\n[[step]]\ntext = "x"'.encode("cp1252"))
    assert lesson.title == "Leçon"


def test_a_list_of_openings_may_be_utf_16(tmp_path, capsys):
    (path := tmp_path / "openings.txt").write_text("44\n1212121\n", encoding="utf-16")
    for name in "ada", "bob":
        (tmp_path / f"{name}.py").write_text("def play(position):\n    return 1\n")
    assert main(["tournament", str(tmp_path), "--openings", str(path)]) == 2
    assert "line 2: the game is over after 1212121" in capsys.readouterr().err
