"""Work for the engine that runs both natively and under Pyodide. It gives plain values."""

import itertools

import tiltfour_widget as t4
from tiltfour_widget.engine.backends import DEFAULT_BACKEND
from tiltfour_widget.engine.engine import Engine
from tiltfour_widget.engine.limits import Limits
from tiltfour_widget.engine.search.table import TranspositionTable
from tiltfour_widget.support.steps import finish

SEARCH = Limits(threads=1, book=False)


def own_engine():
    engine = Engine(has_threads=False).separate(table_megabytes=4)
    engine.load()
    return engine


def growing_engine(largest, bytes_taken=8):
    """On a back end of its own, whose memory no other work has used."""
    backend = type(DEFAULT_BACKEND)()
    engine = Engine(has_threads=False, backend=backend).separate(table_megabytes=4)
    engine.load()
    engine.taken = backend.allocate(bytes_taken)
    table = engine._pool._own_table = TranspositionTable(backend, 4, largest)
    table.wait_until_ready()
    return engine, table


def solved(variant, games, engine=None):
    """For each position: the result, its distance, the best move, and the nodes so far."""
    engine, answers = engine or own_engine(), []
    for moves in games:
        found = finish(engine.solve(t4.Position.from_moves(moves, variant), SEARCH))
        answers.append((str(found.result), found.plies, str(found.best_move), engine.nodes))
    return answers


def ranked(variant, games):
    """The nodes end each search, so the depth and the scores depend on their count."""
    engine, answers = own_engine(), []
    for moves in games:
        position = t4.Position.from_moves(moves, variant)
        scores, depth = finish(engine.rank(position, position.legal_moves, Limits(nodes=50_000)))
        answers.append((depth, [(str(move), score) for move, score in scores.items()]))
    return answers


def game(variant, coral, gold, start=""):
    players = {"coral": t4.opponent(coral, 1), "gold": t4.opponent(gold, 2)}
    position, moves = t4.Position.from_moves(start, variant), start
    while not position.outcome:
        moves += players[position.turn](position)
        position = position.play(moves[-1])
    return moves


def solved_across_growths(moves):
    """The table doubles three times in mid-search. Also says each time whether it had to move."""
    engine, table = growing_engine(32)
    addresses, used = [table.memory.address], table._backend.allocate(48 << 20)
    for index in range(0, 6 << 20, 499):  # what it grows into is not new memory
        used.words[index] = -1
    del used

    def solve():
        steps = engine.solve(t4.Position.from_moves(moves), SEARCH)
        while True:
            is_due = engine.nodes > 100_000 * len(addresses)
            if is_due and table.megabytes < 32 and not table.is_growing:
                table._start_growing(2 * table.megabytes)
                addresses.append(table._growth.memory.address)
            try:
                yield next(steps)
            except StopIteration as end:
                return end.value

    found = finish(solve())
    has_moved = [old != new for old, new in itertools.pairwise(addresses)]
    return (found.plies, str(found.best_move), engine.nodes, table.megabytes), has_moved


def crowded(largest, bytes_taken=8):
    """After a search that fills a table: its size, the nodes, and the value of a later position."""
    engine, table = growing_engine(largest, bytes_taken)
    limits = Limits(threads=1, book=False, nodes=1_400_000)
    finish(engine.wins_within(t4.Position.from_moves("1LR"), 47, limits))
    return table.megabytes, solved("tilt", ["4453L"], engine)
