"""Runs in a notebook's kernel after its last cell, and hands its widgets to export/notebook.py."""

import json
from contextlib import suppress
from pathlib import Path
from typing import Any

from ipywidgets import Box, Output, Widget, widget_serialization
from plotly.basedatatypes import BaseFigure

from karzar_widgets.export.embed import still
from karzar_widgets.games.refusal import Refusal
from karzar_widgets.ui.stored_deck import given_deck
from karzar_widgets.widgets.portable import Portable
from karzar_widgets.widgets.screen import Screen


def write_widgets(ids: list[str], path: str) -> None:
    widgets = {id: widget_serialization["from_json"](f"IPY_MODEL_{id}", None) for id in ids}
    parts = {id: _parts(widget) for id, widget in widgets.items() if isinstance(widget, Widget)}
    Path(path).write_text(json.dumps(parts), encoding="utf-8")


def _parts(widget: Any) -> list[dict[str, Any]]:
    """What stands in for a widget. Nothing would answer a stock control, so only its value is kept."""
    if isinstance(widget, Portable):
        with suppress(Refusal):
            return [{"embed": widget._embed()}]
    if isinstance(widget, Screen):
        session = widget._session
        return [{"embed": still(session, given_deck(session.storage))}]
    if isinstance(widget, BaseFigure):
        return [{"figure": json.loads(widget.to_json())}]
    if isinstance(widget, Box):
        return [part for child in widget.children for part in _parts(child)]
    if isinstance(widget, Output):
        return [{"outputs_of": widget.model_id}]
    if isinstance(value := getattr(widget, "value", None), str | int | float):
        if widget._model_name in ("HTMLModel", "HTMLMathModel"):
            return [{"html": value}]
        if label := getattr(widget, "description", ""):
            return [{"text": f"{label}: {value}"}]
        if isinstance(value, str):
            return [{"text": value}]
    return []
