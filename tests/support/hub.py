"""A real JupyterHub on loopback, from the configuration that we ship."""

import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import Page

from tests.support.proxies import hub_proxy_command
from tests.support.servers import ROOT, Server, free_port, running

PASSWORD = "only-for-tests"
# Tests may not make accounts, so signing in and starting a server do without them.
SETTINGS = """
load_subconfig({shipped!r})
c.JupyterHub.authenticator_class = "shared-password"
c.SharedPasswordAuthenticator.user_password = {password!r}
c.Authenticator.allowed_users = {users!r}
c.JupyterHub.spawner_class = "simple"
c.Spawner.args = ["--allow-root"]
c.SimpleLocalProcessSpawner.home_dir_template = {homes!r}
c.JupyterHub.bind_url = "http://127.0.0.1:{port}/"
c.JupyterHub.hub_port = {hub_port}
c.ConfigurableHTTPProxy.api_url = "http://127.0.0.1:{api_port}"
c.ConfigurableHTTPProxy.command = {proxy!r}
"""


@contextmanager
def jupyterhub(users: set[str], homes: Path) -> Iterator[Server]:
    port = free_port()
    with tempfile.TemporaryDirectory() as folder:
        settings = Path(folder, "settings.py")
        settings.write_text(
            SETTINGS.format(
                shipped=str(ROOT / "binder" / "jupyterhub_config.py"),
                password=PASSWORD,
                users=users,
                homes=f"{homes}/{{username}}",
                port=port,
                hub_port=free_port(),
                api_port=free_port(),
                proxy=hub_proxy_command(),
            )
        )
        command = [sys.executable, "-m", "jupyterhub", "-f", settings]
        with running(command, port, ready_text="JupyterHub is now running") as hub:
            yield hub


def sign_in(page: Page, user: str) -> None:
    page.locator("[name=username]").fill(user)
    page.locator("[name=password]").fill(PASSWORD)
    page.locator("#login_submit").click()
