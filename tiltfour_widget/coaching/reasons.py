"""Chooses what to claim about a move, and which other moves to set beside it."""

from collections.abc import Collection, Mapping
from dataclasses import replace

from ..engine.engine import Engine
from ..engine.evaluation import Evaluation
from ..engine.limits import Limits
from ..engine.search.exact import in_tie_order
from ..rules.history import History
from ..rules.position import Position
from ..rules.terms import Move
from ..support.steps import Steps
from . import claims
from .claims import Account, Claim, Line, Trap, Verdict, Worth
from .contrasts import Contrasts
from .fours import fours_of, is_trapped, safe_moves, tilt_four, tilt_that_would_escape, trap_at
from .lines import LineSearch
from .verdicts import is_better, verdict_on, worth_of

_QUICK_WIN = 3  # moves; to miss such a win matters more than what happens instead

Told = dict[Move, list[Claim]]  # the moves to show, each with what is claimed of it


def account_of(
    engine: Engine, position: Position, move: Move, limits: Limits, taught: Collection[Move] = ()
) -> Steps[Account]:
    """For a legal move. A mistake is set against a move that is `taught`, if that is as good."""
    search = LineSearch(engine, limits)
    values = yield from search.values(position)
    verdict, betters = verdict_on(move, values), []
    if other := verdict.other:
        betters = [other.move]
        if verdict.standing == "mistake":
            moves = dict.fromkeys([other.move, *in_tie_order(position)])
            betters = [each for each in moves if values[each].result == other.result]
            betters = [each for each in betters if each in taught] or betters
            verdict = replace(verdict, other=worth_of(betters[0], values[betters[0]]))
    return (yield from _Reasons(search, values, verdict, betters).account())


class _Reasons:
    def __init__(
        self,
        search: LineSearch,
        values: Mapping[Move, Evaluation],
        verdict: Verdict,
        betters: list[Move],
    ) -> None:
        self._betters = betters  # the first is the verdict's, but another may have a clearer reason
        self._search = search
        self._values = values
        self._verdict = verdict
        self._move = verdict.worth.move
        self._position = values[self._move].position
        self._mover = self._position.turn

    def account(self) -> Steps[Account]:
        told = yield from self._short_reasons()
        if not any(told.values()):
            told = yield from self._long_reasons()
        other = self._verdict.other
        lines = []
        for move in dict.fromkeys([self._move, *([other.move] if other else []), *told]):
            lines.append((yield from self._line(move, told.get(move, []))))
            traps = [each.trap for each in lines[-1].claims if isinstance(each, claims.Preparation)]
            lines += [Line("allowed", lines[-1].worth, (trap,), trap.path) for trap in traps]
        return Account(self._verdict, tuple(lines))

    def _line(self, move: Move, made: list[Claim]) -> Steps[Line]:
        moves = max([str(move), *(claim.path for claim in made)], key=len)
        plies, end = self._values[move].plies, self._at(moves)
        if plies is not None and not end.outcome:
            # A contrast's reply keeps the result, but may not be the quickest.
            is_best = len(moves) == 1 or isinstance(made[-1], Trap | claims.TiltLacking)
            left = max(plies - len(moves), 0) if is_best or not plies else None
            moves += yield from self._search.best_line(end, left)
        if moves == move and len(safe := safe_moves(end)) == 1:  # the rules need no search
            moves += safe[0]
        other, worth = self._verdict.other, worth_of(move, self._values[move])
        if move is self._move:
            return Line("asked", worth, tuple(made), moves)
        return Line(
            "better" if other and move is other.move else "worse", worth, tuple(made), moves
        )

    def _short_reasons(self) -> Steps[Told]:
        """A four or a trap that is soon told. The most telling reason comes first."""
        move, worth, other = self._move, self._verdict.worth, self._verdict.other
        short = yield from self._short_win(worth)
        if other and (other.result, other.moves) == ("win", 1):
            is_brief_loss = worth.result != "win" and len(short) == 1 and short[0].path
            return {move: short if is_brief_loss else [], other.move: [self._ending(other.move)]}
        if short and worth.result != "win":
            told = {move: [*short, *self._tilt_lacking(short[-1])]}
            return told | (
                {other.move: self._parry(other.move)} if other and worth.moves == 1 else {}
            )
        parry = self._parry(move) if self._verdict.standing != "mistake" else []
        if short:
            is_one_step = len(short) == 1 and isinstance(short[0], Trap)
            return {move: [*parry, *short] if is_one_step else short}
        if other and (missed := (yield from self._missed_win(other))):
            return {other.move: missed}
        return {move: parry} if parry else (yield from self._trap_avoided())

    def _long_reasons(self) -> Steps[Told]:
        verdict, move, values = self._verdict, self._move, self._values
        other = verdict.other
        if verdict.standing == "unsure" or not (verdict.worth.result or verdict.standing == "only"):
            return {}
        contrasts = Contrasts(self._search, values, other.move if other else move)
        if other:
            found = yield from contrasts.of_mistake(move, self._betters)
            self._verdict = replace(verdict, other=worth_of(found.better, values[found.better]))
        elif contrasts.worse:
            found = yield from contrasts.of_good_move(move)
            if not (found.fault or isinstance(found.virtue, claims.Room)):  # which tell of no other
                return {move: [*filter(None, [found.virtue])]}
        else:
            return {}
        return {
            found.better: [*filter(None, [found.virtue])],
            found.worse: [*filter(None, [found.fault])],
        }

    def _at(self, path: str) -> Position:
        return History.of(self._position, [*path]).position

    def _ending(self, move: Move) -> Claim:
        outcome = self._position.play(move).outcome
        assert outcome
        if outcome.winner is None:
            return claims.GameOver(move, outcome.reason, None)
        if move.is_tilt:
            return claims.GameOver(
                move, outcome.reason, tilt_four(self._position, outcome.winner, move)
            )
        fours = fours_of(self._position, outcome.winner)
        return claims.GameOver(
            move, outcome.reason, next(each for each in fours if each.move is move)
        )

    def _short_win(self, worth: Worth) -> Steps[list[Claim]]:
        """How the winner gets from this move to a four or a trap, if that is soon told."""
        move, plies = worth.move, self._values[worth.move].plies
        if self._position.play(move).outcome:
            return [self._ending(move)]
        if not plies:
            return []
        if worth.result == "loss" and worth.moves == 1:
            return self._lost_at_once(move)
        path, first = ("", move) if worth.result == "win" else (str(move), None)
        return (yield from self._search.attack(self._at(path), path, plies - len(path), first))

    def _lost_at_once(self, move: Move) -> list[Claim]:
        before, after = self._position, self._position.play(move)
        threatened = [each.move for each in fours_of(before, after.turn)]
        four = min(fours_of(after, after.turn), key=lambda each: each.move not in threatened)
        found = claims.OpenFour(move + four.move, four, "tilted")
        if not move.is_tilt:
            if four.move in threatened and four.move is not move:
                found = replace(found, cause="unblocked")
            elif not four.move.is_tilt:
                found = replace(found, cause="under")
            else:
                was_threatened = tilt_four(before, after.turn, four.move)
                found = replace(found, cause="unblocked" if was_threatened else "shifted")
        if not is_trapped(before):
            return [found]
        # No drop was any better, so the trap is the reason, and this drop adds nothing to it.
        return [trap_at(before, ""), *([found] if move.is_tilt else [])]

    def _missed_win(self, other: Worth) -> Steps[list[Claim]]:
        if other.result != "win":
            return []
        if self._verdict.standing != "mistake" and other.moves > _QUICK_WIN:
            return []
        if self._verdict.standing == "unsure" and other.moves > self._verdict.worth.moves:
            return []  # this move might win as soon
        return (yield from self._short_win(other))

    def _parry(self, move: Move) -> list[Claim]:
        safe, attacker = safe_moves(self._position), self._mover.other
        if move not in safe:
            return []
        threats = fours_of(self._position, attacker)
        is_only = len(safe) == 1 and len(self._position.legal_moves) > 1
        breaks_trap = is_trapped(self._position)
        if not (threats or is_only or breaks_trap):
            return []
        return [claims.Parry(move, attacker, threats, is_only, breaks_trap)]

    def _trap_avoided(self) -> Steps[Told]:
        """What a good move guards against: a trap that follows most of the other moves."""
        if self._verdict.standing not in ("only", "quickest", "plain", "longest"):
            return {}
        safe_for = self._values[self._move].no_loss_within // 2
        if self._verdict.worth.result not in ("win", "draw") and safe_for < _QUICK_WIN:
            return {}
        others = [worth_of(each, self._values[each]) for each in in_tie_order(self._position)]
        quick = [each for each in others if each.result == "loss" and each.moves <= _QUICK_WIN]
        for other in sorted(quick, key=lambda each: each.moves):
            is_avoided = is_better(self._values[self._move], self._values[other.move])
            if is_avoided and other.moves > 1 and 2 * len(quick) > len(others):
                found = yield from self._short_win(other)
                if len(found) == 1:
                    return {other.move: found}
        return {}

    def _tilt_lacking(self, trap: Claim) -> list[Claim]:
        """If a drop was better than this tilt."""
        other, is_mistake = self._verdict.other, self._verdict.standing == "mistake"
        if not (is_mistake and self._move.is_tilt and other and not other.move.is_tilt):
            return []
        way = isinstance(trap, Trap) and tilt_that_would_escape(self._at(trap.path))
        return [claims.TiltLacking(trap.path, self._mover, way)] if way else []
