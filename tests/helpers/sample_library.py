"""Libraries such as a person gathers over the years."""

import datetime
import random
from dataclasses import replace

import tiltfour_widget as t4
from tiltfour_widget.players.roster import characters
from tiltfour_widget.rules.history import History
from tiltfour_widget.rules.terms import Color
from tiltfour_widget.storage.record import Record, stamp
from tiltfour_widget.storage.store import Store

_FIRST_DAY = datetime.datetime(2024, 1, 1, tzinfo=datetime.UTC)
_KINDS = ["computer"] * 6 + ["friend", "online", "analysis", "imported"]
COMMENTS = ["The tilt comes too early here.", "Gold must block, and then column 4 is lost."]


def record(moves, day=1, kind="friend", variant="tilt", opponent="", side="coral", **fields):
    """One game, begun on that `day` of 2024."""
    began = stamp(_FIRST_DAY + datetime.timedelta(days=day - 1))
    made = Record(kind="computer" if opponent else kind, began=began, **fields)
    made = made.with_line(History.of(t4.Position(variant), moves))
    return made.against(opponent, Color(side)) if opponent or kind == "online" else made


def commented(stored, text):
    game = stored.game()
    game.root.comment = text
    return stored.with_notes(game)


def random_line(rng, start, length):
    line = History.of(start)
    while len(line.moves) < length and not line.position.outcome:
        line = line.play(rng.choice(line.position.legal_moves))
    return line


def random_record(rng, day):
    kind, variant = rng.choice(_KINDS), rng.choice(["tilt"] * 4 + ["classic"])
    rivals = [*characters(t4.Position(variant).variant), "custom:my_bot"]
    opponent = rng.choice(rivals) if kind == "computer" else ""
    made = record("", day, kind, variant, opponent, rng.choice(["coral", "gold"]))
    line = random_line(rng, t4.Position(variant), rng.choice([60] * 6 + [rng.randint(1, 12)]))
    made = replace(made, id=f"{rng.getrandbits(64):016x}").with_line(line)
    if made.is_played:
        made = made.with_help(*rng.sample(["hint", "undo", "analysis"], rng.choice([0, 0, 1, 2])))
    if kind == "imported":
        made = replace(made, coral=rng.choice(["Ada", "Émile"]), gold="Grace")
    if kind != "analysis" and rng.random() > 0.1:
        return made
    game = made.game()
    node = game.root
    while node.children:
        if rng.random() < 0.2:
            node.play(rng.choice(node.position.legal_moves)).comment = rng.choice(COMMENTS)
        node = node.children[0]
    return made.with_notes(game)


def random_records(count):
    rng = random.Random(0)
    return [random_record(rng, 1 + index / 10.7) for index in range(count)]


def fill(home, records):
    """As another kernel would: no widget here is told."""
    store = Store(home)
    store.library.path = None
    store.library.add(records)
    return records
