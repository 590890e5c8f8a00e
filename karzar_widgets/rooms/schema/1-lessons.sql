-- A browser's key is kept only as a hash, and times are seconds since 1970.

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

CREATE TABLE polls (
    room INTEGER NOT NULL REFERENCES rooms ON DELETE CASCADE,
    question INTEGER NOT NULL,
    asking INTEGER NOT NULL,
    revealed INTEGER NOT NULL,
    PRIMARY KEY (room, question)
);

CREATE TABLE guesses (
    member INTEGER NOT NULL REFERENCES members ON DELETE CASCADE,
    question INTEGER NOT NULL,
    asking INTEGER NOT NULL,
    guess TEXT NOT NULL,
    PRIMARY KEY (member, question, asking)
);

-- One tap's trials, in the order of their arrival.
CREATE TABLE deals (
    id INTEGER PRIMARY KEY,
    member INTEGER NOT NULL REFERENCES members ON DELETE CASCADE,
    start INTEGER NOT NULL,
    -- A JSON list of numbers.
    outcomes TEXT NOT NULL,
    UNIQUE (member, start)
);

-- The first member shoots in the first game. An empty seat is a bot's.
CREATE TABLE pairs (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    room INTEGER NOT NULL REFERENCES rooms ON DELETE CASCADE,
    pairing INTEGER NOT NULL,
    first INTEGER REFERENCES members ON DELETE SET NULL,
    second INTEGER REFERENCES members ON DELETE SET NULL
);

CREATE TABLE choices (
    pair INTEGER NOT NULL REFERENCES pairs ON DELETE CASCADE,
    -- Counted on through both games.
    turn INTEGER NOT NULL,
    seat INTEGER NOT NULL,
    -- 1 is Bang for the shooter, and stand for the target.
    bold INTEGER NOT NULL,
    by_bot INTEGER NOT NULL,
    PRIMARY KEY (pair, turn, seat)
)
