"""Accepts no more connections than the system can watch. The rest wait in its queue."""

import asyncio
import sys
from collections.abc import Callable
from socket import socket

from tornado.httpserver import HTTPServer
from tornado.iostream import IOStream

# Past this many sockets, Windows's `select()` raises, and the server would exit.
WINDOWS_SOCKETS = 512
OPEN_FILES = 8192
# The lines to the kernels, the listening sockets and the files being read.
OWN_SOCKETS = 64
# For pages and assets, while every tab holds a websocket.
PASSING_SOCKETS = 48


def most_connections() -> int:
    """It first raises the system's limit where it can, since macOS starts a program with 256."""
    if sys.platform == "win32":
        return WINDOWS_SOCKETS - OWN_SOCKETS
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    allowed = OPEN_FILES if hard == resource.RLIM_INFINITY else min(OPEN_FILES, hard)
    if 0 <= soft < allowed:
        resource.setrlimit(resource.RLIMIT_NOFILE, (allowed, hard))
    return max(soft, allowed) - OWN_SOCKETS


def most_tabs() -> int:
    return most_connections() - PASSING_SOCKETS


class CountedStream(IOStream):
    on_closed: Callable[[], None]

    def close_fd(self) -> None:
        super().close_fd()
        self.on_closed()


class Connections:
    def __init__(self, http: HTTPServer, most: int) -> None:
        self._http, self._most, self._open = http, most, 0
        self._room = asyncio.Semaphore(most)

    @property
    def is_crowded(self) -> bool:
        """Then no browser should keep a connection for later."""
        return self._open > self._most // 2

    async def accept_for_ever(self, listener: socket) -> None:
        while True:
            await self._room.acquire()
            try:
                connection, address = await asyncio.get_running_loop().sock_accept(listener)
            except OSError:
                # The caller gave up while it waited, or the system is short of sockets.
                self._room.release()
                await asyncio.sleep(0.01)
                continue
            self._open += 1
            stream = CountedStream(connection)
            stream.on_closed = self._note_closed
            self._http.handle_stream(stream, address)

    def _note_closed(self) -> None:
        self._open -= 1
        self._room.release()
