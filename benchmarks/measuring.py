"""What the hosting benchmarks share: a server's cost, the baseline, and Markdown tables."""

import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

import nbformat
import psutil

from benchmarks.first_visit import BUTTON
from tests.support.servers import Server, plain_voila


class Cost(NamedTuple):
    mebibytes: float
    cpu_seconds: float


def cost_of(server: Server) -> Cost:
    """Of the server and all that it started. PSS shares out each page among its users; only Linux has it."""
    root = psutil.Process(server.process.pid)
    memory = cpu = 0.0
    for process in [root, *root.children(recursive=True)]:
        with suppress(psutil.NoSuchProcess):
            memory += process.memory_full_info().pss / 2**20
            cpu += process.cpu_times().user + process.cpu_times().system
    return Cost(memory, cpu)


@contextmanager
def stock_button() -> Iterator[Server]:
    """Default Voila, showing one Button that counts its clicks."""
    with tempfile.TemporaryDirectory() as folder:
        notebook = Path(folder, "button.ipynb")
        nbformat.write(nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(BUTTON)]), notebook)
        with plain_voila(notebook) as server:
            yield server


def verdict(found: float, most: float) -> str:
    return f"at most {most}: {'met' if found <= most else 'MISSED'}"


def print_table(heads: Sequence[str], rows: Sequence[Sequence[object]]) -> None:
    lines = ["| " + " | ".join(map(str, row)) + " |" for row in [heads, *rows]]
    print(lines[0], "|---" * len(heads) + "|", *lines[1:], "", sep="\n", flush=True)
