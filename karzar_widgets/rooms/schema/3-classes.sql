-- Whether each pupil moves on alone, and whether phones ask for a name.
ALTER TABLE rooms ADD COLUMN own_pace INTEGER NOT NULL DEFAULT 0;
ALTER TABLE rooms ADD COLUMN asks_names INTEGER NOT NULL DEFAULT 0;

-- A name is NULL until it has been asked for, and empty if it was withheld or removed.
ALTER TABLE members ADD COLUMN name TEXT;
-- A pupil's own step, which is NULL while it is the room's.
ALTER TABLE members ADD COLUMN place INTEGER;

-- The quiz that a room runs, as JSON in the quiz's own format.
CREATE TABLE papers (
    room INTEGER PRIMARY KEY REFERENCES rooms ON DELETE CASCADE,
    data TEXT NOT NULL
);

-- As `polls`, for one pupil at their own pace.
CREATE TABLE own_polls (
    member INTEGER NOT NULL REFERENCES members ON DELETE CASCADE,
    question INTEGER NOT NULL,
    asking INTEGER NOT NULL,
    revealed INTEGER NOT NULL,
    PRIMARY KEY (member, question)
);

-- What a teacher put between two steps. At most one of a room's is running.
CREATE TABLE interludes (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    room INTEGER NOT NULL REFERENCES rooms ON DELETE CASCADE,
    kind TEXT NOT NULL,
    data TEXT NOT NULL,
    running INTEGER NOT NULL DEFAULT 1
);

CREATE INDEX interludes_of_a_room ON interludes (room, running)
