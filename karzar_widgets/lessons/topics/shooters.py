"""The players who aim at you, in the lessons on guns and on ducking."""

from fractions import Fraction

from karzar_widgets.games.chance import Stream
from karzar_widgets.games.naro.cards import Shot
from karzar_widgets.lessons.model import CardRow, Face

# Chances that a pupil can multiply by hand.
EASY_CHANCES = tuple(map(Fraction, ("1/2", "1/3", "2/3", "1/4", "3/4", "1/5", "2/5", "1/8")))


def shooters(k: int) -> CardRow:
    return CardRow("shooters", [Face("shooter", f"player-{letter}") for letter in "abcdefg"[:k]])


def face_down(k: int) -> CardRow:
    return CardRow("cards", [Face("shot")] * k)


def volley(k: int, p: Fraction, stream: Stream) -> tuple[int, CardRow]:
    """The hits, and the cards that gave them."""
    fired = [stream.below(p.denominator) < p.numerator for _ in range(k)]
    cards = [Face("shot", Shot.BANG, "lit") if bang else Face("shot", Shot.CLICK) for bang in fired]
    return sum(fired), CardRow("cards", cards)
