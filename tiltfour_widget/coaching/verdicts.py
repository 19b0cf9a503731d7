"""What is proved of a move, and how it stands among the others."""

from collections.abc import Mapping

from ..engine.evaluation import Evaluation
from ..engine.search.exact import in_tie_order
from ..render.wording import own_moves
from ..rules.terms import Move
from .claims import Standing, Verdict, Worth

RANKS = {"loss": -1, "draw": 0, "win": 1}


def has_better_result(value: Evaluation, than: Evaluation) -> bool:
    return bool(value.result and than.result and RANKS[value.result] > RANKS[than.result])


def is_better(value: Evaluation, than: Evaluation) -> bool:
    """Whether it is proved to have a better result, to win sooner or to lose later."""
    wins_sooner = value.wins_within and value.wins_within <= than.no_win_within
    loses_later = than.loses_within and than.loses_within <= value.no_loss_within
    return bool(has_better_result(value, than) or wins_sooner or loses_later)


def worth_of(move: Move, value: Evaluation) -> Worth:
    moves = {
        "win": own_moves(value.wins_within or 0),
        "loss": (value.loses_within or 0) // 2,
        "draw": 0,
        None: min(own_moves(value.no_win_within), value.no_loss_within // 2),
    }
    return Worth(move, value.result, moves[value.result], value.plies is not None)


def verdict_on(move: Move, values: Mapping[Move, Evaluation]) -> Verdict:
    position = values[move].position
    others = [worth_of(each, values[each]) for each in in_tie_order(position) if each != move]
    worth = worth_of(move, values[move])
    return Verdict(position.turn, worth, *_compare(worth, others, values))


def _compare(
    worth: Worth, others: list[Worth], values: Mapping[Move, Evaluation]
) -> tuple[Standing, Worth | None]:
    wins = [each for each in others if each.result == "win"]
    quickest = min(wins, key=lambda each: each.moves, default=None)
    rivals = [each for each in others if each.result not in ("draw", "loss")]
    results = {each.result for each in others}
    if worth.result == "win":
        if quickest and quickest.moves <= own_moves(values[worth.move].no_win_within):
            return "slower", quickest
        if not others:
            return "plain", None
        if not rivals:
            return "only", None
        too_slow = (own_moves(values[each.move].no_win_within) >= worth.moves for each in rivals)
        return "quickest" if all(too_slow) else "plain", None
    if quickest:
        return "mistake" if worth.result else "unsure", quickest
    if worth.result != "loss":
        return "only" if results == {"loss"} else "plain", None
    if "draw" in results:
        return "mistake", next(each for each in others if each.result == "draw")

    def lasts(each: Worth) -> int:
        return values[each.move].no_loss_within // 2

    longer = [each for each in others if lasts(each) >= worth.moves and _goes_on(each)]
    if None in results:
        other = max((each for each in longer if not each.result), key=lasts, default=None)
        return "sooner" if other else "plain", other
    if worth.is_exact and all(each.moves <= worth.moves for each in others):
        return "longest", None
    return "lost", max(longer, key=lasts, default=None)


def _goes_on(worth: Worth) -> bool:
    """False for a tilt that gives the opponent four."""
    return worth.result != "loss" or worth.moves > 0
