"""The server's chore of erasing expired rooms, whether or not anyone opens another."""

import asyncio
from contextlib import closing, suppress

from karzar_widgets.games.refusal import Refusal
from karzar_widgets.rooms.database import Database, database_path
from karzar_widgets.rooms.room import sweep

SWEEP_SECONDS = 600


def erase_expired() -> None:
    """It makes no file where there is none. A faulty file is reported by the pages that need it."""
    with suppress(Refusal, OSError):
        if (path := database_path()).exists():
            with closing(Database(path)) as database:
                sweep(database)
                database.scrub()


async def erase_expired_for_ever() -> None:
    while True:
        await asyncio.to_thread(erase_expired)
        await asyncio.sleep(SWEEP_SECONDS)
