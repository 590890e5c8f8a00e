"""Deals the box rules from a seed."""

from karzar_widgets.games.match import NO_OR_YES, Flow, Turn
from karzar_widgets.games.naro import events
from karzar_widgets.games.naro.box import BoxResolver
from karzar_widgets.games.naro.cards import BOX_HAND, LOOT, Shot
from karzar_widgets.games.naro.dealer import NaroDealer, targets
from karzar_widgets.games.naro.parts import RoundCards
from karzar_widgets.games.naro.position import BoxPosition
from karzar_widgets.games.naro.rules import LOOT_A_ROUND, BoxRule


class NaroBox(NaroDealer):
    game = "naro-box"
    position_type = BoxPosition
    table: BoxResolver

    def _open(self) -> None:
        super()._open()
        self.table = BoxResolver(len(self.seats), self.trace, self._reload)
        self.deck = self.stream("deal").shuffled(LOOT)

    def _run(self) -> Flow:
        self.trace.add(events.GameBegan(BoxRule.GOAL))
        self._deal_kits(BOX_HAND, BoxRule.KIT)
        self.trace.add(events.ChiefNamed(BoxRule.GODFATHER, self.table.chief))
        self.trace.add(events.DeckShuffled(BoxRule.DECK, len(self.deck)))
        while not self.table.finished:
            yield from self._play_round()

    def _play_round(self) -> Flow:
        table = self.table
        loot = [self.deck.pop() for _ in range(LOOT_A_ROUND)]
        table.turn_up(loot)
        living = table.living
        self._lay(
            (yield Turn("card", {seat: sorted(set(self.hands[seat])) for seat in living})), BoxRule.CARD
        )
        chosen = yield Turn("aim", {seat: targets(seat, living) for seat in living})
        table.aim([chosen.get(seat) for seat in self.seats])
        yield from self._hear_order()
        aims = [player.aim for player in table.players]

        ducks = yield Turn("duck", dict.fromkeys(living, NO_OR_YES))
        ducking = [seat for seat in living if ducks[seat]]
        table.duck(ducking)
        cards = [self.laid[seat] if table.fires(seat) else None for seat in self.seats]
        self._discard_laid()
        table.shoot(cards)
        picks = yield from self._share()
        self.rounds.append(RoundCards(tuple(loot), tuple(aims), tuple(ducking), tuple(cards), picks))
        table.end_round()

    def _hear_order(self) -> Flow:
        table = self.table
        others = table.may_be_ordered()
        seat = (yield Turn("order", {table.chief: [None, *others]}))[table.chief] if others else None
        if seat is None:
            self.trace.add(events.NoOrder(BoxRule.ORDER, allowed=bool(others)))
            return
        new_targets = [target for target in targets(seat, table.living) if target != table.players[seat].aim]
        table.redirect(seat, (yield Turn("aim", {seat: new_targets}))[seat])

    def _reload(self, seat: int) -> str:
        hand = self.hands[seat]
        if Shot.BANG not in self.discards:
            return "no_bang"
        if Shot.CLICK not in hand:
            return "no_click"
        hand[hand.index(Shot.CLICK)] = Shot.BANG
        self.discards[self.discards.index(Shot.BANG)] = Shot.CLICK
        return "loaded"
