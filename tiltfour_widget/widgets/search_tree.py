"""`SearchTree`: a search to step through."""

import base64
import sys
import zlib
from functools import partial
from html import escape
from typing import Any

import msgspec
import traitlets

from ..modes.jobs import Job, JobRunner
from ..modes.protocol import AnyBoardCommand, Attach, Detach, Envelope, Poll
from ..notation.arguments import GameLike, VariantLike, as_history
from ..players.textbook.minimax import Evaluate
from ..players.textbook.settings import OrderLike
from ..render.pictures.svg import html_image
from ..rules.history import History
from ..rules.position import Position
from ..rules.terms import Move
from ..search_trees.recorder import recorder
from ..search_trees.script import Recorded
from ..search_trees.truths import Truth, Truths, prove
from ..support.arguments import whole_number
from ..support.data import Data
from ..support.printing import printable
from . import front_end, platforms
from .game_traits import TraitOf
from .linkable import LinkableGame, log


class TreeSnapshot(Data):
    """The `snapshot` trait of a `SearchTree`. Its first three fields are those of a `Snapshot`."""

    revision: int  # rises with each new search
    ack: str | None
    pending: bool
    truths: dict[str, Truth]  # by path
    problem: str | None


class LookAt(AnyBoardCommand):
    """Asks for the truths along a path."""

    path: str


class _StepTrait(TraitOf[int]):
    default_value = 0

    def validate(self, obj: Any, value: object) -> int:
        return whole_number("step", value, 0, obj.last_step)


class SearchTree(LinkableGame):
    """Steps through a search of the position at the end of some text, a `Position` or a `Game`.

    `algorithm` is "minimax", "alphabeta" or "mcts". The first two look `depth` plies ahead, by
    default 3, and there call `evaluate(position)`, which scores for the player to move in it.
    They try the moves in an `order`, such as "4352617", or a function from a position to moves.

    "mcts" runs `simulations`, by default 200, and repeats itself with a `seed`. Given a `depth`
    or `evaluate`, it ends each playout after `depth` plies, and the favoured player wins it.

    `step` is the step on show. Assigning `moves`, `position` or `game` searches anew.
    """

    step = _StepTrait().tag(sync=True)
    # A `TreeScript`, packed. It is apart from the snapshot, so that a proof does not resend it.
    _script = traitlets.Unicode().tag(sync=True, echo_update=False)

    _owned_by_python = (*LinkableGame._owned_by_python, "_script")

    def __init__(
        self,
        position: GameLike = "",
        algorithm: str = "alphabeta",
        *,
        depth: int | None = None,
        evaluate: Evaluate | None = None,
        order: OrderLike | None = None,
        simulations: int | None = None,
        seed: int | None = None,
        variant: VariantLike = None,
        **kwargs: Any,
    ) -> None:
        history = as_history(position, variant)
        self._record = recorder(algorithm, depth, evaluate, order, simulations, seed)
        self._revision = 0
        self._ack: str | None = None
        self._views: set[str] = set()
        self._take(history.position, self._record(history.position))
        self._jobs: JobRunner | None = None
        self._esm = front_end.packed("standalone/search-tree")
        super().__init__(history, **kwargs)
        platform = platforms.new_platform()
        self._engine = platform.engine
        self._jobs = JobRunner(platform.scheduler, self._lock, self._redraw)
        self.on_msg(lambda _widget, content, _buffers: self._receive(content))

    @property
    def best_move(self) -> Move | None:
        """The move that the search chooses, or None if the game is over."""
        return self._recorded.best_move

    @property
    def score(self) -> float:
        """That move's value for its player: infinite for a win, and for "mcts" the share won."""
        return self._recorded.score

    @property
    def nodes(self) -> int:
        """How many positions the tree has, with the first."""
        return len(self._recorded.script.nodes)

    @property
    def last_step(self) -> int:
        return len(self._recorded.script.steps) - 1

    def _take(self, root: Position, recorded: Recorded) -> None:
        self._recorded, self._truths = recorded, Truths(root, recorded.script)
        self._revision += 1
        packed = zlib.compress(msgspec.json.encode(recorded.script))
        self._trait_values.update(_script=base64.b64encode(packed).decode())

    def _show(self, history: History) -> None:
        """If the search fails, nothing has changed."""
        if history.position == self._history.position:
            return super()._show(history)
        self._take(history.position, self._record(history.position))
        old_step, self._trait_values["step"] = self.step, 0
        self._trait_values["snapshot"] = msgspec.to_builtins(self._describe())
        self.send_state(["_script", "step", "snapshot"])  # in one message, as they belong together
        super()._show(history)
        if old_step and not self.step:
            self._notify_trait("step", old_step, 0)
        return None

    def _describe(self) -> TreeSnapshot:
        is_pending = bool(self._jobs and self._jobs.busy)
        truths = self._truths.on_show()
        return TreeSnapshot(self._revision, self._ack, is_pending, truths, self._problem)

    def _redraw(self) -> None:
        with self._lock:
            if self._jobs:
                self._jobs.want(self._wanted_jobs())
            super()._redraw()

    def _wanted_jobs(self) -> list[Job]:
        position = self._truths.next_to_prove()
        if not (position and self._views):
            return []
        learn = partial(self._truths.learn, position)

        def failed(error: BaseException) -> None:
            log.error("The solver failed", exc_info=error)
            learn(Truth("unproved", printable(f"Not proved: {type(error).__name__}")))

        work = partial(prove, self._engine, position)
        return [Job((self._revision, position), work, learn, failed)]

    def _receive(self, message: object) -> None:
        with self._lock, self._showing_errors():
            self._ack = msgspec.convert(message, Envelope).id
            match msgspec.convert(message, Attach | Detach | LookAt | Poll):
                case Attach(view):
                    self._views.add(view)
                case Detach(view):
                    self._views.discard(view)
                case LookAt(path):
                    self._truths.look_at(path)

    def set_state(self, sync_data: dict[str, Any]) -> None:
        with self._lock:
            written = dict(sync_data)
            if isinstance(step := written.get("step"), int):  # a linked slider may be too long
                written["step"] = min(max(step, 0), self.last_step)
            super().set_state(written)

    def close(self) -> None:
        # It has no jobs if its arguments were refused. As Python exits, the lock may stay held.
        if (jobs := self.__dict__.get("_jobs")) and not sys.is_finalizing():
            with self._lock:
                self._views.clear()
                jobs.want([])
        super().close()

    def _still_picture(self) -> dict[str, str]:
        script, position = self._recorded.script, self.position
        values = ", ".join(
            f"{Move(node.path).label} ({node.states[-1].value})"
            for node in sorted(script.nodes, key=lambda node: node.path)
            if len(node.path) == 1
        )
        lines = [f"{script.title}. {script.steps[-1].said}"]
        lines += [f"{'Visits' if script.counts_visits else 'Values'}: {values}."] * bool(values)
        picture = html_image(position.to_svg(weights=self._recorded.weights), position.caption())
        return {
            "text/html": picture + "".join(f"<div>{escape(line)}</div>" for line in lines),
            "text/plain": "\n".join([super()._still_picture()["text/plain"], *lines]),
        }
