"""Benchmark sets."""

import pytest

from tiltfour_widget.workshop.position_files import read_cases


def test_a_benchmark_set_may_have_a_header_comments_and_commas(tmp_path):
    (path := tmp_path / "set.csv").write_text(
        'Set 1, 2026\n# 2 positions\nmoves,score\n"445566",18  # at once\n,\n4455;-3\n'
    )
    assert [(case.moves, case.plies) for case in read_cases(path)] == [("445566", 1), ("4455", 34)]


@pytest.mark.parametrize(
    "line", ["445566 19", "44 20", "4 -21", "445566 -19", "44 win 3", "44 win 99"]
)
def test_an_impossible_value_is_refused(tmp_path, line):
    (path := tmp_path / "set").write_text(line)
    with pytest.raises(ValueError, match=r"line 1: a .* (is impossible|cannot take)"):
        read_cases(path)


@pytest.mark.parametrize("line", ["4455 wn 3", "44x5 win 3", "x445566 18", "4455 win"])
def test_a_slip_in_a_sets_first_line_is_not_taken_for_a_title(tmp_path, line):
    (path := tmp_path / "set").write_text(f"Set 2\n{line}\n445566 18")
    with pytest.raises(ValueError, match="line 2: expected 'moves result plies'"):
        read_cases(path)
