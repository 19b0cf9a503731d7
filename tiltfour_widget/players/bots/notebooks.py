"""A notebook's code cells as a script."""

import ast
import re
from pathlib import Path

_MAGIC = re.compile(r"^([ \t]*)(?:%+[a-z].*|!(?!=).*|\?.*|[\w.]+\?+)$", re.M)
_NOT_PYTHON = re.compile(r"\s*%%(?!writefile|file|time\b|capture)")
_TRIAL = re.compile(
    r"\b(?:t4|tiltfour_widget)\.(?:match|tournament|grade|load_bots|review|TiltFour|Play|Watch"
    r"|Puzzles|Tutorial|Openings|Analysis|Board|Replay|SearchTree)\("
)


def script_of(notebook: Path) -> str:
    """Less IPython's magics, and the student's trials of the bot, which every game would repeat.

    A statement that needs what a trial gave goes with it. Raises `ValueError`.
    """
    import nbformat

    try:
        read = nbformat.convert(nbformat.reader.reads(notebook.read_bytes()), 4)
        cells = [each.source for each in read.cells if each.cell_type == "code"]
    except Exception:  # noqa: BLE001 - any JSON may be in it
        raise ValueError(f"{notebook.name} cannot be read as a notebook.") from None
    kept, missing = [], {"display", "get_ipython"}
    for number, cell in enumerate(cells, 1):
        kept.append(f"# Code cell {number}")
        for statement in _statements(cell, f"Code cell {number} of {notebook.name}"):
            text = ast.unparse(statement)
            names = [each for each in ast.walk(statement) if isinstance(each, ast.Name)]
            used = {each.id for each in names if isinstance(each.ctx, ast.Load)}
            made = {each.id for each in names if isinstance(each.ctx, ast.Store)}
            is_definition = isinstance(statement, ast.FunctionDef | ast.ClassDef)
            if is_definition or not (_TRIAL.search(text) or used & missing):
                kept.append(text)
                missing -= made
            else:
                missing |= made
    return "\n".join([*kept, ""])


def _statements(cell: str, place: str) -> list[ast.stmt]:
    try:
        try:
            return ast.parse(cell).body
        except SyntaxError:
            return [] if _NOT_PYTHON.match(cell) else ast.parse(_MAGIC.sub(r"\1pass", cell)).body
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        raise ValueError(f"{place} is not Python: {error}.".replace("<unknown>, ", "")) from None
