-- A journal as format 1 wrote it: a finished and an unfinished game of each kind. Never edit it.
PRAGMA user_version = 1;
BEGIN TRANSACTION;
CREATE TABLE acts (
    game INTEGER, place INTEGER, number INTEGER, kind TEXT, seat INTEGER, text TEXT, at INTEGER,
    PRIMARY KEY (game, place)
) WITHOUT ROWID;
INSERT INTO "acts" VALUES(2,0,1,'move',0,'11-15',4000);
INSERT INTO "acts" VALUES(2,1,1,'move',1,'22-18',6000);
INSERT INTO "acts" VALUES(4,0,1,'move',0,'a1',4000);
INSERT INTO "acts" VALUES(4,1,1,'move',1,'c3',6000);
INSERT INTO "acts" VALUES(6,0,0,'tick',0,'',3000);
INSERT INTO "acts" VALUES(6,1,1,'move',0,'fb4',4000);
INSERT INTO "acts" VALUES(6,2,1,'move',1,'b4',5000);
CREATE TABLE folder (id TEXT NOT NULL);
INSERT INTO "folder" VALUES('047e57f6426e7141');
CREATE TABLE games (
    id INTEGER PRIMARY KEY, station TEXT NOT NULL, code TEXT NOT NULL, private INTEGER NOT NULL,
    round INTEGER NOT NULL, seats TEXT NOT NULL, record TEXT NOT NULL
);
INSERT INTO "games" VALUES(1,'9700','622PKE',0,1,'[["bcd87bf256f81e726d3b721405c2f1facdc396f4478d147f8a8223f1af2672ef",2],["710ee0000d9b5bcfc5631c930ebcdb3673e43415239c985354115efdef290be2",0]]','["checkers",{"clock":"5+3","optional_capture":false,"fen":"","play_on":false},["ann","Zoë"],"",[["move",0,"11-15",4000],["move",1,"22-18",6000],["retire",1,"resigned",8000]],["White resigned",0,false,[]],"2027-01-02",""]');
INSERT INTO "games" VALUES(2,'9700','G22GQU',0,1,'[["f7d15cddac398af80e36e27fedebb4f08800ec34eb1d455e591220d89542d1b3",0],["d793e49284de10f4bdffe7d678afc79e265a90adf9b56baf3d1518348b6b7173",0]]','["checkers",{"clock":"5+3","optional_capture":false,"fen":"","play_on":false},["ann","Zoë"],"",[],null,"2027-01-02",""]');
INSERT INTO "games" VALUES(3,'9700','GZF7Z5',0,1,'[["c8fa95f3e16b1ae2054c93f03b31c0a16df7d097efa95cd1b12632a36d082a0a",2],["c5bf80f65d56629a0bcc7fb352581c67f39605b88f9093e56c19a06b0b447aa0",0]]','["colony",{"size":3,"players":2,"clock":""},["ann","Zoë"],"",[["move",0,"a1",4000],["move",1,"c3",6000],["retire",1,"resigned",8000]],["Blue resigned",0,false,[]],"2027-01-02",""]');
INSERT INTO "games" VALUES(4,'9700','842FD2',0,1,'[["248d3163e80bb349d0e69b8c9ce206074281043208d2f5704d456105e475f927",0],["f63d1363da03b0691a867ae818b27178bfc7737034b2af1187f7fe8c6beac0b7",0]]','["colony",{"size":3,"players":2,"clock":""},["ann","Zoë"],"",[],null,"2027-01-02",""]');
INSERT INTO "games" VALUES(5,'9700','M7KQHX',0,1,'[["37c6f2492c12f8de2aa13960b6eb0cc6cb21f1f906b361b985e9600f8d80642d",2],["87ccd54a3594d3c0589f7310fa9566fd4854635bb41f45a325902d68e3702d91",0]]','["mines",{"size":"6x6","mines":6,"players":2,"no_guess":true,"sudden_death":false,"open_boards":false},["ann","Zoë"],"e1 a3 b3 c5 d5 e3 f3",[["tick",0,"",3000],["move",0,"fa3",4000],["move",1,"a3",5000],["move",0,"a4",5000],["move",0,"a5",6000],["move",0,"c3",7000],["move",0,"c4",8000],["move",0,"c6",9000],["move",0,"d3",10000],["move",0,"d4",11000],["move",0,"d6",12000],["move",0,"e4",13000],["move",0,"e5",14000],["move",0,"e6",15000],["move",0,"f4",16000],["move",0,"f5",17000],["retire",1,"resigned",18000]],["cleared in 14.0 s",0,false,[[0,14000]]],"2027-01-02",""]');
INSERT INTO "games" VALUES(6,'9700','3479KM',0,1,'[["cd40f57a636d5bba55a5f2f62da84cd830f666a4923c000a5145c3a9a906af48",0],["26d14be0af0893c6a043592057c8c051a72b2cd590b9097ab7322b4efaaa8a1e",0]]','["mines",{"size":"6x6","mines":6,"players":2,"no_guess":true,"sudden_death":false,"open_boards":false},["ann","Zoë"],"b1 b4 c5 d2 d4 d5 f6",[],null,"2027-01-02",""]');
CREATE TABLE past (
    game INTEGER PRIMARY KEY, public INTEGER NOT NULL, date TEXT NOT NULL, title TEXT NOT NULL,
    players TEXT NOT NULL, result TEXT NOT NULL, words TEXT NOT NULL
);
INSERT INTO "past" VALUES(1,1,'2027-01-02','Checkers','ann
Zoë','ann wins: White resigned','2027-01-02 checkers ann
zoë ann wins: white resigned');
INSERT INTO "past" VALUES(3,1,'2027-01-02','Colony','ann
Zoë','ann wins: Blue resigned','2027-01-02 colony ann
zoë ann wins: blue resigned');
INSERT INTO "past" VALUES(5,1,'2027-01-02','Minesweeper','ann
Zoë','ann wins: cleared in 14.0 s','2027-01-02 minesweeper ann
zoë ann wins: cleared in 14.0 s');
CREATE TABLE results (
    name TEXT, game TEXT, public INTEGER, won INTEGER, drawn INTEGER, lost INTEGER,
    PRIMARY KEY (name, game, public)
) WITHOUT ROWID;
INSERT INTO "results" VALUES('Zoë','Checkers',1,0,0,1);
INSERT INTO "results" VALUES('Zoë','Colony',1,0,0,1);
INSERT INTO "results" VALUES('Zoë','Minesweeper',1,0,0,1);
INSERT INTO "results" VALUES('ann','Checkers',1,1,0,0);
INSERT INTO "results" VALUES('ann','Colony',1,1,0,0);
INSERT INTO "results" VALUES('ann','Minesweeper',1,1,0,0);
CREATE TABLE times (board TEXT, public INTEGER, milliseconds INTEGER, name TEXT, date TEXT);
INSERT INTO "times" VALUES('Minesweeper 6x6/6 race',1,14000,'ann','2027-01-02');
CREATE INDEX games_by_table ON games (station, code);
CREATE INDEX times_by_board ON times (board, public, milliseconds);
COMMIT;
