"""The weights that players gave their moves in one game."""

from ...players.player import Choice
from ...render.pictures.overlay import Weights
from ...rules.history import History


class WeightsGiven:
    """Each set shows while its move is the last one, so an undo brings back the earlier set."""

    def __init__(self) -> None:
        self._after: dict[History, Weights] = {}

    def play(self, history: History, choice: Choice) -> History:
        after = history.play(choice.move)
        self._after[after] = dict(choice.weights or {})
        return after

    def of_last_move(self, history: History) -> Weights | None:
        return self._after.get(history)

    def remark(self, history: History) -> str:
        if not self.of_last_move(history):
            return ""
        mover, move = history.positions[-2].turn, history.moves[-1]
        return f"Bars: {mover.label}'s weights when it chose {move.label}."
