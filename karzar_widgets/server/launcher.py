"""Starts Voila on the app's notebook."""

import asyncio
import logging
import os
import re
import shutil
import signal
import sys
from collections.abc import Callable
from socket import socket
from typing import Any

import click
from jupyter_client.kernelspec import KernelSpec, KernelSpecManager
from jupyter_server.services.kernels.kernelmanager import AsyncMappingKernelManager
from tornado.httpserver import HTTPServer
from tornado.web import GZipContentEncoding
from traitlets.config import Config
from voila.app import Voila

from karzar_widgets.browser.assets import ASSETS
from karzar_widgets.rooms.expiry import erase_expired_for_ever
from karzar_widgets.server import handlers
from karzar_widgets.server.channel import Channel
from karzar_widgets.server.gate import LARGEST_MESSAGE
from karzar_widgets.server.hall import Hall
from karzar_widgets.server.joining import ProjectorHandler, Ways
from karzar_widgets.server.provisioner import PROVISIONER, wait_for_fork_server
from karzar_widgets.server.settings import Settings
from karzar_widgets.server.shipped import NOTEBOOK, SHARE
from karzar_widgets.server.supply import Supply

LARGEST_BODY = 2**16
# Windows watches at most 512 sockets, and each browser would keep six open for an hour.
KEEP_ALIVE_SECONDS = 10
STOP_SIGNALS = ("SIGINT", "SIGTERM", "SIGBREAK")
# Without the debugger, which is a good part of a plain kernel's start and memory.
PLAIN_KERNEL = (
    "import runpy, sys; sys.modules['debugpy'] = None; "
    "runpy.run_module('ipykernel_launcher', run_name='__main__')"
)
# A kernel keeps no history, and its errors go to the server's terminal and not to the visitor.
QUIET_KERNEL = (
    "--HistoryManager.enabled=False",
    "--IPKernelApp.log_level=CRITICAL",
    "--IPKernelApp.capture_fd_output=False",
    "--InteractiveShell.colors=nocolor",
)


class OwnPython(KernelSpecManager):
    """Kernels run in the server's own environment, whichever ones the user has installed."""

    def find_kernel_specs(self) -> dict[str, str]:
        return {"python3": ""}

    def get_kernel_spec(self, kernel_name: str) -> KernelSpec:
        assert isinstance(self.parent, Server)
        forks = self.parent.chosen.forks
        return KernelSpec(
            argv=[sys.executable, "-c", PLAIN_KERNEL, "-f", "{connection_file}", *QUIET_KERNEL],
            display_name="Python",
            language="python",
            metadata={"kernel_provisioner": {"provisioner_name": PROVISIONER}} if forks else {},
        )


class UnwatchedKernels(AsyncMappingKernelManager):
    def start_watching_activity(self, kernel_id: str) -> None:
        """The hall does that, and a second subscriber would double the reading of every frame."""


class Server(Voila):
    chosen: Settings
    bind: Callable[[], list[socket]]
    on_ready: Callable[[Ways], None]

    def init_handlers(self) -> list[tuple[Any, ...]]:
        # As a setting, compression would come too late to have any effect.
        self.app.transforms.append(GZipContentEncoding)
        self.app.settings.update(websocket_max_message_size=LARGEST_MESSAGE, log_function=lambda _: None)
        routes = {
            "": handlers.PageHandler,
            "api/kernels/([^/]+)": handlers.KernelHandler,
            "api/kernels/([^/]+)/channels": Channel,
            "voila/api/shutdown/([^/]+)": handlers.GoodbyeHandler,
            "voila/templates/karzar/static/(.*)": handlers.AssetHandler,
        } | ({"join/?": ProjectorHandler} if self.chosen.classroom else {})
        prefix = re.escape(self.base_url)
        return [*((prefix + path, handler) for path, handler in routes.items()), (".*", handlers.Nowhere)]

    def listen(self) -> None:
        asyncio.run(self._run_until_stopped())

    async def _run_until_stopped(self) -> None:
        loop, work = asyncio.get_running_loop(), asyncio.create_task(self._run())
        # Windows has no `loop.add_signal_handler`, and only Windows has SIGBREAK.
        for number in filter(None, (getattr(signal, name, None) for name in STOP_SIGNALS)):
            signal.signal(number, lambda *_: loop.call_soon_threadsafe(work.cancel))
        await asyncio.wait([work])
        await self._end_kernels()
        if not work.cancelled():
            work.result()

    async def _run(self) -> None:
        chosen = self.chosen
        hall, ways = Hall(chosen, Supply(self.kernel_manager, chosen.forks)), Ways(chosen)
        self.app.settings.update(hall=hall, ways=ways)
        os.environ["KARZAR_SERVE"] = "1"
        if chosen.classroom or chosen.join_url:
            ways.tell_kernels()
            hall.begin(ways.follow_for_ever())
        for name in ASSETS:
            handlers.compressed(name)
        if chosen.forks:
            await asyncio.to_thread(wait_for_fork_server)
        # Before the warming, so that after a restart the class need not wait for all of it.
        http = HTTPServer(self.app, max_body_size=LARGEST_BODY, idle_connection_timeout=KEEP_ALIVE_SECONDS)
        http.add_sockets(self.bind())
        try:
            hall.begin(hall.sweep_for_ever())
            hall.begin(erase_expired_for_ever())
            if chosen.classroom and not chosen.forks:
                await _warm(hall)
                hall.begin(hall.refill_for_ever())
            self.on_ready(ways)
            await asyncio.Event().wait()
        finally:
            http.stop()
            hall.close()

    async def _end_kernels(self) -> None:
        """A kernel holds nothing that the browser lacks, so none is asked nicely."""
        # Requests that are cut short by this are no news.
        logging.disable()
        manager = self.kernel_manager
        # `shutdown_all` gives up at a kernel that is just starting or ending. That one exits with the server.
        endings = (manager.shutdown_kernel(id, now=True) for id in manager.list_kernel_ids())
        await asyncio.gather(*endings, return_exceptions=True)
        shutil.rmtree(self.connection_dir, ignore_errors=True)


async def _warm(hall: Hall) -> None:
    count = hall.settings.classroom
    bar: Any = click.progressbar(length=count, label=f"Getting ready for {count}", show_pos=True)
    with bar:
        try:
            await hall.warm(lambda ready: bar.update(max(0, min(ready, count) - bar.pos)))
        except Exception as error:
            raise click.ClickException(f"The app could not start: {error}") from None


def serve(chosen: Settings, bind: Callable[[], list[socket]], on_ready: Callable[[Ways], None]) -> None:
    """Serves until Ctrl-C or SIGTERM."""
    # The package's own template goes before any copy of it that an earlier version installed.
    os.environ["JUPYTER_PATH"] = os.pathsep.join(filter(None, [str(SHARE), os.environ.get("JUPYTER_PATH")]))
    config = Config(
        Voila={
            "notebook_path": str(NOTEBOOK),
            "base_url": chosen.base_url,
            "config_file_paths": [],
            "log_level": logging.ERROR,
        },
        VoilaConfiguration={
            "template": "karzar",
            "kernel_spec_manager_class": OwnPython,
            "multi_kernel_manager_class": UnwatchedKernels,
        },
        # A restarted kernel would be an empty one. The page asks for a new one instead.
        KernelManager={"autorestart": False},
    )
    server = Server.instance(config=config)
    server.chosen, server.bind, server.on_ready = chosen, bind, on_ready
    server.initialize([])
    # Voila's handler needs a loop that does not exist yet, and until it does there is nothing to end.
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    server.start()
