"""Whether memory stays flat as tabs come and go, each with a new game. Linux; about two minutes.

.venv/bin/python -m benchmarks.turnover
.venv/bin/python -m benchmarks.turnover --tabs 60
"""

import asyncio
import sys
from collections.abc import Iterator

import click

from benchmarks.crowd import STEPPER
from benchmarks.measuring import Cost, cost_of, print_table, verdict
from benchmarks.thin_visitor import ThinVisitor
from tests.support.servers import Server, karzar_serve

AT_ONCE = 8
LAPS = 6
# A tab that stayed would hold a hundred times as much.
MOST_KIBIBYTES_A_TAB = 10


async def come_and_go(server: Server, seeds: range) -> None:
    async def visit_each(waiting: Iterator[int]) -> None:
        for seed in waiting:
            async with ThinVisitor(server.url) as visitor:
                await visitor.arrive(STEPPER.format(seed=seed, step=3))

    waiting = iter(seeds)
    await asyncio.gather(*(visit_each(waiting) for _ in range(AT_ONCE)))


@click.command(help=__doc__)
@click.option("--tabs", type=click.IntRange(LAPS, 10_000), default=3000, show_default=True)
def main(tabs: int) -> None:
    lap, costs = tabs // LAPS, dict[int, Cost]()
    # A closed tab's seat is kept for a few seconds.
    with karzar_serve(arguments=["--classroom", 30, "--cap", 400]) as server:
        for gone in range(lap, tabs + 1, lap):
            asyncio.run(come_and_go(server, range(gone - lap, gone)))
            costs[gone] = cost_of(server)
    rows = [[gone, f"{cost.mebibytes:.0f} MiB", f"{cost.cpu_seconds:.0f} s"] for gone, cost in costs.items()]
    print_table(["Tabs gone", "PSS", "CPU so far"], rows)
    growth = 1024 * (costs[LAPS * lap].mebibytes - costs[2 * lap].mebibytes) / ((LAPS - 2) * lap)
    print(f"After the first third, {growth:.1f} KiB a tab,", verdict(growth, MOST_KIBIBYTES_A_TAB))
    sys.exit(growth > MOST_KIBIBYTES_A_TAB)


if __name__ == "__main__":
    main()
