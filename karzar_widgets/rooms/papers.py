"""The quiz that a room runs. The room keeps a copy, so that the teacher may go on editing their own."""

from karzar_widgets.rooms.room import Room


def keep_paper(room: Room, data: str) -> None:
    room.database.rows("INSERT OR IGNORE INTO papers VALUES (?, ?)", room.id, data)


def paper_of(room: Room) -> str:
    return room.database.value("SELECT data FROM papers WHERE room = ?", room.id) or ""
