"""A visitor without a browser: it sends what a phone's page sends, at a cost low enough to run hundreds.

async with ThinVisitor(server.url) as visitor:
    await visitor.arrive("/step/karzar")
    await visitor.tap("next")
    print(visitor.html)
"""

import asyncio
import json
import re
import secrets
from collections.abc import Callable
from datetime import UTC, datetime
from html import unescape
from http.cookies import SimpleCookie
from typing import Any, Self
from urllib.parse import urlencode

from jupyter_server.services.kernels.connection.base import (
    deserialize_msg_from_ws_v1,
    serialize_msg_to_ws_v1,
)
from tornado.httpclient import HTTPRequest, HTTPResponse
from tornado.simple_httpclient import SimpleAsyncHTTPClient
from tornado.websocket import WebSocketClientConnection, websocket_connect

PROTOCOL = "v1.kernel.websocket.jupyter.org"
PATIENCE_SECONDS = 120
PING_SECONDS = 1


class FullError(Exception):
    """The server answered with its "full" page, which is the argument."""


class WidgetVisitor:
    """Talks to the first widget of any Voila page. `state` follows that widget's traits."""

    def __init__(self, url: str) -> None:
        self.url = url
        self.state: dict[str, Any] = {}
        self.kernel_id = self._comm_id = ""
        self.close_code: int | None = None
        self._cookies = SimpleCookie()
        self._http = SimpleAsyncHTTPClient(force_instance=True)
        self._socket: WebSocketClientConnection | None = None
        self._changed = asyncio.Event()
        self._tasks: list[asyncio.Task[None]] = []

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_error: object) -> None:
        await self.leave()

    @property
    def is_connected(self) -> bool:
        return self._socket is not None

    async def fetch(self, path: str, **options: Any) -> HTTPResponse:
        response = await self._http.fetch(self._request(self.url + path, **options), raise_error=False)
        for cookie in response.headers.get_list("Set-Cookie"):
            self._cookies.load(cookie)
        return response

    async def connect(self) -> None:
        """Loads the page, which runs its notebook, and returns when the widget's state has come."""
        response = await self.fetch("")
        page = response.body.decode()
        if response.code == 503:
            raise FullError(page)
        response.rethrow()
        self.state = {}
        self.kernel_id, self._comm_id = _json_value("kernelId", page), _json_value("model_id", page)
        channels = f"api/kernels/{self.kernel_id}/channels?session_id={secrets.token_hex(8)}"
        request = self._request(self.url.replace("http", "ws", 1) + channels)
        self._socket = await websocket_connect(request, compression_options={}, subprotocols=[PROTOCOL])
        self._tasks.append(asyncio.create_task(self._listen(self._socket)))
        await self._tell({"method": "request_state"})
        await self.until(lambda: "_model_name" in self.state)

    async def send(self, content: dict[str, Any]) -> None:
        await self._tell({"method": "custom", "content": content})

    async def until(self, condition: Callable[[], object]) -> None:
        async with asyncio.timeout(PATIENCE_SECONDS):
            while not condition():
                if self._socket is None:
                    raise ConnectionError("The websocket is closed.")
                self._changed.clear()
                await self._changed.wait()

    async def leave(self) -> None:
        """Sends a closing tab's beacon. Default Voila sets no cookie for it, and keeps the kernel."""
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)
        if self._socket:
            self._socket.close()
        await self.say_goodbye(self.kernel_id)
        self._http.close()

    async def say_goodbye(self, kernel_id: str) -> None:
        if kernel_id and "_xsrf" in self._cookies:
            form = urlencode({"_xsrf": self._cookies["_xsrf"].value})
            await self.fetch(f"voila/api/shutdown/{kernel_id}", method="POST", body=form)

    def _request(self, url: str, **options: Any) -> HTTPRequest:
        cookies = "; ".join(f"{name}={each.coded_value}" for name, each in self._cookies.items())
        headers = {"Cookie": cookies, "Accept-Encoding": "gzip"}
        options |= {"connect_timeout": PATIENCE_SECONDS, "request_timeout": PATIENCE_SECONDS}
        return HTTPRequest(url, headers=headers, **options)

    async def _tell(self, data: dict[str, Any]) -> None:
        await self._write("comm_msg", {"comm_id": self._comm_id, "data": data})

    async def _write(self, kind: str, content: dict[str, Any]) -> None:
        if self._socket is None:
            raise ConnectionError("The websocket is closed.")
        header = {
            "msg_id": secrets.token_hex(8),
            "msg_type": kind,
            "session": self.kernel_id,
            "username": "",
            "version": "5.3",
            "date": datetime.now(UTC).isoformat(),
        }
        parts = [json.dumps(part).encode() for part in (header, {}, {}, content)]
        await self._socket.write_message(serialize_msg_to_ws_v1(parts, "shell"), binary=True)

    async def _listen(self, socket: WebSocketClientConnection) -> None:
        while (message := await socket.read_message()) is not None:
            _channel, (_header, _parent, _metadata, body, *_buffers) = deserialize_msg_from_ws_v1(message)
            content = json.loads(body)
            if content.get("comm_id") == self._comm_id and content["data"].get("method") == "update":
                self.state.update(content["data"]["state"])
            self._changed.set()
        self._socket, self.close_code = None, socket.close_code
        self._changed.set()


class ThinVisitor(WidgetVisitor):
    """A visitor to the app. `url` ends in a slash; `stored` stands for the browser's storage."""

    def __init__(self, url: str, stored: dict[str, str] | None = None) -> None:
        super().__init__(url)
        self.stored = stored or {}
        self.frame: dict[str, Any] = {}

    @property
    def html(self) -> str:
        return str(self.frame["html"])

    async def arrive(self, route: str = "/") -> None:
        await self.connect()
        self._tasks.append(asyncio.create_task(self._keep_pinging(self._socket)))
        await self._ask({"route": route, "stored": self.stored, "storage_works": True})

    async def open(self, route: str) -> None:
        await self._ask({"route": route})

    async def act(self, action: str, value: str | None = None, text: str | None = None) -> None:
        """Returns when the answer has come. The caller sends any `tick` that `frame["tick_ms"]` asks for."""
        await self._ask({"action": action, "value": value, "text": text})

    async def tap(self, action: str) -> None:
        """Acts with the value that the page's first such control carries."""
        control = re.search(rf'<[^>]* data-action="{action}"[^>]*>', self.html)
        if control is None:
            raise LookupError(f"The page has no control for {action}.")
        value = re.search(r'data-value="([^"]*)"', control[0])
        await self.act(action, unescape(value[1]) if value else None)

    async def _ask(self, request: dict[str, Any]) -> None:
        id = secrets.token_hex(8)
        await self.send({"id": id, **request})
        await self.until(lambda: self.state["_frame"]["answers"] == id)
        self.frame = self.state["_frame"]
        changed = self.stored | self.frame["store"]
        self.stored = {key: text for key, text in changed.items() if text is not None}

    async def _keep_pinging(self, socket: WebSocketClientConnection | None) -> None:
        while self._socket is socket:
            await self.send({"ping": True})
            await asyncio.sleep(PING_SECONDS)


def _json_value(key: str, page: str) -> str:
    if found := re.search(rf'"{key}": ?"([\w-]+)"', page):
        return found[1]
    raise ConnectionError(f"The page has no {key}.")
