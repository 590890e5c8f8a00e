"""Thirty phones at six tables: how soon a turn's last move reaches its table's last phone. Linux; a minute.

.venv/bin/python -m benchmarks.tables
.venv/bin/python -m benchmarks.tables --game karzar --tables 1 --turns 5
"""

import asyncio
import random
import re
import sys
import time
from contextlib import AsyncExitStack
from html import unescape
from statistics import median, quantiles
from typing import NamedTuple

import click

from benchmarks.measuring import print_table, verdict
from benchmarks.room import idle_cores, read, shown
from benchmarks.thin_visitor import ThinVisitor
from tests.support.servers import Server, karzar_serve

PHONES_A_TABLE = 5
MOST_SECONDS = 0.5
# Far quicker than people choose, so that the tables' turns often meet.
MOST_THINKING_SECONDS = 1


class Table(NamedTuple):
    # The host first.
    phones: list[ThinVisitor]
    chance: random.Random

    async def open(self, game: str) -> None:
        host, *guests = self.phones
        await host.open(f"/play?game={game}&players={len(self.phones)}")
        await host.act("open-table")
        for guest in guests:
            await guest.open(f"/room/{read(host, 'data-room')}")
            await guest.act("tick")
        await host.until(lambda: read(host, "data-joined") == str(len(self.phones)))
        await host.act("start")
        await asyncio.gather(*(_shows(phone, "data-mode", "tell") for phone in self.phones))

    async def play(self, turns: int) -> list[tuple[float, float]]:
        """Seconds from each turn's last move until that phone shows the outcome, and until all do."""
        delays = []
        for _ in range(turns):
            await asyncio.gather(
                *(phone.act("skip") for phone in self.phones if read(phone, "data-mode") == "tell")
            )
            asked = [phone for phone in self.phones if read(phone, "data-mode") == "ask"]
            if not asked:
                break
            last = asked.pop(self.chance.randrange(len(asked)))
            others = [phone for phone in self.phones if phone is not last]
            await asyncio.gather(*map(self._move, asked))
            await asyncio.gather(*(_shows(phone, "data-waiting", "1") for phone in others))
            move = await self._choose(last)
            before, start = list(map(shown, others)), time.perf_counter()
            await last.act("move", move)
            await _has_outcome(last)
            own = time.perf_counter() - start
            await asyncio.gather(*map(_changes_from, others, before))
            delays.append((own, time.perf_counter() - start))
        return delays

    async def _choose(self, phone: ThinVisitor) -> str:
        await asyncio.sleep(self.chance.uniform(0, MOST_THINKING_SECONDS))
        while True:
            offers = re.findall(
                r'<button[^>]* data-action="(move|hold)" data-value="([^"]+)"([^>]*)>', shown(phone)
            )
            action, value, _ = self.chance.choice([each for each in offers if " disabled" not in each[2]])
            if action == "move":
                return unescape(value)
            await phone.act(action, unescape(value))

    async def _move(self, phone: ThinVisitor) -> None:
        await phone.act("move", await self._choose(phone))


async def _shows(phone: ThinVisitor, attribute: str, value: str) -> None:
    await phone.until(lambda: read(phone, attribute) == value)


async def _has_outcome(phone: ThinVisitor) -> None:
    """It waits for nobody while the turn is being worked out."""
    await phone.until(lambda: read(phone, "data-waiting") != "0")


async def _changes_from(phone: ThinVisitor, html: str) -> None:
    await phone.until(lambda: shown(phone) != html)


async def measure(
    server: Server, game: str, count: int, turns: int
) -> tuple[list[tuple[float, float]], float]:
    async with AsyncExitStack() as stack:
        phones = [
            await stack.enter_async_context(ThinVisitor(server.url)) for _ in range(count * PHONES_A_TABLE)
        ]
        await asyncio.gather(*(phone.arrive("/") for phone in phones))
        tables = [
            Table(phones[at * PHONES_A_TABLE :][:PHONES_A_TABLE], random.Random(at)) for at in range(count)
        ]
        await asyncio.gather(*(table.open(game) for table in tables))
        idle = await idle_cores(server, 5)
        played = await asyncio.gather(*(table.play(turns) for table in tables))
        return [delay for delays in played for delay in delays], idle


@click.command(help=__doc__)
@click.option("--game", type=click.Choice(["naro-box", "naro-sheriff", "karzar"]), default="naro-box")
@click.option("--tables", type=click.IntRange(1, 30), default=6, show_default=True)
@click.option("--turns", type=click.IntRange(2, 200), default=40, show_default=True)
def main(game: str, tables: int, turns: int) -> None:
    with karzar_serve(arguments=["--classroom", tables * PHONES_A_TABLE]) as server:
        delays, idle = asyncio.run(measure(server, game, tables, turns))
    own, last = (
        [median(each), quantiles(each, n=20, method="inclusive")[-1], max(each)]
        for each in zip(*delays, strict=True)
    )
    rows = zip(("Median", "95th percentile", "Slowest"), own, last, strict=True)
    print_table(
        [f"{len(delays)} turns of {game}", "The mover's own phone", "The table's last phone", "Ratio"],
        [[name, f"{one:.2f} s", f"{other:.2f} s", f"{other / one:.1f}"] for name, one, other in rows],
    )
    print(f"Idle, {idle:.3f} cores")
    print("Slowest turn, in seconds,", verdict(max(last), MOST_SECONDS))
    sys.exit(max(last) > MOST_SECONDS)


if __name__ == "__main__":
    main()
