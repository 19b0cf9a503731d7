"""A folder of bot files, each in a process of its own."""

import gc
import os
import pickle
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest

import tiltfour_widget as t4
from tiltfour_widget.cli.commands import main

from ..helpers.bots import RANDOM, anything, first, write
from ..helpers.driver import Driver, eventually

COUNTS = "calls = []\nbot = lambda position: calls.append(position) or len(calls)"
TALKER = """
    import os, sys
    from _shared import GREETING
    print("loading")

    def bot(position):
        print(GREETING, open("_data.txt").read(), position.ply)
        os.write(2, b"from C\\n")
        return dict.fromkeys(position.legal_moves, 1)

    if __name__ == "__main__":
        sys.exit("only as a script")
"""
ACCIDENTS = """
    import ctypes, itertools, os, time

    def bot(position):
        opening = position.rows()[-1].index("C")
        if opening == 0:
            print("about to hang")
            sum(itertools.count())
        while opening == 1:
            try:
                print("x" * 1000)
            except:
                pass
        if opening == 2:
            if os.name == "nt":  # where ctypes catches a crash
                os._exit(5)
            if not os.fork():  # which keeps the process's pipes open
                time.sleep(600)
            ctypes.string_at(0)
        if opening == 3:
            exit(3)
        return position.legal_moves[0]
"""


def bot_processes(parent=None):
    children = psutil.Process(parent).children()
    return [each for each in children if "popen_loky" in " ".join(each.cmdline())]


@pytest.fixture(scope="module")
def loaded(tmp_path_factory):
    folder = write(
        tmp_path_factory.mktemp("bots"),
        random=RANDOM,
        talker=TALKER,
        _shared='GREETING = "<b>é"',
        broken="def bot(position)\n    return 1",
        empty="",
    )
    (folder / "_data.txt").write_text("data")
    return t4.load_bots(folder)


@pytest.fixture
def bots(loaded):
    yield loaded
    gc.collect()  # a closed widget's game gives its process back
    for bot in loaded.values():
        bot.end_idle_processes()  # later tests count the processes


def test_a_class_tournament(bots, capfd):
    assert list(bots) == ["broken", "empty", "random", "talker"]
    result = t4.tournament(bots, 4, seed=1, progress=False)
    in_here = t4.tournament({"random": anything, "talker": first}, 4, seed=1, progress=False)
    assert (result.records, result.standings[:2]) == (in_here.records, in_here.standings)
    assert [(row.player, row.score) for row in result.standings[2:]] == [
        ("broken", None),
        ("empty", None),
    ]
    broken, empty = result.flags
    assert broken.detail == "It could not be loaded. It raised SyntaxError: expected ':'"
    assert "It defines no bot(position)" in empty.detail
    assert (result.output["random"], list(result.crosstable)) == ("", list(in_here.crosstable))
    assert result.output["talker"].startswith("loading\n[game 0]\nloading\n<b>é data 5\nfrom C\n")
    assert capfd.readouterr() == ("", "")
    assert not bot_processes()
    assert pickle.loads(pickle.dumps(result)).output == result.output


def test_threads_play_several_games_at_a_time(bots):
    with ThreadPoolExecutor(2) as pool:
        result = t4.match(bots["random"], "robo", 6, seed=1, executor=pool, progress=False)
    assert [game.moves for game in result.games] == [
        game.moves for game in t4.match(anything, "robo", 6, seed=1, progress=False).games
    ]
    with pytest.raises(TypeError, match="use a ThreadPoolExecutor"):
        pickle.dumps(bots["random"])


def test_a_file_plays_on_the_board(bots):
    game = Driver(t4.Play(bots["talker"]))
    game.play("4")
    assert game.widget.moves == "41"
    assert "[talker as Gold, move 1]" in str(game.screen)
    assert "<b>é data 1" in str(game.screen)
    game.widget.close()
    game = Driver(t4.Play(bots["broken"]))
    game.play("4")
    assert "It could not be loaded" in game.notices
    assert "def bot(position)" in game.notices


def faults_after(openings, folder, seconds):
    """The bot is Coral. Its rival fails at once, so that its turns as Gold do not come."""
    (bot,) = t4.load_bots(write(folder, clumsy=ACCIDENTS)).values()
    games = 2 * len(openings)
    result = t4.match(bot, lambda _: None, games, openings=openings, seconds=seconds)
    assert not bot_processes()
    return result, [(row.game, row.reason) for row in result.faults if row.player == "clumsy"]


def test_a_file_that_hangs_forfeits_and_is_told_where(tmp_path):
    result, faults = faults_after(["17", "27"], tmp_path, seconds=0.5)
    assert faults == [(0, "It took more than 0.5 s."), (2, "It took more than 0.5 s.")]
    assert result.tracebacks[0].endswith("in bot\n    sum(itertools.count())\n")
    assert "tiltfour_widget" not in result.tracebacks[0]
    assert result.output["clumsy"].startswith("[game 0]\nabout to hang\n")
    assert len(result.output["clumsy"]) < 20_000


def test_a_crash_or_an_exit_forfeits_only_its_own_game(tmp_path):
    result, faults = faults_after(["37", "47", "57"], tmp_path, seconds=None)
    how = "exit code 5" if os.name == "nt" else signal.strsignal(signal.SIGSEGV)
    assert faults == [(0, f"Its process ended: {how}."), (2, "It raised SystemExit: 3")]
    assert result.records[4].moves == "571"


@pytest.mark.slow
def test_a_file_that_turns_its_timer_off_is_still_stopped(tmp_path):
    source = """
        import faulthandler, time
        bot = lambda _: faulthandler.cancel_dump_traceback_later() or time.sleep(600)
    """
    (bot,) = t4.load_bots(write(tmp_path, a=source)).values()
    assert t4.match(bot, "random", 1, seconds=0.1).faults[0].reason == "It took more than 0.1 s."


@pytest.mark.slow
def test_a_bot_that_asks_the_solver_is_flagged(tmp_path):
    source = "import tiltfour_widget as t4\nbot = lambda position: t4.solve(position).best_move"
    tests_itself = "import tiltfour_widget as t4\nbot = lambda _: 1\nt4.solve(t4.Position())"
    players = t4.load_bots(write(tmp_path, file=source, tests_itself=tests_itself))
    players |= {"cell": lambda position: t4.opponent("robo")(position), "honest": first}
    result = t4.tournament(players, 2, openings=["121212"], progress=False)
    flagged = [(row.player, row.flag, "file loaded" in row.detail) for row in result.flags]
    assert flagged == [
        ("file", "solver", False),
        ("tests_itself", "solver", True),
        ("cell", "solver", False),
    ]
    assert not result.faults


@pytest.mark.slow
def test_a_file_that_never_finishes_loading_has_an_error(tmp_path):
    hangs = t4.load_bots(write(tmp_path / "a", hangs="while True:\n    pass"), load_seconds=0.1)
    others = t4.load_bots(write(tmp_path / "b", asks="input()", dies="import os\nos._exit(1)"))
    assert [bot.error for bot in (hangs | others).values()] == [
        "It took more than 0.1 s.",
        "It raised EOFError: EOF when reading a line",
        "Its process ended: exit code 1.",
    ]


@pytest.mark.skipif(os.name == "nt", reason="Windows lets few accounts make a link")
def test_a_file_that_cannot_be_read_has_an_error(tmp_path):
    (tmp_path / "gone.py").symlink_to(tmp_path / "nowhere")
    error = t4.load_bots(tmp_path)["gone"].error
    assert error == "Its file cannot be read: No such file or directory."


def has_ended(process):
    try:
        return not process.is_running() or process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


@pytest.mark.slow
@pytest.mark.parametrize("ending", ["exit", "kill", "kill in a move", "crash"])
def test_no_process_of_a_bot_outlives_its_program(tmp_path, ending):
    source = f"""
        import itertools, os, subprocess, sys, threading

        def bot(position):
            threading.Thread(target=threading.Event().wait).start()
            child = subprocess.Popen([sys.executable, "-c", "import time; time.sleep(300)"])
            print(os.getpid(), child.pid)
            if {ending == "kill in a move"}:
                sum(itertools.count())
            return 1
    """
    code = "import tiltfour_widget as t4; b = t4.load_bots('.'); b['a'](t4.Position()); input()"
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    environment = os.environ | {"TMPDIR": str(write(tmp_path / "_temporary"))}
    command = [sys.executable, "-u", "-c", code]
    with subprocess.Popen(
        command, cwd=write(tmp_path, a=source, b=RANDOM), env=environment, **pipes
    ) as program:
        bot, child = (psutil.Process(int(pid)) for pid in program.stdout.readline().split())
        if ending == "crash":
            bot.kill()
        bot.parent().kill() if "kill" in ending else program.communicate(b"\n", timeout=60)
    eventually(lambda: has_ended(bot) and has_ended(child))
    if os.name != "nt":
        eventually(lambda: not list(tmp_path.glob("*/tiltfour-bot-*")))


@pytest.mark.slow
def test_a_file_and_its_processes_run_only_in_its_own_turn(tmp_path):
    write(tmp_path, _ticks="import sys\nwhile True:\n    open(sys.argv[1], 'a').write('.')")
    source = """
        import os, subprocess, sys, threading, time

        def ponder():
            while True:
                open("_thread", "a").write(".")

        def bot(position):
            if position.ply == 0:
                threading.Thread(target=ponder).start()
                subprocess.Popen([sys.executable, "_ticks.py", "_process"])
            for name in "_thread", "_process":
                open(name, "w").close()
                while not os.path.getsize(name):
                    time.sleep(0.01)
            return 1
    """
    ticks = []

    def rival(position):
        for _ in range(2):
            time.sleep(0.1)
            ticks.append([(tmp_path / name).stat().st_size for name in ("_thread", "_process")])
        return 2

    (bot,) = t4.load_bots(write(tmp_path, ponders=source)).values()
    result = t4.match(bot, rival, 1, opening_plies=0, seconds=60, progress=False)
    assert result.records[0].moves == "1212121"
    assert ticks[::2] == ticks[1::2]


REMEMBERS = """
    import sys, _helper
    from _package import deeper

    calls = []
    if "wave" in sys.modules:
        print("the library stayed")
    import wave

    def bot(position):
        for each in calls, _helper.calls, deeper.calls:
            each.append(position)
        return max(map(len, [calls, _helper.calls, deeper.calls]))
"""


def test_a_file_and_its_helpers_run_afresh_for_each_game(tmp_path):
    write(tmp_path / "_package", deeper="calls = []")
    (bot,) = t4.load_bots(write(tmp_path, counts=REMEMBERS, _helper="calls = []")).values()
    game = Driver(t4.Play(bot, variant="classic"))
    game.play("77")
    assert game.widget.moves == "7172"
    game.send("undo")
    game.play("66")
    assert game.widget.moves == "716162"
    game.send("newGame")
    game.play("5")
    assert game.widget.moves == "51"
    assert len(bot_processes()) == 1
    game.send("setOpponent", opponent="casual")
    assert [bot(t4.Position.from_moves(moves)) for moves in ("7", "717", "77")] == [*"121"]
    result = t4.match(bot, lambda _: 7, 3, opening_plies=0, progress=False)
    assert [row.moves for row in result.records] == ["1727374", "7172737", "1727374"]
    assert result.output["counts"].count("the library stayed") == 3


def test_each_position_of_a_grade_is_a_game_of_its_own(tmp_path):
    (bot,) = t4.load_bots(write(tmp_path, counts=COUNTS)).values()
    report = t4.grade(bot, ["121212", "232323"], progress=False)
    assert [row.move for row in report.records] == [*"11"]
    assert len(bot_processes()) == 1
    bot.end_idle_processes()


@pytest.mark.slow
@pytest.mark.parametrize(
    "start",
    [
        "threading.Thread(target=threading.Event().wait).start()",
        "os.environ['ONCE'] = str(1 / ('ONCE' not in os.environ))",
    ],
)
def test_a_file_that_cannot_share_a_process_with_its_last_game_gets_a_new_one(tmp_path, start):
    source = f"import os, threading\nbefore = threading.active_count()\n{start}\n"
    (bot,) = t4.load_bots(write(tmp_path, a=f"{source}bot = lambda _: before")).values()
    assert bot(t4.Position()) == "1"
    bot.end_idle_processes()


@pytest.mark.slow
def test_the_seed_decides_what_a_file_draws_while_loading_and_the_order_of_its_sets(tmp_path):
    source = """
        import random

        luck = random.random()

        def bot(position):
            print(luck, *set(position.legal_moves))
            return next(iter(set(position.legal_moves)))
    """
    bots = t4.load_bots(write(tmp_path, sets=source))
    one, two = (t4.match(bots["sets"], first, 2, seed=1, progress=False) for _ in range(2))
    assert (one.records, one.output) == (two.records, two.output)
    assert len({line.split()[0] for line in one.output["sets"].splitlines()} - {"[game"}) == 2


@pytest.mark.slow
@pytest.mark.parametrize("method", [None, "spawn"])
def test_a_file_finds_its_own_classes_in_a_pickle_and_in_its_workers(tmp_path, method):
    source = f"""
        import multiprocessing, pathlib, pickle

        class Model:
            column = 3

        def column_of(model):
            return model.column

        if __name__ == "__main__":
            pathlib.Path("model.pickle").write_bytes(pickle.dumps(Model()))

        def bot(position):
            model = pickle.loads(pathlib.Path("model.pickle").read_bytes())
            with multiprocessing.get_context({method!r}).Pool(1) as pool:
                return pool.apply(column_of, [model])
    """
    subprocess.run([sys.executable, "a b.py"], cwd=write(tmp_path, **{"a b": source}), check=True)
    bot = t4.load_bots(tmp_path)["a b"]
    assert bot(t4.Position()) == "3"
    bot.end_idle_processes()


def test_every_entry_is_a_player_or_says_why_not(tmp_path):
    write(tmp_path, ada="bot = lambda _: 1", _helpers="")
    write(tmp_path / "ada", bot="")
    (tmp_path / "zoe" / "homework").mkdir(parents=True)
    others = ["bo.tar.gz", "max.py.txt", "notes.ipynb"]
    for name in *others, ".DS_Store":
        (tmp_path / name).touch()
    players = {"ada": "1"}
    if not (tmp_path / "ada.PY").exists():  # on Windows and macOS it is the same file
        (tmp_path / "ada.PY").write_text("bot = lambda _: 2")
        players["ada.PY"] = "2"
    bots = t4.load_bots(tmp_path)
    assert {
        name: bot.error.removeprefix("It ").split()[0] if bot.error else bot(t4.Position())
        for name, bot in bots.items()
    } == {
        **players,
        "ada 2": "defines",
        "bo": "bo.tar.gz",
        "max.py.txt": "has",
        "notes": "notes.ipynb",
        "zoe": "has",
    }
    result = t4.tournament(bots | {"robo": "robo"}, 2, progress=False)
    assert {row.player for row in result.standings} == {*bots, "robo"}


def test_a_wrong_folder_is_named(tmp_path):
    with pytest.raises(FileNotFoundError, match="nowhere is not a folder"):
        t4.load_bots(tmp_path / "nowhere")
    with pytest.raises(ValueError, match="holds nothing"):
        t4.load_bots(write(tmp_path, _helper=""))


def test_the_command_prints_the_tables_and_writes_a_new_site(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(write(tmp_path, random=RANDOM, fails="bot = lambda _: 1 / 0"))
    (tmp_path / "tournament-results").mkdir()
    (tmp_path / "openings.txt").write_text("# centre\n44\n\n4, 3\n")
    options = ["--games", "4", "--seed", "5", "--openings", "openings.txt", "--with", "robo"]
    assert main(["tournament", ".", *options]) == 0
    printed, warned = capsys.readouterr()
    assert "no sandbox" in warned
    assert "fails forfeited 8 of 8 games. The first: It raised ZeroDivisionError" in printed
    assert f"tournament-results-2{os.sep}index.html\n" in printed
    games = t4.Game.load_all("tournament-results-2/games.t4")
    assert [game.moves[:2] for game in games] == ["44", "44", "43", "43"] * 3


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--with", "eagle"], "no opponent 'eagle'"),
        (["--openings", "fair"], "random, balanced or a file"),
        (["--openings", "index.html"], "index.html, line 1: "),
        (["--seconds", "0"], "--seconds must be more than 0"),
        (["--site", "."], "is not from a contest's results"),
    ],
)
def test_the_command_refuses_bad_options_before_it_runs_a_file(
    tmp_path, monkeypatch, capsys, options, cause
):
    monkeypatch.chdir(write(tmp_path, marks="open('ran', 'w')"))
    (tmp_path / "index.html").write_text("mine")
    assert main(["tournament", ".", *options]) == 2
    assert cause in capsys.readouterr().err
    assert not (tmp_path / "ran").exists()
