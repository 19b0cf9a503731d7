"""The name of the idea in a claim."""

from collections.abc import Iterable
from enum import StrEnum

from ..rules.terms import Reason
from . import claims
from .claims import Claim, Four, Line


class Idea(StrEnum):
    FOUR = "Four in a row"
    MISSED_FOUR = "A missed four"
    UNBLOCKED_FOUR = "A four left unblocked"
    BLOCK = "A threat stopped"
    FORCED_REPLY = "A forced reply"
    DOUBLE_THREAT = "A double threat"
    DROP_UNDER_THREAT = "A drop under a threat"
    GAPPED_ROW = "A gapped row"
    TILT_FOUR = "A tilt that makes four"
    TILT_BREAKS_TRAP = "A tilt that breaks a trap"
    TILT_HANDS_OVER = "A tilt that gives away a four"
    EARLY_TILT = "A tilt spent too early"
    NO_SAFE_DROP = "No safe drop"
    STEP_UP = "A step up for the opponent"
    KEY_SPACE = "A key space"
    TILT_OVERLOOKED = "A tilt overlooked"
    ONE_GOOD_REPLY = "Only one good reply"
    SPOILED_THREAT = "A threat spoiled"
    HASTY_THREAT = "A threat made too soon"
    LASTING_THREAT = "A lasting threat"
    PREVENTION = "A threat prevented"
    PREPARATION = "A trap prepared"
    BROKEN_THREAT = "A tilt that breaks up a threat"
    ODD_AND_EVEN = "Odd and even threats"
    TILT_NEEDED = "The moment to tilt"
    WIN_WITHOUT_TILTS = "A win but for the tilts"
    ROOM = "Room for fours"


_BY_KIND = {
    "on_top": Idea.STEP_UP,
    "left_space": Idea.KEY_SPACE,
    "tilt": Idea.TILT_OVERLOOKED,
    "test": Idea.ONE_GOOD_REPLY,
    "no_tilts": Idea.WIN_WITHOUT_TILTS,
    "free_tilt": Idea.EARLY_TILT,
}
_BY_TYPE: dict[type, Idea] = {
    claims.TiltLacking: Idea.EARLY_TILT,
    claims.Prevention: Idea.PREVENTION,
    claims.Preparation: Idea.PREPARATION,
    claims.BrokenThreat: Idea.BROKEN_THREAT,
    claims.GivingWay: Idea.ODD_AND_EVEN,
    claims.TiltNeeded: Idea.TILT_NEEDED,
    claims.Room: Idea.ROOM,
}


def ideas_in(lines: Iterable[Line]) -> list[str]:
    """Each once, in the order in which they are told."""
    named = (idea for line in lines for claim in line.claims for idea in ideas_of(claim, line))
    return [*dict.fromkeys(idea.value for idea in named)]


def ideas_of(claim: Claim, line: Line) -> list[Idea]:
    match claim:
        case claims.GameOver(reason=Reason.OPPONENT_FOUR) | claims.OpenFour(cause="tilted"):
            return [Idea.TILT_HANDS_OVER]
        case claims.GameOver(four=Four() as four) if line.role == "better":
            return [Idea.MISSED_FOUR, *_by_tilt([four])]
        case claims.GameOver(four=Four() as four):
            return _by_tilt([four]) or [Idea.FOUR]
        case claims.OpenFour(cause="under"):
            return [Idea.DROP_UNDER_THREAT]
        case claims.OpenFour(_, four, cause):
            return [*([Idea.UNBLOCKED_FOUR] if cause == "unblocked" else []), *_by_tilt([four])]
        case claims.Parry(threats=()):
            return [Idea.NO_SAFE_DROP if claim.breaks_trap else Idea.FORCED_REPLY]
        case claims.Parry(breaks_trap=True):
            return [Idea.TILT_BREAKS_TRAP]
        case claims.Parry():
            return [Idea.FORCED_REPLY if claim.is_only else Idea.BLOCK]
        case claims.Exchange() if claim.threats:
            return [Idea.FORCED_REPLY]
        case claims.Trap(kind="no_safe_drop"):
            return [Idea.NO_SAFE_DROP]
        case claims.Trap(kind="stacked"):
            return [Idea.DOUBLE_THREAT, Idea.DROP_UNDER_THREAT]
        case claims.Trap():
            double = [] if claim.kind == "tilt" else [Idea.DOUBLE_THREAT]
            return [*double, *_by_tilt(claim.threats + claim.follow_ups)]
        case claims.FewReplies(kind=kind) | claims.WouldWin(kind=kind):
            return [_BY_KIND[kind]]
        case claims.NewThreat(is_lasting=True):
            return [Idea.LASTING_THREAT]
        case claims.WastedThreat():
            return [Idea.SPOILED_THREAT if claim.was_lasting else Idea.HASTY_THREAT]
    return [_BY_TYPE[type(claim)]] if type(claim) in _BY_TYPE else []


def _by_tilt(fours: Iterable[Four]) -> list[Idea]:
    tilts = (four for four in fours if four.move.is_tilt)
    return [Idea.GAPPED_ROW if four.gapped_row else Idea.TILT_FOUR for four in tilts]
