"""The life of a visitor's widget, and the thin host's link to it."""

import subprocess
import sys
from urllib.request import urlopen

import pytest
from playwright.sync_api import expect

from tests.support.servers import has_ended, karzar_serve, wait_until
from tests.support.tab import is_held, named_in


def test_the_persian_splash_is_sent_before_anything_of_the_kernels(server):
    with urlopen(server.url) as response:
        page = response.read().decode()
    assert (
        page.index('<html lang="fa" dir="rtl">')
        < page.index("داریم میز را می‌چینیم")
        < page.index('"kernelId"')
    )


def test_widgets_go_with_their_tabs_and_kernels_with_the_server(visit):
    with karzar_serve() as server:
        page = visit(server.url).ready().page
        first = named_in(page.content(), "kernelId")
        page.reload()
        page.locator("[data-page]").wait_for()
        second = named_in(page.content(), "kernelId")
        wait_until(lambda: not is_held(server, first))
        assert is_held(server, second)
        with page.expect_event("close"):
            page.close(run_before_unload=True)
        wait_until(lambda: not is_held(server, second))
        (kernel,) = server.kernels()
        server.process.kill()
        wait_until(lambda: has_ended(kernel))


@pytest.mark.served
def test_a_cut_connection_is_announced_and_mended_without_a_reload(app):
    remember_sockets = """WebSocket = class extends WebSocket {
        constructor(...args) { super(...args); window.socket = this; }
    };"""
    visitor = app("/step/karzar?step=7", prepare=lambda page: page.add_init_script(remember_sockets))
    # As on a connection that died in the cut, the first try never ends.
    visitor.page.evaluate("() => { const real = fetch; fetch = () => new Promise(() => (fetch = real)); }")
    visitor.page.evaluate("() => { window.sameVisit = true; socket.close(); }")
    expect(visitor.page.get_by_role("alert")).to_contain_text("ارتباط قطع شده")
    expect(visitor.page.get_by_role("alert")).to_be_hidden()
    visitor.changing_sentence(lambda: visitor.tap("next"))
    assert visitor.page.evaluate("sameVisit") and visitor.page.url.endswith("step=8")


@pytest.mark.served
def test_assets_come_over_the_kernel_when_http_refuses_them(app):
    visitor = app(
        "/step/karzar?step=end", prepare=lambda page: page.route("**/static/**", lambda route: route.abort())
    )
    expect(visitor.page.locator(".plot .scatterlayer .trace")).to_have_count(5)
    expect(visitor.page.locator("#kz-simorgh")).to_be_attached()


def test_a_busy_port_gets_a_clear_message(server):
    command = [sys.executable, "-m", "karzar_widgets", "serve", "--no-browser", "--port", str(server.port)]
    done = subprocess.run(command, capture_output=True, text=True, timeout=60)
    assert (done.returncode, done.stderr) == (
        1,
        f"Error: Port {server.port} is in use. Choose another with --port.\n",
    )
