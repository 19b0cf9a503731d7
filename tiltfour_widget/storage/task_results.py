"""A site's tries at puzzles and lessons. In a notebook, the notebook keeps them."""

from typing import NamedTuple

from ..support.pickling import stored
from .library import Library


@stored
class TaskResult(NamedTuple):
    """One try. `moves` has the replies too, and `answer` is an option that was chosen."""

    time: str  # of its last move or hint, in UTC
    task: str
    position: str
    moves: str
    answer: str
    hints: int
    saw_solution: bool
    outcome: str  # "solved", "failed" or "unfinished"


_COLUMNS = ", ".join(TaskResult._fields)


def keep_result(library: Library, id: str, row: TaskResult) -> None:
    insert = f"INSERT OR REPLACE INTO results (id, {_COLUMNS}) VALUES (?{', ?' * len(row)})"
    library.write(lambda database: database.execute(insert, [id, *row]))


def results_since(library: Library, time: str) -> list[TaskResult]:
    query = f"SELECT {_COLUMNS} FROM results WHERE time >= ? ORDER BY time, rowid"
    rows = (TaskResult(*row) for row in library.query_many(query, len(TaskResult._fields), [time]))
    return [row._replace(saw_solution=bool(row.saw_solution)) for row in rows]
