import random

import pytest

import tiltfour_widget as t4
from tiltfour_widget import Position, Variant
from tiltfour_widget.engine.books import openings
from tiltfour_widget.workshop.book_builder import COMPLETE_TO, LARGEST_BYTES, BookBuilder


def rows(variant):
    for line in openings.path_of(variant).read_text().splitlines():
        key, moves, *_ = line.split()
        yield key, moves, Position.from_moves([*moves.strip("-")], variant)


@pytest.mark.parametrize("variant", Variant)
def test_the_book_covers_what_it_promises(variant):
    assert openings.path_of(variant).stat().st_size <= LARGEST_BYTES
    level = {Position(variant)}
    for _ in range(COMPLETE_TO[variant] + 1):
        for position in level:
            if position.tilts or variant == "classic":
                assert t4.solve(position, seconds=0).plies is not None
        level = {position.play(move) for position in level for move in position.legal_moves}


@pytest.mark.parametrize("variant", Variant)
def test_every_entry_agrees_with_those_of_its_successors(variant):
    shipped = openings.shipped_book(variant)

    def merit(distance):
        return 100 - distance if distance % 2 else distance and distance - 100

    for key, moves, position in rows(variant):
        assert key == openings.keys(position)[0]
        entry = shipped.get(position)
        for move in position.legal_moves:
            if reply := shipped.get(position.play(move)):
                distance = reply.distance and reply.distance + 1
                assert merit(distance) <= merit(entry.distance), moves + move
                assert move != entry.best_move or distance == entry.distance, moves


@pytest.mark.parametrize("variant", Variant)
def test_the_solver_derives_the_same_without_the_book(variant):
    deep = [moves for _, moves, _ in rows(variant) if len(moves) > 4]
    for moves in random.Random(0).sample(deep, 2):
        for name in moves, openings.mirrored(moves):
            position = Position.from_moves(name, variant)
            derived = t4.solve(position, book=False)
            assert derived == t4.solve(position, seconds=0)


def test_known_values_of_the_first_moves():
    tilt = t4.evaluate_moves(Position(), seconds=0)
    assert [each.plies for each in tilt.values()] == [33, 37, 35, 29, 35, 37, 33]
    classic = t4.evaluate_moves(Position("classic"), seconds=0)
    assert [each.plies for each in classic.values()] == [40, 42, 0, 41, 0, 42, 40]


def test_building_resumes_from_its_journal(tmp_path):
    class EnoughError(Exception):
        pass

    def enough(record):
        raise EnoughError(record)

    journal = tmp_path / "journal"
    journal.write_text("1 32 4 4 900\n2 ? 30\n3 34 3 5 700\n4 2")
    builder = BookBuilder(Variant.TILT, journal, plies=1)
    assert list(builder.missing().values()) == ["2", "4", ""]
    with pytest.raises(EnoughError, match=r"^4 28 4 4 \d+$"):
        builder.build(600, enough)

    resumed = BookBuilder(Variant.TILT, journal, plies=1)
    assert list(resumed.missing().values()) == ["2", ""]
    built = openings.Book(resumed.text().splitlines())
    assert [built.get(Position().play(move)) for move in "2345"] == [
        None,
        (34, "3"),
        (28, "4"),
        (34, "5"),
    ]
