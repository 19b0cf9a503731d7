"""The words for an account. Nothing here looks at a board."""

from collections.abc import Sequence
from typing import assert_never

from ..rules.terms import Color, Move, Reason, Space
from . import claims
from .claims import Account, Claim, Exchange, Four, Line, Step, Trap, Verdict, Worth


def overview(account: Account) -> list[str]:
    """For the board before the move: a paragraph for each line, or one sentence if no reason."""
    verdict, lines = account.verdict, account.lines
    if not any(line.claims for line in lines):
        return [_sentences([", while ".join(_heading(verdict, line) for line in lines)])]
    return [
        " ".join([heading(verdict, line), *(words(verdict, line, each) for each in line.claims)])
        for line in lines
    ]


def heading(verdict: Verdict, line: Line, is_past: bool = False) -> str:
    """What is proved of the line's first move. `is_past` if the board has gone on from there."""
    when = "at the start of this line, " * (is_past and line.role != "allowed")
    return _sentences([when + _heading(verdict, line)])


def words(verdict: Verdict, line: Line, claim: Claim) -> str:
    """They follow the line's heading, so "it" is the line's first move."""
    return _sentences(_clauses(claim, verdict, line))


def label(line: Line) -> str:
    if line.role == "allowed":
        return "If the trap is allowed"
    role = {"asked": "This move", "better": "Better", "worse": "Worse"}[line.role]
    return f"{role}: {line.worth.move.label}"


def caption(step: Step) -> str:
    """What the move that has just been played did."""
    deeds = [_deed(step.move), *["stops a threat"] * step.parries]
    if step.winner is step.mover:
        deeds.append("makes four")
    elif step.winner:
        deeds.append(f"gives {step.winner.label} four")
    elif step.threats:
        deeds.append(f"threatens {_threats(step.threats)}")
    return _sentences([f"{step.mover.label} {_listed(deeds, 'and')}"])


def _sentences(clauses: Sequence[str]) -> str:
    return " ".join(f"{each[0].upper()}{each[1:]}." for each in clauses)


def _heading(verdict: Verdict, line: Line) -> str:
    worth, standing = line.worth, verdict.standing
    name, mover, rival = _name(worth.move), verdict.mover.label, verdict.mover.other.label
    if line.role == "allowed":
        return f"suppose that after {name}, {rival} allows the trap and {_deed(line.moves[1])}"
    if line.role == "better":
        if standing == "slower":
            return f"{name} would have won sooner, {_span(worth)}"
        if worth.result == "win":
            return f"{name} would have won for {mover} {_span(worth)}"
        if worth.result == "draw":
            return f"{name} would have held the draw"
        end = f"{rival} can still force a win" if worth.result else "its result is not proved"
        return f"{name} would have lasted longer, though {end}"
    if line.role == "worse":
        if worth.result == "win":
            return f"{name}, for example, is slower: it wins {_span(worth)}"
        if not worth.result:
            return f"{name}, for example, does not win so soon"
        return f"{name}, for example, would let {rival} {_gain(worth)}"
    if worth.result == "win":
        if standing == "slower":
            return f"{name} still wins for {mover} {_span(worth)}"
        others = ", and no other move wins" + " so soon" * (standing == "quickest")
        is_alone = standing != "plain" and worth.moves > 1
        return f"{name} wins for {mover} {_span(worth)}{others * is_alone}"
    if worth.result == "draw" and standing != "mistake":
        if standing == "only":
            return f"{name} holds the draw for {mover}, and every other move loses"
        return f"{name} leads to a draw with best play"
    if standing == "longest" and worth.moves > 1:
        return f"{name} holds out as long as any move, but {rival} can force a win {_span(worth)}"
    if worth.result:
        rest = {"longest": ", and no move does better", "lost": ", and every other move loses too"}
        return (
            f"{name} lets {rival} {_gain(worth)}{'' if verdict.other else rest.get(standing, '')}"
        )
    unproved = f"the result of {name} is not proved"
    if standing == "only":
        return f"{unproved}, but every other move loses"
    if standing == "plain" and worth.moves > 1:
        return f"{unproved}, only that neither side can force a win within {worth.moves} moves"
    return unproved


def _clauses(claim: Claim, verdict: Verdict, line: Line) -> list[str]:
    mover, rival = verdict.mover.label, verdict.mover.other.label
    match claim:
        case claims.GameOver():
            return [_ending(claim)]
        case claims.OpenFour():
            return _open_four(claim)
        case claims.Parry():
            return _parry(claim)
        case Exchange():
            return [_exchange(claim)]
        case Trap():
            return _trap(claim, "it" if claim is line.claims[0] else "it also")
        case claims.TiltLacking(way=way):
            return [f"{_name(way)} would break that trap, but {mover} has spent the tilt too early"]
        case claims.FewReplies():
            return _few_replies(claim)
        case claims.WastedThreat(four=four, was_lasting=True):
            return [
                f"it fills the space under {mover}'s own threat in {four.move.label}",
                f"{rival} blocks on top, and the threat is gone",
            ]
        case claims.WastedThreat(four=four):
            return [
                f"it threatens {_threats([four])} too soon",
                f"{rival} just blocks, and the threat is gone",
            ]
        case claims.NewThreat(path, four, False, threats):
            return [f"{_doer(path, four.color)} threatens {_threats(threats)}", *_gaps(threats)]
        case claims.NewThreat():
            return _lasting_threat(claim, verdict.mover)
        case claims.Prevention(space=space):
            threat = f"at {_place(space)}" if space else "of four by a tilt"
            return [f"it gets in first: {rival}'s next drop cannot make a threat {threat}"]
        case claims.Preparation(trap=trap):
            setter = _a_move(trap.path[-1])
            return [f"it prepares a trap: after most drops, {mover} sets it with {setter}"]
        case claims.BrokenThreat(four=four):
            assert four.space
            return [f"it breaks up {four.color.label}'s lasting threat at {_place(four.space)}"]
        case claims.GivingWay():
            return _giving_way(claim)
        case claims.TiltNeeded():
            return ["this is the moment to tilt: every drop does worse"]
        case claims.WouldWin(kind="no_tilts"):
            return [
                "it would win if nobody had a tilt left",
                "it fails only because a tilt is still to come",
            ]
        case claims.WouldWin():
            return [
                f"the new board would win for {mover} with a tilt in hand",
                "spending the tilt costs too much",
            ]
        case claims.Room(_, _, fours, worse, worse_fours):
            fewer = f"only {worse_fours}" if worse_fours else "none"
            return [
                f"it lands where there is most room: this disc could be part of {fours} fours",
                f"a disc in {worse.label} could be part of {fewer}",
            ]
    assert_never(claim)


def _name(move: Move) -> str:
    return f"tilting {move.name.lower()}" if move.is_tilt else move.label


def _deed(move: str, ending: str = "s") -> str:
    move = Move(move)
    return f"tilt{ending} {move.name.lower()}" if move.is_tilt else f"drop{ending} in {move.label}"


def _a_move(move: str) -> str:
    return f"a {'' if Move(move).is_tilt else 'drop in '}{Move(move).label}"


def _doer(path: str, player: Color, first: str = "it") -> str:
    """The subject for what the last move of `path` does."""
    if len(path) == 1:
        return first
    is_on_top = path[-1] == path[-2] and not Move(path[-1]).is_tilt
    return f"then {player.label} {_deed(path[-1])}{', on top,' * is_on_top} and"


def _place(space: Space) -> str:
    return f"column {space.column}, row {space.row}"


def _span(worth: Worth) -> str:
    if worth.moves <= 1:
        return "on the next move" if worth.result == "loss" and worth.moves else "at once"
    return f"{'in' if worth.is_exact else 'within'} {worth.moves} moves"


def _gain(worth: Worth) -> str:
    return f"win {_span(worth)}" if worth.result == "loss" else "escape with a draw"


def _listed(items: Sequence[str], joint: str) -> str:
    return f"{', '.join(items[:-1])} {joint} {items[-1]}" if len(items) > 1 else items[0]


def _threats(threats: Sequence[Four]) -> str:
    ways = [f"{'by' if each.move.is_tilt else 'in'} {_name(each.move)}" for each in threats]
    return f"four {_listed(ways, 'or')}"


def _gaps(threats: Sequence[Four]) -> list[str]:
    return [
        f"that tilt closes the gaps in row {each.gapped_row}" for each in threats if each.gapped_row
    ]


def _direction(spaces: Sequence[Space]) -> str:
    first, second, *_ = spaces
    if first.column == second.column:
        return f"up column {first.column}"
    return f"across row {first.row}" if first.row == second.row else "on a diagonal"


def _ending(ending: claims.GameOver) -> str:
    if not (four := ending.four):
        return "it fills the board, and nobody has four"
    winner = four.color.label
    if not four.move.is_tilt:
        return f"it completes four {_direction(four.discs)}"
    how = f"the gaps in row {four.gapped_row} close" if four.gapped_row else "the discs fall"
    if ending.reason is Reason.OPPONENT_FOUR:
        return f"as {how}, only {winner} gets four in a line"
    if ending.reason is Reason.BOTH_FOUR:
        return f"as {how}, both players get four in a line, and then the one who tilted wins"
    return f"as {how}, {winner} gets four in a line"


def _open_four(claim: claims.OpenFour) -> list[str]:
    four, winner = claim.four, claim.four.color.label
    wins = f"{winner} makes {_threats([four])}"
    direction = _direction(four.discs)
    said = {
        "unblocked": f"{winner} was threatening {_threats([four])}, and this move does not stop it",
        "under": f"it lands under a threat: {winner} drops on top and makes four {direction}",
        "shifted": f"the new disc changes how a tilt falls, so {wins}",
        "tilted": f"once the discs have fallen, {wins}",
    }
    return [said[claim.cause], *_gaps([four])]


def _parry(parry: claims.Parry) -> list[str]:
    attacker = parry.attacker.label
    if not parry.threats:
        if parry.is_only:
            return [f"any other move would give {attacker} a four"]
        return [f"every drop would give {attacker} a four, but a tilt adds no disc"]
    said = [f"it stops {attacker}'s threat of {_threats(parry.threats)}"]
    if parry.breaks_trap:
        return [*said, "no drop would have held"]
    return [*said, *["no other move avoids a four"] * parry.is_only]


def _exchange(claim: Exchange) -> str:
    attack, reply = claim.path[-2], claim.path[-1]
    aim = "threatens four" if claim.threats else "prepares a trap"
    answer, others = _deed(reply, ""), [each for each in claim.answers if each != reply]
    is_block = any(each.space and each.move == reply for each in claim.threats)
    if is_block:
        answer = "block on top" if reply == attack else f"block in column {reply}"
    elif claim.threats and all(each.move.is_tilt for each in claim.threats):
        aim += " by a tilt"
    if not others:
        answer = f"must {answer}"
    elif is_block and all(each.is_tilt for each in others):
        answer = f"must {answer} or tilt"
    else:
        answer = f"does best to {answer}"
    return (
        f"{_doer(claim.path[:-1], claim.attacker)} {aim}, so {claim.attacker.other.label} {answer}"
    )


def _trap(trap: Trap, first: str) -> list[str]:
    attacker, defender = trap.attacker.label, trap.attacker.other.label
    doer = _doer(trap.path, trap.attacker, first) if trap.path else f"{attacker} already"
    makes = f"{doer} {'makes' if trap.path else 'had'}"
    if trap.kind == "no_safe_drop":
        stuck = f"{doer} leaves {defender} with" if trap.path else f"{defender} had"
        said = [f"{stuck} no safe drop: each one gives away a four"]
    elif trap.kind == "double":
        said = [f"{makes} a double threat: {_threats(trap.threats)}", *_gaps(trap.threats)]
    elif trap.kind == "stacked":
        said = [f"{makes} two threats in {trap.threats[0].move.label}, one on top of the other"]
    else:
        said = [f"{makes} a threat of {_threats(trap.threats)}", *_gaps(trap.threats)]
    if trap.kind == "block_and_tilt":
        said += [
            f"a block lets {attacker} make {_threats(trap.follow_ups)}",
            *_gaps(trap.follow_ups),
        ]
    if trap.escapes:
        way = _name(trap.escapes[0]) if len(trap.escapes) == 1 else "tilting"
        if trap.is_decisive:
            return [*said, f"{defender} can put off the loss only by {way}"]
        return [*said, f"only {way} {'holds' if trap.path else 'would have held'} that off"]
    if trap.kind in ("no_safe_drop", "block_and_tilt"):
        return [*said, *[f"a tilt is no help to {defender}"] * trap.holds_tilt]
    count = 2 if trap.kind == "stacked" else len(trap.threats)
    them = {1: "it", 2: "both"}.get(count, "them all")
    return [*said, f"{defender} cannot stop {them}{', even by tilting' * trap.holds_tilt}"]


def _few_replies(claim: claims.FewReplies) -> list[str]:
    replier, (first, *others) = claim.replier.label, claim.replies
    gains = "wins" if claim.result == "win" else "holds the draw"
    only = f"only {_listed([*map(_name, claim.replies)], 'or')} {gains} for {replier}"
    if claim.kind == "test":
        return [f"it sets a test: in reply, {only}"]
    if claim.kind == "tilt":
        return [f"it overlooks {replier}'s tilt", f"in reply, {only}"]
    point = f"it leaves {first.label} to {replier}"
    if claim.kind == "on_top":
        point = f"it lets {replier} drop on top of it"
    room = [f"a disc there could be part of {claim.room} different fours"] * bool(claim.room)
    either = f" or {_name(others[0])}" if others else ""
    return [point, *room, f"only that reply{either} {gains} for {replier}"]


def _lasting_threat(claim: claims.NewThreat, mover: Color) -> list[str]:
    four, owner = claim.four, claim.four.color
    assert four.space
    gets, direction = f"{_doer(claim.path, owner)} makes", _direction(four.discs)
    if len(claim.path) == 1 and owner is not mover:
        gets = f"it gives {owner.label}"
    return [
        f"{gets} a lasting threat: a disc at {_place(four.space)} would make four {direction}",
        f"now {owner.other.label} must not drop just under that space",
    ]


def _giving_way(claim: claims.GivingWay) -> list[str]:
    winner, loser, (space, *more) = claim.winner.label, claim.winner.other.label, claim.spaces
    parity = "odd" if space.row % 2 else "even"
    opening = [f"then {winner} {_deed(claim.path[-1])}"] * (len(claim.path) > 1)
    if more:
        four = f"four {_direction(claim.spaces)}"
        return [
            *opening,
            f"now {winner} can answer each drop and collect the {parity} rows",
            f"that makes {four} in the end, and {loser} gets no four",
        ]
    return [
        *opening,
        f"now {winner} has a threat in an {parity} row, at {_place(space)}",
        f"{winner} can answer every drop, mostly on top",
        f"{loser} will run out of moves, and must give way by dropping under the threat",
    ]
