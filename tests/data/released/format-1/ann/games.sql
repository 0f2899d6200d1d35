PRAGMA journal_mode = wal;
PRAGMA user_version = 1;
BEGIN TRANSACTION;
CREATE TABLE acts (
    game INTEGER, place INTEGER, number INTEGER, kind TEXT, seat INTEGER, text TEXT, at INTEGER,
    PRIMARY KEY (game, place)
) WITHOUT ROWID;
INSERT INTO "acts" VALUES(11,0,1,'move',0,'10-14',9);
INSERT INTO "acts" VALUES(11,1,2,'move',1,'23-19',10);
INSERT INTO "acts" VALUES(11,2,0,'tick',0,'',14);
INSERT INTO "acts" VALUES(12,0,1,'move',0,'a1',18);
INSERT INTO "acts" VALUES(12,1,1,'move',1,'d4',424);
INSERT INTO "acts" VALUES(12,2,0,'tick',0,'',432);
INSERT INTO "acts" VALUES(13,0,1,'move',0,'11-16',10);
INSERT INTO "acts" VALUES(13,1,1,'move',1,'24-19',1012);
INSERT INTO "acts" VALUES(13,2,2,'move',0,'8-11',9022);
INSERT INTO "acts" VALUES(13,3,2,'move',1,'22-18',21028);
INSERT INTO "acts" VALUES(14,0,1,'move',0,'a1',6);
INSERT INTO "acts" VALUES(14,1,1,'move',1,'c3',9);
INSERT INTO "acts" VALUES(14,2,2,'move',0,'a2',10);
CREATE TABLE folder (id TEXT NOT NULL);
INSERT INTO "folder" VALUES('02aea908d324e62a');
CREATE TABLE games (
    id INTEGER PRIMARY KEY, station TEXT NOT NULL, code TEXT NOT NULL, private INTEGER NOT NULL,
    round INTEGER NOT NULL, seats TEXT NOT NULL, record TEXT NOT NULL
);
INSERT INTO "games" VALUES(1,'local-ed719088312d','P4J4Z7',0,1,'[["8d23633e40fa8ca55829e8685341126507364dab8d61602f5875b8f9aaa50517",2],["8d23633e40fa8ca55829e8685341126507364dab8d61602f5875b8f9aaa50517",0]]','["colony",{"size":2,"players":2,"clock":""},["Red","Blue"],"",[["move",0,"a1",2],["move",1,"b1",3],["move",0,"a1",3]],["the last colony standing",0,false,[]],"2027-01-02",""]');
INSERT INTO "games" VALUES(2,'local-11a7b345d5eb','ZQABCQ',0,1,'[["3a1c963b4bf9a30909122e6297de995729ff2af2e61056424b2ef9ffc59c8e4f",2]]','["mines",{"size":"5x5","mines":4,"players":1,"no_guess":true,"sudden_death":false,"open_boards":false},["ann"],"a3 c4 c5 d4 e3",[["move",0,"fc4",4],["move",0,"fc5",1604],["move",0,"fd4",1606],["move",0,"fe3",1606],["move",0,"finish",1606]],["cleared in 1.6 s",0,false,[[0,1602]]],"2027-01-02",""]');
INSERT INTO "games" VALUES(3,'local-9241fe4af4b0','3UBK2M',0,1,'[["9f8fa1252a0df74c904ac7e33895748b6f7b0520782823cb50fb8b78e347ee60",0],["b87f372223fe63415ab87959fff741544ca688c67da0aa9964fac8de9124d92a",2]]','["checkers",{"clock":"","optional_capture":false,"fen":"","play_on":false},["ann","CPU 1"],"",[["move",0,"11-15",4],["retire",0,"resigned",4]],["Black resigned",1,false,[]],"2027-01-02",""]');
INSERT INTO "games" VALUES(4,'29731','E4Q6KB',0,1,'[["1b7cca054d42c204f5f82fc1a9a01ddd768d8cf3fd1ad140e4d0e8fe99034ef9",2],["6688710a08177354f463d987b8d09906a3457d6538e82588f25d678f413df314",0]]','["checkers",{"clock":"","optional_capture":false,"fen":"","play_on":false},["ann","bob"],"",[["move",0,"11-15",4],["move",1,"22-18",6],["move",0,"15x22",7],["move",1,"25x18",8],["move",0,"12-16",9],["retire",1,"resigned",10]],["White resigned",0,false,[]],"2027-01-02",""]');
INSERT INTO "games" VALUES(5,'29731','437E8H',0,1,'[["0e8e28ea5ddd1cc6ae9539121c07da4400675e9a198249b03bbb73b4af6787a5",1],["bc23ce338693cf86f7cbadbacec15672a3d2221d98797a691f87fe2c28bec23f",1]]','["checkers",{"clock":"","optional_capture":false,"fen":"","play_on":false},["ann","bob"],"",[["move",0,"9-13",5],["move",1,"24-20",6],["draw",0,"",8]],["by agreement",null,true,[]],"2027-01-02",""]');
INSERT INTO "games" VALUES(6,'29731','79BV23',1,1,'[["674249eed42185c01a5b69383b2e430ae3142d929166341f9a4a95e53a3ceb47",2],["3e749e1bf313221bff676e4ab0963bc390aeabfb366925b6d1c2eab8c3bed3d7",0]]','["colony",{"size":2,"players":2,"clock":""},["ann","bob"],"",[["move",0,"a1",4],["move",1,"b1",5],["move",0,"a1",6]],["the last colony standing",0,false,[]],"2027-01-02",""]');
INSERT INTO "games" VALUES(7,'29731','83N7MC',0,1,'[["079d8e8c81f82c0afbabcf94a95252f53e514a5c5fe736314226a1e3848294d2",0],["b8fc548141d8a0bf0220a6fe81c36b46e7a4b4b41d0cecee0e9334c7cd5f937a",2]]','["checkers",{"clock":"","optional_capture":false,"fen":"B:W22:B14","play_on":false},["ann","bob"],"",[["move",0,"14-18",5],["move",1,"22x15",6]],["Black has no pieces left",1,false,[]],"2027-01-02",""]');
INSERT INTO "games" VALUES(8,'29731','ZABGG9',0,1,'[["c7aa2d41e1b22b1fdd0651a5d845ab3afc95b8098e1378e1df3ae4988853eba7",0],["d2ee5c747bdbb3d1b9afe3809eb9e4815206631a4071d00864b582f027f12a24",2]]','["mines",{"size":"6x6","mines":7,"players":2,"no_guess":true,"sudden_death":false,"open_boards":false},["ann","bob"],"e4 a2 a3 b2 c1 c3 e1 e6",[["tick",0,"",3000],["move",1,"fa2",3608],["move",1,"fa3",5610],["move",0,"fa2",5617],["move",1,"fb2",5617],["move",1,"fc1",5618],["move",1,"fc3",5619],["move",1,"fe1",5620],["move",1,"fe6",5620],["move",1,"finish",5621],["move",0,"fa3",7012],["move",0,"fb2",7018],["move",0,"fc1",7018],["move",0,"fc3",7019],["move",0,"fe1",7019],["move",0,"fe6",7020],["move",0,"finish",7020]],["cleared in 2.6 s",1,false,[[1,2621],[0,4020]]],"2027-01-02",""]');
INSERT INTO "games" VALUES(9,'29731','AMU5MT',1,1,'[["b00c0599a92392da980a31d52275b7dd3446fd2d58a88b0bf0cf283ea1052fbe",2],["c34079c950af7052fcb67bba2096b1f03c284228d319efbdcf2fcb74a6758b00",0]]','["mines",{"size":"6x6","mines":7,"players":2,"no_guess":true,"sudden_death":false,"open_boards":false},["ann","bob"],"d1 a1 a6 b3 e4 e5 f1 f4",[["tick",0,"",3000],["move",0,"fa1",3616],["move",0,"fa6",4117],["move",0,"fb3",4120],["move",0,"fe4",4121],["move",0,"fe5",4121],["move",0,"ff1",4121],["move",0,"ff4",4122],["move",0,"finish",4122],["retire",1,"resigned",4518]],["cleared in 1.1 s",0,false,[[0,1122]]],"2027-01-02",""]');
INSERT INTO "games" VALUES(10,'29731','EEBMYH',0,1,'[["0138757d1e607b9dec6f5edb08fc43f03064be378bd1284c5533ecedc9914f6f",2],["c238b289c84687844f7b94a3099b0be598be0e2ef60865c6348e913385ce67ab",0]]','["mines",{"size":"6x6","mines":7,"players":2,"no_guess":true,"sudden_death":true,"open_boards":false},["ann","bob"],"a2 c1 c5 c6 d2 d4 e3 f4",[["tick",0,"",3000],["move",0,"c1",3615],["move",1,"c1",4116]],["the most cells opened",0,false,[]],"2027-01-02",""]');
INSERT INTO "games" VALUES(11,'local-1e489a6ee232','23W5EC',0,1,'[["6aae6b1df05b81538f20605be6944a7c9c120fc8cd63a6115d8a25ef68262071",0],["6aae6b1df05b81538f20605be6944a7c9c120fc8cd63a6115d8a25ef68262071",0]]','["checkers",{"clock":"","optional_capture":false,"fen":"","play_on":false},["Black","White"],"",[],null,"2027-01-02",""]');
INSERT INTO "games" VALUES(12,'local-b0bd671769dc','GU9799',0,1,'[["d2e961701da111f4eb983004f51af7a374c2b9389be30edbec4052f1f310f5e4",0],["a19606d0579c045258ad8266dac09bbe4385f27f5fbb04d28a2ff40aeaf82daf",0]]','["colony",{"size":4,"players":2,"clock":""},["ann","CPU 2"],"",[],null,"2027-01-02",""]');
INSERT INTO "games" VALUES(13,'29731','JH69RD',0,1,'[["5e8fed2c82bed775c6150eb9443f586696394ba0541e4ee901d804bca770f66a",0],["88f205e141df4a9ec7b2632895bc7b1fd1db09485372b70984de4045be9667e4",0]]','["checkers",{"clock":"5+3","optional_capture":false,"fen":"","play_on":false},["ann","bob"],"",[],null,"2027-01-02",""]');
INSERT INTO "games" VALUES(14,'29731','PJQ362',0,1,'[["d4278dcb67ae377bf6887e94a499a895687a2527a142798de4928504b0c33870",0],["24d8b0878014686d5ad37439124148e92a42c2ff6a77cc613e418b325d872d9f",0]]','["colony",{"size":3,"players":2,"clock":""},["bob","cat"],"",[],null,"2027-01-02",""]');
CREATE TABLE past (
    game INTEGER PRIMARY KEY, public INTEGER NOT NULL, date TEXT NOT NULL, title TEXT NOT NULL,
    players TEXT NOT NULL, result TEXT NOT NULL, words TEXT NOT NULL
);
INSERT INTO "past" VALUES(1,0,'2027-01-02','Colony','Red
Blue','Red wins: the last colony standing','2027-01-02 colony red
blue red wins: the last colony standing');
INSERT INTO "past" VALUES(2,0,'2027-01-02','Minesweeper','ann','ann wins: cleared in 1.6 s','2027-01-02 minesweeper ann ann wins: cleared in 1.6 s');
INSERT INTO "past" VALUES(3,0,'2027-01-02','Checkers','ann
CPU 1','CPU 1 wins: Black resigned','2027-01-02 checkers ann
cpu 1 cpu 1 wins: black resigned');
INSERT INTO "past" VALUES(4,1,'2027-01-02','Checkers','ann
bob','ann wins: White resigned','2027-01-02 checkers ann
bob ann wins: white resigned');
INSERT INTO "past" VALUES(5,1,'2027-01-02','Checkers','ann
bob','Drawn: by agreement','2027-01-02 checkers ann
bob drawn: by agreement');
INSERT INTO "past" VALUES(6,0,'2027-01-02','Colony','ann
bob','ann wins: the last colony standing','2027-01-02 colony ann
bob ann wins: the last colony standing');
INSERT INTO "past" VALUES(7,1,'2027-01-02','Checkers','ann
bob','bob wins: Black has no pieces left','2027-01-02 checkers ann
bob bob wins: black has no pieces left');
INSERT INTO "past" VALUES(8,1,'2027-01-02','Minesweeper','ann
bob','bob wins: cleared in 2.6 s','2027-01-02 minesweeper ann
bob bob wins: cleared in 2.6 s');
INSERT INTO "past" VALUES(9,0,'2027-01-02','Minesweeper','ann
bob','ann wins: cleared in 1.1 s','2027-01-02 minesweeper ann
bob ann wins: cleared in 1.1 s');
INSERT INTO "past" VALUES(10,1,'2027-01-02','Minesweeper','ann
bob','ann wins: the most cells opened','2027-01-02 minesweeper ann
bob ann wins: the most cells opened');
CREATE TABLE results (
    name TEXT, game TEXT, public INTEGER, won INTEGER, drawn INTEGER, lost INTEGER,
    PRIMARY KEY (name, game, public)
) WITHOUT ROWID;
INSERT INTO "results" VALUES('CPU 1','Checkers',0,1,0,0);
INSERT INTO "results" VALUES('ann','Checkers',0,0,0,1);
INSERT INTO "results" VALUES('ann','Checkers',1,1,1,1);
INSERT INTO "results" VALUES('ann','Colony',1,1,0,0);
INSERT INTO "results" VALUES('ann','Minesweeper',0,1,0,0);
INSERT INTO "results" VALUES('ann','Minesweeper',1,2,0,1);
INSERT INTO "results" VALUES('bob','Checkers',1,1,1,1);
INSERT INTO "results" VALUES('bob','Colony',1,0,0,1);
INSERT INTO "results" VALUES('bob','Minesweeper',1,1,0,2);
CREATE TABLE times (board TEXT, public INTEGER, milliseconds INTEGER, name TEXT, date TEXT);
INSERT INTO "times" VALUES('Minesweeper 5x5/4, no guess',0,1602,'ann','2027-01-02');
INSERT INTO "times" VALUES('Minesweeper 6x6/7 race',1,2621,'bob','2027-01-02');
INSERT INTO "times" VALUES('Minesweeper 6x6/7 race',1,4020,'ann','2027-01-02');
INSERT INTO "times" VALUES('Minesweeper 6x6/7 race',1,1122,'ann','2027-01-02');
CREATE INDEX games_by_table ON games (station, code);
CREATE INDEX times_by_board ON times (board, public, milliseconds);
COMMIT;
