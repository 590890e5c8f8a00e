"""Runs under Pyodide at export time. Bytecode starts three times as fast as source."""

import marshal
import sys
from collections.abc import Iterable, Iterator
from importlib import import_module
from importlib.util import MAGIC_NUMBER
from pathlib import Path
from zipfile import ZipFile, ZipInfo

FETCHED, OUT, APP = Path("/fetched"), Path("/out"), Path("/app")
# Needed for the first screen. The others load while Python starts.
CORE = ("jinja2", "markupsafe")
# Python cannot import these from a zip.
NATIVE = ("pydantic_core", "python_calamine")
# Neither the app nor its libraries reach these.
UNUSED = (
    *("_pydatetime", "_pyio", "_pyrepl", "bdb", "cmd", "compileall", "ctypes", "dbm", "doctest", "ftplib"),
    *("imaplib", "mailbox", "modulefinder", "multiprocessing", "optparse", "pdb", "pickletools"),
    *("plistlib", "poplib", "profile", "pstats", "pydoc", "smtplib", "socketserver", "trace", "unittest"),
    *(
        "wave",
        "wsgiref",
        "xmlrpc",
        "xml/dom",
        "xml/etree",
        "http/server",
        "http/cookiejar",
        "logging/handlers",
    ),
    *("logging/config", "pydantic/v1", "pydantic/mypy", "charset_normalizer/cli", "segno/cli"),
)
ENCODINGS = (
    "__init__",
    "aliases",
    "ascii",
    "charmap",
    "cp1256",
    "cp437",
    "idna",
    "latin_1",
    "punycode",
    "utf_",
)

Files = Iterable[tuple[str, bytes]]


def compile_libraries() -> None:
    stdlib = ((name, data) for name, data in _unzipped(FETCHED / "python_stdlib.zip") if _is_used(name))
    _write("stdlib.zip", stdlib, optimize=2)
    archives: dict[str, list[tuple[str, bytes]]] = {"core.zip": [], "native.zip": [], "more.zip": []}
    for wheel in sorted(FETCHED.glob("*.whl")):
        library = wheel.name.partition("-")[0]
        archive = "core.zip" if library in CORE else "native.zip" if library in NATIVE else "more.zip"
        archives[archive] += [
            # Python would take a `dist-info` with only a licence in it for a broken package.
            (name.replace(".dist-info/", "/"), data)
            for name, data in _unzipped(wheel)
            if (name.endswith(".py") and _is_used(name))
            or (name.endswith(".so") and library in NATIVE)
            or "/licenses/" in name
        ]
    for archive, files in archives.items():
        _write(archive, files, optimize=2)


def compile_app() -> None:
    source = OUT / "source"
    files = [(str(file.relative_to(source)), file.read_bytes()) for file in sorted(source.glob("*/**/*.*"))]
    # Jinja knows a compiled template by its path, so they are compiled where the worker will put them.
    for name, data in files:
        (APP / name).parent.mkdir(parents=True, exist_ok=True)
        (APP / name).write_bytes(data)
    sys.path[:0] = [str(APP), str(source / "core.zip")]
    worker = import_module("karzar_widgets.export.site.worker")
    worker.COMPILED.mkdir()
    for template in worker.TEMPLATES.list_templates(["html"]):
        worker.TEMPLATES.get_template(template)
    compiled = [(str(file.relative_to(APP)), file.read_bytes()) for file in sorted(worker.COMPILED.iterdir())]
    _write("app.zip", files + compiled, optimize=0)


def _is_used(name: str) -> bool:
    module = name.removesuffix(".py")
    if module.startswith("encodings/"):
        return module.removeprefix("encodings/").startswith(ENCODINGS) or "escape" in module
    return not any(f"{module}/".startswith(f"{unused}/") for unused in UNUSED)


def _unzipped(archive: Path) -> Iterator[tuple[str, bytes]]:
    with ZipFile(archive) as opened:
        yield from ((name, opened.read(name)) for name in opened.namelist())


def _write(archive: str, files: Files, optimize: int) -> None:
    """Uncompressed, since all of it is gzipped, and undated, so that an unchanged one keeps its name."""
    with ZipFile(OUT / archive, "w") as opened:
        for name, data in files:
            if name.endswith(".py"):
                code = compile(data, name, "exec", dont_inherit=True, optimize=optimize)
                name, data = name + "c", MAGIC_NUMBER + bytes(12) + marshal.dumps(code)
            opened.writestr(ZipInfo(name), data)
