"""What the reader of a deck's file has to tell, the same on the page, in a terminal and in a notebook."""

from karzar_widgets.content.problems import quote
from karzar_widgets.content.wording import fill, text_file
from karzar_widgets.games.karzar.deck import Deck
from karzar_widgets.logs.deck_table import DeckReading, PassedOver

MOST_NAMED = 6


def deck_notes(reading: DeckReading) -> list[str]:
    """Plain sentences."""
    notes = [] if reading.lists_helpers else [_say("no_helpers")]
    for kind in dict.fromkeys(each.kind for each in reading.passed_over):
        passed = [each for each in reading.passed_over if each.kind == kind]
        notes.append(
            _say(kind, named="، ".join(map(_place, passed[:MOST_NAMED])), more=len(passed[MOST_NAMED:]))
        )
    return notes


def champion_notes(deck: Deck) -> list[str]:
    """The deck's page has a standing warning of its own for these."""
    return [_say("no_champions", heroes=heroes)] if (heroes := deck.missing_champions) else []


def _place(passed: PassedOver) -> str:
    return _say("place", text=quote(passed.text), row=passed.row, sheet=passed.sheet and quote(passed.sheet))


def _say(key: str, **facts: object) -> str:
    note = fill(text_file("deck")["notes"][key], **facts).unescape()
    return f"{note}{fill(text_file('deck')['notes']['end'], **facts)}" if "more" in facts else note
