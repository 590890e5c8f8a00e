"""What holds for every test: its deals are seeded, and it has a tier and a place in the order."""

import secrets

import pytest

from tests.support.seeded.sitecustomize import seeded_draws

SERVER_FOLDERS = ("tests/browser/", "tests/server/")
# These run first, and then the other servers' tests, so that no core is left with a long file at the end.
LONGEST_FILES = (
    "test_faults.py",
    "test_floors.py",
    "test_hosting.py",
    "test_installs.py",
    "test_notebooks.py",
)


def pytest_addoption(parser):
    parser.addoption("--quick", action="store_true", help="leave out the slow tests")


def pytest_collection_modifyitems(config, items):
    items.sort(key=lambda item: (item.path.name not in LONGEST_FILES, not needs_server(item)))
    if config.getoption("quick"):
        config.hook.pytest_deselected(items=[item for item in items if not is_quick(item)])
        items[:] = filter(is_quick, items)


def needs_server(item):
    return item.nodeid.startswith(SERVER_FOLDERS)


def is_quick(item):
    return not item.get_closest_marker("slow") and (
        item.get_closest_marker("smoke") or not needs_server(item)
    )


@pytest.fixture(autouse=True)
def seeded_deals(monkeypatch):
    for name, draw in seeded_draws().items():
        monkeypatch.setattr(secrets, name, draw)
