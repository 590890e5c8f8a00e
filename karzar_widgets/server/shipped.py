"""Finds the files that come with the package, and says which are missing."""

from importlib.util import find_spec
from pathlib import Path

PACKAGE = Path(__file__).parents[1]
LIBRARIES = (
    "anywidget",
    "ipykernel",
    "ipywidgets",
    "jinja2",
    "plotly",
    "psutil",
    "segno",
    "tornado",
    "voila",
)


def shipped(folder: str) -> Path:
    """A wheel holds them inside the package; a checkout, beside it."""
    return PACKAGE / folder if (PACKAGE / folder).is_dir() else PACKAGE.parent / folder


NOTEBOOK = shipped("notebooks") / "app.ipynb"
SHARE = PACKAGE / "server/share"
TEMPLATE = SHARE / "voila/templates/karzar"


def missing_pieces() -> list[str]:
    from karzar_widgets.browser.assets import ASSETS, FOLDER

    files = [NOTEBOOK, TEMPLATE / "index.html.j2", TEMPLATE / "host.js", *(FOLDER / name for name in ASSETS)]
    libraries = [f"the package {name}" for name in LIBRARIES if not find_spec(name)]
    return libraries + [f"the file {file}" for file in files if not file.is_file()]
