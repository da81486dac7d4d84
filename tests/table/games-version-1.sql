-- A dump of format 1. Later versions must still open it, so it never changes.
PRAGMA user_version = 1;
BEGIN TRANSACTION;
CREATE TABLE events (
    match INTEGER NOT NULL REFERENCES games ON DELETE CASCADE, number INTEGER NOT NULL,
    kind TEXT NOT NULL, data TEXT NOT NULL, PRIMARY KEY (match, number)) WITHOUT ROWID;
INSERT INTO "events" VALUES(1,0,'started','{"at": "2026-12-25T04:15:29Z", "setup": {"game": "cafe-international", "players": ["red", "blue"], "options": {"rules": "simple", "two_guests": false, "must_score": false, "joker_gender": false, "joker_one_nation": false, "always_double": false, "shrink_per_table": false, "costly_joker": false, "last_resort": false}, "names": {}, "secret": false, "hints": [], "edition": null, "box": {}, "zones": {}, "zones_in_pixels": false}}');
INSERT INTO "events" VALUES(1,1,'played','{"step": "seat", "player": "red", "guests": [["r0c3", "joker-m"]]}');
INSERT INTO "events" VALUES(1,2,'played','{"step": "bar", "player": "blue", "tile": "ES-w", "stool": "r4c4"}');
INSERT INTO "events" VALUES(1,3,'played','{"step": "swap", "player": "red", "chair": "r0c3", "tile": "IT-m"}');
INSERT INTO "events" VALUES(1,4,'played','{"step": "pass", "player": "blue"}');
INSERT INTO "events" VALUES(1,5,'allowed','{"kind": "pass"}');
INSERT INTO "events" VALUES(1,6,'played','{"step": "pass", "player": "red"}');
INSERT INTO "events" VALUES(1,7,'ended','{}');
INSERT INTO "events" VALUES(1,8,'played','{"step": "hands-seen", "hands": [["blue", []], ["red", ["joker-m"]]]}');
INSERT INTO "events" VALUES(2,0,'started','{"at": "2026-12-25T04:15:29Z", "setup": {"game": "savannah-cafe", "players": ["red", "blue"], "options": {"memory": false, "short_deck": false}, "names": {}, "secret": false, "hints": [], "edition": "savannah-cafe", "box": {}, "zones": {"discards": [[1.1, 0.0], [1.4, 0.0], [1.4, 0.5], [1.1, 0.5]]}, "zones_in_pixels": false}}');
INSERT INTO "events" VALUES(2,1,'played','{"step": "play", "player": "red", "card": "lion-1", "pawn": {"colour": "red", "animal": "lion"}, "to": 3}');
INSERT INTO "events" VALUES(2,2,'amended','{"step": 0, "replaces": 1, "steps": [{"step": "play", "player": "red", "card": "lion-1-4", "pawn": {"colour": "red", "animal": "lion"}, "to": 4}]}');
INSERT INTO "events" VALUES(2,3,'asked','{"step": 1, "words": {"text": "Did {player} graze?", "gaps": {"player": {"player": "blue"}}}, "place": "discards", "choices": [{"step": "play", "player": "blue", "card": "gazelle-0", "pawn": null, "to": 0}, {"step": "play", "player": "blue", "card": "hippo-roar", "pawn": null, "to": 0}]}');
CREATE TABLE games (
    id INTEGER PRIMARY KEY AUTOINCREMENT, ended INTEGER NOT NULL, summary TEXT NOT NULL, draft TEXT NOT NULL);
INSERT INTO "games" VALUES(1,1,'{"id": 1, "game": "cafe-international", "started": "2026-12-25T04:15:29Z", "names": {"red": "Red", "blue": "Blue"}, "moves": 5, "ended": true, "winners": ["blue"], "scores": {"red": -5, "blue": 1}}','[]');
INSERT INTO "games" VALUES(2,0,'{"id": 2, "game": "savannah-cafe", "started": "2026-12-25T04:15:29Z", "names": {"red": "Red", "blue": "Blue"}, "moves": 2, "ended": false, "winners": [], "scores": null}','[{"step": "play", "player": "blue", "card": "gazelle-0", "pawn": null, "to": 0}]');
CREATE TABLE notes (key TEXT PRIMARY KEY, value TEXT NOT NULL);
INSERT INTO "notes" VALUES('setup of cafe-international','{"game": "cafe-international", "players": ["red", "blue"], "options": {"rules": "simple", "two_guests": false, "must_score": false, "joker_gender": false, "joker_one_nation": false, "always_double": false, "shrink_per_table": false, "costly_joker": false, "last_resort": false}, "names": {}, "secret": false, "hints": [], "edition": null, "box": {}, "zones": {}, "zones_in_pixels": false}');
INSERT INTO "notes" VALUES('setup of savannah-cafe','{"game": "savannah-cafe", "players": ["red", "blue"], "options": {"memory": false, "short_deck": false}, "names": {}, "secret": false, "hints": [], "edition": "savannah-cafe", "box": {}, "zones": {"discards": [[1.1, 0.0], [1.4, 0.0], [1.4, 0.5], [1.1, 0.5]]}, "zones_in_pixels": false}');
INSERT INTO "notes" VALUES('latest game','"savannah-cafe"');
INSERT INTO "notes" VALUES('bookmark','[11, 2]');
CREATE TABLE scores (
    match INTEGER NOT NULL REFERENCES games ON DELETE CASCADE, game TEXT NOT NULL,
    name TEXT NOT NULL, score INTEGER NOT NULL);
INSERT INTO "scores" VALUES(1,'cafe-international','Red',-5);
INSERT INTO "scores" VALUES(1,'cafe-international','Blue',1);
CREATE TABLE tallies (
    game TEXT NOT NULL, name TEXT NOT NULL, rival TEXT NOT NULL, played INTEGER NOT NULL, won INTEGER NOT NULL,
    PRIMARY KEY (game, name, rival));
INSERT INTO "tallies" VALUES('cafe-international','Red','',1,0);
INSERT INTO "tallies" VALUES('cafe-international','Red','Blue',1,0);
INSERT INTO "tallies" VALUES('cafe-international','Blue','',1,1);
INSERT INTO "tallies" VALUES('cafe-international','Blue','Red',1,1);
CREATE INDEX games_by_end ON games (ended, id);
CREATE INDEX scores_by_match ON scores (match);
CREATE INDEX scores_by_name ON scores (game, name, score);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('games',2);
COMMIT;
