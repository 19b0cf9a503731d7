"""Random use of three widgets on one library, across tabs, reviews, undo and restarts.

One rule: every move and comment that a person made, and did not take back or delete, can be found.
"""

import itertools
import random
from collections import Counter
from functools import cache

import pytest

import tiltfour_widget as t4
from tiltfour_widget.modes.analysis import play_pane
from tiltfour_widget.modes.analysis.mode import AnalysisMode
from tiltfour_widget.modes.play import lineup
from tiltfour_widget.rules.tree import walk
from tiltfour_widget.storage.record import Record
from tiltfour_widget.storage.store import Store

from ...helpers.driver import Driver
from ...helpers.platforms import let_work_run

MAKERS = [t4.TiltFour] * 3 + [lambda: t4.Play(None), lambda: t4.Analysis("1212"), t4.Analysis]
TABS = ["computer", "friend", "friend", "analyse", "analyse", "solo", "learn", "games"]
ANYWHERE = {"setTab": 4, "restart": 1.5, "back": 3, "code": 0.5, "showLatest": 0.5}
COMMANDS = {
    "play": {"move": 40, "undo": 3, "newGame": 1, "resume": 8, "review": 6, "hideOffer": 0.3}
    | {"setVariant": 0.2, "setOpponent": 0.2},
    "analysis": {"move": 6, "comment": 10, "step": 5, "undo": 3, "redo": 1, "delete": 1}
    | {"promote": 1, "tryAgain": 3, "playFrom": 2, "returnToGame": 1, "paste": 0.5}
    | {"openNotes": 2, "why": 0.5},
    "games": {"resumeGame": 6, "reviewGame": 6, "deleteGame": 2, "restoreGame": 1},
}


def contents(game):
    """Each move and each comment, with the line that it belongs to."""
    nodes, start = [*walk(game.root)], str(game.start)
    return {(start, node.moves, text) for node in nodes for text in ("", node.comment)}


@cache
def contents_of(record: Record):
    return contents(record.game()) | contents(record.bare_game())


class Person:
    def __init__(self, seed):
        self.dice, self.serials = random.Random(seed), itertools.count()
        self.widgets = [Driver(make()) for make in MAKERS[2:5]]
        self.made, self.counts = set(), Counter()

    def act(self):
        dice = self.dice
        if dice.random() < 0.1:
            dice.shuffle(self.widgets)
        view = self.widgets[0]
        weights = ANYWHERE | COMMANDS.get(view.screen["kind"], {})
        (command,) = dice.choices([*weights], [*weights.values()])
        if command == "restart":
            view.widget.close()
            self.widgets[0] = Driver(dice.choice(MAKERS)())
        elif command == "code":
            if view.screen["kind"] in ("play", "analysis"):
                view.widget.moves = view.widget.moves[: dice.choice([0, -2])]
        else:
            self.click(view, command)
        while view.screen["kind"] == "play" and view.screen["thinking"]:
            let_work_run(0)
        assert "That failed" not in view.notices
        self.counts.update(text for text in ("now a copy", "earlier notes") if text in view.notices)

    def click(self, view, command):
        dice, widget, kind = self.dice, view.widget, view.screen["kind"]
        start, moves = str(widget.start), widget.moves
        study = widget._session._context.single(AnalysisMode).study
        notes, on_the_board = study.notes, contents(study.game)
        fields = {
            "move": dice.choice("1112223334567LR"),
            "tab": dice.choice(TABS),
            "text": f"note {next(self.serials)}" if command == "comment" else "3344",
            "path": moves,
            "to": dice.choice(["back", "back", "forward", "last"]),
            "index": dice.randrange(6),
            "opponent": dice.choice([None, "robo"]),
            "variant": dice.choice(["tilt", "classic"]),
        }
        if kind == "games":
            fields["game"] = dice.choice([each["id"] for each in view.screen["games"]] or ["none"])
        view.send(command, **fields)
        if command == "move" and widget.moves == moves + fields["move"]:
            # On the analysis board, a move that the game already has is only a step.
            if kind == "play" or (start, widget.moves, "") not in on_the_board:
                self.made.add((start, widget.moves, ""))
        elif command == "comment":
            self.made.add((start, moves, fields["text"]))
        elif command == "undo" and kind == "play":
            lengths = range(len(widget.moves) + 1, len(moves) + 1)
            self.made -= {(start, moves[:length], "") for length in lengths}
        if command in ("comment", "delete", "undo", "redo") and study.notes is notes:
            self.made -= on_the_board - contents(study.game)
        self.counts[command] += view.screen["kind"] != kind or widget.moves != moves


@pytest.mark.parametrize("scheduler", ["loop"], indirect=True)
def test_every_move_and_comment_can_still_be_found(home, scheduler, monkeypatch):
    monkeypatch.setattr(play_pane, "_STAND_IN", "robo")  # who is quick, and repeats himself
    monkeypatch.setattr(lineup, "seed_or_random", lambda _: 0)
    person, library = Person(seed=0), Store(home).library
    for step in range(1500):
        person.act()
        found = set().union(*map(contents_of, library.find("true")))
        assert (step, person.made - found) == (step, set())
    tried = ["review", "resume", "tryAgain", "playFrom", "undo", "now a copy", "earlier notes"]
    tried += ["resumeGame", "reviewGame"]
    assert [each for each in tried if not person.counts[each]] == []
    assert len(person.made) > 200
