"""Starts Voila on the app's notebook."""

import logging
import os
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from socket import socket
from typing import Any

import tornado.httpserver
import tornado.ioloop
import tornado.web
from jupyter_client.kernelspec import KernelSpec, KernelSpecManager
from jupyter_server.services.kernels.websocket import KernelWebsocketHandler
from traitlets.config import Config
from voila.app import Voila
from voila.tornado.handler import TornadoVoilaHandler
from voila.tornado.kernel_websocket_handler import VoilaKernelWebsocketHandler

from karzar_widgets.server.handlers import AssetHandler, PageHandler
from karzar_widgets.server.provisioner import wait_for_fork_server
from karzar_widgets.server.shipped import shipped

# A page in view pings every two seconds, so only a vanished or long-hidden one is this quiet.
IDLE_SECONDS = 180
OPEN_FILES = 8192
# A kernel keeps no history, and its errors go to the server's terminal and not to the visitor.
QUIET_KERNEL = (
    "--HistoryManager.enabled=False",
    "--IPKernelApp.log_level=CRITICAL",
    "--IPKernelApp.capture_fd_output=False",
)
# Voila's websocket handler misreads, and hangs on, a binary message in Jupyter's older framing.
OUR_HANDLERS = {TornadoVoilaHandler: PageHandler, VoilaKernelWebsocketHandler: KernelWebsocketHandler}


class OwnPython(KernelSpecManager):
    """Kernels run in the server's own environment, whichever ones the user has installed."""

    forks = False

    def find_kernel_specs(self) -> dict[str, str]:
        return {"python3": ""}

    def get_kernel_spec(self, kernel_name: str) -> KernelSpec:
        return KernelSpec(
            argv=[sys.executable, "-m", "ipykernel_launcher", "-f", "{connection_file}", *QUIET_KERNEL],
            display_name="Python",
            language="python",
            metadata={"kernel_provisioner": {"provisioner_name": "karzar-fork"}} if self.forks else {},
        )


class Server(Voila):
    sockets: list[socket]
    on_ready: Callable[[], None]

    def init_handlers(self) -> list[tuple[Any, ...]]:
        # As a setting, compression would come too late to have any effect.
        self.app.transforms.append(tornado.web.GZipContentEncoding)
        self.app.settings["websocket_compression_options"] = {}
        # The page sends pings of its own.
        self.app.settings["ws_ping_interval"] = 0
        assets = (f"{self.server_url}voila/templates/karzar/static/(.*)", AssetHandler)
        voilas = super().init_handlers()
        return [
            assets,
            *((path, OUR_HANDLERS.get(handler, handler), *rest) for path, handler, *rest in voilas),
        ]

    def listen(self) -> None:
        tornado.httpserver.HTTPServer(self.app).add_sockets(self.sockets)
        self.ioloop = tornado.ioloop.IOLoop.current()
        self.ioloop.add_callback(self.on_ready)
        try:
            with suppress(KeyboardInterrupt):
                self.ioloop.start()
        finally:
            self.stop()


def serve(sockets: list[socket], on_ready: Callable[[], None], base_url: str, forks: bool) -> None:
    """Serves on sockets that are already bound, until Ctrl-C or SIGTERM."""
    _allow_more_open_files()
    # The package's own template goes before any copy of it that an earlier version installed.
    data_folders = [str(Path(__file__).with_name("share")), os.environ.get("JUPYTER_PATH")]
    os.environ["JUPYTER_PATH"] = os.pathsep.join(filter(None, data_folders))
    server = Server.instance(config=_settings())
    server.sockets, server.on_ready = sockets, on_ready
    server.base_url, OwnPython.forks = base_url, forks
    server.initialize([])
    if forks:
        wait_for_fork_server()
    server.start()


def _settings() -> Config:
    return Config(
        Voila={
            "notebook_path": str(shipped("notebooks") / "app.ipynb"),
            "config_file_paths": [],
            "log_level": logging.ERROR,
        },
        VoilaConfiguration={
            "template": "karzar",
            "allow_template_override": "NO",
            "allow_theme_override": "NO",
            "file_allowlist": [],
            "extension_allowlist": ["anywidget"],
            "kernel_spec_manager_class": OwnPython,
        },
        MappingKernelManager={"cull_idle_timeout": IDLE_SECONDS, "cull_interval": 30, "cull_connected": True},
    )


def _allow_more_open_files() -> None:
    """Each visitor takes about 20, and macOS starts a program with 256."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = OPEN_FILES if hard == resource.RLIM_INFINITY else min(OPEN_FILES, hard)
        if 0 <= soft < wanted:
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
