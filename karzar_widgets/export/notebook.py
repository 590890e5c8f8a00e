"""Runs a notebook, and writes its text, code and outputs as one document."""

import json
import os
import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import nbformat
from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import AsyncKernelManager
from markupsafe import Markup
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError, DeadKernelError
from nbconvert.filters.ansi import strip_ansi
from nbconvert.filters.markdown_mistune import IPythonRenderer, MarkdownWithMath
from plotly.offline import get_plotlyjs
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

from karzar_widgets.browser.assets import asset_bytes
from karzar_widgets.export.embed import Embed
from karzar_widgets.export.look import source
from karzar_widgets.export.page import PLOTLY, document, embed_html
from karzar_widgets.export.wakeful import WakefulClient
from karzar_widgets.ui.files import data_link

WIDGET = "application/vnd.jupyter.widget-view+json"
FIGURE = "application/vnd.plotly.v1+json"
# What our own plotly.js draws. Any other trace needs Plotly's whole bundle, which is three times as large.
CARTESIAN = {"bar", "box", "contour", "heatmap", "histogram", "histogram2d", "pie", "scatter", "violin"}
STILL = "این بخش به پایتون نیاز دارد و اینجا فقط دیده می‌شود. برای کار با آن، خود دفترچه را اجرا کن."


class NotebookError(Exception):
    """Says why a notebook cannot be exported."""


def notebook_html(path: Path) -> str:
    notebook = _read(path)
    writer = _Writer(*_run(notebook, path.parent), path.parent)
    body = Markup("<main>{}</main>").format(Markup("").join(map(writer.cell, notebook.cells)))
    heading = re.search(r"<h1\b[^>]*>(.*?)</h1>", body, re.DOTALL)
    title = Markup(heading[1]).striptags() if heading else path.stem
    css = source("notebook.css") + HtmlFormatter().get_style_defs(".highlight")
    return document(title, "notebook", body, writer.embeds, writer.plotly(), css)


def _read(path: Path) -> Any:
    try:
        notebook = nbformat.reads(path.read_bytes().decode("utf-8-sig"), as_version=4)
        nbformat.validate(notebook, relax_add_props=True)
    except (ValueError, TypeError, LookupError, AttributeError, nbformat.ValidationError):
        raise NotebookError(f"{path} is not a Jupyter notebook.") from None
    return notebook


def _run(notebook: Any, folder: Path) -> tuple[dict[str, Any], dict[str, Any]]:
    """Fills in the outputs. Returns each widget's parts and its state, as the last cell left them."""
    # With no folder of kernels, it is this very Python, whichever one the notebook was written with.
    manager = AsyncKernelManager(kernel_name="python3", kernel_spec_manager=KernelSpecManager(kernel_dirs=[]))
    manager.client_factory = WakefulClient
    client = NotebookClient(notebook, manager, extra_arguments=["--log-level=ERROR"])
    client.reset_execution_trackers()
    environment = os.environ | {"PLOTLY_RENDERER": "plotly_mimetype"}
    with TemporaryDirectory() as spare, client.setup_kernel(cleanup_kc=True, cwd=folder, env=environment):
        for index, cell in enumerate(notebook.cells):
            _execute(client, cell, index, f"Cell {index + 1}")
        outputs = [
            each
            for holder in (*notebook.cells, *client.widget_state.values())
            for each in holder.get("outputs", ())
        ]
        ids = sorted({each["data"][WIDGET]["model_id"] for each in outputs if WIDGET in each.get("data", ())})
        parts = Path(spare, "widgets.json")
        code = (
            f"from karzar_widgets.widgets.exported import write_widgets\nwrite_widgets({ids}, {str(parts)!r})"
        )
        notebook.cells.append(nbformat.v4.new_code_cell(code))
        _execute(client, notebook.cells[-1], len(notebook.cells) - 1, "Recording the widgets")
        notebook.cells.pop()
        return json.loads(parts.read_text(encoding="utf-8")), client.widget_state


def _execute(client: NotebookClient, cell: Any, index: int, name: str) -> None:
    try:
        client.execute_cell(cell, index)
    except CellExecutionError as error:
        raise NotebookError(f"{name} failed with {error.ename}: {error.evalue}") from None
    except DeadKernelError:
        raise NotebookError(f"{name} ended the kernel.") from None


class _Writer:
    def __init__(self, parts: dict[str, Any], states: dict[str, Any], folder: Path) -> None:
        self.parts, self.states, self.folder = parts, states, folder
        self.embeds: list[Embed] = []
        self.traces: set[str] = set()

    def plotly(self) -> bytes | None:
        if not self.traces <= CARTESIAN:
            return str(get_plotlyjs()).encode()
        return asset_bytes(PLOTLY) if self.traces or any(each["has_charts"] for each in self.embeds) else None

    def cell(self, cell: Any) -> Markup:
        if cell.cell_type == "markdown":
            return self._markdown(cell.source, cell.get("attachments"))
        if cell.cell_type != "code" or not cell.source.strip():
            return Markup()
        code = Markup(highlight(cell.source, PythonLexer(), HtmlFormatter()))
        return Markup("").join([code, *self._outputs(cell.outputs)])

    def _markdown(self, text: str, attachments: Any = None) -> Markup:
        renderer = IPythonRenderer(escape=False, exclude_anchor_links=True, attachments=attachments)
        # The embedder closes every open tag. Given less than the whole cell, it would empty a `<details>`.
        embedder = IPythonRenderer(escape=False, embed_images=True, path=str(self.folder))
        html = embedder.block_html(MarkdownWithMath(renderer).render(text))
        return Markup('<div class="prose" dir="auto">{}</div>').format(Markup(html))

    def _outputs(self, outputs: list[Any]) -> Iterator[Markup]:
        for output in outputs:
            data = output.get("data", {})
            if output["output_type"] == "stream":
                yield _printed(output["text"])
            elif output["output_type"] == "error":
                yield _printed(f"{output['ename']}: {output['evalue']}")
            elif WIDGET in data:
                for part in self.parts.get(data[WIDGET]["model_id"], ()):
                    yield from self._part(part)
            else:
                yield self._shown(data)

    def _part(self, part: Mapping[str, Any]) -> Iterator[Markup]:
        if embed := part.get("embed"):
            self.embeds.append(embed)
            yield embed_html(embed)
            if embed["is_still"]:
                yield Markup('<p class="caption">{}</p>').format(STILL)
        elif "outputs_of" in part:
            yield from self._outputs(self.states.get(part["outputs_of"], {}).get("outputs", []))
        elif "figure" in part:
            yield self._shown({FIGURE: part["figure"]})
        elif "html" in part:
            yield self._shown({"text/html": part["html"]})
        elif part["text"]:
            yield Markup('<p class="caption" dir="auto">{}</p>').format(part["text"])

    def _shown(self, data: Mapping[str, Any]) -> Markup:
        if figure := data.get(FIGURE):
            self.traces |= {trace.get("type", "scatter") for trace in figure["data"]} | {"scatter"}
            return Markup('<div dir="ltr" data-plotly="{}"></div>').format(json.dumps(figure))
        if "text/html" in data:
            return Markup('<div class="prose" dir="auto">{}</div>').format(Markup(data["text/html"]))
        if "text/markdown" in data:
            return self._markdown(data["text/markdown"])
        for mime in ("image/svg+xml", "image/png", "image/jpeg", "image/gif"):
            if image := data.get(mime):
                link = data_link(image, mime) if "svg" in mime else f"data:{mime};base64,{image}"
                return Markup('<img alt="{}" src="{}">').format(data.get("text/plain", ""), link)
        return _printed(data["text/plain"]) if "text/plain" in data else Markup()


def _printed(text: str) -> Markup:
    return Markup('<pre class="printed" dir="ltr" tabindex="0">{}</pre>').format(
        strip_ansi(text).rstrip("\n")
    )
