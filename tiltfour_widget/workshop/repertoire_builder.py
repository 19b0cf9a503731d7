"""Writes the files of `openings/`."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import cache
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from ..coaching.mistakes import LOST, WON, prospect, prospect_of_move
from ..engine.engine import default_engine
from ..engine.limits import Limits
from ..openings.habits import habits_at, share_of
from ..openings.repertoire import REPERTOIRE_FILE, SLIPS_FILE, Entry, Repertoire, canonical
from ..openings.rules_of_thumb import RATES_FILE, rule_behind
from ..rules.position import Position
from ..rules.terms import Color, Move
from ..support.steps import finish
from . import rule_rates
from .repertoire_search import RepertoireSearch

_PROVING = Limits(threads=1, nodes=30_000_000)
_GLANCE = Limits(threads=1, nodes=1_000_000)
_RANDOM_REPLIES = 0.05  # so that a defence that no character plays still has a place in the order
_SLIPPERS = ["robo", "cat", "fox"]  # Owl knows the book
_SLIP_PLIES, _SLIPS, _RAREST = 7, 30, 3e-4


class _Arrival(NamedTuple):
    share: float
    line: str


# The moves that are followed from a position, each with its share of the games there.
_Shares = Callable[[Position], dict[Move, float]]


def build(folder: Path, report: Callable[[str], None]) -> None:
    def write(name: str, lines: list[str]) -> None:
        (folder / name).write_text("\n".join([*lines, ""]), encoding="utf-8", newline="\n")
        report(f"{folder / name}: {len(lines)} lines")

    folder.mkdir(parents=True, exist_ok=True)
    moves = Repertoire(RepertoireSearch(default_engine()).run(Position()))
    exceptions = sum(rule_behind(*each) is None for each in moves.items())
    report(f"{len(moves)} positions, of which {exceptions} follow no rule. Proving every move…")
    files = {REPERTOIRE_FILE: _repertoire(moves), SLIPS_FILE: islice(_slips(), _SLIPS)}
    for name, entries in files.items():
        write(name, [each.text() for each in sorted(entries, key=lambda each: -each.share)])
    write(RATES_FILE, [" ".join(map(str, rate)) for rate in rule_rates.measure()])


def _repertoire(moves: Repertoire) -> Iterator[Entry]:
    def shares(position: Position) -> dict[Move, float]:
        if position.turn is Color.CORAL:
            return {moves[position]: 1} if position in moves else {}
        habits, legal = finish(habits_at(default_engine(), position)), position.legal_moves
        even = _RANDOM_REPLIES / len(legal)
        return {move: even + (1 - _RANDOM_REPLIES) * share_of(move, habits) for move in legal}

    for position, arrival in _walk(shares, 0):
        if position in moves:
            yield _entry(position, arrival, moves[position])


def _slips() -> Iterator[Entry]:
    """Just after Coral's first move that loses, where Gold can still choose a wrong drop."""
    engine = default_engine()

    @cache
    def winner(position: Position) -> Color | None:
        worst, best = finish(prospect(engine, position, _GLANCE))
        return position.turn if worst == WON else position.turn.other if best == LOST else None

    def shares(position: Position) -> dict[Move, float]:
        if position.ply >= _SLIP_PLIES or winner(position) is not Color.CORAL:
            return {}
        habits = finish(habits_at(engine, position, _SLIPPERS))
        return {move: share_of(move, habits) for move in position.legal_moves}

    for position, arrival in sorted(_walk(shares, _RAREST), key=lambda each: -each[1].share):
        if winner(position) is Color.GOLD:
            quickest = finish(engine.solve(position, _PROVING))
            if quickest.plies and quickest.best_move:
                entry = _entry(position, arrival, quickest.best_move)
                if not all(move.is_tilt for move in entry.failing):
                    yield entry


def _walk(shares: _Shares, rarest: float) -> Iterator[tuple[Position, _Arrival]]:
    """A ply at a time, so that every way to a position is counted before it is left."""
    ways = {Position(): [_Arrival(1, "")]}
    while ways:
        level, ways = ways, defaultdict(list)
        for arrivals in level.values():
            share, line = sum(each.share for each in arrivals), max(arrivals).line
            position = Position.from_moves([*line])
            if share > rarest and not position.outcome:
                for move, part in shares(position).items():
                    ways[canonical(position.play(move))].append(_Arrival(share * part, line + move))
                yield position, _Arrival(share, line)


def _entry(position: Position, arrival: _Arrival, move: Move) -> Entry:
    engine, legal = default_engine(), position.legal_moves
    found = {each: finish(prospect_of_move(engine, position, each, _PROVING)) for each in legal}
    winning = tuple(each for each in legal if found[each].worst == WON)
    failing = tuple(each for each in legal if found[each].best < WON)
    assert len(winning) + len(failing) == len(legal), f"not every move is proved in {position}"
    return Entry(position, arrival.line, arrival.share, move, winning, failing)
