"""The Share pane: the game as text, links and files, and the games of a text that was opened."""

from collections.abc import Sequence
from functools import partial

from ...lessons.writer import usual_learner
from ...notation.common.source import Reading
from ...notation.link_writer import GameLink, game_link, position_link
from ...notation.reader import game_of
from ...render.move_list import excerpt
from ...rules.errors import summarise
from ...rules.game import Game
from ...rules.terms import Color
from ...support.data import Data
from ..context import Context
from ..downloads import Downloads, Piece
from ..notices import CommandError
from ..protocol import Notice
from .share_files import FileKind, has_raster, make_file
from .study import Study

_MOST_LISTED = 1000
_LONGEST_LABEL = 50
_VARIATION = Notice("info", "A variation is on the board, so it is shared as the main line.")


class GameChoice(Data):
    labels: list[str]
    index: int


class Links(Data):
    position: str
    game: str
    is_whole: bool  # else the game's link has only the main line


class SharePane(Data, tag_field="kind", tag="share"):
    position: str
    game: str
    svg: str
    links: Links | None  # None where no site is known
    opened: GameChoice | None  # the games of the text that was opened last, if it had several
    learner: Color  # the side that a lesson is for, unless the teacher chooses the other
    making: list[FileKind]
    has_raster: bool  # else the browser draws the PNG, and there is no GIF
    pieces: list[Piece]


class OpenedGames:
    """The games of one text, to pick from."""

    def __init__(self, readings: Sequence[Reading]) -> None:
        parts = readings[0].parts
        self._count = len(parts or readings)
        self._readings = [*readings, *parts][: _MOST_LISTED + bool(parts)]
        self._has_whole = bool(parts)
        self._labels = [self._label(index) for index in range(len(self._readings))]
        self.index = 0

    def game(self, index: int) -> Game:
        if index not in range(len(self._readings)):
            raise CommandError(f"there is no game {index} to pick")
        return game_of(self._readings[index])

    def guesses(self) -> list[str]:
        guesses = summarise(self._readings[self.index].guesses)
        if self._count > 1 and not self.index:
            which = "one of its lines" if self._has_whole else "another"
            start = (
                ""
                if self._has_whole
                else f"the text holds {self._count:,} games, and this is the first. "
            )
            limit = f" of the first {_MOST_LISTED:,}" * (self._count > _MOST_LISTED)
            guesses.append(f"{start}Under Share you can pick {which}{limit}")
        return guesses

    def view(self) -> GameChoice | None:
        return GameChoice(self._labels, self.index) if self._count > 1 else None

    def _label(self, index: int) -> str:
        if self._has_whole and not index:
            return "All the lines as one game"
        game = game_of(self._readings[index])
        names = " v ".join(filter(None, (game.tags.get(side) for side in ("Coral", "Gold"))))
        what = game.moves or f"a board of {game.start.occupied.bit_count()} discs"
        text = f"Game {index + (not self._has_whole)}: {f'{names}, ' if names else ''}{what}"
        return excerpt(text, _LONGEST_LABEL)


class Sharing:
    def __init__(self, context: Context, study: Study) -> None:
        self._context, self._study = context, study
        self.opened: OpenedGames | None = None  # while one of its games is on the board
        self.downloads = Downloads[FileKind](context.replies)
        self._linked: dict[tuple[str, str], GameLink] = {}  # the latest, as a large game is slow

    def make_file(self, request: str, kind: FileKind, learner: Color | None) -> None:
        game, position = self._study.shared(), self._study.history.position
        work = partial(make_file, kind, game, position, learner, self._context.engine)
        self.downloads.start(request, kind, work)

    def notices(self) -> list[Notice]:
        notices = [_VARIATION] if self._study.line != self._study.main_line else []
        if problem := self._context.site_for_links().problem:
            notices.append(Notice("warning", f"There are no links to share: {problem}."))
        return notices

    def pane(self) -> SharePane:
        position = self._study.history.position
        return SharePane(
            position=str(position),
            game=self._study.text,
            svg=position.to_svg(),
            links=self._links(),
            opened=self.opened.view() if self.opened else None,
            learner=usual_learner(self._study.line),
            making=self.downloads.making,
            has_raster=has_raster(),
            pieces=self.downloads.pieces,
        )

    def _links(self) -> Links | None:
        if not (site := self._context.site_for_links().address):
            return None
        if (key := (site, self._study.text)) not in self._linked:
            self._linked = {key: game_link(site, self._study.shared())}
        return Links(position_link(site, self._study.history.position), *self._linked[key])
