"""The name of the idea in a claim."""

from collections.abc import Iterable
from enum import StrEnum

from ..rules.terms import Reason
from . import claims
from .claims import Claim, Four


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


def ideas_in(made: Iterable[Claim]) -> list[Idea]:
    """Each once, in the order in which they are told."""
    return [*dict.fromkeys(idea for claim in made for idea in _ideas(claim))]


def _ideas(claim: Claim) -> list[Idea]:
    match claim:
        case claims.GameOver(Reason.OPPONENT_FOUR) | claims.OpenFour(cause="tilted"):
            return [Idea.TILT_HANDS_OVER]
        case claims.GameOver(four=Four() as four):
            return _by_tilt([four]) or [Idea.FOUR]
        case claims.MissedFour(four):
            return [Idea.MISSED_FOUR, *_by_tilt([four])]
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
        case claims.LeadUp() if any(each.threats for each in claim.exchanges):
            return [Idea.FORCED_REPLY]
        case claims.Trap(kind="no_safe_drop"):
            return [Idea.NO_SAFE_DROP]  # it takes a whole game to come, so it counts however late
        case claims.Trap() if (claim.turning_point or 1) > 1:
            return []  # nearly every win ends in a trap, so a distant one is no reason
        case claims.Trap(kind="stacked"):
            return [Idea.DOUBLE_THREAT, Idea.DROP_UNDER_THREAT]
        case claims.Trap():
            double = [] if claim.kind == "tilt" else [Idea.DOUBLE_THREAT]
            return [*double, *_by_tilt(claim.threats + claim.follow_ups)]
        case claims.TiltLacking() | claims.TiltKept():
            return [Idea.EARLY_TILT]
    return []


def _by_tilt(fours: Iterable[Four]) -> list[Idea]:
    tilts = (four for four in fours if four.move.is_tilt)
    return [Idea.GAPPED_ROW if four.gapped_row else Idea.TILT_FOUR for four in tilts]
