"""Games begun from the analysis board: Play from here, and Try again in a review."""

from functools import partial

from ...players.roster import Opponent, player_for
from ...rules.game import Game
from ...rules.history import History
from ...rules.terms import Color
from ...support.data import Data
from ..context import Context
from ..library.recording import Branch, Recording
from ..notices import CommandError
from ..opponents import Players, stored_name
from ..play.mode import PlayMode
from ..play.offer import in_words
from .kept_study import KeptStudy

_STAND_IN = "perfect"


class PlayPane(Data, tag_field="kind", tag="play"):
    begun: str | None  # the unfinished game that was last begun from here, in words


class Branching:
    def __init__(self, context: Context, study: KeptStudy) -> None:
        self._context, self._study = context, study
        self.begun: PlayMode | None = None  # by Play from here

    def play_from_here(self, opponent_id: str | None) -> PlayMode:
        opponent = None if opponent_id is None else self._context.opponents.with_id(opponent_id)
        self.begun = self._begin(opponent, self._study.history, is_retry=False)
        return self.begun

    def try_again(self, moves_kept: int) -> PlayMode:
        history = self._study.reviewed_line.first(max(0, moves_kept))
        rival, remark = _rival_and_remark(self._study.players, history.position.turn)
        return self._begin(rival, history, is_retry=True, remark=remark)

    def _begin(
        self, opponent: Opponent | None, history: History, is_retry: bool, remark: str = ""
    ) -> PlayMode:
        if history.position.outcome:
            raise CommandError("the game is over here")
        notes = self._study.notes
        has_more = notes.record or notes.game != Game(history.moves, history.start)
        branch = (
            Branch(notes, partial(self._study.join, notes) if is_retry else None)
            if has_more
            else None
        )
        recording = Recording(self._context, branch=branch)
        return PlayMode(self._context, opponent, history, history.position.turn, remark, recording)

    def pane(self) -> PlayPane:
        begun = self.begun
        if not begun or begun.is_over or not begun.recording.record:
            return PlayPane(None)
        return PlayPane(in_words(len(begun.history.moves), stored_name(begun.opponent)))


def _rival_and_remark(players: Players | None, side: Color) -> tuple[Opponent | None, str]:
    """For a person who tries a game again as `side`."""
    if players is None:
        stand_in = player_for(_STAND_IN, 0).name
        return _STAND_IN, f"You play {side.label}. {stand_in} stands in for the opponent."
    own, rival = players[side], players[side.other]
    if own is not None:
        swapped = f"You now play {side.label}, the side that {player_for(own, 0).name} had."
        return own if rival is None else rival, swapped
    return rival, ""
