"""Starts real servers on loopback, and stops them."""

import os
import random
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

import psutil

ROOT = Path(__file__).parents[2]
TOKEN = "for-tests"


class Server(NamedTuple):
    url: str
    port: int
    process: subprocess.Popen[bytes]
    log: Path
    data_dir: Path

    def kernels(self) -> list[psutil.Process]:
        """The processes of `karzar serve` that lead a session of their own."""
        children = psutil.Process(self.process.pid).children(recursive=True)
        return [child for child in children if _is_kernel(child)]


def _is_kernel(process: psutil.Process) -> bool:
    try:
        return process.status() != psutil.STATUS_ZOMBIE and os.getsid(process.pid) == process.pid
    except (psutil.Error, OSError):
        return False


def free_port() -> int:
    """Below those that the system hands out, which another test could be given before the server binds."""
    while True:
        port = random.SystemRandom().randrange(20_000, 32_000)
        with suppress(OSError), socket.create_server(("127.0.0.1", port)):
            return port


def wait_until(condition: Callable[[], object], seconds: float = 60) -> None:
    deadline = time.monotonic() + seconds
    while not condition():
        if time.monotonic() > deadline:
            raise TimeoutError(f"still false after {seconds} s")
        time.sleep(0.1)


@contextmanager
def running(
    command: Sequence[object],
    port: int,
    folder: Path | None = None,
    home: Path | None = None,
    env: Mapping[str, object] | None = None,
    ready_text: str = "",
) -> Iterator[Server]:
    """Waits for the server to print its address, or `ready_text`. Its folders are fresh, its deals seeded."""
    with tempfile.TemporaryDirectory() as scratch:
        log = Path(scratch, "log")
        folders = {f"JUPYTER_{kind}_DIR": f"{scratch}/{kind}" for kind in ("CONFIG", "DATA", "RUNTIME")}
        if home:
            folders["JUPYTER_CONFIG_DIR"] = str(home / ".jupyter")
        environment = {
            **os.environ,
            **folders,
            "BROWSER": "true",
            "JUPYTER_TOKEN": TOKEN,
            "JUPYTER_PORT": str(port),
            "KARZAR_DATA_DIR": f"{scratch}/karzar",
            "PYTHONPATH": str(ROOT / "tests/support/seeded"),
            **{name: str(value) for name, value in (env or {}).items()},
        }
        with log.open("wb") as output:
            words = [str(word) for word in command]
            process = subprocess.Popen(
                words, cwd=folder or scratch, env=environment, stdout=output, stderr=output
            )
        try:
            wait_until(
                lambda: process.poll() is not None or (ready_text or f":{port}/") in log.read_text(), 120
            )
            assert process.poll() is None, log.read_text()
            yield Server(
                f"http://127.0.0.1:{port}/", port, process, log, Path(environment["KARZAR_DATA_DIR"])
            )
        finally:
            process.terminate()
            try:
                process.wait(20)
            except subprocess.TimeoutExpired:
                process.kill()


@contextmanager
def karzar_serve(
    port: int | None = None,
    program: Sequence[object] = (),
    arguments: Sequence[object] = (),
    env: Mapping[str, object] | None = None,
    data_dir: Path | None = None,
) -> Iterator[Server]:
    """Always on loopback, with `--classroom` too. Pass one `data_dir` twice to keep it across a restart."""
    port = port or free_port()
    command = [
        *(program or [sys.executable, "-m", "karzar_widgets"]),
        "serve",
        "--no-browser",
        "--port",
        port,
        *arguments,
        "--host=127.0.0.1",
    ]
    kept = {"KARZAR_DATA_DIR": data_dir} if data_dir else {}
    with running(command, port, env={**kept, **(env or {})}) as server:
        yield server


@contextmanager
def plain_voila(path: Path) -> Iterator[Server]:
    port = free_port()
    command = [sys.executable, "-m", "voila", path, "--no-browser", f"--port={port}", "--Voila.ip=127.0.0.1"]
    with running(command, port) as server:
        yield server


def with_faulty_screen(**env: object) -> dict[str, object]:
    """An environment in which the app has `#/faulty`. Its errors all say "only-for-the-log"."""
    folders = [ROOT / "tests/support/faulty", ROOT]
    return {"PYTHONPATH": os.pathsep.join(map(str, folders)), **env}


def has_ended(process: psutil.Process) -> bool:
    try:
        return bool(process.status() == psutil.STATUS_ZOMBIE)
    except psutil.NoSuchProcess:
        return True
