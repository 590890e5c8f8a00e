"""A kernel that has shown a thousand pages is no larger than one that has shown them once."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from itertools import count, islice

from benchmarks.thin_visitor import ThinVisitor
from karzar_widgets.games.catalog import GAMES
from karzar_widgets.pages.routes import FOLDERS
from tests.support.servers import karzar_serve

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


async def sizes_along_a_visit(server):
    sizes, tour = [], routes()
    async with ThinVisitor(server.url) as visitor:
        await visitor.arrive()
        (kernel,) = server.kernels()
        for changes in (WARM_UP, 1000):
            for route in islice(tour, changes):
                await visitor.open(route)
            sizes.append((await visitor.count_widgets(), kernel.memory_info().rss))
    return sizes


def test_after_a_thousand_page_changes_a_kernels_memory_and_widget_count_are_flat():
    # Playwright keeps an event loop running in the main thread.
    with karzar_serve() as server, ThreadPoolExecutor() as thread:
        sizes = thread.submit(asyncio.run, sizes_along_a_visit(server)).result()
        assert "Traceback" not in server.log.read_text()
    (widgets_before, bytes_before), (widgets_after, bytes_after) = sizes
    print(sizes)
    assert widgets_after == widgets_before
    assert bytes_after - bytes_before < MOST_GROWTH
