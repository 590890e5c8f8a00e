"""How `karzar export site` refuses. tests/browser/test_site.py has what it writes."""

import os

import pytest
from click.testing import CliRunner

from karzar_widgets.cli.commands import karzar


def refusal(tmp_path, programs=None):
    """`programs` are shell scripts that stand in for Node.js and npm."""
    tools = tmp_path / "tools"
    tools.mkdir()
    for name, script in (programs or {}).items():
        (tools / name).write_text(f"#!/bin/sh\n{script}\n")
        (tools / name).chmod(0o755)
    env = {"PATH": str(tools), "KARZAR_CACHE_DIR": str(tmp_path / "cache")}
    result = CliRunner().invoke(karzar, ["export", "site", str(tmp_path / "site")], env=env)
    assert (result.exit_code, type(result.exception)) == (1, SystemExit)
    return result.output


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("index.html", "mine"),
        ("karzar-site.json", "{"),
        ("karzar-site.json", '{"format":1,"files":["../x"]}'),
    ],
)
def test_a_folder_that_is_no_earlier_export_is_left_alone(tmp_path, name, text):
    (tmp_path / "site").mkdir()
    (tmp_path / "site" / name).write_text(text)
    assert "not an earlier export" in refusal(tmp_path)
    assert [(file.name, file.read_text()) for file in (tmp_path / "site").iterdir()] == [(name, text)]


@pytest.mark.skipif(os.name == "nt", reason="The stand-ins are shell scripts.")
@pytest.mark.parametrize(
    ("programs", "cause"),
    [
        ({}, "Node.js 18 or newer"),
        ({"node": ""}, "npm, which comes with Node.js"),
        ({"node": "", "npm": "exit 1"}, "needs the network"),
        ({"node": "", "npm": "echo other > pyodide.tgz"}, "expected hash"),
    ],
)
def test_what_is_missing_is_named_and_nothing_is_written(tmp_path, programs, cause):
    assert cause in refusal(tmp_path, programs)
    assert not (tmp_path / "site").exists() and not list(tmp_path.glob("cache/*"))
