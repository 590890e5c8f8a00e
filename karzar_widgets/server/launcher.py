"""Starts Voila on the app's notebook."""

import asyncio
import logging
import os
import re
import signal
from collections.abc import Callable
from socket import socket
from typing import Any

import click
from tornado.httpserver import HTTPServer
from tornado.web import Application, GZipContentEncoding

from karzar_widgets.browser.assets import ASSETS
from karzar_widgets.rooms.expiry import erase_expired_for_ever
from karzar_widgets.server import handlers
from karzar_widgets.server.borrowed import start_voila
from karzar_widgets.server.channel import Channel
from karzar_widgets.server.connections import Connections, most_connections
from karzar_widgets.server.gate import LARGEST_MESSAGE
from karzar_widgets.server.hall import Hall
from karzar_widgets.server.joining import ProjectorHandler, Ways
from karzar_widgets.server.kernel import KernelGoneError
from karzar_widgets.server.pool import KernelPool
from karzar_widgets.server.settings import Settings

LARGEST_BODY = 2**16
# Each browser would keep six connections open for an hour.
KEEP_ALIVE_SECONDS = 5
STOP_SIGNALS = ("SIGINT", "SIGTERM", "SIGBREAK")


def serve(chosen: Settings, bind: Callable[[], list[socket]], on_ready: Callable[[Ways], None]) -> None:
    """Serves until Ctrl-C or SIGTERM."""

    async def run(app: Application, kernel_manager: Any) -> None:
        loop, hall = asyncio.get_running_loop(), Hall(chosen, KernelPool(kernel_manager, chosen.classroom))
        work = asyncio.create_task(_run(app, hall, bind, on_ready))
        # Windows has no `loop.add_signal_handler`, and only Windows has SIGBREAK.
        for number in filter(None, (getattr(signal, name, None) for name in STOP_SIGNALS)):
            signal.signal(number, lambda *_: loop.call_soon_threadsafe(work.cancel))
        await asyncio.wait([work])
        # Requests that are cut short by this are no news.
        logging.disable()
        await hall.close()
        if not work.cancelled():
            work.result()

    start_voila(_routes(chosen), lambda app, kernel_manager: asyncio.run(run(app, kernel_manager)))


def _routes(chosen: Settings) -> list[tuple[str, Any]]:
    routes = {
        "": handlers.PageHandler,
        "api/kernels/([^/]+)": handlers.KernelHandler,
        "api/kernels/([^/]+)/channels": Channel,
        "voila/api/shutdown/([^/]+)": handlers.GoodbyeHandler,
        "voila/templates/karzar/static/(.*)": handlers.AssetHandler,
    } | ({"join/?": ProjectorHandler} if chosen.classroom else {})
    prefix = re.escape(chosen.base_url)
    return [*((prefix + path, handler) for path, handler in routes.items()), (".*", handlers.Nowhere)]


async def _run(
    app: Application, hall: Hall, bind: Callable[[], list[socket]], on_ready: Callable[[Ways], None]
) -> None:
    chosen, ways = hall.settings, Ways(hall.settings)
    http = HTTPServer(app, max_body_size=LARGEST_BODY, idle_connection_timeout=KEEP_ALIVE_SECONDS)
    connections = Connections(http, most_connections())
    # As a setting, compression would come too late to have any effect.
    app.transforms.append(GZipContentEncoding)
    app.settings.update(hall=hall, ways=ways, connections=connections)
    app.settings.update(websocket_max_message_size=LARGEST_MESSAGE, log_function=lambda _: None)
    os.environ["KARZAR_SERVE"] = "1"
    if chosen.classroom or chosen.join_url:
        await ways.tell(hall.pool)
        hall.begin(ways.follow_for_ever(hall.pool))
    for name in ASSETS:
        handlers.compressed(name)
    try:
        await hall.pool.start()
    except (KernelGoneError, TimeoutError, OSError) as error:
        raise click.ClickException(f"The app could not start: {error!r}") from None
    for chore in (hall.sweep_for_ever(), hall.remind_for_ever(), erase_expired_for_ever()):
        hall.begin(chore)
    for listener in bind():
        hall.begin(connections.accept_for_ever(listener))
    on_ready(ways)
    await asyncio.Event().wait()
