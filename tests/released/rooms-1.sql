BEGIN TRANSACTION;
CREATE TABLE choices (
    pair INTEGER NOT NULL REFERENCES pairs ON DELETE CASCADE,
    -- Counted on through both games.
    turn INTEGER NOT NULL,
    seat INTEGER NOT NULL,
    -- 1 is Bang for the shooter, and stand for the target.
    bold INTEGER NOT NULL,
    by_bot INTEGER NOT NULL,
    PRIMARY KEY (pair, turn, seat)
);
INSERT INTO "choices" VALUES(1,0,0,1,0);
INSERT INTO "choices" VALUES(1,0,1,1,0);
INSERT INTO "choices" VALUES(1,1,0,0,0);
CREATE TABLE deals (
    id INTEGER PRIMARY KEY,
    member INTEGER NOT NULL REFERENCES members ON DELETE CASCADE,
    start INTEGER NOT NULL,
    -- A JSON list of numbers.
    outcomes TEXT NOT NULL,
    UNIQUE (member, start)
);
INSERT INTO "deals" VALUES(1,1,0,'[1, 1, 1, 1, 1, 1, 1, 1, 1, 0]');
INSERT INTO "deals" VALUES(2,2,0,'[1]');
CREATE TABLE guesses (
    member INTEGER NOT NULL REFERENCES members ON DELETE CASCADE,
    question INTEGER NOT NULL,
    asking INTEGER NOT NULL,
    guess TEXT NOT NULL,
    PRIMARY KEY (member, question, asking)
);
INSERT INTO "guesses" VALUES(1,2,1,'35');
INSERT INTO "guesses" VALUES(2,2,1,'80');
CREATE TABLE members (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    room INTEGER NOT NULL REFERENCES rooms ON DELETE CASCADE,
    browser TEXT NOT NULL,
    -- When its page last came into view, and was last known to be so.
    arrived REAL NOT NULL,
    seen REAL NOT NULL,
    -- Counts the changes that only this phone must show.
    cue INTEGER NOT NULL DEFAULT 0,
    UNIQUE (room, browser)
);
INSERT INTO "members" VALUES(1,1,'19f0aa2eca87a07a0e1e201cb9feb4ac94ce72061e8525fc38cf4e6cfab5eaad',1.79821659680556201936e+09,1.79821659694941282268e+09,2);
INSERT INTO "members" VALUES(2,1,'c209442a3d28054fb1aef1f566b781c101e67ce3985ef42343a823ecf3f487e2',1.79821659680782151217e+09,1.79821659689055275916e+09,2);
INSERT INTO "members" VALUES(3,2,'4f448e71720192b83e77a2923e4414a9d351b2812ff8c69188c99f7d8e03422e',1.79821659696101522445e+09,1.79821659698268437391e+09,0);
INSERT INTO "members" VALUES(4,3,'19f0aa2eca87a07a0e1e201cb9feb4ac94ce72061e8525fc38cf4e6cfab5eaad',1.79821659699267816538e+09,1.79821659709189939505e+09,5);
INSERT INTO "members" VALUES(5,3,'c209442a3d28054fb1aef1f566b781c101e67ce3985ef42343a823ecf3f487e2',1.79821659699342107771e+09,1.79821659707733750343e+09,4);
CREATE TABLE pairs (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    room INTEGER NOT NULL REFERENCES rooms ON DELETE CASCADE,
    pairing INTEGER NOT NULL,
    first INTEGER REFERENCES members ON DELETE SET NULL,
    second INTEGER REFERENCES members ON DELETE SET NULL
);
INSERT INTO "pairs" VALUES(1,3,1,4,5);
CREATE TABLE polls (
    room INTEGER NOT NULL REFERENCES rooms ON DELETE CASCADE,
    question INTEGER NOT NULL,
    asking INTEGER NOT NULL,
    revealed INTEGER NOT NULL,
    PRIMARY KEY (room, question)
);
INSERT INTO "polls" VALUES(1,2,1,1);
INSERT INTO "polls" VALUES(3,2,1,1);
INSERT INTO "polls" VALUES(3,3,1,1);
CREATE TABLE rooms (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    code TEXT NOT NULL UNIQUE,
    teacher TEXT NOT NULL,
    -- The link of the lesson, with the teacher's settings.
    lesson TEXT NOT NULL,
    expires REAL NOT NULL,
    step INTEGER NOT NULL DEFAULT 0,
    -- How often the class has been paired off.
    pairing INTEGER NOT NULL DEFAULT 0,
    -- Each counts changes: those that the projector must show, and those that every phone must.
    revision INTEGER NOT NULL DEFAULT 0,
    cue INTEGER NOT NULL DEFAULT 0
);
INSERT INTO "rooms" VALUES(1,'94761','a3641737065418c2acfb4024502458744f59e1bab16628d2c4dfff16ca518e81','/lessons/guns?k=5&p=1/4&seed=7&v=1',1.79830299665876436237e+09,4,0,15,9);
INSERT INTO "rooms" VALUES(2,'83184','a3641737065418c2acfb4024502458744f59e1bab16628d2c4dfff16ca518e81','/lessons/plans',1.79830299695438241961e+09,2,0,5,4);
INSERT INTO "rooms" VALUES(3,'74456','a3641737065418c2acfb4024502458744f59e1bab16628d2c4dfff16ca518e81','/lessons/bluff',1.79830299698770594597e+09,8,1,26,19);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('rooms',3);
INSERT INTO "sqlite_sequence" VALUES('members',5);
INSERT INTO "sqlite_sequence" VALUES('pairs',1);
COMMIT;
PRAGMA user_version = 1;
