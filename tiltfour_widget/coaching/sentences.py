"""One sentence for each claim. Nothing here looks at a board."""

from collections.abc import Sequence
from typing import assert_never

from ..rules.terms import Move, Reason
from . import claims
from .claims import Claim, Exchange, Four, Trap, Verdict, Worth

_BETTER_WAY = "the better way: "
_OUT_OF_DROPS = "no safe drop: each one gives away a four"


def sentences(made: Sequence[Claim]) -> list[str]:
    """The first claim is the verdict."""
    verdict = made[0]
    assert isinstance(verdict, Verdict)
    befores = [None, *made[:-1]]
    said = [_sentence(claim, verdict, before) for claim, before in zip(made, befores, strict=True)]
    return [f"{each[0].upper()}{each[1:]}." for each in said]


def ordinal(number: int) -> str:
    is_teen = number // 10 == 1
    return f"{number}{'th' if is_teen else {1: 'st', 2: 'nd', 3: 'rd'}.get(number % 10, 'th')}"


def _sentence(claim: Claim, verdict: Verdict, before: Claim | None) -> str:
    move = verdict.worth.move
    # A tilt hands over the game only if there was a game to lose.
    handing_over = "the tilt hands over the game: " if verdict.standing == "mistake" else ""
    match claim:
        case Verdict():
            return _verdict(claim)
        case claims.GameOver():
            return _ending(claim, handing_over)
        case claims.MissedFour(four):
            return f"{four.color.label} has missed a {_threats([four])}"
        case claims.OpenFour():
            return _open_four(claim, handing_over)
        case claims.Parry():
            return _parry(claim)
        case claims.LeadUp():
            return _lead_up(claim, move)
        case Trap():
            return _trap(claim, move, before)
        case claims.Alternative(winner, worth):
            harm = f"would let {winner.label} win {_span(worth)}"
            return f"it avoids a trap: {_name(worth.move)}, for example, {harm}"
        case claims.TiltLacking(_, mover, way):
            return (
                f"the tilt was spent too early: {_name(way)} would break that trap, "
                f"but {mover.label} has no tilt left"
            )
        case claims.TiltKept(path, mover):
            return (
                f"the tilt was spent too early: the best line after {_name(Move(path[0]))} "
                f"saves it for {mover.label}'s {ordinal(len(path) // 2 + 1)} move"
            )
        case claims.OnlyDefence(path, defender):
            only = f"only {_name(Move(path[-1]))} holds the draw"
            if len(path) == 2:
                return f"{defender.label} must now take care, as {only}"
            return f"{_turning_point(defender.label, (len(path) + 1) // 2)}, when {only}"
    assert_never(claim)


def _name(move: Move) -> str:
    return f"tilting {move.name.lower()}" if move.is_tilt else move.label


def _deed(move: Move, ending: str = "s") -> str:
    return f"tilt{ending} {move.name.lower()}" if move.is_tilt else f"drop{ending} in {move.label}"


def _a_move(move: Move) -> str:
    return f"a {move.label}" if move.is_tilt else f"a drop in {move.label}"


def _span(worth: Worth) -> str:
    if worth.moves <= 1:
        return "on the next move" if worth.result == "loss" and worth.moves else "at once"
    return f"{'in' if worth.is_exact else 'within'} {worth.moves} moves"


def _verdict(verdict: Verdict) -> str:
    worth, other, standing = verdict.worth, verdict.other, verdict.standing
    name, mover, rival = _name(worth.move), verdict.mover.label, verdict.mover.other.label
    if standing == "mistake":
        assert other
        harm = f"win {_span(worth)}" if worth.result == "loss" else "escape with a draw"
        good = f"won for {mover} {_span(other)}" if other.result == "win" else "held the draw"
        return f"{name} lets {rival} {harm}, while {_name(other.move)} would have {good}"
    if worth.result == "win":
        if other:
            sooner = f"{_name(other.move)} wins {_span(other)}"
            return f"{name} still wins for {mover}, {_span(worth)}, but {sooner}"
        if standing != "plain" and worth.moves > 1:
            others = "no other move wins" + " so soon" * (standing == "quickest")
            return f"{name} wins for {mover} {_span(worth)}, and {others}"
        return f"{name} wins for {mover} {_span(worth)}"
    if worth.result == "draw":
        if standing == "only":
            return f"{name} holds the draw for {mover}, and every other move loses"
        return f"{name} leads to a draw with best play"
    return _loss(verdict) if worth.result else _unproved(verdict)


def _loss(verdict: Verdict) -> str:
    name, other = _name(verdict.worth.move), verdict.other
    wins = f"{verdict.mover.other.label} wins {_span(verdict.worth)}"
    lost = f"{verdict.mover.label} was already lost against best play"
    if verdict.standing == "longest":
        return f"{lost}, and nothing lasts longer than {name}: {wins}"
    if verdict.standing == "lost":
        longer = f", though {_name(other.move)} would have lasted longer" if other else ""
        return f"{lost}{longer}: after {name}, {wins}"
    if other:
        return (
            f"after {name}, {wins}; {_name(other.move)} lasts longer, but its result is not proved"
        )
    return f"after {name}, {wins}; it is not proved that another move does better"


def _unproved(verdict: Verdict) -> str:
    worth, other = verdict.worth, verdict.other
    unproved = f"the result of {_name(worth.move)} is not proved"
    if other:
        return f"{unproved}, but {_name(other.move)} wins for {verdict.mover.label} {_span(other)}"
    if verdict.standing == "only":
        return f"{unproved}, but every other move loses"
    if worth.moves > 1:
        return f"{unproved}, only that neither side can force a win within {worth.moves} moves"
    return unproved


def _way(four: Four) -> str:
    if not four.move.is_tilt:
        return f"in {four.move.label}"
    closing = f" to close the gaps in row {four.gapped_row}" if four.gapped_row else ""
    return f"by {_name(four.move)}{closing}"


def _listed(items: Sequence[str], joint: str) -> str:
    return f"{', '.join(items[:-1])} {joint} {items[-1]}" if len(items) > 1 else items[0]


def _threats(threats: Sequence[Four]) -> str:
    return f"four {_listed([_way(each) for each in threats], 'or')}"


def _ending(ending: claims.GameOver, handing_over: str) -> str:
    if not (four := ending.four):
        return "it fills the board, and nobody has four"
    winner = four.color.label
    if not four.move.is_tilt:
        return f"it completes {_direction(four)}"
    how = f"the gaps in row {four.gapped_row} close" if four.gapped_row else "the discs fall"
    if ending.reason is Reason.OPPONENT_FOUR:
        return f"{handing_over}as {how}, only {winner} gets four in a line"
    if ending.reason is Reason.BOTH_FOUR:
        return f"as {how}, both players get four in a line, and then the one who tilted wins"
    return f"as {how}, {winner} gets four in a line"


def _direction(four: Four) -> str:
    first, second, *_ = four.discs
    if first.column == second.column:
        return f"four up column {first.column}"
    return f"four across row {first.row}" if first.row == second.row else "four on a diagonal"


def _open_four(claim: claims.OpenFour, handing_over: str) -> str:
    four, winner = claim.four, claim.four.color.label
    if claim.cause == "unblocked":
        return f"{winner} was threatening {_threats([four])}, and this move does not stop it"
    if claim.cause == "under":
        return f"this is a drop under a threat: {winner} drops on top and makes {_direction(four)}"
    can_win = f"{winner} can make {_threats([four])}"
    if claim.cause == "shifted":
        return f"the new disc changes how a tilt falls, so {can_win}"
    return f"{handing_over}once the discs have fallen, {can_win}"


def _parry(parry: claims.Parry) -> str:
    attacker = parry.attacker.label
    if not parry.threats:
        if parry.is_only:
            return f"any other move would give {attacker} a four"
        return f"no drop was safe, as each would give {attacker} a four, but the tilt adds no disc"
    threatened = f"{attacker} was threatening {_threats(parry.threats)}"
    if parry.breaks_trap:
        return f"the tilt breaks a trap: {threatened}, and no drop would have held"
    if parry.is_only:
        return f"the move is forced: {threatened}, and nothing else holds"
    return f"{threatened}, and this move stops that"


def _lead_up(claim: claims.LeadUp, move: Move) -> str:
    attacker, defender, exchanges = (
        claim.attacker.label,
        claim.attacker.other.label,
        claim.exchanges,
    )
    first = exchanges[0]
    opening = "" if (claim.path or first.attack)[0] == move else _BETTER_WAY
    if len(exchanges) == 1:
        aim = "threaten four" if first.threats else "prepare a trap"
        deed = f"{attacker} {_deed(first.attack)} to"
        if not claim.path and not opening:
            deed, aim = "it", aim.replace(" ", "s ", 1)
        return f"{opening}{deed} {aim}, and {defender} {_answer(first)}"
    steps = [f"{_a_move(each.attack)} ({defender} {_answer(each)})" for each in exchanges]
    plan = "keeps threatening four" if all(each.threats for each in exchanges) else "builds a trap"
    return f"{opening}{attacker} {plan} with {', then '.join(steps)}"


def _answer(exchange: Exchange) -> str:
    reply, answer = exchange.reply, _deed(exchange.reply, "")
    is_block = any(each.space and each.move is reply for each in exchange.threats)
    if is_block:
        answer = "block on top" if reply is exchange.attack else f"block in {reply.label}"
    others = [each for each in exchange.answers if each is not reply]
    if not others:
        return f"must {answer}"
    if is_block and all(each.is_tilt for each in others):
        return f"must {answer} or tilt"
    return f"does best to {answer}"


def _turning_point(player: str, number: int) -> str:
    return f"the turning point of the best line is {player}'s {ordinal(number)} move from here"


def _trap(trap: Trap, move: Move, before: Claim | None) -> str:
    attacker = trap.attacker.label
    if not trap.path:
        if trap.kind == "no_safe_drop":
            return f"{trap.attacker.other.label} has {_OUT_OF_DROPS}{_escapes(trap)}"
        return f"{attacker} already has {_danger(trap)}{_escapes(trap)}"
    if trap.kind == "no_safe_drop":
        effect = f"leaves {trap.attacker.other.label} with {_OUT_OF_DROPS}"
    else:
        effect = f"makes {_danger(trap)}"
    last = Move(trap.path[-1])
    if trap.turning_point and trap.turning_point > 1:
        opening = "no short reason was found, but " * isinstance(before, Verdict)
        effect += " that no drop stops" * (trap.kind == "tilt")
        point = _turning_point(attacker, trap.turning_point)
        return f"{opening}{point}, when {_a_move(last)} {effect}"
    if trap.path == move:
        subject = "it also" if isinstance(before, claims.Parry) else "it"
    elif isinstance(before, claims.LeadUp | claims.Alternative):
        subject = f"then {attacker} {_deed(last)}, which"
    else:
        subject = (
            f"{'now ' if trap.path[0] == move else _BETTER_WAY}{attacker} {_deed(last)}, which"
        )
    return f"{subject} {effect}{_escapes(trap)}"


def _danger(trap: Trap) -> str:
    if trap.kind == "double":
        return f"a double threat: {_threats(trap.threats)}"
    if trap.kind == "stacked":
        return f"two threats in {trap.threats[0].move.label}, one on top of the other"
    threat = f"a threat of {_threats(trap.threats)}"
    if trap.kind == "block_and_tilt":
        return f"{threat}, where a block would allow {_threats(trap.follow_ups)}"
    return threat


def _escapes(trap: Trap) -> str:
    defender = trap.attacker.other.label
    if trap.escapes:
        way = _name(trap.escapes[0]) if len(trap.escapes) == 1 else "tilting"
        if trap.is_decisive:
            return f"; {defender} can put off the loss only by {way}"
        return f"; only {way} would have held that off"
    if trap.kind in ("no_safe_drop", "block_and_tilt"):
        return ", and a tilt is no help" if trap.holds_tilt else ""
    count = 2 if trap.kind == "stacked" else len(trap.threats)
    them = {1: "it", 2: "both"}.get(count, "them all")
    return f", and {defender} cannot stop {them}{', even by tilting' if trap.holds_tilt else ''}"
