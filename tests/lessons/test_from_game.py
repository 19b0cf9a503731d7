"""An annotated game as a lesson, from Python and from the Share pane."""

import base64
import dataclasses
import pickle
import random
import tomllib

import pytest

import tiltfour_widget as t4
from tiltfour_widget import Game, Lesson, LessonError, Position
from tiltfour_widget.lessons import checking
from tiltfour_widget.rules.tree import walk

from ..conftest import ROOT
from ..helpers.driver import Driver
from ..helpers.platforms import both_schedulers

OPEN_THREE = """[Event "Club night"] [Coral "Ada"] [Gold "Robo"] [Date "2027.01.05"]
{Build along the floor.} 1. 4 4 2. 3 {Two in a row.} 3 {Gold has left both ends open.}
(2... 2 {One end is shut.} 3. 5 {Still a threat.})
3. 5 {Open at both ends.} (3. 2 {! So is this.}) (3. 1 {Too slow} 2 {Blocked.} (3... 7)) (3. L)
2 4. 6"""
ANOTHER = "The lesson has another move in mind."
TEXTS = ['"""', "'''", "\\", '\\"', "\\u0041", "\0", "\x1b\x7f", "a\r\nb\rc", "\u2028", "\ufeff"]
TEXTS += ["😀é", "\n[[step]]\ntext = 1", "[{" * 20, "a." * 20, "# x", "<b>{0}</b>", "\t"]


def answer(view, move):
    view.send("retry")
    view.play(move)
    return view.screen["state"], view.screen["status"], view.widget.moves


@both_schedulers
def test_the_main_line_asks_and_the_variations_answer():
    lesson = Lesson.from_game(Game.parse(OPEN_THREE), check=False)
    assert lesson.title == "Club night, Ada v Robo, 2027.01.05"
    assert [(step.history.text, step.text) for step in lesson.steps] == [
        ("", "Build along the floor."),
        ("44", "Gold plays column 4.\n\nFind Coral's move."),
        ("4433", "Gold plays column 3.\n\nGold has left both ends open."),
        ("443352", "Gold plays column 2.\n\nFind Coral's move."),
        (
            "4432",
            "Suppose that at move 2 Gold plays column 2, in place of column 3.\n\nOne end is shut.",
        ),
    ]
    view = Driver(t4.Tutorial(lesson))
    view.send("setStep", index=2)
    view.send("hint")
    assert view.screen["hint"] == "5"
    assert [answer(view, move) for move in "521L7"] == [
        ("right", "Open at both ends.", "44335"),
        ("right", "So is this. The lesson goes on with column 5.", "44332"),
        ("wrong", "Too slow. After 1 2: Blocked. Another line is 1 7.", "443312"),
        ("wrong", ANOTHER, "4433L"),
        ("wrong", ANOTHER, "44337"),
    ]


def test_the_other_side_reads_the_start_and_the_end():
    steps = Lesson.from_game("{Watch.} 1 7 1 7 1 6 1 {Ouch.}", color="gold", check=False).steps
    assert [(step.history.text, step.text, step.has_task) for step in steps[::4]] == [
        ("", "Watch.", False),
        ("1717161", "Coral plays column 1. Coral wins: four up column 1.\n\nOuch.", False),
    ]
    assert [[*step.accepted] for step in steps[1:4]] == [["7"], ["7"], ["6"]]


def test_a_variation_that_wins_at_once_is_right():
    step = Lesson.from_game("4 4 3 3 5 5 2 (6)").steps[-1]
    assert (step.accepted["6"].feedback, step.wrong) == ("That works too.", {})


def test_an_annotated_blunder_is_a_wrong_answer_and_the_better_move_is_asked_for():
    with pytest.warns(UserWarning, match="Move 3: Coral's column 2 throws away a win"):
        lesson = Lesson.from_game("4 4 5 3 2 {Blunder!} (4 {Keeps it}) (1 {! Or this.}) 4")
    view = Driver(t4.Tutorial(lesson))
    view.send("setStep", index=2)
    view.send("hint")
    assert view.screen["hint"] == "4"
    way_on = "The game had column 2, which throws away a win. The lesson goes on from there."
    assert [answer(view, move)[:2] for move in "214"] == [
        ("wrong", "Blunder! That throws away a win."),
        ("wrong", "That throws away a win. Or this."),
        ("right", f"Keeps it. {way_on}"),
    ]
    assert lesson.steps[3].history.text == "445324"


@pytest.mark.parametrize(
    ("start", "moves", "fault", "right"),
    [
        ("443355", "7", "misses a win at once", "26"),  # though Coral still wins
        ("41414", "1", "lets Coral win at once", "4"),  # though Gold is lost anyway
    ],
)
def test_a_missed_four_is_a_mistake_whatever_the_result(start, moves, fault, right):
    with pytest.warns(UserWarning, match=fault):
        (step,) = Lesson.from_game(Game(moves, Position.from_moves(start, "classic"))).steps
    assert (sorted(step.accepted), [*step.wrong]) == ([*right], [moves])


@pytest.mark.filterwarnings("ignore:The lesson counts")
def test_every_accepted_move_keeps_the_result():
    rng, corrected = random.Random(0), 0
    for line in (ROOT / "tests/oracle/tilt-late.txt").read_text().splitlines()[:25]:
        game = Game(start=Position.from_moves(line.split()[0]))
        node = game.root
        while not node.position.outcome:
            node = node.play(rng.choice(node.position.legal_moves))
        for step in Lesson.from_game(game, color=game.start.turn).steps:
            if step.has_task:
                position = step.history.position
                values = t4.evaluate_moves(position)
                assert {values[move].result for move in step.accepted} == {
                    t4.solve(position).result
                }
                corrected += bool(step.wrong)
    assert corrected > 10


def test_the_answers_in_the_opponents_variations_are_checked_too():
    with pytest.warns(UserWarning, match="Move 3 of the variation 4432: Coral's column 5 throws"):
        steps = Lesson.from_game(OPEN_THREE).steps
    assert ("5" in steps[2].accepted, "5" in steps[4].accepted) == (True, False)


def test_an_answer_that_cannot_be_checked_stays_right_with_a_warning(monkeypatch, unsolved):
    monkeypatch.setattr(checking, "CHECK_SECONDS", 0.01)
    with pytest.warns(UserWarning, match="^1 right answer could not be checked in time"):
        (step,) = Lesson.from_game(Game("7", Position.from_moves(unsolved))).steps
    assert [*step.accepted] == ["7"]


@both_schedulers
def test_share_checks_a_lesson_without_a_review():
    view = Driver(t4.Analysis("44532"))
    view.send("setPane", pane="share")
    view.send("makeFile", kind="lesson", request="a")
    view.wait()
    (file,) = view.screen["pane"]["pieces"]
    step = Lesson.parse(base64.b64decode(file["base64"])).steps[-1]
    assert ([*step.accepted], [*step.wrong]) == (["4"], ["2"])
    assert "Move 3: Coral's column 2 throws away a win." in view.notices


@pytest.mark.parametrize(
    ("game", "learner"),
    [
        (Game("4453"), "coral"),
        (Game("17271727"), "gold"),
        (Game("12", Position.from_moves("4")), "gold"),
        (Game("L", Position.from_moves("23152754")), "coral"),  # Gold wins, with no move
    ],
)
def test_the_learner_is_the_winner_or_else_the_side_that_starts(game, learner):
    steps = Lesson.from_game(game, check=False).steps
    assert {step.history.position.turn for step in steps if step.has_task} == {learner}


@pytest.mark.parametrize(
    ("text", "given", "title", "opening"),
    [
        ("4453L", None, "Play 4453L as Coral", "Find Coral's move."),
        ('[Gold "Robo"] [Date "????.??.??"] [Event "?"] 4', None, "Coral v Robo", None),
        ('[Title "Forks"] [Event "Club"] 4', None, "Forks", None),
        ('[Title "Forks"] {# Traps\nLook left.} 4', None, "Traps", "Look left."),
        ("{# Traps\nLook left.} 4", " My\nown ", "My own", "# Traps\nLook left."),
        ("{#1 rule} 4", " ", "Play 4 as Coral", "#1 rule"),
    ],
)
def test_the_title(text, given, title, opening):
    lesson = Lesson.from_game(text, title=given, check=False)
    assert lesson.title == title
    assert opening in (None, lesson.steps[0].text)


def commented(moves, comment):
    game = Game(moves)
    game.root.children[0].comment = comment
    return game


@pytest.mark.parametrize(
    ("game", "options", "error", "cause"),
    [
        (Game(), {}, LessonError, "it has no moves"),
        (Game("4"), {"color": "gold"}, LessonError, "Gold has no move in the main line"),
        (commented("4", "\ud83d"), {}, LessonError, "the comment after 4 holds half"),
        (Game("4", tags={"Coral": "\ud83d"}), {}, LessonError, "the title holds half"),
        (commented("4", "😀" * 250_000), {}, LessonError, "past the limit of 1,000,000: shorten"),
        (Game("4"), {"color": "red"}, ValueError, "'coral', 'gold'"),
        (Game("4"), {"title": 5}, TypeError, "title must be text"),
        (None, {}, TypeError, "not NoneType"),
    ],
)
def test_what_makes_no_lesson_is_refused_with_its_cause(game, options, error, cause):
    with pytest.raises(error, match=cause):
        Lesson.from_game(game, **options)


def test_a_comment_that_nearly_fills_the_file_is_kept_whole(tmp_path):
    Lesson.from_game(commented("4", "😀" * 249_000)).save(tmp_path / "long.toml")
    assert Lesson.load(tmp_path / "long.toml").steps[0].accepted["4"].feedback == "😀" * 249_000


def test_only_a_corrected_lesson_takes_over_the_progress_of_another():
    def done(game, **options):
        lesson = Lesson.from_game(game, **{"title": "Week 1", "check": False, **options})
        return Driver(t4.Tutorial(lesson)).screen["done"]

    Driver(t4.Tutorial(Lesson.from_game("443", title="Week 1"))).play("4")
    assert done("4 {The centre.} 4 3") == [True, False]
    assert done("445") == done("443", title="Week 2") == [False, False]
    assert done(Game("443", variant="classic")) == [False, False]
    assert len({Lesson.from_game("44", color=c, title="A").id for c in ("coral", "gold")}) == 2


def test_a_lesson_without_its_own_text_is_not_saved(tmp_path):
    lesson = Lesson.from_game("4")
    for other in dataclasses.replace(lesson, title="New"), dataclasses.replace(lesson, source=""):
        with pytest.raises(LessonError, match="has no file"):
            other.save(tmp_path / "lesson.toml")
    assert not (tmp_path / "lesson.toml").exists()


def test_a_lesson_from_a_game_can_be_pickled_and_one_from_a_file_saved(tmp_path):
    lesson = Lesson.from_game(OPEN_THREE, check=False)
    assert pickle.loads(pickle.dumps(lesson)).source == lesson.source
    sample = ROOT / "tests/stored/lesson-1.toml"
    Lesson.load(sample).save(tmp_path / "copy.toml")
    assert (tmp_path / "copy.toml").read_text("utf-8") == sample.read_text("utf-8")


def test_share_makes_the_file_for_either_side():
    view = Driver(t4.Analysis(OPEN_THREE))
    view.send("setPane", pane="share")
    assert view.screen["pane"]["learner"] == "coral"
    view.send("makeFile", kind="lesson", request="a", learner="gold")
    view.wait()
    (file,) = view.screen["pane"]["pieces"]
    assert file["saveAs"] == "club-night-ada-v-robo-2027-01-05.toml"
    assert Lesson.parse(base64.b64decode(file["base64"])) == Lesson.from_game(
        OPEN_THREE, color="gold"
    )
    assert "use Open file under Learn" in view.notices


def test_share_says_why_there_is_no_lesson_and_logs_no_fault(caplog):
    view = Driver(t4.Analysis("4"))
    view.send("setPane", pane="share")
    view.send("makeFile", kind="lesson", request="a", learner="gold")
    view.wait()
    assert "Gold has no move in the main line" in view.notices
    assert (view.screen["pane"]["pieces"], caplog.records) == ([], [])


def random_game(rng):
    """From a set-up start half of the time, with a numbered comment on half of its moves."""
    start = Position(rng.choice(["tilt", "tilt", "classic"]))
    for _ in range(rng.choice([0, rng.randrange(30)])):
        after = start.play(rng.choice(start.legal_moves))
        start = start if after.outcome else after
    game = Game(start=start, tags={"Coral": rng.choice(TEXTS), "Event": rng.choice(TEXTS)})
    for length in [rng.randrange(2, 30), *rng.choices(range(1, 5), k=rng.randrange(10))]:
        node = rng.choice([*walk(game.root)])
        for _ in range(length):
            if node.position.legal_moves:
                node = node.play(rng.choice(node.position.legal_moves))
    for number, node in enumerate(walk(game.root)):
        node.comment = rng.choice(["", f"<{number}{rng.choice(TEXTS)}>"])
    return game


@pytest.mark.parametrize("seed", range(10))
def test_a_learner_who_tries_every_move_reads_every_comment(seed, tmp_path):
    rng, path = random.Random(seed), tmp_path / "lesson.toml"
    game = random_game(rng)
    learner = game.start.turn.other if seed % 2 and game.moves[1:] else game.start.turn
    Lesson.from_game(game, color=learner, check=False).save(path)
    assert tomllib.loads(path.read_text("utf-8"))["format"] == 1
    view = Driver(t4.Tutorial())
    view.send("openFile", base64=base64.b64encode(path.read_bytes()).decode())
    assert view.notices == ""

    nodes, read, asked = {node.moves: node for node in walk(game.root)}, [], []
    for index in range(view.screen["steps"]):
        view.send("setStep", index=index)
        node = nodes[view.widget.moves]
        assert view.widget.position == node.position
        assert node.comment in view.screen["text"]
        read.append(view.screen["text"])
        if view.screen["state"] == "open":
            assert node.position.turn is learner
            asked.append(node.moves)
            for child in node.children:
                state, said, moves = answer(view, child.move)
                has_won = child.position.outcome and child.position.outcome.winner is learner
                is_main = child is node.children[0]
                assert state == ("right" if is_main or has_won else "wrong")
                assert moves == child.moves if is_main else not nodes[moves].children
                assert child.comment in said
                read.append(said)

    line = [game.moves[:count] for count in range(len(game.moves))]
    turns = [moves for moves in line if nodes[moves].position.turn is learner]
    assert asked[: len(turns)] == turns
    assert all(view.screen["done"])
    for node in nodes.values():
        assert not node.comment or "".join(read).count(node.comment) == 1
