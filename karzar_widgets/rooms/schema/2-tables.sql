-- A table is a room whose lesson is "/play" and whose teacher is its host. One that a class opened goes with that class.
ALTER TABLE rooms ADD COLUMN parent INTEGER REFERENCES rooms ON DELETE CASCADE;

CREATE INDEX rooms_by_parent ON rooms (parent);

-- A table's last game is the one that it shows.
CREATE TABLE games (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    room INTEGER NOT NULL REFERENCES rooms ON DELETE CASCADE,
    -- Saved games without moves: what the host set up, and from the start on, what was dealt.
    plan TEXT NOT NULL,
    dealt TEXT,
    has_coach INTEGER NOT NULL DEFAULT 0
);

CREATE INDEX games_by_room ON games (room);

-- A seat without a row is a bot's.
CREATE TABLE seats (
    game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    seat INTEGER NOT NULL,
    member INTEGER NOT NULL REFERENCES members ON DELETE CASCADE,
    name TEXT NOT NULL DEFAULT '',
    -- Since when a bot has played for this member.
    stood_in REAL,
    PRIMARY KEY (game, seat),
    UNIQUE (game, member)
);

-- What people chose themselves, when so many turns had been played.
CREATE TABLE answers (
    game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    turn INTEGER NOT NULL,
    seat INTEGER NOT NULL,
    move TEXT NOT NULL,
    PRIMARY KEY (game, turn, seat)
);

-- The turns that are settled, counted from 0, with the moves of people and bots alike.
CREATE TABLE turns (
    game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    turn INTEGER NOT NULL,
    kind TEXT NOT NULL,
    -- A JSON list of [seat, move].
    moves TEXT NOT NULL,
    PRIMARY KEY (game, turn)
)
