"""Writes a game in each form that can be read, with the noise that people add."""

import json

import numpy as np

import tiltfour_widget as t4

SYMBOLS = [".CG", ".XO", "-XO", "_xo", "012", ["0", "1", "-1"], " XO", ".RY", "⚪🔴🟡", "⚫🔵🔴"]
SYMBOLS += [
    [":white_circle:", ":red_circle:", ":yellow_circle:"],
    "·●○",
    ".AB",
    ["empty", "red", "yellow"],
]
TITLES = ["My best game", "Game 12", "2026-12-25", "25/12/2026 14:35", "Ann v Bob, 3 March 2026"]
TITLES += ["# Puzzle 3", "Round 2 of 5", "=======", "```", "Exported from a notebook"]
DOUBTFUL_TITLES = [
    "12-11-25",
    "Score 3 2",
    "Tilt 4",
    "Room 123",
    "Ann: 4",
    "Ann, Bob",
    "4 in a row",
]


def drawn(position, symbols=".XO", gap="", left="", right="", between="\n"):
    cells = ([symbols[".CG".index(cell)] for cell in row] for row in position.rows())
    return between.join(left + gap.join(row) + right for row in cells)


def numbers(position):
    return position.to_numpy() % 3


def _cells(game, symbols):
    return [[symbols[".CG".index(cell)] for cell in row] for row in game.position.rows()]


def _either_way_up(rows, game, dice):
    """Nothing shows which way is up if every column is full or empty."""
    top, *_, bottom = (row.count(".") for row in game.position.rows())
    return rows[:: dice.choice([1, -1])] if top != bottom else rows


def _flat(game):
    return [int(cell) for row in _cells(game, "012") for cell in row]


def _tilts(game):
    return "\n" + str(game.position).split()[-1] if game.start.variant == "tilt" else ""


def _pairs(game):
    return [game.moves[start : start + 2] for start in range(0, len(game.moves), 2)]


def plain(game, dice):
    moves = dice.choice(["", " ", ", ", "-", ";", " -> "]).join(game.moves)
    return dice.choice(["{}", '"{}"', "“{}”", "Moves: {}", "moves = '{}'", "`{}`", "{} *"]).format(
        moves
    )


def wrapped(game, dice):
    width = dice.randint(1, 12)
    lines = [game.moves[start : start + width] for start in range(0, len(game.moves), width)]
    return dice.choice(["", "Moves: ", "Moves:\n"]) + "\n".join(
        dice.choice(["", " "]).join(line) for line in lines
    )


def numbered(game, dice):
    mark, gap = dice.choice([".", ")", ":"]), dice.choice([" ", "\n"])
    moves = gap.join(
        f"{number}{mark} {' '.join(pair)}" for number, pair in enumerate(_pairs(game), 1)
    )
    return moves + dice.choice(["", " resigns", " 1-0", "\nGold resigns", " (resigned)"])


def in_words(game, dice):
    names = dice.choice(
        [("Coral", "Gold"), ("Red", "Yellow"), ("X", "O"), ("Player 1", "Player 2")]
    )
    form = dice.choice(["{}: {}", "{} plays {}."])
    said = (form.format(names[ply % 2], t4.Move(move).label) for ply, move in enumerate(game.moves))
    return dice.choice(["\n", " "]).join(said)


def squares(game, dice):
    position, words = game.start, []
    for move in game.moves:
        position = position.play(move)
        height = move.isdigit() and sum(row[int(move) - 1] != "." for row in position.rows())
        words.append(f"{'abcdefg'[int(move) - 1]}{height}" if height else move)
    return dice.choice([" ", ", ", ""]).join(words)


def game_file(game, dice):
    opening, closing = dice.choice(['""', "“”", "„“", "''"])
    return f"[Variant {opening}{game.start.variant}{closing}]\n\n{numbered(game, dice)}"


def move_list(game, dice):
    moves = [int(move) if move.isdigit() else move for move in game.moves]
    return dice.choice([repr(moves), json.dumps(moves, indent=1), json.dumps({"moves": moves})])


def grid(game, dice):
    symbols = dice.choice(SYMBOLS)
    is_narrow = all(len(each) == 1 for each in symbols)
    frames = [
        ("|", "|", "|"),
        ("| ", " | ", " |"),
        ("│", "│", "│"),
        ("", ",", ""),
        ("", "\t", ""),
        ("", ";", ""),
    ]
    frames += [("[", "][", "]"), ("|", "", "|"), ("| ", " ", " |")] * is_narrow
    frames += ([("", " ", "")] + [("", "", "")] * is_narrow) * (symbols[0] != " ")
    left, gap, right = dice.choice(frames)
    rows = _either_way_up(_cells(game, symbols), game, dice)
    lines = [left + gap.join(row) + right for row in rows]
    if gap not in (",", "\t", ";") and dice.random() < 0.3:
        lines = [f"{len(rows) - index} {line}" for index, line in enumerate(lines)]
    if left and dice.random() < 0.3:
        rule = dice.choice(["+---" * 7 + "+", "-" * 15, "=" * 9])
        lines = [rule, *(each for line in lines for each in (line, rule))]
    heading = (gap or " ").join(dice.choice(["1234567", "0123456", "abcdefg"]))
    lines = dice.choice([lines, [heading, *lines], [*lines, heading]])
    return "\n".join(lines) + _tilts(game)


def markdown(game, dice):
    rows = [f"| {' | '.join(row)} |" for row in _cells(game, dice.choice([" XO", ".XO"]))]
    header = dice.choice(["|   " * 7 + "|", "| 1 | 2 | 3 | 4 | 5 | 6 | 7 |"])
    return "\n".join([header, dice.choice(["|---", "|:-:", "|-"]) * 7 + "|", *rows]) + _tilts(game)


def one_line(game, dice):
    return dice.choice([str, repr])(game.position)


def array(game, dice):
    board = dice.choice([game.position.to_numpy(), np.reshape(_flat(game), (-1, 7))])
    board = dice.choice(
        [board, _either_way_up(board, game, dice), board.ravel(), board.astype(float)]
    )
    rows = "\n".join(map(str, np.reshape(board, (-1, 7)).tolist()))
    return dice.choice([str(board), repr(board), f"board = {board.tolist()}", repr([*board]), rows])


def planes(game, dice):
    return dice.choice([str, repr])(t4.observe(game.position)["observation"].tolist())


def kaggle_observation(game, dice):
    observation = {"step": len(game.moves), "board": _flat(game), "mark": len(game.moves) % 2 + 1}
    return dice.choice(
        [json.dumps(observation), repr(observation), json.dumps(observation, indent=2)]
    )


def kaggle_episode(game, dice):
    boards = (_flat(t4.Game(game.moves[:ply], game.start)) for ply in range(len(game.moves) + 1))
    steps = [[{"observation": {"board": board}}, {"observation": {"mark": 2}}] for board in boards]
    return json.dumps(dice.choice([steps, {"steps": steps}]))


def openspiel(game, dice):
    state = {"board": _cells(game, ".xo")[::-1], "current_player": "xo"[len(game.moves) % 2]}
    return json.dumps(state | {"is_terminal": bool(game.position.outcome), "winner": None})


def uci_row(game, dice):
    cells = [cell for column in zip(*_cells(game, "bxo")[::-1], strict=True) for cell in column]
    squares = (f"{column}{row}" for column in "abcdefg" for row in range(1, 7))
    header = ",".join([*squares, "class\n"])
    return dice.choice(["", header]) + ",".join([*cells, dice.choice(["win", "loss", "draw"])])


def flat_row(game, dice):
    return dice.choice(["", ",", " ", "\t"]).join(map(str, _flat(game)))


def link(game, dice):
    address = f"connect4.gamesolver.org/{dice.choice(['', 'en/'])}?pos={game.moves}"
    return dice.choice(["https://{}", "{}", "See <https://{}>", "[the game](https://{})"]).format(
        address
    )


def scored(game, dice):
    if len(game.moves) < 3:  # "4 3" is two moves
        return f"{game.moves} win 11"
    return (
        game.moves
        + dice.choice([" ", ",", "\t"])
        + dice.choice([str(dice.randint(-9, 12)), "win 11"])
    )


def table(game, dice):
    plies = [
        [ply, ("Coral", "Gold")[(ply - 1) % 2], move] for ply, move in enumerate(game.moves, 1)
    ]
    sheet = [[number, *pair] for number, pair in enumerate(_pairs(game), 1)]
    rows = dice.choice(
        [
            [["Move", "Coral", "Gold"], *sheet],
            [["No.", "Ann", "Bob"], *sheet],
            [["ply", "player", "move"], *plies],
            [["Move", "Side", "Column"], *plies],
            [["game", "moves", "winner"], [1, game.moves, "Ann"]],
            [["ref", "text"], [1, game.moves]] if game.moves[1:] else [[game.moves]],
            sheet if sheet[1:] else [[game.moves]],
        ]
    )
    form = dice.choice([",", ";", "\t", "  ", "|", '","'])
    edge = {"|": "|", '","': '"'}.get(form, "")
    return "\n".join(edge + form.join(map(str, row)) + edge for row in rows)


FORMS = [plain, wrapped, numbered, in_words, squares, game_file, move_list, grid, markdown]
FORMS += [one_line, array, planes, kaggle_observation, table, flat_row]
CLASSIC_FORMS = [kaggle_episode, openspiel, uci_row, link, scored]


def random_game(dice, variant):
    position, moves = t4.Position(variant), ""
    for _ in range(dice.choice([1, 2, 3, 5, 8, 9, 14, 21, 30, 51])):
        if not position.outcome:
            drops = [move for move in position.legal_moves if not move.is_tilt]
            choices = position.legal_moves if dice.random() < 0.3 else drops
            quiet = [move for move in choices if not position.play(move).outcome]
            moves += dice.choice(quiet or choices)
            position = position.play(moves[-1])
    return t4.Game(moves, variant=variant)


def with_noise(text, dice, keeps_case):
    """As text or as bytes."""
    if not keeps_case:
        text = dice.choice([str, str, str.upper, str.lower])(text)
    if dice.random() < 0.5:
        title = dice.choice(TITLES if dice.random() < 0.8 else DOUBTFUL_TITLES)
        text = title + dice.choice(["\n", "\n\n"]) + text
    text = dice.choice(["", "\n"]) + text + dice.choice(["", "\n", "\n\n", "\nThanks for playing"])
    text = text.replace("\n", dice.choice(["\n", "\n", "\r\n", "\r", " \n"]))
    encoding = dice.choice([None, None, "utf-8", "utf-8-sig", "utf-16"])
    return text.encode(encoding) if encoding else text
