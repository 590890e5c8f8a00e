"""Deals the sheriff rules from a seed."""

from functools import cache

from karzar_widgets.games.match import NO_OR_YES, Flow, StockOptions, Turn
from karzar_widgets.games.naro import events
from karzar_widgets.games.naro.cards import BLANK, BULLET, MONEY, SHERIFF_HAND
from karzar_widgets.games.naro.dealer import NaroDealer, targets
from karzar_widgets.games.naro.parts import RoundCards
from karzar_widgets.games.naro.position import SheriffPosition
from karzar_widgets.games.naro.rules import SHERIFF_SWITCHES, SheriffRule
from karzar_widgets.games.naro.sheriff import SheriffResolver


class NaroSheriff(NaroDealer):
    game = "naro-sheriff"
    switches = SHERIFF_SWITCHES
    position_type = SheriffPosition
    table: SheriffResolver

    def _open(self) -> None:
        super()._open()
        self.table = SheriffResolver(len(self.seats), self.rulings, self.trace)
        # Most games use few of its cards, so the deck is not shuffled: each is drawn at random.
        self.deck, self.chance = list(MONEY), self.stream("deal")

    def _run(self) -> Flow:
        table, trace = self.table, self.trace
        if trace.watched:
            trace.add(events.GameBegan(SheriffRule.GOAL))
        self._deal_kits(SHERIFF_HAND, SheriffRule.KIT)
        self.boss = self.stream("roles").pick(self.seats)
        if trace.watched:
            self._tell_set_up(self.boss)
        while not table.finished:
            yield from self._play_round()

    def _tell_set_up(self, boss: int) -> None:
        table, trace = self.table, self.trace
        trace.add(events.RolesDealt(SheriffRule.ROLES, trace.secret(boss, boss)))
        trace.add(events.ChiefNamed(SheriffRule.BADGE, table.chief))
        trace.add(events.DeckShuffled(SheriffRule.DECK, len(self.deck)))
        trace.add(
            events.TargetSet(
                SheriffRule.LONG_GAME if table.target is None else SheriffRule.TARGET, table.target
            )
        )

    def _play_round(self) -> Flow:
        table = self.table
        money = [self.chance.draw(self.deck) for _ in range(table.due())]
        table.turn_up(money)
        living = table.living
        # Everyone spends one card a round, so all hands empty together.
        if not self.hands[living[0]]:
            for seat in living:
                self.hands[seat] = list(SHERIFF_HAND)
                for card in SHERIFF_HAND:
                    self.discards.remove(card)
            self.trace.add(events.HandsRefilled(SheriffRule.SPENT, len(SHERIFF_HAND)))

        # Card and target are one move, since both are chosen before any card is seen. None is a blank.
        chosen = yield Turn("shot", {seat: self._shots_of(seat) for seat in living})
        self._lay({seat: BLANK if chosen[seat] is None else BULLET for seat in living}, SheriffRule.CARD)
        aims = [chosen.get(seat) for seat in self.seats]
        table.aim(aims)
        self._discard_laid()

        cornered = {seat: NO_OR_YES for seat in sorted(table.guns) if table.may_flee(seat)}
        flees = (yield Turn("flee", cornered)) if cornered else {}
        fleeing = [seat for seat in cornered if flees[seat]]
        table.shoot(fleeing)
        picks = yield from self._share()
        self.rounds.append(RoundCards(tuple(money), tuple(aims), tuple(fleeing), picks=picks))
        table.end_round(self.boss)

    def _shots_of(self, seat: int) -> StockOptions:
        hand = self.hands[seat]
        return _shots(seat, self.table.living, BLANK in hand, BULLET in hand)


@cache
def _shots(seat: int, living: tuple[int, ...], has_blank: bool, has_bullet: bool) -> StockOptions:
    return StockOptions((*([None] if has_blank else []), *(targets(seat, living) if has_bullet else [])))
