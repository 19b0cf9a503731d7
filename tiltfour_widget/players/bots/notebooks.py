"""A notebook's code cells as a script."""

import ast
import re
from pathlib import Path
from typing import NamedTuple

_MAGIC = re.compile(r"^([ \t]*)(?:%+[a-z].*|!(?!=).*|(?:pip|conda) \w.*|\?.*|[\w.]+\?+)$", re.M)
_NOT_PYTHON = re.compile(r"\s*%%(?!writefile|file|time\b|capture)")
_TRIAL = re.compile(
    r"\b(?:t4|tiltfour_widget)\.(?:match|tournament|grade|load_bots|review|TiltFour|Play|Watch"
    r"|Puzzles|Tutorial|Openings|Analysis|Board|Replay|SearchTree)\("
)


class _Statement(NamedTuple):
    text: str
    reads: set[str]
    changes: set[str]  # the names that it assigns, or whose objects it may alter
    is_definition: bool


def script_of(notebook: Path) -> str:
    """Less IPython's magics, and the student's trials of the bot, which every game would repeat.

    What builds on a trial goes with it, but nothing that a function needs. Raises `ValueError`.
    """
    statements = _statements_in(notebook)
    needed, size = {"bot", "evaluate"}, 0
    while size < len(needed):
        size = len(needed)
        for each in statements:
            needed |= each.reads if each.is_definition or each.changes & needed else set()
    kept, of_trials = [], {"display", "get_ipython"}
    for text, reads, changes, is_definition in statements:
        is_trial = bool(_TRIAL.search(text) or reads & of_trials)
        of_trials = of_trials | changes - needed if is_trial else of_trials - changes
        if not is_trial or is_definition or changes & needed:
            kept.append(f"{text}\n")
    return "".join(kept)


def _statements_in(notebook: Path) -> list[_Statement]:
    import nbformat

    try:
        read = nbformat.convert(nbformat.reader.reads(notebook.read_bytes()), 4)
        cells = ["".join(each.source) for each in read.cells if each.cell_type == "code"]
    except Exception:  # noqa: BLE001 - any JSON may be in it
        raise ValueError(f"{notebook.name} cannot be read as a notebook.") from None
    places = (f"Code cell {number} of {notebook.name}" for number in range(1, len(cells) + 1))
    nodes = [node for each in map(_parsed, cells, places) for node in each]
    imports = (each for node in nodes for each in ast.walk(node) if isinstance(each, ast.alias))
    modules = {each.asname or each.name.partition(".")[0] for each in imports}
    return [_described(node, modules) for node in nodes]


def _parsed(cell: str, place: str) -> list[ast.stmt]:
    try:
        try:
            return ast.parse(cell).body
        except SyntaxError:
            return [] if _NOT_PYTHON.match(cell) else ast.parse(_MAGIC.sub(r"\1pass", cell)).body
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        raise ValueError(f"{place} is not Python: {error}.".replace("<unknown>, ", "")) from None


def _described(statement: ast.stmt, modules: set[str]) -> _Statement:
    reads, assigns, alters = set[str](), set[str](), set[str]()
    for node in ast.walk(statement):
        match node:
            case ast.Name(name, ast.Load()):
                reads.add(name)
            case ast.Name(name) | ast.arg(name):
                assigns.add(name)
            case (
                ast.Call(ast.Attribute(ast.Name(name)))
                | ast.Attribute(ast.Name(name), ctx=ast.Store())
                | ast.Subscript(ast.Name(name), ctx=ast.Store())
            ):
                alters.add(name)
    if isinstance(statement, ast.FunctionDef | ast.ClassDef):
        return _Statement(ast.unparse(statement), reads - assigns, {statement.name}, True)
    return _Statement(ast.unparse(statement), reads, assigns | alters - modules, False)
