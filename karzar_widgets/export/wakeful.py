"""A kernel client that cannot sleep through a reply.

For an Output widget, nbclient writes to the socket on which it is waiting. That can use up the socket's
one signal of a new message, and the wait then never ends (jupyter/nbclient#312).
"""

from contextlib import suppress
from queue import Empty
from typing import Any

from jupyter_client.asynchronous.client import AsyncKernelClient
from jupyter_client.channels import AsyncZMQSocketChannel
from traitlets import Type

LOOK_AGAIN_SECONDS = 0.2


class WakefulChannel(AsyncZMQSocketChannel):
    async def get_msg(self, timeout: float | None = None) -> dict[str, Any]:  # type: ignore[override]
        while timeout is None:
            with suppress(Empty):
                return await super().get_msg(LOOK_AGAIN_SECONDS)
        return await super().get_msg(timeout)


class WakefulClient(AsyncKernelClient):
    shell_channel_class = Type(WakefulChannel)
