"""Checks an explanation's claims and line against the plain-grid rules and the solver."""

import re
from functools import cache

import tiltfour_widget as t4
from tiltfour_widget.coaching import claims

from ..oracle import preference, reference

play = cache(reference.play)
RANKS = {"loss": 0, "draw": 1, "win": 2}


def letter(color):
    return color[0].upper()


def state_of(position):
    rows = position.rows()
    columns = tuple("".join(column).strip(".") for column in zip(*reversed(rows), strict=True))
    tilts = "".join(sorted(map(letter, position.tilts)))
    return reference.State(columns, len(rows), letter(position.turn), tilts, None)


@cache
def solved(position):
    """Each move's (result, plies)."""
    values = t4.evaluate_moves(position, threads=1, progress=False)
    return {move: (value.result, value.plies) for move, value in values.items()}


@cache
def wins_now(state, player):
    """The moves that would win, were it this player's turn."""
    state = state._replace(turn=player)
    return {move for move in reference.legal_moves(state) if play(state, move).result == player}


@cache
def safe(state):
    rival = reference.OTHER[state.turn]
    afters = {move: play(state, move) for move in reference.legal_moves(state)}
    return {m for m, then in afters.items() if then.result != rival and not wins_now(then, rival)}


def drops(moves):
    return set(moves) - {"L", "R"}


def winners_moves(result, plies):
    return (plies + 1) // 2 if result == "win" else plies // 2


def is_four(spaces):
    (column, row), (next_column, next_row), *_ = spaces = sorted(spaces)
    across, up = next_column - column, next_row - row
    straight = [(column + across * n, row + up * n) for n in range(len(spaces))]
    return len(spaces) >= 4 and max(across, abs(up)) == 1 and spaces == straight


def check_four(state, four, color):
    assert letter(four.color) == color
    assert {reference.cell(state.columns, c - 1, r - 1) for c, r in four.discs} == {color}
    if not four.move.is_tilt:
        assert four.space == (int(four.move), len(state.columns[int(four.move) - 1]) + 1)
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
    def __init__(self, position, move, line):
        self.position, self.move, self.line = position, move, line
        self.state = state_of(position)
        self.mover, self.rival = self.state.turn, reference.OTHER[self.state.turn]
        self.values = solved(position)
        self.result, self.plies = self.values[move]
        self.others = {each: value for each, value in self.values.items() if each != move}

    def check(self, made):
        assert isinstance(made[0], claims.Verdict)
        self.verdict = made[0]
        assert self.line[0] == self.move
        if self.at(self.line).result or self.verdict.worth.result:
            self.best_play(self.line)
        else:
            assert len(self.line) == 1 or safe(self.at(self.move)) == {self.line[1:]}
        for claim in made:
            getattr(self, "check" + re.sub("([A-Z])", r"_\1", type(claim).__name__).lower())(claim)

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

    def best_play(self, path):
        """After the first move, neither side gives away a ply."""
        result, plies = self.values[path[0]]
        if end := self.at(path).result:
            assert end == self.winner_after(path[0])
            assert result == "draw" or len(path) == plies
        for count in range(2, len(path) + 1):
            if not (position := self.position_at(path[:count])).outcome:
                value = distance(position)
                assert value == (0 if result == "draw" else plies - count)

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
        after = self.at(self.move)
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
            assert claim.four.move == self.move
            check_four(self.state, claim.four, after.result)

    def check_missed_four(self, claim):
        assert claim.four.move in wins_now(self.state, self.mover)
        assert self.at(self.move).result != self.mover
        check_four(self.state, claim.four, self.mover)

    def check_open_four(self, claim):
        after, four = self.at(self.move), claim.four
        assert claim.path == self.move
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
        assert (letter(claim.attacker), claim.move) == (self.rival, self.move)
        assert self.move in safe(self.state)
        check_threats(self.state, claim.threats, self.rival)
        assert claim.is_only == (safe(self.state) == {self.move} and bool(self.others))
        assert claim.breaks_trap == (not drops(safe(self.state)))
        assert claim.threats or claim.is_only or claim.breaks_trap

    def check_lead_up(self, claim):
        path, attacker = claim.path, letter(claim.attacker)
        for exchange in claim.exchanges:
            assert self.at(path).turn == attacker
            path += exchange.attack
            check_threats(self.at(path), exchange.threats, attacker)
            assert set(exchange.answers) == safe(self.at(path))
            assert exchange.reply in exchange.answers
            path += exchange.reply
        if any(len(each.answers) > 1 or not each.threats for each in claim.exchanges):
            assert self.winner_after(path[0]) == attacker
            self.best_play(path)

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
        if trap.path or trap.is_decisive:
            assert self.winner_after(trap.path[0]) == attacker
            self.best_play(trap.path)
        if trap.path and trap.path[0] != self.move and attacker == self.mover:  # "the better way"
            assert preference(self.others[trap.path[0]]) > preference((self.result, self.plies))
        if trap.turning_point:
            assert self.line.startswith(trap.path)
            turns = [self.at(trap.path[:count]).turn for count in range(len(trap.path))]
            assert trap.turning_point == turns.count(attacker)

    def check_alternative(self, claim):
        self.worth(claim.worth)
        assert (letter(claim.winner), claim.worth.result) == (self.rival, "loss")
        assert preference(self.others[claim.worth.move]) < preference((self.result, self.plies))

    def wasted_tilt(self, claim):
        assert letter(claim.mover) == self.mover
        assert self.move.is_tilt
        assert any(RANKS[self.values[each][0]] > RANKS[self.result] for each in drops(self.values))

    def check_tilt_lacking(self, claim):
        self.wasted_tilt(claim)
        state = self.at(claim.path)
        assert self.line.startswith(claim.path)
        assert (state.turn, safe(state)) == (self.mover, set())
        assert claim.way in safe(state._replace(tilts=state.tilts + self.mover))

    def check_tilt_kept(self, claim):
        self.wasted_tilt(claim)
        assert self.winner_after(claim.path[0]) == self.at(claim.path[:-1]).turn == self.mover
        assert claim.path[0] not in "LR"
        assert claim.path[-1] in "LR"
        self.best_play(claim.path)

    def check_only_defence(self, claim):
        assert self.line.startswith(claim.path)
        assert self.at(claim.path[:-1]).turn == letter(claim.defender)
        results = {
            move: each[0] for move, each in solved(self.position_at(claim.path[:-1])).items()
        }
        assert results.pop(claim.path[-1]) == "draw"
        assert set(results.values()) == {"loss"}


@cache
def distance(position):
    return t4.solve(position, threads=1, progress=False).plies
