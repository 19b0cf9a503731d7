"""`Replay`: a game to step through."""

from itertools import chain
from typing import Any

from ..notation.arguments import GameLike, VariantLike, as_game
from ..notation.endings import last_caption
from ..render.pictures.svg import html_image
from ..render.replay import ReplayScript, replay_script
from ..rules.game import Game
from ..rules.history import History
from ..rules.tree import find, history_of, line_through, walk
from ..support.arguments import whole_number
from ..support.data import Data
from . import front_end
from .game_traits import Edit, TraitOf
from .linkable import LinkableGame, size_trait


class ReplaySnapshot(Data):
    """The `snapshot` trait of a `Replay`. It leaves out the place, so a step does not resend it."""

    script: ReplayScript
    size: int
    problem: str | None


class _PlyTrait(TraitOf[int]):
    def set(self, obj: Any, value: int) -> None:
        obj._edit(lambda _: obj._along_the_line(value))


class Replay(LinkableGame):
    """Steps and plays through a game.

    `moves` leads to the place on show, and `ply` counts those moves. Assigning either goes to
    another place in the game. `size` is the whole width in pixels. With `values` it first proves
    what it can of each move.
    """

    size = size_trait()
    ply = _PlyTrait().tag(sync=True)

    _sent_with_snapshot = (*LinkableGame._sent_with_snapshot, "ply")

    def __init__(
        self,
        game: GameLike,
        *,
        size: int = 640,
        values: bool = False,
        variant: VariantLike = None,
        **kwargs: Any,
    ) -> None:
        self._game, self._has_values = as_game(game, variant), values
        self._script = replay_script(self._game.root, self._game.tags, values)
        self._esm = front_end.packed("standalone/replay")
        super().__init__(History.of(self._game.start), size=size, **kwargs)

    @property
    def game(self) -> Game:
        """A copy. Assigning a game shows its first position."""
        return self._game.copy()

    @game.setter
    def game(self, source: GameLike) -> None:
        game = as_game(source, usual=self.start.variant)
        script = replay_script(game.root, game.tags, self._has_values)
        with self._lock:
            self._game, self._script = game, script
            self._show(History.of(game.start))

    def _describe(self) -> ReplaySnapshot:
        return ReplaySnapshot(self._script, self.size, self._problem)

    def _game_values(self, history: History) -> dict[str, object]:
        return super()._game_values(history) | {"ply": len(history.moves)}

    def _edit(self, change: Edit) -> None:
        super()._edit(lambda history: self._in_the_game(change(history)))

    def _in_the_game(self, wanted: History) -> History:
        """A bare position is looked for on the current line first."""
        if wanted.start == self._game.start:
            return history_of(find(self._game.root, wanted.text))
        line = self._line()
        places = chain(
            map(line.first, range(len(line.positions))), map(history_of, walk(self._game.root))
        )
        if found := next((each for each in places if each.position == wanted.position), None):
            return found
        raise ValueError("the game does not reach that position: assign `game` to show another")

    def _line(self) -> History:
        """Through the place on show, and on to the end."""
        return line_through(find(self._game.root, self._history.text))

    def _along_the_line(self, ply: int) -> History:
        line = self._line()
        return line.first(whole_number("ply", ply, 0, len(line.moves)))

    def set_state(self, sync_data: dict[str, Any]) -> None:
        with self._lock:
            written = dict(sync_data)
            if "moves" in written:  # which says more
                written.pop("ply", None)
            elif isinstance(ply := written.get("ply"), int):  # a linked slider may be too long
                written["ply"] = min(max(ply, 0), len(self._line().moves))
            super().set_state(written)

    def _lock_property(self, **written: Any) -> Any:
        """The browser works out `moves` from `ply`, and the reverse. Ours would come too late."""
        if isinstance(moves := written.get("moves"), str):
            written["ply"] = len(moves)
        elif isinstance(ply := written.get("ply"), int):
            written["moves"] = self._line().text[:ply]
        return super()._lock_property(**written)

    def _still_picture(self) -> dict[str, str]:
        end, caption = self._game.position, last_caption(self._game.root, self._game.tags)
        picture = html_image(end.to_svg(caption=caption), caption)
        return end._repr_mimebundle_() | {"text/html": picture}
