"""Where the address of a site's page leads. Anyone may have written it."""

import datetime
import re
from collections.abc import Sequence

from ..network.invitation import Invitation, without_ending
from ..notation.forms import links
from ..puzzles.puzzle import FIRST_DAY
from .analysis.mode import AnalysisMode
from .context import Context
from .mode import Mode
from .notices import CommandError, reading_input
from .online.guest import GuestMode
from .online.host import HostMode
from .puzzles.daily import is_out
from .puzzles.mode import PuzzleMode

_INVITATION = re.compile(r"(?:^|&)(?:broker|secret)=")


class BadLinkError(CommandError):
    pass


def connected_by(link: str, modes: Sequence[Mode]) -> Mode | None:
    """The one that has joined by this link already."""
    for mode in modes:
        if (wiring := mode.wiring()) and wiring.link == without_ending(link):
            if isinstance(mode, HostMode):
                raise CommandError("this is your own invite link, so send it to your friend")
            return mode
    return None


def opened_by_link(context: Context, link: str) -> Mode:
    """A link that cannot be read changes nothing."""
    fragment = link.partition("#")[2]
    try:
        with reading_input():
            if _INVITATION.search(fragment):
                return GuestMode(context, Invitation.at_a_site(link))
            parts = links.parts_of(fragment)
            if "puzzles" in parts:
                return _puzzles(context, links.read_day(parts["puzzles"]))
            reading = links.read_game(parts)
    except CommandError as error:
        raise BadLinkError(str(error)) from None
    analysis = context.single(AnalysisMode)
    analysis.open_readings([reading])
    analysis.pane = "moves"
    return analysis


def _puzzles(context: Context, date: datetime.date) -> Mode:
    today = context.clock.today()
    if not is_out(date, today):
        early = f"the puzzles of {date} are not out until that day, in UTC"
        raise CommandError(early if date > today else f"the daily puzzles began on {FIRST_DAY}")
    return PuzzleMode(context, None if date == today else date)
