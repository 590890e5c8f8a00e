"""A kernel that has shown a thousand pages, or seen many tabs go, is no larger for it."""

import asyncio
import re
from concurrent.futures import ThreadPoolExecutor
from itertools import count, islice

from benchmarks.thin_visitor import ThinVisitor
from benchmarks.turnover import come_and_go
from karzar_widgets.games.catalog import GAMES
from karzar_widgets.pages.routes import FOLDERS
from tests.support.servers import karzar_serve, with_faulty_screen

WARM_UP = 300
# Keeping each page's HTML alone would take over ten times this.
MOST_GROWTH = 2 * 2**20


def routes():
    """Every screen, with new games and searches on each lap, so that a cache without a limit would show."""
    for lap in count():
        yield from (f"/{word}" for word in FOLDERS)
        yield from (f"/step/{game}?seed={lap}&step={'end' if lap % 4 == 0 else 5}" for game in GAMES)
        yield from ("/learn/karzar", "/learn/naro", "/lab/karzar", "/lab/naro", f"/rules/karzar?q=zal {lap}")
        yield from ("/lessons/deal", "/lessons/bluff", f"/nowhere/{lap}")


async def count_widgets(visitor):
    """In the whole kernel, which no tab can ask."""
    await visitor.open("/faulty?in=counting")
    return int(re.search(r'data-widgets="(\d+)"', visitor.html)[1])


async def sizes_along_a_visit(server):
    sizes, tour = [], routes()
    async with ThinVisitor(server.url) as visitor:
        await visitor.arrive()
        (kernel,) = server.kernels()
        for changes in (WARM_UP, 1000):
            for route in islice(tour, changes):
                await visitor.open(route)
            sizes.append((await count_widgets(visitor), kernel.memory_info().rss))
    return sizes


def test_after_a_thousand_page_changes_a_kernels_memory_and_widget_count_are_flat():
    # Playwright keeps an event loop running in the main thread.
    with karzar_serve(env=with_faulty_screen()) as server, ThreadPoolExecutor() as thread:
        sizes = thread.submit(asyncio.run, sizes_along_a_visit(server)).result()
        assert "Traceback" not in server.log.read_text()
    (widgets_before, bytes_before), (widgets_after, bytes_after) = sizes
    print(sizes)
    assert widgets_after == widgets_before
    assert bytes_after - bytes_before < MOST_GROWTH


async def widgets_around_a_crowd(server):
    async with ThinVisitor(server.url) as visitor:
        await visitor.arrive("/room/new/bluff")
        room = re.search(r'data-room="(\d+)"', visitor.html)[1]
        before = await count_widgets(visitor)
        async with ThinVisitor(server.url) as phone:
            await phone.arrive(f"/room/{room}")
            during = await count_widgets(visitor)
        await come_and_go(server, range(10))
        async with asyncio.timeout(30):
            # IPython holds the newest widget until it runs another cell.
            while await count_widgets(visitor) > during:
                await asyncio.sleep(0.5)
        return before, during


def test_a_closed_tab_leaves_no_widget_layout_or_timer_behind():
    with karzar_serve(env=with_faulty_screen()) as server, ThreadPoolExecutor() as thread:
        assert thread.submit(asyncio.run, widgets_around_a_crowd(server)).result() == (2, 4)
