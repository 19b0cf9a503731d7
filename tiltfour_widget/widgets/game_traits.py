"""What every widget shares: the three traits that show its game."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, Generic, TypeVar

import traitlets

from ..notation.arguments import GameLike, as_game
from ..notation.moves import read_line
from ..rules.game import Game
from ..rules.history import History
from ..rules.position import Position
from ..rules.tree import line_through
from .transport import PortableWidget

GAME_TRAITS = ("start", "position", "moves")
Edit = Callable[[History], History]
T = TypeVar("T")


if TYPE_CHECKING:
    TraitOf = traitlets.TraitType[T, T]
else:  # Colab's traitlets cannot subscript it

    class TraitOf(traitlets.TraitType, Generic[T]):
        pass


class GameTrait(TraitOf[T]):
    """A view of the game. Assigning to it edits the game, which then updates every view."""

    def __init__(self, edit: Callable[[History, Any], History]) -> None:
        super().__init__()
        self._edit = edit

    def set(self, obj: Any, value: T) -> None:
        obj._edit(lambda history: self._edit(history, value))


def start_trait() -> GameTrait[Position]:
    def edit(history: History, start: GameLike) -> History:
        return History.of(as_game(start, usual=history.start.variant).position)

    return GameTrait(edit)


def moves_trait() -> GameTrait[str]:
    return GameTrait(lambda history, moves: read_line(history.start, moves))


class GameTraits(PortableWidget):
    """A board whose `start`, `moves` and `position` can be read, assigned and observed."""

    start = start_trait()
    moves = moves_trait()
    position = start_trait()

    def __init__(self, history: History, **kwargs: Any) -> None:
        if unknown := kwargs.keys() - {*self.class_trait_names()}:
            raise TypeError(f"{type(self).__name__}() has no argument {min(unknown)!r}")
        self._announced = self._game_values(history)
        self._announcing = False
        self._trait_values.update(self._announced)
        super().__init__(**kwargs)
        # ipywidgets leaves a layout open for ever. One that was passed in may be shared.
        self._own_layout = None if self.layout is kwargs.get("layout") else self.layout

    @property
    def game(self) -> Game:
        """A copy of the game on the board. Assign one to show its main line."""
        return self._copy_of_game()

    @game.setter
    def game(self, source: GameLike) -> None:
        line = line_through(as_game(source, usual=self.start.variant).root)
        self._edit(lambda _: line)

    def _copy_of_game(self) -> Game:
        return Game([*self.moves], self.start)

    def _edit(self, change: Edit) -> None:
        """Replace the game. If `change` raises, nothing has changed."""
        raise NotImplementedError

    def _game_values(self, history: History) -> dict[str, object]:
        """All of these change before any observer runs, so that each sees one coherent game."""
        return {"start": history.start, "moves": history.text, "position": history.position}

    def set_trait(self, name: str, value: Any) -> None:
        # After holding notifications, traitlets sets `position` again, which would lose `moves`.
        if name not in self._announced or value != getattr(self, name):
            super().set_trait(name, value)

    def _announce(self) -> None:
        """Tell observers of each change in order, also those that observers make themselves."""
        self._announcing = True
        errors = []
        try:
            while name := self._next_unannounced():
                old, self._announced[name] = self._announced[name], getattr(self, name)
                try:
                    self._notify_trait(name, old, self._announced[name])
                except Exception as error:  # noqa: BLE001 - raised once the others have been told
                    errors.append(error)
        finally:
            self._announcing = False
        if errors:
            raise errors[0]

    def _next_unannounced(self) -> str | None:
        changed = (name for name, told in self._announced.items() if getattr(self, name) != told)
        return next(changed, None)

    def close(self) -> None:
        super().close()
        if layout := self.__dict__.get("_own_layout"):  # absent if the arguments were refused
            layout.close()

    def _still_picture(self) -> dict[str, str]:
        return self.position._repr_mimebundle_()

    def _repr_mimebundle_(self, **kwargs: Any) -> Any:
        """The live view, with a still board for hosts and exports that cannot show it."""
        if self.comm is None:  # it is closed, which only ipywidgets 8 sees to
            return None
        bundle = super()._repr_mimebundle_(**kwargs)
        if bundle:
            bundle[0].update(self._still_picture())
        return bundle

    def __repr__(self) -> str:
        return f"<{type(self).__name__} moves={self.moves!r}>"
