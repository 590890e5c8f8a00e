"""How phones find the class: a code in the terminal, and a page for the projector."""

import asyncio
import os
from functools import lru_cache
from typing import NamedTuple
from urllib.parse import urlsplit

import click
import segno
from markupsafe import Markup

from karzar_widgets.charts.qr import qr_svg
from karzar_widgets.server.handlers import COOKIE, HallHandler
from karzar_widgets.server.network import addresses_of, is_loopback, url_of
from karzar_widgets.server.notices import notice
from karzar_widgets.server.pool import KernelPool
from karzar_widgets.server.settings import Settings

LOOK_AGAIN_SECONDS = 5
# By whether the upper and the lower square are light. Every Windows console font has these.
HALF_BLOCKS = {(True, True): "█", (True, False): "▀", (False, True): "▄", (False, False): " "}


class Way(NamedTuple):
    url: str
    interface: str = ""

    @property
    def is_private(self) -> bool:
        return is_loopback(urlsplit(self.url).hostname or "")


class Ways:
    """The addresses for phones, likeliest first. A teacher may join the network after starting us."""

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.look()

    def look(self) -> None:
        host, port, base_url = self.settings.host, self.settings.port, self.settings.base_url
        if self.settings.join_url:
            self.found = [Way(self.settings.join_url)]
        else:
            self.found = [
                Way(url_of(each.host, port, base_url), each.interface) for each in addresses_of(host)
            ]

    async def tell(self, pool: KernelPool) -> None:
        """Kernels that start later inherit it."""
        url = self.found[0].url if self.found else ""
        if url != os.environ.get("KARZAR_JOIN_URL"):
            os.environ["KARZAR_JOIN_URL"] = url
            await pool.run_in_each(f"os.environ['KARZAR_JOIN_URL'] = {url!r}")

    async def follow_for_ever(self, pool: KernelPool) -> None:
        while True:
            await asyncio.sleep(LOOK_AGAIN_SECONDS)
            await asyncio.to_thread(self.look)
            await self.tell(pool)


def invitation(ways: list[Way]) -> str:
    """For the terminal."""
    if not ways:
        return (
            "This computer is on no network, so phones cannot reach it. Connect it to the class's router\n"
            "(no internet is needed); the projector's page then shows the address."
        )
    first, *others = ways
    lines = [terminal_code(first.url), f"Phones join at {_named(first)}"]
    if first.is_private:
        lines.append("Only this computer can open that address. Leave out --host to let phones in.")
    else:
        lines.append("They must be on the same network, and the firewall must let Python in.")
    if others:
        lines += ["If that address does not open, try:", *(f"  {_named(way)}" for way in others)]
    return "\n".join(lines)


def terminal_code(text: str) -> str:
    """Sets its own colours, since a camera needs dark on light whatever the terminal's theme."""
    rows = [[not dark for dark in row] for row in segno.make_qr(text).matrix_iter(border=3)]
    rows.append([True] * len(rows))
    pairs = zip(rows[::2], rows[1::2], strict=True)
    lines = ("".join(HALF_BLOCKS[squares] for squares in zip(*pair, strict=True)) for pair in pairs)
    return "\n".join(click.style(line, fg="bright_white", bg="black") for line in lines)


def _named(way: Way) -> str:
    return f"{way.url} ({way.interface})" if way.interface else way.url


class ProjectorHandler(HallHandler):
    def get(self) -> None:
        ways: list[Way] = self.settings["ways"].found
        asked = self.get_query_argument("at", "")
        shown = next((way for way in ways if way.url == asked), ways[0] if ways else None)
        page = notice(
            "join",
            self.base_url,
            ways=ways,
            shown=shown,
            code=shown and _code(shown.url),
            # Whoever shows this page is the teacher.
            present=self.hall.present_besides(self.get_cookie(COOKIE)),
            expected=self.hall.settings.classroom,
            cap=self.hall.seats.cap,
        )
        self.finish(page)


@lru_cache(maxsize=16)
def _code(url: str) -> Markup:
    return Markup(qr_svg(url))
