"""The `results` of a widget that sets tasks, and their copy in the notebook."""

from typing import Any

from ..modes.context import Context
from ..modes.homework import Homework
from ..modes.protocol import Notice
from ..modes.session import Session, Update
from ..render.wording import counted
from ..storage.task_results import TaskResult
from ..support.rows import Records
from .base import GameWidget

_CUT_OFF = Notice(
    "warning",
    "Since this page was reloaded, the table of results below no longer changes. "
    "To hand in all your answers, press Save results.",
)


class HomeworkWidget(GameWidget):
    """A notebook may not save its widgets, so each display has a plain output below it."""

    def __init__(self, context: Context, session: Session, **kwargs: Any) -> None:
        self._homework = context.single(Homework)
        self._outputs: list[Any] = []
        self._written = Records[TaskResult]()
        self._page: str | None = None  # that shows the latest output
        super().__init__(session, **kwargs)

    @property
    def results(self) -> Records[TaskResult]:
        """A row for each try in this widget. They are the pupil's own word, and prove nothing."""
        with self._session.lock:
            return Records(self._homework.rows)

    def _receive(self, content: object) -> None:
        """Jupyter sends an output's changes only to the page that ran its cell."""
        match content:
            case {"type": "attach", "view": str(view)} if self._outputs:
                self._page = self._page or view.partition("-")[0]
                self._homework.notices = [] if view.startswith(self._page) else [_CUT_OFF]
        super()._receive(content)

    def _publish(self, update: Update) -> None:
        if self._outputs and self._written != self._homework.rows:
            self._written = self.results
            for output in self._outputs:
                output.update(self._table(), raw=True)
        super()._publish(update)

    def _table(self) -> dict[str, str]:
        if not (rows := self.results):
            return {"text/html": "<span></span>", "text/plain": ""}
        table = rows._table().without("position")
        summary = f"<summary>Results: {counted(len(rows), 'row')}</summary>"
        # MathJax would take a lesson's dollar signs for a formula.
        page = f'<details class="tex2jax_ignore mathjax_ignore">{summary}{table.html()}</details>'
        return {"text/html": page, "text/plain": rows._table().text()}

    def _ipython_display_(self) -> None:  # type: ignore[override]
        from IPython.display import display

        if self.comm is None:
            display({"text/plain": repr(self)}, raw=True)
            return
        data, metadata = self._repr_mimebundle_()
        self._page = None
        display(data, metadata=metadata, raw=True)
        self._outputs.append(display(self._table(), raw=True, display_id=True))
