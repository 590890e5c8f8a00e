"""The user's own deck, in the browser's storage."""

from contextlib import suppress

from karzar_widgets.games.karzar.deck import Deck, unless_ours
from karzar_widgets.games.refusal import Refusal
from karzar_widgets.logs.deck_file import deck_of_text
from karzar_widgets.ui.storage import Storage

KEY = "deck"
# How `karzar serve --deck` passes the deck to its kernels.
SERVED_DECK = "KARZAR_DECK"


class StorageWithDeck(Storage):
    """For a widget or server that was given a deck, which holds wherever the browser keeps none."""

    def __init__(self, given: Deck | None) -> None:
        super().__init__()
        self.given = given


def given_deck(storage: Storage) -> Deck | None:
    return storage.given if isinstance(storage, StorageWithDeck) else None


def own_deck(storage: Storage) -> Deck | None:
    """`None` means our stand-in. What cannot be read is passed over here; the editor explains it."""
    if (text := storage.get(KEY)) is not None:
        with suppress(Refusal):
            return unless_ours(deck_of_text(text))
    return given_deck(storage)
