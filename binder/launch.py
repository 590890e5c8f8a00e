"""Runs the app from a checkout, first installing whatever it needs into `.venv`.

    python3 binder/launch.py                 the app (it takes the options of `karzar serve`)
    python3 binder/launch.py tutorials       any other `karzar` command

It uses only the standard library, and old syntax, so that any Python can at least say what is missing.
"""

from __future__ import annotations

import hashlib
import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
VENV = ROOT / ".venv"
PROGRAMS = VENV / ("Scripts" if os.name == "nt" else "bin")
PYTHON = PROGRAMS / ("python.exe" if os.name == "nt" else "python")
OLDEST_PYTHON = (3, 11)
# An editable install copies these, so a change in one of them calls for a new install.
COPIED = (
    "pyproject.toml",
    "karzar_widgets/server/share",
    "karzar_widgets/browser/art",
    "karzar_widgets/browser/vendor",
)


def install(lock: Path) -> None:
    """Brings `.venv` up to date with a lock file, unless it already is."""
    if sys.version_info < OLDEST_PYTHON:
        sys.exit(f"Python 3.11 or newer is needed, and this is {sys.version.split()[0]}.")
    stamp = VENV / f"installed-{lock.parent.name}"
    fingerprint = _fingerprint([lock, *(ROOT / name for name in COPIED)])
    if stamp.exists() and stamp.read_text() == fingerprint:
        return
    print("Installing into .venv; the first time takes a minute or two.", flush=True)
    if not (PYTHON.exists() and _succeeds(PYTHON, "-c", "import pip")):
        _must([sys.executable, "-m", "venv", "--clear", VENV], "On Debian and Ubuntu, install python3-venv.")
    pip = [PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    _must([*pip, "-r", lock], "The first run needs to reach a Python package index.")
    _must([*pip, "--no-deps", "--editable", ROOT], "The first run needs to reach a Python package index.")
    _shorten_path_to_checkout()
    stamp.write_text(fingerprint)


def _shorten_path_to_checkout() -> None:
    """Python 3.11 reads a `.pth` in the locale's encoding, and on Windows a Persian path stops it."""
    for pattern in ("Lib/site-packages", "lib/*/site-packages"):
        for file in VENV.glob(f"{pattern}/*karzar_widgets.pth"):
            file.write_text(os.path.relpath(ROOT, file.parent), encoding="ascii")


def _fingerprint(paths: list[Path]) -> str:
    digest = hashlib.sha256(str(ROOT).encode())
    for path in paths:
        for file in sorted(path.rglob("*")) if path.is_dir() else [path]:
            digest.update(file.read_bytes() if file.is_file() else b"")
    return digest.hexdigest()


def _succeeds(*command: object) -> bool:
    return subprocess.call([str(word) for word in command]) == 0


def _must(command: list[object], advice: str) -> None:
    if not _succeeds(*command):
        sys.exit(f"This failed: {' '.join(map(str, command))}\n{advice}")


def main() -> None:
    install(ROOT / "binder" / "requirements.txt")
    arguments = sys.argv[1:]
    if not arguments or arguments[0].startswith("-"):
        arguments.insert(0, "serve")
    command = [str(PYTHON), "-m", "karzar_widgets", *arguments]
    if os.name != "nt":
        os.execv(command[0], command)
    try:
        sys.exit(subprocess.call(command))
    except KeyboardInterrupt:
        sys.exit(0)


if __name__ == "__main__":
    main()
