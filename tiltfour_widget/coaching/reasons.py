"""Chooses what to claim about a move: a verdict, and at most two claims that say why."""

from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

from ..engine.engine import Engine
from ..engine.evaluation import Evaluation
from ..engine.limits import Limits
from ..engine.search.exact import in_tie_order
from ..render.wording import own_moves
from ..rules.history import History
from ..rules.position import Position
from ..rules.terms import Move
from ..support.steps import Steps
from . import claims
from .claims import Claim, Standing, Trap, Verdict, Worth
from .fours import fours_of, is_trapped, safe_moves, tilt_four, tilt_that_would_escape, trap_at
from .lines import LineSearch

_MOST_CLAIMS = 3
_QUICK_WIN = 3  # moves; to miss such a win matters more than what happens instead


class Account(NamedTuple):
    claims: list[Claim]
    line: str


def account_of(engine: Engine, position: Position, move: Move, limits: Limits) -> Steps[Account]:
    """For a legal move."""
    search = LineSearch(engine, limits)
    values = yield from search.values(position)
    verdict = verdict_on(move, values)
    why, line = yield from _Reasons(search, position, values, verdict).find()
    return Account([verdict, *why][:_MOST_CLAIMS], line)


class _Reasons:
    def __init__(
        self,
        search: LineSearch,
        position: Position,
        values: Mapping[Move, Evaluation],
        verdict: Verdict,
    ) -> None:
        self._search = search
        self._position = position
        self._values = values
        self._verdict = verdict
        self._move = verdict.worth.move
        self._after = position.play(self._move)

    def find(self) -> Steps[Account]:
        """The most telling reason comes first."""
        worth = self._verdict.worth
        missed = self._missed_four()
        if self._after.outcome:
            return Account([self._ending(), *missed], str(self._move))
        short, opening = yield from self._short_win(worth)
        line = yield from self._to_the_end(opening)
        if line == self._move:  # the search has no more, but the rules may leave one reply
            line += self._only_reply()
        if missed:
            is_brief_loss = worth.result == "loss" and len(short) == 1
            return Account([*missed, *(short if is_brief_loss else [])], line)
        if short and worth.result == "loss":
            return Account([*short, *self._tilt_lacking(short[-1])], line)
        parry = self._parry()
        if short:
            return Account([*parry, *short] if len(short) == 1 else short, line)
        if missed_win := (yield from self._missed_win()):
            return Account(missed_win, line)
        why = parry or (yield from self._tilt_kept()) or (yield from self._prevention())
        forced = [] if why else self._forced_reply()
        why = why or forced
        if worth.result == "draw" and not forced:
            return Account([*why, *(yield from self._only_defence(line))], line)
        if worth.result in ("win", "loss"):
            return Account([*why, *self._turning_point(line)], line)
        return Account(why, line)

    def _at(self, path: str) -> Position:
        return History.of(self._position, [*path]).position

    def _ending(self) -> Claim:
        outcome, move = self._after.outcome, self._move
        assert outcome
        if outcome.winner is None:
            return claims.GameOver(outcome.reason, None)
        if move.is_tilt:
            return claims.GameOver(outcome.reason, tilt_four(self._position, outcome.winner, move))
        fours = fours_of(self._position, outcome.winner)
        return claims.GameOver(outcome.reason, next(each for each in fours if each.move is move))

    def _missed_four(self) -> list[Claim]:
        other = self._verdict.other
        if not other or (other.result, other.moves) != ("win", 1):
            return []
        mover = self._position.turn
        by_drop = (each for each in fours_of(self._position, mover) if each.move is other.move)
        four = tilt_four(self._position, mover, other.move) if other.move.is_tilt else next(by_drop)
        assert four
        return [claims.MissedFour(four)]

    def _short_win(self, worth: Worth) -> Steps[Account]:
        """How the winner gets from this move to a four or a trap, if that is soon told."""
        move, plies = worth.move, self._values[worth.move].plies
        nothing = Account([], str(move))
        if not plies:
            return nothing
        if worth.result == "loss" and worth.moves == 1:
            return self._lost_at_once(move)
        path = "" if worth.result == "win" else str(move)
        start = self._at(path)
        attack = yield from self._search.attack(start, plies - len(path), None if path else move)
        if not attack:
            return nothing
        exchanges, last = attack
        whole = path + "".join(each.attack + each.reply for each in exchanges) + last
        trap = replace(trap_at(self._at(whole), whole), is_decisive=True)
        lead_up: list[Claim] = [claims.LeadUp(path, start.turn, exchanges)] if exchanges else []
        return Account([*lead_up, trap], whole)

    def _lost_at_once(self, move: Move) -> Account:
        before, after = self._position, self._position.play(move)
        threatened = [each.move for each in fours_of(before, after.turn)]
        four = min(fours_of(after, after.turn), key=lambda each: each.move not in threatened)
        found = claims.OpenFour(str(move), four, "tilted")
        if not move.is_tilt:
            if four.move in threatened and four.move is not move:
                found = replace(found, cause="unblocked")
            elif not four.move.is_tilt:
                found = replace(found, cause="under")
            else:
                was_threatened = tilt_four(before, after.turn, four.move)
                found = replace(found, cause="unblocked" if was_threatened else "shifted")
        line = move + four.move
        if not is_trapped(before):
            return Account([found], line)
        # No drop was any better, so the trap is the reason, and this drop adds nothing to it.
        return Account([trap_at(before, ""), *([found] if move.is_tilt else [])], line)

    def _to_the_end(self, opening: str) -> Steps[str]:
        plies = self._values[Move(opening[0])].plies
        if plies is None:
            return opening
        rest = yield from self._search.best_line(self._at(opening), max(plies - len(opening), 0))
        return opening + rest

    def _missed_win(self) -> Steps[list[Claim]]:
        other = self._verdict.other
        if not other or other.result != "win":
            return []
        if self._verdict.standing != "mistake" and other.moves > _QUICK_WIN:
            return []
        if self._verdict.standing == "unsure" and other.moves > self._verdict.worth.moves:
            return []  # this move might win as soon
        return (yield from self._short_win(other)).claims

    def _parry(self) -> list[Claim]:
        safe, attacker = safe_moves(self._position), self._after.turn
        if self._move not in safe or self._verdict.standing == "mistake":
            return []
        threats = fours_of(self._position, attacker)
        is_only = len(safe) == 1 and len(self._position.legal_moves) > 1
        breaks_trap = is_trapped(self._position)
        if not (threats or is_only or breaks_trap):
            return []
        return [claims.Parry(attacker, self._move, threats, is_only, breaks_trap)]

    def _prevention(self) -> Steps[list[Claim]]:
        """What a good move guards against: a trap that follows most of the other moves."""
        if self._verdict.standing not in ("only", "quickest", "plain", "longest"):
            return []
        safe_for = self._values[self._move].no_loss_within // 2
        if self._verdict.worth.result not in ("win", "draw") and safe_for < _QUICK_WIN:
            return []
        others = [worth_of(each, self._values[each]) for each in in_tie_order(self._position)]
        quick = [each for each in others if each.result == "loss" and each.moves <= _QUICK_WIN]
        for other in sorted(quick, key=lambda each: each.moves):
            if other.moves > 1 and 2 * len(quick) > len(others):
                found = (yield from self._short_win(other)).claims
                if len(found) == 1:
                    return [claims.Alternative(self._after.turn, other), *found]
        return []

    def _only_reply(self) -> str:
        safe = safe_moves(self._after)
        return safe[0] if len(safe) == 1 else ""

    def _forced_reply(self) -> list[Claim]:
        mover, reply = self._position.turn, self._only_reply()
        threats = fours_of(self._after, mover)
        is_good = self._verdict.worth.result != "loss" and not self._verdict.other
        if not (reply and threats and is_good) or self._after.play(reply).outcome:
            return []
        exchange = claims.Exchange(self._move, threats, (Move(reply),), Move(reply))
        return [claims.LeadUp("", mover, (exchange,))]

    def _wasted_tilt(self) -> Worth | None:
        """The drop that was better than this tilt."""
        other, is_mistake = self._verdict.other, self._verdict.standing == "mistake"
        return (
            other
            if is_mistake and self._move.is_tilt and other and not other.move.is_tilt
            else None
        )

    def _tilt_lacking(self, trap: Claim) -> list[Claim]:
        if not self._wasted_tilt() or not isinstance(trap, Trap):
            return []
        way = tilt_that_would_escape(self._at(trap.path))
        return [claims.TiltLacking(trap.path, self._position.turn, way)] if way else []

    def _tilt_kept(self) -> Steps[list[Claim]]:
        drop = self._wasted_tilt()
        if not drop or drop.result != "win":
            return []
        line = yield from self._to_the_end(str(drop.move))
        ends = [index + 1 for index in range(0, len(line), 2) if Move(line[index]).is_tilt]
        return [claims.TiltKept(line[: ends[0]], self._position.turn)] if ends else []

    def _turning_point(self, line: str) -> list[Claim]:
        """The first trap that the winner sets."""
        first = 1 if self._verdict.worth.result == "win" else 2
        positions = History.of(self._position, [*line]).positions
        for number, count in enumerate(range(first, len(positions), 2), 1):
            if is_trapped(positions[count]):
                trap = trap_at(positions[count], line[:count])
                return [replace(trap, is_decisive=True, turning_point=number)]
        return []

    def _only_defence(self, line: str) -> Steps[list[Claim]]:
        positions = History.of(self._position, [*line]).positions
        for count in range(1, len(line)):
            if (yield from self._search.is_only_defence(positions[count], Move(line[count]))):
                return [claims.OnlyDefence(line[: count + 1], positions[count].turn)]
        return []


def worth_of(move: Move, value: Evaluation) -> Worth:
    moves = {
        "win": own_moves(value.wins_within or 0),
        "loss": (value.loses_within or 0) // 2,
        "draw": 0,
        None: min(own_moves(value.no_win_within), value.no_loss_within // 2),
    }
    return Worth(move, value.result, moves[value.result], value.plies is not None)


def verdict_on(move: Move, values: Mapping[Move, Evaluation]) -> Verdict:
    position = values[move].position
    others = [worth_of(each, values[each]) for each in in_tie_order(position) if each != move]
    worth = worth_of(move, values[move])
    return Verdict(position.turn, worth, *_compare(worth, others, values))


def _compare(
    worth: Worth, others: list[Worth], values: Mapping[Move, Evaluation]
) -> tuple[Standing, Worth | None]:
    wins = [each for each in others if each.result == "win"]
    quickest = min(wins, key=lambda each: each.moves, default=None)
    rivals = [each for each in others if each.result not in ("draw", "loss")]
    results = {each.result for each in others}
    if worth.result == "win":
        if quickest and quickest.moves <= own_moves(values[worth.move].no_win_within):
            return "slower", quickest
        if not others:
            return "plain", None
        if not rivals:
            return "only", None
        too_slow = (own_moves(values[each.move].no_win_within) >= worth.moves for each in rivals)
        return "quickest" if all(too_slow) else "plain", None
    if quickest:
        return "mistake" if worth.result else "unsure", quickest
    if worth.result != "loss":
        return "only" if results == {"loss"} else "plain", None
    if "draw" in results:
        return "mistake", next(each for each in others if each.result == "draw")

    def lasts(each: Worth) -> int:
        return values[each.move].no_loss_within // 2

    longer = [each for each in others if lasts(each) >= worth.moves and _goes_on(each)]
    if None in results:
        other = max((each for each in longer if not each.result), key=lasts, default=None)
        return "sooner" if other else "plain", other
    if worth.is_exact and all(each.moves <= worth.moves for each in others):
        return "longest", None
    return "lost", max(longer, key=lasts, default=None)


def _goes_on(worth: Worth) -> bool:
    """False for a tilt that gives the opponent four."""
    return worth.result != "loss" or worth.moves > 0
