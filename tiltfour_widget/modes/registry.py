"""Every mode. A line of its own here is all that adds one."""

# ruff: noqa: F401

from .analysis.editor import EditorMode
from .analysis.mode import AnalysisMode
from .analysis.why import WhyMode
from .lessons.mode import TutorialMode
from .library.mode import MyGamesMode
from .library.progress import ProgressMode
from .mode import Mode
from .online.guest import GuestMode
from .online.host import HostMode
from .openings.mode import OpeningsMode
from .play.mode import PlayMode
from .play.watch import WatchMode
from .puzzles.mode import PuzzleMode
from .puzzles.moments import MomentsMode

MODES: list[type[Mode]] = [
    each for each in [*globals().values()] if isinstance(each, type) and each is not Mode
]
