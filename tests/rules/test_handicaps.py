"""Games that begin without a tilt, whose turn the discs and the tilts held do not tell."""

import pickle
import random

import pytest

import tiltfour_widget as t4
from tiltfour_widget.notation.link_writer import game_link, position_link

HOLDERS = ["coral", "gold", "none"]
SITE = "https://example.org/"


def random_game(tilts, seed):
    dice, positions, moves = random.Random(seed), [t4.Position(tilts=tilts)], ""
    while not positions[-1].outcome:
        moves += dice.choice(positions[-1].legal_moves)
        positions.append(positions[-1].play(moves[-1]))
    return positions, moves


@pytest.mark.parametrize("tilts", HOLDERS)
def test_coral_starts_and_only_a_holder_tilts(tilts):
    for seed in range(20):
        positions, moves = random_game(tilts, seed)
        assert [each.ply for each in positions] == [*range(len(positions))]
        assert {each.turn for each in positions[::2]} == {"coral"}
        tilters = [at.turn for at, move in zip(positions, moves, strict=False) if move in "LR"]
        assert tilters in ([], [tilts])


@pytest.mark.parametrize("tilts", HOLDERS)
def test_every_position_and_game_comes_back_from_text_links_and_pickles(tilts):
    for seed in range(8):
        positions, moves = random_game(tilts, seed)
        for each in positions:
            held = "".join(each.tilts) or "none"
            drawn = f"{each.diagram()}\n{each.turn} to move\ntilts={held}"
            texts = str(each), drawn, position_link(SITE, each)
            assert {*map(t4.Position.parse, texts), pickle.loads(pickle.dumps(each))} == {each}
            assert t4.Position.from_numpy(each.to_numpy(), each.turn, each.tilts) == each
            assert t4.Position.from_numpy(t4.observe(each), each.turn) == each
        for skipped in 0, 3:
            game = t4.Game(moves[skipped:], positions[skipped], {"Event": "Odds"})
            assert t4.Game.parse(str(game)) == game == t4.Game.parse(game_link(SITE, game).address)


def test_an_observation_keeps_the_mover_after_a_handicap():
    for each in random_game("gold", 1)[0][:-1]:
        read = t4.Position.from_numpy(t4.observe(each))
        assert (t4.observe(read)["observation"] == t4.observe(each)["observation"]).all()


def test_without_a_turn_a_missing_tilt_has_been_spent():
    rows = t4.Position.from_moves("44").rows()
    assert t4.Position.from_rows(rows, tilts="gold").turn == "gold"
    assert t4.Position.from_rows(rows, tilts="gold") != t4.Position.from_rows(rows, "coral", "gold")
    with pytest.raises(t4.ImpossiblePositionError, match="say that it is Coral's turn"):
        t4.Position.from_rows(rows, tilts="coral")
    with pytest.raises(t4.ImpossiblePositionError, match="Coral's turn, not Gold's"):
        t4.Position.from_rows(rows, "gold", "both")
    with pytest.raises(t4.ImpossiblePositionError, match="Coral's turn, not Gold's"):
        t4.Position.from_rows(t4.Position().rows(), "gold", "gold")


def test_refusals_name_the_cause():
    with pytest.raises(t4.IllegalMoveError, match="Gold has no tilt"):
        t4.Position(tilts="coral").play(4).play("L")
    with pytest.raises(t4.ImpossiblePositionError, match="classic game has no tilts"):
        t4.Position("classic", tilts="gold")
    with pytest.raises(ValueError, match="'both', 'coral', 'gold' or 'none', not 'red'"):
        t4.Position(tilts="red")


@pytest.mark.parametrize(
    ("moves", "turn", "tilts"),
    [("4455", "coral", "gold"), ("44556", "gold", "gold"), ("4455", "gold", "none")],
)
def test_a_book_never_answers_for_the_other_turn(moves, turn, tilts):
    position = t4.Position.from_rows(t4.Position.from_moves(moves).rows(), turn, tilts)
    found, searched = t4.solve(position), t4.solve(position, book=False)
    assert (found.result, found.plies) == (searched.result, searched.plies)


@pytest.mark.slow
@pytest.mark.parametrize(("tilts", "value"), [("coral", ("win", 25)), ("gold", ("loss", 28))])
def test_the_only_holder_wins(tilts, value):
    found = t4.solve(t4.Position(tilts=tilts))
    assert (found.result, found.plies) == value
