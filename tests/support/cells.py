"""A notebook without a browser: it runs cells in a real kernel, and follows the comms of their widgets."""

from collections import defaultdict
from contextlib import contextmanager

from jupyter_client.kernelspec import KernelSpec, KernelSpecManager
from jupyter_client.manager import KernelManager

from tests.support.thumb import Thumb

WIDGET = "application/vnd.jupyter.widget-view+json"


@contextmanager
def cells_in(python, folder):
    class ThatPython(KernelSpecManager):
        def get_kernel_spec(self, _name):
            return KernelSpec(argv=[str(python), "-m", "ipykernel_launcher", "-f", "{connection_file}"])

    manager = KernelManager(kernel_spec_manager=ThatPython())
    manager.start_kernel(cwd=folder)
    client = manager.client()
    try:
        client.start_channels()
        client.wait_for_ready(120)
        yield Cells(client)
    finally:
        client.stop_channels()
        manager.shutdown_kernel(now=True)


class Cells:
    def __init__(self, client):
        self.client, self.states = client, defaultdict(dict)

    def run(self, code):
        """The data of the last thing that the cell showed."""
        heard = self._outcome(self.client.execute(code))
        shown = [each for each in heard if each["msg_type"] in ("display_data", "execute_result")]
        return shown[-1]["content"]["data"] if shown else None

    def value(self, expression):
        return self.run(expression)["text/plain"]

    def widget(self, code):
        return CommThumb(self, self.run(code)[WIDGET]["model_id"])

    def tell(self, comm, kind="comm_msg", **data):
        message = self.client.session.msg(kind, {"comm_id": comm, "data": data})
        self.client.shell_channel.send(message)
        return self._outcome(message["msg_id"])

    def _outcome(self, request):
        """What the kernel published until it was idle again. An error or a warning fails the test."""
        heard = []
        while True:
            message = self.client.get_iopub_msg(timeout=120)
            if message["parent_header"].get("msg_id") != request:
                continue
            content = message["content"]
            assert message["msg_type"] != "error", "\n".join(content["traceback"])
            assert content.get("name") != "stderr", content["text"]
            if message["msg_type"] in ("comm_open", "comm_msg"):
                self.states[content["comm_id"]] |= content["data"].get("state", {})
            if content.get("execution_state") == "idle":
                return heard
            heard.append(message)


class CommThumb(Thumb):
    def __init__(self, cells, comm):
        self.cells, self.comm = cells, comm

    @property
    def frame(self):
        return self.cells.states[self.comm]["_frame"]

    def send(self, **request):
        self.heard = self.cells.tell(self.comm, method="custom", content={"id": "1", **request})
        return self._unless_broken()
