"""Each sample file, and a few of them by every way in."""

import base64
import json
import re
from itertools import product
from pathlib import Path

import pytest

import tiltfour_widget as t4
from tiltfour_widget.cli.commands import main

from ..helpers.driver import Driver
from .outcome import Outcome, outcome

INPUTS = Path(__file__).with_name("inputs")
EXPECTED = json.loads((INPUTS / "expected.json").read_text(encoding="utf-8"))
# What must be said, wherever `expected.json` has an assumption or an ambiguity.
SAID = {
    "date-title-1.txt": "first line may be a date",
    "labelled-3.txt": "there is no column 8",
    "named-moves-1.txt": "first line holds moves",
    "o-first-3.txt": "O has one disc more, so O started",
    "pons-line-1.txt": "last number was read as a score",
    "position-list-1.txt": "2 lines of moves .* wrapped, but could be one position a line",
    "two-games-1.t4": "holds 2 games",
    "upside-down-1.txt": "row 0 is the floor",
}


def load(path, variant, _):
    game, said = outcome(t4.Game.load, path, variant)
    return Outcome(game and game.position.rows(), said)


def parse(path, variant, _):
    position, said = outcome(t4.Position.parse, path.read_text(encoding="utf-8"), variant)
    return Outcome(position and position.rows(), said)


def share(path, variant, _):
    view = Driver(t4.Analysis())
    data = base64.b64encode(path.read_bytes()).decode()
    view.send("openFile", base64=data, isClassic=variant == "classic")
    found = Outcome(view.screen["board"]["rows"], view.notices)
    view.widget.close()
    return found


def solve(path, variant, capsys):
    main(["solve", str(path), "--seconds", "0", *["--variant", variant] * bool(variant)])
    printed = capsys.readouterr()
    return Outcome(re.findall(r"(?m)^[CG.]{7}$", printed.out), printed.err)


@pytest.mark.parametrize(
    ("way", "name"),
    [*product([load], EXPECTED), *product([parse, share, solve], [*SAID, "emoji-1.txt"])],
)
def test_a_sample_reads_as_expected(capsys, way, name):
    expected = EXPECTED[name]
    rows, said = way(INPUTS / name, expected.get("given"), capsys)
    if "rows" in expected:
        assert rows == expected["rows"].split("/")
    if expected.keys() & {"assumes", "ambiguous"}:
        assert re.search(SAID[name], said, re.IGNORECASE)
    else:
        assert said == ""


def test_the_share_pane_picks_among_several_games_and_keeps_the_board_on_a_refusal():
    view = Driver(t4.Analysis("7"))
    view.send("setPane", pane="share")
    view.send("paste", text=(INPUTS / "two-games-1.t4").read_text())
    assert view.screen["pane"]["opened"] == {
        "labels": ["Game 1: 1212121", "Game 2: 4453"],
        "index": 0,
    }
    view.send("pickGame", index=1)
    view.send("paste", text="3 3 0")
    assert (view.widget.moves, "Columns count from 0" in view.notices) == ("4453", True)
    view.send("paste", text="3 3 0", fromZero=True)
    assert (view.widget.moves, view.screen["pane"]["opened"]) == ("441", None)

    view.send("paste", text="4453\n1234")
    assert view.widget.moves == "44531234"
    view.send("pickGame", index=2)
    assert view.widget.moves == "1234"
    view.widget.close()


def test_the_command_picks_a_game_and_counts_from_0(capsys, tmp_path, monkeypatch):
    def run(*arguments):
        status = main(["solve", "--seconds", "0", *map(str, arguments)])
        return status, "".join(capsys.readouterr())

    monkeypatch.chdir(tmp_path)
    Path("4453").write_text("1")
    wanted = t4.Position.from_moves("4453").diagram()
    for arguments in (
        ["4453"],
        ["3342", "--first-column", 0],
        [INPUTS / "two-games-1.t4", "--game", 2],
    ):
        assert run(*arguments)[1].startswith(wanted)
    for arguments, cause in [
        (["40"], "pass --first-column 0"),
        ([INPUTS / "two-games-1.t4"], "pick one with --game N"),
        ([INPUTS / "two-games-1.t4", "--game", 3], "the last is 2"),
        (["lost.t4"], "No such file"),
    ]:
        status, said = run(*arguments)
        assert (status, cause in said) == (2, True)
