"""The table that grows with need. Only the browser has one, but the kernel is the same here."""

from tiltfour_widget import Position
from tiltfour_widget.engine.kernels.workspace import MOVED_BUCKETS
from tiltfour_widget.engine.limits import Limits
from tiltfour_widget.engine.table import shared_table

from .. import oracle
from ..in_browser.engine_work import crowded, growing_engine, solved

GAMES = [oracle.careful_game(seed, "classic", 14) for seed in range(8)]


def test_growing_keeps_every_proof_where_a_search_finds_it():
    def solved_again(megabytes):
        engine, table = growing_engine(megabytes)
        first = solved("classic", GAMES, engine)
        if megabytes > table.megabytes:
            table._start_growing(megabytes)
        again = solved("classic", GAMES, engine)
        assert table.megabytes == megabytes
        assert again[-1][3] - first[-1][3] < first[-1][3] / 10
        return again

    assert solved_again(4) == solved_again(7) == solved_again(16)


def test_another_search_finishes_the_growth_that_a_cancelled_one_began():
    engine, table = growing_engine(8)
    expected = solved("classic", GAMES, engine)
    table._start_growing(8)
    steps = engine.solve(Position("classic"), Limits(book=False))
    while not table._memory.words[8 + MOVED_BUCKETS]:
        next(steps)
    steps.close()
    assert table.is_growing
    assert [each[:3] for each in solved("classic", GAMES, engine)] == [e[:3] for e in expected]
    assert (table.megabytes, table.is_growing) == (8, False)


def test_only_a_crowded_table_grows():
    engine, table = growing_engine(8)
    solved("tilt", ["55L247"], engine)
    assert (table.megabytes, crowded(8)[0]) == (4, 8)


def test_the_native_table_has_its_whole_size_from_the_start():
    assert shared_table().megabytes == shared_table()._largest
