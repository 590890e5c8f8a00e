"""Which deck a stepper deals from. A link to one game must mean that game on every device."""

from collections.abc import Mapping
from typing import Any

from karzar_widgets.games.refusal import Refusal
from karzar_widgets.logs.deck_file import fingerprint
from karzar_widgets.ui.storage import Storage
from karzar_widgets.ui.stored_deck import given_deck, own_deck


def deck_of_link(keys: Mapping[str, str], storage: Storage) -> Any:
    """A link that fixes a game names its deck, or else is from ours. Any other takes the user's."""
    if "deck" not in keys:
        return None if "seed" in keys or "step" in keys else own_deck(storage)
    for deck in (own_deck(storage), given_deck(storage)):
        if deck and fingerprint(deck) == keys["deck"]:
            return deck
    raise Refusal("deck_not_here", "deck")
