"""The tables of the progress file, version by version."""

# Entry n takes a file from version n to n + 1. Never edit one that has been released.
# A browser's log holds single rows, which are migrated without the rest (`browser/entry.py`). So
# work out each new row from one old row, and give every column a type and a value.
MIGRATIONS = (
    (
        "CREATE TABLE stars (opponent TEXT PRIMARY KEY, clean INTEGER NOT NULL)",
        "CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL)",
    ),
    (
        "CREATE TABLE puzzles (day TEXT, number INTEGER, mark INTEGER NOT NULL, "
        "marked_on TEXT NOT NULL, PRIMARY KEY (day, number))",
        "CREATE TABLE lessons (lesson TEXT PRIMARY KEY, steps_done INTEGER NOT NULL)",
    ),
    (
        "CREATE TABLE steps (lesson TEXT, step TEXT, is_done INTEGER NOT NULL, "
        "PRIMARY KEY (lesson, step))",
        "CREATE TABLE lesson_files (lesson TEXT PRIMARY KEY, source TEXT NOT NULL)",
        # A count becomes a row for each step, by number. No lesson file can reach the limit.
        "INSERT INTO steps WITH RECURSIVE counted (lesson, step) AS ("
        "SELECT lesson, min(CAST(steps_done AS INTEGER), 100000) FROM lessons "
        "UNION ALL SELECT lesson, step - 1 FROM counted WHERE step > 1) "
        "SELECT lesson, step, 1 FROM counted WHERE step > 0",
        "DROP TABLE lessons",
    ),
    (
        # `record.py` explains the columns. `played` rises with each move in any game.
        "CREATE TABLE games (id TEXT NOT NULL UNIQUE, kind TEXT NOT NULL, began TEXT NOT NULL, "
        "variant TEXT NOT NULL, start TEXT NOT NULL, moves TEXT NOT NULL, ending TEXT NOT NULL, "
        "coral TEXT NOT NULL, gold TEXT NOT NULL, side TEXT NOT NULL, opponent TEXT NOT NULL, "
        "help TEXT NOT NULL, from_empty_board INTEGER NOT NULL, origin TEXT NOT NULL, "
        "is_offered INTEGER NOT NULL, is_deleted INTEGER NOT NULL, played INTEGER NOT NULL, "
        "notes TEXT NOT NULL)",
        "CREATE INDEX games_by_date ON games (began)",
        "CREATE INDEX games_by_play ON games (played)",
        "CREATE INDEX games_by_origin ON games (origin) WHERE origin != ''",
        # What is worked out from finished games.
        "CREATE TABLE reviews (game TEXT PRIMARY KEY, decisive INTEGER NOT NULL, "
        "found INTEGER NOT NULL)",
        # `mistakes.py` and `cards.py` explain these.
        "CREATE TABLE mistakes (game TEXT NOT NULL, card TEXT NOT NULL, position TEXT NOT NULL, "
        "played TEXT NOT NULL, kind TEXT NOT NULL, length INTEGER NOT NULL, "
        "answers TEXT NOT NULL, PRIMARY KEY (card, game)) WITHOUT ROWID",
        "CREATE TABLE cards (card TEXT PRIMARY KEY, stage TEXT NOT NULL, "
        "stability REAL NOT NULL, difficulty REAL NOT NULL, tried INTEGER NOT NULL, "
        "due INTEGER NOT NULL) WITHOUT ROWID",
    ),
    (
        # More moves now make puzzles, so each game is reviewed again. It keeps those that it has.
        "ALTER TABLE reviews ADD COLUMN is_outdated INTEGER NOT NULL DEFAULT 0",
        "UPDATE reviews SET is_outdated = 1",
        "UPDATE mistakes SET kind = 'missed win' WHERE kind = 'slower win'",
        "UPDATE mistakes SET kind = 'allowed loss' "
        "WHERE kind IN ('lost draw', 'lost win', 'quick loss', 'open four')",
    ),
    (
        # `tries.py` and `task_results.py` explain these.
        "CREATE TABLE tries (card TEXT PRIMARY KEY, position TEXT NOT NULL, "
        "length INTEGER NOT NULL, answers TEXT NOT NULL, themes TEXT NOT NULL, "
        "rating INTEGER NOT NULL, grade TEXT NOT NULL, tried TEXT NOT NULL)",
        "CREATE TABLE results (id TEXT PRIMARY KEY, time TEXT NOT NULL, task TEXT NOT NULL, "
        "position TEXT NOT NULL, moves TEXT NOT NULL, answer TEXT NOT NULL, "
        "hints INTEGER NOT NULL, saw_solution INTEGER NOT NULL, outcome TEXT NOT NULL)",
    ),
)
SCHEMA_VERSION = len(MIGRATIONS)
