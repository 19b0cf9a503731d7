"""Ideas that need proofs of what follows a move. Each gives its claim if that is true of the move.

They raise `NotProvedError` if the search cannot tell in time.
"""

from collections.abc import Collection, Mapping, Sequence

from ..engine.evaluation import Evaluation
from ..rules.position import Position
from ..rules.terms import Color, Move
from ..support.steps import Steps
from . import claims
from .claims import Claim
from .features import drops, makes_threat, moves_of, room_if_most
from .fours import TILTS, fours_of, lasting_threats, safe_moves
from .lines import LineSearch, NotProvedError
from .verdicts import RANKS

_FEW = 2
_FIRST_SOLVED_WITHOUT_TILTS = 8  # plies; an emptier board would only use up the time


class Replies:
    def __init__(
        self, search: LineSearch, values: Mapping[Move, Evaluation], mistakes: Collection[Move]
    ) -> None:
        self._search, self._values, self._mistakes = search, values, mistakes
        self._position = next(iter(values.values())).position
        self._mover = self._position.turn

    def punishes(self, move: Move, reply: Move) -> Steps[bool]:
        """Whether the reply gets all that the move allows."""
        if not (result := self._values[move].result):
            raise NotProvedError
        then = self._position.play(move).play(reply)
        return result != "win" and (yield from self._search.reaches(then, -RANKS[result]))

    def wastes_threat(self, move: Move, was_lasting: bool) -> Steps[Claim | None]:
        after = self._position.play(move)
        old = {four.space: four for four in lasting_threats(self._position, self._mover)}
        for four in () if move.is_tilt or after.outcome else fours_of(after, self._mover):
            is_of_kind = four.space and (four.space in old) == was_lasting
            if is_of_kind and (yield from self.punishes(move, four.move)):
                return claims.WastedThreat(move + four.move, old.get(four.space, four), was_lasting)
        return None

    def helps_threat(self, move: Move) -> Steps[Claim | None]:
        """A tilt gives the opponent a lasting threat, or a drop gives them the step up to one."""
        after, rival = self._position.play(move), self._mover.other
        if move.is_tilt:
            return makes_threat(self._position, move, rival)
        made = makes_threat(after, move, rival, move) if move in after.legal_moves else None
        return made if made and (yield from self.punishes(move, move)) else None

    def allows_top(self, move: Move) -> Steps[Claim | None]:
        return self._few(move, drops([move]), "on_top")

    def leaves(self, move: Move, better: Move) -> Steps[Claim | None]:
        return self._few(move, [] if move.is_tilt else [better], "left_space")

    def overlooks_tilt(self, move: Move) -> Steps[Claim | None]:
        return self._few(move, TILTS, "tilt")

    def sets_test(self, move: Move) -> Steps[Claim | None]:
        return self._few(move, self._position.play(move).legal_moves, "test")

    def would_win(self, move: Move) -> Steps[Claim | None]:
        after, held = self._position.play(move), self._position.tilts
        result = self._values[move].result
        if after.outcome or not held or (result and move not in self._mistakes):
            return None
        if not result or (not move.is_tilt and after.ply < _FIRST_SOLVED_WITHOUT_TILTS):
            raise NotProvedError
        imagined = _with_tilts(after, held if move.is_tilt else frozenset())
        if not (yield from self._search.reaches(imagined, RANKS["win"])):
            return None
        return claims.WouldWin(move, self._mover, "free_tilt" if move.is_tilt else "no_tilts")

    def _few(
        self, move: Move, firsts: Sequence[Move], kind: claims.ReplyKind
    ) -> Steps[Claim | None]:
        """One of `firsts` must be among them. A block is no news, so there must be a choice."""
        after, result = self._position.play(move), self._values[move].result
        if result == "win" or (kind != "test" and result and move not in self._mistakes):
            return None
        if len(drops(safe_moves(after))) < 2:
            return None
        found: list[Move] = []
        for reply in sorted(moves_of(after), key=lambda each: each not in firsts):
            if reply not in firsts and not found:
                return None
            if (yield from self.punishes(move, reply)):
                found.append(reply)
                is_too_many = len(found) > (1 if kind == "test" else _FEW)
                if is_too_many or (kind == "tilt" and not reply.is_tilt):
                    return None
        if not found:
            return None
        room = 0 if kind == "test" else room_if_most(after, found[0])
        return claims.FewReplies(
            move + found[0],
            after.turn,
            tuple(found),
            "draw" if result == "draw" else "win",
            kind,
            room,
        )


def _with_tilts(real: Position, tilts: frozenset[Color]) -> Position:
    """No game need reach it, so it is not checked."""
    return real._with(real.bitboard(Color.CORAL), real.bitboard(Color.GOLD), real.turn, tilts)
