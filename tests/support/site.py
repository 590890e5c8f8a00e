"""An exported site on a plain web server, which a test can slow down, cut and mend."""

import os
import subprocess
import sys
import threading
from contextlib import contextmanager
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

PREFIX = "/any/prefix/"


def export_site(folder: Path | str, *options: object) -> Path:
    """The runtime is kept in the test command's `.venv`."""
    cache = {"KARZAR_CACHE_DIR": str(Path(sys.prefix, "karzar-cache"))}
    command = [sys.executable, "-m", "karzar_widgets", "export", "site", str(folder), *map(str, options)]
    done = subprocess.run(command, env=cache | os.environ, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return Path(folder)


class Handler(SimpleHTTPRequestHandler):
    def __init__(self, request, address, server):
        super().__init__(request, address, server, directory=server.folder)

    def do_GET(self):
        host = self.server
        if host.is_down:
            return
        if not self.path.startswith(PREFIX):
            self.send_error(404)
            return
        self.path = self.path.removeprefix(PREFIX[:-1])
        host.asked.append(self.path)
        if "pyodide" in self.path:
            host.python_may_come.wait(120)
        super().do_GET()

    def copyfile(self, source, output):
        data = source.read()
        cut = next((name for name in self.server.cut_once if name in self.path), None)
        if cut:
            self.server.cut_once.remove(cut)
        output.write(data[: len(data) // 2] if cut else data)

    def end_headers(self):
        if not self.server.lets_cache:
            self.send_header("Cache-Control", "no-store")
        super().end_headers()

    def log_message(self, *_):
        pass


class Host(ThreadingHTTPServer):
    def __init__(self, folder, lets_cache):
        super().__init__(("127.0.0.1", 0), Handler)
        self.folder, self.lets_cache = folder, lets_cache
        self.port = self.server_port
        self.url = f"http://127.0.0.1:{self.port}{PREFIX}"
        self.is_down, self.asked, self.cut_once = False, [], []
        self.python_may_come = threading.Event()
        self.python_may_come.set()

    def handle_error(self, *_):
        """A browser that leaves in mid-download is no fault."""


@contextmanager
def hosted(folder, lets_cache=False):
    with Host(folder, lets_cache) as host:
        threading.Thread(target=host.serve_forever, daemon=True).start()
        try:
            yield host
        finally:
            host.python_may_come.set()
            host.shutdown()
