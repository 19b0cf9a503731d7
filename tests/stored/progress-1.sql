-- A progress file as schema version 1 writes it. Every later release must open it: never edit it.
PRAGMA application_id = 1412712244;
PRAGMA user_version = 1;
CREATE TABLE stars (opponent TEXT PRIMARY KEY, clean INTEGER NOT NULL);
CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL);
INSERT INTO stars VALUES ('robo', 1), ('owl', 0);
INSERT INTO settings VALUES ('tilt_preview', 'off');
