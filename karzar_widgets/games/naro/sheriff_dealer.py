"""Deals the sheriff rules from a seed."""

from karzar_widgets.games.match import Flow, Turn
from karzar_widgets.games.naro import events
from karzar_widgets.games.naro.cards import MONEY, SHERIFF_HAND, Shot
from karzar_widgets.games.naro.dealer import NaroDealer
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
        self.deck = self.stream("deal").shuffled(MONEY)

    def _run(self) -> Flow:
        table, trace = self.table, self.trace
        trace.add(events.GameBegan(SheriffRule.GOAL))
        self._deal_kits(SHERIFF_HAND, SheriffRule.KIT)
        self.boss = self.stream("roles").pick(self.seats)
        trace.add(events.RolesDealt(SheriffRule.ROLES, trace.secret(self.boss, self.boss)))
        trace.add(events.ChiefNamed(SheriffRule.BADGE, table.chief))
        trace.add(events.DeckShuffled(SheriffRule.DECK, len(self.deck)))
        trace.add(
            events.TargetSet(
                SheriffRule.LONG_GAME if table.target is None else SheriffRule.TARGET, table.target
            )
        )
        while not table.finished:
            yield from self._play_round()

    def _play_round(self) -> Flow:
        table = self.table
        money = [self.deck.pop() for _ in range(table.due())]
        table.turn_up(money)
        living = table.living()
        # Everyone spends one card a round, so all hands empty together.
        if not self.hands[living[0]]:
            for seat in living:
                self.hands[seat] = list(SHERIFF_HAND)
                for card in SHERIFF_HAND:
                    self.discards.remove(card)
            self.trace.add(events.HandsRefilled(SheriffRule.SPENT, len(SHERIFF_HAND)))

        # Card and target are one move, since both are chosen before any card is seen. None is a blank.
        chosen = yield Turn("shot", {seat: self._shots(seat) for seat in living})
        self._lay(
            {seat: Shot.BLANK if chosen[seat] is None else Shot.BULLET for seat in living}, SheriffRule.CARD
        )
        aims = [chosen.get(seat) for seat in self.seats]
        table.aim(aims)
        self._discard_laid()

        cornered = {seat: (False, True) for seat in living if table.may_flee(seat)}
        flees = (yield Turn("flee", cornered)) if cornered else {}
        fleeing = [seat for seat in cornered if flees[seat]]
        table.shoot(fleeing)
        picks = yield from self._share()
        self.rounds.append(RoundCards(tuple(money), tuple(aims), tuple(fleeing), picks=picks))
        table.end_round(self.boss)

    def _shots(self, seat: int) -> list[int | None]:
        hand = self.hands[seat]
        return [
            *([None] if Shot.BLANK in hand else []),
            *(self._targets(seat) if Shot.BULLET in hand else []),
        ]
