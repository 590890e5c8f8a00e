"""Browsers that Playwright cannot drive: two old Chromiums, Firefox, and WebKit, which is Safari's engine.

Run as a module, it installs whichever it can, and MDN's table of what each browser supports.
"""

import base64
import json
import os
import shutil
import subprocess
import sys
import tempfile
from contextlib import closing, contextmanager, suppress
from functools import partial
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import urljoin

import psutil
import pytest
import websocket

from tests.support.servers import ROOT, free_port, wait_until

FOLDER = ROOT / ".venv" / "engines"
PYSIDE_WITH_CHROMIUM = {102: "6.4.3", 118: "6.7.3"}
DEBIAN_PACKAGES = ("firefox-esr", "webkit2gtk-driver", "xvfb", "xauth", "libegl1", "libxkbfile1", "libxtst6")
COMPAT_PACKAGE = "@mdn/browser-compat-data"
COMPAT_VERSION = "8.1.9"
COMPAT_DATA = FOLDER / "node_modules" / COMPAT_PACKAGE / "data.json"


def skip_unless(is_installed, name):
    if not is_installed:
        pytest.skip(f"{name} is missing; `python -m tests.support.engines` installs it where it can")


def ask(port, method, path, body=None):
    with closing(HTTPConnection("127.0.0.1", port, timeout=60)) as connection:
        connection.request(method, path, None if body is None else json.dumps(body))
        return connection.getresponse().read()


@contextmanager
def listening(command, port, **env):
    """Starts a program with a fresh home, waits for its port, and ends it with all that it started."""

    def answers():
        assert process.poll() is None, Path(log.name).read_text()
        with suppress(OSError):
            return ask(port, "GET", "/status") is not None

    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home, Path(home, "log").open("w") as log:
        environment = {**os.environ, "HOME": home, "TMPDIR": home, **env}
        process = psutil.Popen(command, cwd=home, env=environment, stdout=log, stderr=log)
        try:
            wait_until(answers)
            yield
        finally:
            family = [process, *process.children(recursive=True)] if process.poll() is None else []
            for member in family:
                with suppress(psutil.NoSuchProcess):
                    member.terminate()
            psutil.wait_procs(family, timeout=5)


class Engine:
    """Subclasses have `open(url)`, `resize(size)`, `screenshot()`, and `_evaluate(expression)` for a text."""

    def run(self, function, *arguments):
        call = f"({function})(...{json.dumps(arguments)})"
        return json.loads(self._evaluate(f"(async () => JSON.stringify((await {call}) ?? null))()"))

    def wait_for(self, selector):
        wait_until(lambda: self.run("(selector) => !!document.querySelector(selector)", selector))


class SocketEngine(Engine):
    """Chromium's DevTools protocol and Firefox's WebDriver BiDi frame their calls alike."""

    def __init__(self, url):
        options = {"timeout": 60, "suppress_origin": True, "http_no_proxy": ["127.0.0.1"]}
        self.socket = websocket.create_connection(url, **options)
        self.calls = 0

    def call(self, method, **params):
        self.calls += 1
        self.socket.send(json.dumps({"id": self.calls, "method": method, "params": params}))
        while (answer := json.loads(self.socket.recv())).get("id") != self.calls:
            pass
        assert "result" in answer and "exceptionDetails" not in answer["result"], answer
        return answer["result"]


class Chromium(SocketEngine):
    def open(self, url):
        self.call("Page.navigate", url=url)

    def resize(self, size):
        self.call("Emulation.setDeviceMetricsOverride", **size, deviceScaleFactor=1, mobile=False)

    def screenshot(self):
        return base64.b64decode(self.call("Page.captureScreenshot")["data"])

    def _evaluate(self, expression):
        return self.call("Runtime.evaluate", expression=expression, awaitPromise=True)["result"]["value"]


class Firefox(SocketEngine):
    def __init__(self, url):
        super().__init__(url)
        self.call("session.new", capabilities={})
        self.tab = {"context": self.call("browsingContext.create", type="tab")["context"]}

    def open(self, url):
        self.call("browsingContext.navigate", **self.tab, url=url, wait="interactive")

    def resize(self, size):
        self.call("browsingContext.setViewport", **self.tab, viewport=size)

    def screenshot(self):
        return base64.b64decode(self.call("browsingContext.captureScreenshot", **self.tab)["data"])

    def _evaluate(self, expression):
        answer = self.call("script.evaluate", expression=expression, target=self.tab, awaitPromise=True)
        return answer["result"]["value"]


class WebKit(Engine):
    """Its window cannot be as narrow as a phone, so the app is shown in a frame, on a page of its server."""

    def __init__(self, port):
        self.port, self.path, self.frame = port, "/session", None
        self.path += "/" + self.call("", capabilities={})["sessionId"]
        self.call("/window/rect", width=1400, height=900)

    def call(self, command, method="POST", **body):
        answer = json.loads(ask(self.port, method, self.path + command, body or None))["value"]
        assert not (isinstance(answer, dict) and "error" in answer), answer
        return answer

    def open(self, url):
        if not self.frame:
            self.call("/url", url=urljoin(url, "no-such-page"))
            self.run("""() => { document.body.innerHTML = '<iframe style="border: 0"></iframe>' }""")
            self.frame = self.call("/element", using="tag name", value="iframe")
            self.call("/frame", id=self.frame)
        self.call("/frame", id=None)
        self.run("(url) => { frames[0].location = url }", url)
        wait_until(lambda: self.run("() => frames[0].location.host"))
        self.call("/frame", id=self.frame)

    def resize(self, size):
        self.run("(size) => { Object.assign(frameElement, size) }", size)

    def screenshot(self):
        self.call("/frame", id=None)
        picture = self.call(f"/element/{next(iter(self.frame.values()))}/screenshot", "GET")
        self.call("/frame", id=self.frame)
        return base64.b64decode(picture)

    def _evaluate(self, expression):
        return self.call("/execute/sync", script=f"return {expression}", args=[])


@contextmanager
def chromium(version):
    folder, port = FOLDER / f"chromium-{version}", free_port()
    skip_unless(folder.exists(), f"Chromium {version}")
    env = {
        "PYTHONPATH": str(folder),
        "QT_QPA_PLATFORM": "offscreen",
        "QT_QUICK_BACKEND": "software",
        "QTWEBENGINE_REMOTE_DEBUGGING": f"127.0.0.1:{port}",
        # Chromium does not start as root with its sandbox.
        "QTWEBENGINE_CHROMIUM_FLAGS": "--disable-gpu --no-proxy-server" + " --no-sandbox" * is_root(),
    }
    with listening([sys.executable, "-S", "-P", Path(__file__).with_name("qt_window.py")], port, **env):
        wait_until(lambda: json.loads(ask(port, "GET", "/json")))
        engine = Chromium(json.loads(ask(port, "GET", "/json"))[0]["webSocketDebuggerUrl"])
        assert f"Chrome/{version}." in engine.run("() => navigator.userAgent")
        yield engine


@contextmanager
def firefox():
    program, port = shutil.which("firefox-esr") or shutil.which("firefox"), free_port()
    skip_unless(program, "Firefox")
    with listening([program, "--headless", "--profile", ".", f"--remote-debugging-port={port}"], port):
        yield Firefox(f"ws://127.0.0.1:{port}/session")


@contextmanager
def webkit():
    port = free_port()
    skip_unless(shutil.which("WebKitWebDriver") and shutil.which("xvfb-run"), "WebKit")
    command = ["xvfb-run", "-a", "-s", "-screen 0 1400x900x24", "WebKitWebDriver", f"--port={port}"]
    with listening(command, port):
        yield WebKit(port)


ENGINES = {"chromium-118": partial(chromium, 118), "firefox": firefox, "webkit": webkit}


def is_root():
    return hasattr(os, "geteuid") and os.geteuid() == 0


def install():
    """Each PySide6 goes into a folder of its own: they exclude each other, and no lock should hold them."""
    for version, release in PYSIDE_WITH_CHROMIUM.items():
        if not (folder := FOLDER / f"chromium-{version}").exists():
            options = ["--quiet", "--no-compile", "--target", folder]
            subprocess.run([sys.executable, "-m", "pip", "install", *options, f"PySide6-Addons=={release}"])
    if not COMPAT_DATA.exists() and (npm := shutil.which("npm")):
        options = ["--prefix", FOLDER, "--ignore-scripts", "--no-audit", "--no-fund"]
        subprocess.run([npm, "install", *options, f"{COMPAT_PACKAGE}@{COMPAT_VERSION}"])
    may_install = is_root() and shutil.which("apt-get")
    if may_install and subprocess.run(["dpkg", "--status", *DEBIAN_PACKAGES], capture_output=True).returncode:
        subprocess.run(["apt-get", "update", "-qq"])
        subprocess.run(["apt-get", "install", "-y", "-qq", "--no-install-recommends", *DEBIAN_PACKAGES])


if __name__ == "__main__":
    install()
