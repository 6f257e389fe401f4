-- Written by a server of schema version 1. Never edit it: a new version gets a file of its own.
BEGIN TRANSACTION;
CREATE TABLE ended (code TEXT PRIMARY KEY, reason TEXT NOT NULL, ended_at REAL NOT NULL);
INSERT INTO "ended" VALUES('MZLC','expired',1700000000.0);
CREATE TABLE rooms (
    code TEXT PRIMARY KEY, address TEXT NOT NULL, saved_at REAL NOT NULL, document TEXT NOT NULL
);
INSERT INTO "rooms" VALUES('KRTW','127.0.0.1',1700000000.0,'{"options":{"game":"fading","players":2,"rounds":5,"fade":"shown","anchor":"on","flame":"on","first":"red","bots":"easy","timer":120},"seats":[{"name":"Zoë","key":"cf282246b73f1740184179f3989a3429c52dd4cb1b355decad2a01c197d4e3f5","wants_again":false},{"name":"李","key":"e32155b7af465a390156957c5d330e03949384ce2d0a1bcb5a0a40191ba74e64","wants_again":false}],"ply":6,"match":{"version":1,"options":{"game":"fading","opponent":"friend","players":2,"seats":["human","human"],"rounds":5,"fade":"shown","anchor":"on","flame":"on","first":"red"},"seed":910848202,"round":2,"starter":1,"score":[1,0],"draws":0,"streak":[1,0],"anchors":[true,true],"moves":["b2+"]}}');
INSERT INTO "rooms" VALUES('BHQX','127.0.0.1',1700000000.0,'{"options":{"game":"tackle","players":3,"rounds":5,"fade":"shown","anchor":"off","flame":"on","first":"random","bots":"easy","timer":30},"seats":[{"name":"Cy","key":"668c0fc2b32265fba1ff9f5a960f7b8214c80867445e4f1d934fa9d52b2f4704","wants_again":false},null,null],"ply":0,"match":null}');
COMMIT;
PRAGMA application_id = 1180787813;
PRAGMA user_version = 1;
