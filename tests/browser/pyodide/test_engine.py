"""The shipped module, under Pyodide in Chromium, against native code. One Python serves all."""

from pathlib import Path

import pytest

from tiltfour_widget.players.roster import PROFILES
from tiltfour_widget.workshop.position_files import read_cases

from ... import oracle
from ...helpers.driver import eventually
from . import engine_work
from .worker import Worker

MIB = 1 << 20
CHARACTERS = [profile.id for profile in PROFILES.values() if profile.temperament]


@pytest.fixture(scope="module")
def worker(browser, bare_pyodide):
    with browser.new_context() as context:
        worker = Worker(context, bare_pyodide)
        worker.execute(Path(engine_work.__file__).read_text(encoding="utf-8"))
        worker.execute("""
            import asyncio, sys
            from tiltfour_widget.engine.search.table import shared_table

            def memory_size():
                return DEFAULT_BACKEND._instance.memory.buffer.byteLength
        """)
        yield worker


@pytest.fixture
def on_both(worker):
    def on_both(work, *given):
        found = worker.value(f"{work.__name__}(*{given!r})")
        assert found == work(*given)
        return found

    return on_both


def test_values_and_nodes_are_those_of_native_code(worker, on_both):
    for name, count in ("tilt-opening", 3), ("tilt-middle", 8), ("tilt-late", 100):
        cases = read_cases(oracle.FOLDER / f"{name}.txt", count)
        answers = on_both(engine_work.solved, "tilt", [case.moves for case in cases])
        assert [plies or 0 for _, plies, _, _ in answers] == [case.plies for case in cases]
    games = [oracle.careful_game(seed, "classic", 14) for seed in range(20)]
    answers = on_both(engine_work.solved, "classic", games)
    assert answers[-1][3] > 20_000
    assert worker.value("type(DEFAULT_BACKEND).__name__") == "WasmBackend"
    assert worker.value("{'llvmlite', 'numpy'} & sys.modules.keys() or None") is None


@pytest.mark.parametrize("variant", oracle.VARIANTS)
def test_heuristic_scores_and_depths_are_those_of_native_code(on_both, variant):
    games = [oracle.careful_game(seed, variant, 2 * seed) for seed in range(10)]
    assert min(depth for depth, _ in on_both(engine_work.ranked, variant, games)) > 3


@pytest.mark.parametrize("variant", oracle.VARIANTS)
def test_every_character_plays_its_native_game(on_both, variant):
    for coral, gold in zip(CHARACTERS[::2], CHARACTERS[1::2], strict=True):
        assert len(on_both(engine_work.game, variant, coral, gold)) > 6


def test_a_search_goes_on_while_the_table_moves_or_grows_in_place(worker):
    found, has_moved = worker.value("solved_across_growths('55L247')")
    assert found == engine_work.solved_across_growths("55L247")[0]
    assert (found[0], found[-1]) == (20, 32)
    assert set(has_moved) == {True, False}


def test_a_crowded_table_grows(on_both):
    assert on_both(engine_work.crowded, 8)[0] == 8


def test_the_search_goes_on_in_the_old_table_when_the_browser_refuses_memory(worker):
    nearly_all = 4090 * MIB  # never touched, so it costs nothing
    assert worker.value(f"crowded(8, {nearly_all})") == engine_work.crowded(4)
    with pytest.raises(RuntimeError, match="MemoryError: there is no room for a table of 4 MiB"):
        worker.execute(f"growing_engine(8, {4094 * MIB})")


def test_the_shared_table_starts_small_whatever_size_is_allowed(worker):
    sizes = "shared_table().megabytes, shared_table()._largest"
    first, largest = worker.value(sizes)
    assert first == 16 <= largest <= 256
    for allowed, expected in (4, (4, 4)), (1024, (16, 1024)):
        worker.execute(f"t4.set_table_size({allowed})")
        assert worker.value(sizes) == expected


def test_new_games_sessions_and_tables_reuse_the_memory_of_old_ones(worker):
    worker.execute("""
        from tiltfour_widget.site.game import new_platform, new_session

        async def play_and_close():
            (session := new_session(new_platform())).open(lambda _: None)
            for move in "44":
                revision = session.snapshot().revision
                session.receive(dict(type="move", move=move, id=str(revision), revision=revision))
                while session.snapshot().pending:
                    await asyncio.sleep(0.01)
            assert session.mode.history.position.ply == 4
            session.close()
            game("classic", "casual", "cat")
            t4.set_table_size()
            t4.solve(t4.Position.from_moves("4453L"), book=False)

        sizes = []
        for _ in range(8):
            await play_and_close()
            sizes.append(memory_size())
    """)
    sizes = worker.value("sizes")
    assert sizes[-1] == sizes[2]


def test_messages_get_in_and_values_stream_while_the_engine_thinks(worker):
    worker.execute("""
        from tiltfour_widget.support.scheduler import LoopScheduler

        reports, engine = [], own_engine()
        endless = engine.analyse(t4.Position.from_moves("1LR7"), Limits(), reports.append)
        cancel = LoopScheduler(asyncio.get_event_loop()).start(endless)
    """)
    eventually(lambda: worker.value("len(reports)") > 1)
    worker.execute("cancel(); nodes = engine.nodes; await asyncio.sleep(0.1)")
    assert worker.value("engine.nodes - nodes, endless.gi_frame") == (0, None)


def test_a_message_waits_for_few_slices_however_many_jobs_run(worker):
    """Each slice posts a message to the worker, and the message counts the slices since."""
    worker.execute("""
        import js, time
        from pyodide.ffi import create_proxy
        from tiltfour_widget.support.scheduler import LoopScheduler

        channel, slices, waits = js.MessageChannel.new(), [], []
        channel.port1.onmessage = create_proxy(lambda sent: waits.append(len(slices) - sent.data))

        def busy():
            for _ in range(15):
                slices.append(began := time.monotonic())
                channel.port2.postMessage(len(slices))
                while time.monotonic() - began < 0.012:
                    pass
                yield None

        for _ in range(4):
            LoopScheduler(asyncio.get_event_loop()).start(busy())
    """)
    eventually(lambda: worker.value("len(waits)") == 60)
    assert worker.value("max(waits)") <= 2
