"""Installs whatever the checks need, a browser included, and runs them all. Arguments go to pytest."""

import os
import shutil
import subprocess
import sys
from functools import cache
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from binder.launch import PROGRAMS, PYTHON, ROOT, VENV, install

TYPESCRIPT = "typescript@7.1.2"
NO_BROWSER = """No browser for the tests could be found or installed.
Install Chromium or Chrome and put it on PATH, or set KARZAR_BROWSER to its program."""


def run(*command, quiet=False):
    if not quiet:
        print("$", *command, flush=True)
    environment = {**os.environ, "PATH": f"{PROGRAMS}{os.pathsep}{os.environ['PATH']}"}
    return (
        subprocess.run(
            [str(word) for word in command], cwd=ROOT, env=environment, capture_output=quiet
        ).returncode
        == 0
    )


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


def main():
    install(ROOT / "tests" / "requirements.txt")
    install_browser()
    install_proxies()
    checks = [
        (PYTHON, "-m", "ruff", "check", "."),
        (PYTHON, "-m", "ruff", "format", "--check", "."),
        (PYTHON, "-m", "mypy"),
        (PROGRAMS / "lint-imports",),
        (PYTHON, "-m", "pytest", "-q", "--nbval-lax", "--nbval-current-env", "notebooks", "tutorials"),
        (PYTHON, "-m", "pytest", "-q", *sys.argv[1:]),
    ]
    if npx := shutil.which("npx"):
        checks.insert(3, (npx, "--yes", "--package", TYPESCRIPT, "tsc", "--project", "tests/tsconfig.json"))
    else:
        print("Node.js is missing, so the JavaScript's types are not checked.")
    failed = [" ".join(map(str, check[1:] or check)) for check in checks if not run(*check)]
    sys.exit("Failed: " + "; ".join(failed) if failed else 0)


if __name__ == "__main__":
    main()
