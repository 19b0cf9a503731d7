"""What a lecturer takes from a results site."""

import csv

import pytest

import tiltfour_widget as t4
from tiltfour_widget.support.spreadsheets import csv_file

from ..helpers.bots import first, write

NAMES = ["=1+1", "Zoë, 王"]


def rows_of(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return [*csv.DictReader(file)]


@pytest.fixture(scope="module")
def league(tmp_path_factory):
    folder = tmp_path_factory.mktemp("class")
    players = t4.load_bots(write(folder / "bots", broken=f"open({str(folder / 'x.txt')!r})"))
    players |= dict.fromkeys(NAMES, first) | {"fails": lambda _: 1 / 0}
    result = t4.tournament(players, 2, openings=[""], progress=False)
    return result, result.to_site(folder / "site").parent


def test_equal_scores_share_a_rank_and_every_entry_has_a_row(league):
    result, site = league
    assert [row.rank for row in result.standings] == [1, 1, 3, None]
    rows = rows_of(site / "standings.csv")
    assert [(row["rank"], row["player"], row["score"]) for row in rows] == [
        ("1", "'=1+1", "0.75"),
        ("1", "Zoë, 王", "0.75"),
        ("3", "fails", "0.0"),
        ("", "broken", ""),
    ]
    assert rows[3]["flag"].endswith("No such file or directory: '…/x.txt'")
    assert (site / "standings.csv").read_bytes().startswith(b"\xef\xbb\xbfrank,player,")


def test_each_game_has_a_row_whose_moves_read_back(league):
    result, site = league
    rows = rows_of(site / "games.csv")
    assert [row["moves"].replace(" ", "") for row in rows] == [a.moves for a in result.records]
    assert {row["forfeit"][:34] for row in rows} == {"", "fails: It raised ZeroDivisionError"}


def test_a_forfeit_is_a_result_in_the_games_file(league):
    result, site = league
    wanted = ["1-0" if row.winner == row.coral else "0-1" for row in result.records]
    words = (site / "games.t4").read_text("utf-8").split()
    assert [word for word in words if word in ("1-0", "0-1", "*")] == wanted
    assert [game.tags.get("Result") for game in t4.Game.load_all(site / "games.t4")] == [
        text if row.reason == "forfeit" else None
        for text, row in zip(wanted, result.records, strict=True)
    ]


@pytest.mark.parametrize("text", ["=A1", "+1", "-1", "@x", " =1", "\t=1", "007", "1-2", "1e5"])
def test_text_stays_text(text):
    assert csv_file(["a", "b"], [[text, -1.5]]).endswith(f"'{text},-1.5\r\n".encode())


def test_no_formula_begins_after_a_semicolon():
    assert csv_file(["a"], [["x;=1"]]).endswith(b"x;'=1\r\n")
