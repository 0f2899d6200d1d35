PRAGMA journal_mode = wal;
PRAGMA user_version = 1;
BEGIN TRANSACTION;
CREATE TABLE acts (
    game INTEGER, place INTEGER, number INTEGER, kind TEXT, seat INTEGER, text TEXT, at INTEGER,
    PRIMARY KEY (game, place)
) WITHOUT ROWID;
INSERT INTO "acts" VALUES(9,0,1,'move',0,'fa2',5);
INSERT INTO "acts" VALUES(9,1,0,'tick',0,'',7);
CREATE TABLE folder (id TEXT NOT NULL);
INSERT INTO "folder" VALUES('35b1bb94497e6cd6');
CREATE TABLE games (
    id INTEGER PRIMARY KEY, station TEXT NOT NULL, code TEXT NOT NULL, private INTEGER NOT NULL,
    round INTEGER NOT NULL, seats TEXT NOT NULL, record TEXT NOT NULL
);
INSERT INTO "games" VALUES(1,'local-a63fee27c971','NAE6EG',0,1,'[["f4fdadd40bb314f5c4ed15a98ea919f2ba6a13d2d09a7fbbdc21fdad10cd3f1d",2]]','["mines",{"size":"5x5","mines":4,"players":1,"no_guess":true,"sudden_death":false,"open_boards":false},["bob"],"c4 a1 c2 d2 e1",[["move",0,"fa1",3],["move",0,"fc2",2303],["move",0,"fd2",2305],["move",0,"fe1",2305],["move",0,"finish",2306]],["cleared in 2.3 s",0,false,[[0,2303]]],"2027-01-02",""]');
INSERT INTO "games" VALUES(2,'','02aea908d324e62a-29731-E4Q6KB-1',1,0,'[]','["checkers",{"clock":"","optional_capture":false,"fen":"","play_on":false},["ann","bob"],"",[["move",0,"11-15",4],["move",1,"22-18",6],["move",0,"15x22",7],["move",1,"25x18",8],["move",0,"12-16",9],["retire",1,"resigned",10]],["White resigned",0,false,[]],"2027-01-02",""]');
INSERT INTO "games" VALUES(3,'','02aea908d324e62a-29731-437E8H-1',1,0,'[]','["checkers",{"clock":"","optional_capture":false,"fen":"","play_on":false},["ann","bob"],"",[["move",0,"9-13",5],["move",1,"24-20",6],["draw",0,"",8]],["by agreement",null,true,[]],"2027-01-02",""]');
INSERT INTO "games" VALUES(4,'','02aea908d324e62a-29731-79BV23-1',1,0,'[]','["colony",{"size":2,"players":2,"clock":""},["ann","bob"],"",[["move",0,"a1",4],["move",1,"b1",5],["move",0,"a1",6]],["the last colony standing",0,false,[]],"2027-01-02",""]');
INSERT INTO "games" VALUES(5,'','02aea908d324e62a-29731-83N7MC-1',1,0,'[]','["checkers",{"clock":"","optional_capture":false,"fen":"B:W22:B14","play_on":false},["ann","bob"],"",[["move",0,"14-18",5],["move",1,"22x15",6]],["Black has no pieces left",1,false,[]],"2027-01-02",""]');
INSERT INTO "games" VALUES(6,'','02aea908d324e62a-29731-ZABGG9-1',1,0,'[]','["mines",{"size":"6x6","mines":7,"players":2,"no_guess":true,"sudden_death":false,"open_boards":false},["ann","bob"],"e4 a2 a3 b2 c1 c3 e1 e6",[["tick",0,"",3000],["move",1,"fa2",3608],["move",1,"fa3",5610],["move",0,"fa2",5617],["move",1,"fb2",5617],["move",1,"fc1",5618],["move",1,"fc3",5619],["move",1,"fe1",5620],["move",1,"fe6",5620],["move",1,"finish",5621],["move",0,"fa3",7012],["move",0,"fb2",7018],["move",0,"fc1",7018],["move",0,"fc3",7019],["move",0,"fe1",7019],["move",0,"fe6",7020],["move",0,"finish",7020]],["cleared in 2.6 s",1,false,[[1,2621],[0,4020]]],"2027-01-02",""]');
INSERT INTO "games" VALUES(7,'','02aea908d324e62a-29731-AMU5MT-1',1,0,'[]','["mines",{"size":"6x6","mines":7,"players":2,"no_guess":true,"sudden_death":false,"open_boards":false},["ann","bob"],"d1 a1 a6 b3 e4 e5 f1 f4",[["tick",0,"",3000],["move",0,"fa1",3616],["move",0,"fa6",4117],["move",0,"fb3",4120],["move",0,"fe4",4121],["move",0,"fe5",4121],["move",0,"ff1",4121],["move",0,"ff4",4122],["move",0,"finish",4122],["retire",1,"resigned",4518]],["cleared in 1.1 s",0,false,[[0,1122]]],"2027-01-02",""]');
INSERT INTO "games" VALUES(8,'','02aea908d324e62a-29731-EEBMYH-1',1,0,'[]','["mines",{"size":"6x6","mines":7,"players":2,"no_guess":true,"sudden_death":true,"open_boards":false},["ann","bob"],"a2 c1 c5 c6 d2 d4 e3 f4",[["tick",0,"",3000],["move",0,"c1",3615],["move",1,"c1",4116]],["the most cells opened",0,false,[]],"2027-01-02",""]');
INSERT INTO "games" VALUES(9,'local-72a8a91e777b','ZVCE4Y',0,1,'[["845d026a9fdb39691a421e0c4682b400b7e02f93a5c3eae0f0cb885b4b3ac299",0]]','["mines",{"size":"6x6","mines":7,"players":1,"no_guess":true,"sudden_death":false,"open_boards":false},["bob"],"e6 a2 b3 b4 c3 c4 d3 d4",[],null,"2027-01-02",""]');
CREATE TABLE past (
    game INTEGER PRIMARY KEY, public INTEGER NOT NULL, date TEXT NOT NULL, title TEXT NOT NULL,
    players TEXT NOT NULL, result TEXT NOT NULL, words TEXT NOT NULL
);
INSERT INTO "past" VALUES(1,0,'2027-01-02','Minesweeper','bob','bob wins: cleared in 2.3 s','2027-01-02 minesweeper bob bob wins: cleared in 2.3 s');
INSERT INTO "past" VALUES(2,0,'2027-01-02','Checkers','ann
bob','ann wins: White resigned','2027-01-02 checkers ann
bob ann wins: white resigned');
INSERT INTO "past" VALUES(3,0,'2027-01-02','Checkers','ann
bob','Drawn: by agreement','2027-01-02 checkers ann
bob drawn: by agreement');
INSERT INTO "past" VALUES(4,0,'2027-01-02','Colony','ann
bob','ann wins: the last colony standing','2027-01-02 colony ann
bob ann wins: the last colony standing');
INSERT INTO "past" VALUES(5,0,'2027-01-02','Checkers','ann
bob','bob wins: Black has no pieces left','2027-01-02 checkers ann
bob bob wins: black has no pieces left');
INSERT INTO "past" VALUES(6,0,'2027-01-02','Minesweeper','ann
bob','bob wins: cleared in 2.6 s','2027-01-02 minesweeper ann
bob bob wins: cleared in 2.6 s');
INSERT INTO "past" VALUES(7,0,'2027-01-02','Minesweeper','ann
bob','ann wins: cleared in 1.1 s','2027-01-02 minesweeper ann
bob ann wins: cleared in 1.1 s');
INSERT INTO "past" VALUES(8,0,'2027-01-02','Minesweeper','ann
bob','ann wins: the most cells opened','2027-01-02 minesweeper ann
bob ann wins: the most cells opened');
CREATE TABLE results (
    name TEXT, game TEXT, public INTEGER, won INTEGER, drawn INTEGER, lost INTEGER,
    PRIMARY KEY (name, game, public)
) WITHOUT ROWID;
INSERT INTO "results" VALUES('bob','Minesweeper',0,1,0,0);
CREATE TABLE times (board TEXT, public INTEGER, milliseconds INTEGER, name TEXT, date TEXT);
INSERT INTO "times" VALUES('Minesweeper 5x5/4, no guess',0,2303,'bob','2027-01-02');
CREATE INDEX games_by_table ON games (station, code);
CREATE INDEX times_by_board ON times (board, public, milliseconds);
COMMIT;
