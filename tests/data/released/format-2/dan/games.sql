PRAGMA journal_mode = wal;
PRAGMA user_version = 2;
BEGIN TRANSACTION;
CREATE TABLE acts (
            game INTEGER, place INTEGER, number INTEGER, kind TEXT, seat INTEGER, text TEXT,
            at INTEGER, PRIMARY KEY (game, place)
        ) WITHOUT ROWID;
INSERT INTO "acts" VALUES(6,0,1,'move',0,'fa1',173);
INSERT INTO "acts" VALUES(7,0,1,'move',0,'a1',5);
INSERT INTO "acts" VALUES(7,1,1,'move',1,'d1',413);
INSERT INTO "acts" VALUES(8,0,1,'move',0,'10-14',134);
INSERT INTO "acts" VALUES(8,1,2,'move',1,'23-19',135);
CREATE TABLE folder (id TEXT NOT NULL);
INSERT INTO "folder" VALUES('8cd7d888b4ddf6e6');
CREATE TABLE games (
            id INTEGER PRIMARY KEY, station TEXT NOT NULL, code TEXT NOT NULL,
            private INTEGER NOT NULL, round INTEGER NOT NULL, seats TEXT NOT NULL,
            record TEXT NOT NULL
        , taken_back INTEGER NOT NULL DEFAULT 0);
INSERT INTO "games" VALUES(1,'local-12c19f2854f2','D9EMER',0,1,'[["507fad79d616b864e6c586d00375baa9938c200f9e6a7bb0ecf57e8a246355b9",0,false,false,"","",null,false]]','["mines",{"size":"5x5","mines":4,"players":1,"no_guess":true,"sudden_death":false,"open_boards":false},["dan"],"e1 a1 a5 b3 c2",[["move",0,"a1",142]],["a mine went off",null,false,[],"mine",[]],"2027-01-02",""]',0);
INSERT INTO "games" VALUES(2,'local-d57b8491b737','5QEXCS',0,1,'[["e39715858ca427256b3e3c16dd0a7e7b846e1d337d9f2f3f07a0b651185017ab",2,false,false,"","",null,false]]','["mines",{"size":"5x5","mines":4,"players":1,"no_guess":true,"sudden_death":false,"open_boards":false},["dan"],"e3 a1 a2 a4 c2",[["move",0,"fa1",135],["move",0,"fa2",136],["move",0,"fa4",137],["move",0,"fc2",138],["move",0,"finish",1536]],["cleared in 1.40 s",0,false,[[0,1401]],"cleared",[1]],"2027-01-02",""]',0);
INSERT INTO "games" VALUES(3,'local-652c5db6870e','27865G',0,1,'[["1e06160a249f077ba7cd5f34faa9219707fef7db74669040dba9a755af90a90a",2,false,false,"","",null,false]]','["mines",{"size":"5x5","mines":4,"players":1,"no_guess":true,"sudden_death":false,"open_boards":false},["dan"],"a2 c1 c2 c3 e3",[["move",0,"fc1",136],["move",0,"fc2",137],["move",0,"fc3",138],["move",0,"fe3",139],["move",0,"finish",1629]],["cleared in 1.49 s",0,false,[[0,1493]],"cleared",[1]],"2027-01-02",""]',0);
INSERT INTO "games" VALUES(4,'local-29fb4779ed50','E2RKHG',0,1,'[["5a6974532a8bddceac6a6f51d5005c08a7e6a42e362b5b3970293485f516fe83",2,false,false,"","",null,false],["5a6974532a8bddceac6a6f51d5005c08a7e6a42e362b5b3970293485f516fe83",0,false,false,"","",null,false]]','["colony",{"size":2,"players":2,"clock":""},["Red","Blue"],"",[["move",0,"a1",116],["move",1,"b1",117],["move",0,"a1",117]],["the last colony standing",0,false,[],"last_in",[]],"2027-01-02",""]',0);
INSERT INTO "games" VALUES(5,'local-dbec6ed3ff26','ER3Y7P',0,1,'[["dcb238f3074d0a8731f486493c40dfa4c0597e94a34c5adec2b7fafe129c6826",0,false,false,"","",null,false],["47d7378bd98490ab4480541b01d5f52633cb19fb2e5d87ef2fc878692a5000f6",2,true,false,"","",null,false]]','["checkers",{"clock":"","optional_capture":false,"fen":"","play_on":false},["dan","CPU 1"],"",[["move",0,"11-15",123],["move",1,"22-17",532],["retire",0,"resigned",561]],["Black resigned",1,false,[],"resigned",[]],"2027-01-02",""]',0);
INSERT INTO "games" VALUES(6,'local-398cdade6097','MHNTYB',0,1,'[["263b7d7ea864888d5dcbd3c154d151ba2c984611b2e313d02d23d9d3eb21ee82",0,false,true,"","",null,false]]','["mines",{"size":"5x5","mines":4,"players":1,"no_guess":true,"sudden_death":false,"open_boards":false},["dan"],"a3 a1 c3 d3 e3",[],null,"2027-01-02",""]',0);
INSERT INTO "games" VALUES(7,'local-97493a4626a4','4ZU4HJ',0,1,'[["5a9bf05fc950c3ce3fbdee52e90542888828abd437cf7e22c36d3a171f5526bf",0,false,true,"","",null,false],["141792f974e01f529767a74bb0a4296be105b2e1cea53f0c5adc2f6e735b3cf7",0,true,true,"","",null,false]]','["colony",{"size":4,"players":2,"clock":""},["dan","CPU 2"],"",[],null,"2027-01-02",""]',0);
INSERT INTO "games" VALUES(8,'local-025834315126','32UPME',0,2,'[["0884809a81552a46aac3cafc912dd07917219b2abbbf3db1932d2250c4b40f2c",0,false,true,"","",null,false],["0884809a81552a46aac3cafc912dd07917219b2abbbf3db1932d2250c4b40f2c",0,false,true,"","",null,false]]','["checkers",{"clock":"","optional_capture":false,"fen":"","play_on":false},["Black","White"],"",[],null,"2027-01-02",""]',1);
CREATE TABLE holders (game INTEGER, player TEXT, PRIMARY KEY (game, player)) WITHOUT ROWID;
CREATE TABLE past (
            game INTEGER PRIMARY KEY, public INTEGER NOT NULL, date TEXT NOT NULL,
            title TEXT NOT NULL, players TEXT NOT NULL, result TEXT NOT NULL, words TEXT NOT NULL
        );
INSERT INTO "past" VALUES(1,0,'2027-01-02','Minesweeper','dan','Game over: a mine went off','2027-01-02 minesweeper dan game over: a mine went off');
INSERT INTO "past" VALUES(2,0,'2027-01-02','Minesweeper','dan','dan wins: cleared in 1.40 s','2027-01-02 minesweeper dan dan wins: cleared in 1.40 s');
INSERT INTO "past" VALUES(3,0,'2027-01-02','Minesweeper','dan','dan wins: cleared in 1.49 s','2027-01-02 minesweeper dan dan wins: cleared in 1.49 s');
INSERT INTO "past" VALUES(4,0,'2027-01-02','Colony','Red
Blue','Red wins: the last colony standing','2027-01-02 colony red
blue red wins: the last colony standing');
INSERT INTO "past" VALUES(5,0,'2027-01-02','Checkers','dan
CPU 1','CPU 1 wins: Black resigned','2027-01-02 checkers dan
cpu 1 cpu 1 wins: black resigned');
CREATE TABLE players (
            folded TEXT PRIMARY KEY, name TEXT NOT NULL, key TEXT NOT NULL UNIQUE
        ) WITHOUT ROWID;
CREATE TABLE results (
            name TEXT, game TEXT, public INTEGER, won INTEGER, drawn INTEGER, lost INTEGER, points REAL NOT NULL DEFAULT 0, day TEXT NOT NULL DEFAULT '', day_points REAL NOT NULL DEFAULT 0, mu REAL, sigma REAL,
            PRIMARY KEY (name, game, public)
        ) WITHOUT ROWID;
INSERT INTO "results" VALUES('CPU 1','checkers',0,1,0,0,1.0,'2027-01-02',1.0,NULL,NULL);
INSERT INTO "results" VALUES('dan','checkers',0,0,0,1,0.0,'2027-01-02',0.0,NULL,NULL);
INSERT INTO "results" VALUES('dan','mines',0,2,0,1,2.0,'2027-01-02',2.0,NULL,NULL);
CREATE TABLE solo (
            name TEXT, category TEXT, public INTEGER, board TEXT, played INTEGER, won INTEGER,
            streak INTEGER, best_streak INTEGER, timed INTEGER, milliseconds INTEGER,
            PRIMARY KEY (name, category, public)
        ) WITHOUT ROWID;
INSERT INTO "solo" VALUES('dan','mines mines=4 no_guess=True players=1 size=5x5',0,'Minesweeper 5x5/4, no guess',3,2,2,2,2,2894);
CREATE TABLE stations (station TEXT PRIMARY KEY, alive REAL, password TEXT);
INSERT INTO "stations" VALUES('local-d57b8491b737',1.05161156506280240138e+05,NULL);
INSERT INTO "stations" VALUES('local-652c5db6870e',1.447359107924537675e+05,NULL);
CREATE TABLE times (board TEXT, public INTEGER, milliseconds INTEGER, name TEXT, date TEXT, category TEXT);
INSERT INTO "times" VALUES('Minesweeper 5x5/4, no guess',0,1401,'dan','2027-01-02','mines mines=4 no_guess=True players=1 size=5x5');
INSERT INTO "times" VALUES('Minesweeper 5x5/4, no guess',0,1493,'dan','2027-01-02','mines mines=4 no_guess=True players=1 size=5x5');
CREATE TABLE tournaments (
            id INTEGER PRIMARY KEY, station TEXT NOT NULL, state TEXT NOT NULL, shown TEXT
        );
CREATE TABLE unfinished (
            game INTEGER PRIMARY KEY, station TEXT NOT NULL, at INTEGER NOT NULL, since REAL
        );
INSERT INTO "unfinished" VALUES(6,'local-398cdade6097',203,NULL);
INSERT INTO "unfinished" VALUES(7,'local-97493a4626a4',423,NULL);
INSERT INTO "unfinished" VALUES(8,'local-025834315126',136,NULL);
CREATE TABLE unpinned (seat TEXT PRIMARY KEY, key TEXT NOT NULL) WITHOUT ROWID;
CREATE INDEX games_by_table ON games (station, code);
CREATE INDEX holders_by_player ON holders (player);
CREATE INDEX times_by_category ON times (category, public, milliseconds)
        ;
COMMIT;
