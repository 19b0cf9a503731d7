"""Checks that the words and the marks show what the claims hold, on the board that they are of."""

import re

import tiltfour_widget as t4
from tiltfour_widget.coaching import claims

from .grid import disc_at, landing, letter, open_fours, play

FACT = re.compile(
    r"column \d|row \d|(?:in|within) \d+ moves|\d+|at once|on the next move|coral|gold"
    r"|(?<=tilt )(?<!no tilt )(?<!had a tilt )(?:left|right)|(?<=tilts )\w+"
    r"|(?<=tilting )(?:left|right)|block on top|diagonal|\b(?:odd|even)(?= row)"
)


def named(move):
    return {"L": "left", "R": "right"}.get(move, f"column {move}")


def of_fours(fours, with_gaps=True):
    gaps = [f"row {four.gapped_row}" for four in fours if four.gapped_row and with_gaps]
    return [*(named(four.move) for four in fours), *gaps]


def of_space(space):
    return [f"column {space[0]}", f"row {space[1]}"]


def of_span(worth):
    if worth.result in ("draw", None):
        return []
    if worth.moves > 1:
        return [f"{'in' if worth.is_exact else 'within'} {worth.moves} moves"]
    return ["on the next move" if (worth.result, worth.moves) == ("loss", 1) else "at once"]


def of_direction(spaces):
    columns, rows = map(set, zip(*spaces, strict=True))
    if len(columns) == 1:
        return [f"column {min(columns)}"]
    return [f"row {min(rows)}" if len(rows) == 1 else "diagonal"]


def of_doer(path, color):
    return [color, named(path[-1])] if len(path) > 1 else []


def of_heading(verdict, line):
    worth, mover, standing = line.worth, verdict.mover, verdict.standing
    if line.role == "allowed":
        return [named(worth.move), mover.other, named(line.moves[1])]
    if line.role == "better" and worth.result != "win":
        return [named(worth.move), *[mover.other] * (worth.result == "loss")]
    if worth.result == "win":
        is_compared = line.role == "worse" or (line.role, standing) == ("better", "slower")
        return [named(worth.move), *[mover] * (not is_compared), *of_span(worth)]
    if line.role == "worse" and not worth.result:
        return [named(worth.move)]
    if worth.result == "loss" or line.role == "worse" or standing == "mistake":
        return [named(worth.move), mover.other, *of_span(worth)]
    if worth.result == "draw":
        return [named(worth.move), *[mover] * (standing == "only")]
    is_bounded = standing == "plain" and worth.moves > 1
    return [named(worth.move), *[f"within {worth.moves} moves"] * is_bounded]


def of_trap(trap):
    attacker, defender = trap.attacker, trap.attacker.other
    facts = of_doer(trap.path, attacker) if trap.path else [attacker]
    if trap.kind == "no_safe_drop":
        facts = [*facts, defender] if trap.path else [defender]
    facts += of_fours(trap.threats)
    if trap.kind == "block_and_tilt":
        facts += [attacker, *of_fours(trap.follow_ups)]
    if trap.escapes:
        return (
            facts
            + [defender] * trap.is_decisive
            + [*map(named, trap.escapes)] * (len(trap.escapes) == 1)
        )
    return facts + [defender] * (
        trap.holds_tilt or trap.kind not in ("no_safe_drop", "block_and_tilt")
    )


def of_few_replies(claim):
    replier, (first, *others) = claim.replier, map(named, claim.replies)
    room = [str(claim.room)] * bool(claim.room)
    return {
        "test": [first, replier],
        "tilt": [replier, first, *others, replier],
        "on_top": [replier, *room, *others, replier],
        "left_space": [first, replier, *room, *others, replier],
    }[claim.kind]


def of_claim(claim, mover):
    """The facts, in their order."""
    match claim:
        case claims.GameOver(four=four) if four and four.space:
            return of_direction(four.discs)
        case claims.GameOver(_, reason, four):
            return [*of_fours([four])[1:], *[four.color] * (reason != "both_four")] if four else []
        case claims.OpenFour(_, four, "under"):
            return [four.color, *of_direction(four.discs)]
        case claims.OpenFour(_, four):
            return [four.color, *of_fours([four])]
        case claims.Parry(_, attacker, threats):
            return [attacker, *of_fours(threats, with_gaps=False)]
        case claims.Exchange(path, attacker, threats):
            is_on_top = any(path[-2] == path[-1] == four.move for four in threats if four.space)
            reply = "block on top" if is_on_top else named(path[-1])
            return [*of_doer(path[:-1], attacker), attacker.other, reply]
        case claims.Trap():
            return of_trap(claim)
        case claims.TiltLacking(_, _, way):
            return [named(way), mover]
        case claims.FewReplies():
            return of_few_replies(claim)
        case claims.WastedThreat(_, four, was_lasting):
            return [*[mover] * was_lasting, named(four.move), mover.other]
        case claims.NewThreat(path, four, False, threats):
            assert four in threats
            return [*of_doer(path, four.color), *of_fours(threats)]
        case claims.NewThreat(path, four):
            owner = of_doer(path, four.color) or [four.color] * (four.color != mover)
            return [*owner, *of_space(four.space), *of_direction(four.discs), four.color.other]
        case claims.Prevention(_, attacker, space):
            return [attacker, *(of_space(space) if space else [])]
        case claims.Preparation(_, trap):
            return [mover, named(trap.path[-1])]
        case claims.BrokenThreat(_, four):
            return [four.color, *of_space(four.space)]
        case claims.GivingWay(path, winner, (space, *more)):
            end = of_direction(claim.spaces) if more else [*of_space(space), winner]
            parity = ["even", "odd"][space[1] % 2]
            return [*of_doer(path, winner), winner, parity, *end, winner.other]
        case claims.WouldWin(kind="free_tilt"):
            return [mover]
        case claims.Room(_, _, fours, worse, fewer):
            return [str(fours), named(worse), *[str(fewer)] * bool(fewer)]
    return []


def heading_phrases(verdict, line):
    """Each of these asserts something, and may be said only where that is claimed."""
    standing, result = verdict.standing, line.worth.result
    return {
        "loses too": standing == "lost",
        "as long as any|no move does better": standing == "longest",
        "would have": line.role == "better",
        r"no other move wins\.|every other move loses\.": standing == "only",
        "wins so soon": standing == "quickest",
        "does not win so soon": line.role == "worse" and verdict.worth.result == "win",
        "still wins|sooner": standing == "slower",
        "wins for|won": result == "win",
        "draw": result == "draw",
        "not proved": not result,
        "can (still )?force a win(?! within)|lets? \\w+ win": result == "loss",
    }


def claim_phrases(claim):
    kind, cause = getattr(claim, "kind", None), getattr(claim, "cause", None)
    escapes, answers = getattr(claim, "escapes", None), {*getattr(claim, "answers", ())}
    return {
        "double threat": kind == "double",
        "one on top of the other": kind == "stacked",
        "no safe drop": kind == "no_safe_drop",
        "cannot stop": escapes == (),
        "even by tilting|tilt is no help": escapes == () and claim.holds_tilt,
        "put off the loss": escapes and claim.is_decisive,
        "under a threat": cause == "under",
        "does not stop it": cause == "unblocked",
        "no other move avoids|any other move would": getattr(claim, "is_only", False),
        "no drop would|every drop would": getattr(claim, "breaks_trap", False),
        "threatens four, so|four by a tilt, so": getattr(claim, "threats", ()),
        r"so \w+ must (?!.* or tilt)": len(answers) == 1,
        "must .* or tilt": answers - {"L", "R"} == {claim.path[-1:]},
        "both players": getattr(claim, "reason", None) == "both_four",
        "holds the draw": getattr(claim, "result", None) == "draw",
        "wins for": getattr(claim, "result", None) == "win",
        "own threat": getattr(claim, "was_lasting", False),
        "(makes|gives \\w+) a lasting": getattr(claim, "is_lasting", False),
        "nobody had a tilt": kind == "no_tilts",
    }


def check_paragraph(text, verdict, line, made):
    """It tells of the line's first move, and then of just these claims."""
    assert re.fullmatch(r"([A-Z][^.]+\. ?)+", text)
    heading, _, rest = text.lower().partition(". ")
    assert FACT.findall(heading) == of_heading(verdict, line)
    assert FACT.findall(rest) == [fact for each in made for fact in of_claim(each, verdict.mover)]
    for phrase, is_allowed in heading_phrases(verdict, line).items():
        assert is_allowed or not re.search(phrase, f"{heading.rstrip('.')}."), phrase
    allowed = [claim_phrases(claim) for claim in made]
    for phrase in allowed[0] if made else ():
        assert any(each[phrase] for each in allowed) or not re.search(phrase, rest), phrase
    assert bool(rest) == bool(made)


def check_overview(paragraphs, account):
    verdict, lines = account.verdict, account.lines
    if not any(line.claims for line in lines):
        (sentence,) = paragraphs
        assert sentence.count(".") == 1
        paragraphs = [f"{each.rstrip('.').capitalize()}." for each in sentence.split(", while ")]
    for text, line in zip(paragraphs, lines, strict=True):
        check_paragraph(text, verdict, line, line.claims)


def check_words_on_the_way(paragraphs, account, line, count, step):
    """After `count` moves, nothing is said of another line or of a board that has gone by."""
    caption, text = paragraphs
    ahead = [claim for claim in line.claims if len(claim.path) >= count]
    check_paragraph(
        text, account.verdict, line, [each for each in ahead if each.path == ahead[0].path]
    )
    given = [step.winner] * (step.winner is step.mover.other)
    facts = [step.mover, named(step.move), *given, *of_fours(step.threats, with_gaps=False)]
    assert FACT.findall(caption.lower()) == facts
    assert ("stops" in caption, "makes four" in caption) == (
        step.parries,
        step.winner is step.mover,
    )


def claimed_fours(line):
    """Each with the count of moves after which it is on the board."""
    for claim in line.claims:
        fours = [*getattr(claim, "threats", ()), *getattr(claim, "follow_ups", ())]
        fours += filter(None, [getattr(claim, "four", None)])
        is_of_the_end = isinstance(claim, claims.Trap | claims.NewThreat | claims.GivingWay)
        count = len(claim.path) - (not is_of_the_end)
        for four in fours:
            yield count, four.color, [*filter(None, [four.space])], four.discs
        if isinstance(claim, claims.GivingWay):
            yield count, claim.winner, claim.spaces, claim.discs


def check_marks(marks, account, line, step, state):
    """`state` is the board after `step` moves of the line."""
    fours = [
        (count, color, spaces, discs)
        for count, color, spaces, discs in claimed_fours(line)
        if count >= step and not {*line.moves[step:count]} & {"L", "R"}
    ]
    moves = {*shown_moves(state, line.moves[step:])}
    firsts = {each.role: landing(state, each.moves[0]) or each.moves[0] for each in account.lines}
    for mark in marks:
        if mark.color in ("green", "white") and getattr(mark, "style", "solid") == "solid":
            assert (step, place_of(mark)) == (
                0,
                firsts["better" if mark.color == "green" else "asked"],
            )
        elif isinstance(mark, t4.Label) and mark.text.isdecimal():
            assert (step, int(mark.text)) == (0, open_fours(state, str(mark.space[0])))
            assert mark.space == landing(state, str(mark.space[0]))
        elif isinstance(mark, t4.Label):
            assert (int(mark.text[:-2]), letter(mark.color), mark.space) in moves
        elif isinstance(mark, t4.Arrow):
            assert (letter(mark.color), place_of(mark)) in {each[1:] for each in moves}
        elif mark.style == "disc":
            assert (1, letter(mark.color), mark.space) in moves
        elif mark.style == "filled":
            assert not disc_at(state, mark.space)
            assert any(
                mark.space in spaces and color == mark.color for _, color, spaces, _ in fours
            )
        else:
            disc = disc_at(state, mark.space)
            assert any(
                mark.space in discs and letter(color) == disc for _, color, _, discs in fours
            )
    places = {*map(place_of, marks)}
    if not step:
        assert {firsts["asked"], firsts.get("better", firsts["asked"])} <= places
    assert {space for count, _, spaces, _ in fours if count == step for space in spaces} <= places


def place_of(mark):
    if isinstance(mark, t4.Arrow):
        return "L" if mark.end[0] < mark.start[0] else "R"
    return mark.space


def shown_moves(state, moves):
    """The number, player and space of each, as far as the first tilt."""
    for number, move in enumerate(moves[:9], 1):
        yield number, state.turn, landing(state, move) or move
        if move in "LR":
            return
        state = play(state, move)
