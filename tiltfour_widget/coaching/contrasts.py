"""Why one move beats another when the end is far off: something that sets it apart.

Each finder says whether its idea is true of a move. The idea is named only if it is `_specific`.
"""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import partial
from itertools import product
from typing import Any, NamedTuple

from ..engine.evaluation import Evaluation
from ..engine.search.exact import in_tie_order
from ..rules.position import Position
from ..rules.terms import Move
from ..support.steps import Steps
from . import claims, features
from .claims import Claim
from .features import drops
from .lines import LineSearch, NotProvedError
from .replies import Replies
from .verdicts import has_better_result, is_better

_PLAIN_LOSS = 4  # plies; a contrast would hide the real reason for such a loss

Finder = Callable[[Move], Steps[Claim | None]]


class Contrast(NamedTuple):
    better: Move
    worse: Move
    virtue: Claim | None = None  # of the better move
    fault: Claim | None = None  # of the worse one


class Contrasts:
    """For moves that are as good as `best`, against those that are worse."""

    def __init__(self, search: LineSearch, values: Mapping[Move, Evaluation], best: Move) -> None:
        self._values, self._best = values, values[best]
        self._position = self._best.position
        self._mover = self._position.turn
        self._moves = in_tie_order(self._position)
        self._lower = [move for move in self._moves if has_better_result(self._best, values[move])]
        slower = [move for move in self._moves if is_better(self._best, values[move])]
        self.worse = self._lower or slower
        self._alternatives = [*dict.fromkeys([*self._lower, *slower])]
        self._replies = Replies(search, values, self._lower)

    def of_mistake(self, move: Move, betters: Sequence[Move]) -> Steps[Contrast]:
        found = yield from self._fault(move, betters)
        if found.virtue:
            return found
        if isinstance(found.fault, claims.FewReplies) and found.fault.kind == "left_space":
            betters = [found.better]
        virtue = yield from self.virtue(betters, move)
        return virtue._replace(fault=found.fault)

    def of_good_move(self, move: Move) -> Steps[Contrast]:
        """It is set against the worse moves that a person would think of first."""
        for worse in self._alternatives:
            if (virtue := (yield from self.virtue([move], worse))).virtue:
                break
        if virtue.virtue and not isinstance(virtue.virtue, claims.Room):
            return virtue
        for worse in [virtue.worse] if virtue.virtue else self._lower:
            if (found := (yield from self._fault(worse, [move]))).fault:
                return found._replace(virtue=found.virtue or virtue.virtue)
        if virtue.virtue or self._best.result == "win":
            return virtue
        return virtue._replace(virtue=(yield from self._specific(self._replies.sets_test, move)))

    def virtue(self, betters: Sequence[Move], worse: Move) -> Steps[Contrast]:
        """The most telling comes first. None of these needs a search."""
        finders = [
            self._on_the_board(features.outlasts),
            self._on_the_board(features.breaks_threat, owner=self._mover.other),
            self._on_the_board(features.makes_threat, owner=self._mover),
            self._on_the_board(self._only_a_tilt),
            self._on_the_board(features.prepares),
            self._on_the_board(features.forces),
            self._on_the_board(features.has_most_room, worse=worse),
        ]
        for finder, better in product(finders, betters):
            if virtue := (yield from self._specific(finder, better, worse)):
                return Contrast(better, worse, virtue)
        return Contrast(betters[0], worse)

    def _fault(self, move: Move, betters: Sequence[Move]) -> Steps[Contrast]:
        """The most telling comes first."""
        replies, plain = self._replies, Contrast(betters[0], move)
        if move not in self._lower or 0 < (self._values[move].loses_within or 0) <= _PLAIN_LOSS:
            return plain
        finder: Finder
        for finder in (
            self._on_the_board(features.runs_out),
            partial(replies.wastes_threat, was_lasting=True),
            replies.helps_threat,
            self._on_the_board(features.breaks_threat, owner=self._mover),
        ):
            if fault := (yield from self._specific(finder, move, plain.better)):
                return plain._replace(fault=fault)
        with suppress(NotProvedError):
            for threat, better in product(
                features.threats_allowed(self._position, move), drops(betters)
            ):
                prevents = self._on_the_board(features.prevents, space=threat.four.space)
                virtue = yield from self._specific(prevents, better)
                if virtue and (yield from replies.punishes(move, Move(threat.path[1]))):
                    return Contrast(better, move, virtue, threat)
        hasty = partial(replies.wastes_threat, was_lasting=False)
        for finder in replies.allows_top, replies.overlooks_tilt, hasty:
            if fault := (yield from self._specific(finder, move, plain.better)):
                return plain._replace(fault=fault)
        for better in drops(betters):
            if fault := (yield from self._specific(partial(replies.leaves, better=better), move)):
                return Contrast(better, move, fault=fault)
        return plain._replace(fault=(yield from self._specific(replies.would_win, move)))

    def _specific(
        self, finder: Finder, move: Move, rival: Move | None = None
    ) -> Steps[Claim | None]:
        """The claim, if it is false of `rival`, of most other moves and of most other worse ones.

        What is not proved false of a move counts as true.
        """
        try:
            claim = yield from finder(move)
            if not claim or (rival and (yield from finder(rival))):
                return None
        except NotProvedError:
            return None
        worse = [*self.worse]
        for each in self._moves:  # one with no result may be worse too
            is_open = not self._values[each].result and each not in (move, *worse)
            if is_open and not (yield from _is_mostly_false(finder, [each])):
                worse.append(each)
        for group in worse, self._moves:
            others = [each for each in group if each is not move]
            if others and not (yield from _is_mostly_false(finder, others)):
                return None
        return claim

    def _on_the_board(self, feature: Callable[..., Claim | None], **given: Any) -> Finder:
        def finder(move: Move) -> Steps[Claim | None]:
            yield None
            return feature(self._position, move, **given)

        return finder

    def _only_a_tilt(self, _: Position, move: Move) -> Claim | None:
        is_needed = move not in self._lower and {*drops(self._moves)} <= {*self._lower}
        return claims.TiltNeeded(move) if move.is_tilt and is_needed else None


def _is_mostly_false(finder: Finder, moves: Sequence[Move]) -> Steps[bool]:
    needed = len(moves) // 2 + 1
    for tried, move in enumerate(moves, 1):
        with suppress(NotProvedError):
            needed -= not (yield from finder(move))
        if not 0 < needed <= len(moves) - tried:
            break
    return not needed
