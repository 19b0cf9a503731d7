"""The reports of minimax or alpha-beta, as steps with a sentence each."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from decimal import Decimal

from ..players.textbook.minimax import (
    WIN,
    Compared,
    CutOff,
    Evaluate,
    Opened,
    Order,
    Scored,
    alphabeta,
    minimax,
    score,
)
from ..render.wording import counted, counted_plies
from ..rules.position import Position
from ..rules.terms import Move
from .script import Recorded, ScriptWriter, with_lines

MOST_NODES = 25_000

_ALPHA, _BETA = "\N{GREEK SMALL LETTER ALPHA}", "\N{GREEK SMALL LETTER BETA}"
_FEWEST_DIGITS, _EXACT_DIGITS = 4, 17


@dataclass
class _Call:
    """One position that the search has reached, and whose value has not yet gone up."""

    path: str
    position: Position
    moves: Sequence[Move]
    given: tuple[float, float]  # alpha and beta, as the call got them
    now: Compared
    tried: int = 0
    is_leaf: bool = False

    @property
    def is_max(self) -> bool:
        return len(self.path) % 2 == 0

    @property
    def role(self) -> str:
        return "MAX" if self.is_max else "MIN"

    @property
    def untried(self) -> Sequence[Move]:
        return self.moves[self.tried :]

    @property
    def is_open(self) -> bool:
        return bool(self.untried) and self.now.alpha < self.now.beta

    @property
    def sign(self) -> str | None:
        """Outside the window, its value is only a bound. None if nothing is known yet."""
        best, (alpha, beta) = self.now.best, self.given
        if self.is_leaf:
            return ""
        if not self.is_open:
            return "≤ " if best <= alpha else "≥ " if best >= beta else ""
        return ("≥ " if self.is_max else "≤ ") if alpha < best < beta else None


class MinimaxStory:
    def __init__(
        self,
        root: Position,
        prunes: bool,
        depth: int,
        evaluate: Evaluate,
        order: Order,
        evaluate_name: str,
    ) -> None:
        function = alphabeta if prunes else minimax
        self._root, self._prunes, self._depth = root, prunes, depth
        self._evaluate_name = evaluate_name
        self._name = "Alpha-beta" if prunes else "Minimax"
        self._writer = ScriptWriter(root, function, score)
        self._calls: list[_Call] = []
        # The whole search comes first, as how a value is written depends on all the others.
        self._reports, nodes = [], 0
        for report, line in with_lines(function(root, depth, evaluate, order)):
            self._reports.append((report, line))
            nodes += isinstance(report, Scored | Opened)
            if nodes > MOST_NODES:
                raise ValueError(
                    f"{self._name.lower()} to depth {depth} visits more than {MOST_NODES:,} "
                    "positions here, which is too many to show: choose a smaller depth"
                )
        values = (each.value for each, _ in self._reports if isinstance(each, Scored))
        self._number = Numbers(values).text

    def record(self) -> Recorded:
        for report, line in self._reports:
            self._writer.line = line
            match report:
                case Scored():
                    self._scored(report)
                case Opened():
                    self._opened(report)
                case Compared():
                    self._compared(report)
                case CutOff():
                    self._cut_off()
        (root,) = self._calls
        best, move = root.now.best, root.now.best_move
        if move:
            self._end(move, best)
        mover = self._root.turn
        script = self._writer.script(
            title=f"{self._name}, depth {self._depth}",
            about=f"Values are for {mover.label} (MAX). {mover.other.label} (MIN) wants them low.",
            landmark="Cut-off" if self._prunes else "New best",
            counts_visits=False,
        )
        return Recorded(script, move, best * math.inf if abs(best) >= WIN else best + 0.0)

    def _reach(
        self, position: Position, moves: Sequence[Move], alpha: float, beta: float
    ) -> tuple[_Call, str]:
        """With the words for the move that led there."""
        parent = self._calls[-1] if self._calls else None
        path, tries = "", ""
        if parent:
            move = parent.untried[0]
            parent.tried += 1
            path, tries = parent.path + move, f"{parent.position.turn.label} tries {move.label}."
        worst = math.inf if len(path) % 2 else -math.inf
        call = _Call(
            path, position, moves, (alpha, beta), Compared(worst, worst, None, alpha, beta)
        )
        self._calls.append(call)
        self._writer.add_node(path, position, parent.position if parent else None)
        return call, tries

    def _show(self, call: _Call, is_cut: bool = False) -> None:
        has_window = self._prunes and not call.is_leaf
        self._writer.set_state(
            call.path,
            "?" if call.sign is None else call.sign + self._text(call.now.best),
            best=call.now.best_move,
            window=(self._text(call.now.alpha), self._text(call.now.beta)) if has_window else None,
            is_open=call.is_open,
            is_cut=is_cut,
        )

    def _scored(self, report: Scored) -> None:
        position, value = report
        call, tries = self._reach(position, (), -math.inf, math.inf)
        call.is_leaf, call.now = True, Compared(value, value, None)
        self._show(call)
        maximizer = self._root.turn.label
        if not call.path:
            said = f"The game is over, so there is nothing to search. {position.caption()}."
        elif position.outcome:
            result = self._ending(value) if value else "a draw, which is worth 0"
            said = f"{tries} The game is over: {result}."
        else:
            own = self._text(value if call.is_max else -value)
            said = (
                f"{tries} The search goes no deeper, and {self._evaluate_name} gives {own} for "
                f"{position.turn.label}, who is to move."
            )
            said += "" if call.is_max else f" That is {self._text(value)} for {maximizer}."
        self._writer.add_step("leaf", call.path, max(len(call.path) - 1, 0), said)

    def _opened(self, report: Opened) -> None:
        call, tries = self._reach(*report)
        self._show(call)
        mover = f"{call.position.turn.label} ({call.role})"
        wants = f"wants the {'highest' if call.is_max else 'lowest'} value"
        if call.path:
            said = f"{tries} Now {mover} {wants} of {counted(len(call.untried), 'move')}."
            if self._prunes:
                said += (
                    f" Only values between {_ALPHA} = {self._text(report.alpha)} and "
                    f"{_BETA} = {self._text(report.beta)} can matter."
                )
            self._writer.add_step("down", call.path, len(call.path) - 1, said)
            return
        said = f"{mover} {wants}, and looks {counted_plies(self._depth)} ahead."
        if self._prunes:
            said += f" {_ALPHA} is the least that MAX is sure of, and {_BETA} the most that MIN"
            said += " must allow."
        self._writer.add_step("start", "", 0, said)

    def _compared(self, report: Compared) -> None:
        child = self._calls.pop()
        call, move = self._calls[-1], Move(child.path[-1])
        before, call.now = call.now, report
        self._show(call)
        said = f"{move.label.capitalize()} is {self._worth(child)}{self._verdict(call, before)}"
        if not call.untried and call.path:
            said += " That was the last move here."
        if not call.path and not self._prunes and report.best_move != before.best_move:
            self._writer.mark_next_step()
        self._writer.add_step("up", call.path, len(call.path), said, via=move)

    def _worth(self, call: _Call) -> str:
        bound = {"≤ ": "at most ", "≥ ": "at least "}.get(call.sign or "", "")
        value = call.now.best
        if abs(value) >= WIN:
            return bound + self._ending(value)
        return f"worth {bound}{self._number(value)}"

    def _text(self, value: float) -> str:
        """In about the width of a small board."""
        if WIN <= abs(value) < math.inf:
            return f"{'win' if value > 0 else 'loss'} in {self._plies_to(value)}"
        return self._number(value)

    def _ending(self, value: float) -> str:
        result, plies = "win" if value > 0 else "loss", self._plies_to(value)
        return f"a {result} for {self._root.turn.label} in {counted_plies(plies)}"

    def _plies_to(self, ending: float) -> int:
        """From the root. `score` adds the depth that was left."""
        return self._depth - round(abs(ending) - WIN)

    def _verdict(self, call: _Call, before: Compared) -> str:
        now = call.now
        name, limit = (_ALPHA, now.alpha) if call.is_max else (_BETA, now.beta)
        if self._prunes and (now.alpha, now.beta) == (before.alpha, before.beta):
            return f", which is no better for {call.role} than {name} = {self._text(limit)}."
        if now.best == before.best:
            return f", which is no better for {call.role} than {self._text(now.best)}."
        said = f": the best for {call.role} so far"
        if WIN <= abs(before.best) < math.inf and before.best * now.best >= WIN**2:
            said += f", as it comes {'sooner' if abs(now.best) > abs(before.best) else 'later'}"
        if self._prunes:
            said += f". {name} {'rises' if call.is_max else 'falls'} to {self._text(limit)}"
        return f"{said}."

    def _cut_off(self) -> None:
        call = self._calls[-1]
        if not call.untried:
            return
        self._show(call, is_cut=True)
        alpha, beta = self._text(call.now.alpha), self._text(call.now.beta)
        rival = "MIN" if call.is_max else "MAX"
        self._writer.mark_next_step()
        said = (
            f"Cut-off: {_ALPHA} = {alpha} is at least {_BETA} = {beta}. {rival} has a choice "
            "higher up that is at least as good, so the search skips "
            f"{counted(len(call.untried), 'move')} here."
        )
        self._writer.add_step("cut", call.path, len(call.path), said)

    def _end(self, move: Move, value: float) -> None:
        path = ""
        while best := self._writer.nodes[path].states[-1].best:
            path += best
        for_mover = f"worth {self._number(value)} for {self._root.turn.label}"
        worth = self._ending(value) if abs(value) >= WIN else for_mover
        said = (
            f"{self._name} chooses {move.label}, which is {worth}. It visited "
            f"{counted(len(self._writer.nodes), 'position')}. Its best line: {' '.join(path)}."
        )
        self._writer.add_step("end", "", 0, said)


class Numbers:
    """Short texts for one search's values, with the digits that tell each from its neighbours."""

    def __init__(self, values: Iterable[float]) -> None:
        sizes = [0.0, *sorted({abs(value) for value in values if value}), math.inf]
        self._texts = {
            size: _rounded(size, within=min(size - below, above - size) / 2)
            for below, size, above in zip(sizes, sizes[1:], sizes[2:], strict=False)
        } | {0.0: "0", math.inf: "∞"}

    def text(self, value: float) -> str:
        sign = "+" if value > 0 else "\N{MINUS SIGN}" if value < 0 else ""
        return sign + self._texts[abs(value)]


def _rounded(size: float, within: float) -> str:
    is_plain = 0.001 <= size < 1e6
    fewest = max(_FEWEST_DIGITS, len(str(int(size))) if is_plain else 0)
    tries = (f"{size:.{digits}g}" for digits in range(fewest, _EXACT_DIGITS))
    text = next((each for each in tries if abs(float(each) - size) < within), repr(size))
    return format(Decimal(text).normalize(), "f" if is_plain else "e").replace("+", "")
