import asyncio
import time
from concurrent.futures import ThreadPoolExecutor

import zmq
import zmq.asyncio
from jupyter_client.session import Session

from karzar_widgets.export.wakeful import WakefulClient


def test_a_reply_is_read_though_a_write_has_used_up_its_signal():
    session = Session()

    async def wait_for_reply(kernel, ours):
        channel = WakefulClient().shell_channel_class(ours, session)
        reply = asyncio.create_task(channel.get_msg())
        await asyncio.sleep(0.01)
        session.send(kernel, "execute_reply")
        # Asking a blocking twin of the socket for its events clears the signal, as a write through it does.
        while not zmq.Socket.shadow(ours.underlying).get(zmq.EVENTS) & zmq.POLLIN:
            time.sleep(0.01)
        return await asyncio.wait_for(reply, 10)

    with zmq.Context() as context, context.socket(zmq.PAIR) as kernel:
        kernel.bind("inproc://shell")
        with zmq.asyncio.Context.shadow(context).socket(zmq.PAIR) as ours:
            ours.connect("inproc://shell")
            # Playwright keeps an event loop running in the main thread.
            with ThreadPoolExecutor(1) as thread:
                reply = thread.submit(asyncio.run, wait_for_reply(kernel, ours)).result()
    assert reply["msg_type"] == "execute_reply"
