"""A live class: how soon a reveal reaches the last phone, and what an idle room costs. Linux; two minutes.

.venv/bin/python -m benchmarks.room
.venv/bin/python -m benchmarks.room --phones 3 --idle-seconds 1
"""

import asyncio
import re
import sys
import time
from contextlib import AsyncExitStack
from statistics import median
from typing import NamedTuple

import click

from benchmarks.measuring import cost_of, print_table, verdict
from benchmarks.thin_visitor import ThinVisitor
from tests.support.servers import Server, karzar_serve

MOST_REVEAL_SECONDS = 2
MOST_IDLE_CORES = 0.2


class Figures(NamedTuple):
    idle_cores: dict[str, float]
    # For each reveal: until the projector shows it, and until the last phone does.
    reveals: list[tuple[float, float]]


def shown(visitor: ThinVisitor) -> str:
    """The latest frame, whether it was asked for or pushed."""
    return str(visitor.state["_frame"]["html"])


def read(visitor: ThinVisitor, attribute: str) -> str:
    found = re.search(rf'{attribute}="([^"]*)"', shown(visitor))
    return found[1] if found else ""


def is_revealed(visitor: ThinVisitor) -> bool:
    return "revealed" in read(visitor, "<main class")


class Class(NamedTuple):
    teacher: ThinVisitor
    phones: list[ThinVisitor]

    async def join(self) -> None:
        await self.teacher.open("/room/new/bluff")
        route = f"/room/{read(self.teacher, 'data-room')}"
        await asyncio.gather(*(phone.open(route) for phone in self.phones))
        await asyncio.gather(*(phone.act("tick") for phone in self.phones))
        await self.teacher.until(lambda: read(self.teacher, "data-joined") == str(len(self.phones)))

    async def drive(self, action: str) -> tuple[float, float]:
        """Seconds until the projector has changed, and until every phone shows what it does."""
        start = time.perf_counter()
        await self.teacher.act(action)
        answered = time.perf_counter()
        await asyncio.gather(*map(self._catch_up, self.phones))
        return answered - start, time.perf_counter() - start

    async def _catch_up(self, phone: ThinVisitor) -> None:
        place = (read(self.teacher, "data-step"), is_revealed(self.teacher))
        await phone.until(lambda: (read(phone, "data-step"), is_revealed(phone)) == place)

    async def reveal(self) -> tuple[float, float]:
        await asyncio.gather(*(phone.act("guess", text=str(at % 3)) for at, phone in enumerate(self.phones)))
        return await self.drive("next")


async def idle_cores(server: Server, seconds: float) -> float:
    await asyncio.sleep(2)
    before, start = await asyncio.to_thread(cost_of, server), time.perf_counter()
    await asyncio.sleep(seconds)
    after = await asyncio.to_thread(cost_of, server)
    return (after.cpu_seconds - before.cpu_seconds) / (time.perf_counter() - start)


async def measure(server: Server, phones: int, seconds: float) -> Figures:
    async with AsyncExitStack() as stack:
        everyone = [await stack.enter_async_context(ThinVisitor(server.url)) for _ in range(phones + 1)]
        await asyncio.gather(*(visitor.arrive("/") for visitor in everyone))
        figures = Figures({"No room": await idle_cores(server, seconds)}, [])
        room = Class(everyone[0], everyone[1:])
        await room.join()
        figures.idle_cores["Waiting to start"] = await idle_cores(server, seconds)
        # The later steps add only time.
        while read(room.teacher, "data-step") != "match":
            if "#kz-i-eye" in shown(room.teacher):
                figures.reveals.append(await room.reveal())
                await room.drive("ask-again")
                figures.reveals.append(await room.reveal())
            await room.drive("next")
        figures.idle_cores["In the match"] = await idle_cores(server, seconds)
        return figures


@click.command(help=__doc__)
@click.option("--phones", type=click.IntRange(1, 390), default=300, show_default=True)
@click.option("--idle-seconds", type=click.FloatRange(1, 120), default=10, show_default=True)
def main(phones: int, idle_seconds: float) -> None:
    with karzar_serve(arguments=["--classroom", phones + 1]) as server:
        idle, reveals = asyncio.run(measure(server, phones, idle_seconds))
    own, last = zip(*reveals, strict=True)
    print_table(
        [f"{len(last)} reveals", "The projector", f"The last of {phones} phones", "Ratio"],
        [
            [name, f"{pick(own):.2f} s", f"{pick(last):.2f} s", f"{pick(last) / pick(own):.1f}"]
            for name, pick in (("Median", median), ("Slowest", max))
        ],
    )
    # The system counts processor time in hundredths of a second.
    baseline = max(idle["No room"], 0.01 / idle_seconds)
    rows = [[name, f"{cores:.3f}", f"{cores / baseline:.1f}"] for name, cores in idle.items()]
    print_table(["Idle", "Cores", "Ratio"], rows)
    print("Slowest reveal, in seconds,", verdict(max(last), MOST_REVEAL_SECONDS))
    print("Idle cores,", verdict(max(idle.values()), MOST_IDLE_CORES))
    sys.exit(max(last) > MOST_REVEAL_SECONDS or max(idle.values()) > MOST_IDLE_CORES)


if __name__ == "__main__":
    main()
