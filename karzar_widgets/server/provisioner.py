"""Starts each kernel as a fork of one warm process, which saves its start-up time and shares its memory."""

import multiprocessing
import os
import signal
import sys
from importlib.metadata import entry_points
from importlib.util import find_spec
from multiprocessing.process import BaseProcess
from threading import Thread
from typing import Any

from jupyter_client.connect import KernelConnectionInfo
from jupyter_client.provisioning import LocalProvisioner  # type: ignore[attr-defined]

PROVISIONER = "karzar-fork"
OPEN_FILES = 8192


def can_fork() -> bool:
    """Jupyter finds a provisioner only by its entry point, which a checkout has once it is installed."""
    is_installed = bool(entry_points(group="jupyter_client.kernel_provisioners", name=PROVISIONER))
    return is_installed and "forkserver" in multiprocessing.get_all_start_methods()


def allow_more_open_files() -> None:
    """Each visitor takes about ten, and macOS starts a program with 256."""
    if sys.platform != "win32" and find_spec("resource"):
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = OPEN_FILES if hard == resource.RLIM_INFINITY else min(OPEN_FILES, hard)
        if 0 <= soft < wanted:
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))


def start_fork_server() -> None:
    from multiprocessing import forkserver

    multiprocessing.set_forkserver_preload(["karzar_widgets.server.preload"])
    # It inherits this, and so does not answer a Ctrl-C in its warm-up with a traceback.
    on_interrupt = signal.signal(signal.SIGINT, signal.SIG_IGN)
    forkserver.ensure_running()
    signal.signal(signal.SIGINT, on_interrupt)


def wait_for_fork_server() -> None:
    """It forks nothing until it has warmed up, and the first visitor should not be the one to wait."""
    probe = multiprocessing.get_context("forkserver").Process()
    probe.start()
    probe.join()


class ForkProvisioner(LocalProvisioner):
    async def launch_kernel(self, cmd: list[str], **options: Any) -> KernelConnectionInfo:
        # Voila's keys are enums, and unpickling one would import Voila in every kernel.
        env = {str(key): str(value) for key, value in options["env"].items()}
        arguments = (cmd[cmd.index("-f") :], env, options.get("cwd") or ".")
        child = multiprocessing.get_context("forkserver").Process(target=run_kernel, args=arguments)
        child.start()
        self.process, self.pid, self.pgid = LikePopen(child), child.pid, child.pid  # type: ignore[assignment]
        return self.connection_info


class LikePopen:
    """The part of `subprocess.Popen` that the provisioner uses."""

    stdin = stdout = stderr = None

    def __init__(self, child: BaseProcess) -> None:
        self.child = child
        self.kill, self.terminate = child.kill, child.terminate

    def poll(self) -> int | None:
        return self.child.exitcode

    def wait(self) -> int | None:
        self.child.join()
        return self.child.exitcode

    def send_signal(self, number: signal.Signals) -> None:
        if self.child.pid and self.child.is_alive():
            os.kill(self.child.pid, number)


class SysWithoutModules:
    """A new kernel lists every module for its debugger, and so would copy 6 MiB of shared memory."""

    def __getattr__(self, name: str) -> Any:
        return {} if name == "modules" else getattr(sys, name)


def run_kernel(arguments: list[str], env: dict[str, str], folder: str) -> None:
    import ipywidgets
    from ipykernel import ipkernel
    from ipykernel.kernelapp import IPKernelApp

    os.setsid()
    os.environ.clear()
    os.environ.update(env)
    os.chdir(folder)
    Thread(target=_exit_with_server, daemon=True).start()
    app = IPKernelApp.instance()
    vars(ipkernel)["sys"] = SysWithoutModules()
    app.initialize(arguments)
    vars(ipkernel)["sys"] = sys
    # ipywidgets was imported before there was a kernel to register with.
    ipywidgets.register_comm_target()
    app.start()


def _exit_with_server() -> None:
    """A forked kernel would otherwise outlive a server that was killed."""
    if server := multiprocessing.parent_process():
        server.join()
        os._exit(0)
