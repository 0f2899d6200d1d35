PRAGMA journal_mode = wal;
PRAGMA user_version = 2;
BEGIN TRANSACTION;
CREATE TABLE acts (
            game INTEGER, place INTEGER, number INTEGER, kind TEXT, seat INTEGER, text TEXT,
            at INTEGER, PRIMARY KEY (game, place)
        ) WITHOUT ROWID;
CREATE TABLE folder (id TEXT NOT NULL);
INSERT INTO "folder" VALUES('ad349c78aa01e579');
CREATE TABLE games (
            id INTEGER PRIMARY KEY, station TEXT NOT NULL, code TEXT NOT NULL,
            private INTEGER NOT NULL, round INTEGER NOT NULL, seats TEXT NOT NULL,
            record TEXT NOT NULL
        , taken_back INTEGER NOT NULL DEFAULT 0);
INSERT INTO "games" VALUES(1,'','7cbe69d0b6e8d0d6-29731-VTCYSN-1',1,0,'[]','["colony",{"size":2,"players":2,"clock":""},["bob #2","ann"],"",[["move",0,"a1",143],["move",1,"b1",151],["move",0,"a1",152]],["the last colony standing",0,false,[],"last_in",[]],"2027-01-02",""]',0);
CREATE TABLE holders (game INTEGER, player TEXT, PRIMARY KEY (game, player)) WITHOUT ROWID;
CREATE TABLE past (
            game INTEGER PRIMARY KEY, public INTEGER NOT NULL, date TEXT NOT NULL,
            title TEXT NOT NULL, players TEXT NOT NULL, result TEXT NOT NULL, words TEXT NOT NULL
        );
INSERT INTO "past" VALUES(1,0,'2027-01-02','Colony','bob #2
ann','bob #2 wins: the last colony standing','2027-01-02 colony bob #2
ann bob #2 wins: the last colony standing');
CREATE TABLE players (
            folded TEXT PRIMARY KEY, name TEXT NOT NULL, key TEXT NOT NULL UNIQUE
        ) WITHOUT ROWID;
CREATE TABLE results (
            name TEXT, game TEXT, public INTEGER, won INTEGER, drawn INTEGER, lost INTEGER, points REAL NOT NULL DEFAULT 0, day TEXT NOT NULL DEFAULT '', day_points REAL NOT NULL DEFAULT 0, mu REAL, sigma REAL,
            PRIMARY KEY (name, game, public)
        ) WITHOUT ROWID;
CREATE TABLE solo (
            name TEXT, category TEXT, public INTEGER, board TEXT, played INTEGER, won INTEGER,
            streak INTEGER, best_streak INTEGER, timed INTEGER, milliseconds INTEGER,
            PRIMARY KEY (name, category, public)
        ) WITHOUT ROWID;
CREATE TABLE stations (station TEXT PRIMARY KEY, alive REAL, password TEXT);
CREATE TABLE times (board TEXT, public INTEGER, milliseconds INTEGER, name TEXT, date TEXT, category TEXT);
CREATE TABLE tournaments (
            id INTEGER PRIMARY KEY, station TEXT NOT NULL, state TEXT NOT NULL, shown TEXT
        );
CREATE TABLE unfinished (
            game INTEGER PRIMARY KEY, station TEXT NOT NULL, at INTEGER NOT NULL, since REAL
        );
CREATE TABLE unpinned (seat TEXT PRIMARY KEY, key TEXT NOT NULL) WITHOUT ROWID;
CREATE INDEX games_by_table ON games (station, code);
CREATE INDEX holders_by_player ON holders (player);
CREATE INDEX times_by_category ON times (category, public, milliseconds)
        ;
COMMIT;
