"""Installs whatever the checks need, a browser included, and runs them on every core.

`--quick` leaves out the notebooks and the slow tests. Any other argument goes to pytest.
"""

import os
import shutil
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from binder.launch import PROGRAMS, PYTHON, ROOT, VENV, install

TYPESCRIPT = "typescript@7.1.2"
# Each worker runs a browser and a server of its own, which is too much memory past this.
MOST_WORKERS = 4
NO_BROWSER = """No browser for the tests could be found or installed.
Install Chromium or Chrome and put it on PATH, or set KARZAR_BROWSER to its program."""


def finished(command, **options):
    environment = {**os.environ, "PATH": f"{PROGRAMS}{os.pathsep}{os.environ['PATH']}"}
    # The tests start Python hundreds of times, and without bytecode each start compiles all that it imports.
    environment.pop("PYTHONDONTWRITEBYTECODE", None)
    return subprocess.run([str(word) for word in command], cwd=ROOT, env=environment, **options)


def run(*command, quiet=False):
    if not quiet:
        print("$", *command, flush=True)
    return finished(command, capture_output=quiet).returncode == 0


def run_beside_others(command):
    """Holds its output back, so that no two are mixed."""
    done = finished(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, errors="replace")
    print(f"$ {' '.join(map(str, command))}\n{done.stdout}", end="", flush=True)
    return done.returncode == 0


@cache
def update_apt():
    """False where we may not install Debian's packages."""
    may_install = bool(shutil.which("apt-get")) and os.geteuid() == 0
    if may_install:
        run("apt-get", "update", "-qq")
    return may_install


def install_proxies():
    if not shutil.which("npm") and update_apt():
        run("apt-get", "install", "-y", "-qq", "--no-install-recommends", "npm")
    if not (shutil.which("nginx") or (VENV / "nginx").exists()):
        update_apt()
    run(PYTHON, "-m", "tests.support.proxies")


def install_browser():
    def starts():
        return run(PYTHON, "-m", "tests.support.browser", quiet=True)

    if starts():
        return
    if update_apt() and run("apt-get", "install", "-y", "-qq", "chromium") and starts():
        return
    run(PYTHON, "-m", "playwright", "install", "chromium")
    if not run(PYTHON, "-m", "tests.support.browser"):
        sys.exit(NO_BROWSER)


def linters():
    """The slowest first."""
    commands = [
        (PYTHON, "-m", "mypy"),
        (PROGRAMS / "lint-imports",),
        (PYTHON, "-m", "ruff", "check", "."),
        (PYTHON, "-m", "ruff", "format", "--check", "."),
    ]
    if npx := shutil.which("npx"):
        commands.insert(1, (npx, "--yes", "--package", TYPESCRIPT, "tsc", "--project", "tests/tsconfig.json"))
    else:
        print("Node.js is missing, so the JavaScript's types are not checked.")
    return commands


def main():
    started, arguments = time.monotonic(), sys.argv[1:]
    install(ROOT / "tests" / "requirements.txt")
    # pip compiles the libraries as it installs them, but not an editable package.
    run(PYTHON, "-m", "compileall", "-q", "karzar_widgets")
    install_browser()
    pytest = (PYTHON, "-m", "pytest", "-q", "--numprocesses=logical", f"--maxprocesses={MOST_WORKERS}")
    suites = [(*pytest, *arguments)]
    if "--quick" not in arguments:
        install_proxies()
        run(PYTHON, "-m", "tests.support.engines")
        suites.insert(0, (*pytest, "--nbval-lax", "--nbval-current-env", "notebooks", "tutorials"))
    with ThreadPoolExecutor(os.cpu_count()) as threads:
        passed = {command: threads.submit(run_beside_others, command) for command in linters()}
    failed = [command for command, outcome in passed.items() if not outcome.result()]
    failed += [suite for suite in suites if not run(*suite)]
    print(f"Finished in {time.monotonic() - started:.0f} s.")
    sys.exit("Failed: " + "; ".join(" ".join(map(str, each[1:] or each)) for each in failed) if failed else 0)


if __name__ == "__main__":
    main()
