"""Kernels are ready before the class, and gone after it."""

import signal
import sys

import psutil
import pytest

from tests.support.servers import has_ended, karzar_serve, wait_until, with_faulty_screen
from tests.support.tab import Tab, fetch

# Takes from the launcher what Windows lacks. Jupyter's own libraries choose by the platform's name.
LIKE_WINDOWS = """
import asyncio, multiprocessing, os, signal, sys
import jupyter_server.serverapp, psutil
from karzar_widgets.cli import main

multiprocessing.get_all_start_methods = lambda: ["spawn"]
sys.modules["resource"] = sys.modules["multiprocessing.forkserver"] = None
asyncio.SelectorEventLoop.add_signal_handler = asyncio.AbstractEventLoop.add_signal_handler
del os.fork, os.setsid, signal.SIGHUP, signal.SIGUSR1, signal.SIGALRM, signal.setitimer
main()
"""


def stop_and_check(server, how):
    family = psutil.Process(server.process.pid).children(recursive=True)
    assert server.kernels()
    server.process.send_signal(how)
    assert server.process.wait(60) == 0
    wait_until(lambda: all(map(has_ended, family)))
    assert "Traceback" not in server.log.read_text()


@pytest.mark.parametrize(
    ("how", "arguments"), [(signal.SIGINT, []), (signal.SIGTERM, []), (signal.SIGTERM, ["--no-fork"])]
)
def test_no_kernel_outlives_the_server_even_in_mid_action(how, arguments):
    with karzar_serve(arguments=arguments, env=with_faulty_screen()) as server:
        tab = Tab(server)
        tab.ask(route="/faulty")
        id = tab.tell(method="custom", content={"id": "1", "action": "spin"})
        tab.hear(lambda message: message["parent_header"].get("msg_id") == id)
        stop_and_check(server, how)


def test_without_unix_calls_the_class_gets_warm_kernels_and_ctrl_c_ends_them():
    with karzar_serve(program=[sys.executable, "-c", LIKE_WINDOWS], arguments=["--classroom", 2]) as server:
        assert "Getting ready for 2" in server.log.read_text()
        warm = server.kernels()
        assert len(warm) == 2 and all("ipykernel_launcher" in kernel.cmdline()[2] for kernel in warm)
        assert warm[0].environ()["KARZAR_JOIN_URL"] == server.url
        assert warm[0].environ()["KARZAR_SERVE"] == "1"
        tab = Tab(server)
        assert tab.works()
        tab.leave()
        wait_until(lambda: sum(map(has_ended, warm)) == 1 and len(server.kernels()) >= 2)
        stop_and_check(server, signal.SIGINT)


def test_a_silent_tab_loses_its_kernel_and_one_that_pings_does_not():
    with karzar_serve(arguments=["--idle-seconds", 8]) as server:
        watching = Tab(server)
        silent = Tab(server)

        def is_culled():
            assert watching.answer_to(watching.tell(method="custom", content={"ping": True}))
            return not silent.has_kernel()

        wait_until(is_culled)
        assert watching.works() and fetch(server, "/api/kernels/x").text == '{"status": 404}'
