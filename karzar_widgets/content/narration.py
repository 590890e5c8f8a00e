"""One Persian sentence for each step."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from markupsafe import Markup

from karzar_widgets.content.games import GAME_TEXTS
from karzar_widgets.content.wording import fill
from karzar_widgets.games.karzar import rules as karzar_rules
from karzar_widgets.games.karzar.cards import FAVOURS
from karzar_widgets.games.trace import Step


class Reason(NamedTuple):
    sentence: Markup
    rule: str


class Narrator:
    def __init__(self, game: str, names: Sequence[str]) -> None:
        self.names = names
        self.script: dict[str, Any] = {}
        for name in GAME_TEXTS[game].narration:
            self.script |= GAME_TEXTS[game].file(f"narration/{name}")

    def reason(self, step: Step) -> Reason:
        return Reason(self.sentence(step), step.event.rule)

    def sentence(self, step: Step) -> Markup:
        return self._fill(step, "say")

    def label(self, step: Step) -> Markup:
        """A word or two, for the scrubber."""
        return self._fill(step, "label")

    def _fill(self, step: Step, key: str) -> Markup:
        entry = self.script[type(step.event).__name__]
        source = entry.get(step.event.rule, {}).get(key) or entry[key]
        return fill(
            source, **vars(step.event), view=step.view, names=self.names, favours=FAVOURS, karzar=karzar_rules
        )
