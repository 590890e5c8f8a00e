"""The stepper, opened on an entry's example."""

from typing import Self
from urllib.parse import urlencode

from karzar_widgets.content.rulebook import Entry
from karzar_widgets.games.checks import whole_number
from karzar_widgets.games.refusal import Refusal
from karzar_widgets.pages.rules.examples import comparison, example_of, switch_of
from karzar_widgets.stepper.page import StepPage
from karzar_widgets.ui.page import Page


class ExamplePage(StepPage):
    template = "rules/example.html"

    def __init__(self, entry: Entry, reading: str | None = None) -> None:
        """`reading` counts a switch's readings from 1."""
        if entry.example_rule is None:
            raise Refusal("no_rule_example", given=entry.title)
        self.entry = entry
        self.keys: dict[str, int] = {}
        if reading is None:
            super().__init__(*example_of(entry.example_rule))
        elif switch := switch_of(entry.id):
            self.keys["reading"] = whole_number("reading", reading, 1, len(switch.readings))
            outcome = comparison(switch.name).outcomes[self.keys["reading"] - 1]
            super().__init__(outcome.story, outcome.decided_at)
        else:
            raise Refusal("no_such_rulebook_key", given="reading")
        self.example_deal = self.story.deal

    @classmethod
    def of(cls, entry: Entry, keys: dict[str, str]) -> Self:
        page = cls(entry, keys.get("reading"))
        page.take_place(keys)
        return page

    @property
    def route(self) -> str:
        if self.story.deal != self.example_deal:
            # The settings have made it another game.
            return super().route
        keys = urlencode(self.keys | self.place_keys())
        return f"/rules/{self.entry.book}/example/{self.entry.id}?{keys}"

    def gives_way_to(self, other: Page) -> bool:
        return isinstance(other, ExamplePage)

    def render(self, uid: str, in_app: bool, back: str | None = None) -> str:
        """Drawn as a guest even in the app, so that its bar starts with the way back."""
        return super().render(uid, in_app=False, back=back or self.entry.route)
