"""A class arriving and stepping, beside default Voila showing one stock Button. Linux; about five minutes.

.venv/bin/python -m benchmarks.classroom
.venv/bin/python -m benchmarks.classroom --visitors 3 --crowd 4 --seconds 1 --steps 2
"""

import asyncio
import sys
from collections.abc import Callable
from contextlib import AbstractContextManager, suppress
from typing import NamedTuple

import click

from benchmarks.crowd import AppPupil, ButtonPupil, Crowd, HungryPupil, Pupil, percentile
from benchmarks.measuring import cost_of, print_table, stock_button, verdict
from benchmarks.thin_visitor import FullError, ThinVisitor
from tests.support.servers import Server, karzar_serve

TARGETS = {"slowest": 0.15, "memory": 0.8, "step": 3}
NEWCOMERS = 10


class Setup(NamedTuple):
    title: str
    server: AbstractContextManager[Server]
    pupil: Callable[[str, int], Pupil]
    visitors: int
    is_full: bool = False


class Result(NamedTuple):
    failures: int
    median_s: float
    slowest_s: float
    mebibytes: float
    step_ms: float
    step_p95_ms: float
    step_cpu_ms: float
    # Since the server started, so that kernels warmed ahead are counted.
    cpu_seconds_to_arrive: float
    note: str


def setups(visitors: int, crowd: int) -> dict[str, Setup]:
    def app(count: int, *options: object) -> AbstractContextManager[Server]:
        return karzar_serve(arguments=["--classroom", count, *options])

    return {
        "baseline": Setup("Default Voila, one stock Button", stock_button(), ButtonPupil, visitors),
        "lone": Setup("A lone visitor", app(1), AppPupil, 1),
        "class": Setup("The class", app(visitors), AppPupil, visitors),
        "files": Setup("With files, stepper and chart", app(visitors), HungryPupil, visitors),
        "no-fork": Setup("Forking off", app(visitors, "--no-fork"), AppPupil, visitors),
        "lone-no-fork": Setup("A lone visitor, forking off", app(1, "--no-fork"), AppPupil, 1),
        "crowd": Setup("A crowd", app(crowd), AppPupil, crowd),
        "full": Setup("At the cap", app(visitors, "--cap", visitors), AppPupil, visitors, True),
    }


async def is_turned_away(url: str) -> bool:
    """Whether a newcomer gets the Persian page that retries by itself."""
    async with ThinVisitor(url) as newcomer:
        try:
            await newcomer.arrive()
        except FullError as full:
            return 'lang="fa"' in str(full) and 'http-equiv="refresh"' in str(full)
    return False


async def knock(url: str, seconds: int) -> str:
    turned_away: list[bool] = []
    for _ in range(seconds):
        *answers, _ = await asyncio.gather(*(is_turned_away(url) for _ in range(NEWCOMERS)), asyncio.sleep(1))
        turned_away += map(bool, answers)
    return f'At the cap, {sum(turned_away)} of {len(turned_away)} newcomers got the "full" page.'


async def take_a_freed_place(url: str, crowd: Crowd) -> str:
    await crowd.pupils.pop().visitor.leave()
    for _ in range(10):
        with suppress(FullError):
            async with ThinVisitor(url) as newcomer:
                await newcomer.arrive()
                return " When one visitor left, the next got in."
        await asyncio.sleep(1)
    return " When one visitor left, the next did NOT get in."


async def measure(setup: Setup, server: Server, seconds: float, steps: int) -> Result:
    crowd, note = Crowd([setup.pupil(server.url, seed) for seed in range(setup.visitors)]), ""
    try:
        await crowd.arrive(seconds)
        on_arrival = cost_of(server)
        await crowd.get_ready()
        before = cost_of(server)
        if setup.is_full:
            note, _ = await asyncio.gather(knock(server.url, steps), crowd.step(steps))
        else:
            await crowd.step(steps)
        after = cost_of(server)
        if setup.is_full:
            note += await take_a_freed_place(server.url, crowd)
    finally:
        await crowd.leave()
    return Result(
        failures=len(crowd.failed),
        median_s=percentile(crowd.arrivals, 50),
        slowest_s=max(crowd.arrivals, default=float("nan")),
        mebibytes=max(on_arrival.mebibytes, after.mebibytes),
        step_ms=1000 * percentile(crowd.answers, 50),
        step_p95_ms=1000 * percentile(crowd.answers, 95),
        step_cpu_ms=1000 * (after.cpu_seconds - before.cpu_seconds) / max(1, len(crowd.answers)),
        cpu_seconds_to_arrive=on_arrival.cpu_seconds,
        note=note,
    )


def report(chosen: dict[str, Setup], results: dict[str, Result]) -> None:
    shapes = ("{}", "{:.2f} s", "{:.2f} s", "{:.0f} MiB", "{:.1f} ms", "{:.1f} ms")
    print_table(
        ["", "Visitors", "Failed", "Median wait", "Slowest", "PSS", "Step", "Step, p95"],
        [
            [chosen[name].title, chosen[name].visitors, *map(str.format, shapes, result)]
            for name, result in results.items()
        ],
    )
    if {"baseline", "lone"} <= results.keys():
        baseline, lone = results["baseline"], results["lone"]
        rows = []
        for name in [name for name in ("class", "files", "no-fork", "full") if name in results]:
            ratios = {
                "slowest": results[name].slowest_s / baseline.slowest_s,
                "memory": results[name].mebibytes / baseline.mebibytes,
                "step": results[name].step_p95_ms / lone.step_ms,
            }
            cells = [
                f"{ratio:.2f}" + (f" ({verdict(ratio, TARGETS[key])})" if name == "class" else "")
                for key, ratio in ratios.items()
            ]
            rows.append([chosen[name].title, *cells])
        print_table(["", "Slowest ÷ baseline's", "PSS ÷ baseline's", "Step, p95 ÷ a lone step"], rows)
    if "full" in results:
        print(results["full"].note, end="\n\n")


def report_costs(visitors: int, results: dict[str, Result]) -> None:
    """What each visitor after the first adds, for docs/hosting.md."""
    rows = []
    for title, few, many in (("Forking", "lone", "class"), ("Forking off", "lone-no-fork", "no-fork")):
        if visitors > 1 and {few, many} <= results.keys():
            one, everyone = results[few], results[many]
            memory = (everyone.mebibytes - one.mebibytes) / (visitors - 1)
            cpu = (everyone.cpu_seconds_to_arrive - one.cpu_seconds_to_arrive) / (visitors - 1)
            start = f"{one.mebibytes - memory:.0f} MiB"
            rows.append([title, start, f"{memory:.0f} MiB", f"{cpu:.2f} s", f"{everyone.step_cpu_ms:.0f} ms"])
    if rows:
        print_table(["", "Memory to start (PSS)", "Each visitor", "CPU to arrive", "CPU a step"], rows)


@click.command(help=__doc__)
@click.option("--visitors", type=click.IntRange(1, 200), default=30, show_default=True)
@click.option("--crowd", type=click.IntRange(1, 200), default=100, show_default=True, help="The large run.")
@click.option("--seconds", type=click.FloatRange(0, 60), default=10, show_default=True, help="For arriving.")
@click.option("--steps", type=click.IntRange(1, 60), default=20, show_default=True, help="By each visitor.")
@click.option("--only", type=click.Choice(list(setups(1, 1))), multiple=True, help="Run just these.")
def main(visitors: int, crowd: int, seconds: float, steps: int, only: tuple[str, ...]) -> None:
    chosen = {name: setup for name, setup in setups(visitors, crowd).items() if name in only or not only}
    results = {}
    for name, setup in chosen.items():
        print(f"{setup.title}…", file=sys.stderr)
        with setup.server as server:
            results[name] = asyncio.run(measure(setup, server, seconds, steps))
    report(chosen, results)
    report_costs(visitors, results)


if __name__ == "__main__":
    main()
