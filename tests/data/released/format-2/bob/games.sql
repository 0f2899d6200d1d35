PRAGMA journal_mode = wal;
PRAGMA user_version = 2;
BEGIN TRANSACTION;
CREATE TABLE acts (
            game INTEGER, place INTEGER, number INTEGER, kind TEXT, seat INTEGER, text TEXT,
            at INTEGER, PRIMARY KEY (game, place)
        ) WITHOUT ROWID;
CREATE TABLE folder (id TEXT NOT NULL);
INSERT INTO "folder" VALUES('5bd131ef3b44cb25');
CREATE TABLE games (
            id INTEGER PRIMARY KEY, station TEXT NOT NULL, code TEXT NOT NULL,
            private INTEGER NOT NULL, round INTEGER NOT NULL, seats TEXT NOT NULL,
            record TEXT NOT NULL
        , taken_back INTEGER NOT NULL DEFAULT 0);
INSERT INTO "games" VALUES(1,'','7cbe69d0b6e8d0d6-29731-T8AFD3-1',1,0,'[]','["checkers",{"clock":"","optional_capture":false,"fen":"","play_on":false},["ann","bob"],"",[["move",0,"11-15",201],["move",1,"22-18",202],["move",0,"15x22",203],["move",1,"25x18",205],["retire",1,"resigned",236]],["White resigned",0,false,[],"resigned",[]],"2027-01-02",""]',0);
INSERT INTO "games" VALUES(2,'','7cbe69d0b6e8d0d6-29731-DFNDCS-1',1,0,'[]','["colony",{"size":2,"players":2,"clock":""},["ann","bob"],"",[["move",0,"a1",143],["move",1,"b1",151],["move",0,"a1",152]],["the last colony standing",0,false,[],"last_in",[]],"2027-01-02",""]',0);
INSERT INTO "games" VALUES(3,'','7cbe69d0b6e8d0d6-29731-2D8NHQ-1',1,0,'[]','["mines",{"size":"6x6","mines":7,"players":3,"no_guess":true,"sudden_death":false,"open_boards":false},["ann","bob","cat"],"f1 a1 b1 b6 c3 d1 d2 d4",[["tick",0,"",3000],["move",1,"fa1",3380],["move",1,"fb1",3382],["move",1,"fb6",3383],["move",1,"fc3",3384],["move",1,"fd1",3387],["move",1,"fd2",3394],["move",1,"fd4",3395],["move",1,"finish",4936],["move",2,"fa1",5092],["move",2,"fb1",5093],["move",2,"fb6",5095],["move",2,"fc3",5096],["move",2,"fd1",5096],["move",2,"fd2",5098],["move",2,"fd4",5099],["move",2,"finish",6837],["move",0,"fa1",6954],["move",0,"fb1",6955],["move",0,"fb6",6955],["move",0,"fc3",6956],["move",0,"fd1",6956],["move",0,"fd2",6957],["move",0,"fd4",6957],["move",0,"finish",8926]],["cleared in 1.94 s",1,false,[[1,1936],[2,3837],[0,5926]],"cleared",[3,1,2]],"2027-01-02",""]',0);
INSERT INTO "games" VALUES(4,'','7cbe69d0b6e8d0d6-29731-BHPTDT-1',1,0,'[]','["colony",{"size":2,"players":2,"clock":"5+3"},["cat","bob"],"",[["move",0,"a1",157],["move",1,"b1",159],["move",0,"a1",159]],["the last colony standing",0,false,[],"last_in",[]],"2027-01-02","Round 1 of 1"]',0);
INSERT INTO "games" VALUES(5,'','7cbe69d0b6e8d0d6-29731-EFPHUX-1',1,0,'[]','["checkers",{"clock":"5+3","optional_capture":false,"fen":"","play_on":false},["bob","ann"],"",[["retire",1,"resigned",51]],["White resigned",0,false,[],"resigned",[]],"2027-01-02","Round 1 of 3"]',0);
INSERT INTO "games" VALUES(6,'','7cbe69d0b6e8d0d6-29731-TY4TSW-1',1,0,'[]','["checkers",{"clock":"5+3","optional_capture":false,"fen":"","play_on":false},["CPU 1","bob"],"",[["retire",1,"resigned",137]],["White resigned",0,false,[],"resigned",[]],"2027-01-02","Round 2 of 3"]',0);
CREATE TABLE holders (game INTEGER, player TEXT, PRIMARY KEY (game, player)) WITHOUT ROWID;
CREATE TABLE past (
            game INTEGER PRIMARY KEY, public INTEGER NOT NULL, date TEXT NOT NULL,
            title TEXT NOT NULL, players TEXT NOT NULL, result TEXT NOT NULL, words TEXT NOT NULL
        );
INSERT INTO "past" VALUES(1,0,'2027-01-02','Checkers','ann
bob','ann wins: White resigned','2027-01-02 checkers ann
bob ann wins: white resigned');
INSERT INTO "past" VALUES(2,0,'2027-01-02','Colony','ann
bob','ann wins: the last colony standing','2027-01-02 colony ann
bob ann wins: the last colony standing');
INSERT INTO "past" VALUES(3,0,'2027-01-02','Minesweeper','ann
bob
cat','bob wins: cleared in 1.94 s','2027-01-02 minesweeper ann
bob
cat bob wins: cleared in 1.94 s');
INSERT INTO "past" VALUES(4,0,'2027-01-02','Colony','cat
bob','cat wins: the last colony standing','2027-01-02 colony cat
bob cat wins: the last colony standing');
INSERT INTO "past" VALUES(5,0,'2027-01-02','Checkers','bob
ann','bob wins: White resigned','2027-01-02 checkers bob
ann bob wins: white resigned');
INSERT INTO "past" VALUES(6,0,'2027-01-02','Checkers','CPU 1
bob','CPU 1 wins: White resigned','2027-01-02 checkers cpu 1
bob cpu 1 wins: white resigned');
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
INSERT INTO "tournaments" VALUES(1,'7cbe69d0b6e8d0d6-29731-1','','["tournament",1,"colony",{"size":2,"players":2,"clock":"5+3"},"ann","over",false,null,1,[["cat",1,2,0.0,"in"],["bob",2,0,0.0,"in"]],[[["BHPTDT",[0,1],[2,0],false]]],[]]');
CREATE TABLE unfinished (
            game INTEGER PRIMARY KEY, station TEXT NOT NULL, at INTEGER NOT NULL, since REAL
        );
CREATE TABLE unpinned (seat TEXT PRIMARY KEY, key TEXT NOT NULL) WITHOUT ROWID;
CREATE INDEX games_by_table ON games (station, code);
CREATE INDEX holders_by_player ON holders (player);
CREATE INDEX times_by_category ON times (category, public, milliseconds)
        ;
COMMIT;
