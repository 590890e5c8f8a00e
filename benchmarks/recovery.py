"""How soon the tabs of a kernel that dies are back at their places.

.venv/bin/python -m benchmarks.recovery
"""

import asyncio
from contextlib import AsyncExitStack, suppress
from time import monotonic

from benchmarks.crowd import STEPPER
from benchmarks.measuring import print_table
from benchmarks.thin_visitor import ThinVisitor
from karzar_widgets.server.tab import SERVICE_RESTART
from tests.support.servers import Server, karzar_serve

CROWDS = (30, 300)
# The tabs are spread over this many steps, which each of their games has.
STEPS = 300
# As in host.js: a page that has lost its socket waits this long, unless it is told that its kernel died.
RETRY_SECONDS = 1
# A tab that has kept its socket for this long had another kernel.
SPARED_AFTER_SECONDS = 10


async def back_at(visitor: ThinVisitor, route: str) -> float | None:
    """When the tab showed its place again, if it lost it."""
    with suppress(ConnectionError, TimeoutError):
        await asyncio.wait_for(visitor.until(lambda: False), SPARED_AFTER_SECONDS)
    if visitor.is_connected:
        return None
    if visitor.close_code != SERVICE_RESTART:
        await asyncio.sleep(RETRY_SECONDS)
    lost = visitor.kernel_id
    assert (await visitor.fetch(f"api/kernels/{lost}")).code == 404
    await asyncio.gather(visitor.arrive(route), visitor.say_goodbye(lost))
    assert visitor.frame["route"] == route
    return monotonic()


async def lose_a_kernel(server: Server, tabs: int) -> tuple[float, list[float]]:
    """The seconds in which all first arrived, one after another, and those in which each was back."""
    routes = [STEPPER.format(seed=seed, step=seed * STEPS // tabs) for seed in range(tabs)]
    async with AsyncExitStack() as stack:
        visitors = [await stack.enter_async_context(ThinVisitor(server.url)) for _ in routes]
        began = monotonic()
        for visitor, route in zip(visitors, routes, strict=True):
            await visitor.arrive(route)
        died = monotonic()
        server.kernels()[0].kill()
        returns = await asyncio.gather(*map(back_at, visitors, routes))
    return died - began, [moment - died for moment in returns if moment]


def main() -> None:
    rows = []
    for tabs in CROWDS:
        with karzar_serve(arguments=["--classroom", tabs]) as server:
            arriving, waits = asyncio.run(lose_a_kernel(server, tabs))
        rows.append([tabs, f"{arriving:.1f} s", len(waits), f"{min(waits):.1f} s", f"{max(waits):.1f} s"])
    print_table(["Tabs", "All arrive, in turn", "Lost their kernel", "First back", "Last back"], rows)


if __name__ == "__main__":
    main()
