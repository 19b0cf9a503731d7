"""What reviewing games costs, and whether play feels it: `python -m tests.benchmarks.mistakes`."""

import os
import random
import statistics
import tempfile
import threading
import time
from collections import Counter
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import tiltfour_widget as t4
from tiltfour_widget.coaching.mistakes import review_game
from tiltfour_widget.engine.engine import default_engine
from tiltfour_widget.modes.reviewer import QUIET_SECONDS
from tiltfour_widget.rules.history import History
from tiltfour_widget.rules.terms import Color
from tiltfour_widget.storage.mistakes import count_unreviewed, keep_reviews
from tiltfour_widget.storage.record import Record, new_id
from tiltfour_widget.storage.store import Store
from tiltfour_widget.support.steps import finish

from ..helpers.driver import Driver
from .ladder import play_game, player

GAMES, LIBRARY, MOVES = 100, 10_000, 60
PLAYERS = {"tilt": ("robo", "cat", "fox"), "classic": ("casual", "strategic")}


def played(variant, seed):
    """The person is a character that makes one move in five at random."""
    dice, history = random.Random(seed), History.of(t4.Position(variant))
    names = dice.choices(PLAYERS[variant], k=2)
    players = [t4.opponent(name, seed=2 * seed + index) for index, name in enumerate(names)]
    while not history.position.outcome:
        side, position = len(history.moves) % 2, history.position
        slips = side == seed % 2 and dice.random() < 0.2
        history = history.play(
            dice.choice(position.legal_moves) if slips else players[side](position)
        )
    record = Record(kind="computer", began="2027-01-01T00:00:00+00:00").with_line(history)
    return record.against(names[1 - seed % 2], [*Color][seed % 2])


def measure_reviews(variant, records):
    engine, times, reviews = default_engine(), [], []
    engine.clear_table()
    for record in records:
        start = time.process_time()
        reviews.append(finish(review_game(engine, record, {})))
        times.append(1000 * (time.process_time() - start))
    kinds = Counter(each.kind for review in reviews for each in review.mistakes)
    print(
        f"{len(records)} {variant} games: median {statistics.median(times):.0f} ms of processor, "
        f"mean {statistics.mean(times):.0f}, worst {max(times):.0f}; "
        f"{sum(each.found for each in reviews)} of {sum(each.decisive for each in reviews)} "
        f"decisive moves found; {kinds.total()} puzzles: {dict(kinds)}"
    )
    return reviews


def measure_a_beginners_losses(rival):
    puzzles = []
    for seed in range(2 * GAMES):
        side = [*Color][seed % 2]
        players = {side: player("beginner", seed), side.other: player(rival, seed + 2 * GAMES)}
        moves, end = play_game(*map(players.get, Color))
        if end.outcome.winner is side.other:
            record = Record(kind="computer", began="").with_line(History.of(t4.Position(), moves))
            review = review_game(default_engine(), record.against(rival, side), {})
            puzzles.append(len(finish(review).mistakes))
    print(f"A beginner's {len(puzzles)} losses to {rival}: {puzzles.count(0)} give no puzzle")


def library_of(folder, pairs, are_reviewed):
    os.environ["TILTFOUR_HOME"] = str(folder)
    library, copies, reviews = Store(folder).library, [], []
    for index in range(LIBRARY):
        (record, review), id = pairs[index % len(pairs)], new_id()
        copies.append(replace(record, id=id))
        mistakes = [each._replace(game=id) for each in review.mistakes]
        reviews.append(review._replace(game=id, mistakes=mistakes))
    library.add(copies)
    keep_reviews(library, reviews if are_reviewed else [])
    return library


def time_a_move(game, dice):
    """Until the move is on the board, and until the reply is."""
    if game.widget.position.outcome:
        game.send("newGame")
        game.wait()
    time.sleep(QUIET_SECONDS + dice.uniform(0.1, 0.8))  # so the review is somewhere in a batch
    move, answered = dice.choice(game.screen["board"]["legal"]), threading.Event()

    def listen(change):
        if not change.new["pending"]:
            answered.set()

    game.widget.observe(listen, "snapshot")
    start = time.perf_counter()
    game.send("move", move=move)
    shown = time.perf_counter()
    answered.wait()
    game.widget.unobserve(listen, "snapshot")
    return 1000 * (shown - start), 1000 * (time.perf_counter() - start)


def measure_play(folder, pairs):
    """The same games in two widgets by turns. Only the one whose turn it is has a view."""
    runs = []
    for are_reviewed in True, False:
        library = library_of(folder / str(are_reviewed), pairs, are_reviewed)
        runs.append((Driver(t4.Play("owl", seed=0)), random.Random(0), []))
    for _ in range(MOVES):
        for game, dice, times in runs:
            game.send("attach", view="a")
            times.append(time_a_move(game, dice))
            game.send("detach", view="a")
    for index, what in enumerate(["A move", "A move and its reply"]):
        idle, busy = ([each[index] for each in times] for _, _, times in runs)
        ratio = statistics.median(b / a for a, b in zip(idle, busy, strict=True))
        print(
            f"{what}: median {statistics.median(idle):.1f} ms, and {statistics.median(busy):.1f} "
            f"with a backlog; median ratio {ratio:.2f}; worst {max(idle):.0f} and {max(busy):.0f}"
        )
    print(f"Reviewed between those moves: {LIBRARY - count_unreviewed(library)} games")


def measure_opening(folder):
    os.environ["TILTFOUR_HOME"] = str(folder)
    with closing(t4.Puzzles()) as widget:
        view, times = Driver(widget), []
        for _ in range(5):
            view.send("today")
            start = time.perf_counter()
            view.send("showMistakes")
            times.append(1000 * (time.perf_counter() - start))
    print(f"My mistakes opens on {LIBRARY:,} games in {statistics.median(times):.0f} ms")


def main(folder):
    for rival in "robo", "cat", "fox", "owl":
        measure_a_beginners_losses(rival)
    pairs = []
    for variant in PLAYERS:
        records = [played(variant, seed) for seed in range(GAMES)]
        pairs += zip(records, measure_reviews(variant, records), strict=True)
    default_engine().clear_table()
    measure_play(folder, pairs)
    measure_opening(folder / "True")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
