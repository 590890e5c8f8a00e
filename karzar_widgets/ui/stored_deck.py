"""The user's own deck, in the browser's storage."""

import json

from karzar_widgets.games.karzar.deck import Deck, unless_ours
from karzar_widgets.logs.deck_file import FORMAT, deck_data, deck_of_text
from karzar_widgets.ui.slot import Format, Slot
from karzar_widgets.ui.storage import Storage

# Through text, for which the decks that were read lately are cached.
STORED = Format(FORMAT, lambda data: deck_of_text(json.dumps(data)), deck_data)
# How `karzar serve --deck` passes the deck to its kernels.
SERVED_DECK = "KARZAR_DECK"


class StorageWithDeck(Storage):
    """For a widget or server that was given a deck, which holds wherever the browser keeps none."""

    def __init__(self, given: Deck | None) -> None:
        super().__init__()
        self.given = given


def given_deck(storage: Storage) -> Deck | None:
    return storage.given if isinstance(storage, StorageWithDeck) else None


def deck_slot(storage: Storage) -> Slot[Deck]:
    return Slot(storage, "deck", STORED)


def own_deck(storage: Storage) -> Deck | None:
    """`None` means our stand-in. What cannot be read is passed over here; the editor explains it."""
    deck = deck_slot(storage).load()
    return given_deck(storage) if deck is None else unless_ours(deck)
