"""Why one move beats another when the end is far off: something that sets it apart.

Each finder says whether its idea is true of a move. The idea is named only if it is `_specific`.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from functools import partial
from itertools import product
from typing import Any, NamedTuple

from ..engine.evaluation import Evaluation
from ..engine.search.exact import in_tie_order
from ..rules.position import Position
from ..rules.terms import Color, Move, Space
from ..support.steps import Steps
from . import claims
from .claims import Claim
from .fours import (
    fours_of,
    is_trapped,
    lasting_threats,
    open_fours,
    safe_moves,
    threat_spaces,
    trap_at,
)
from .lines import LineSearch, NotProvedError
from .pairing import giving_way
from .verdicts import RANKS, has_better_result, is_better

_FEW_REPLIES = 2
_PLAIN_LOSS = 4  # plies; a contrast would hide the real reason for such a loss
_FAR_LESS_ROOM = 2 / 3
_FIRST_SOLVED_WITHOUT_TILTS = 8  # plies; an emptier board would only use up the time

Finder = Callable[[Move], Steps[Claim | None]]


class Contrast(NamedTuple):
    better: Move
    worse: Move
    virtue: Claim | None = None  # of the better move
    fault: Claim | None = None  # of the worse one


class Contrasts:
    """For moves that are as good as `best`, against those that are worse."""

    def __init__(self, search: LineSearch, values: Mapping[Move, Evaluation], best: Move) -> None:
        self._search, self._values, self._best = search, values, values[best]
        self._position = self._best.position
        self._mover = self._position.turn
        self._prepared: dict[Move, Claim | None] = {}  # the slowest idea that needs no search
        self._moves = in_tie_order(self._position)
        self._lower = [move for move in self._moves if has_better_result(self._best, values[move])]
        slower = [move for move in self._moves if is_better(self._best, values[move])]
        self.worse = self._lower or slower
        self._alternatives = [*dict.fromkeys([*self._lower, *slower])]

    def of_mistake(self, move: Move, betters: Sequence[Move]) -> Steps[Contrast]:
        found = yield from self._fault(move, betters)
        if found.virtue:
            return found
        if isinstance(found.fault, claims.FewReplies) and found.fault.kind == "left_space":
            betters = [found.better]
        virtue = yield from self._virtue(betters, move)
        return virtue._replace(fault=found.fault)

    def of_good_move(self, move: Move) -> Steps[Contrast]:
        """It is set against the worse moves that a person would think of first."""
        for worse in self._alternatives:
            if (virtue := (yield from self._virtue([move], worse))).virtue:
                break
        if virtue.virtue and not isinstance(virtue.virtue, claims.Room):
            return virtue
        for worse in [virtue.worse] if virtue.virtue else self._lower:
            if (found := (yield from self._fault(worse, [move]))).fault:
                return found._replace(virtue=found.virtue or virtue.virtue)
        if virtue.virtue or self._best.result == "win":
            return virtue
        return virtue._replace(virtue=(yield from self._specific(self._hard_test, move)))

    def _fault(self, move: Move, betters: Sequence[Move]) -> Steps[Contrast]:
        """The most telling comes first."""
        plain = Contrast(betters[0], move)
        if move not in self._lower or 0 < (self._values[move].loses_within or 0) <= _PLAIN_LOSS:
            return plain
        drops = [each for each in betters if not each.is_tilt]
        for finder in self._runs_out, self._spoils_threat, self._helps_threat, self._breaks_own:
            if fault := (yield from self._specific(finder, move, betters[0])):
                return plain._replace(fault=fault)
        with suppress(NotProvedError):
            if found := (yield from self._threat_allowed(move, drops)):
                return found
        for finder in self._on_top, self._tilt_answers, self._hasty_threat:
            if fault := (yield from self._specific(finder, move, betters[0])):
                return plain._replace(fault=fault)
        for better in drops:
            if fault := (yield from self._specific(partial(self._leaves, better), move)):
                return Contrast(better, move, fault=fault)
        return plain._replace(fault=(yield from self._specific(self._would_win, move)))

    def _virtue(self, betters: Sequence[Move], worse: Move) -> Steps[Contrast]:
        """None of these needs a search."""
        finders: list[Finder] = [self._outlasts, self._breaks_rivals, self._makes_threat]
        finders += [self._only_a_tilt, self._prepares, self._forces, partial(self._roomiest, worse)]
        for finder in finders:
            for better in betters:
                if virtue := (yield from self._specific(finder, better, worse)):
                    return Contrast(better, worse, virtue)
        return Contrast(betters[0], worse)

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
        for group in self.worse, self._moves:
            others = [each for each in group if each is not move]
            if others and not (yield from _is_mostly_false(finder, others)):
                return None
        return claim

    # Faults

    def _runs_out(self, move: Move) -> Steps[Claim | None]:
        yield None
        after = self._position.play(move)
        found = (giving_way(after.play(reply), move + reply) for reply in _replies(after))
        return next(filter(None, found), None)

    def _spoils_threat(self, move: Move) -> Steps[Claim | None]:
        return self._wasted_threat(move, was_lasting=True)

    def _hasty_threat(self, move: Move) -> Steps[Claim | None]:
        return self._wasted_threat(move, was_lasting=False)

    def _wasted_threat(self, move: Move, was_lasting: bool) -> Steps[Claim | None]:
        after = self._position.play(move)
        old = {four.space: four for four in lasting_threats(self._position, self._mover)}
        for four in () if move.is_tilt or after.outcome else fours_of(after, self._mover):
            is_of_kind = four.space and (four.space in old) == was_lasting
            if is_of_kind and (yield from self._punishes(move, four.move)):
                return claims.WastedThreat(move + four.move, old.get(four.space, four), was_lasting)
        return None

    def _helps_threat(self, move: Move) -> Steps[Claim | None]:
        """A tilt gives the opponent a lasting threat, or a drop gives them the step up to one."""
        after, rival = self._position.play(move), self._mover.other
        if move.is_tilt:
            made = _new_threats(self._position, move, rival)
            return claims.NewThreat(move, made[0], True) if made else None
        made = _new_threats(after, move, rival) if move in after.legal_moves else []
        if made and (yield from self._punishes(move, move)):
            return claims.NewThreat(move + move, made[0], True)
        return None

    def _breaks_own(self, move: Move) -> Steps[Claim | None]:
        return self._broken_threat(move, self._mover)

    def _broken_threat(self, move: Move, owner: Color) -> Steps[Claim | None]:
        yield None
        threats, after = lasting_threats(self._position, owner), self._position.play(move)
        if move.is_tilt and threats and not (after.outcome or threat_spaces(after, owner)):
            return claims.BrokenThreat(move, threats[0])
        return None

    def _threat_allowed(self, move: Move, betters: Sequence[Move]) -> Steps[Contrast | None]:
        """The reply makes a threat, and a better move would have prevented that."""
        after = self._position.play(move)
        rival, replies = after.turn, [] if move.is_tilt else _drops(_replies(after))
        allowed = [
            claims.NewThreat(move + reply, four, True)
            for reply in replies
            for four in _new_threats(after, reply, rival)
        ]
        known = [*threat_spaces(after, rival), *(four.space for four in fours_of(after, rival))]
        allowed += [
            claims.NewThreat(move + reply, four, False)
            for reply in replies
            for four in fours_of(after.play(reply), rival)
            if four.space not in known and not after.play(reply).outcome
        ]
        for fault, better in product(allowed, betters):
            virtue = yield from self._specific(partial(self._prevents, fault.four.space), better)
            if virtue and (yield from self._punishes(move, Move(fault.path[1]))):
                return Contrast(better, move, virtue, fault)
        return None

    def _on_top(self, move: Move) -> Steps[Claim | None]:
        return self._few_replies(move, _drops([move]), "on_top")

    def _leaves(self, better: Move, move: Move) -> Steps[Claim | None]:
        return self._few_replies(move, [] if move.is_tilt else [better], "left_space")

    def _tilt_answers(self, move: Move) -> Steps[Claim | None]:
        return self._few_replies(move, [Move.LEFT, Move.RIGHT], "tilt")

    def _hard_test(self, move: Move) -> Steps[Claim | None]:
        return self._few_replies(move, self._position.play(move).legal_moves, "test")

    def _few_replies(
        self, move: Move, firsts: Sequence[Move], kind: claims.ReplyKind
    ) -> Steps[Claim | None]:
        """One of `firsts` must be among them. A block is no news, so there must be a choice."""
        after, result = self._position.play(move), self._values[move].result
        if result == "win" or (kind != "test" and result and move not in self._lower):
            return None
        if len(_drops(safe_moves(after))) < 2:
            return None
        found: list[Move] = []
        for reply in sorted(_replies(after), key=lambda each: each not in firsts):
            if reply not in firsts and not found:
                return None
            if (yield from self._punishes(move, reply)):
                found.append(reply)
                is_too_many = len(found) > (1 if kind == "test" else _FEW_REPLIES)
                if is_too_many or (kind == "tilt" and not reply.is_tilt):
                    return None
        if not found:
            return None
        room = _most_room(after).get(found[0], 0) if kind != "test" else 0
        replies, is_draw = tuple(found), result == "draw"
        return claims.FewReplies(
            move + found[0], after.turn, replies, "draw" if is_draw else "win", kind, room
        )

    def _would_win(self, move: Move) -> Steps[Claim | None]:
        after, held = self._position.play(move), self._position.tilts
        if after.outcome or not held or move not in self._lower:
            return None
        if not move.is_tilt and after.ply < _FIRST_SOLVED_WITHOUT_TILTS:
            raise NotProvedError
        if not (
            yield from self._search.reaches(_Imagined.of(after, held if move.is_tilt else ()), 1)
        ):
            return None
        return claims.WouldWin(move, self._mover, "free_tilt" if move.is_tilt else "no_tilts")

    def _punishes(self, move: Move, reply: Move) -> Steps[bool]:
        """Whether the reply gets all that the move allows."""
        if not (result := self._values[move].result):
            raise NotProvedError
        then = self._position.play(move).play(reply)
        return result != "win" and (yield from self._search.reaches(then, -RANKS[result]))

    # Virtues

    def _outlasts(self, move: Move) -> Steps[Claim | None]:
        yield None
        return giving_way(self._position.play(move), move)

    def _breaks_rivals(self, move: Move) -> Steps[Claim | None]:
        return self._broken_threat(move, self._mover.other)

    def _makes_threat(self, move: Move) -> Steps[Claim | None]:
        yield None
        made = _new_threats(self._position, move, self._mover)
        return claims.NewThreat(move, made[0], True) if made else None

    def _prevents(self, space: Space | None, move: Move) -> Steps[Claim | None]:
        yield None
        after, rival = self._position.play(move), self._mover.other
        for then in map(after.play, _drops(after.legal_moves)):
            by_tilt = any(four.move.is_tilt for four in fours_of(then, rival))
            if move.is_tilt or (space in threat_spaces(then, rival) if space else by_tilt):
                return None
        return claims.Prevention(move, after.turn, space)

    def _prepares(self, move: Move) -> Steps[Claim | None]:
        if move not in self._prepared:
            self._prepared[move] = yield from self._preparation(move)
        return self._prepared[move]

    def _preparation(self, move: Move) -> Steps[Claim | None]:
        after = self._position.play(move)
        if after.outcome or fours_of(after, self._mover):
            return None
        thens = {reply: after.play(reply) for reply in _replies(after)}
        for setter in self._moves:
            yield None
            works = [reply for reply, then in thens.items() if _sets_trap(then, setter)]
            if 2 * len(works) > len(thens):
                trap = trap_at(thens[works[0]].play(setter), move + works[0] + setter)
                return claims.Preparation(move, trap)
        return None

    def _forces(self, move: Move) -> Steps[Claim | None]:
        yield None
        after = self._position.play(move)
        safe, threats = safe_moves(after), () if after.outcome else fours_of(after, self._mover)
        if len(safe) != 1 or not threats or after.play(safe[0]).outcome:
            return None
        return claims.Exchange(move + safe[0], self._mover, threats, safe)

    def _only_a_tilt(self, move: Move) -> Steps[Claim | None]:
        yield None
        is_needed = move not in self._lower and {*_drops(self._moves)} <= {*self._lower}
        return claims.TiltNeeded(move) if move.is_tilt and is_needed else None

    def _roomiest(self, worse: Move, move: Move) -> Steps[Claim | None]:
        yield None
        if worse.is_tilt or not (fours := _most_room(self._position).get(move)):
            return None
        if (fewer := open_fours(self._position, worse)) > _FAR_LESS_ROOM * fours:
            return None
        return claims.Room(move, self._mover, fours, worse, fewer)


class _Imagined(Position):
    """With other tilts than the game has left, so that the discs no longer tell the turn."""

    __slots__ = ()

    @classmethod
    def of(cls, real: Position, tilts: Iterable[Color]) -> "_Imagined":
        coral, gold = map(real.bitboard, Color)
        return cls(real.variant)._with(coral, gold, real.turn, frozenset(tilts))

    def _identity(self) -> Any:
        return *super()._identity(), self.turn


def _is_mostly_false(finder: Finder, moves: Sequence[Move]) -> Steps[bool]:
    needed = len(moves) // 2 + 1
    for tried, move in enumerate(moves, 1):
        with suppress(NotProvedError):
            needed -= not (yield from finder(move))
        if not 0 < needed <= len(moves) - tried:
            break
    return not needed


def _new_threats(position: Position, move: Move, owner: Color) -> list[claims.Four]:
    """The lasting ones. A tilt moves them all, so then the owner must have had none."""
    after, before = position.play(move), threat_spaces(position, owner)
    if after.outcome or (move.is_tilt and before):
        return []
    return [four for four in lasting_threats(after, owner) if four.space not in before]


def _sets_trap(position: Position, move: Move) -> bool:
    if move not in position.legal_moves or fours_of(position, position.turn):
        return False
    after = position.play(move)
    return is_trapped(after) and bool(fours_of(after, position.turn))


def _most_room(position: Position) -> dict[Move, int]:
    """The drops that land in the most open fours."""
    room = {drop: open_fours(position, drop) for drop in _drops(position.legal_moves)}
    return {drop: fours for drop, fours in room.items() if fours == max(room.values())}


def _replies(position: Position) -> list[Move]:
    return [] if position.outcome else in_tie_order(position)


def _drops(moves: Iterable[Move]) -> list[Move]:
    return [move for move in moves if not move.is_tilt]
