"""Which mode is on show, the way back from it, and where each command goes."""

from collections.abc import Sequence
from urllib.parse import unquote

from ..network.invitation import without_ending
from .context import Context
from .mode import Mode, Run
from .notices import CommandError
from .protocol import Attach, Back, Command, Detach, OpenLink, Poll, Refresh, Report, SetTab, Tab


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


class Navigation:
    def __init__(self, context: Context, modes: Sequence[type[Mode]], first: Mode) -> None:
        self.mode = first
        self._context = context
        self._way_back: list[Mode] = []
        self._opened: list[Mode] = []
        # The mode that each tab showed last, after its way back within that tab.
        self._places: dict[str, list[Mode]] = {}
        self._entrances = {kind: way for each in modes for kind, way in each.entrances.items()}
        self._links = {part: way for each in modes for part, way in each.links.items()}
        tabs = {tab: way for each in modes for tab, way in each.tabs.items() if context.has_tabs}
        self._tabs = {tab.id: way for tab, way in tabs.items()}
        if len(self._tabs) < len(tabs):
            raise TypeError(f"two of these tabs have one id: {sorted(tab.id for tab in tabs)}")
        self.tabs = [Tab(tab.id, tab.label) for tab in sorted(tabs)]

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
        elif entrance := self._entrances.get(type(command)):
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
        if tab not in self._tabs:
            raise CommandError(f"there is no tab {tab!r:.40}")
        if tab != self.mode.tab:
            self._check_way_out()
            left = self.mode.subject
            running = [each for each in self._way_back if each.runs_behind and each.tab == tab]
            # A game can move to another tab, by being resumed.
            kept = running[:1] or [each for each in self._places.get(tab, []) if each.tab == tab]
            *self._way_back, self.mode = kept or [self._tabs[tab](self._context, left)]
            self.refresh()
            self.mode.enter(left)

    def _open_link(self, command: OpenLink) -> None:
        """A mode that is connected by this link already takes the command itself."""
        for mode in self.open_modes:
            if (wiring := mode.wiring()) and wiring.link == without_ending(command.link):
                mode.handle(command)
                self.go_to(mode)
                return
        if fragment := command.link.partition("#")[2]:
            self._check_way_out()
            parts = (part.partition("=")[0] for part in unquote(fragment).split("&"))
            if not (way := next(filter(None, map(self._links.get, parts)), None)):
                raise CommandError("it holds no invitation, game, position or puzzles")
            self.go_to(way(self._context, command.link))

    def _check_way_out(self) -> None:
        if why := self.mode.why_it_cannot_be_left:
            raise CannotLeaveError(why)
