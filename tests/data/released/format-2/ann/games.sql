PRAGMA journal_mode = wal;
PRAGMA user_version = 2;
BEGIN TRANSACTION;
CREATE TABLE acts (
            game INTEGER, place INTEGER, number INTEGER, kind TEXT, seat INTEGER, text TEXT,
            at INTEGER, PRIMARY KEY (game, place)
        ) WITHOUT ROWID;
INSERT INTO "acts" VALUES(7,0,1,'move',0,'11-16',145);
INSERT INTO "acts" VALUES(7,1,1,'move',1,'24-19',1297);
INSERT INTO "acts" VALUES(7,2,3,'move',0,'8-11',10297);
INSERT INTO "acts" VALUES(7,3,2,'move',1,'22-18',24348);
INSERT INTO "acts" VALUES(8,0,0,'tick',0,'',3000);
INSERT INTO "acts" VALUES(8,1,1,'move',1,'fa1',3163);
INSERT INTO "acts" VALUES(9,0,1,'move',0,'a1',2);
INSERT INTO "acts" VALUES(9,1,1,'move',1,'c3',413);
INSERT INTO "acts" VALUES(13,0,1,'move',0,'9-13',15);
INSERT INTO "acts" VALUES(13,1,1,'move',1,'24-20',166);
CREATE TABLE folder (id TEXT NOT NULL);
INSERT INTO "folder" VALUES('7cbe69d0b6e8d0d6');
CREATE TABLE games (
            id INTEGER PRIMARY KEY, station TEXT NOT NULL, code TEXT NOT NULL,
            private INTEGER NOT NULL, round INTEGER NOT NULL, seats TEXT NOT NULL,
            record TEXT NOT NULL
        , taken_back INTEGER NOT NULL DEFAULT 0);
INSERT INTO "games" VALUES(1,'29731','T8AFD3',0,1,'[["701c1e39be984032e34b9a5ad6d24dce8f9b21defebde775dd88fcbac3e1eab0",2,false,false,"ann","bddc221df43a2866",null,false],["104fefd3aecc98bfd85929b0a6fbc1b0c35ef9930c983d06f580e8e41a69dc3a",0,false,false,"bob","5dddc93dff7b2db5",null,false]]','["checkers",{"clock":"","optional_capture":false,"fen":"","play_on":false},["ann","bob"],"",[["move",0,"11-15",201],["move",1,"22-18",202],["move",0,"15x22",203],["move",1,"25x18",205],["retire",1,"resigned",236]],["White resigned",0,false,[],"resigned",[]],"2027-01-02",""]',0);
INSERT INTO "games" VALUES(2,'29731','2KS8Z7',0,1,'[["86f7f2b96c59a6bd27a941f5146b56cb29a5290001fa2ac6b6d6c83e93499746",2,false,false,"ann","bddc221df43a2866",null,false],["3847401cd786fa7ae48b7289f9ea2328c59607274f385b3e423c2bc15bbe2c3e",0,false,false,"cat","0bd5e9793ac5fd4c",null,false]]','["colony",{"size":2,"players":2,"clock":""},["ann","cat"],"",[["move",0,"a1",137],["move",1,"b1",147],["move",0,"a1",148]],["the last colony standing",0,false,[],"last_in",[]],"2027-01-02",""]',0);
INSERT INTO "games" VALUES(3,'29731','VTCYSN',0,1,'[["1ecdf9f609f9a9f7e2fe925dcdc40c11e24e47a98bee81e4a33da9be72bc5c27",2,false,false,"bob #2","f8e62e8068fdfee3",null,false],["b387caa8fd674a92e5ab2129c632e44a9f72139d2cb47aa3d53a741eb4aaae3a",0,false,false,"ann","bddc221df43a2866",null,false]]','["colony",{"size":2,"players":2,"clock":""},["bob #2","ann"],"",[["move",0,"a1",143],["move",1,"b1",151],["move",0,"a1",152]],["the last colony standing",0,false,[],"last_in",[]],"2027-01-02",""]',0);
INSERT INTO "games" VALUES(4,'29731','DFNDCS',1,1,'[["370f1a6487083b03f46409f394b32fb9486e4b3bd3f7ab1d7881de5c2c33641b",2,false,false,"ann","bddc221df43a2866",null,false],["dc13ef79e83405e90a87594eced60598ae7f1f53d1c2f0908ad7a334fe049b7b",0,false,false,"bob","5dddc93dff7b2db5",null,false]]','["colony",{"size":2,"players":2,"clock":""},["ann","bob"],"",[["move",0,"a1",143],["move",1,"b1",151],["move",0,"a1",152]],["the last colony standing",0,false,[],"last_in",[]],"2027-01-02",""]',0);
INSERT INTO "games" VALUES(5,'29731','2D8NHQ',0,1,'[["6a7b78b931ba1cccc8b165044657fdbf96665cf99b223af2fce97f18b562d373",0,false,false,"ann","bddc221df43a2866",null,false],["0c6cd17d93764c7a95b0adeb6211680d318f9c264d7c659beeeb9e808cf02edc",2,false,false,"bob","5dddc93dff7b2db5",null,false],["c3da6fa47cb24579e6ad3ff5f8757dc36629473934f2f15ad19e820ff19f18f9",0,false,false,"cat","0bd5e9793ac5fd4c",null,false]]','["mines",{"size":"6x6","mines":7,"players":3,"no_guess":true,"sudden_death":false,"open_boards":false},["ann","bob","cat"],"f1 a1 b1 b6 c3 d1 d2 d4",[["tick",0,"",3000],["move",1,"fa1",3380],["move",1,"fb1",3382],["move",1,"fb6",3383],["move",1,"fc3",3384],["move",1,"fd1",3387],["move",1,"fd2",3394],["move",1,"fd4",3395],["move",1,"finish",4936],["move",2,"fa1",5092],["move",2,"fb1",5093],["move",2,"fb6",5095],["move",2,"fc3",5096],["move",2,"fd1",5096],["move",2,"fd2",5098],["move",2,"fd4",5099],["move",2,"finish",6837],["move",0,"fa1",6954],["move",0,"fb1",6955],["move",0,"fb6",6955],["move",0,"fc3",6956],["move",0,"fd1",6956],["move",0,"fd2",6957],["move",0,"fd4",6957],["move",0,"finish",8926]],["cleared in 1.94 s",1,false,[[1,1936],[2,3837],[0,5926]],"cleared",[3,1,2]],"2027-01-02",""]',0);
INSERT INTO "games" VALUES(6,'29731','BHPTDT',0,1,'[["1bdb40e74a30a217bc001e0ec8432a74ebed19da9f165cf524e2c1900aad5150",2,false,false,"cat","0bd5e9793ac5fd4c",null,false],["42d0c79481fbcbe1f7632ddeca464d856c06760aed5aab3080d691f1d7889b54",0,false,false,"bob","5dddc93dff7b2db5",null,false]]','["colony",{"size":2,"players":2,"clock":"5+3"},["cat","bob"],"",[["move",0,"a1",157],["move",1,"b1",159],["move",0,"a1",159]],["the last colony standing",0,false,[],"last_in",[]],"2027-01-02","Round 1 of 1"]',0);
INSERT INTO "games" VALUES(7,'29731','GC2UXX',0,2,'[["05a5c1ee76babc857cb3c054fcbf31171a58975c29ad87250db35265ef4e17ff",0,false,false,"ann","bddc221df43a2866",null,false],["b2869b08953cf1deea281e86d21058eed2dfe873161764a0e7541c0de4732e8a",0,false,false,"bob","5dddc93dff7b2db5",null,false]]','["checkers",{"clock":"5+3","optional_capture":false,"fen":"","play_on":false},["ann","bob"],"",[],null,"2027-01-02",""]',1);
INSERT INTO "games" VALUES(8,'29731','P4KWC4',0,1,'[["342e0d9c5f1ddb8727a2b574d1c7ef0e8105638bb56d8f9e568e39a45b90ff55",0,false,true,"ann","bddc221df43a2866",null,false],["297cf6c256afb8078dafc86eeca91c045c9e486f25713fc9530dba50bbce3f5b",0,false,false,"cat","0bd5e9793ac5fd4c",null,false]]','["mines",{"size":"6x6","mines":7,"players":2,"no_guess":true,"sudden_death":false,"open_boards":false},["ann","cat"],"f6 a1 a6 b2 b6 c1 d5 e1",[],null,"2027-01-02",""]',0);
INSERT INTO "games" VALUES(9,'29731','5CN5QC',0,1,'[["77b3579a9ec7c48f545277143466f519e649cc744d11962935160391fa960c07",0,false,true,"ann","bddc221df43a2866",null,false],["6170e1dfbfba504049f1c3ea1b0ced4df267e34a24dbd0ddab53b63ac8939086",0,true,true,"","",["ann",1],false]]','["colony",{"size":3,"players":2,"clock":""},["ann","CPU 1"],"",[],null,"2027-01-02",""]',0);
INSERT INTO "games" VALUES(10,'29731','ESTV6Q',0,1,'[["ba206d9c32981d4d39a37518367d11ee63030000b28b7f3c2650cc0ce60fa703",0,false,false,"cat","0bd5e9793ac5fd4c",null,false],["0db1e5ff6dca1a068bbbf543cf826c26310e23ccd29a09587cddb5de3ead8a14",2,true,false,"","",["ann",1],false]]','["checkers",{"clock":"5+3","optional_capture":false,"fen":"","play_on":false},["cat","CPU 1"],"",[["retire",0,"resigned",188]],["Black resigned",1,false,[],"resigned",[]],"2027-01-02","Round 1 of 3"]',0);
INSERT INTO "games" VALUES(11,'29731','EFPHUX',0,1,'[["736507f7d202631338cfef645df226aa971be26443576d1c8795ac637cdb9b92",2,false,false,"bob","5dddc93dff7b2db5",null,false],["6a6c65ebca887bab9e988fb5b9a825bb5c59274d1def04d4c5010f5393eeb8fa",0,false,false,"ann","bddc221df43a2866",null,false]]','["checkers",{"clock":"5+3","optional_capture":false,"fen":"","play_on":false},["bob","ann"],"",[["retire",1,"resigned",51]],["White resigned",0,false,[],"resigned",[]],"2027-01-02","Round 1 of 3"]',0);
INSERT INTO "games" VALUES(12,'29731','TY4TSW',0,1,'[["0db1e5ff6dca1a068bbbf543cf826c26310e23ccd29a09587cddb5de3ead8a14",2,true,false,"","",["ann",1],false],["736507f7d202631338cfef645df226aa971be26443576d1c8795ac637cdb9b92",0,false,false,"bob","5dddc93dff7b2db5",null,false]]','["checkers",{"clock":"5+3","optional_capture":false,"fen":"","play_on":false},["CPU 1","bob"],"",[["retire",1,"resigned",137]],["White resigned",0,false,[],"resigned",[]],"2027-01-02","Round 2 of 3"]',0);
INSERT INTO "games" VALUES(13,'29731','MGM7DA',0,1,'[["6a6c65ebca887bab9e988fb5b9a825bb5c59274d1def04d4c5010f5393eeb8fa",0,false,false,"ann","bddc221df43a2866",null,false],["ba206d9c32981d4d39a37518367d11ee63030000b28b7f3c2650cc0ce60fa703",0,false,false,"cat","0bd5e9793ac5fd4c",null,false]]','["checkers",{"clock":"5+3","optional_capture":false,"fen":"","play_on":false},["ann","cat"],"",[],null,"2027-01-02","Round 2 of 3"]',0);
CREATE TABLE holders (game INTEGER, player TEXT, PRIMARY KEY (game, player)) WITHOUT ROWID;
INSERT INTO "holders" VALUES(7,'ann');
INSERT INTO "holders" VALUES(8,'ann');
INSERT INTO "holders" VALUES(9,'ann');
INSERT INTO "holders" VALUES(13,'ann');
INSERT INTO "holders" VALUES(7,'bob');
INSERT INTO "holders" VALUES(8,'cat');
INSERT INTO "holders" VALUES(13,'cat');
CREATE TABLE past (
            game INTEGER PRIMARY KEY, public INTEGER NOT NULL, date TEXT NOT NULL,
            title TEXT NOT NULL, players TEXT NOT NULL, result TEXT NOT NULL, words TEXT NOT NULL
        );
INSERT INTO "past" VALUES(1,1,'2027-01-02','Checkers','ann
bob','ann wins: White resigned','2027-01-02 checkers ann
bob ann wins: white resigned');
INSERT INTO "past" VALUES(2,1,'2027-01-02','Colony','ann
cat','ann wins: the last colony standing','2027-01-02 colony ann
cat ann wins: the last colony standing');
INSERT INTO "past" VALUES(3,1,'2027-01-02','Colony','bob #2
ann','bob #2 wins: the last colony standing','2027-01-02 colony bob #2
ann bob #2 wins: the last colony standing');
INSERT INTO "past" VALUES(4,0,'2027-01-02','Colony','ann
bob','ann wins: the last colony standing','2027-01-02 colony ann
bob ann wins: the last colony standing');
INSERT INTO "past" VALUES(5,1,'2027-01-02','Minesweeper','ann
bob
cat','bob wins: cleared in 1.94 s','2027-01-02 minesweeper ann
bob
cat bob wins: cleared in 1.94 s');
INSERT INTO "past" VALUES(6,1,'2027-01-02','Colony','cat
bob','cat wins: the last colony standing','2027-01-02 colony cat
bob cat wins: the last colony standing');
INSERT INTO "past" VALUES(10,1,'2027-01-02','Checkers','cat
CPU 1','CPU 1 wins: Black resigned','2027-01-02 checkers cat
cpu 1 cpu 1 wins: black resigned');
INSERT INTO "past" VALUES(11,1,'2027-01-02','Checkers','bob
ann','bob wins: White resigned','2027-01-02 checkers bob
ann bob wins: white resigned');
INSERT INTO "past" VALUES(12,1,'2027-01-02','Checkers','CPU 1
bob','CPU 1 wins: White resigned','2027-01-02 checkers cpu 1
bob cpu 1 wins: white resigned');
CREATE TABLE players (
            folded TEXT PRIMARY KEY, name TEXT NOT NULL, key TEXT NOT NULL UNIQUE
        ) WITHOUT ROWID;
INSERT INTO "players" VALUES('ann','ann','f2c14ac84447afdb146a81e643676ccb69339141cd95b6910a4bab6ca6dc4630');
INSERT INTO "players" VALUES('bob','bob','fae0e61cf42f2c7e04b25d5218b3b93afc8e1bfdc9123662750586809046f486');
INSERT INTO "players" VALUES('bob #2','bob #2','1f5e2d83e25430401e44b749137cdd8b0bcbdbe0c7b2f3bfb326fafbb294aed4');
INSERT INTO "players" VALUES('cat','cat','af4507e6404b7ad20e95cff1d8faf3e8b707283e661b4af8c9f0c00614170c04');
CREATE TABLE results (
            name TEXT, game TEXT, public INTEGER, won INTEGER, drawn INTEGER, lost INTEGER, points REAL NOT NULL DEFAULT 0, day TEXT NOT NULL DEFAULT '', day_points REAL NOT NULL DEFAULT 0, mu REAL, sigma REAL,
            PRIMARY KEY (name, game, public)
        ) WITHOUT ROWID;
INSERT INTO "results" VALUES('CPU 1','checkers',1,2,0,0,2.0,'2027-01-02',2.0,NULL,NULL);
INSERT INTO "results" VALUES('ann','checkers',1,1,0,1,1.0,'2027-01-02',1.0,2.45886908073676266903e+01,7.82288719288111);
INSERT INTO "results" VALUES('ann','colony',0,1,0,0,1.0,'2027-01-02',1.0,NULL,NULL);
INSERT INTO "results" VALUES('ann','colony',1,1,0,1,1.0,'2027-01-02',1.0,2.48821946209997761916e+01,7.82480499106735560843e+00);
INSERT INTO "results" VALUES('ann','mines',1,0,0,1,0.0,'2027-01-02',0.0,2.14136891490632166315e+01,8.0582242228023783781e+00);
INSERT INTO "results" VALUES('bob','checkers',1,1,0,2,1.0,'2027-01-02',1.0,2.54113091926323733096e+01,7.82288719288111);
INSERT INTO "results" VALUES('bob','colony',0,0,0,1,0.0,'2027-01-02',0.0,NULL,NULL);
INSERT INTO "results" VALUES('bob','colony',1,0,0,1,0.0,'2027-01-02',0.0,2.2061229216078537263e+01,8.05812813545915);
INSERT INTO "results" VALUES('bob','mines',1,1,0,0,1.0,'2027-01-02',1.0,2.78690486807494259831e+01,8.20524337739799314306e+00);
INSERT INTO "results" VALUES('bob #2','colony',1,1,0,0,1.0,'2027-01-02',1.0,2.79387707839214627369e+01,8.05812813545915);
INSERT INTO "results" VALUES('cat','checkers',1,0,0,1,0.0,'2027-01-02',0.0,NULL,NULL);
INSERT INTO "results" VALUES('cat','colony',1,1,0,1,1.0,'2027-01-02',1.0,2.51178053790002273623e+01,7.82480499106735560843e+00);
INSERT INTO "results" VALUES('cat','mines',1,0,0,1,0.5,'2027-01-02',0.5,2.57172621701873573831e+01,8.0582242228023783781e+00);
CREATE TABLE solo (
            name TEXT, category TEXT, public INTEGER, board TEXT, played INTEGER, won INTEGER,
            streak INTEGER, best_streak INTEGER, timed INTEGER, milliseconds INTEGER,
            PRIMARY KEY (name, category, public)
        ) WITHOUT ROWID;
CREATE TABLE stations (station TEXT PRIMARY KEY, alive REAL, password TEXT);
INSERT INTO "stations" VALUES('29731',5.81468750077483564377e+04,'a945f5e502c3be2193e7abbe768d4585:27c85b53c808989d4b9ba2e4a68bd5c3f15e4106bcc952732c65f909c65359ce');
CREATE TABLE times (board TEXT, public INTEGER, milliseconds INTEGER, name TEXT, date TEXT, category TEXT);
INSERT INTO "times" VALUES('Minesweeper 6x6/7 race',1,1936,'bob','2027-01-02','mines mines=7 no_guess=True players=2 size=6x6');
INSERT INTO "times" VALUES('Minesweeper 6x6/7 race',1,3837,'cat','2027-01-02','mines mines=7 no_guess=True players=2 size=6x6');
INSERT INTO "times" VALUES('Minesweeper 6x6/7 race',1,5926,'ann','2027-01-02','mines mines=7 no_guess=True players=2 size=6x6');
CREATE TABLE tournaments (
            id INTEGER PRIMARY KEY, station TEXT NOT NULL, state TEXT NOT NULL, shown TEXT
        );
INSERT INTO "tournaments" VALUES(1,'29731','{"game":"colony","options":{"size":2,"players":2,"clock":"5+3"},"total_rounds":1,"break_seconds":0,"organiser":"ann","stage":"over","paused":false,"entrants":[{"name":"bob","seat":["42d0c79481fbcbe1f7632ddeca464d856c06760aed5aab3080d691f1d7889b54",0,false,false,"bob","5dddc93dff7b2db5",null,false],"status":"in"},{"name":"cat","seat":["1bdb40e74a30a217bc001e0ec8432a74ebed19da9f165cf524e2c1900aad5150",0,false,false,"cat","0bd5e9793ac5fd4c",null,false],"status":"in"}],"rounds":[[{"seats":[1,0],"half_points":[2,0],"forfeit":false,"table":"BHPTDT"}]],"upcoming":[]}','["tournament",1,"colony",{"size":2,"players":2,"clock":"5+3"},"ann","over",false,null,1,[["cat",1,2,0.0,"in"],["bob",2,0,0.0,"in"]],[[["BHPTDT",[0,1],[2,0],false]]],[]]');
INSERT INTO "tournaments" VALUES(2,'29731','{"game":"checkers","options":{"clock":"5+3","optional_capture":false,"fen":"","play_on":false},"total_rounds":3,"break_seconds":0,"organiser":"ann","stage":"round","paused":false,"entrants":[{"name":"ann","seat":["6a6c65ebca887bab9e988fb5b9a825bb5c59274d1def04d4c5010f5393eeb8fa",0,false,false,"ann","bddc221df43a2866",null,false],"status":"in"},{"name":"CPU 1","seat":["0db1e5ff6dca1a068bbbf543cf826c26310e23ccd29a09587cddb5de3ead8a14",0,true,false,"","",["ann",1],false],"status":"in"},{"name":"bob","seat":["736507f7d202631338cfef645df226aa971be26443576d1c8795ac637cdb9b92",0,false,false,"bob","5dddc93dff7b2db5",null,false],"status":"in"},{"name":"cat","seat":["ba206d9c32981d4d39a37518367d11ee63030000b28b7f3c2650cc0ce60fa703",0,false,false,"cat","0bd5e9793ac5fd4c",null,false],"status":"in"}],"rounds":[[{"seats":[3,1],"half_points":[0,2],"forfeit":false,"table":"ESTV6Q"},{"seats":[2,0],"half_points":[2,0],"forfeit":false,"table":"EFPHUX"}],[{"seats":[1,2],"half_points":[2,0],"forfeit":false,"table":"TY4TSW"},{"seats":[0,3],"half_points":null,"forfeit":false,"table":"MGM7DA"}]],"upcoming":[]}','["tournament",2,"checkers",{"clock":"5+3","optional_capture":false,"fen":"","play_on":false},"ann","round",false,null,3,[["CPU 1",1,4,1.0,"in"],["bob",2,2,0.0,"in"],["ann",3,0,0.0,"in"],["cat",3,0,0.0,"in"]],[[["ESTV6Q",[3,0],[0,2],false],["EFPHUX",[1,2],[2,0],false]],[["TY4TSW",[0,1],[2,0],false],["MGM7DA",[2,3],null,false]]],[]]');
CREATE TABLE unfinished (
            game INTEGER PRIMARY KEY, station TEXT NOT NULL, at INTEGER NOT NULL, since REAL
        );
INSERT INTO "unfinished" VALUES(7,'29731',24590,NULL);
INSERT INTO "unfinished" VALUES(8,'29731',3793,NULL);
INSERT INTO "unfinished" VALUES(9,'29731',441,NULL);
INSERT INTO "unfinished" VALUES(13,'29731',0,5.81445362049053583166e+04);
CREATE TABLE unpinned (seat TEXT PRIMARY KEY, key TEXT NOT NULL) WITHOUT ROWID;
CREATE INDEX games_by_table ON games (station, code);
CREATE INDEX holders_by_player ON holders (player);
CREATE INDEX times_by_category ON times (category, public, milliseconds)
        ;
COMMIT;
