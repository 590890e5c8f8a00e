import os
import shutil
import warnings

import pytest
from playwright.sync_api import TimeoutError as BrowserTimeout
from playwright.sync_api import expect, sync_playwright

from tests.support.browser import launch
from tests.support.servers import karzar_serve, wait_until
from tests.support.site import export_site, hosted
from tests.support.visitor import PHONE, PROJECTOR, Visitor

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
def visit_voila(visit):
    """Opens a page of plain Voila. On a busy machine one may never load, so it gets one reload."""

    def block_its_cdn(page):
        page.route(lambda url: url.startswith("https:"), lambda route: route.abort())

    def open_address(url):
        visitor = visit(url, PROJECTOR, is_ours=False, prepare=block_its_cdn)
        try:
            return visitor.ready()
        except BrowserTimeout:
            warnings.warn(f"{url} showed no widget, and was reloaded.", stacklevel=2)
            visitor.page.reload(wait_until="commit")
            return visitor.ready()

    return open_address


@pytest.fixture(scope="session")
def site_folder(tmp_path_factory):
    if not shutil.which("npm"):
        pytest.skip("Node.js is missing, so the site cannot be exported.")
    # The workers of one run share one export, which takes a minute.
    run = tmp_path_factory.getbasetemp()
    folder = (run.parent if "PYTEST_XDIST_WORKER" in os.environ else run) / "site"
    try:
        folder.mkdir()
    except FileExistsError:
        wait_until((folder / "done").exists, 600)
    else:
        try:
            export_site(folder / "files")
        finally:
            (folder / "done").touch()
    return folder / "files"


@pytest.fixture(scope="session")
def site(site_folder):
    with hosted(site_folder) as host:
        yield host


def pytest_generate_tests(metafunc):
    """A test of a screen runs against both hosts, unless it asks for the `server` itself."""
    if "app" in metafunc.fixturenames:
        is_served = "server" in metafunc.fixturenames or metafunc.definition.get_closest_marker("served")
        on_site = pytest.param("site", marks=pytest.mark.slow)
        metafunc.parametrize("app", ["server"] if is_served else ["server", on_site], indirect=True)


def pytest_collection_modifyitems(items):
    """The host does not change the layout, so the site is tried at one size only."""

    def is_repeated(item):
        given = getattr(getattr(item, "callspec", None), "params", {})
        return given.get("app") == "site" and given.get("size", PHONE) not in (PHONE, "phone")

    items[:] = [item for item in items if not is_repeated(item)]


@pytest.fixture
def app(request, visit):
    """Opens a route of the app."""
    url = request.getfixturevalue(request.param).url
    return lambda route="/", size=PHONE, **options: visit(f"{url}#{route}", size, **options).ready()
