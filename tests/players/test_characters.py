import pickle
import threading

import pytest

import tiltfour_widget as t4
from tiltfour_widget import Position
from tiltfour_widget.engine.engine import default_engine
from tiltfour_widget.players.roster import PROFILES
from tiltfour_widget.support.steps import StoppedError, finish
from tiltfour_widget.workshop.position_files import read_cases

from .. import oracle
from ..benchmarks.ladder import play_game, player
from ..helpers.bots import WIN_OVER_OWL

FOUR = ["robo", "cat", "fox", "owl"]


def choices(name, moves, seeds=20):
    position = Position.from_moves(moves)
    return [t4.opponent(name, seed)(position) for seed in range(seeds)]


@pytest.mark.parametrize("name", [name for name, each in PROFILES.items() if each.temperament])
def test_a_seed_replays_a_game_and_other_seeds_differ(name):
    start = Position(PROFILES[name].variants[0])
    players = [t4.opponent(name, seed) for seed in range(2)]
    games = [play_game(each, each, start)[0] for each in players]
    assert games[0] != games[1]
    copy = pickle.loads(pickle.dumps(players[0]))
    assert play_game(players[0], copy, start)[0] == games[0]


@pytest.mark.parametrize("name", FOUR)
@pytest.mark.parametrize(("moves", "wins"), [("121212", "1LR"), ("11224466", "3LR")])
def test_everyone_takes_a_win_in_one(name, moves, wins):
    for move in choices(name, moves):
        assert move in wins
        assert Position.from_moves(moves + move).outcome.winner == "coral"


@pytest.mark.parametrize("name", FOUR)
def test_everyone_wins_by_a_tilt_and_never_tilts_the_game_away(name):
    assert set(choices(name, "11335577")) <= {"L", "R"}
    assert "R" not in choices(name, "47474764")


def test_everyone_fears_a_tilt_though_robo_may_overlook_it():
    moves = "1133557"  # Coral's four in the bottom row close up in a tilt
    state = oracle.reference.replay(moves)
    legal = oracle.reference.legal_moves(state)
    safe = [m for m in legal if not oracle.can_win_at_once(oracle.reference.play(state, m))]
    assert safe == list("246LR")
    for name in "cat", "fox", "owl":
        assert set(choices(name, moves)) <= set(safe)
    assert 40 < sum(move in safe for move in choices("robo", moves, 100)) < 95


def test_owl_sees_every_win_in_15_and_every_loss_in_14():
    owl, wins, escapes = t4.opponent("owl", seed=0), 0, 0
    for case in read_cases(oracle.FOLDER / "tilt-middle.txt", 120):
        if case.plies % 2 and case.plies <= 15:
            wins += 1
            assert t4.solve(case.position.play(owl(case.position))).plies == case.plies - 1
        elif escapes <= 10 and not 0 < case.plies <= 14:
            values = t4.evaluate_moves(case.position)
            traps = [move for move, each in values.items() if (each.loses_within or 99) <= 14]
            escapes += bool(traps)
            assert owl(case.position) not in traps
    assert wins > 10
    assert escapes > 10


@pytest.mark.parametrize("name", [name for name, each in PROFILES.items() if each.temperament])
def test_no_one_line_beats_a_character_by_rote(name):
    """Coral plays the solver's move, which is the quickest win."""
    start, openings = Position(PROFILES[name].variants[0]), set()
    for seed in range(40):
        position, line = start, ""
        for ply in range(6):
            line += t4.opponent(name, seed)(position) if ply % 2 else t4.solve(position).best_move
            position = position.play(line[-1])
        openings.add(line)
    assert len(openings) >= (20 if name == "owl" else 15)


def test_owl_can_be_beaten():
    coral_moves = iter(WIN_OVER_OWL[::2])
    moves, end = play_game(lambda _: next(coral_moves), t4.opponent("owl", seed=0))
    assert (moves, end.outcome.winner) == (WIN_OVER_OWL, "coral")


@pytest.mark.parametrize(
    ("stronger", "weaker"), [("robo", "random"), ("cat", "robo"), ("fox", "cat"), ("owl", "fox")]
)
def test_each_character_beats_the_one_below(stronger, weaker):
    wins = 0
    for seed in range(4):
        first, second = player(stronger, seed), player(weaker, seed)
        wins += play_game(first, second)[1].outcome.winner == "coral"
        wins += play_game(second, first)[1].outcome.winner == "gold"
    assert wins >= 6


@pytest.mark.parametrize("name", ["owl", "perfect"])
def test_a_player_can_be_stopped(name):
    stop = threading.Event()
    stop.set()
    with pytest.raises(StoppedError):
        finish(t4.opponent(name).choose(Position.from_moves("1LR7"), default_engine()), stop)


def test_bad_requests_name_the_cause():
    with pytest.raises(ValueError, match="no opponent 'dog': choose from robo, cat"):
        t4.opponent("dog")
    with pytest.raises(TypeError, match="seed must be a whole number"):
        t4.opponent("cat", seed="x")
    with pytest.raises(t4.IllegalMoveError, match="the game is over"):
        t4.opponent("cat")(Position.from_moves("1212121"))
