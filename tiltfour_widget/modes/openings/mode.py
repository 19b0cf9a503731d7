"""Openings: which of its three parts is on show, and the commands for each."""

from typing import Literal

from ...rules.history import History
from ...rules.position import Position
from ...rules.terms import Color, Move, Variant
from .. import addresses
from ..analysis.commands import PlayLine, StepThrough
from ..context import Context
from ..jobs import Job
from ..mode import Mode, handles, opened_by, opened_by_link
from ..notices import CommandError, reading_input, troubles
from ..play.mode import PlayMode
from ..protocol import (
    AnyBoardCommand,
    BoardCommand,
    Hint,
    MakeMove,
    Next,
    Notice,
    Retry,
    SetVariant,
)
from .explorer import Explorer, ExploreScreen, View
from .trainer import Trainer, TrainScreen

Part = Literal["explore", "coral", "gold"]


class ShowOpenings(AnyBoardCommand):
    part: Part | None = None  # by default, as it was left


class SetView(AnyBoardCommand):
    view: View


class PlayOut(BoardCommand):
    pass


class OpeningsMode(Mode):
    tab = "learn"
    name = "the openings"

    def __init__(self, context: Context) -> None:
        self._context = context
        self._explorer = Explorer(context, History.of(Position()))
        self._trainers: dict[Color, Trainer] = {}
        self._shown: Explorer | Trainer = self._explorer

    @classmethod
    @opened_by
    def _at_a_part(cls, context: Context, _: Mode, command: ShowOpenings) -> Mode:
        mode = context.single(cls)
        if command.part == "explore":
            mode._shown = mode._explorer
        elif command.part:
            if (side := Color(command.part)) not in mode._trainers:
                mode._trainers[side] = Trainer(context, side)
            mode._shown = mode._trainers[side]
        mode.refresh()
        return mode

    @classmethod
    @opened_by_link("openings")
    def _as_linked(cls, context: Context, left: Mode, link: str) -> Mode:
        parts = addresses.parts_in(link)
        if (pane := parts.get("pane")) in [*Color]:
            return cls._at_a_part(
                context, left, ShowOpenings("coral" if pane == "coral" else "gold")
            )
        with reading_input():
            line = History.of(Position(parts.get("variant", "tilt")), [*parts.get("moves", "")])
        mode = context.single(cls)
        mode._explore(line)
        return mode

    @property
    def address(self) -> str:
        if isinstance(self._shown, Trainer):
            return addresses.written("openings", pane=self._shown.side)
        variant, moves = self.history.start.variant, self.history.text
        return addresses.written("openings", variant=variant, moves=moves or None)

    @property
    def history(self) -> History:
        return self._shown.history

    @property
    def has_been_played(self) -> bool:
        return bool(self.history.moves)

    @property
    def _trainer(self) -> Trainer:
        if not isinstance(self._shown, Trainer):
            raise CommandError("that is only for training")
        return self._shown

    def refresh(self) -> None:
        self._shown.refresh()

    def load(self, history: History) -> None:
        """In training the next move is a try. Any other line is one to explore."""
        shown = self._shown
        is_asked = isinstance(shown, Trainer) and shown.state == "asking"
        if is_asked and history.is_one_move_after(shown.history):
            self._trainer.play(history.moves[-1])
        else:
            self._explore(history)

    def _explore(self, history: History) -> None:
        self._explorer.show(history)
        self._shown = self._explorer

    @handles
    def _move(self, command: MakeMove) -> None:
        if isinstance(self._shown, Trainer):
            self._shown.play(command.move)
        else:
            self._explore(self.history.play(command.move))

    @handles
    def _go_to(self, command: PlayLine) -> None:
        self._explore(self._explorer.history.first(0).play_all(command.path))

    @handles
    def _take_a_step(self, command: StepThrough) -> None:
        line = self._explorer.line
        self._explore(line.first(len(command.along(line.text, len(self._explorer.history.moves)))))

    @handles
    def _set_view(self, command: SetView) -> None:
        self._explorer.view = command.view

    @handles
    def _set_variant(self, command: SetVariant) -> None:
        self.start_at(command.variant)

    def start_at(self, variant: Variant) -> None:
        self._explore(History.of(Position(variant)))

    @handles
    def _hint(self, _: Hint) -> None:
        self._trainer.hint()

    @handles
    def _retry(self, _: Retry) -> None:
        self._trainer.retry()

    @handles
    def _next_line(self, _: Next) -> None:
        self._trainer.next_line()

    @handles
    def _play_out(self, _: PlayOut) -> Mode:
        if not self._trainer.can_play_out:
            raise CommandError("only the end of a line can be played out")
        return PlayMode(self._context, "perfect", self.history, self._trainer.side)

    def line_to_explain(self, path: str | None) -> History:
        line = self._shown.line_to_explain() if isinstance(self._shown, Trainer) else self.history
        return line if line and line.moves else super().line_to_explain(path)

    @property
    def moves_taught(self) -> list[Move]:
        return self._shown.moves_taught if isinstance(self._shown, Trainer) else []

    def wanted_jobs(self) -> list[Job]:
        return self._shown.jobs()

    def notices(self) -> list[Notice]:
        return troubles(self._shown.fault, self._context.store.problem)

    def screen(self) -> ExploreScreen | TrainScreen:
        return self._shown.screen()
