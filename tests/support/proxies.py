"""Two real reverse proxies. Run as a module, it installs into `.venv` whichever is missing."""

import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import playwright

from tests.support.servers import ROOT, Server, free_port, running

HUB_PROXY = "configurable-http-proxy"
HUB_PROXY_VERSION = "5.3.0"
HUB_PROXY_FOLDER = ROOT / ".venv" / f"{HUB_PROXY}-{HUB_PROXY_VERSION}"
NGINX_FOLDER = ROOT / ".venv" / "nginx"
NGINX_AROUND = """
daemon off; pid nginx.pid; error_log stderr notice;
events {{}}
http {{
    access_log off;
    client_body_temp_path .; proxy_temp_path .; fastcgi_temp_path .; uwsgi_temp_path .; scgi_temp_path .;
    server {{ listen 127.0.0.1:{port}; {location} }}
}}
"""


def hub_proxy_command() -> list[str]:
    """Empty where it cannot be installed."""
    script = HUB_PROXY_FOLDER / "node_modules" / HUB_PROXY / "bin" / HUB_PROXY
    if not script.exists() and (npm := shutil.which("npm")):
        options = ["--prefix", str(HUB_PROXY_FOLDER), "--ignore-scripts", "--no-audit", "--no-fund"]
        subprocess.run([npm, "install", *options, f"{HUB_PROXY}@{HUB_PROXY_VERSION}"], check=True)
    # Debian's Node.js is too old for it, and Playwright brings a new one.
    node = shutil.which("node", path=Path(playwright.__file__).with_name("driver")) or "node"
    return [node, str(script)] if script.exists() else []


def nginx_program() -> str | None:
    folders = os.pathsep.join([os.environ["PATH"], "/usr/sbin", str(NGINX_FOLDER / "usr" / "sbin")])
    if not shutil.which("nginx", path=folders) and shutil.which("apt-get"):
        unpack_nginx()
    return shutil.which("nginx", path=folders)


def unpack_nginx() -> None:
    """Installing Debian's package would start a web server on port 80."""
    with tempfile.TemporaryDirectory() as scratch:
        subprocess.run(["apt-get", "download", "-qq", "nginx"], cwd=scratch)
        for package in Path(scratch).glob("*.deb"):
            NGINX_FOLDER.mkdir(parents=True, exist_ok=True)
            subprocess.run(["dpkg", "--extract", package, NGINX_FOLDER], check=True)


@contextmanager
def hub_proxy(target_port: int) -> Iterator[Server]:
    port = free_port()
    options = ["--ip=127.0.0.1", f"--port={port}", "--api-ip=127.0.0.1", f"--api-port={free_port()}"]
    command = [*hub_proxy_command(), *options, f"--default-target=http://127.0.0.1:{target_port}"]
    with running(command, port, ready_text="Proxy API at") as proxy:
        yield proxy


@contextmanager
def nginx(target_port: int, location: str = "/karzar/") -> Iterator[Server]:
    """Runs the snippet that we ship."""
    port, shipped = free_port(), (ROOT / "binder" / "nginx.conf").read_text()
    snippet = shipped.replace(":8866", f":{target_port}").replace("/karzar/", location)
    with tempfile.TemporaryDirectory() as folder:
        settings = Path(folder, "nginx.conf")
        settings.write_text(NGINX_AROUND.format(port=port, location=snippet))
        command = [nginx_program(), "-e", "stderr", "-p", folder, "-c", settings]
        with running(command, port, ready_text="start worker process") as proxy:
            yield proxy


if __name__ == "__main__":
    if not hub_proxy_command():
        print("npm is missing, so JupyterHub and its proxy are not tested.", file=sys.stderr)
    if not nginx_program():
        print("nginx is missing, so binder/nginx.conf is not tested.", file=sys.stderr)
