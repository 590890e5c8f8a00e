"""A class arriving and stepping, beside default Voila showing one stock Button. Linux; two minutes.

.venv/bin/python -m benchmarks.classroom
.venv/bin/python -m benchmarks.classroom school
.venv/bin/python -m benchmarks.classroom class files full --scale 0.1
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

TARGET_WAIT = 0.15
NEWCOMERS = 10
STEPPING_SECONDS = 15


class Setup(NamedTuple):
    title: str
    pupil: Callable[[str, int], Pupil] = AppPupil
    visitors: int = 30
    arriving_seconds: float = 10
    step_seconds: float = 1
    target_memory: float = 0.35
    target_step: float = 3
    is_full: bool = False

    def server(self) -> AbstractContextManager[Server]:
        if self.pupil is ButtonPupil:
            return stock_button()
        cap = ["--cap", self.visitors] if self.is_full else []
        return karzar_serve(arguments=["--classroom", self.visitors, *cap])

    def scaled(self, scale: float) -> "Setup":
        return self._replace(
            visitors=max(1, round(self.visitors * scale)), arriving_seconds=self.arriving_seconds * scale
        )


YARDSTICKS = {
    "baseline": Setup("Default Voila, one stock Button", ButtonPupil),
    "lone": Setup("A lone visitor", visitors=1, arriving_seconds=0, step_seconds=0.5),
}
SETUPS = {
    "class": Setup("A class"),
    "school": Setup("A school", AppPupil, 300, 30, step_seconds=3, target_memory=0.7, target_step=10),
    "files": Setup("A class, with files, stepper and chart", HungryPupil),
    "full": Setup("A class at the cap", is_full=True),
}


class Result(NamedTuple):
    failures: int
    median_s: float
    slowest_s: float
    mebibytes: float
    step_ms: float
    step_p95_ms: float
    step_cpu_ms: float
    arrival_cpu_ms: float
    visitor_mebibytes: float
    note: str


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


async def measure(setup: Setup, server: Server, seconds: int) -> Result:
    crowd, note = Crowd([setup.pupil(server.url, seed) for seed in range(setup.visitors)]), ""
    steps, at_start = max(1, int(seconds / setup.step_seconds)), cost_of(server)
    try:
        await crowd.arrive(setup.arriving_seconds)
        on_arrival = cost_of(server)
        await crowd.get_ready()
        before = cost_of(server)
        if setup.is_full:
            note, _ = await asyncio.gather(knock(server.url, seconds), crowd.step(steps, setup.step_seconds))
        else:
            await crowd.step(steps, setup.step_seconds)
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
        arrival_cpu_ms=1000 * (on_arrival.cpu_seconds - at_start.cpu_seconds) / setup.visitors,
        visitor_mebibytes=(after.mebibytes - at_start.mebibytes) / setup.visitors,
        note=note,
    )


def report(chosen: dict[str, Setup], results: dict[str, Result]) -> None:
    shapes = ("{}", "{:.2f} s", "{:.2f} s", "{:.0f} MiB", *["{:.1f} ms"] * 4, "{:.1f} MiB")
    heads = ["", "Visitors", "Failed", "Median wait", "Slowest", "PSS", "Step", "Step, p95"]
    print_table(
        [*heads, "CPU a step", "CPU to arrive", "PSS a visitor"],
        [
            [chosen[name].title, chosen[name].visitors, *map(str.format, shapes, results[name])]
            for name in chosen
        ],
    )
    rows = []
    for name in [name for name in chosen if name in SETUPS]:
        ratios = [
            (results[name].slowest_s / results["baseline"].slowest_s, TARGET_WAIT),
            (results[name].mebibytes / results["baseline"].mebibytes, chosen[name].target_memory),
            (results[name].step_p95_ms / results["lone"].step_ms, chosen[name].target_step),
        ]
        rows.append(
            [chosen[name].title, *(f"{ratio:.2f} ({verdict(ratio, most)})" for ratio, most in ratios)]
        )
    print_table(["", "Slowest ÷ baseline's", "PSS ÷ baseline's", "Step, p95 ÷ a lone step"], rows)
    print(*(result.note for result in results.values() if result.note))


@click.command(help=__doc__)
@click.argument("names", type=click.Choice(list(SETUPS)), nargs=-1)
@click.option(
    "--scale", type=click.FloatRange(0.01, 1), default=1, help="A share of the visitors and the time."
)
def main(names: tuple[str, ...], scale: float) -> None:
    wanted = YARDSTICKS | {name: SETUPS[name] for name in names or ["class"]}
    chosen, results = {name: setup.scaled(scale) for name, setup in wanted.items()}, {}
    for name, setup in chosen.items():
        print(f"{setup.title}…", file=sys.stderr)
        with setup.server() as server:
            results[name] = asyncio.run(measure(setup, server, max(3, round(STEPPING_SECONDS * scale))))
    report(chosen, results)


if __name__ == "__main__":
    main()
