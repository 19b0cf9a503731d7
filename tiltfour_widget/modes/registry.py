"""Every mode. A line of its own here is all that adds one."""

# ruff: noqa: F401

from .exercises.puzzles import PuzzleMode
from .exercises.tutorial import TutorialMode
from .games.play import PlayMode
from .games.watch import WatchMode
from .library.my_games import MyGamesMode
from .library.progress import ProgressMode
from .mode import Mode
from .online.guest import GuestMode
from .online.host import HostMode
from .studying.analysis import AnalysisMode
from .studying.editor import EditorMode
from .studying.why import WhyMode

MODES: list[type[Mode]] = [
    each for each in [*globals().values()] if isinstance(each, type) and each is not Mode
]
