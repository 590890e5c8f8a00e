"""All that we take from Voila and Jupyter's server, neither of which documents it.

`tests/server/test_borrowed.py` says what each piece must do.
"""

import asyncio
import logging
import os
import shutil
import sys
from collections.abc import Callable
from typing import Any

from jupyter_client.asynchronous.client import AsyncKernelClient
from jupyter_client.kernelspec import KernelSpec, KernelSpecManager
from jupyter_server.services.kernels.connection.base import deserialize_msg_from_ws_v1 as unframe
from jupyter_server.services.kernels.connection.base import serialize_binary_message as frame_older
from jupyter_server.services.kernels.connection.base import serialize_msg_to_ws_v1 as frame
from jupyter_server.services.kernels.kernelmanager import AsyncMappingKernelManager
from nbformat import NotebookNode
from tornado.web import Application
from traitlets.config import Config
from voila.app import Voila
from voila.execute import VoilaExecutor

from karzar_widgets.server.shipped import NOTEBOOK, SHARE

__all__ = ["NotebookRunner", "frame", "frame_older", "start_voila", "unframe"]

# Without the debugger, which is a good part of a kernel's start and memory.
KERNEL = (
    "import runpy, sys; sys.modules['debugpy'] = None; "
    "runpy.run_module('ipykernel_launcher', run_name='__main__')"
)
# A kernel remembers no closed tab, and prints to the server's terminal.
KERNEL_OPTIONS = (
    "--HistoryManager.enabled=False",
    "--InteractiveShell.cache_size=0",
    "--Session.digest_history_size=1000",
    "--IPKernelApp.outstream_class=None",
    "--IPKernelApp.log_level=CRITICAL",
    "--InteractiveShell.colors=nocolor",
)


class OwnPython(KernelSpecManager):
    """Kernels run in the server's own environment, whichever ones the user has installed."""

    def find_kernel_specs(self) -> dict[str, str]:
        return {"python3": ""}

    def get_kernel_spec(self, kernel_name: str) -> KernelSpec:
        argv = [sys.executable, "-c", KERNEL, "-f", "{connection_file}", *KERNEL_OPTIONS]
        return KernelSpec(argv=argv, display_name="Python", language="python")


class UnwatchedKernels(AsyncMappingKernelManager):
    def start_watching_activity(self, kernel_id: str) -> None:
        """A second subscriber would double the reading of every frame."""


def start_voila(routes: list[tuple[str, Any]], listen: Callable[[Application, Any], None]) -> None:
    """Calls `listen` with Voila's web application, which has only these routes, and its kernel manager."""

    class Server(Voila):
        def init_handlers(self) -> list[tuple[str, Any]]:
            return routes

        def listen(self) -> None:
            try:
                listen(self.app, self.kernel_manager)
            finally:
                shutil.rmtree(self.connection_dir, ignore_errors=True)

        def _handle_signal_stop(self, *_signal: object) -> None:
            """Voila's own needs a loop that does not exist yet."""
            sys.exit()

    # The package's own template goes before any copy of it that an earlier version installed.
    os.environ["JUPYTER_PATH"] = os.pathsep.join(filter(None, [str(SHARE), os.environ.get("JUPYTER_PATH")]))
    config = Config(
        Server={"notebook_path": str(NOTEBOOK), "config_file_paths": [], "log_level": logging.ERROR},
        VoilaConfiguration={
            "template": "karzar",
            "kernel_spec_manager_class": OwnPython,
            "multi_kernel_manager_class": UnwatchedKernels,
        },
        # A restarted kernel would be an empty one. Its tabs ask for new widgets instead.
        KernelManager={"autorestart": False},
    )
    server = Server(config=config)
    server.initialize([])
    server.start()


class Inbox(asyncio.Queue[dict[str, Any]]):
    async def get_msg(self, timeout: None) -> dict[str, Any]:
        return await self.get()


class NotebookRunner(AsyncKernelClient):
    """Has Voila's executor run a notebook in a kernel that is in use.

    It does not subscribe to the kernel, or it would read every tab's frames. Its owner passes on the rest.
    """

    iopub_channel: Any = None

    @classmethod
    def of(cls, manager: Any) -> "NotebookRunner":
        runner = cls(parent=manager)
        runner.load_connection_info(manager.get_connection_info())
        runner.session.digest_history_size = 0
        return runner

    def overhear(self, signed_parts: list[bytes]) -> None:
        if self.iopub_channel:
            self.iopub_channel.put_nowait(self.session.deserialize(signed_parts))

    async def run(self, notebook: NotebookNode) -> list[str]:
        """Fills in the cells' outputs, and gives the comms of the widgets that they made, oldest first."""
        # Otherwise an error would make the kernel refuse the next tab's cells too.
        executor = VoilaExecutor(notebook, km=self.parent, show_tracebacks=True, allow_errors=True)
        executor.kc, self.iopub_channel = self, Inbox()
        try:
            for at, cell in enumerate(notebook.cells):
                await executor.execute_cell(cell, None, at, store_history=False)
        finally:
            self.iopub_channel = None
        return list(executor.widget_state)

    def close(self) -> None:
        self.shell_channel.stop()
        self.context.destroy(linger=0)
