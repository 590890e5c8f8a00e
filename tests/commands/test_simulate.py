import json
import os
import signal
import subprocess
import sys
import time
from contextlib import contextmanager, suppress

import psutil
import pytest
from click.testing import CliRunner

from karzar_widgets import referee, simulate
from karzar_widgets.cli.commands import karzar

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs process groups and a pty")
COMMAND = [sys.executable, "-m", "karzar_widgets", "simulate"]


def run(words, *more):
    return CliRunner().invoke(karzar, ["simulate", *words.split(), *map(str, more)], catch_exceptions=False)


def test_the_json_holds_the_totals_of_the_same_games_whatever_the_jobs():
    alone, together = (
        json.loads(run(f"karzar --players 4 --games 50 --seed 5 --json --jobs {jobs}").output)
        for jobs in (1, 2)
    )
    assert alone.pop("seconds") > 0 and together.pop("seconds") > 0 and alone == together
    rows = simulate("karzar", players=4, games=50, seed=5)
    assert alone["wins"] == pytest.approx([sum(row["win"] for row in rows[seat::4]) for seat in range(4)])
    assert sum(alone["win_rates"]) == pytest.approx(1) and alone["decisions"] > 50 * 100


def test_games_that_nobody_survives_are_counted_apart():
    report = json.loads(run("naro-sheriff --players 4 --games 3000 --seed 3 --json").output)
    assert report["no_winner"] > 0 and sum(report["wins"]) + report["no_winner"] == pytest.approx(3000)


def test_people_get_each_seats_rate_and_interval():
    report = json.loads(run("karzar-two --games 40 --json").output)
    rate, (low, high) = report["win_rates"][1], report["intervals"][1]
    second_seat = run("karzar-two --games 40").output.splitlines()[4].split()
    assert second_seat == f"2 random {report['wins'][1]} {rate:.1%} {low:.1%} to {high:.1%}".split()


def test_the_logs_are_judged_to_the_same_wins_and_may_be_written_again(tmp_path):
    folder = tmp_path / "new" / "logs"
    for _ in range(2):
        report = json.loads(run("naro-box --games 6 --json --logs", folder).output)
    winners = [referee(path)["winners"] for path in folder.iterdir()]
    assert len(winners) == 6
    assert report["wins"] == [sum(1 / len(won) for won in winners if seat in won) for seat in range(1, 6)]


def test_the_logs_overwrite_nothing(tmp_path):
    mine = [tmp_path / "notes.json", tmp_path / "karzar-two-0-000002.json"]
    for path in mine:
        path.write_text("mine")
    done = run("karzar-two --games 3 --logs", tmp_path)
    assert done.exit_code == 1 and mine[1].name in done.stderr
    assert run("karzar-two --logs", mine[0]).exit_code == 2
    assert "Cannot write" in run("karzar-two --logs", mine[0] / "inside").stderr
    assert [path.read_text() for path in mine] == ["mine", "mine"]


@pytest.mark.parametrize(
    ("words", "named"),
    [
        ("chess", "naro-box"),
        ("naro-box --players 3", "۴ تا ۸"),
        ("karzar --games 0", "--games"),
        ("karzar --seed -1", "--seed"),
        ("karzar --jobs 0", "--jobs"),
        ("karzar --bots genius", "expert"),
        ("karzar-two --bots random,random,random", "۳ ربات"),
    ],
)
def test_a_bad_option_is_named(words, named):
    done = run(words)
    assert (done.exit_code, done.stdout) == (2, "") and named in done.stderr


@posix_only
def test_a_terminal_shows_progress():
    screen, terminal = os.openpty()
    subprocess.run([*COMMAND, "karzar-two", "--games", "3"], stderr=terminal, check=True)
    shown = os.read(screen, 4096)
    os.close(screen), os.close(terminal)
    assert b"0/3" in shown


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


@contextmanager
def long_run(folder, jobs):
    words = ["karzar", "--games", "100000", "--json", "--jobs", str(jobs), "--logs", folder]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen([*COMMAND, *words], start_new_session=True, **pipes) as process:
        try:
            wait_until(lambda: any(folder.iterdir()))
            yield process
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)


@posix_only
@pytest.mark.parametrize("jobs", [1, 2])
def test_ctrl_c_reports_the_finished_games_and_leaves_whole_logs(tmp_path, jobs):
    with long_run(tmp_path, jobs) as process:
        os.killpg(process.pid, signal.SIGINT)
        output, errors = process.communicate(timeout=60)
    games = json.loads(output)["games"]
    assert (process.returncode, errors) == (130, f"Stopped after {games:,} of 100,000 games.\n")
    assert [referee(path)["finished"] for path in tmp_path.iterdir()] == [True] * games


@posix_only
def test_the_workers_end_with_a_killed_parent(tmp_path):
    with long_run(tmp_path, jobs=2) as process:
        assert len(psutil.Process(process.pid).children(recursive=True)) >= 2
        process.kill()
        # The pipes stay open for as long as any worker lives.
        assert process.communicate(timeout=60)[0] == ""


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot limit a file's size")
@pytest.mark.parametrize("room", [0, 50])
def test_a_log_that_does_not_fit_leaves_no_file(tmp_path, room):
    import resource

    done = subprocess.run(
        [sys.executable, "-B", "-m", "karzar_widgets", "simulate", "karzar-two", "--logs", tmp_path],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (room, room)),
        capture_output=True,
        text=True,
        check=False,
    )
    assert (done.returncode, "Cannot write" in done.stderr, list(tmp_path.iterdir())) == (1, True, [])
