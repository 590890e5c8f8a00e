"""Kernels are ready before the class, replaced when they fail, and gone after it."""

import signal
import socket
import sys
from contextlib import ExitStack

import psutil
import pytest

from karzar_widgets.server.tab import SERVICE_RESTART
from tests.support.servers import has_ended, karzar_serve, wait_until, with_faulty_screen
from tests.support.tab import Tab, fetch

# Takes from the launcher what Windows lacks. Jupyter's own libraries choose by the platform's name.
LIKE_WINDOWS = """
import asyncio, os, signal, sys, types
import jupyter_server.serverapp, psutil
from karzar_widgets.cli import main
from karzar_widgets.server import connections, pool

connections.sys = types.SimpleNamespace(platform="win32")
connections.WINDOWS_SOCKETS, pool.MOST_KERNELS = connections.OWN_SOCKETS + 70, 2
sys.modules["resource"] = None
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


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGTERM])
def test_no_kernel_outlives_the_server_even_in_mid_action(how):
    with karzar_serve(env=with_faulty_screen()) as server:
        tab = Tab(server)
        tab.ask(route="/faulty")
        id = tab.tell(method="custom", content={"id": "1", "action": "spin"})
        tab.hear(lambda message: message["parent_header"].get("msg_id") == id)
        stop_and_check(server, how)
        # A page that was told to come back at once would reload into nothing.
        assert tab.closing_code() != SERVICE_RESTART


@pytest.fixture(scope="module")
def school():
    program, arguments = [sys.executable, "-c", LIKE_WINDOWS], ["--classroom", 15, "--no-fork"]
    with karzar_serve(program=program, arguments=arguments, env=with_faulty_screen()) as server:
        yield server
        stop_and_check(server, signal.SIGINT)


def test_a_class_finds_its_kernels_ready(school):
    environments = [kernel.environ() for kernel in school.kernels()]
    assert [(each["KARZAR_JOIN_URL"], each["KARZAR_SERVE"]) for each in environments] == [
        (school.url, "1")
    ] * 2


def test_a_crowd_is_spread_over_more_kernels_than_cores():
    program = [sys.executable, "-c", LIKE_WINDOWS.replace("\nmain()", "\npool.TABS_A_KERNEL = 6\nmain()")]
    with karzar_serve(program=program, arguments=["--classroom", 15]) as server:
        assert len(server.kernels()) == 3


def test_connections_past_the_systems_limit_wait_their_turn(school):
    def accepted():
        held = psutil.Process(school.process.pid).net_connections()
        return sum(each.laddr.port == school.port and bool(each.raddr) for each in held)

    with ExitStack() as stack:
        crowd = [
            stack.enter_context(socket.create_connection(("127.0.0.1", school.port))) for _ in range(100)
        ]
        wait_until(lambda: accepted() >= 70)
        assert accepted() == 70
        crowd[-1].sendall(b"HEAD / HTTP/1.1\r\nHost: school\r\n\r\n")
        for connection in crowd[:30]:
            connection.close()
        answer = crowd[-1].recv(4096)
        assert b"200 OK" in answer and b"Connection: close" in answer


def test_a_kernel_that_ignores_an_interrupt_is_replaced_and_the_other_goes_on(school):
    culprit, elsewhere, neighbour = Tab(school), Tab(school), Tab(school)
    culprit.ask(route="/faulty")
    culprit.tell(method="custom", content={"id": "1", "action": "spin-deafly"})
    assert elsewhere.works()
    wait_until(lambda: not culprit.has_kernel() and not neighbour.has_kernel())
    assert neighbour.closing_code() == SERVICE_RESTART
    assert Tab(school, neighbour.browser).works() and elsewhere.works()
    wait_until(lambda: len(school.kernels()) == 2)


def test_a_newcomer_goes_to_the_shorter_queue_even_if_that_kernel_has_more_tabs():
    def state():
        return fetch(server, f"/api/kernels/{culprit.kernel}").text

    with karzar_serve(
        program=[sys.executable, "-c", LIKE_WINDOWS], arguments=["--classroom", 15], env=with_faulty_screen()
    ) as server:
        culprit = Tab(server)
        culprit.ask(route="/faulty")
        wait_until(lambda: "idle" in state())
        culprit.tell(method="custom", content={"id": "1", "action": "spin-deafly"})
        # The kernel's own word of it may never leave, since this action holds the interpreter's lock.
        wait_until(lambda: "busy" in state())
        newcomers = [Tab(server) for _ in range(3)]
        assert all(tab.works() for tab in newcomers) and culprit.has_kernel()


def test_a_silent_tab_loses_its_widget_and_one_that_pings_does_not():
    with karzar_serve(arguments=["--idle-seconds", 8]) as server:
        watching = Tab(server)
        silent = Tab(server)

        def is_culled():
            assert watching.answer_to(watching.tell(method="custom", content={"ping": True}))
            return not silent.has_kernel()

        wait_until(is_culled)
        assert watching.works() and fetch(server, "/api/kernels/x").text == '{"status": 404}'
