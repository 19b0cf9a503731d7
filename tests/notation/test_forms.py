"""Forms that the samples lack, and texts that are easy to misread."""

import pickle
import re

import numpy as np
import pandas as pd
import pytest

import tiltfour_widget as t4
from tiltfour_widget import Game, Position

from .outcome import check, outcome
from .writers import drawn, numbers

CLASSIC = Position.from_moves("44536235", "classic")
ODD = Position.from_moves("4453623", "classic")  # Coral has a disc more


@pytest.mark.parametrize(
    ("text", "moves", "warning"),
    [
        ("Moves: 4 4 5\n3 L", "4453L", ""),
        ("moves 4, 4, 5, 3,\n2, 1", "445321", ""),
        ("Opening 4-4-5-3\n2-1", "445321", ""),
        ("Game 1: 1. 4 4\n5 3", "4453", ""),
        ("**Moves:** 4453", "4453", ""),
        ("Move 1: 4\nMove 2: 4\nMove 3: 5", "445", ""),
        ("Coral dropped in column 4. Gold tilted left.", "4L", ""),
        ("4!? 4 5?? 3", "4453", ""),
        ("4\n4\n5\n3", "4453", ""),
        ("4️⃣4️⃣5️⃣", "445", ""),
        ("(4, 4, 'L')", "44L", ""),
        ("array([4., 4., 5.])", "445", ""),
        ("[np.int64(4), np.int64(3)]", "43", ""),
        ("[]", "", ""),
        ("[4, 4, L]", "44L", ""),
        (str(np.array([*"44L"])), "44L", ""),
        (repr(np.array([*"44L"])), "44L", ""),
        ("tensor([4, 4], device='cuda:0')", "44", ""),
        ('{"moves": "44L", "players": ["Ann", "Bob"]}', "44L", ""),
        ("4453 {good} 1-0 {he resigned}", "4453", ""),
        ("{4 is best} 4 4", "44", ""),
        ("Connect the dots\n[Draft]\nAnn v Bob, 1st of May 2026 at 14:30\n44", "44", ""),
        ("https://example.org/games\n44", "44", ""),
        ("Move,Yellow,Red\n1,4,5\n2,3,", "453", "first player's moves under 'yellow'"),
        ("Move,Red,Time\n1,4,5", "45", "second's under 'time'"),
        ("move,player,choice\n1,1,4\n2,2,5", "45", ""),
        ("id,moves,history\n1,4,4453", "4453", ""),
        ('{"moves": 4, "sequence": "4453"}', "4453", ""),
        ('[{"player": 1, "column": 4}, {"player": 2, "column": 5}]', "45", ""),
        ("Moves: 2\n45", "45", "line 1 was left out"),
        ("Coral 3 Gold 2\n45", "45", "line 1 was left out"),
        ("Red 4, Yellow 4, Red 5", "445", ""),
        ("🔴4 🟡4 🔴5", "445", ""),
        ("7x6\nPlayer 1: Ann\n**4453** Player 2 resigns\nResult: 1-0", "4453", ""),
        ("4453\nLegal moves: 1 2 3 4 5 6 7", "4453", "line 2 was left out"),
        ("4453 6217 12", "4453621712", ""),
        ("1,4453,2", "144532", "a score, a count or another game"),
        ("4453;3322", "44533322", "a score, a count or another game"),
        ("4453\n---\n3322", "44533322", "one position a line"),
        ("1 4 4\n2 5", "14425", "could count them"),
        ("   ply move\n0    1    4\n1    2    L", "4L", ""),
        ("Turn;Player;Column\n1;Ann;4\n1;Bob;4\n2;Ann;5", "445", ""),
        ("Move,Disc\n1,4\n2,5", "45", ""),
        ("Note,Move\na,1\nb,2", "12", "could count the rows"),
        ("game,moves\n1,", "", "line 2 has no moves"),
        ("Variant: my own\n44", "44", "line 1 was left out"),
        ("Game, set, match\n4, 2, 5", "425", "could be a table's header"),
        ("4453L win 19", "4453L", ""),
        ("ddec", "4453", "letters a to g"),
        ("4453 3", "44533", "could be a score"),
        ("12 4453", "124453", "could be a score, a count"),
        ("4 4 5 2.\n1", "4451", "read as a move number"),
        ("Score 3 2\n4453", "4453", "line 1 was left out .* '3 2'"),
        ("Tilt 4\n4453", "4453", "line 1 was left out"),
        ("4453xx\n12", "12", "'4453' in it could be moves"),
        ("4453\nthen he went left", "4453", "line 2 was left out"),
        ("Room: 123\n44", "12344", "what follows 'Room:'"),
        ("Connect Four\n4453", "4453", "speaks of the classic game"),
        ('[Event "Connect 4 night"]\n44', "44", "only Variant and Start"),
        ("ref,text\n1,4453", "14453", "could be a table's header"),
        ("ply,action\n0,3\n1,3", "33", "often counts columns from 0"),
        ("{see 4453}", "", "read as a comment"),
    ],
    ids=lambda value: repr(value)[:30],
)
def test_moves(text, moves, warning):
    game, said = outcome(Game.parse, text)
    check(game and (game.start, game.moves), said, (Position(), moves), warning)


@pytest.mark.parametrize(
    ("text", "wanted", "warning"),
    [
        ("Variant: classic\n44536235", CLASSIC, ""),
        ("[Variant classic]\n44536235", CLASSIC, ""),
        ("[Variant 'Connect Four'] 44536235", CLASSIC, ""),
        ("variant,moves\nclassic,44536235", CLASSIC, ""),
        ('{"variant": "classic", "moves": [4, 4, 5, 3, 6, 2, 3, 5]}', CLASSIC, ""),
        ("44536235 -2", CLASSIC, "score.* as classic"),
        ("https://example.org/c4?pos=44536235", CLASSIC, "the link was read as"),
        ("_______\n" + drawn(CLASSIC), CLASSIC, ""),
        (drawn(CLASSIC, "-XO") + "\n-------", CLASSIC, ""),
        (drawn(CLASSIC, "-12", " "), CLASSIC, ""),
        (drawn(CLASSIC, between="\n\n"), CLASSIC, ""),
        (drawn(CLASSIC, " XO", " | ", between="\n--+---+---+---+---+---+--\n"), CLASSIC, ""),
        (
            drawn(CLASSIC, " XO", "|", "|", "|").replace("\n", "\n" + "|---" * 7 + "|\n", 1),
            CLASSIC,
            "",
        ),
        (drawn(CLASSIC, [" ", "\x1b[31mX\x1b[0m", "\x1b[33mO\x1b[0m"], "|", "|", "|"), CLASSIC, ""),
        (drawn(CLASSIC, ["⬜", "❌", "⭕"]), CLASSIC, ""),
        (drawn(CLASSIC, ["⚪\ufe0f", "🔴", "🟡"]) + "\nRed to move", CLASSIC, ""),
        (drawn(CLASSIC, ".YR") + "\nYellow's turn", CLASSIC, ""),
        (drawn(CLASSIC, "021", ",") + "\nPlayer 2 to move", CLASSIC, ""),
        (drawn(CLASSIC, ".RY"), CLASSIC, "who started"),
        (drawn(ODD, "OYR", " "), ODD, ""),
        (drawn(ODD, ["-1", "0", "1"], " "), ODD, "'-1' was read as an empty space"),
        ("Weekly report" + "," * 42 + "\n" + drawn(CLASSIC, "012", ",", between=","), CLASSIC, ""),
        (drawn(CLASSIC, ".OX") + "\nO starts", CLASSIC, ""),
        (drawn(CLASSIC, ".OX") + "\nNext player: O", CLASSIC, ""),
        (drawn(CLASSIC) + "\nThe last disc was an O", CLASSIC, "may say who started"),
        (repr({"board": drawn(CLASSIC, ".OX").split(), "currentPlayer": "O"}), CLASSIC, ""),
        ("v v v v v v v\n" + drawn(CLASSIC), CLASSIC, ""),
        ("⬇️" * 7 + "\n" + drawn(ODD, "⚪🔴🟡", "", "🟦", "🟦") + "\n" + "🟦" * 9, ODD, ""),
        (drawn(CLASSIC, " XO", "", "#", "#") + "\n" + "#" * 9, CLASSIC, ""),
        (drawn(CLASSIC, left="// "), CLASSIC, ""),
        (f'board = """\n{drawn(CLASSIC)}\n"""', CLASSIC, ""),
        ("int board[6][7] = {" + drawn(CLASSIC, "012", ",", "{", "}", ",") + "};", CLASSIC, ""),
        (drawn(ODD, ".#@"), ODD, ""),
        (drawn(CLASSIC) + "\nMoves: 44536235", CLASSIC, "line 7 was left out"),
        (repr(drawn(CLASSIC)), CLASSIC, ""),
        (repr(CLASSIC.rows()), CLASSIC, ""),
        (repr(pd.DataFrame(numbers(CLASSIC))), CLASSIC, ""),
        (pd.DataFrame(numbers(CLASSIC)).to_csv(), CLASSIC, ""),
        (drawn(CLASSIC, ["None", "'X'", "'O'"], ", ", "[", "]"), CLASSIC, ""),
        ("{" + drawn(CLASSIC, "012", ",", "{", "}", ",\n") + "};", CLASSIC, ""),
        (f"tensor({numbers(CLASSIC).tolist()}, dtype=torch.int8)", CLASSIC, ""),
        (f"{{board: {numbers(CLASSIC).ravel().tolist()}}}", CLASSIC, ""),
        (
            repr({"board": numbers(CLASSIC).tolist(), "moves": [3, 3, 4, 2, 5, 1, 2, 4]}),
            CLASSIC,
            "",
        ),
        (repr({"board": numbers(CLASSIC).tolist(), "mark": 2}), CLASSIC, "names player 2"),
        (repr(numbers(CLASSIC)[::-1].T.ravel().tolist()), CLASSIC, "column by column"),
        (drawn(CLASSIC, ["0", "1", "-1"], ",", between=",") + ",1", CLASSIC, "last value"),
    ],
    ids=lambda value: repr(value)[-30:],
)
def test_classic_boards(text, wanted, warning):
    check(*outcome(Position.parse, text), wanted, warning)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("44536235 -2 0 1 3 -1000 2 2", "there is no column 0"),
        ("3 3 0", "first_column=0"),
        ("[3, 3, 0]", "first_column=0"),
        ("[4, 4, 53]", "'53' in the list is not a move"),
        ("[4,, 5]", "not JSON, nor a list"),
        ("[4, 4; 5, 3]", "not JSON, nor a list"),
        ("[4, np.flip(5)]", "not JSON, nor a list"),
        ("{'moves': '44', 'moves': '45'}", "one of its keys twice"),
        ('{"moves": "44", "moves": "45"}', "one of its keys twice"),
        (repr(numbers(CLASSIC).T.tolist()), "row 1 has 6 spaces, not 7"),
        ("Ann: 4\nBob: 4\nAnn: 5", "'Ann' is not a move.* The forms that can be read"),
        ("1,4,4\n2,5,3\n3,1", "seems to count the moves.* a table with a header"),
        ("d1 d3", "d3 cannot be played: the disc lands in row 2"),
        ("Coral: 4 Coral: 4", "it is not Coral's turn"),
        ("Red: 4 5 Yellow: 4 3", "a name must come before each move"),
        ("Move on" + "," * 24 + "." + "," * 12 + " Gold 66", "holds no board and no moves"),
        ("4 4 Rest", "'Rest' is not a move"),
        ("4 4 resigns 5", "follows the end of the game"),
        ("1. 1. 4", "reads as a move number"),
        ("4 2) 5", "reads as a move number"),
        ('Title [Variant "classic"]\n44', "on lines of their own"),
        ("Game 1: 4453\nGame 2: 4455", "holds 2 games"),
        ("444444\n4444", "holds 2 games"),
        ("ply,move\n1,4\n3,5\n2,4", "line 3: this row is number 3, not 2"),
        ("Move,Coral,Gold\n1,4,\n2,5,3", "line 2: '' is not one move"),
        ("Move,Coral,Gold\n1,4,4\n2,5,3,1", "more cells than the header"),
        ("Variant: tilt\n" + drawn(CLASSIC), "the board is classic"),
        (drawn(CLASSIC).replace("O", "Z", 1), "'z' is not a disc"),
        (drawn(CLASSIC, "012", " ", right=" 0"), "7 spaces, not 8"),
        (drawn(CLASSIC).split("\n", 1)[1], "7 rows, or 6 in the classic game, not 5"),
        (drawn(CLASSIC) + "\n7654321", "line 7"),
        (repr([0] * 40 + [None, 1]), "'none' is not a disc or a space"),
        ('["x", [[0, 1]]]', "item 1"),
        (repr([0] * 41), "42 or 49 spaces, not 41"),
        ("b," * 40 + "win", "42 or 49 values, not 41"),
        ('{"name": "connectx"}', "no 'board', 'moves' or 'steps'"),
        ('{"board": [0, 0', "never closed"),
        ('{"configuration": {"inarow": 5}, "steps": []}', "inarow must be 4, not 5"),
        ("[" * 10_000, "nested past the limit"),
    ],
    ids=lambda value: repr(value)[:30],
)
def test_refusals(text, cause):
    check(*outcome(Position.parse, text), None, cause)


@pytest.mark.parametrize(
    ("text", "warning"),
    [
        (f"{Game('4453')}\nSecond game\n{Game('121')}", ""),
        ("1. 4 4 2. 5 3\n1. 1 2 2. 1", ""),
        ("4453 1-0\n121 *", ""),
        ("First\n44\n53\n\nSecond\n121", ""),
        ("game,moves\n1,4453\n2,121", ""),
        ("game,ply,move\na,1,4\na,2,4\na,3,5\na,4,3\nb,1,1\nb,2,2\nb,3,1", ""),
        ('["4453", "121"]', ""),
        ('{"moves": [4, 4, 5, 3]}\n{"moves": [1, 2, 1]}', ""),
        ("# values\n4453 win 37\n121 loss 10", ""),
        (f"{Position.from_moves('4453')}\n{Position.from_moves('121')}", ""),
        (
            "\n\n".join(
                f"{each.diagram()}\n{each.caption()}"
                for each in map(Position.from_moves, ["4453", "121"])
            ),
            "",
        ),
        ("4453\n121", "could be one game"),
    ],
    ids=lambda value: repr(value)[:30],
)
def test_load_all(tmp_path, text, warning):
    (path := tmp_path / "games").write_text(text)
    games, said = outcome(Game.load_all, path)
    wanted = [Position.from_moves("4453"), Position.from_moves("121")]
    check(games and [game.position for game in games], said, wanted, warning)
    assert re.search("holds 2 games|one position a line", outcome(Game.load, path).said)


def test_columns_may_count_from_0_but_not_in_our_own_files():
    wanted = Position.from_moves("417L")
    for text in "306L", "[3, 0, 6, 'L']", "ply,column\n1,3\n2,0\n3,6\n4,L", str(Game("417L")):
        assert Position.parse(text, first_column=0) == wanted
    assert Position.from_moves([3, 0, np.int8(6), "L"], first_column=0) == wanted
    assert "columns run from 0 to 6" in outcome(Position.parse, "37", first_column=0).said
    assert "first_column=0" in outcome(Position.from_moves, [3, 0]).said
    with pytest.raises(ValueError, match="first_column must be 0 or 1"):
        Position.parse("4", first_column=2)


def test_a_moves_argument_leaves_nothing_out_in_silence_either():
    assert Position.from_moves("Moves: 4 4\n5 3") == Position.from_moves("4453")
    assert "no column 8" in outcome(Game, "Moves: 4 4 5 8\n3 2").said
    widget = t4.Play(None)
    with pytest.warns(t4.NotationWarning, match="line 1 was left out") as caught:
        widget.moves = "Score 3 2\n44"
    assert [each.category for each in caught].count(t4.NotationWarning) == 1


def test_a_warning_points_at_the_callers_line():
    with pytest.warns(t4.NotationWarning) as caught:
        t4.Analysis("4453 3").close()
    assert caught.pop(t4.NotationWarning).filename == __file__


def test_variant_is_taken_by_game_analyse_and_review():
    assert Game("44", variant="classic").start == Position("classic")
    assert len(t4.analyse("44", variant="classic")) == 7
    assert t4.review("3", variant="classic")[0].verdict == "threw away a win"
    with pytest.raises(ValueError, match="is tilt, but variant is"):
        Game(start=Position(), variant="classic")


def test_a_classic_matchs_records_are_not_reviewed_as_tilt_four_in_silence(tmp_path):
    result = t4.match(
        lambda _: 1, lambda _: 2, games=2, variant="classic", opening_plies=0, progress=False
    )
    record, right = result.records[0], t4.review(result.games[0])
    assert t4.review(record) == t4.review(pickle.loads(pickle.dumps(record)).moves) == right
    assert t4.Analysis(record.moves).start == Position("classic")
    with pytest.warns(t4.NotationWarning, match="reviewed as Tilt Four"):
        t4.review("".join(record.moves), seconds=0)
    pd.DataFrame(result.records).to_csv(tmp_path / "records.csv")
    assert "do not name their variant" in outcome(Game.load_all, tmp_path / "records.csv").said
    assert (
        Game.load_all(tmp_path / "records.csv", "classic")[0].position == result.games[0].position
    )
