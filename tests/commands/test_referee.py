import json
import os
import subprocess
import sys

import pytest

from tests.support.games import karzar_log, sheriff_log, sheriff_round


@pytest.fixture
def referee(tmp_path):
    def run(*logs, flags=()):
        for number, log in enumerate(logs):
            if log:
                (tmp_path / f"{number}.json").write_text(json.dumps(log))
        files = [f"{number}.json" for number in range(len(logs))]
        command = [sys.executable, "-m", "karzar_widgets", "referee", *files, *flags]
        # As in a Windows pipe, whose code page cannot hold Persian.
        environment = {**os.environ, "PYTHONIOENCODING": "cp1252"}
        return subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, encoding="utf-8")

    return run


def test_the_steps_are_told_in_persian_each_with_its_rule(referee):
    done = referee(karzar_log("iran:12 turan:14 simorgh"))
    steps = [line for line in done.stdout.splitlines() if line.startswith("- ")]
    assert done.returncode == 0 and all(line.endswith("]") for line in steps)
    assert "۱۱٫۵" in steps[-2] and "سیمرغ، اولویت ۶؛ طبق راهنمای فارسی" in steps[-2]


def test_each_file_gets_one_line_of_json_even_after_a_bad_one(referee):
    done = referee(karzar_log("iran:1 iran:x"), None, karzar_log("turan:3"), flags=["--json"])
    bad, missing, good = map(json.loads, done.stdout.splitlines())
    assert (done.returncode, bad["where"], missing["where"]) == (2, "karzars[0].battles[0].heroes[1]", "")
    assert good["karzars"][0]["battles"] == ["turan"]


def test_a_refusal_in_words_names_the_file_the_place_and_the_cause(referee):
    done = referee(sheriff_log(sheriff_round([1, None, None, None])))
    assert done.returncode == 2
    assert done.stderr.startswith("0.json: rounds[0].aims[0]: دور ۱، هدف بازیکن ۱: بازیکن اول نمی‌تواند")


def test_a_name_cannot_drive_the_terminal(referee):
    done = referee(sheriff_log(sheriff_round(), names=["\x1b]0;x\x07", "<b>", "c", "d"]))
    assert "\x1b" not in done.stdout and "<b>" in done.stdout
