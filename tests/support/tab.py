"""A tab without a browser, which can send what no page of ours would."""

import json
import re
from http.client import HTTPConnection
from typing import NamedTuple
from uuid import uuid4

import websocket


class Answer(NamedTuple):
    status: int
    text: str


def fetch(server, path="/", method="GET", headers=None):
    """Sends the path exactly as given, and follows no redirect."""
    connection = HTTPConnection("127.0.0.1", server.port, timeout=120)
    try:
        connection.request(method, path, headers=headers or {})
        response = connection.getresponse()
        return Answer(response.status, response.read().decode(errors="replace"))
    finally:
        connection.close()


def new_browser():
    return {"Cookie": f"karzar-seat={uuid4().hex}"}


def named_in(page, key):
    return re.search(rf'"{key}": "([\w-]+)"', page)[1]


def is_held(server, kernel_id, base_url="/"):
    """Whether the server still has the widget of the tab that was given this id."""
    return fetch(server, f"{base_url}api/kernels/{kernel_id}").status == 200


class Tab:
    def __init__(self, server, browser=None):
        self.server, self.browser = server, browser or new_browser()
        page = fetch(server, headers=self.browser)
        assert page.status == 200
        self.kernel, self.comm = (named_in(page.text, key) for key in ("kernelId", "model_id"))
        self.heard = []
        self.connect()

    def connect(self):
        url = f"ws://127.0.0.1:{self.server.port}/api/kernels/{self.kernel}/channels"
        self.socket = websocket.create_connection(
            url, timeout=60, http_no_proxy=["127.0.0.1"], skip_utf8_validation=True
        )

    def send(self, kind, content, channel="shell", **header):
        header = {"msg_id": uuid4().hex, "msg_type": kind, "session": "tab", "version": "5.3"} | header
        parts = {"header": header, "parent_header": {}, "metadata": {}, "content": content}
        self.socket.send(json.dumps(parts | {"channel": channel}))
        return header["msg_id"]

    def tell(self, **data):
        return self.send("comm_msg", {"comm_id": self.comm, "data": data})

    def hear(self, is_wanted):
        while True:
            raw = self.socket.recv()
            if not raw:
                raise ConnectionResetError
            self.heard.append(json.loads(raw))
            if is_wanted(self.heard[-1]):
                return self.heard[-1]

    def answer_to(self, id):
        """The data of the first message for a comm that the request brought about."""
        message = self.hear(lambda each: (each["msg_type"], cause(each)) == ("comm_msg", id))
        return message["content"]["data"]

    def ask(self, **request):
        id = self.tell(method="custom", content={"id": uuid4().hex, **request})
        return self.answer_to(id)["state"]["_frame"]["html"]

    def works(self):
        return 'data-page="/"' in self.ask(route="/")

    def has_kernel(self):
        return is_held(self.server, self.kernel)

    def states(self):
        self.send("comm_open", {"comm_id": "control", "target_name": "jupyter.widget.control", "data": {}})
        id = self.send("comm_msg", {"comm_id": "control", "data": {"method": "request_states"}})
        return self.answer_to(id)["states"]

    def closing_code(self):
        while (frame := self.socket.recv_frame()).opcode != websocket.ABNF.OPCODE_CLOSE:
            pass
        return int.from_bytes(frame.data[:2])

    def leave(self):
        fetch(self.server, f"/voila/api/shutdown/{self.kernel}", "POST", {"Content-Length": "0"})
        self.socket.shutdown()


def cause(message):
    return message["parent_header"].get("msg_id")
