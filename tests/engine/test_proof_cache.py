"""Slow proofs on the disk. A new table stands for a new process."""

import random

import pytest

import tiltfour_widget as t4
from tiltfour_widget.engine.books import proof_cache
from tiltfour_widget.engine.books.proof_cache import ProofCache
from tiltfour_widget.engine.engine import default_engine
from tiltfour_widget.engine.limits import Limits
from tiltfour_widget.engine.search.bounds import NEVER
from tiltfour_widget.engine.search.exact import LimitReachedError, Search
from tiltfour_widget.support.steps import finish
from tiltfour_widget.workshop.position_files import read_cases

from .. import oracle
from ..conftest import run_python

POSITION = t4.Position.from_moves("437L4656235345R65")


@pytest.fixture(autouse=True)
def file(tmp_path, monkeypatch):
    default_engine().load()
    monkeypatch.setenv("TILTFOUR_PROOF_CACHE_MIB", "1")
    monkeypatch.setattr(proof_cache, "cache_folder", lambda: tmp_path / "cache")
    monkeypatch.setattr(proof_cache, "SLOW_SECONDS", -1)
    return tmp_path / "cache" / proof_cache.FILE_NAME


def afresh(work, position=POSITION, **options):
    """What it finds, and its nodes."""
    t4.set_table_size()
    before = default_engine().nodes
    return work(position, threads=1, **options), default_engine().nodes - before


@pytest.mark.parametrize("work", [t4.solve, t4.evaluate_moves])
def test_nobody_waits_twice(work):
    (found, nodes), (again, few) = afresh(work), afresh(work)
    assert again == found
    assert few < nodes / 5
    assert afresh(work, book=False)[1] > nodes / 2


def test_a_mirror_image_shares_its_proofs_and_no_other_position_does():
    ProofCache().note(position := t4.Position.from_moves("112"), 21, 19, 2.0)
    answer = ProofCache().answer
    mirrored = t4.Position.from_moves("776")
    assert [answer(mirrored, plies) for plies in (17, 19, 20, 23)] == [None, 19, None, 19]
    tilts_spent = t4.Position.from_rows(position.rows(), tilts=[])
    ProofCache().note(tilts_spent, 21, NEVER, 2.0)
    assert answer(t4.Position.from_moves("112", "classic"), 21) is None
    assert (answer(position, 21), answer(tilts_spent, 41)) == (19, NEVER)


def test_only_a_slow_request_is_kept_with_all_its_answers(file, monkeypatch):
    monkeypatch.setattr(proof_cache, "SLOW_SECONDS", 1.0)
    (request := ProofCache()).note(POSITION, 8, 10, 0.9)
    assert not file.exists()
    request.note(POSITION, 30, 20, 1.1)
    assert [ProofCache().answer(POSITION, plies) for plies in (8, 10, 20)] == [10, None, 20]


def test_a_kept_win_is_not_claimed_for_a_move_that_is_not_shown_to_keep_it():
    hard = t4.Position.from_moves("64726LR43")
    ProofCache().note(hard, 41, 41, 2.0)
    assert finish(default_engine().wins_within(hard, 41, Limits()))
    assert afresh(t4.solve, hard, seconds=0.02)[0].wins_within is None
    assert finish(default_engine().analyse(hard, Limits(seconds=0.02))).overall.wins_within is None


def test_nor_is_a_win_that_the_table_has_since_forgotten(monkeypatch):
    def forgetting(search, *arguments):
        raise LimitReachedError

    monkeypatch.setattr(Search, "first_keeping", forgetting)
    answer = t4.solve(t4.Position.from_moves("44LR"), seconds=0)
    assert (answer.result, answer.wins_within) == (None, None)


@pytest.mark.parametrize("seed", range(3))
def test_damage_never_gives_a_wrong_value(file, seed):
    dice, cases = random.Random(seed), read_cases(oracle.FOLDER / "tilt-middle.txt", 6)
    found = [afresh(t4.solve, case.position)[0] for case in cases]
    assert [each.plies for each in found] == [case.plies for case in cases]
    data = bytearray(file.read_bytes())
    used = [start for start in range(0, len(data), 16) if any(data[start : start + 16])]
    assert used
    for start, other in zip(used, dice.sample(used, len(used)), strict=True):
        if dice.random() < 0.5:
            data[start + dice.randrange(2)] ^= 2 << dice.randrange(5)
        else:
            data[start : start + 16] = data[other : other + 16]
    file.write_bytes(data[: dice.choice([len(data), used[-1] + 7])])
    assert [afresh(t4.solve, case.position)[0] for case in cases] == found


def test_another_engines_proofs_are_not_trusted(monkeypatch):
    ProofCache().note(POSITION, 30, 20, 2.0)
    monkeypatch.setattr(proof_cache, "sources_digest", lambda: b"newer")
    assert ProofCache().answer(POSITION, 30) is None


def test_a_full_bucket_drops_its_oldest_and_the_file_keeps_its_size(file, monkeypatch):
    file.parent.mkdir()
    file.write_bytes(b"x" * (3 << 20))
    monkeypatch.setattr(ProofCache, "_offset", lambda *_: 0)
    positions = [t4.Position.from_moves("123412341234"[:count]) for count in range(1, 11)]
    for position in positions:
        ProofCache().note(position, 5, 7, 2.0)
    assert [ProofCache().answer(each, 5) for each in positions] == [None] * 2 + [7] * 8
    assert file.stat().st_size == 1 << 20


def test_a_file_that_cannot_be_used_costs_only_time(file):
    file.mkdir(parents=True)
    assert afresh(t4.solve)[0].plies == 31


def test_it_can_be_turned_off_and_characters_never_use_it(file, monkeypatch):
    t4.opponent("owl", 1)(POSITION)
    monkeypatch.setenv("TILTFOUR_PROOF_CACHE_MIB", "0")
    afresh(t4.solve)
    assert not file.exists()


def test_another_process_reads_it(file):
    ProofCache().note(POSITION, 30, 20, 2.0)
    code = """
        from tiltfour_widget import Position
        from tiltfour_widget.engine.books.proof_cache import ProofCache
        print(ProofCache().answer(Position.from_moves("437L4656235345R65"), 22))
    """
    assert run_python(code, TILTFOUR_CACHE=file.parent) == "20"
