"""What we rely on in Voila and Jupyter's server. After an upgrade, these say which piece has changed."""

import asyncio
import json
from concurrent.futures import ThreadPoolExecutor

import pytest
from jupyter_server.services.kernels.kernelmanager import AsyncMappingKernelManager
from nbformat.v4 import new_code_cell, new_notebook
from voila.app import Voila

from karzar_widgets.server.borrowed import OwnPython, UnwatchedKernels, frame, frame_older, unframe
from karzar_widgets.server.kernel import Kernel


@pytest.mark.parametrize(
    ("owner", "method"),
    [
        (Voila, "init_handlers"),
        (Voila, "listen"),
        (Voila, "_handle_signal_stop"),
        (AsyncMappingKernelManager, "start_watching_activity"),
    ],
)
def test_what_we_override_is_still_there(owner, method):
    assert callable(getattr(owner, method))


def test_parts_are_framed_as_they_are_given():
    parts = [b"{}", b"{}", b"{}", b'{"a": 1}', b"buffer"]
    assert unframe(frame(parts, "iopub")) == ("iopub", parts)
    older = frame_older({"content": {"a": 1}, "buffers": [b"buffer"]})
    assert older.endswith(b"buffer") and json.loads(older[12:-6]) == {"content": {"a": 1}}


def test_the_executor_names_each_runs_own_comms_and_an_error_spoils_no_other_run(tmp_path):
    notebooks = [
        new_notebook(cells=[new_code_cell(code)]) for code in ("1 / 0", *["karzar_widgets.App()"] * 2)
    ]

    async def run_all():
        kernel = Kernel(UnwatchedKernels(kernel_spec_manager=OwnPython(), connection_dir=str(tmp_path)))
        try:
            return await asyncio.gather(*map(kernel.run_notebook, notebooks))
        finally:
            await kernel.end()

    # Playwright may keep an event loop running in the main thread.
    with ThreadPoolExecutor() as thread:
        none, first, second = thread.submit(asyncio.run, run_all()).result()
    failure, view, _ = (notebook.cells[0].outputs[0] for notebook in notebooks)
    assert (none, failure.ename) == ([], "ZeroDivisionError")
    assert len({*first, *second}) == 4
    assert view.data["application/vnd.jupyter.widget-view+json"]["model_id"] == first[-1]
