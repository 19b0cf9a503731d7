-- A progress file as schema version 3 writes it. Every later release must open it: never edit it.
PRAGMA application_id = 1412712244;
PRAGMA user_version = 3;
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
