"""The pages that the server draws itself, with no kernel."""

import hashlib
from functools import cache
from pathlib import Path

from jinja2 import Environment, FileSystemLoader

from karzar_widgets.browser.assets import asset_bytes
from karzar_widgets.content.wording import environment
from karzar_widgets.server.shipped import TEMPLATE

NOTICES = environment(loader=FileSystemLoader([Path(__file__).with_name("templates"), TEMPLATE]))
APP_PAGE = Environment(loader=FileSystemLoader(TEMPLATE), enable_async=True, auto_reload=False).get_template(
    "index.html.j2"
)


@cache
def asset_url(base_url: str, name: str) -> str:
    """The very URL that Voila would make, and that the bridge asks for."""
    return f"{base_url}voila/templates/karzar/static/{name}?v={hashlib.sha512(asset_bytes(name)).hexdigest()}"


def notice(name: str, base_url: str, **context: object) -> str:
    return NOTICES.get_template(f"{name}.html").render(context, base_url=base_url, asset_url=asset_url)
