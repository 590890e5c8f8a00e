"""A class split into tables. docs/rooms.md describes it."""
