"""What an explanation asserts, as data: a few lines of play, each with its claims.

A `path` is the moves from the explained position to the board that a claim is about. It is the
start of the claim's line.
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
    """A drop on `space`, or a tilt, that would make four for this player."""

    color: Color
    move: Move
    space: Space | None  # of a lasting threat, it has an empty space under it
    discs: tuple[Space, ...]  # the rest of the line, where they stand before the move
    gapped_row: int | None  # the row whose gaps a tilt closes, if all the discs are in one


@dataclass(frozen=True)
class GameOver:
    """The move ends the game."""

    path: str
    reason: Reason
    four: Four | None  # the winner's, even if the other player tilts


@dataclass(frozen=True)
class OpenFour:
    """After the move, the opponent makes four, which ends `path`."""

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

    path: str
    attacker: Color
    threats: tuple[Four, ...]  # before the move
    is_only: bool  # every other move loses at once
    breaks_trap: bool  # it is a tilt, and every drop loses at once


@dataclass(frozen=True)
class Exchange:
    """The last two moves of `path`: an attack, and the only answer or one that lasts longest."""

    path: str
    attacker: Color
    threats: tuple[Four, ...]  # none after a quiet move
    answers: tuple[Move, ...]  # every reply that does not lose at once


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


@dataclass(frozen=True)
class TiltLacking:
    """The mover has tilted. At `path`, tilting this `way` would have held off the four."""

    path: str
    mover: Color
    way: Move


ReplyKind = Literal[
    "on_top",  # the first lands on the disc just dropped
    "left_space",  # the first takes the space that the better move takes
    "tilt",  # all are tilts
    "test",  # there is one, and the move is as good as any
]


@dataclass(frozen=True)
class FewReplies:
    """After the move, the opponent gets `result` only by `replies`. The line plays the first."""

    path: str
    replier: Color
    replies: tuple[Move, ...]
    result: Literal["win", "draw"]
    kind: ReplyKind
    room: int = 0  # the fours still open to the first, if no drop has more


@dataclass(frozen=True)
class WastedThreat:
    """After the move, the mover threatens `four`. The opponent blocks, and that is best."""

    path: str
    four: Four
    was_lasting: bool  # it was there before, and the disc went just under it


@dataclass(frozen=True)
class NewThreat:
    """The last move of `path` gives a player a threat that they did not have."""

    path: str
    four: Four
    is_lasting: bool  # no drop reaches its space yet
    threats: tuple[Four, ...] = ()  # if one does: all that the player then threatens


@dataclass(frozen=True)
class Prevention:
    """After the move, no drop gives `attacker` the threat that the worse line shows."""

    path: str
    attacker: Color
    space: Space | None  # None for four by a tilt


@dataclass(frozen=True)
class Preparation:
    """The move threatens no four, but after most drops the last move of `trap` sets a trap."""

    path: str
    trap: Trap  # after one of those drops


@dataclass(frozen=True)
class BrokenThreat:
    """The move is a tilt. It leaves the owner of the lasting threat `four` with no threat."""

    path: str
    four: Four


@dataclass(frozen=True)
class GivingWay:
    """After `path`, a player wins by answering each drop, which gets them the `spaces` of a four.

    They all lie in odd rows, or all in even ones.
    """

    path: str
    winner: Color
    spaces: tuple[Space, ...]
    discs: tuple[Space, ...]  # the rest of that four


@dataclass(frozen=True)
class TiltNeeded:
    """The move is a tilt, and every drop has a worse result."""

    path: str


@dataclass(frozen=True)
class WouldWin:
    """The move does not win, but would if the tilts were otherwise."""

    path: str
    mover: Color
    kind: Literal[
        "no_tilts",  # if neither player had one left
        "free_tilt",  # the move is a tilt: if the mover could tilt again
    ]


@dataclass(frozen=True)
class Room:
    """No drop lands in more fours that are still open to the mover, and `worse` in far fewer."""

    path: str
    mover: Color
    fours: int
    worse: Move
    worse_fours: int


Claim = (
    GameOver
    | OpenFour
    | Parry
    | Exchange
    | Trap
    | TiltLacking
    | FewReplies
    | WastedThreat
    | NewThreat
    | Prevention
    | Preparation
    | BrokenThreat
    | GivingWay
    | TiltNeeded
    | WouldWin
    | Room
)


@dataclass(frozen=True)
class Step:
    """What one move of a line does, by the rules alone."""

    mover: Color
    move: Move
    parries: bool  # the opponent threatened four, and now cannot make it
    threats: tuple[Four, ...]  # the mover's, after it
    winner: Color | None


@dataclass(frozen=True)
class Line:
    """A move and what follows: the moves that its claims tell of, and then best play."""

    role: Literal["asked", "better", "worse", "allowed"]  # the last shows a prepared trap
    worth: Worth
    claims: tuple[Claim, ...]
    moves: str


@dataclass(frozen=True)
class Account:
    verdict: Verdict
    lines: tuple[Line, ...]  # that of the move asked about comes first

    @property
    def main_line(self) -> Line:
        """The first that gives a reason."""
        return next((line for line in self.lines if line.claims), self.lines[0])
