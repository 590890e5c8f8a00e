"""Something that a table log may hold, since people write only the cards that matter, but no deal gives."""

from collections.abc import Mapping
from typing import NamedTuple

from markupsafe import Markup

from karzar_widgets.content.wording import fill, text_file


class Oddity(NamedTuple):
    # Its key in `lab-oddities.toml`.
    code: str
    facts: Mapping[str, object]
    # The card at fault, if one is: in Karzar the card itself, in Naro its face as a log writes it.
    card: object = None
    battle: int | None = None
    has_own_deck: bool = False

    @property
    def note(self) -> Markup:
        texts = text_file("lab-oddities")
        kind = next(kind for kind in texts["heading"] if self.code in texts[kind])
        cause = fill(texts[kind][self.code], card=self.card, battle=self.battle, **self.facts)
        return Markup("<b>{}</b> {}").format(fill(texts["heading"][kind], own=self.has_own_deck), cause)

    def marks(self, battle: int, card: object) -> bool:
        return (battle, card) == (self.battle, self.card)
