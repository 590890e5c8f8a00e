"""Arranges one step of two-player Karzar for the templates."""

from collections.abc import Sequence

from karzar_widgets.games.karzar.cards import SIDES
from karzar_widgets.games.karzar.deck import Deck
from karzar_widgets.games.karzar_two import rules
from karzar_widgets.games.karzar_two.rules import BATTLES, HEROES_REMOVED
from karzar_widgets.games.karzar_two.view import Clash, TwoView
from karzar_widgets.games.trace import Step
from karzar_widgets.kits.karzar.arcade import ArcadeScene
from karzar_widgets.kits.karzar.field import PaintedField, Piece, champions_face_to_face


class TwoScene(ArcadeScene):
    table = "two"
    sides = SIDES

    def __init__(
        self, step: Step, names: Sequence[str], viewer: int | None, deck: Deck | None = None
    ) -> None:
        self.deck = deck
        self.event = step.event
        self.view: TwoView = step.view
        self.names = names
        self.viewer = viewer
        battles = self.view.battles
        self.clash = battles[-1] if battles else None
        self.arches = [*battles, *[Clash()] * (BATTLES - len(battles))]
        self.now = len(battles) - 1 if battles else None
        self.emblem = (self.clash and self.clash.winner) or ("hero-iran" if self.clash else "play")

    @property
    def shows_armies(self) -> bool:
        return bool(self.clash) or any(hand.size for hand in self.view.hands)

    @property
    def field(self) -> PaintedField:
        event, clash = self.event, self.clash
        if isinstance(event, rules.HeroesRemoved):
            return PaintedField(
                rows=[[Piece(hero, "secret") for hero in event.heroes or [None] * HEROES_REMOVED]]
            )
        if clash is None:
            return champions_face_to_face(self.deck)
        rows = [
            [Piece(hero, "won" if clash.winner is side else "") for hero in clash.cards(side)]
            for side in SIDES
        ]
        if isinstance(event, rules.CardsLaid):
            for row, hero in zip(rows, (event.iran, event.turan), strict=True):
                row.append(Piece(hero, "secret"))
        return PaintedField(rows=rows)
