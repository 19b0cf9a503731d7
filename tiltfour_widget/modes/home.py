"""The sessions behind the public widgets."""

from ..players.roster import Opponent, first_unbeaten
from ..progress import Progress
from ..rules.history import History
from ..rules.position import Position
from ..rules.terms import Color, Variant
from .mode import Mode
from .play import PlayMode
from .session import Session, Tab


def play_session(
    opponent: Opponent | None, history: History, person: Color, seed: int | None
) -> Session:
    return Session(PlayMode(Progress(), opponent, history, person, seed))


def home_session(seed: int | None) -> Session:
    """Every mode behind tabs, opening on the first character still to be beaten."""
    progress = Progress()

    def new_game(variant: Variant, against_computer: bool) -> Mode:
        progress.refresh()
        opponent = first_unbeaten(variant, progress.stars) if against_computer else None
        return PlayMode(progress, opponent, History.of(Position(variant)), seed=seed)

    tabs = [
        Tab("computer", "vs Computer", lambda left: new_game(left.history.start.variant, True)),
        Tab("friend", "vs Friend", lambda left: new_game(left.history.start.variant, False)),
    ]
    return Session(new_game(Variant.TILT, True), tabs, "computer")
