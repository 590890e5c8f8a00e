import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.browser import launch
from tests.support.servers import karzar_serve
from tests.support.visitor import PHONE, Visitor

expect.set_options(timeout=30_000)


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        yield launch(playwright)


@pytest.fixture(scope="session")
def server():
    with karzar_serve() as running:
        yield running


@pytest.fixture
def visit(browser):
    """Opens an address in a fresh profile. Any script error, or request to another host, fails the test."""
    visitors = []

    def open_address(url, size=PHONE, **options):
        visitors.append(Visitor(browser, url, size, **options))
        return visitors[-1]

    yield open_address
    for visitor in visitors:
        visitor.leave()
    assert [fault for visitor in visitors for fault in visitor.faults()] == []


@pytest.fixture
def app(server, visit):
    """Opens a route of the running app."""
    return lambda route="/", size=PHONE, **options: visit(f"{server.url}#{route}", size, **options).ready()
