"""`tiltfour check`: one student's bot, as a tournament will load and play it."""

import argparse
from collections.abc import Iterator
from pathlib import Path

from ..contests.contests import tournament
from ..players.bots.files import LOAD_SECONDS, IsolatedBot, student_bot
from ..players.bots.submissions import Workspace, stem_of
from ..render.wording import counted
from ..support.printing import without_terminal_codes

_RIVAL, _GAMES = "a random player", 6
_NEAR_THE_LIMIT = 0.5


def run(options: argparse.Namespace) -> int:
    path: Path = options.file.expanduser().resolve()
    if not path.exists():
        raise FileNotFoundError(f"there is no file or folder {options.file}")
    bot = student_bot(stem_of(path), [path], Workspace(), options.depth, LOAD_SECONDS)
    bot.try_loading()
    is_ready = True
    for sentence, is_fault in _findings(bot, path, options):
        print(without_terminal_codes(sentence.rstrip()), flush=True)
        is_ready &= not is_fault
    print("\nIt is ready to hand in." if is_ready else "\nMend that, and check it again.")
    return 0 if is_ready else 1


def _findings(
    bot: IsolatedBot, path: Path, options: argparse.Namespace
) -> Iterator[tuple[str, bool]]:
    if fault := bot.load_fault:
        yield f"{path.name} could not be loaded. {fault.reason}\n{fault.trace}", True
        return
    assert bot.script
    file = bot.script.path.name.replace(".ipynb.py", ".ipynb")
    yield f"{file} loaded in {bot.load_time:.2f} s, as it will for each game.", False
    yield f"What plays is {bot.function_name}.", False
    if bot.script.home == path.parent:
        for helper in filter(bot.script.imports, sorted({*path.parent.glob("*.py")} - {path})):
            yield f"It imports {helper.name}, so hand that in with it.", False
    settings = {"variant": options.variant, "seconds": options.seconds, "progress": False}
    result = tournament({"bot": bot, _RIVAL: "random"}, _GAMES, seed=0, **settings)
    own = result.matches["bot", _RIVAL]
    yield f"Against {_RIVAL} it won {own.wins}, drew {own.draws} and lost {own.losses}.", False
    _, moves, mean, longest = next(row for row in result.times if row.player == "bot")
    if mean is not None and longest is not None:
        times = f"{mean:.3f} s on average, and {longest:.3f} s at most"
        yield (
            f"Its {counted(moves, 'move')} took {times}. The limit is {options.seconds:g} s.",
            False,
        )
        if _NEAR_THE_LIMIT * options.seconds < longest < options.seconds:
            yield "That is near the limit, and a slower machine may go over it.", False
    for flag in result.flags:
        yield f"The tournament will flag it. {flag.detail}", False
    if bot.load_used_engine:
        yield (
            'To keep your own tests from running, put them under if __name__ == "__main__":',
            False,
        )
    if faults := result.faults:
        game, _, played, reason = faults[0]
        yield f"\nIt forfeited {len(faults)} of its {_GAMES} games. The first: {reason}", True
        position = f"t4.Position.from_moves({str(played)!r}, {options.variant!r})"
        yield f"The position: {position}\n{result.tracebacks.get(game, '')}", True
        if options.variant == "tilt" and b"obs" in bot.script.source:
            yield (
                "Tilt Four has 7 rows. If it is written for Kaggle's 6, add --variant classic.",
                True,
            )
