"""Which mode is on show, the way back from it, and where each command goes."""

from collections.abc import Callable, Sequence
from urllib.parse import unquote

from .context import Context
from .mode import Mode, Run
from .notices import CommandError
from .protocol import Attach, Back, Command, Detach, OpenLink, Poll, Refresh, Report, SetTab, Tab
from .registry import loaded_modes, modes_for

_MOST_VISITED = 30


class CannotLeaveError(CommandError):
    """It holds only for as long as `Navigation.is_held`."""


def commands_of(modes: Sequence[type[Mode]]) -> list[type[Command]]:
    """All that a session with these modes takes. Raises `TypeError` if two share a name."""
    named: dict[object, type[Command]] = {}
    kinds: list[type[Command]] = [
        kind for each in modes for kind in (*each.handlers, *each.entrances)
    ]
    kinds += [Poll, Refresh, Attach, Detach, SetTab, Back, OpenLink]
    for kind in kinds:
        name = kind.__struct_config__.tag
        if (other := named.setdefault(name, kind)) is not kind:
            where = f"{other.__module__} and {kind.__module__}"
            raise TypeError(f"{where} both have a command called {name!r}: rename one")
    return [*named.values()]


def _entrance_for(command: Command) -> Callable[..., Mode] | None:
    return next(filter(None, (each.entrances.get(type(command)) for each in loaded_modes())), None)


class Navigation:
    def __init__(self, context: Context, first: Mode) -> None:
        self.mode = first
        self._context, self._has_tabs = context, context.has_tabs
        self._way_back: list[Mode] = []
        self._opened: list[Mode] = []
        # The mode that each tab showed last, after its way back within that tab.
        self._places: dict[str, list[Mode]] = {}
        # On a site, the ways back of the modes that its history may return to, the latest last.
        self._visited: dict[Mode, list[Mode]] = {}

    @property
    def tabs(self) -> list[Tab]:
        tabs = sorted(tab for each in modes_for() for tab in each.tabs) if self._has_tabs else []
        if len({tab.id for tab in tabs}) < len(tabs):
            raise TypeError(f"two of these tabs have one id: {[tab.id for tab in tabs]}")
        return [Tab(tab.id, tab.label) for tab in tabs]

    def _tab_opener(self, id: str) -> Callable[..., Mode] | None:
        modes = modes_for(id) if self._has_tabs else ()
        return next((way for each in modes for tab, way in each.tabs.items() if tab.id == id), None)

    @property
    def open_modes(self) -> list[Mode]:
        """The one on show, and those on the way back."""
        return [self.mode, *self._way_back]

    @property
    def is_held(self) -> bool:
        return bool(self.mode.why_it_cannot_be_left)

    @property
    def back_label(self) -> str | None:
        if not self._way_back:
            return None
        earlier = self._way_back[-1]
        both_are_games = earlier.is_game and self.mode.is_game
        return f"Back to {'the earlier game' if both_are_games else earlier.name}"

    def handle(self, command: Command) -> None:
        if isinstance(command, Report):
            for mode in self.open_modes:
                if type(command) in mode.handlers:
                    mode.handle(command)
        elif isinstance(command, SetTab):
            self._switch_to(command.tab)
        elif isinstance(command, Back):
            self.mode = self._way_back.pop() if self._way_back else self.mode
            self.refresh()
        elif isinstance(command, OpenLink):
            self._open_link(command)
        elif entrance := _entrance_for(command):
            self._check_way_out()
            self.go_to(entrance(self._context, self.mode.subject, command))
        elif following := self.mode.handle(command):
            self.go_to(following)

    def refresh(self) -> None:
        self._context.store.refresh()
        self.mode.refresh()

    def go_to(self, mode: Mode) -> None:
        """A mode is on the way back once at most, so Back always leads to the one just left."""
        if mode.runs_behind:
            self._way_back = []
        else:
            self._way_back = [each for each in self._way_back if each is not mode]
            if self.mode.can_be_returned_to and self.mode is not mode:
                self._way_back.append(self.mode)
        self.mode = mode

    def settle(self, run: Run) -> None:
        """Follow what modes have done by themselves, and open and close them to match."""
        self.mode = self.mode.successor() or self.mode
        self._way_back = [
            each for each in self._way_back if each is not self.mode and not each.successor()
        ]
        if holding := next((each for each in self._way_back if each.why_it_cannot_be_left), None):
            self.go_to(holding)
        if self.mode.keeps_place:
            within = (each for each in self._way_back if each.tab == self.mode.tab)
            self._places[self.mode.tab] = [*(m for m in within if not m.runs_behind), self.mode]
        if self._context.site:
            self._visited.pop(self.mode, None)
            kept = [*self._visited.items()][-_MOST_VISITED:]
            self._visited = dict(kept) | {self.mode: [*self._way_back]}
        before, self._opened = self._opened, self.open_modes
        for mode in before:
            if mode not in self._opened:
                mode.close()
        for mode in self._opened:
            if mode not in before:
                mode.open(run)

    def close(self) -> None:
        for mode in self.open_modes:
            mode.close()

    def _switch_to(self, tab: str) -> None:
        if not (opener := self._tab_opener(tab)):
            raise CommandError(f"there is no tab {tab!r:.40}")
        if tab != self.mode.tab:
            self._check_way_out()
            left = self.mode.subject
            running = [each for each in self._way_back if each.runs_behind and each.tab == tab]
            # A game can move to another tab, by being resumed.
            kept = running[:1] or [each for each in self._places.get(tab, []) if each.tab == tab]
            *self._way_back, self.mode = kept or [opener(self._context, left)]
            self.refresh()
            self.mode.enter(left)

    def _open_link(self, command: OpenLink) -> None:
        """A mode that is connected by this link already takes the command itself."""
        for mode in self.open_modes:
            if (wiring := mode.wiring()) and wiring.is_for(command.link):
                mode.handle(command)
                self.go_to(mode)
                return
        if not (address := command.link.partition("#")[2]):
            return
        self._check_way_out()
        if not self._return_to(address):
            names = [part.partition("=")[0] for part in unquote(address).split("&")]
            ways = (each.links.get(name) for name in names[:9] for each in modes_for(name))
            if not (way := next(filter(None, ways), None)):
                raise CommandError("it holds no invitation, game, position or puzzles")
            self._arrive(way(self._context, self.mode.subject, command.link))

    def _return_to(self, address: str) -> bool:
        """To a mode that is as the person left it."""

        def is_alive(mode: Mode) -> bool:
            return not mode.runs_behind or mode in self.open_modes

        for mode, way_back in reversed(self._visited.items()):
            if is_alive(mode) and mode.address == address:
                self.mode, self._way_back = mode, [*filter(is_alive, way_back)]
                self.refresh()
                return True
        return False

    def _arrive(self, mode: Mode) -> None:
        """By a link. The way back is only to a game that is under way."""
        if mode is not self.mode:
            self.go_to(mode)
            self._way_back = [
                each
                for each in self._way_back
                if each.runs_behind or (each.is_game and each.has_been_played)
            ]

    def _check_way_out(self) -> None:
        if why := self.mode.why_it_cannot_be_left:
            raise CannotLeaveError(why)
