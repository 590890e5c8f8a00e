"""A kernel client that cannot sleep through a reply.

For an Output widget, nbclient writes to the socket on which it is waiting. That can use up the socket's
one signal of a new message, and the wait then never ends (jupyter/nbclient#312).
"""

from contextlib import suppress
from queue import Empty
from typing import Any

from jupyter_client.asynchronous.client import AsyncKernelClient
from traitlets import Type

LOOK_AGAIN_SECONDS = 0.2
# Its name differs between jupyter_client 7 and 8.
UsualChannel: Any = AsyncKernelClient.shell_channel_class.klass


class WakefulChannel(UsualChannel):
    async def get_msg(self, timeout: float | None = None) -> Any:
        while timeout is None:
            with suppress(Empty):
                return await super().get_msg(LOOK_AGAIN_SECONDS)
        return await super().get_msg(timeout)


class WakefulClient(AsyncKernelClient):
    shell_channel_class = Type(WakefulChannel)
