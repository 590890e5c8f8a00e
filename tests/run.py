"""Installs whatever the checks need, a browser included, and runs them all. Arguments go to pytest."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from binder.launch import PROGRAMS, PYTHON, ROOT, install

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


def install_browser():
    def starts():
        return run(PYTHON, "-m", "tests.support.browser", quiet=True)

    if starts():
        return
    if shutil.which("apt-get") and os.geteuid() == 0:
        run("apt-get", "update", "-qq")
        if run("apt-get", "install", "-y", "-qq", "chromium") and starts():
            return
    run(PYTHON, "-m", "playwright", "install", "chromium")
    if not run(PYTHON, "-m", "tests.support.browser"):
        sys.exit(NO_BROWSER)


def main():
    install(ROOT / "tests" / "requirements.txt")
    install_browser()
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
