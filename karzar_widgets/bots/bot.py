"""What every bot is: a function of its seat's view, the legal moves and its own stream."""

from collections.abc import Sequence
from typing import Any, ClassVar

from karzar_widgets.games.chance import Stream
from karzar_widgets.games.karzar.deck import Deck
from karzar_widgets.games.switches import Rulings


class Bot:
    """Keeps nothing between moves, so a game can be undone or reloaded around it."""

    # If not, the caller may pass `None` for the view.
    needs_view: ClassVar[bool] = True

    def __init__(self, seat: int, rulings: Rulings, chance: Stream, deck: Deck | None = None) -> None:
        self.seat = seat
        self.rulings = rulings
        self.chance = chance
        self.deck = deck

    def choose(self, kind: str, view: Any, options: Sequence[Any]) -> Any:
        """One of `options`, for a turn of this kind."""
        return getattr(self, f"choose_{kind}")(view, options)


class RandomBot(Bot):
    needs_view = False

    def choose(self, kind: str, view: Any, options: Sequence[Any]) -> Any:
        return self.chance.pick(options)


class RandomSheriff(RandomBot):
    """The rules have two choices, a card and then a target, which the dealer asks as one. Each is uniform."""

    def choose(self, kind: str, view: Any, options: Sequence[Any]) -> Any:
        if kind == "shot":
            targets = [target for target in options if target is not None]
            options = self.chance.pick([card for card in ([None] * (None in options), targets) if card])
        return self.chance.pick(options)
