"""What the dealers of both rule sets share: secret hands, face-down cards, picking and the log."""

from collections.abc import Generator
from functools import cache
from typing import Any, ClassVar

from karzar_widgets.games.match import Match, Moves, StockOptions, Turn
from karzar_widgets.games.naro import events
from karzar_widgets.games.naro.cards import Shot
from karzar_widgets.games.naro.parts import Cards, RoundCards
from karzar_widgets.games.naro.position import NaroPosition
from karzar_widgets.games.naro.resolver import NaroResolver
from karzar_widgets.games.naro.view import NaroHand, NaroView
from karzar_widgets.games.trace import known


@cache
def targets(seat: int, living: tuple[int, ...]) -> StockOptions:
    return StockOptions(other for other in living if other != seat)


class NaroDealer(Match):
    player_counts = range(4, 9)
    position_type: ClassVar[type[NaroPosition]]
    table: NaroResolver

    def _open(self) -> None:
        self.hands: list[list[Shot]] = [[] for _ in self.seats]
        self.laid: dict[int, Shot] = {}
        self.discards: list[Shot] = []
        self.boss: int | None = None
        self.rounds: list[RoundCards] = []

    def _deal_kits(self, kit: tuple[Shot, ...], rule: str) -> None:
        self.hands = [list(kit) for _ in self.seats]
        if self.trace.watched:
            self.trace.add(events.KitsDealt(rule, loaded=kit.count(kit[0]), empty=kit.count(kit[-1])))

    def _lay(self, cards: Moves, rule: str) -> None:
        self.laid = {seat: cards[seat] for seat in sorted(cards)}
        for seat, card in self.laid.items():
            self.hands[seat].remove(card)
        if self.trace.watched:
            face_down = tuple((seat, self.trace.secret(seat, card)) for seat, card in self.laid.items())
            self.trace.add(events.CardsLaid(rule, face_down))

    def _discard_laid(self) -> None:
        self.discards += self.laid.values()
        self.laid = {}

    def _share(self) -> Generator[Turn, Moves, Cards]:
        table, picks = self.table, []
        while table.pickers:
            seat = table.pickers[0]
            # Cards of one name are one choice.
            choices = {(card.kind, card.value): card for card in table.centre}
            card = (yield Turn("pick", {seat: list(choices.values())}))[seat]
            table.pick(card)
            picks.append(card)
        return tuple(picks)

    def view(self, viewer: int | None) -> NaroView:
        hands = tuple(
            NaroHand(
                len(hand),
                seat in self.laid,
                known(viewer, seat, tuple(sorted(hand))),
                known(viewer, seat, self.laid.get(seat)),
                None if self.boss is None else known(viewer, seat, seat == self.boss),
            )
            for seat, hand in enumerate(self.hands)
        )
        return self.table.view(hands)

    def result(self) -> dict[str, Any]:
        return self.table.result()

    def _position(self) -> NaroPosition:
        return self.position_type(players=len(self.seats), boss=self.table.boss, rounds=tuple(self.rounds))
