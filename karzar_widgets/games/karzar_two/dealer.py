"""Deals two-player Karzar and keeps each hand secret."""

from functools import lru_cache
from itertools import combinations
from typing import Any

from karzar_widgets.games.karzar.cards import SIDES, Hero
from karzar_widgets.games.karzar.deck import Deck, cards_of
from karzar_widgets.games.karzar_two import rules
from karzar_widgets.games.karzar_two.position import TwoPosition
from karzar_widgets.games.karzar_two.resolver import TwoResolver
from karzar_widgets.games.karzar_two.rules import ARMY, HEROES_REMOVED, TwoRule
from karzar_widgets.games.karzar_two.view import TwoHand, TwoView
from karzar_widgets.games.match import Flow, Match, StockOptions, Turn
from karzar_widgets.games.refusal import Refusal
from karzar_widgets.games.trace import known


@lru_cache(maxsize=4)
def _armies(heroes: tuple[Hero, ...]) -> tuple[tuple[Hero, ...], ...]:
    """Each side's, strongest first."""
    ranked = sorted(heroes, reverse=True)
    return tuple(tuple(hero for hero in ranked if hero.side is side) for side in SIDES)


@lru_cache(maxsize=8)
def _removable(army: tuple[Hero, ...]) -> StockOptions:
    return StockOptions(combinations([hero for hero in army if not hero.champion], HEROES_REMOVED))


class KarzarTwo(Match):
    game = "karzar-two"
    player_counts = range(2, 3)
    takes_deck = True

    @classmethod
    def checked_deck(cls, deck: Deck | None, players: int) -> Deck | None:
        for side in SIDES:
            if deck and (have := sum(hero.side is side for hero in deck.two_player)) != ARMY:
                raise Refusal("deck_army_size", "deck", side=side, have=have, need=ARMY)
        return deck

    def _open(self) -> None:
        self.deck = cards_of(self.own_deck, len(self.seats))
        self.table = TwoResolver(self.trace)
        self.hands: list[list[Hero]] = [[], []]
        self.removed: list[Hero] = []

    def _run(self) -> Flow:
        yield from self._set_up()
        secret = self.trace.secret
        while not self.table.finished:
            for turn in range(self.table.begin_battle()):
                played = yield Turn("hero", {seat: tuple(self.hands[seat]) for seat in self.seats})
                for seat, hero in played.items():
                    self.hands[seat].remove(hero)
                iran, turan = played[0], played[1]
                if self.trace.watched:
                    self.trace.add(
                        rules.CardsLaid(self.table.turn_rule(), turn, secret(0, iran), secret(1, turan))
                    )
                self.table.show(iran, turan)
            self.table.end_battle()

    def _set_up(self) -> Flow:
        self.trace.add(rules.GameBegan(TwoRule.GOAL))
        self.trace.add(rules.SidesDrawn(TwoRule.SIDES))
        armies = _armies(self.deck.heroes)
        self.hands = [list(army) for army in armies]
        self.trace.add(rules.ArmiesDealt(TwoRule.DECK, len(self.hands[0])))
        removed = yield Turn("remove", {seat: _removable(armies[seat]) for seat in self.seats})
        for seat in self.seats:
            self.removed += removed[seat]
            hand = self.hands[seat] = [hero for hero in self.hands[seat] if hero not in removed[seat]]
            self.trace.add(
                rules.HeroesRemoved(TwoRule.REMOVE, seat, self.trace.secret(seat, removed[seat]), len(hand))
            )

    def view(self, viewer: int | None) -> TwoView:
        return self.table.view(
            tuple(
                TwoHand(len(hand), known(viewer, seat, tuple(hand))) for seat, hand in enumerate(self.hands)
            )
        )

    def result(self) -> dict[str, Any]:
        return self.table.result()

    def _position(self) -> TwoPosition:
        return TwoPosition(battles=tuple(battle for battle in self.table.battles if battle.fought))
