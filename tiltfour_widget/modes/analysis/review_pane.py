"""The review of a game: a verdict beside each move, and the pane with its key moments."""

from collections.abc import Mapping, Sequence
from typing import Literal

from ...coaching import review
from ...coaching.moments import Moment, mistakes_of
from ...engine.evaluation import Evaluation
from ...render.move_list import ListEntry, MoveEntry
from ...render.wording import counted
from ...rules.history import History
from ...rules.position import Position
from ...rules.terms import Color
from ...support.data import Data
from .kept_study import KeptStudy
from .searches import Searches

_MISTAKES = review.THREW_A_WIN, review.THREW_A_DRAW


class Verdict(Data):
    label: str
    tone: Literal["blunder", "deep", "find", "plain"]


class Point(Data):
    value: float  # for Coral, from -1 to 1
    proved: bool


class ListedMoment(Data):
    path: str  # its last move is the one in question
    number: int
    color: Color
    verdict: Verdict
    words: str


class ReviewPane(Data, tag_field="kind", tag="review"):
    moves: str  # the line under review
    points: list[Point | None]  # at the start and after each move; None until it is looked at
    moments: list[ListedMoment]  # in the order in which to look at them
    summary: str
    remark: str
    can_go_on: bool
    can_practise: bool


def verdicts(entries: list[ListEntry], study: KeptStudy, searches: Searches) -> dict[str, Verdict]:
    """By path. A move of a variation has one once the board has shown it and the move before."""
    line = study.reviewed_line
    said = {line.text[: row.ply - line.start.ply]: row.verdict for row in searches.verdicts(line)}
    for entry in entries:
        if isinstance(entry, MoveEntry) and entry.path not in said:
            said[entry.path] = searches.verdict(study.find(entry.path))
    found = {
        path: Verdict(words, "deep" if words in _MISTAKES else "plain")
        for path, words in said.items()
        if words != review.UNPROVEN
    }
    return found | {line.text[: each.index + 1]: _verdict(each) for each in searches.moments(line)}


def game_review(line: History, searches: Searches, you: Color | None) -> ReviewPane:
    moments, is_over = searches.moments(line), searches.review_done == line
    judged = sum(row.verdict != review.UNPROVEN for row in searches.verdicts(line))
    open_count, remark = len(line.moves) - judged, ""
    if not line.moves:
        summary = "There are no moves to review."
    elif not is_over:
        summary = f"Reviewing… {judged} of {len(line.moves)} moves."
    else:
        sides = (you, you.other) if you else Color
        summary = "\n".join(
            f"{'You' if side is you else side.label}: "
            f"{_tally(mistakes_of(side, moments), is_proved=not open_count)}."
            for side in sides
        )
        if open_count:
            remark = f"{counted(open_count, 'verdict')} not proved."
        elif loser := _lost_throughout(line, searches.reviewed):
            remark = f"Against best play {loser.label} was lost from the start."
    return ReviewPane(
        moves=line.text,
        points=[_point(searches.reviewed.get(position)) for position in line.positions],
        moments=[
            ListedMoment(
                line.text[: each.index + 1],
                each.number,
                each.position.turn,
                _verdict(each),
                each.words(you),
            )
            for each in _in_order(moments, you)
        ],
        summary=summary,
        remark=remark,
        can_go_on=is_over and open_count > 0,
        can_practise=bool(mistakes_of(you, moments)),
    )


def _in_order(moments: Sequence[Moment], you: Color | None) -> list[Moment]:
    """Within each kind the person's come first, and only theirs are praised."""
    theirs = you and you.other
    return sorted(
        (each for each in moments if each.kind != "find" or each.position.turn is not theirs),
        key=lambda each: (not each.is_blunder, each.kind == "find", each.position.turn is theirs),
    )


def _verdict(moment: Moment) -> Verdict:
    return Verdict(
        moment.label,
        "blunder" if moment.is_blunder else "deep" if moment.kind == "deep" else "find",
    )


def _tally(mistakes: Sequence[Moment], is_proved: bool) -> str:
    blunders = sum(each.is_blunder for each in mistakes)
    counts = {"blunder": blunders, "deep mistake": len(mistakes) - blunders}
    words = ", ".join(counted(count, noun) for noun, count in counts.items() if count)
    return words or ("no mistakes" if is_proved else "no proved mistakes")


def _lost_throughout(history: History, known: Mapping[Position, Evaluation]) -> Color | None:
    """The player who is proved to be lost in every position, if there is one."""
    losers = set()
    for position in history.positions:
        result = known[position].result if position in known else None
        losers.add({"win": position.turn.other, "loss": position.turn}.get(result or ""))
    return losers.pop() if len(losers) == 1 else None


def _point(evaluation: Evaluation | None) -> Point | None:
    """Proved wins lie beyond every estimate, and the nearer the win, the further out."""
    if not evaluation:
        return None
    is_proved = evaluation.result is not None
    plies = evaluation.wins_within or evaluation.loses_within or 0
    height = 1 - plies / 128 if is_proved else 0.45
    return Point(round(height * review.for_coral(evaluation), 2), is_proved)
