"""Karzar's expert: plans its heroes over the whole karzar, and tries its helpers on the resolver."""

from collections.abc import Sequence
from itertools import combinations
from statistics import fmean

from karzar_widgets.bots.expert.karzar_helpers import Lookahead, worth_keeping
from karzar_widgets.bots.expert.karzar_heroes import Forecast
from karzar_widgets.bots.expert.karzar_reading import iran_chances, spent_helpers
from karzar_widgets.bots.expert.opinion import Expert, Figure, Opinion, top
from karzar_widgets.games.karzar.cards import FAVOURS, IRAN, Helper, HelperKind, Hero, PlayedHelper, Side
from karzar_widgets.games.karzar.deck import cards_of
from karzar_widgets.games.karzar.rules import BATTLES, HEROES_RETURNED
from karzar_widgets.games.karzar.view import KarzarView

# In margin: what a spare hero is worth for each battle left, and the least gain worth a mention.
SPARE_HERO = 0.03
NOTICEABLE = 0.15
# Closer than this, the chances of two seats are shown as one figure.
SAME_CHANCE = 0.005


class KarzarExpert(Expert):
    def consider_king(self, view: KarzarView, options: Sequence[Side]) -> Opinion:
        hand, chances = view.hands[self.seat].heroes or (), self._iran_chances(view)
        pairs = list(combinations(hand, HEROES_RETURNED))
        margins = {
            side: max(self._forecast(view, chances, side).keepings(hand, pairs, self.chance).values())
            for side in options
        }
        figures = [Figure("battles_for", (BATTLES + margins[side]) / 2, side) for side in options]
        return Opinion(top(margins), "king", {}, figures)

    def consider_return(self, view: KarzarView, options: Sequence[tuple[Hero, ...]]) -> Opinion:
        hand, chances = view.hands[self.seat].heroes or (), self._iran_chances(view)
        forecast = self._forecast(view, chances)
        margins = forecast.keepings(hand, options, self.chance)
        pair = top(margins)
        reason = "return_enemies" if all(hero.side is not forecast.side for hero in pair) else "return"
        figures = [Figure("battles_for", (BATTLES + margins[pair]) / 2, forecast.side)]
        return Opinion(pair, reason, {}, figures + self._sides(view, chances))

    def consider_hero(self, view: KarzarView, options: Sequence[Hero]) -> Opinion:
        chances = self._iran_chances(view)
        forecast = self._forecast(view, chances)
        hero = top(forecast.openings(options, self.chance))
        gains = {card: forecast.margin(card) - forecast.without_me() for card in options}
        if forecast.first == BATTLES - 1:
            reason = "hero_last"
        elif gains[hero] > NOTICEABLE:
            reason = "hero_lifts"
        elif max(gains.values()) > gains[hero] + NOTICEABLE:
            reason = "hero_saves"
        elif hero.side is not forecast.side:
            reason = "hero_dumps" if gains[hero] > -NOTICEABLE else "hero_least_harm"
        else:
            reason = "hero_spare"
        figures = [Figure("lead_with", (1 + forecast.margin(card)) / 2, card) for card in options]
        return Opinion(hero, reason, {"better": top(gains)}, figures + self._sides(view, chances))

    def consider_mobed(self, view: KarzarView, options: Sequence[PlayedHelper | None]) -> Opinion:
        assert view.battle
        chances, place = self._iran_chances(view), view.battle.place
        lookahead = Lookahead(view, self.seat, self.rulings, self._forecast(view, chances))
        side = lookahead.forecast.side
        others = [
            PlayedHelper(card)
            for card in view.hands[self.seat].helpers or ()
            if card.kind is not HelperKind.MOBED
        ]
        mobeds = [play for play in options if play]
        gains = lookahead.gains([*others, *mobeds], chances, self.chance)
        values = {play: gain - worth_keeping(play.card.kind, side, place) for play, gain in gains.items()}
        for play in mobeds:
            if play.companion:
                pile = [
                    worth_keeping(card.kind, side, place) for card in (play.companion, *spent_helpers(view))
                ]
                values[play] += fmean(pile) - pile[0]
            elif view.plain:
                values[play] += SPARE_HERO * (BATTLES - 1 - place)
        best, figures = top(values), self._sides(view, chances)
        if values[best] <= 0:
            return Opinion(None, "mobed_waits", {}, figures)
        if best in others:
            return Opinion(None, "mobed_yields", {"other": best.card}, figures)
        if not best.companion:
            return Opinion(best, "mobed_hero", {}, figures)
        hostile = FAVOURS.get(best.companion.kind, side) is not side
        return Opinion(best, "mobed_dumps" if hostile else "mobed_swaps", {}, figures)

    def consider_helper(self, view: KarzarView, options: Sequence[Helper]) -> Opinion:
        assert view.battle
        chances, place = self._iran_chances(view), view.battle.place
        lookahead = Lookahead(view, self.seat, self.rulings, self._forecast(view, chances))
        side = lookahead.forecast.side
        nothing, *cards = options
        plays = [PlayedHelper(card) for card in {card.kind: card for card in cards}.values()]
        gains = {play.card: gain for play, gain in lookahead.gains(plays, chances, self.chance).items()}
        values = {card: gain - worth_keeping(card.kind, side, place) for card, gain in gains.items()}
        card = top({nothing: 0.0} | values)
        if card == nothing:
            reason = "helper_waits" if any(gain > NOTICEABLE for gain in gains.values()) else "helper_none"
        elif lookahead.gain_alone(PlayedHelper(card)) > 0:
            reason = "helper_turns"
        elif gains[card] > 0:
            reason = "helper_guards"
        else:
            reason = "helper_dumps"
        figures = [Figure("helper_gain", gain, each) for each, gain in gains.items()]
        if reason == "helper_waits":
            figures.append(Figure("keeping_worth", worth_keeping(top(gains).kind, side, place), top(gains)))
        return Opinion(card, reason, {}, figures + self._sides(view, chances))

    def _iran_chances(self, view: KarzarView) -> dict[int, float]:
        return iran_chances(view, self.seat, cards_of(self.deck, len(view.hands)).top_power)

    def _forecast(self, view: KarzarView, chances: dict[int, float], side: Side | None = None) -> Forecast:
        side = side or view.hands[self.seat].side
        assert side
        return Forecast(view, self.seat, side, cards_of(self.deck, len(view.hands)), fmean(chances.values()))

    def _sides(self, view: KarzarView, chances: dict[int, float]) -> list[Figure]:
        """The chance of being my ally, once for each group of seats that the clues cannot tell apart."""
        groups: dict[float, list[int]] = {}
        for seat, iran in chances.items():
            ally = iran if view.hands[self.seat].side is IRAN else 1 - iran
            groups.setdefault(
                next((key for key in groups if abs(key - ally) < SAME_CHANCE), ally), []
            ).append(seat)
        if len(groups) == 1:
            return [Figure("anyone_ally", *groups)]
        return [Figure("ally", chance, tuple(seats)) for chance, seats in groups.items()]
