-- A database in format version 1, with every kind of event. Never regenerate it.
PRAGMA user_version = 1;
BEGIN TRANSACTION;
CREATE TABLE bookings (
        id INTEGER PRIMARY KEY, hand INTEGER NOT NULL REFERENCES hands, seq INTEGER NOT NULL REFERENCES events,
        status TEXT NOT NULL, record TEXT NOT NULL
    );
INSERT INTO "bookings" VALUES(1,1,33,'ruled','{"status": "ruled", "game": "2omaha", "board": ["Ks", "9s", "7d", "4s", "2c"], "shown": {"Seat 1": ["Kd", "Kh", "8c", "3d"], "Seat 2": ["As", "Qs", "5h", "3h"], "Seat 3": ["Ac", "6d", "6h", "Td"]}, "high": ["Seat 2"], "low": [], "problems": [], "notes": ["The river was out before Seat 1 turned up.", "The river was out before Seat 2 turned up.", "The river was out before Seat 3 turned up."], "why": "Bob wins with an ace-high flush, over Ann''s three kings.", "points": {"Seat 2": "1"}, "players": {"Seat 1": "Ann", "Seat 2": "Bob", "Seat 3": "Zo\u00eb"}}');
INSERT INTO "bookings" VALUES(2,2,35,'no-showdown','{"status": "no-showdown", "game": "2omaha", "board": [], "shown": {}, "high": ["Seat 2", "Seat 3"], "low": [], "problems": [], "notes": [], "why": "The dealer awards the hand to Bob and Zo\u00eb.", "points": {"Seat 2": "1/2", "Seat 3": "1/2"}, "players": {"Seat 2": "Bob", "Seat 3": "Zo\u00eb", "Seat 1": "Ann"}}');
INSERT INTO "bookings" VALUES(3,3,49,'void','{"status": "void", "game": "2omaha", "board": [], "shown": {}, "high": [], "low": [], "problems": [], "notes": [], "why": "The hand is void: no points, and any bets go back.", "points": {}, "players": {"Seat 2": "Bob", "Seat 3": "Zo\u00eb"}}');
CREATE TABLE events (
        seq INTEGER PRIMARY KEY, session INTEGER NOT NULL REFERENCES sessions, hand INTEGER REFERENCES hands,
        kind TEXT NOT NULL, body TEXT NOT NULL, author TEXT NOT NULL,
        wall_time REAL NOT NULL, frame_time REAL, request TEXT NOT NULL
    );
INSERT INTO "events" VALUES(1,1,NULL,'player-seated/1','{"player":1,"seat":1}','dealer',1.79817506636411809919e+09,NULL,'c3349e99076548ddbcbf312007a3be4d');
INSERT INTO "events" VALUES(2,1,NULL,'player-seated/1','{"player":2,"seat":2}','dealer',1.79817506636422705648e+09,NULL,'c3349e99076548ddbcbf312007a3be4d');
INSERT INTO "events" VALUES(3,1,NULL,'player-seated/1','{"player":3,"seat":3}','dealer',1.7981750663642735482e+09,NULL,'c3349e99076548ddbcbf312007a3be4d');
INSERT INTO "events" VALUES(4,1,NULL,'game-chosen/1','{"game":"2omaha"}','dealer',1.79817506636458587648e+09,NULL,'c3349e99076548ddbcbf312007a3be4d');
INSERT INTO "events" VALUES(5,1,NULL,'rules-chosen/1','{"rules":{"turn_swap":false,"river_swap":true,"point_each":false}}','dealer',1.79817506636962866784e+09,NULL,'996b435a7f1b43bc80a352846821074f');
INSERT INTO "events" VALUES(6,1,1,'hand-opened/1','{"game":"2omaha","seats":[{"number":1,"label":"Seat 1","player":1,"name":"Ann","dealt_in":true},{"number":2,"label":"Seat 2","player":2,"name":"Bob","dealt_in":true},{"number":3,"label":"Seat 3","player":3,"name":"Zoë","dealt_in":true}],"button":3,"rules":{"turn_swap":false,"river_swap":true,"point_each":false}}','dealer',1.79817506637140583991e+09,NULL,'6210e5d1f52f490a9d6561f1433744a3');
INSERT INTO "events" VALUES(7,1,1,'card-placed/1','{"slot":1,"place":"board:1","card":"Ks","guesses":[]}','dealer',1.79817506637663507458e+09,NULL,'6210e5d1f52f490a9d6561f1433744a3');
INSERT INTO "events" VALUES(8,1,1,'card-placed/1','{"slot":2,"place":"board:1","card":"9s","guesses":[]}','dealer',1.79817506637795448305e+09,NULL,'a62ebe6394a74562bffc5c190b810766');
INSERT INTO "events" VALUES(9,1,1,'card-placed/1','{"slot":3,"place":"board:1","card":"7d","guesses":[]}','dealer',1.79817506637863516803e+09,NULL,'d54b9053b5b14abd9dacfddb545ee91a');
INSERT INTO "events" VALUES(10,1,1,'card-placed/1','{"slot":4,"place":"board:1","card":"4s","guesses":[]}','dealer',1.79817506637925314909e+09,NULL,'ba42bfbea9d5429187923456b8115e86');
INSERT INTO "events" VALUES(11,1,1,'card-placed/1','{"slot":5,"place":"board:1","card":"2c","guesses":[]}','dealer',1.79817506638389563557e+09,NULL,'e017365b98624c27b6a1bcad6edecbc3');
INSERT INTO "events" VALUES(12,1,1,'card-placed/1','{"slot":6,"place":"seat:1","card":"Kd","guesses":[]}','dealer',1.79817506638458347325e+09,NULL,'78f8abbf7c8b465f8922e18f162ffc31');
INSERT INTO "events" VALUES(13,1,1,'card-placed/1','{"slot":7,"place":"seat:1","card":"Kh","guesses":[]}','dealer',1.79817506638521885879e+09,NULL,'5d24bc2873694806b4c42fb563876b80');
INSERT INTO "events" VALUES(14,1,1,'card-placed/1','{"slot":8,"place":"seat:1","card":"8c","guesses":[]}','dealer',1.79817506638590908054e+09,NULL,'0c1760418d014a8d868da86494d507ea');
INSERT INTO "events" VALUES(15,1,1,'card-placed/1','{"slot":9,"place":"seat:1","card":"3d","guesses":[]}','dealer',1.79817506638653969762e+09,NULL,'08da0b9e6bf34b6dabc9b5291300c74a');
INSERT INTO "events" VALUES(16,1,1,'card-placed/1','{"slot":10,"place":"seat:2","card":"As","guesses":[]}','dealer',1.79817506638718318939e+09,NULL,'9a05fec51bd84f7bb0d37566d4011b67');
INSERT INTO "events" VALUES(17,1,1,'card-placed/1','{"slot":11,"place":"seat:2","card":"Qs","guesses":[]}','dealer',1.79817506638785719872e+09,NULL,'5290d4b9860d441eac6790294589cc40');
INSERT INTO "events" VALUES(18,1,1,'card-placed/1','{"slot":12,"place":"seat:2","card":"5h","guesses":[]}','dealer',1.79817506638857769964e+09,NULL,'68909d6f8e374427a0c77801a8601e5b');
INSERT INTO "events" VALUES(19,1,1,'card-placed/1','{"slot":13,"place":"seat:2","card":"3h","guesses":[]}','dealer',1.79817506638932752605e+09,NULL,'bdd57819ea8a4a0e982052e2547801e0');
INSERT INTO "events" VALUES(20,1,1,'card-placed/1','{"slot":14,"place":"seat:3","card":"Ac","guesses":[]}','dealer',1.79817506639178228381e+09,NULL,'e3fdbaa38f3145468b894469a64fd3f0');
INSERT INTO "events" VALUES(21,1,1,'card-placed/1','{"slot":15,"place":"seat:3","card":"6d","guesses":[]}','dealer',1.79817506639254450799e+09,NULL,'49c6487f69544153abcf0e805161e1f2');
INSERT INTO "events" VALUES(22,1,1,'card-placed/1','{"slot":16,"place":"seat:3","card":"6h","guesses":[]}','dealer',1.79817506639329504963e+09,NULL,'3eedb936e5884028a75a88a424c78df7');
INSERT INTO "events" VALUES(23,1,1,'card-placed/1','{"slot":17,"place":"seat:3","card":"Jc","guesses":[]}','dealer',1.79817506639578485487e+09,NULL,'02f3f3af040c49e3af55c63efd8f8aa3');
INSERT INTO "events" VALUES(24,1,1,'card-placed/1','{"slot":18,"place":"seat:3","card":"Td","guesses":[]}','dealer',1.79817506640501093865e+09,NULL,'afc65eb6a19845e9a9ff3e3c3616cf53');
INSERT INTO "events" VALUES(25,1,1,'card-swapped/1','{"given":17,"taken":18}','dealer',1.79817506640554451938e+09,NULL,'afc65eb6a19845e9a9ff3e3c3616cf53');
INSERT INTO "events" VALUES(26,1,1,'card-lifted/1','{"slot":6,"lifted":true}','camera',1.79817506640827035903e+09,12.5,'00b01cf708e44be6912e897ad5912a39');
INSERT INTO "events" VALUES(27,1,1,'card-lifted/1','{"slot":6,"lifted":false}','camera',1.79817506640830302236e+09,12.5,'00b01cf708e44be6912e897ad5912a39');
INSERT INTO "events" VALUES(28,1,1,'question-raised/1','{"topic":"extra-board","cards":["Tc"],"seat":null}','camera',1.79817506640875792505e+09,12.5,'00b01cf708e44be6912e897ad5912a39');
INSERT INTO "events" VALUES(29,1,1,'card-placed/1','{"slot":30,"place":"seat:1","card":null,"guesses":["2s","2h"]}','camera',1.79817506640878319737e+09,12.5,'00b01cf708e44be6912e897ad5912a39');
INSERT INTO "events" VALUES(30,1,1,'card-named/1','{"slot":30,"card":"2s"}','camera',1.79817506640906333917e+09,12.5,'00b01cf708e44be6912e897ad5912a39');
INSERT INTO "events" VALUES(31,1,1,'card-removed/1','{"slot":30}','camera',1.79817506640930557249e+09,12.5,'00b01cf708e44be6912e897ad5912a39');
INSERT INTO "events" VALUES(32,1,1,'problem-accepted/1','{"key":"extra-board:Tc"}','dealer',1.79817506641233730317e+09,NULL,'1ac6011d0acc43c38218596e6963d9bb');
INSERT INTO "events" VALUES(33,1,1,'hand-closed/1','{}','dealer',1.79817506641629123683e+09,NULL,'349a60754cab418fbe0d4a47e8c0c4ee');
INSERT INTO "events" VALUES(34,1,2,'hand-opened/1','{"game":"2omaha","seats":[{"number":1,"label":"Seat 1","player":1,"name":"Ann","dealt_in":true},{"number":2,"label":"Seat 2","player":2,"name":"Bob","dealt_in":true},{"number":3,"label":"Seat 3","player":3,"name":"Zoë","dealt_in":true}],"button":1,"rules":{"turn_swap":false,"river_swap":true,"point_each":false}}','dealer',1.7981750664244658947e+09,NULL,'8eee16bb67b64c738fe2bbb0b5ca3b20');
INSERT INTO "events" VALUES(35,1,2,'hand-awarded/1','{"seats":[2,3]}','dealer',1.79817506642787909511e+09,NULL,'8eee16bb67b64c738fe2bbb0b5ca3b20');
INSERT INTO "events" VALUES(36,1,NULL,'button-set/1','{"seat":1,"after_hand":2}','dealer',1.79817506642994117739e+09,NULL,'acd4ac756e034ccf822c21c8616cf6e2');
INSERT INTO "events" VALUES(37,1,3,'hand-opened/1','{"game":"2omaha","seats":[{"number":1,"label":"Seat 1","player":1,"name":"Ann","dealt_in":true},{"number":2,"label":"Seat 2","player":2,"name":"Bob","dealt_in":true},{"number":3,"label":"Seat 3","player":3,"name":"Zoë","dealt_in":true}],"button":1,"rules":{"turn_swap":false,"river_swap":true,"point_each":false}}','dealer',1.79817506643080449102e+09,NULL,'1b427c7e49cc4df1ad8f6078d1e1892c');
INSERT INTO "events" VALUES(38,1,3,'card-placed/1','{"slot":1,"place":"board:1","card":"As","guesses":[]}','dealer',1.7981750664310488701e+09,NULL,'1b427c7e49cc4df1ad8f6078d1e1892c');
INSERT INTO "events" VALUES(39,1,3,'fault-flagged/1','{"fault":"early-card"}','dealer',1.79817506643673110005e+09,NULL,'b333156220cb4a46804a728ca5d44f24');
INSERT INTO "events" VALUES(40,1,3,'seat-marked/1','{"seat":1,"mark":"folded"}','dealer',1.79817506643840169903e+09,NULL,'3946fc23357240a28eb72592dd8f1209');
INSERT INTO "events" VALUES(41,1,3,'hand-moved/1','{"seat":1,"to":2}','dealer',1.79817506643983054158e+09,NULL,'59f4f722a82f410eaf3969a53b94c2ce');
INSERT INTO "events" VALUES(42,1,3,'seat-changed/1','{"seat":{"number":1,"label":"Seat 1","player":1,"name":"Ann","dealt_in":false}}','dealer',1.79817506644544386866e+09,NULL,'902f41c6eb66410ea268be6934fb0f7c');
INSERT INTO "events" VALUES(43,1,NULL,'rules-chosen/1','{"rules":{"turn_swap":true,"river_swap":true,"point_each":false}}','dealer',1.79817506644645881651e+09,NULL,'aab944dec61a4d9686c67bbd18894fe8');
INSERT INTO "events" VALUES(44,1,3,'rules-changed/1','{"rules":{"turn_swap":true,"river_swap":true,"point_each":false}}','dealer',1.79817506644743895535e+09,NULL,'aab944dec61a4d9686c67bbd18894fe8');
INSERT INTO "events" VALUES(45,1,NULL,'game-chosen/1','{"game":"omaha"}','dealer',1.798175066452249527e+09,NULL,'5260f30cd39944f19bde8f92a3e44611');
INSERT INTO "events" VALUES(46,1,3,'game-changed/1','{"game":"omaha"}','dealer',1.79817506645298790931e+09,NULL,'5260f30cd39944f19bde8f92a3e44611');
INSERT INTO "events" VALUES(47,1,3,'undone/1','{"request":"5260f30cd39944f19bde8f92a3e44611"}','dealer',1.79817506645438265804e+09,NULL,'64a83fdde0b94a8a99ef90dbf2b062a4');
INSERT INTO "events" VALUES(48,1,NULL,'game-chosen/1','{"game":"2omaha"}','dealer',1.79817506645453572275e+09,NULL,'64a83fdde0b94a8a99ef90dbf2b062a4');
INSERT INTO "events" VALUES(49,1,3,'hand-voided/1','{}','dealer',1.79817506646061801909e+09,NULL,'c045cd1321ef432ea5a4e968c802973c');
INSERT INTO "events" VALUES(50,1,NULL,'player-sat-out/1','{"player":1,"out":true}','dealer',1.79817506646234393117e+09,NULL,'26d80c26587b4ec99578648700ee3aac');
INSERT INTO "events" VALUES(51,1,NULL,'player-left/1','{"player":1}','dealer',1.79817506646343708036e+09,NULL,'d4f2053f5f0c4f64bd7c9aef94223782');
INSERT INTO "events" VALUES(52,1,4,'hand-opened/1','{"game":"2omaha","seats":[{"number":1,"label":"Seat 1","player":null,"name":"Seat 1","dealt_in":false},{"number":2,"label":"Seat 2","player":2,"name":"Bob","dealt_in":true},{"number":3,"label":"Seat 3","player":3,"name":"Zoë","dealt_in":true}],"button":2,"rules":{"turn_swap":true,"river_swap":true,"point_each":false}}','dealer',1.79817506646421408655e+09,NULL,'a6bc930da2c54586a7d3ab1b1f1cb975');
INSERT INTO "events" VALUES(53,1,4,'card-placed/1','{"slot":1,"place":"board:1","card":"As","guesses":[]}','dealer',1.79817506646444749836e+09,NULL,'a6bc930da2c54586a7d3ab1b1f1cb975');
INSERT INTO "events" VALUES(54,1,4,'card-placed/1','{"slot":2,"place":"board:1","card":"Kd","guesses":[]}','dealer',1.79817506646522927288e+09,NULL,'19b423b3e1864d7fb0e55f4b68484d6d');
INSERT INTO "events" VALUES(55,1,4,'card-placed/1','{"slot":3,"place":"board:1","card":"7h","guesses":[]}','dealer',1.79817506646791434293e+09,NULL,'cadf33b64e9c4f65aa29c072c7ccba59');
CREATE TABLE hands (
        id INTEGER PRIMARY KEY, session INTEGER NOT NULL REFERENCES sessions, number INTEGER NOT NULL,
        opened REAL NOT NULL, booking INTEGER REFERENCES bookings, UNIQUE (session, number)
    );
INSERT INTO "hands" VALUES(1,1,1,1.79817506637020468711e+09,1);
INSERT INTO "hands" VALUES(2,1,2,1.79817506642437171943e+09,2);
INSERT INTO "hands" VALUES(3,1,3,1.79817506643074941641e+09,3);
INSERT INTO "hands" VALUES(4,1,4,1.7981750664641594886e+09,NULL);
CREATE TABLE ledger (
        booking INTEGER NOT NULL REFERENCES bookings, player INTEGER NOT NULL REFERENCES players,
        unit TEXT NOT NULL, amount TEXT NOT NULL
    );
INSERT INTO "ledger" VALUES(1,2,'points','1');
INSERT INTO "ledger" VALUES(2,2,'points','1/2');
INSERT INTO "ledger" VALUES(2,3,'points','1/2');
CREATE TABLE pictures (
        id INTEGER PRIMARY KEY, hand INTEGER NOT NULL REFERENCES hands, seq INTEGER NOT NULL REFERENCES events,
        slot INTEGER, caption TEXT NOT NULL, sha256 TEXT NOT NULL, jpeg BLOB NOT NULL
    );
CREATE TABLE players (id INTEGER PRIMARY KEY, name TEXT NOT NULL);
INSERT INTO "players" VALUES(1,'Ann');
INSERT INTO "players" VALUES(2,'Bob');
INSERT INTO "players" VALUES(3,'Zoë');
CREATE TABLE requests (id TEXT PRIMARY KEY) WITHOUT ROWID;
INSERT INTO "requests" VALUES('02f3f3af040c49e3af55c63efd8f8aa3');
INSERT INTO "requests" VALUES('08da0b9e6bf34b6dabc9b5291300c74a');
INSERT INTO "requests" VALUES('0c1760418d014a8d868da86494d507ea');
INSERT INTO "requests" VALUES('19b423b3e1864d7fb0e55f4b68484d6d');
INSERT INTO "requests" VALUES('1ac6011d0acc43c38218596e6963d9bb');
INSERT INTO "requests" VALUES('1b427c7e49cc4df1ad8f6078d1e1892c');
INSERT INTO "requests" VALUES('26d80c26587b4ec99578648700ee3aac');
INSERT INTO "requests" VALUES('349a60754cab418fbe0d4a47e8c0c4ee');
INSERT INTO "requests" VALUES('3946fc23357240a28eb72592dd8f1209');
INSERT INTO "requests" VALUES('3eedb936e5884028a75a88a424c78df7');
INSERT INTO "requests" VALUES('49c6487f69544153abcf0e805161e1f2');
INSERT INTO "requests" VALUES('5260f30cd39944f19bde8f92a3e44611');
INSERT INTO "requests" VALUES('5290d4b9860d441eac6790294589cc40');
INSERT INTO "requests" VALUES('59f4f722a82f410eaf3969a53b94c2ce');
INSERT INTO "requests" VALUES('5d24bc2873694806b4c42fb563876b80');
INSERT INTO "requests" VALUES('6210e5d1f52f490a9d6561f1433744a3');
INSERT INTO "requests" VALUES('64a83fdde0b94a8a99ef90dbf2b062a4');
INSERT INTO "requests" VALUES('68909d6f8e374427a0c77801a8601e5b');
INSERT INTO "requests" VALUES('78f8abbf7c8b465f8922e18f162ffc31');
INSERT INTO "requests" VALUES('8eee16bb67b64c738fe2bbb0b5ca3b20');
INSERT INTO "requests" VALUES('902f41c6eb66410ea268be6934fb0f7c');
INSERT INTO "requests" VALUES('996b435a7f1b43bc80a352846821074f');
INSERT INTO "requests" VALUES('9a05fec51bd84f7bb0d37566d4011b67');
INSERT INTO "requests" VALUES('a62ebe6394a74562bffc5c190b810766');
INSERT INTO "requests" VALUES('a6bc930da2c54586a7d3ab1b1f1cb975');
INSERT INTO "requests" VALUES('aab944dec61a4d9686c67bbd18894fe8');
INSERT INTO "requests" VALUES('acd4ac756e034ccf822c21c8616cf6e2');
INSERT INTO "requests" VALUES('afc65eb6a19845e9a9ff3e3c3616cf53');
INSERT INTO "requests" VALUES('b333156220cb4a46804a728ca5d44f24');
INSERT INTO "requests" VALUES('ba42bfbea9d5429187923456b8115e86');
INSERT INTO "requests" VALUES('bdd57819ea8a4a0e982052e2547801e0');
INSERT INTO "requests" VALUES('c045cd1321ef432ea5a4e968c802973c');
INSERT INTO "requests" VALUES('c3349e99076548ddbcbf312007a3be4d');
INSERT INTO "requests" VALUES('cadf33b64e9c4f65aa29c072c7ccba59');
INSERT INTO "requests" VALUES('d4f2053f5f0c4f64bd7c9aef94223782');
INSERT INTO "requests" VALUES('d54b9053b5b14abd9dacfddb545ee91a');
INSERT INTO "requests" VALUES('e017365b98624c27b6a1bcad6edecbc3');
INSERT INTO "requests" VALUES('e3fdbaa38f3145468b894469a64fd3f0');
CREATE TABLE sessions (id INTEGER PRIMARY KEY, started REAL NOT NULL, closed REAL);
INSERT INTO "sessions" VALUES(1,1.79817506636031103134e+09,NULL);
CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL);
INSERT INTO "settings" VALUES('layout','{"board": [[0.27, 0.36], [0.73, 0.36], [0.73, 0.64], [0.27, 0.64]], "seats": [{"name": "Seat 1", "zone": [[0.01, 0.6787], [0.3233, 0.6787], [0.3233, 0.988], [0.01, 0.988]]}, {"name": "Seat 2", "zone": [[0.3433, 0.012], [0.6567, 0.012], [0.6567, 0.3213], [0.3433, 0.3213]]}, {"name": "Seat 3", "zone": [[0.6767, 0.6787], [0.99, 0.6787], [0.99, 0.988], [0.6767, 0.988]]}]}');
INSERT INTO "settings" VALUES('source','{"choice": {"kind": "camera", "address": "0", "name": "Overhead", "path": "/dev/video0"}, "since": 4}');
CREATE INDEX events_by_hand ON events (hand, session);
CREATE INDEX ledger_by_booking ON ledger (booking);
CREATE INDEX pictures_by_hand ON pictures (hand);
COMMIT;
