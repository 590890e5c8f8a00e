"""A browser's worker as the host of a `Session`. Both ways it speaks JSON."""

import json
from pathlib import Path

from jinja2 import FileSystemBytecodeCache

from karzar_widgets.games.karzar.deck import unless_ours
from karzar_widgets.logs.deck_file import deck_of_text
from karzar_widgets.session.app import AppSession
from karzar_widgets.ui.rendering import TEMPLATES

COMPILED = Path("/app/templates")
TEMPLATES.bytecode_cache = FileSystemBytecodeCache(str(COMPILED))


class Worker:
    def __init__(self, deck: str) -> None:
        """`deck` is the text of the deck that the site was exported with."""
        self._session = AppSession.with_deck(unless_ours(deck_of_text(deck)) if deck else None)

    def hear(self, message: str) -> str | None:
        frame = self._session.hear(json.loads(message))
        return json.dumps({"frame": frame, "styles": self._session.shown.styles}) if frame else None

    def foresee(self) -> str | None:
        likely = self._session.foresee()
        return json.dumps({"likely": likely}) if likely else None
