"""Checks an explanation's claims and lines against the plain-grid rules and the solver."""

import re
from functools import cache

import tiltfour_widget as t4
from tiltfour_widget.coaching import claims

from ..oracle import preference, reference
from .contrast_checks import CONTRASTS, Ideas, answering_wins, last_movers_rank
from .grid import (
    RANKS,
    disc_at,
    drops,
    landing,
    lasting_spaces,
    letter,
    open_fours,
    play,
    safe,
    solved,
    state_of,
    threat_spaces,
    wins_now,
)


def winners_moves(result, plies):
    return (plies + 1) // 2 if result == "win" else plies // 2


def is_four(spaces):
    (column, row), (next_column, next_row), *_ = spaces = sorted(spaces)
    across, up = next_column - column, next_row - row
    straight = [(column + across * n, row + up * n) for n in range(len(spaces))]
    return len(spaces) >= 4 and max(across, abs(up)) == 1 and spaces == straight


def check_four(state, four, color, is_lasting=False):
    assert letter(four.color) == color
    assert {reference.cell(state.columns, c - 1, r - 1) for c, r in four.discs} == {color}
    if not four.move.is_tilt:
        assert four.space.column == int(four.move)
        assert four.space in (
            lasting_spaces(state, color) if is_lasting else [landing(state, four.move)]
        )
        assert four.space.row <= state.height
        assert is_four([*four.discs, four.space])
        assert four.gapped_row is None
        return
    flagged = tuple(
        "".join("X" if (c, r) in four.discs else disc for r, disc in enumerate(column, 1))
        for c, column in enumerate(state.columns, 1)
    )
    fallen = enumerate(reference.tilted(flagged, four.move))
    assert is_four([(c, r) for c, column in fallen for r, disc in enumerate(column) if disc == "X"])
    rows = {row for _, row in four.discs}
    assert four.gapped_row == (min(rows) if len(rows) == 1 else None)
    assert four.space is None
    assert not is_four(four.discs)


def check_threats(state, fours, color):
    """They are all the drops that would win, and one tilt if there is any."""
    found, listed = wins_now(state, color), [four.move for four in fours]
    assert set(listed) <= found
    assert drops(listed) == drops(found)
    assert len(listed) == len(drops(found)) + (found != drops(found))
    for four in fours:
        check_four(state, four, color)


class ClaimChecker:
    def __init__(self, position, move):
        self.position, self.move = position, move
        self.state = state_of(position)
        self.mover, self.rival = self.state.turn, reference.OTHER[self.state.turn]
        self.values, self.ideas = solved(position), Ideas(position)
        self.result, self.plies = self.values[move]
        self.others = {each: value for each, value in self.values.items() if each != move}

    def check(self, account):
        self.account, verdict = account, account.verdict
        self.check_verdict(verdict)
        firsts = {line.role: line.worth for line in account.lines}
        assert len(firsts) == len(account.lines)
        assert (account.lines[0].role, firsts["asked"]) == ("asked", verdict.worth)
        assert firsts.get("better") == verdict.other
        for line in account.lines:
            self.line, self.first = line, line.moves[0]
            self.check_line(line)
            for claim in line.claims:
                assert line.moves.startswith(claim.path)
                name = re.sub("([A-Z])", r"_\1", type(claim).__name__).lower()
                getattr(self, f"check{name}")(claim)
                if isinstance(claim, CONTRASTS):
                    self.check_is_specific(claim)

    def check_line(self, line):
        assert line.worth.move == self.first
        self.worth(line.worth)
        if line.role == "allowed":
            made = (claim for each in self.account.lines for claim in each.claims)
            assert [line.claims] == [(each.trap,) for each in made if hasattr(each, "trap")]
            assert line.moves == line.claims[0].path
            return
        if line.role == "worse":
            assert preference(self.others[self.first]) < preference((self.result, self.plies))
        told = max([1, *(len(claim.path) for claim in line.claims)])
        if line.worth.result or self.at(line.moves).result:
            self.best_play(line.moves, told)
        else:
            assert len(line.moves) == told or safe(self.at(self.first)) == {line.moves[1:]}

    def moves_compared(self):
        """The better and the worse, if a line shows it."""
        moves = {line.role: line.moves[0] for line in self.account.lines}
        return (
            (moves["better"], self.move) if "better" in moves else (self.move, moves.get("worse"))
        )

    def check_is_specific(self, claim):
        better, worse = self.moves_compared()
        if isinstance(claim, claims.NewThreat) and self.prevention():
            return  # it shows what the prevention is of, and that must be specific
        assert self.ideas.holds(claim, self.first)
        assert max(self.ideas.shares(claim, better)) < 1 / 2, "it is true of most moves"
        if worse and self.first == better:
            assert not self.ideas.holds(claim, worse)

    def prevention(self):
        made = (claim for line in self.account.lines for claim in line.claims)
        return next((claim for claim in made if isinstance(claim, claims.Prevention)), None)

    def at(self, path):
        state = self.state
        for move in path:
            state = play(state, move)
        return state

    def position_at(self, path):
        position = self.position
        for move in path:
            position = position.play(move)
        return position

    def winner_after(self, move):
        return {"win": self.mover, "loss": self.rival, "draw": "draw"}[self.values[move][0]]

    def best_play(self, path, told=1):
        """The first `told` moves keep the result, and after them neither side gives away a ply."""
        winner = self.winner_after(path[0])
        for count in range(1, len(path) + 1):
            position, state = self.position_at(path[:count]), self.at(path[:count])
            by_rank = {1: reference.OTHER[state.turn], 0: "draw", -1: state.turn}
            assert by_rank[last_movers_rank(position)] == winner
            if count > told and winner != "draw":
                assert distance(position) == distance(self.position_at(path[: count - 1])) - 1

    def worth(self, worth):
        result, plies = self.values[worth.move]
        moves = winners_moves(result, plies)
        if worth.result is None:
            assert result == "draw" or moves > worth.moves or not worth.moves
        else:
            assert worth.result == result
            assert moves == worth.moves if worth.is_exact else moves <= worth.moves

    def check_verdict(self, verdict):
        assert (letter(verdict.mover), verdict.worth.move) == (self.mover, self.move)
        self.worth(verdict.worth)
        own, stated = (self.result, self.plies), verdict.worth.result
        other = verdict.other and self.others[verdict.other.move]
        if other:
            self.worth(verdict.other)
        results = {result for result, _ in self.others.values()}
        match verdict.standing:
            case "plain":
                assert not other
            case "only":
                assert results
                assert results <= ({"draw", "loss"} if stated == "win" else {"loss"})
                assert stated != "loss"
            case "quickest":
                assert stated == "win"
                assert all(preference(each) < preference(own) for each in self.others.values())
            case "slower":
                assert stated == verdict.other.result == "win"
                assert other[1] < self.plies
            case "mistake":
                assert RANKS[verdict.other.result] > RANKS[stated]
            case "unsure":
                assert (stated, verdict.other.result) == (None, "win")
            case "sooner":
                assert (stated, verdict.other.result) == ("loss", None)
                assert preference(other) > preference(own)
            case "lost":
                assert {stated, *results} == {"loss"}
                assert not other or other[1] > self.plies
            case _:
                assert verdict.standing == "longest"
                assert {stated, *results} == {"loss"}
                assert all(plies <= self.plies for _, plies in self.others.values())

    def check_game_over(self, claim):
        assert claim.path == self.first
        after = self.at(self.first)
        fours = {each for each in "CG" if reference.has_four(after.columns, each)}
        assert after.result
        assert (
            fours
            == {
                "four": {self.mover},
                "both_four": {"C", "G"},
                "opponent_four": {self.rival},
                "full_board": set(),
            }[claim.reason]
        )
        assert bool(claim.four) == bool(fours)
        if claim.four:
            assert claim.four.move == self.first
            check_four(self.state, claim.four, after.result)

    def check_open_four(self, claim):
        after, four = self.at(self.move), claim.four
        assert claim.path == self.move + four.move
        assert four.move in wins_now(after, self.rival)
        check_four(after, four, self.rival)
        if self.move.is_tilt:
            assert claim.cause == "tilted"
        elif four.move == self.move:
            assert claim.cause == "under"
        elif four.move in wins_now(self.state, self.rival):
            assert claim.cause == "unblocked"
        else:
            assert (claim.cause, four.move.is_tilt) == ("shifted", True)

    def check_parry(self, claim):
        assert (letter(claim.attacker), claim.path) == (self.rival, self.first)
        assert self.first in safe(self.state)
        check_threats(self.state, claim.threats, self.rival)
        assert claim.is_only == (safe(self.state) == {self.first} and bool(self.others))
        assert claim.breaks_trap == (not drops(safe(self.state)))
        assert claim.threats or claim.is_only or claim.breaks_trap

    def check_exchange(self, claim):
        attacked, attacker = self.at(claim.path[:-1]), letter(claim.attacker)
        assert self.at(claim.path[:-2]).turn == attacker
        check_threats(attacked, claim.threats, attacker)
        assert set(claim.answers) == safe(attacked)
        assert claim.path[-1] in claim.answers
        if claim is self.line.claims[-1]:  # no trap follows, so it is a contrast
            self.check_is_specific(claim)

    def check_trap(self, trap):
        state, attacker = self.at(trap.path), letter(trap.attacker)
        assert state.turn != attacker
        assert not state.result
        assert set(trap.escapes) == safe(state)
        assert not drops(trap.escapes)
        assert trap.holds_tilt == (state.turn in state.tilts)
        check_threats(state, trap.threats, attacker)
        blocks = [four.move for four in trap.threats if four.space]
        if len(trap.threats) > 1:
            kind, tried = "double", []
        elif not trap.threats:
            kind, tried = "no_safe_drop", sorted(drops(reference.legal_moves(state)))
        elif not blocks:
            kind, tried = "tilt", []
        else:
            on_top = blocks[0] in wins_now(play(state, blocks[0]), attacker)
            kind, tried = "stacked" if on_top else "block_and_tilt", blocks
        assert trap.kind == kind
        for drop, four in zip(tried, trap.follow_ups, strict=True):
            assert four.move in wins_now(play(state, drop), attacker)
            check_four(play(state, drop), four, attacker)
        assert trap.is_decisive == bool(trap.path and self.line.role != "allowed")
        if trap.is_decisive:
            assert self.winner_after(trap.path[0]) == attacker
            self.best_play(trap.path)

    def check_tilt_lacking(self, claim):
        assert (letter(claim.mover), self.move.is_tilt) == (self.mover, True)
        assert any(RANKS[self.values[each][0]] > RANKS[self.result] for each in drops(self.values))
        state = self.at(claim.path)
        assert (state.turn, safe(state)) == (self.mover, set())
        assert claim.way in safe(state._replace(tilts=state.tilts + self.mover))

    def check_few_replies(self, claim):
        after, first = self.at(self.first), claim.replies[0]
        assert (letter(claim.replier), claim.path) == (self.rival, self.first + first)
        assert sorted(claim.replies) == sorted(self.ideas.best_replies(self.first))
        assert RANKS[claim.result] == -self.ideas.ranks[self.first]
        if claim.kind in ("on_top", "left_space"):
            assert first == (self.first if claim.kind == "on_top" else self.moves_compared()[0])
        assert claim.room in (0, not first.is_tilt and open_fours(after, first))

    def check_wasted_threat(self, claim):
        assert claim.four.move in wins_now(self.at(self.first), self.mover)
        assert claim.path == self.first + claim.four.move
        is_old = claim.four.space in lasting_spaces(self.state, self.mover)
        assert claim.was_lasting == is_old
        check_four(self.state if is_old else self.at(self.first), claim.four, self.mover, is_old)

    def check_new_threat(self, claim):
        before, after, four = self.at(claim.path[:-1]), self.at(claim.path), claim.four
        owner = letter(four.color)
        assert owner == before.turn or claim.path in ("L", "R")
        check_four(after, four, owner, claim.is_lasting)
        assert four.space not in threat_spaces(before, owner)
        assert four.space or (owner in after.tilts and not claim.is_lasting)
        if not claim.is_lasting:
            check_threats(after, claim.threats, owner)

    def check_prevention(self, claim):
        assert (letter(claim.attacker), claim.path) == (self.rival, self.first)
        (worse,) = (
            each for each in self.account.lines if each.moves[0] == self.moves_compared()[1]
        )
        assert [each.four.space for each in worse.claims] == [claim.space]

    def check_preparation(self, claim):
        assert (claim.path, len(claim.trap.path)) == (self.first, 3)
        assert self.ideas.prepares(self.first, claim.trap.path[-1])
        assert claim.trap.path in [line.moves for line in self.account.lines]

    def check_broken_threat(self, claim):
        assert claim.path == self.first
        check_four(self.state, claim.four, letter(claim.four.color), is_lasting=True)

    def check_giving_way(self, claim):
        state, winner = self.at(claim.path), letter(claim.winner)
        assert winner == self.winner_after(self.first) != state.turn
        assert is_four([*claim.spaces, *claim.discs])
        assert {disc_at(state, each) for each in claim.discs} <= {winner}
        assert {disc_at(state, each) for each in claim.spaces} == {""}
        assert len({row % 2 for _, row in claim.spaces}) == 1
        assert answering_wins(state, claim.spaces)

    def check_tilt_needed(self, claim):
        assert claim.path == self.first

    def check_would_win(self, claim):
        assert claim.kind == ("free_tilt" if self.first in "LR" else "no_tilts")
        assert (letter(claim.mover), claim.path) == (self.mover, self.first)

    def check_room(self, claim):
        assert (letter(claim.mover), claim.worse) == (self.mover, self.moves_compared()[1])
        counts = [open_fours(self.state, each) for each in (claim.path, claim.worse)]
        assert counts == [claim.fours, claim.worse_fours]

    def check_step(self, step, path):
        before, after = self.at(path[:-1]), self.at(path)
        rival = reference.OTHER[before.turn]
        assert (letter(step.mover), step.move) == (before.turn, path[-1])
        assert (step.winner and letter(step.winner)) == {"draw": None}.get(
            after.result, after.result
        )
        if not after.result:
            check_threats(after, step.threats, before.turn)
            assert step.parries == bool(wins_now(before, rival) and not wins_now(after, rival))


@cache
def distance(position):
    return t4.solve(position, threads=1, progress=False).plies
