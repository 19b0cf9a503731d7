"""What an explanation asserts, as data. Each claim becomes one sentence and some marks.

A `path` is the moves from the explained position to the board that the claim is about.
"""

from dataclasses import dataclass
from typing import Literal

from ..engine.evaluation import Result
from ..rules.terms import Color, Move, Reason, Space


@dataclass(frozen=True)
class Worth:
    """What is proved of a move, for the player who makes it."""

    move: Move
    result: Result | None
    moves: int  # the winner's own; without a result, how many neither side can force a win in
    is_exact: bool  # else a shorter win may exist


Standing = Literal[
    "plain",  # nothing is said of the other moves
    "only",  # every other move has a worse result; if this one has none, they all lose
    "quickest",  # no other move wins as soon
    "slower",  # `other` wins sooner
    "mistake",  # `other` has a better result
    "unsure",  # this move has no result, and `other` wins
    "sooner",  # this move loses; `other` has no result, but does not lose as soon
    "lost",  # every move loses; `other`, if there is one, lasts longer
    "longest",  # every move loses, and none lasts longer
]


@dataclass(frozen=True)
class Verdict:
    mover: Color
    worth: Worth
    standing: Standing
    other: Worth | None = None


@dataclass(frozen=True)
class Four:
    """A move that would make four, were it this player's turn."""

    color: Color
    move: Move
    space: Space | None  # where a drop lands
    discs: tuple[Space, ...]  # the rest of the line, where they stand before the move
    gapped_row: int | None  # the row whose gaps a tilt closes, if all the discs are in one


@dataclass(frozen=True)
class GameOver:
    """The move ends the game."""

    reason: Reason
    four: Four | None  # the winner's, even if the other player tilts


@dataclass(frozen=True)
class MissedFour:
    four: Four


@dataclass(frozen=True)
class OpenFour:
    """After the move, the opponent makes four."""

    path: str
    four: Four
    cause: Literal[
        "unblocked",  # the same move was threatened before
        "under",  # the disc went directly under the space
        "shifted",  # the disc changed how a tilt falls
        "tilted",  # the move was a tilt
    ]


@dataclass(frozen=True)
class Parry:
    """After the move, the opponent cannot make four at once."""

    attacker: Color
    move: Move
    threats: tuple[Four, ...]  # before the move
    is_only: bool  # every other move loses at once
    breaks_trap: bool  # it is a tilt, and every drop loses at once


@dataclass(frozen=True)
class Exchange:
    attack: Move
    threats: tuple[Four, ...]  # none after a quiet move
    answers: tuple[Move, ...]  # every reply that does not lose at once
    reply: Move  # the only answer, or one that lasts longest


@dataclass(frozen=True)
class LeadUp:
    """The moves from `path` on. They lead to a trap, if the attacker is proved to win."""

    path: str
    attacker: Color
    exchanges: tuple[Exchange, ...]


TrapKind = Literal[
    "double",  # two threats or more, where both tilts count as one
    "stacked",  # the block goes under another four
    "block_and_tilt",  # the block lets a tilt make four
    "tilt",  # a tilt is threatened
    "no_safe_drop",  # nothing is threatened
]


@dataclass(frozen=True)
class Trap:
    """Every drop lets the attacker make four. The last move of `path`, if any, set the trap."""

    path: str
    attacker: Color
    kind: TrapKind
    threats: tuple[Four, ...]
    follow_ups: tuple[Four, ...]  # after the block; or after each drop, if nothing is threatened
    holds_tilt: bool  # the defender
    escapes: tuple[Move, ...]  # the tilts that do not lose at once
    is_decisive: bool = False  # the attacker wins after those too
    # For a trap far down the best line: on which of the attacker's moves it is set.
    turning_point: int | None = None


@dataclass(frozen=True)
class Alternative:
    """Another move, which loses. The claims that follow say how."""

    winner: Color
    worth: Worth


@dataclass(frozen=True)
class TiltLacking:
    """The mover has tilted. At `path`, tilting this `way` would have held off the four."""

    path: str
    mover: Color
    way: Move


@dataclass(frozen=True)
class TiltKept:
    """`path` is best play after a drop that wins, and it ends with the mover's tilt."""

    path: str
    mover: Color


@dataclass(frozen=True)
class OnlyDefence:
    """In a drawn line, the last move of `path` is the only one that does not lose."""

    path: str
    defender: Color


Claim = (
    Verdict
    | GameOver
    | MissedFour
    | OpenFour
    | Parry
    | LeadUp
    | Trap
    | Alternative
    | TiltLacking
    | TiltKept
    | OnlyDefence
)
