"""Every mode. A line of its own here is all that adds one."""

# ruff: noqa: F401

from .analysis.analysis import AnalysisMode
from .analysis.editor import EditorMode
from .analysis.why import WhyMode
from .lessons.tutorial import TutorialMode
from .library.my_games import MyGamesMode
from .library.progress import ProgressMode
from .mode import Mode
from .online.guest import GuestMode
from .online.host import HostMode
from .play.play import PlayMode
from .play.watch import WatchMode
from .puzzles.puzzles import PuzzleMode

MODES: list[type[Mode]] = [
    each for each in [*globals().values()] if isinstance(each, type) and each is not Mode
]
