"""A link to a server on loopback that can be cut as Wi-Fi is: silently, with neither end told."""

import socket
from contextlib import suppress
from threading import Thread


class Cable:
    def __init__(self, port):
        self.target = ("127.0.0.1", port)
        self.listener = socket.create_server(("127.0.0.1", 0))
        self.url = f"http://127.0.0.1:{self.listener.getsockname()[1]}/"
        self.is_cut = False
        self.sockets, self.broken = [], set()
        Thread(target=self._accept, daemon=True).start()

    def __enter__(self):
        return self

    def __exit__(self, *_error):
        for each in (self.listener, *self.sockets):
            _hang_up(each)
            each.close()

    def _accept(self):
        with suppress(OSError):
            while True:
                near, _ = self.listener.accept()
                self.sockets.append(near)
                try:
                    far = socket.create_connection(self.target)
                except OSError:
                    _hang_up(near)
                    continue
                self.sockets.append(far)
                for ends in ((near, far), (far, near)):
                    Thread(target=self._carry, args=ends, daemon=True).start()

    def _carry(self, source, sink):
        """A connection that has lost anything never works again."""
        with suppress(OSError):
            while data := source.recv(2**16):
                if self.is_cut:
                    self.broken |= {source, sink}
                if source not in self.broken:
                    sink.sendall(data)
        if not self.is_cut and source not in self.broken:
            _hang_up(sink)


def _hang_up(end):
    with suppress(OSError):
        end.shutdown(socket.SHUT_RDWR)
