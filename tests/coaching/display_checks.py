"""Checks that the sentences and the marks show what the claims hold, and nothing else."""

import re

import tiltfour_widget as t4
from tiltfour_widget.coaching import claims

from ..oracle import reference
from .claim_checks import letter, play

FACT = re.compile(
    r"column \d|row \d|(?:in|within) \d+ moves|\d+(?=\w\w move)|\d+|at once|on the next move"
    r"|(?<=tilt )(?<!no tilt )(?:left|right)|(?<=tilts )\w+"
    r"|(?<=tilting )(?:left|right)|block on top"
)
# Where a sentence names the side that wins or threatens, and where it names the other side.
STRONGER = re.compile(
    r"(?:let|wins for|won for|give|saves it for|line is) (coral|gold)(?! escape)"
    r"|(coral|gold) (?:wins|gets|drops|tilts|keeps|builds|can make|was threatening|already has"
    r"|has missed)"
)
WEAKER = re.compile(
    r"(?:leaves|draw for) (coral|gold)"
    r"|(coral|gold) (?:must|does best|cannot|can put off|has no|was already lost|escape)"
)


def named(move):
    return {"L": "left", "R": "right"}.get(move, f"column {move}")


def of_fours(fours):
    facts = [(named(four.move), four.gapped_row and f"row {four.gapped_row}") for four in fours]
    return [fact for pair in facts for fact in pair if fact]


def of_span(worth):
    if worth.result in ("draw", None):
        return []
    if worth.moves > 1:
        return [f"{'in' if worth.is_exact else 'within'} {worth.moves} moves"]
    return ["on the next move" if (worth.result, worth.moves) == ("loss", 1) else "at once"]


def of_direction(four):
    columns, rows = map(set, zip(*four.discs, strict=True))
    return [f"column {min(columns)}"] * (len(columns) == 1) + [f"row {min(rows)}"] * (
        len(rows) == 1
    )


def of_verdict(verdict):
    worth, other = verdict.worth, verdict.other
    facts = [named(worth.move), *of_span(worth)]
    if verdict.standing == "lost":
        return [named(other.move), *facts] if other else facts
    if other:
        return [*facts, named(other.move), *of_span(other)]
    if verdict.standing == "plain" and not worth.result and worth.moves > 1:
        facts.append(f"within {worth.moves} moves")
    return facts


def of_trap(trap, move):
    is_far = (trap.turning_point or 0) > 1
    facts = [str(trap.turning_point)] if is_far else []
    facts += [named(trap.path[-1])] if len(trap.path) > 1 or trap.path not in ("", move) else []
    facts += of_fours(trap.threats + (trap.follow_ups if trap.kind == "block_and_tilt" else ()))
    return facts + [named(way) for way in trap.escapes if len(trap.escapes) == 1 and not is_far]


def of_lead_up(claim, move):
    facts = []
    for each in claim.exchanges:
        is_on_top = any(
            each.attack == each.reply == four.move for four in each.threats if four.space
        )
        facts += [named(each.attack), "block on top" if is_on_top else named(each.reply)]
    is_the_move = not claim.path and [each.attack for each in claim.exchanges] == [move]
    return facts[is_the_move:]


def expected(claim, move):
    """The facts in their order, and the stronger side."""
    match claim:
        case claims.Verdict(mover, worth, standing):
            is_winning = worth.result == "win" or standing == "unsure"
            return of_verdict(claim), mover if is_winning else mover.other
        case claims.GameOver(_, None):
            return [], None
        case claims.GameOver(_, four):
            return of_direction(four) if four.space else of_fours([four])[1:], four.color
        case claims.OpenFour(_, four, "under"):
            return of_direction(four), four.color
        case claims.MissedFour(four) | claims.OpenFour(_, four):
            return of_fours([four]), four.color
        case claims.Parry(attacker, _, threats):
            return of_fours(threats), attacker
        case claims.LeadUp():
            return of_lead_up(claim, move), claim.attacker
        case claims.Trap():
            return of_trap(claim, move), claim.attacker
        case claims.Alternative(winner, worth):
            return [named(worth.move), *of_span(worth)], winner
        case claims.TiltLacking(_, mover, way):
            return [named(way)], mover.other
        case claims.TiltKept(path, mover):
            return [named(path[0]), str(len(path[::2]))], mover
        case claims.OnlyDefence(path, defender) if len(path) == 2:
            return [named(path[-1])], defender.other
        case claims.OnlyDefence(path, defender):
            return [str(len(path[::-2])), named(path[-1])], defender


def allowed_phrases(claim, verdict):
    """Each of these asserts something, and may be said only where that is claimed."""
    standing = getattr(claim, "standing", None)
    kind, cause = getattr(claim, "kind", None), getattr(claim, "cause", None)
    escapes, exchanges = getattr(claim, "escapes", None), getattr(claim, "exchanges", ())
    tilt_fails = escapes == () and claim.holds_tilt
    return {
        "already lost": standing in ("lost", "longest"),
        "nothing lasts longer": standing == "longest",
        "would have won|would have held the|lets": standing == "mistake",
        r"no other move wins\.|every other move loses": standing == "only",
        "so soon": standing == "quickest",
        "still wins": standing == "slower",
        "a draw with best|holds the draw for|escape with": verdict.worth.result == "draw",
        "hands over|too early": verdict.standing == "mistake",
        "double threat": kind == "double",
        "one on top of the other": kind == "stacked",
        "no safe drop": kind == "no_safe_drop",
        "cannot stop": escapes == (),
        "even by tilting|tilt is no help": tilt_fails,
        "put off the loss": escapes and claim.is_decisive,
        "under a threat": cause == "under",
        "does not stop it": cause == "unblocked",
        "is forced|any other move would": getattr(claim, "is_only", False),
        "breaks a trap|no drop was safe": getattr(claim, "breaks_trap", False),
        "keeps threatening|threatens? four": all(each.threats for each in exchanges),
        "both players": getattr(claim, "reason", None) == "both_four",
    }


def check_text(text, made):
    sentences = re.split(r"(?<=\.) ", text)
    assert 1 <= len(sentences) <= 3
    verdict = made[0]
    for sentence, claim in zip(sentences, made, strict=True):
        assert re.fullmatch(r"[A-Z][^.]+\.", sentence)
        sentence = sentence.lower()
        facts, stronger = expected(claim, verdict.worth.move)
        assert FACT.findall(sentence) == facts
        for phrase, is_allowed in allowed_phrases(claim, verdict).items():
            assert is_allowed or not re.search(phrase, sentence)
        check_musts(sentence, getattr(claim, "exchanges", ()))
        if claim is verdict and verdict.standing == "mistake":
            assert re.findall(r"(lets|for) (coral|gold)", sentence) in (
                [("lets", verdict.mover.other), ("for", verdict.mover)],
                [("lets", verdict.mover.other)],
            )
        else:
            check_colors(sentence, stronger)


def check_musts(sentence, exchanges):
    answers = re.findall(r"(?:must|does best)[^,.)]*", sentence) if exchanges else []
    for answer, exchange in zip(answers, exchanges, strict=True):
        if answer.startswith("must"):
            others = set(exchange.answers) - {exchange.reply}
            assert others <= ({"L", "R"} if answer.endswith("or tilt") else set())


def check_colors(sentence, stronger):
    sides = {}
    for pattern, side in (STRONGER, stronger), (WEAKER, stronger and stronger.other):
        sides |= {found.start(found.lastindex): side for found in pattern.finditer(sentence)}
    for found in re.finditer("coral|gold", sentence):
        assert sides.get(found.start()) == found[0]


def paths_and_fours(made):
    for claim in made:
        path = getattr(claim, "path", "")
        fours = [*getattr(claim, "threats", ()), *getattr(claim, "follow_ups", ())]
        yield path, [*fours, *filter(None, [getattr(claim, "four", None)])]
        for exchange in getattr(claim, "exchanges", ()):
            yield path + exchange.attack, exchange.threats
            path += exchange.attack + exchange.reply


def check_marks(marks, made, line, step, state):
    """`state` is the board after `step` moves of the line."""
    claimed = paths_and_fours(made)
    ahead = [(path[step:], fours) for path, fours in claimed if path.startswith(line[:step])]
    fours = [four for rest, each in ahead if not set(rest) & {"L", "R"} for four in each]
    moves = set()
    other = made[0].other.move if made[0].other and not step else None
    for rest in [line[step:], *(rest for rest, _ in ahead)]:
        moves |= {*shown_moves(state, rest, step)}
    for mark in marks:
        if mark.color in ("green", "white") and getattr(mark, "style", "solid") == "solid":
            ((*_, place),) = shown_moves(state, other if mark.color == "green" else line[0], 0)
            assert (step, place_of(mark)) == (0, place)
        elif isinstance(mark, t4.Label):
            assert (int(mark.text[:-2]), letter(mark.color), mark.space) in moves
        elif isinstance(mark, t4.Arrow):
            assert (letter(mark.color), place_of(mark)) in {each[1:] for each in moves}
        elif mark.style == "disc":
            assert (step + 1, letter(mark.color), mark.space) in moves
        else:
            disc = reference.cell(state.columns, mark.space[0] - 1, mark.space[1] - 1)
            if mark.style == "filled":
                assert not disc
                assert any((four.space, four.color) == (mark.space, mark.color) for four in fours)
            else:
                assert any(
                    mark.space in four.discs and letter(four.color) == disc for four in fours
                )
    if not step:
        ((*_, place),) = shown_moves(state, line[0], 0)
        assert place in map(place_of, marks)
    for rest, each in ahead:
        assert rest or {four.space for four in each if four.space} <= {*map(place_of, marks)}


def place_of(mark):
    if isinstance(mark, t4.Arrow):
        return "L" if mark.end[0] < mark.start[0] else "R"
    return mark.space


def shown_moves(state, moves, step):
    """The number, player and space of each, as far as the first tilt."""
    for number, move in enumerate(moves[:9], step + 1):
        if move in "LR":
            yield number, state.turn, move
            return
        yield number, state.turn, (int(move), len(state.columns[int(move) - 1]) + 1)
        state = play(state, move)
