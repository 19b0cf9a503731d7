"""The command's arguments, and what each subcommand prints."""

import argparse
import io
import os
import sys
import warnings
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from importlib.util import find_spec
from pathlib import Path

from ..engine.api import evaluate_moves
from ..engine.backends.backend import EngineUnavailableError
from ..engine.evaluation import Evaluation
from ..engine.search.table import set_table_size
from ..notation.moves import read_moves
from ..players.textbook.settings import DEPTH
from ..render.wording import counted_plies
from ..rules.errors import NotationWarning
from ..rules.position import Position
from ..rules.terms import Variant
from ..support.host import shipped_notebooks
from ..workshop import bench, book_builder, position_files, rated_puzzle_builder, repertoire_builder
from ..workshop.proof_check import RefutedError
from ..workshop.prove import prove
from .positions import read_position

_EMPTY_BOARD = "- win 29"


def main(arguments: Sequence[str] | None = None) -> int:
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):  # redirected on Windows, it lacks most letters
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    words = list(sys.argv[1:] if arguments is None else arguments)
    if not words or (words[0].startswith("-") and words[0] not in ("-h", "--help")):
        words.insert(0, "lab")
    parser = _parser()
    options, unknown = parser.parse_known_args(words)
    if unknown and options.run is not _lab:
        parser.error(f"unrecognized arguments: {' '.join(unknown)}")
    options.for_jupyter = unknown
    try:
        if options.run in (_check, _tournament) and not options.seconds > 0:
            raise ValueError(f"--seconds must be more than 0, not {options.seconds:g}")
        set_table_size(getattr(options, "table", None))
        with warnings.catch_warnings():
            warnings.simplefilter("always", NotationWarning)
            warnings.showwarning = partial(_show_warning, warnings.showwarning)
            return int(options.run(options))
    except (ValueError, OSError, MemoryError, EngineUnavailableError) as error:
        print(f"tiltfour: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130


def _show_warning(
    usual: Callable[..., None], message: object, *details: object, **more: object
) -> None:
    if isinstance(message, NotationWarning):
        print(f"tiltfour: warning: {message}", file=sys.stderr)
    else:
        usual(message, *details, **more)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser("tiltfour", description="Alone, it opens JupyterLab to play.")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    table = argparse.ArgumentParser(add_help=False)
    table.add_argument("--table", type=int, metavar="MIB", help="the most that the table takes")
    search = argparse.ArgumentParser(add_help=False, parents=[table])
    search.add_argument("--threads", type=_positive, help="default: all usable cores")
    variants = [str(variant) for variant in Variant]

    text = "copy the notebooks and open JupyterLab, which gets any other options"
    command = commands.add_parser("lab", help=text, allow_abbrev=False)
    command.add_argument("--folder", type=Path, default=Path("tiltfour-notebooks"))
    command.set_defaults(run=_lab)

    command = commands.add_parser("solve", help="print the value of each move", parents=[search])
    text = "such as 4453L, a board in any usual form, or a file"
    command.add_argument("moves", nargs="*", metavar="MOVES", help=text)
    command.add_argument("--variant", choices=variants, help="where the text shows none")
    command.add_argument("--first-column", type=int, choices=[0, 1], default=1)
    command.add_argument("--game", type=_positive, metavar="N", help="which one, of several")
    command.add_argument("--seconds", type=float, help="default: no limit")
    command.add_argument("--no-book", dest="book", action="store_false")
    command.set_defaults(run=_solve)

    text = "derive Coral's win and check it against every defence"
    command = commands.add_parser("prove", help=text, parents=[search])
    command.add_argument("moves", nargs="*", metavar="MOVES", help="prove the win after these")
    command.set_defaults(run=_prove)

    command = commands.add_parser("bench", help="time the solver and its peers", parents=[table])
    text = "a position file, FILE:N for its first N positions, or 'empty'"
    command.add_argument("sets", nargs="+", metavar="SET", help=text)
    command.add_argument("--threads", type=_counts, default=[1, 2], help="default: 1,2")
    command.add_argument("--rounds", type=_positive, default=1)
    command.add_argument("--baseline", type=Path, help="the compiled C solver to compare with")
    command.set_defaults(run=_bench)

    command = commands.add_parser("book", help="build or extend an opening book", parents=[search])
    command.add_argument("variant", choices=variants)
    command.add_argument("output", type=Path, help="OUTPUT.journal keeps the work for the next run")
    command.add_argument("--minutes", type=float, default=60)
    command.set_defaults(run=_book)

    command = commands.add_parser("repertoire", help="build the data of the openings")
    command.add_argument("folder", type=Path, metavar="DIR")
    command.set_defaults(run=_repertoire)

    command = commands.add_parser("rated-puzzles", help="mine the puzzles of Practice")
    command.add_argument("output", type=Path)
    command.add_argument("--count", type=_positive, default=6300, help="default: 6300")
    command.set_defaults(run=_rated_puzzles)

    bots = argparse.ArgumentParser(add_help=False)
    bots.add_argument("--seconds", type=float, default=10, help="for a move; default: 10")
    bots.add_argument("--variant", choices=variants, default="tilt")
    text = "how far a file that defines only evaluate looks ahead; default: 3"
    bots.add_argument("--depth", type=_positive, default=DEPTH, help=text)

    text = "load your bot as a tournament will, and play a few games"
    command = commands.add_parser("check", help=text, description=text.capitalize(), parents=[bots])
    command.add_argument("file", type=Path, metavar="FILE", help="all that you will hand in")
    command.set_defaults(run=_check)

    text = "play a class's bots against each other, each in its own process"
    about = f"{text.capitalize()}. That contains accidents, but it is no sandbox."
    command = commands.add_parser("tournament", help=text, description=about, parents=[bots])
    text = "a folder or an archive, with a file, a folder or an archive for each student"
    command.add_argument("folder", type=Path, metavar="DIR", help=text)
    command.add_argument("--games", type=_positive, default=20, help="for each pair; default: 20")
    command.add_argument("--seed", type=int, help="default: random")
    text = "random (the default), balanced, or a file with an opening on each line"
    command.add_argument("--openings", default="random", help=text)
    command.add_argument("--opening-plies", type=int, default=4, metavar="N", help="default: 4")
    text = "add a built-in opponent, such as random or cat; it may be repeated"
    command.add_argument(
        "--with", dest="opponents", action="append", default=[], metavar="NAME", help=text
    )
    command.add_argument("--jobs", type=_positive, default=1, help="games at a time; default: 1")
    text = "the folder for the results; default: a new one, such as tournament-results"
    command.add_argument("--site", type=Path, metavar="DIR", help=text)
    command.set_defaults(run=_tournament)

    text = "write the whole game as a site that runs in a browser, for any static host"
    command = commands.add_parser("site", help=text, description=text.capitalize())
    command.add_argument("folder", type=Path, metavar="DIR")
    text = "an unpacked npm pyodide to copy in; default: visitors get it from its CDN"
    command.add_argument("--pyodide", type=Path, metavar="PATH", help=text)
    text = "leave out JupyterLite, which the extra 'site' adds"
    command.add_argument("--no-notebooks", dest="notebooks", action="store_false", help=text)
    command.add_argument("--broker", metavar="URL", help="the PeerServer for invited games")
    text = "their STUN and TURN servers; any password here becomes public"
    command.add_argument("--ice-servers", metavar="LIST", help=text)
    command.set_defaults(run=_site)

    text = "write the page that opens invite links, for any static host"
    command = commands.add_parser("guest-page", help=text)
    command.add_argument("folder", type=Path, metavar="DIR")
    command.set_defaults(run=_guest_page)
    return parser


def _positive(text: str) -> int:
    if not text.isdecimal() or not int(text):
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number from 1 up")
    return int(text)


def _counts(text: str) -> list[int]:
    return [_positive(each) for each in text.split(",")]


def _lab(options: argparse.Namespace) -> int:
    """Returns when JupyterLab has been shut down."""
    if not find_spec("jupyterlab"):
        raise ValueError(f"JupyterLab is not installed: {sys.executable} -m pip install jupyterlab")
    first = copy_notebooks(options.folder.expanduser().resolve())
    from jupyterlab.labapp import main as run_lab

    is_root = hasattr(os, "geteuid") and os.geteuid() == 0  # usual in a container
    as_root = ["--allow-root"] if is_root else []
    opening = [
        f"--ServerApp.root_dir={first.parent}",
        f"--LabApp.default_url=/lab/tree/{first.name}",
    ]
    run_lab([*opening, *as_root, *options.for_jupyter])
    return 0


def copy_notebooks(folder: Path) -> Path:
    """Add the notebooks that `folder` lacks, and return the first. Nothing is overwritten."""
    folder.mkdir(parents=True, exist_ok=True)
    notebooks = shipped_notebooks()
    for notebook in notebooks:
        with suppress(FileExistsError), (folder / notebook.name).open("xb") as copy:
            copy.write(notebook.read_bytes())
    return folder / notebooks[0].name


def _site(options: argparse.Namespace) -> int:
    from ..site import builder, lite  # which load every mode

    def report(text: str) -> None:
        print(f"tiltfour: {text}", file=sys.stderr)

    with_notebooks = options.notebooks and lite.is_installed()
    pyodide = options.pyodide and options.pyodide.expanduser()
    services = options.broker, options.ice_servers
    print(
        builder.write_site(options.folder.expanduser(), pyodide, with_notebooks, *services, report)
    )
    if options.notebooks and not with_notebooks:
        report("the site has no notebooks, as the extra 'site' is not installed")
    return 0


def _check(options: argparse.Namespace) -> int:
    from . import check  # which loads numpy

    return check.run(options)


def _tournament(options: argparse.Namespace) -> int:
    from . import tournament  # which loads numpy

    return tournament.run(options)


def _guest_page(options: argparse.Namespace) -> int:
    from ..site.builder import write_guest_page

    print(write_guest_page(options.folder.expanduser()))
    return 0


def _solve(options: argparse.Namespace) -> int:
    position = read_position(options.moves, options.variant, options.first_column, options.game)
    print(f"{position.diagram()}\n{position.caption()}")
    values = evaluate_moves(position, options.seconds, options.threads, options.book)
    for move, evaluation in values.items():
        print(f"{move}  {_in_words(evaluation)}")
    return 0


def _in_words(value: Evaluation) -> str:
    if value.result == "draw":
        return "draw"
    if value.plies:
        return f"{value.result} in {counted_plies(value.plies)}"
    if value.result:
        most = value.wins_within or value.loses_within
        return f"{value.result} within {most} plies, exact distance not proved"
    return (
        f"not proved: estimate {value.estimate:+.2f} at depth {value.depth}; "
        f"no win within {value.no_win_within} plies, no loss within {value.no_loss_within}"
    )


def _prove(options: argparse.Namespace) -> int:
    moves = "".join(read_moves(" ".join(options.moves)))
    try:
        proof = prove(moves, options.threads)
    except RefutedError as error:
        print(f"tiltfour: the proof failed: {error}", file=sys.stderr)
        return 1
    winner = Position.from_moves(moves).turn.label
    print(f"{winner} wins in {counted_plies(proof.plies)}, starting with {proof.first_move.label}.")
    print(f"Positions checked against every defence, with {winner} to move: {proof.positions:,}.")
    return 0


def _bench(options: argparse.Namespace) -> int:
    sets = {name: _read_set(name) for name in options.sets}
    all_right = True
    for name, cases in sets.items():
        print(f"{Path(name).name}: {len(cases)} position{'s' * (len(cases) > 1)}")
        for row in bench.compare(cases, options.threads, options.rounds, options.baseline):
            speedup = f"{row.speedup:7.1f}x" if row.speedup else ""
            wrong = f"  WRONG on {' '.join(row.wrong)}" if row.wrong else ""
            cost = f"{row.seconds:9.3f} s{row.nodes:15,} nodes"
            print(f"  {row.solver:16}{cost}{speedup}{wrong}", flush=True)
            all_right &= not row.wrong
    return 0 if all_right else 1


def _read_set(name: str) -> list[position_files.Case]:
    if name == "empty":
        return [position_files.read_case(_EMPTY_BOARD)]
    path, colon, most = name.rpartition(":")
    if colon and most.isdecimal():
        return position_files.read_cases(Path(path), int(most))
    return position_files.read_cases(Path(name))


def _book(options: argparse.Namespace) -> int:
    missing = book_builder.build_book(
        options.variant, options.output, options.minutes, threads=options.threads, report=print
    )
    count = len(options.output.read_text(encoding="utf-8").splitlines())
    plies = book_builder.COMPLETE_TO[Variant(options.variant)]
    print(f"{options.output}: {count:,} positions, {missing} still missing up to {plies} plies")
    return 0


def _repertoire(options: argparse.Namespace) -> int:
    repertoire_builder.build(options.folder, print)
    return 0


def _rated_puzzles(options: argparse.Namespace) -> int:
    rated_puzzle_builder.build(options.output, options.count)
    return 0
