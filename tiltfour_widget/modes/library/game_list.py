"""The games that a filter shows, and the person's place among them."""

from ...storage.library import Library
from ...storage.record import Record
from ...storage.search import NO_FILTER, GameFilter, opponents_met, search

PAGE_SIZE = 7


class GameList:
    """The page on show is the one with the selected game. Only `read` searches the library."""

    def __init__(self, library: Library) -> None:
        self._library = library
        self.filter = NO_FILTER
        self.matching: list[str] = []  # ids, the newest first
        self.opponents: list[str] = []
        self.page: list[Record] = []
        self.index = 0
        self._listed: list[str] = []  # those that match, and those that stay
        # Just deleted or restored. They keep their rows, so that no other game comes under the
        # button that was pressed, and the same button undoes it.
        self._staying: set[str] = set()
        self._chosen: str | None = None  # until the person chooses, the newest is selected

    @property
    def selected(self) -> Record | None:
        id = self._listed[self.index] if self._listed else None
        return next((each for each in self.page if each.id == id), None)

    @property
    def page_number(self) -> int:
        return self.index // PAGE_SIZE + 1

    @property
    def page_count(self) -> int:
        return max(1, -(-len(self._listed) // PAGE_SIZE))

    def read(self) -> None:
        found, deleted = search(self._library, self.filter), self.filter.deleted
        self.matching = [id for id, is_deleted in found if is_deleted == deleted]
        self._listed = [
            id for id, is_deleted in found if is_deleted == deleted or id in self._staying
        ]
        self.opponents = opponents_met(self._library)
        is_there = self._chosen in self._listed
        self._show(self._listed.index(self._chosen) if self._chosen and is_there else self.index)

    def set_filter(self, wanted: GameFilter, chosen: str | None = None) -> None:
        self.filter, self._chosen, self.index = wanted, chosen, 0
        self.let_go()
        self.read()

    def let_go(self) -> None:
        """At the next reading, games that no longer match give up their rows."""
        self._staying.clear()

    def keep_in_place(self, id: str) -> None:
        self._staying.add(id)
        self._chosen = id
        self.read()

    def select(self, id: str) -> bool:
        """Says whether it is in the list."""
        if is_there := id in self._listed:
            self.go_to(self._listed.index(id))
        return is_there

    def go_to(self, index: int) -> None:
        self._show(index)
        self._chosen = self._listed[self.index] if self._listed else None

    def _show(self, index: int) -> None:
        self.index = max(0, min(index, len(self._listed) - 1))
        first = self.index - self.index % PAGE_SIZE
        self.page = self._library.with_ids(self._listed[first : first + PAGE_SIZE])
