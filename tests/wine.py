"""Runs the launcher in Windows's Python under Wine, from a Persian folder, and visits the app in a browser.

    .venv/bin/python -m tests.wine FOLDER

It needs `wine`, `micromamba` and GNU `ld`. FOLDER keeps what it downloads, so a second run is quicker.
"""

import os
import shutil
import subprocess
import sys
import threading
from contextlib import suppress
from pathlib import Path

from packaging.requirements import Requirement
from playwright.sync_api import expect, sync_playwright

from tests.support.browser import launch
from tests.support.servers import ROOT, free_port, wait_until
from tests.support.visitor import PHONE, Visitor

WINDOWS = {
    "sys_platform": "win32",
    "os_name": "nt",
    "platform_system": "Windows",
    "python_version": "3.11",
    "python_full_version": "3.11.9",
}
BUILD_TOOLS = ("hatchling", "editables")


def fetch_python(folder):
    if not (folder / "python.exe").exists():
        create = ["micromamba", "create", "-qy", "-p", folder, "--platform", "win-64", "-c", "conda-forge"]
        subprocess.run([*create, "python=3.11"], check=True)
    # Laid out for Linux, it would hide `Lib` from Wine.
    shutil.rmtree(folder / "lib", ignore_errors=True)


def lend_random_numbers(folder):
    """Wheels built with Rust ask for a library that Wine 8 lacks. This one forwards to an older function."""
    exports = folder / "bcryptprimitives.def"
    exports.write_text("EXPORTS\nProcessPrng = advapi32.SystemFunction036\n")
    link = ["ld", "-m", "i386pep", "--shared", "--entry=0", "-o", exports.with_suffix(".dll"), exports]
    subprocess.run(link, check=True)


def fetch_wheels(folder):
    """pip would read the lock's markers for this machine."""
    lock = map(Requirement, (ROOT / "binder/requirements.txt").read_text().splitlines())
    wanted = [
        f"{each.name}{each.specifier}" for each in lock if not each.marker or each.marker.evaluate(WINDOWS)
    ]
    download = [sys.executable, "-m", "pip", "download", "-qq", "-d", folder, "--only-binary=:all:"]
    download += ["--platform", "win_amd64", "--python-version", WINDOWS["python_full_version"]]
    subprocess.run([*download, "--no-deps", *wanted], check=True)
    subprocess.run([*download, *BUILD_TOOLS], check=True)


def copy_checkout(copy):
    listed = subprocess.check_output(["git", "ls-files", "-z"], cwd=ROOT, text=True)
    for name in filter(None, listed.split("\0")):
        (copy / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(ROOT / name, copy / name)


def visit(url):
    expect.set_options(timeout=60_000)
    with sync_playwright() as playwright:
        visitor = Visitor(launch(playwright), f"{url}#/step/karzar?step=end", PHONE).ready()
        expect(visitor.page.locator(".plot .scatterlayer .trace")).to_have_count(5)
        visitor.changing_sentence(lambda: visitor.tap("back"))
        visitor.page.goto(f"{url}#/room/new/bluff")
        expect(visitor.page.locator("[data-room]")).to_be_visible()
        assert visitor.faults() == []


def main(folder):
    python, wheels, checkout, port = folder / "python", folder / "wheels", folder / "بازی‌نامه", free_port()
    fetch_python(python)
    lend_random_numbers(python)
    fetch_wheels(wheels)
    copy_checkout(checkout)
    env = {name: value for name, value in os.environ.items() if not name.startswith(("PIP_", "PYTHON"))} | {
        "WINEPREFIX": str(folder / "prefix"),
        "WINEDEBUG": "-all",
        "WINEPATH": f"Z:{python};Z:{python}/Library/bin",
        "LC_ALL": "C.UTF-8",
        "PIP_NO_INDEX": "1",
        "PIP_NO_COMPILE": "0",
        "PIP_FIND_LINKS": f"Z:{wheels}",
    }
    options = ["--no-browser", "--classroom", "30", "--host", "127.0.0.1", "--port", str(port)]
    # Python under Wine takes only pipes for its standard streams.
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    command = ["wine", python / "python.exe", "binder/launch.py", *options]
    launcher = subprocess.Popen(command, cwd=checkout, env=env, text=True, errors="replace", **pipes)
    said = []

    def listen():
        for line in launcher.stdout:
            print(line, end="", flush=True)
            said.append(line)

    threading.Thread(target=listen, daemon=True).start()
    try:
        wait_until(lambda: launcher.poll() is not None or f":{port}/" in "".join(said), 1800)
        assert launcher.poll() is None, "The launcher stopped."
        visit(f"http://127.0.0.1:{port}/")
        assert "Traceback" not in "".join(said)
    finally:
        # Ends the programs of this prefix alone.
        with suppress(FileNotFoundError):
            subprocess.run(["wineserver", "--kill"], env=env)
    print("The app works in Windows's Python under Wine.")


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve())
