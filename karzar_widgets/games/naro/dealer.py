"""What the dealers of both rule sets share: secret hands, face-down cards, picking and the log."""

from collections.abc import Callable, Generator
from typing import Any

from karzar_widgets.games.match import Match, Moves, Turn
from karzar_widgets.games.naro import events
from karzar_widgets.games.naro.cards import Loot, Shot
from karzar_widgets.games.naro.table import Table
from karzar_widgets.games.naro.view import Hand, View
from karzar_widgets.games.trace import known


class NaroDealer(Match):
    player_counts = range(4, 9)
    table: Table

    def _open(self) -> None:
        self.hands: list[list[Shot]] = [[] for _ in self.seats]
        self.laid: dict[int, Shot] = {}
        self.discards: list[Shot] = []
        self.boss: int | None = None
        self.rounds: list[dict[str, Any]] = []

    def _deal_kits(self, kit: tuple[Shot, ...], rule: str) -> None:
        self.hands = [list(kit) for _ in self.seats]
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

    def _targets(self, seat: int) -> list[int]:
        return [other for other, player in enumerate(self.table.players) if player.alive and other != seat]

    def _share(self, pick: Callable[[Loot], None]) -> Generator[Turn, Moves, list[int | str]]:
        picks = []
        while self.table.pickers:
            seat = self.table.pickers[0]
            # Cards of one name are one choice.
            choices = {card[:2]: card for card in self.table.centre}
            card = (yield Turn("pick", {seat: list(choices.values())}))[seat]
            pick(card)
            picks.append(card.written)
        return picks

    def _write_round(self, **keys: list[Any]) -> None:
        optional = ("flee", "duck", "picks")
        self.rounds.append({key: value for key, value in keys.items() if value or key not in optional})

    def view(self, viewer: int | None) -> View:
        hands = tuple(
            Hand(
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

    def _record(self) -> dict[str, Any]:
        boss = {} if self.table.boss is None else {"boss": self.table.boss + 1}
        return {"players": len(self.seats), **boss, "rounds": list(self.rounds)}


def from_one(seats: list[int | None] | list[int]) -> list[int | None]:
    return [None if seat is None else seat + 1 for seat in seats]
