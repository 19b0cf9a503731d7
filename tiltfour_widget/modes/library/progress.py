"""How the person's results and decisive moves have gone over time."""

from collections.abc import Sequence

from ...coaching import results
from ...coaching.rated_puzzles import THEMES
from ...coaching.rating import Rating, game_ratings, puzzle_ratings, weakest_theme
from ...coaching.results import RECENT_GAMES, Score
from ...players.roster import PROFILES
from ...render.wording import counted
from ...rules.terms import Variant
from ...storage.record import opponent_name
from ...support.data import Data
from ..context import Context
from ..detour import DetourMode
from ..mode import Mode, opened_by, opened_by_link
from ..notices import troubles
from ..protocol import AnyBoardCommand, Notice, Screen

_MOST_BOTS = 5
_MOST_RATINGS = 40
_PERCENT = ["100%", "50%", "0%"]


class TrendPoint(Data):
    date: str  # of the last game that it counts
    percent: int  # of the plot's height
    text: str


class Trend(Data):
    title: str
    face: str | None  # the opponent's id
    summary: str
    points: list[TrendPoint]
    scale: list[str]  # from the top down
    unit: str  # under the last point's text


class WeakTheme(Data):
    theme: str
    summary: str


class ProgressScreen(Screen, tag="progress"):
    status: str
    weakest: WeakTheme | None
    ratings: list[Trend]
    decisive: Trend
    opponents: list[Trend]
    method: str


class ShowProgress(AnyBoardCommand):
    pass


class ProgressMode(DetourMode):
    tab = "games"
    address = "progress"
    shows_reviews = True

    def __init__(self, context: Context, left: Mode) -> None:
        super().__init__(left)
        self._library, self._reviewer = context.store.library, context.reviewer
        self.refresh()

    @classmethod
    @opened_by
    def _show(cls, context: Context, left: Mode, _: ShowProgress) -> Mode:
        return cls(context, left)

    @classmethod
    @opened_by_link("progress")
    def _show_by_link(cls, context: Context, left: Mode, _: str) -> Mode:
        return cls(context, left)

    def refresh(self) -> None:
        found = results.results_by_opponent(self._library)
        bots = sorted(found.keys() - PROFILES.keys(), key=lambda id: (-len(found[id].games), id))
        shown = [id for id in (*PROFILES, *bots[:_MOST_BOTS]) if id in found]
        ratings = {
            "Your rating": game_ratings(self._library, Variant.TILT),
            "Your classic rating": game_ratings(self._library, Variant.CLASSIC),
            "Your puzzle rating": puzzle_ratings(self._library),
        }
        weak = weakest_theme(self._library, THEMES)
        self._screen = ProgressScreen(
            status="Your progress"
            if found or any(ratings.values())
            else "Finish a game against the computer to see your results.",
            weakest=WeakTheme(weak.theme, f"{weak.solved} of the last {weak.tried} solved")
            if weak
            else None,
            ratings=[_of_rating(title, each) for title, each in ratings.items() if each],
            decisive=_of_decisive_moves(
                results.decisive_moves(self._library), self._reviewer.progress()
            ),
            opponents=[_of_opponent(id, found[id]) for id in shown],
            method=(
                "A rating counts whole games with no help or handicap, against the characters and "
                "the rival. The puzzle rating counts first tries in Practice. "
                f"In the other plots, each point is your share over the {RECENT_GAMES} games up to "
                "it, or more in a long record. A draw counts half. A move is decisive if it is "
                "proved that one choice keeps a win or a draw and another throws it away."
            ),
        )

    def notices(self) -> list[Notice]:
        return troubles(None, self._library.problem)

    def screen(self) -> ProgressScreen:
        return self._screen


def _of_opponent(id: str, found: results.Results) -> Trend:
    helped = f". Help in {found.helped:,} of {counted(len(found.games), 'game')}"
    summary = f"{found.won:,} won, {found.drawn:,} drawn, {found.lost:,} lost"
    summary += helped * bool(found.helped)
    return Trend(opponent_name(id), id, summary, _points(found.games), _PERCENT, "lately")


def _of_rating(title: str, ratings: Sequence[Rating]) -> Trend:
    history = ratings[-_MOST_RATINGS:]
    values, (_, now, margin) = [each.value for each in history], history[-1]
    low, high = 100 * (min(values) // 100), 100 * (max(values) // 100 + 1)
    return Trend(
        title=title,
        face=None,
        summary=f"Very likely between {now - margin:.0f} and {now + margin:.0f}",
        points=[
            TrendPoint(date, round(100 * (value - low) / (high - low)), f"{value:.0f}")
            for date, value, _ in history
        ],
        scale=[f"{each:.0f}" for each in (high, (low + high) / 2, low)],
        unit=f"± {margin:.0f}",
    )


def _of_decisive_moves(games: Sequence[Score], still_to_do: str) -> Trend:
    summary = "None so far"
    if games:
        _, right, count = results.total(games)
        summary = f"{right:,} of {count:,} right, in {counted(len(games), 'game')}"
    return Trend("Decisive moves", None, still_to_do or summary, _points(games), _PERCENT, "lately")


def _points(games: Sequence[Score]) -> list[TrendPoint]:
    shares = ((date, round(100 * part / whole)) for date, part, whole in results.trend(games))
    return [TrendPoint(date, percent, f"{percent}%") for date, percent in shares]
