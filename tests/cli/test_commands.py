import shutil
import subprocess
from importlib.util import find_spec

import pytest
from hypothesis import given

from tiltfour_widget.cli.commands import copy_notebooks, main
from tiltfour_widget.workshop import proof_check, tuning
from tiltfour_widget.workshop.proof_check import ProofCheck, RefutedError

from .. import oracle
from ..conftest import ROOT

BASELINE = ROOT.parent / "shared/baseline/baseline.c"


@pytest.fixture
def run(capsys):
    def run(*arguments, status=0):
        assert main([str(each) for each in arguments]) == status
        printed = capsys.readouterr()
        return printed.out + printed.err

    return run


def test_solve_prints_each_move(run, unsolved):
    lines = run("solve", "4747", "4764").splitlines()
    assert lines[7] == "Coral to move. Tilts held: both"
    assert {"1  loss in 2 plies", "R  loss in 1 ply"} <= set(lines[8:])
    assert [line[0] for line in lines[8:]] == list("1234567LR")
    assert "3  draw\n4  win in 41 plies" in run("solve", "--variant", "classic")
    assert "4  not proved: estimate" in run("solve", unsolved, "--seconds", 0.1)
    assert run("solve", "1212121").endswith("Coral wins\n")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["solve", "4L4R"], "move 4 (R): Gold has already tilted"),
        (["solve", "40"], "columns count from 1"),
        (["solve", "4", "--table", 1], "4 to 16,384 MiB"),
        (["prove", "756521344474"], "it is a loss"),
        (["bench", "no-such-file"], "no-such-file"),
        (["bench", ROOT / "LICENSE"], "no positions: expected 'moves result plies'"),
    ],
)
def test_bad_input_names_the_cause(run, arguments, cause):
    assert cause in run(*arguments, status=2)


def test_prove(run):
    assert "Gold wins in 11 plies" in run("prove", "56R5443652744")


@pytest.mark.parametrize("strategy", [lambda _: "1", lambda _: "L", lambda _: "12"])
def test_a_false_strategy_is_refuted(strategy):
    with pytest.raises(RefutedError):
        ProofCheck(strategy).longest_win("56R5443652744")


@given(oracle.games("tilt"))
def test_the_checkers_rules_agree_with_the_reference(moves):
    ours, theirs = proof_check.PlainState(), oracle.reference.start()
    for move in moves:
        ours, theirs = proof_check.play(ours, move), oracle.reference.play(theirs, move)
        assert ours == (theirs.columns, theirs.turn, theirs.tilts, theirs.result or "")
        assert proof_check.legal_moves(ours) == oracle.reference.legal_moves(theirs)


def test_bench_reports_a_wrong_answer(run, tmp_path):
    (tmp_path / "set").write_text("56R5443652744 win 11\n756521344474 loss 14\n")
    assert "WRONG" not in run("bench", f"{tmp_path / 'set'}:1")
    assert run("bench", tmp_path / "set", status=1).count("WRONG on 756521344474") == 2


@pytest.mark.slow
@pytest.mark.skipif(not (BASELINE.exists() and shutil.which("cc")), reason="needs the C baseline")
def test_bench_runs_the_baseline(run, tmp_path):
    subprocess.run(["cc", "-O2", "-o", tmp_path / "baseline", BASELINE], check=True)
    cases = f"{oracle.FOLDER / 'tilt-late.txt'}:20"
    _, peer, ours = run(
        "bench", cases, "--baseline", tmp_path / "baseline", "--threads", 1
    ).splitlines()
    assert peer.split()[0] == "baseline"
    assert ours.endswith("x")


def test_bench_runs_bitbully_if_it_is_present(run, tmp_path):
    (tmp_path / "set").write_text("445566 18\n")
    assert ("bitbully" in run("bench", tmp_path / "set")) == bool(find_spec("bitbully"))


def test_book_writes_what_its_journal_holds(run, tmp_path):
    (tmp_path / "book.journal").write_text("- 29 4 4 100\n")
    assert "1 positions, 161 still" in run("book", "tilt", tmp_path / "book", "--minutes", 0)
    assert (tmp_path / "book").read_text() == "30 - 29 4 4\n"


def test_book_does_not_replace_a_file_that_it_did_not_build(run, tmp_path):
    (tmp_path / "book").write_text("an hour's work")
    assert "would be replaced" in run("book", "tilt", tmp_path / "book", "--minutes", 0, status=2)
    assert (tmp_path / "book").read_text() == "an hour's work"


def test_copying_notebooks_keeps_the_users_edits(tmp_path):
    first = copy_notebooks(tmp_path / "work")
    assert first.read_bytes() == (ROOT / "notebooks/1-play.ipynb").read_bytes()
    first.write_text("my notes")
    assert copy_notebooks(tmp_path / "work").read_text() == "my notes"


@pytest.mark.slow
def test_tuning_learns_to_try_a_good_move_first():
    sampler = tuning.Sampler(seed=0)
    samples = [sample for _ in range(150) for _, sample in sampler.walk()]
    weights = tuning.fit(samples[::2])
    first_tries, blind_tries = 0, 0
    for features, costs, succeeds in samples[1::2]:
        first_tries += succeeds[(features @ weights - 1e9 * (costs == 0)).argmax()]
        blind_tries += succeeds.sum() / (costs > 0).sum()
    assert first_tries > 1.2 * blind_tries
