"""Fetches Pyodide and the site's wheels, checks them, and compiles them and our own code, each only once."""

import base64
import hashlib
import os
import shutil
import subprocess
import sys
import tarfile
import tempfile
from collections.abc import Callable, Iterable
from pathlib import Path

from platformdirs import user_cache_path

HERE = Path(__file__).parent
PACKAGE = HERE.parents[1]
PYODIDE = "pyodide@314.0.8"
PYODIDE_SHA512 = "74Wq1kXOC+CCEzAfxuRAO701nAcCMLjf8NrwvWpu8S41dVMXwXmLQ05dYB+F4e46AdnGo0oq7YHSVUpHsoarLQ=="
PYODIDE_FILES = (
    "pyodide.mjs",
    "pyodide.asm.mjs",
    "pyodide.asm.wasm",
    "pyodide-lock.json",
    "python_stdlib.zip",
)
# MarkupSafe and RapidFuzz have no wheel for the browser. We take Linux's, and use its pure-Python fallback.
PLATFORM = (
    "--python-version=3.14",
    "--platform=pyemscripten_2026_0_wasm32",
    "--platform=manylinux_2_28_x86_64",
)
SERVER_SIDE = ("browser", "cli", "server", "widgets")
NEEDS_NETWORK = "The first export needs the network; later ones do not."

Say = Callable[[str], None]


class ExportError(Exception):
    """Its message is for the person at the command line."""


def cache_folder() -> Path:
    return Path(os.environ.get("KARZAR_CACHE_DIR") or user_cache_path("karzar", appauthor=False))


def python_files(say: Say) -> dict[str, bytes]:
    """All that the worker loads, by name."""
    if not shutil.which("node"):
        raise ExportError("Node.js 18 or newer is needed to export the site, and `node` was not found.")
    tools = [HERE / name for name in ("runtime.py", "wheels.txt", "compile.mjs", "compile.py")]
    fetched = _cached("fetched", _digest([HERE / "wheels.txt"], PYODIDE), lambda to: _fetch(to, say))
    libraries = _cached("libraries", _digest(tools), lambda to: _compile("libraries", fetched, to, say))

    def compile_app(to: Path) -> None:
        for file in _sources():
            copy = to / "source" / file.relative_to(PACKAGE.parent)
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(file, copy)
        shutil.copyfile(libraries / "core.zip", to / "source/core.zip")
        _compile("app", fetched, to, say)
        shutil.rmtree(to / "source")

    app = _cached("app", _digest([*tools, *_sources()]), compile_app)
    files = [*(fetched / name for name in PYODIDE_FILES[:-1]), *libraries.iterdir(), *app.iterdir()]
    return {file.name: file.read_bytes() for file in sorted(files)}


def _sources() -> list[Path]:
    """The styles travel flattened, apart from the code."""
    return [
        file
        for file in sorted(PACKAGE.rglob("*"))
        if file.suffix in (".py", ".html", ".toml", ".csv", ".json", ".sql")
        and file.relative_to(PACKAGE).parts[0] not in SERVER_SIDE
    ]


def _digest(files: Iterable[Path], salt: str = "") -> str:
    digest = hashlib.sha256(salt.encode())
    for file in files:
        digest.update(file.relative_to(PACKAGE).as_posix().encode() + file.read_bytes())
    return digest.hexdigest()[:16]


def _cached(kind: str, key: str, make: Callable[[Path], None]) -> Path:
    """A folder appears under its name only once it is whole, and then replaces the older ones of its kind."""
    folder = cache_folder() / f"site-{kind}-{key}"
    if not folder.is_dir():
        folder.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
            made = Path(scratch, "made")
            made.mkdir()
            make(made)
            if not folder.is_dir():
                made.rename(folder)
        for older in set(folder.parent.glob(f"site-{kind}-*")) - {folder}:
            shutil.rmtree(older, ignore_errors=True)
    return folder


def _fetch(to: Path, say: Say) -> None:
    say(f"Fetching {PYODIDE} and the site's libraries…")
    npm = shutil.which("npm")
    if not npm:
        raise ExportError("npm, which comes with Node.js, is needed to export the site, and was not found.")
    _run([npm, "pack", "--fetch-retries=0", PYODIDE], to, f"npm could not fetch {PYODIDE}. {NEEDS_NETWORK}")
    packed = next(to.glob("*.tgz"))
    if base64.b64encode(hashlib.sha512(packed.read_bytes()).digest()).decode() != PYODIDE_SHA512:
        raise ExportError(f"The {PYODIDE} that npm gave does not have the expected hash, so it is not used.")
    with tarfile.open(packed) as archive:
        for name in PYODIDE_FILES:
            member = archive.extractfile(f"package/{name}")
            assert member
            (to / name).write_bytes(member.read())
    packed.unlink()
    pip = [sys.executable, "-m", "pip", "download", "--no-deps", "--only-binary=:all:", "--retries=1"]
    wheels = ["--require-hashes", "--requirement", str(HERE / "wheels.txt")]
    _run([*pip, *PLATFORM, *wheels], to, f"pip could not fetch the site's libraries. {NEEDS_NETWORK}")


def _compile(what: str, fetched: Path, to: Path, say: Say) -> None:
    """Under Pyodide itself, since bytecode is for one version of Python."""
    say(f"Compiling the {what} for the browser…")
    command = ["node", str(HERE / "compile.mjs"), what, str(fetched), str(to)]
    _run(command, to, f"The {what} could not be compiled. Node.js must be version 18 or newer.")


def _run(command: list[str], folder: Path, failure: str) -> None:
    done = subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8", errors="replace")
    if done.returncode:
        last_words = (line[:300] for line in done.stderr.strip().splitlines()[-8:])
        raise ExportError("\n  ".join([failure, *last_words]))
