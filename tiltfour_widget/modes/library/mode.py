"""My games: the library as a list, and what can be done with a game in it."""

import datetime
import sys
from dataclasses import replace
from functools import partial

from msgspec import structs

from ...rules.game import Game
from ...rules.history import History
from ...rules.position import Position
from ...rules.terms import Variant
from ...storage.record import Record
from ...storage.search import NO_FILTER
from ...support.printing import printable
from ..analysis.mode import AnalysisMode
from ..context import Context
from ..downloads import Downloads, TookPiece
from ..jobs import Job
from ..mode import Mode, Run, handles, opened_by, opened_by_link, opened_by_tab
from ..notices import CommandError, troubles
from ..play.mode import PlayMode
from ..protocol import Notice, ShowGames
from . import commands
from . import screen as view
from .files import Import, export, games, make_backup
from .game_list import PAGE_SIZE, GameList

_UNFINISHED = structs.replace(NO_FILTER, who="played", outcome="unfinished")


class MyGamesMode(Mode):
    """A widget has one. It has no board, so its traits stay those of the mode that was left."""

    tab = "games"
    name = "My games"

    def __init__(self, context: Context) -> None:
        self._context, self._library = context, context.store.library
        self._list = GameList(self._library)
        self._left: Mode | None = None
        self._history = History.of(Position())
        self._successor: Mode | None = None
        self._downloads = Downloads[str](context.replies)
        self._import: Import | None = None

    @classmethod
    @opened_by_tab(6, "games", "My games")
    def _as_it_was_left(cls, context: Context, _: Mode) -> Mode:
        return context.single(cls)

    @classmethod
    @opened_by
    def _at_the_unfinished(cls, context: Context, left: Mode, _: ShowGames) -> Mode:
        mode = context.single(cls)
        mode.enter(left)
        mode._list.set_filter(_UNFINISHED)
        return mode

    @classmethod
    @opened_by_link("games")
    def _as_linked(cls, context: Context, left: Mode, _: str) -> Mode:
        (mode := context.single(cls)).enter(left)
        mode.refresh()
        return mode

    def enter(self, left: Mode) -> None:
        if left.tab != self.tab:
            self._left, self._history = left, left.history

    def open(self, run: Run) -> None:
        self._library.follows_all = True

    def close(self) -> None:
        self._library.follows_all = False
        self._successor = None
        self._downloads.clear()
        self._list.let_go()

    def refresh(self) -> None:
        self._list.read()

    @property
    def history(self) -> History:
        return self._history

    def game(self) -> Game:
        is_as_left = self._left and self._left.history == self._history
        return self._left.game() if self._left and is_as_left else super().game()

    def load(self, history: History) -> None:
        """An assignment is meant for the game that the traits show, so that comes back."""
        assert self._left
        left = self._left.successor() or self._left
        left.load(history)
        self._successor = left

    def successor(self) -> Mode | None:
        return self._successor

    @handles
    def _filter(self, command: commands.FilterGames) -> None:
        given = {
            name: printable(value) if isinstance(value, str) else value
            for name, value in structs.asdict(command).items()
            if value is not None
        }
        if command.who is not None and not view.is_who(command.who):
            raise CommandError(f"there is no kind of game {command.who!a:.40}")
        if command.variant:
            given["variant"] = None if command.variant == "any" else Variant(command.variant)
        self._list.set_filter(structs.replace(self._list.filter, **given))

    @handles
    def _clear_filter(self, _: commands.ClearFilter) -> None:
        self._list.set_filter(NO_FILTER)

    @handles
    def _select(self, command: commands.SelectGame) -> None:
        if not self._list.select(command.game):
            raise CommandError("that game is no longer in this list")

    @handles
    def _browse(self, command: commands.BrowseGames) -> None:
        index = self._list.index
        top = index - index % PAGE_SIZE
        places = {
            "first": 0,
            "pageBack": top - PAGE_SIZE,
            "up": index - 1,
            "down": index + 1,
            "pageForward": top + PAGE_SIZE,
            "last": sys.maxsize,
        }
        self._list.go_to(places[command.to])

    @handles
    def _resume(self, command: commands.ResumeGame) -> Mode:
        record = self._stored(command.game)
        if not record.is_played:
            raise CommandError("that game was not played here: review it, and play from there")
        if record.ending and not record.retry:
            raise self._out_of_date("that game has ended")
        play = PlayMode.resuming(self._context, record)
        self._list.select(record.id)
        return play

    @handles
    def _review(self, command: commands.ReviewGame) -> Mode:
        record, analysis = self._stored(command.game), self._context.single(AnalysisMode)
        analysis.open_record(record)
        analysis.pane = "review" if record.ending else "moves"
        self._list.select(record.id)
        return analysis

    @handles
    def _delete(self, command: commands.DeleteGame) -> None:
        """Only as the person has seen it."""
        seen = next((each for each in self._list.page if each.id == command.game), None)
        if not seen:
            raise self._out_of_date("that game is no longer on this page")
        if not (stored := self._library.save(seen, replace(seen, is_deleted=True))):
            raise self._out_of_date("that game has been removed elsewhere")
        if not stored.is_deleted:
            raise self._out_of_date("that game has just changed elsewhere, so look at it again")
        self._list.keep_in_place(stored.id)

    @handles
    def _restore(self, command: commands.RestoreGame) -> None:
        if not self._library.update(command.game, lambda it: replace(it, is_deleted=False)):
            raise self._out_of_date("that game has been removed elsewhere")
        self._list.keep_in_place(command.game)

    def _stored(self, id: str, even_if_deleted: bool = False) -> Record:
        record = self._library.get(id)
        if not record:
            raise self._out_of_date("that game is damaged, or has been removed elsewhere")
        if record.is_deleted and not even_if_deleted:
            raise self._out_of_date("that game has been deleted, so restore it first")
        return record

    def _out_of_date(self, cause: str) -> CommandError:
        self._list.read()
        return CommandError(cause)

    @handles
    def _begin_export(self, command: commands.ExportGames) -> None:
        self._check_idle()
        zone = datetime.timezone(datetime.timedelta(minutes=command.zone))
        if command.game:
            record = self._stored(command.game, even_if_deleted=True)
            ids, stem = [record.id], f"game-{record.date.astimezone(zone):%Y-%m-%d}-{record.id[:4]}"
        else:
            self._list.read()
            # The oldest first, so that games of the same second are imported in their order.
            ids = self._list.matching[::-1]
            stem = f"my-games-{self._context.clock.now().astimezone(zone):%Y-%m-%d}"
        if not ids:
            raise CommandError("there are no games to export")
        work = partial(export, self._library, ids, stem)
        self._downloads.start(command.request, "Exporting… 0%", work, has_progress=True)

    @handles
    def _back_up(self, command: commands.BackUp) -> None:
        self._check_idle()
        work = partial(
            make_backup, self._library, f"tilt-four-backup-{self._context.clock.today()}.json"
        )
        self._downloads.start(command.request, "Backing up…", work)

    @handles
    def _forget_piece(self, report: TookPiece) -> None:
        self._downloads.forget(report)

    @handles
    def _receive_piece(self, command: commands.ImportPiece) -> None:
        self._check_idle()
        receiving = self._import if command.offset else None
        receiving = receiving or Import(self._context, command.request, self._show_imported)
        receiving.receive(command)
        self._import = receiving

    def _show_imported(self, newest: str) -> None:
        self._list.set_filter(NO_FILTER, newest)

    def _check_idle(self) -> None:
        if self._doing():
            raise CommandError("an import or an export is still under way")

    def _doing(self) -> str | None:
        return next(iter(self._downloads.making), self._import.doing if self._import else None)

    def wanted_jobs(self) -> list[Job]:
        return self._downloads.jobs() + (self._import.jobs() if self._import else [])

    def notices(self) -> list[Notice]:
        return troubles(None, self._library.problem)

    def screen(self) -> view.GamesScreen:
        shown, record = self._list, self._list.selected
        count, is_filtered = len(shown.matching), shown.filter != NO_FILTER
        return view.GamesScreen(
            status=self._doing() or f"{games(count)}{' found' * is_filtered}",
            count=count,
            filter=shown.filter,
            is_filtered=is_filtered,
            who_options=view.who_options(shown.opponents, shown.filter.who),
            games=[*map(view.listed, shown.page)],
            page=shown.page_number,
            pages=shown.page_count,
            selected=self._shown(record) if record else None,
            is_busy=bool(self._doing()),
            pieces=self._downloads.pieces,
        )

    def _shown(self, record: Record) -> view.SelectedGame:
        if record.is_damaged:
            return view.damaged(record)
        return view.selected(record, self._why_not_resumed(record))

    def _why_not_resumed(self, record: Record) -> str | None:
        try:
            self._context.opponents.of(record)
        except CommandError:
            if self._context.site:
                return "That bot does not play here, so the game cannot be resumed."
            return "This widget lacks that bot. To resume, run t4.Play with it."
        return None
