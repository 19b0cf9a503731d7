"""Whether the idea of a contrast is true of a move, by the plain-grid rules and the solver."""

import random
from functools import cache

import tiltfour_widget as t4
from tiltfour_widget.coaching import claims
from tiltfour_widget.engine.engine import default_engine
from tiltfour_widget.engine.limits import Limits
from tiltfour_widget.support.steps import finish

from ..oracle import preference, reference
from .grid import (
    RANKS,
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

CONTRASTS = (
    claims.FewReplies,
    claims.WastedThreat,
    claims.NewThreat,
    claims.Prevention,
    claims.Preparation,
    claims.BrokenThreat,
    claims.GivingWay,
    claims.TiltNeeded,
    claims.WouldWin,
    claims.Room,
)


@cache
def last_movers_rank(position):
    if position.outcome:
        return {None: 0, position.turn: -1}.get(position.outcome.winner, 1)
    bounds = default_engine().bounds(position, Limits(threads=1), with_distance=False)
    return -finish(bounds).result_range[0]


def wins_with_tilts(state, holders):
    """For the player who has just moved. No game need reach the board, so it is put together."""
    rows = reference.diagram(state).split()
    cells = [(8 * c + r, disc) for r, row in enumerate(rows[::-1]) for c, disc in enumerate(row)]
    coral, gold = (sum(1 << at for at, disc in cells if disc == each) for each in "CG")
    colors = {letter(color): color for color in t4.Color}
    tilts = frozenset(colors[each] for each in holders)
    position = t4.Position()._with(coral, gold, colors[state.turn], tilts)
    return last_movers_rank.__wrapped__(position) == 1


def answering_wins(state, spaces, games=40):
    """Whether the player who has just moved beats random drops, with no search at all.

    They answer on top, or else on another odd space, so as to get those in the rows of `spaces`.
    """
    winner, dice = reference.OTHER[state.turn], random.Random(0)
    tops = [state.height] * reference.WIDTH
    if (state.height - spaces[0][1]) % 2:
        tops[spaces[0][0] - 1] = spaces[0][1]
    return all(_answered(state, tops, winner, dice) == winner for _ in range(games))


def _answered(state, tops, winner, dice):
    while not state.result:
        if state.turn != winner:
            moves = wins_now(state, state.turn) or safe(state) or reference.legal_moves(state)
            last = dice.choice(sorted(moves))
            state = play(state, last)
            continue
        left = {str(c): top - len(state.columns[c - 1]) for c, top in enumerate(tops, 1)}
        odd = [column for column, count in left.items() if count % 2 and count > 0]
        if not (answers := wins_now(state, winner) or ([last] if last in odd else odd)):
            return None
        state = play(state, min(answers))
    return state.result


class Ideas:
    def __init__(self, position):
        self.position, self.state = position, state_of(position)
        self.mover, self.rival = self.state.turn, reference.OTHER[self.state.turn]
        self.moves = [*reference.legal_moves(self.state)]
        self.ranks = {move: last_movers_rank(position.play(move)) for move in self.moves}

    def worse_than(self, best):
        if lower := [move for move in self.moves if self.ranks[move] < self.ranks[best]]:
            return lower
        values = solved(self.position)
        return [move for move in self.moves if preference(values[move]) < preference(values[best])]

    def shares(self, claim, better):
        """Of the other moves, and of the other worse ones, how many the idea is true of."""
        groups = self.moves, self.worse_than(better)
        others = [[move for move in group if move != claim.path[0]] for group in groups]
        return [
            sum(self.holds(claim, move) for move in each) / max(len(each), 1) for each in others
        ]

    def punishes(self, move, reply):
        after = self.position.play(move)
        if reply not in after.legal_moves or self.ranks[move] == RANKS["win"]:
            return False
        return last_movers_rank(after.play(reply)) == -self.ranks[move]

    def best_replies(self, move):
        return {each for each in self.position.play(move).legal_moves if self.punishes(move, each)}

    def holds(self, claim, move):
        """The idea of the claim, were it made about this move."""
        after, is_tilt = play(self.state, move), move in "LR"
        if after.result:
            return False
        match claim:
            case claims.FewReplies():
                return self._few_replies(claim, move, after)
            case claims.WastedThreat(was_lasting=was_lasting):
                is_old = landing(after, move) in lasting_spaces(self.state, self.mover)
                blocks = set() if is_tilt else drops(wins_now(after, self.mover))
                kept = (each for each in blocks if (each == move and is_old) == was_lasting)
                return any(self.punishes(move, each) for each in kept)
            case claims.NewThreat(path=path) if len(path) == 2:
                can_follow = not is_tilt and move in reference.legal_moves(after)
                return can_follow and _gains(after, move, self.rival) and self.punishes(move, move)
            case claims.NewThreat(four=four):
                owner = letter(four.color)
                return (is_tilt or owner == self.mover) and _gains(self.state, move, owner)
            case claims.Prevention(space=space):
                thens = [play(after, each) for each in drops(reference.legal_moves(after))]
                if space:
                    return not is_tilt and all(
                        space not in threat_spaces(t, self.rival) for t in thens
                    )
                return not is_tilt and not any(_tilts_to_four(t, self.rival) for t in thens)
            case claims.Preparation():
                return any(self.prepares(move, setter) for setter in self.moves)
            case claims.BrokenThreat(four=four):
                owner = letter(four.color)
                had = lasting_spaces(self.state, owner)
                return is_tilt and bool(had) and not threat_spaces(after, owner)
            case claims.GivingWay(path=path) if len(path) == 1:
                return _gives_way(after)
            case claims.GivingWay():
                return any(_gives_way(play(after, each)) for each in reference.legal_moves(after))
            case claims.TiltNeeded():
                return is_tilt and all(
                    self.ranks[each] < self.ranks[move] for each in drops(self.moves)
                )
            case claims.WouldWin(kind=kind):
                if self.ranks[move] == max(self.ranks.values()) or is_tilt != (kind == "free_tilt"):
                    return False
                return wins_with_tilts(after, self.state.tilts if is_tilt else "")
            case claims.Room():
                room = {each: open_fours(self.state, each) for each in drops(self.moves)}
                return room.get(move) == max(room.values())
            case claims.Exchange():
                ends = [play(after, each).result for each in safe(after)]
                return bool(wins_now(after, self.mover)) and ends == [None]
        raise AssertionError(claim)

    def prepares(self, move, setter):
        after = play(self.state, move)
        thens = [play(after, reply) for reply in drops(reference.legal_moves(after))]
        set_off = [
            play(then, setter)
            for then in thens
            if setter in reference.legal_moves(then) and not wins_now(then, self.mover)
        ]
        traps = [each for each in set_off if wins_now(each, self.mover) and not drops(safe(each))]
        return not wins_now(after, self.mover) and 2 * len(traps) > len(thens)

    def _few_replies(self, claim, move, after):
        is_worse = self.ranks[move] < max(self.ranks.values())
        if len(drops(safe(after))) < 2 or not (is_worse or claim.kind == "test"):
            return False
        if claim.kind == "test":
            return len(self.best_replies(move)) == 1
        if claim.kind == "tilt":
            return any(self.punishes(move, way) for way in "LR") and not drops(
                self.best_replies(move)
            )
        first = move if claim.kind == "on_top" else claim.replies[0]
        return move not in "LR" and self.punishes(move, first) and len(self.best_replies(move)) <= 2


def _gains(state, move, owner):
    before, after = threat_spaces(state, owner), play(state, move)
    if after.result or (move in "LR" and before):
        return False
    return bool(lasting_spaces(after, owner) - before)


def _tilts_to_four(state, player):
    tilted = (reference.tilted(state.columns, way) for way in "LR" if player in state.tilts)
    return any(reference.has_four(columns, player) for columns in tilted)


def _gives_way(state):
    """By trying each way to count the rows."""
    if state.result or state.turn in state.tilts:
        return False
    threats = threat_spaces(state, reference.OTHER[state.turn])
    counts = [(1, state.height), *((c, r) for c, r in threats if r > len(state.columns[c - 1]) + 1)]
    return any(_pairing_holds(state, space) for space in counts)


def _pairing_holds(state, space):
    """Fills the board as the answers would, up to the winner's first threat in each column."""
    winner = reference.OTHER[state.turn]
    threats, columns, unpaired = threat_spaces(state, winner), [], 0
    for number, column in enumerate(state.columns, 1):
        top = space[1] if number == space[0] else state.height
        unpaired += (top - len(column)) % 2
        for row in range(len(column) + 1, top + 1):
            is_won = (top - row) % 2 == 0 and row > len(state.columns[number - 1]) + 1
            column += winner if is_won else state.turn
            if is_won and (number, row) in threats:
                break
        columns.append(column)
    filled = tuple(columns)
    return (
        not unpaired % 2
        and reference.has_four(filled, winner)
        and not reference.has_four(filled, state.turn)
    )
