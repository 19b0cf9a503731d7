-- A progress file as schema version 2 writes it. Every later release must open it: never edit it.
PRAGMA application_id = 1412712244;
PRAGMA user_version = 2;
CREATE TABLE stars (opponent TEXT PRIMARY KEY, clean INTEGER NOT NULL);
CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL);
CREATE TABLE puzzles (day TEXT, number INTEGER, mark INTEGER NOT NULL, marked_on TEXT NOT NULL, PRIMARY KEY (day, number));
CREATE TABLE lessons (lesson TEXT PRIMARY KEY, steps_done INTEGER NOT NULL);
INSERT INTO stars VALUES ('robo', 1), ('owl', 0);
INSERT INTO settings VALUES ('tilt_preview', 'off');
INSERT INTO puzzles VALUES ('2027-01-01', 0, 4, '2027-01-01'), ('2027-01-01', 3, 2, '2027-01-05');
INSERT INTO lessons VALUES ('gaps', 2);
