"""What the checks of explanations need to know of a board, on the plain grid."""

from functools import cache

import tiltfour_widget as t4

from ..oracle import reference

play = cache(reference.play)
RANKS = {"loss": -1, "draw": 0, "win": 1}


def letter(color):
    return color[0].upper()


def state_of(position):
    rows = position.rows()
    columns = tuple("".join(column).strip(".") for column in zip(*reversed(rows), strict=True))
    tilts = "".join(sorted(map(letter, position.tilts)))
    return reference.State(columns, len(rows), letter(position.turn), tilts, None)


@cache
def solved(position):
    """Each move's (result, plies)."""
    values = t4.evaluate_moves(position, threads=1, progress=False)
    return {move: (value.result, value.plies) for move, value in values.items()}


@cache
def wins_now(state, player):
    """The moves that would win, were it this player's turn."""
    state = state._replace(turn=player)
    return {move for move in reference.legal_moves(state) if play(state, move).result == player}


@cache
def safe(state):
    rival = reference.OTHER[state.turn]
    afters = {move: play(state, move) for move in reference.legal_moves(state)}
    return {m for m, then in afters.items() if then.result != rival and not wins_now(then, rival)}


def drops(moves):
    return set(moves) - {"L", "R"}


def landing(state, move):
    return None if move in "LR" else (int(move), len(state.columns[int(move) - 1]) + 1)


def disc_at(state, space):
    return reference.cell(state.columns, space[0] - 1, space[1] - 1)


@cache
def all_fours(height):
    board = {(column, row) for column in range(1, 8) for row in range(1, height + 1)}
    ways = (1, 0), (0, 1), (1, 1), (1, -1)
    lines = ({(c + n * dc, r + n * dr) for n in range(4)} for c, r in board for dc, dr in ways)
    return [line for line in lines if line <= board]


@cache
def threat_spaces(state, player):
    own = {
        (c, r)
        for c, column in enumerate(state.columns, 1)
        for r, disc in enumerate(column, 1)
        if disc == player
    }
    gaps = (line - own for line in all_fours(state.height))
    return {space for gap in gaps if len(gap) == 1 for space in gap if not disc_at(state, space)}


def lasting_spaces(state, player):
    """With an empty space under them, which is no threat of the opponent's."""
    rivals = threat_spaces(state, reference.OTHER[player])
    spaces = threat_spaces(state, player)
    return {
        (c, r) for c, r in spaces if r > len(state.columns[c - 1]) + 1 and (c, r - 1) not in rivals
    }


def open_fours(state, move):
    rival, space = reference.OTHER[state.turn], landing(state, move)
    through = (line for line in all_fours(state.height) if space in line)
    return sum(all(disc_at(state, each) != rival for each in line) for line in through)
