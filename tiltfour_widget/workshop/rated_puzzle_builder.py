"""Mines the rated puzzles from characters' games. It is seeded, and no search has a clock."""

import itertools
import math
import random
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from tqdm import tqdm

from ..coaching.ideas import Idea, ideas_in
from ..coaching.rated_puzzles import LONGEST_WIN, THEMES, Entry
from ..coaching.reasons import account_of
from ..engine.engine import default_engine
from ..engine.limits import Limits
from ..engine.search.exact import in_tie_order
from ..players.character import Character
from ..players.rival import LEVELS, SCALES, STOPS
from ..players.roster import built_in
from ..puzzles.goal import SHORT_MOVES
from ..puzzles.puzzle import pool_days
from ..rules.history import History
from ..rules.position import Position
from ..rules.terms import Move, Variant
from ..storage.cards import card_name
from ..support.steps import finish

_SHARES = {Variant.TILT: 0.8, Variant.CLASSIC: 0.2}
_PLAYERS = {  # Owl is slow, so it plays least
    Variant.TILT: {"robo": 4, "cat": 8, "fox": 8, "owl": 1},
    Variant.CLASSIC: {"casual": 2, "cat": 2, "fox": 2, "strategic": 1},
}
_LENGTHS = range(LONGEST_WIN + 1)  # 0 is a defence
_FIRST_PLY = 6  # before it, the rival draws its moves by lot
# Of the puzzles of one length, those that bring no rarer theme. Else most defences would be blocks.
_COMMONEST_SHARE, _COMMONEST_IN_DEFENCES = 0.5, 0.25
_SAMPLE = 20

_SIGHT = Limits(threads=1, book=False)
_PROOF = Limits(threads=1, book=False, nodes=500_000)
_EXPLAINING = Limits(threads=1, book=False, nodes=20_000)


def build(path: Path, count: int) -> None:
    """There are as many of each length, so `count` is rounded up."""
    quotas = {variant: math.ceil(count * _SHARES[variant] / len(_LENGTHS)) for variant in Variant}
    found = itertools.chain(*(_Miner(*each).puzzles() for each in quotas.items()))
    total = sum(quotas.values()) * len(_LENGTHS)
    puzzles = sorted(tqdm(found, total=total, unit=" puzzles", disable=None), key=_order)
    path.write_bytes("".join(f"{each.line()}\n" for each in puzzles).encode())


def _order(entry: Entry) -> tuple[int, int, int, str]:
    return entry.rating, entry.length, len(entry.moves), entry.moves


class _Miner:
    def __init__(self, variant: Variant, quota: int) -> None:
        self._variant, self._quota = variant, quota
        self._engine = default_engine().separate(table_megabytes=256)
        self._lengths, self._themes = Counter[int](), Counter[tuple[int, Idea]]()
        daily = (game[:-1] for day in pool_days() for game in day.split())
        self._seen = {card_name(Position.from_moves([*moves])) for moves in daily}

    def puzzles(self) -> Iterator[Entry]:
        """At most one from each game, so that none is a part of another."""
        for seed in itertools.count():
            if min(self._lengths[each] for each in _LENGTHS) == self._quota:
                return
            game = self._game(random.Random(seed))
            found = [*self._one_move_positions(game)]
            random.Random(seed).shuffle(found)
            found.sort(key=lambda each: self._lengths[each[2]])
            if entry := next(filter(None, itertools.starmap(self._puzzle, found)), None):
                self._lengths[entry.length] += 1
                self._themes.update((entry.length, theme) for theme in entry.themes)
                self._seen.add(card_name(entry.position()))
                yield entry

    def _game(self, rng: random.Random) -> History:
        odds = _PLAYERS[self._variant]
        names = rng.choices([*odds], [*odds.values()], k=2)
        turns = itertools.cycle([built_in(name, rng.getrandbits(32)) for name in names])
        history = History.of(Position(self._variant))
        while not history.position.outcome:
            history = history.play(finish(next(turns).choose(history.position, self._engine)).move)
        return history

    def _one_move_positions(self, game: History) -> Iterator[tuple[History, list[Move], int]]:
        """With that move and the length. Both tilts count as one, as they mostly do the same."""
        for ply in range(_FIRST_PLY, len(game.moves)):
            position = game.positions[ply]
            length = self._length_of_win(position)
            if self._lengths[length] < self._quota and len(position.legal_moves) > 2:
                moves = self._meeting(position, 2 * length - 1 if length else 2 * SHORT_MOVES)
                if len(moves) == 1 or (length and moves == [Move.LEFT, Move.RIGHT]):
                    yield game.first(ply), moves, length

    def _length_of_win(self, position: Position) -> int:
        for length in _LENGTHS[1:]:
            if finish(self._engine.wins_within(position, 2 * length - 1, _SIGHT)):
                return length
        return 0

    def _meeting(self, position: Position, plies: int) -> list[Move]:
        return finish(self._engine.good_moves(position, in_tie_order(position), plies, _SIGHT))

    def _puzzle(self, history: History, solutions: list[Move], length: int) -> Entry | None:
        position = history.position
        if card_name(position) in self._seen or not (length or self._holds(position, *solutions)):
            return None
        account = finish(account_of(self._engine, position, solutions[0], _EXPLAINING))
        themes = tuple(Idea(each) for each in ideas_in(account.lines) if each in THEMES)
        most = self._quota * (_COMMONEST_SHARE if length else _COMMONEST_IN_DEFENCES)
        if (length, position.variant) == (1, Variant.CLASSIC):
            most = self._quota  # they all have the same theme
        if not any(self._themes[length, each] < most for each in themes):
            return None
        rating = self._rating(position, solutions, length)
        return Entry(self._variant, history.text, "".join(solutions), length, themes, rating)

    def _holds(self, position: Position, move: Move) -> bool:
        """Whether it is proved not to lose at all."""
        if (after := position.play(move)).outcome:
            return False
        bounds = finish(self._engine.bounds(after, _PROOF, with_distance=False))
        return bounds.result_range[1] <= 0

    def _rating(self, position: Position, solutions: list[Move], length: int) -> int:
        """The foot of the rival's scale, plus all of the scale on which it fails the puzzle."""
        steps = [*self._chances(position, solutions, length)]

        def fails(stop: float) -> float:
            level, part = divmod(stop / STOPS, 1)
            low, high = int(level), int(level) + 1
            return 1 - math.prod((1 - part) * each[low] + part * each[high] for each in steps)

        scale = SCALES[self._variant]
        spans = enumerate(itertools.pairwise(scale))
        return round(scale[0] + sum(fails(stop + 0.5) * (b - a) for stop, (a, b) in spans))

    def _chances(self, position: Position, moves: list[Move], length: int) -> Iterator[list[float]]:
        """For each move against the longest defence, how often each level plays a right one."""
        yield self._chance_by_level(position, moves, length)
        for left in range(length - 1, 1, -1):
            position = position.play(moves[0])
            reply = finish(self._engine.best_move(position, 2 * left, _SIGHT))
            assert reply
            position = position.play(reply)
            moves = self._meeting(position, 2 * left - 1)
            yield self._chance_by_level(position, moves, left)

    def _chance_by_level(self, position: Position, moves: list[Move], length: int) -> list[float]:
        chances = []
        for level in LEVELS:
            if length and level.sight >= 2 * length - 1:
                chances.append(1.0)
            else:
                habits = finish(Character("", "", 0, level).habits(position, self._engine, _SAMPLE))
                chances.append(sum(habits.get(move, 0) for move in moves))
        return chances
