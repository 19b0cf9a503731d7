-- A progress file as schema version 6 writes it. Every later release must open it: never edit it.
PRAGMA application_id = 1412712244;
PRAGMA user_version = 6;
CREATE TABLE stars (opponent TEXT PRIMARY KEY, clean INTEGER NOT NULL);
CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL);
CREATE TABLE puzzles (day TEXT, number INTEGER, mark INTEGER NOT NULL, marked_on TEXT NOT NULL, PRIMARY KEY (day, number));
CREATE TABLE steps (lesson TEXT, step TEXT, is_done INTEGER NOT NULL, PRIMARY KEY (lesson, step));
CREATE TABLE lesson_files (lesson TEXT PRIMARY KEY, source TEXT NOT NULL);
INSERT INTO stars VALUES ('robo', 1), ('owl', 0);
INSERT INTO settings VALUES ('tilt_preview', 'off');
INSERT INTO puzzles VALUES ('2027-01-01', 0, 4, '2027-01-01'), ('2027-01-01', 3, 2, '2027-01-05');
INSERT INTO steps VALUES ('gaps', '1', 1), ('gaps', '2', 1), ('threats', '3', 0);
INSERT INTO steps VALUES ('own:Kept', 'f6b258b42c7326f1-1', 1), ('own:Kept', 'dd5a948e0bfc7a40-1', 1), ('own:Kept', '6f56cec4792345c5-1', 1);
INSERT INTO lesson_files VALUES ('own:Kept', 'title = "Kept"
[[step]]
text = "Drop."
accept = [4, 3]
[[step]]
text = "Drop again."
accept = [1]
[[step]]
text = "Choose."
position = "4"
option = [{ text = "Yes", right = true }, { text = "No" }]
[[step]]
text = "Win."
position = "1R4433"
opponent = "owl"
');
CREATE TABLE games (id TEXT NOT NULL UNIQUE, kind TEXT NOT NULL, began TEXT NOT NULL, variant TEXT NOT NULL, start TEXT NOT NULL, moves TEXT NOT NULL, ending TEXT NOT NULL, coral TEXT NOT NULL, gold TEXT NOT NULL, side TEXT NOT NULL, opponent TEXT NOT NULL, help TEXT NOT NULL, from_empty_board INTEGER NOT NULL, origin TEXT NOT NULL, is_offered INTEGER NOT NULL, is_deleted INTEGER NOT NULL, played INTEGER NOT NULL, notes TEXT NOT NULL);
CREATE INDEX games_by_date ON games (began);
CREATE INDEX games_by_play ON games (played);
CREATE INDEX games_by_origin ON games (origin) WHERE origin != '';
CREATE TABLE reviews (game TEXT PRIMARY KEY, decisive INTEGER NOT NULL, found INTEGER NOT NULL, is_outdated INTEGER NOT NULL DEFAULT 0);
CREATE TABLE mistakes (game TEXT NOT NULL, card TEXT NOT NULL, position TEXT NOT NULL, played TEXT NOT NULL, kind TEXT NOT NULL, length INTEGER NOT NULL, answers TEXT NOT NULL, PRIMARY KEY (card, game)) WITHOUT ROWID;
CREATE TABLE cards (card TEXT PRIMARY KEY, stage TEXT NOT NULL, stability REAL NOT NULL, difficulty REAL NOT NULL, tried INTEGER NOT NULL, due INTEGER NOT NULL) WITHOUT ROWID;
INSERT INTO games VALUES ('0123456789abcdef', 'computer', '2027-01-01T10:00:00+00:00', 'tilt', 'tilt ......./......./......./......./......./......./....... turn=coral tilts=both', '12325272', 'gold', 'You', 'Rookie Robo', 'coral', 'robo', 'hint', 1, '', 1, 0, 1, '');
INSERT INTO games VALUES ('1123456789abcdef', 'analysis', '2027-01-02T10:00:00+00:00', 'tilt', 'tilt ......./......./......./......./......./......./....... turn=coral tilts=both', '44', '', '', '', '', '', '', 0, '4513202fa38d94556beb053cf795b746', 1, 0, 2, '[TiltFour "1"]
[Variant "tilt"]

1. 4 {Centre} 1... 4 (1... 3) *
');
INSERT INTO games VALUES ('2123456789abcdef', 'friend', '2027-01-03T10:00:00+00:00', 'tilt', 'tilt ......./......./......./......./......./......./....... turn=coral tilts=both', '1', '', '', '', '', '', '', 1, '', 0, 1, 3, '');
INSERT INTO reviews VALUES ('0123456789abcdef', 2, 1, 0);
INSERT INTO mistakes VALUES ('0123456789abcdef', 'tilt ......./......./......./......./.....G./.....G./..C.CGC turn=coral tilts=both', 'tilt ......./......./......./......./.G...../.G...../CGC.C.. turn=coral tilts=both', '7', 'allowed loss', 1, '2');
INSERT INTO cards VALUES ('tilt ......./......./......./......./.....G./.....G./..C.CGC turn=coral tilts=both', 'learning', 0.212, 6.4133, 1800000000, 1800000600);
CREATE TABLE tries (card TEXT PRIMARY KEY, position TEXT NOT NULL, length INTEGER NOT NULL, answers TEXT NOT NULL, themes TEXT NOT NULL, rating INTEGER NOT NULL, grade TEXT NOT NULL, tried TEXT NOT NULL);
INSERT INTO tries VALUES ('tilt ......./......./......./......./......./..GG.../..CC... turn=coral tilts=gold', 'tilt ......./......./......./......./......./..GG.../..CC... turn=coral tilts=gold', 2, '25', 'A double threat,A forced reply', 1100, 'failed', '2027-01-04T10:00:00+00:00');
CREATE TABLE results (id TEXT PRIMARY KEY, time TEXT NOT NULL, task TEXT NOT NULL, position TEXT NOT NULL, moves TEXT NOT NULL, answer TEXT NOT NULL, hints INTEGER NOT NULL, saw_solution INTEGER NOT NULL, outcome TEXT NOT NULL);
INSERT INTO results VALUES ('3123456789abcdef-0', '2027-01-04T10:00:00+00:00', 'Practice, rated 1100', 'tilt ......./......./......./......./......./..GG.../..CC... turn=coral tilts=gold', '7', '', 1, 0, 'failed');
