"""What a hero is worth in each battle of a karzar, and so when to spend him.

Worth is in margin: 1 for a battle that this side wins, -1 for one that it loses.
"""

from collections.abc import Sequence
from itertools import accumulate

from karzar_widgets.bots.expert.karzar_reading import lean, signed, unseen_heroes
from karzar_widgets.games.chance import Stream
from karzar_widgets.games.karzar.cards import SIDES, Hero, Side
from karzar_widgets.games.karzar.deck import Cards
from karzar_widgets.games.karzar.rules import BATTLES
from karzar_widgets.games.karzar.view import KarzarView

IMAGINED_DRAWS = 12


class Forecast:
    """The battles still to come, if the others play unseen heroes and the strongest one wins."""

    def __init__(self, view: KarzarView, seat: int, side: Side, cards: Cards, iran_share: float) -> None:
        self.side = side
        self.cards = cards
        self.unseen = unseen_heroes(view, seat, cards)
        top_power = cards.top_power
        self.powers = range(top_power + 1)
        self.first = view.battle.place if view.battle else 0
        self.draws = (view.camp or 0) // len(view.hands)
        weights = {each: [0.0 for _ in self.powers] for each in SIDES}
        for hero in self.unseen:
            tilt = signed(hero.side) * (2 * iran_share - 1)
            weights[hero.side][hero.power] += 1 + tilt * lean(hero.power, top_power)
        total = sum(map(sum, weights.values())) or 1
        # For each side and power, the chance that no other player adds a stronger hero.
        self.unbeaten = {
            each: [(1 - (sum(row) - weaker) / total) ** (len(view.hands) - 1) for weaker in accumulate(row)]
            for each, row in weights.items()
        }
        self.margins = [self._margins(arch.waiting) for arch in view.arches[self.first : BATTLES]]

    def margin(self, hero: Hero, battles_ahead: int = 0) -> float:
        return self.margins[battles_ahead][hero.side][hero.power]

    def without_me(self, battles_ahead: int = 0) -> float:
        return self.margins[battles_ahead][self.side][0]

    def openings(self, hand: Sequence[Hero], chance: Stream) -> dict[Hero, float]:
        """For each hero, the margin of all coming battles if he is played now."""
        plans = self._plans(hand, chance)
        whole = (1 << len(hand)) - 1
        return {
            hero: self.margin(hero) + sum(plan.after(0, whole ^ 1 << place) for plan in plans) / len(plans)
            for place, hero in enumerate(hand)
        }

    def keepings(
        self, hand: Sequence[Hero], returns: Sequence[tuple[Hero, ...]], chance: Stream
    ) -> dict[tuple[Hero, ...], float]:
        """For each choice of heroes to return, the margin of the whole karzar."""
        plans = self._plans(hand, chance)
        kept = {
            pair: sum(1 << place for place, hero in enumerate(hand) if hero not in pair) for pair in returns
        }
        return {pair: sum(plan.best(0, held) for plan in plans) / len(plans) for pair, held in kept.items()}

    def _plans(self, hand: Sequence[Hero], chance: Stream) -> list["HeroPlan"]:
        draws = min(self.draws, len(self.margins) - 1) if self.unseen else 0
        return [
            HeroPlan(self, hand, [chance.pick(self.unseen) for _ in range(draws)])
            for _ in range(IMAGINED_DRAWS if draws else 1)
        ]

    def _margins(self, waiting: Sequence[Hero]) -> dict[Side, list[float]]:
        """One battle's margin for each hero that I could add to it. Power 0 is no hero."""
        at_most = {}
        for side in SIDES:
            there = max((hero.power for hero in waiting if hero.side is side), default=0)
            at_most[side] = [chance * (power >= there) for power, chance in enumerate(self.unbeaten[side])]
        margins = {}
        for side in SIDES:
            own, rival, sign = (
                [0.0, *at_most[side]],
                [0.0, *at_most[side.other]],
                1 if side is self.side else -1,
            )
            row, if_outranked = [], 0.0
            for power in reversed(self.powers):
                as_lead = sign * (rival[power] + rival[power + 1] - 1)
                row.append(own[power + 1] * as_lead + if_outranked)
                if_outranked += (own[power + 1] - own[power]) * as_lead
            margins[side] = row[::-1]
        return margins


class HeroPlan:
    """The best order in which to play a hand, given one imagined run of draws.

    A hand is a set of bits: first the heroes held now, then the draws.
    """

    def __init__(self, forecast: Forecast, hand: Sequence[Hero], draws: Sequence[Hero]) -> None:
        self.forecast = forecast
        self.cards = {1 << place: hero for place, hero in enumerate((*hand, *draws))}
        self.arrivals = list(self.cards)[len(hand) :] + [0] * BATTLES
        self.known: list[dict[int, float]] = [{} for _ in forecast.margins]

    def after(self, battle: int, held: int) -> float:
        return self.best(battle + 1, held | self.arrivals[battle]) if battle + 1 < len(self.known) else 0

    def best(self, battle: int, held: int) -> float:
        known = self.known[battle]
        if held not in known:
            margins = self.forecast.margins[battle]
            values = [
                margins[hero.side][hero.power] + self.after(battle, held ^ bit)
                for bit, hero in self.cards.items()
                if held & bit
            ]
            known[held] = max(values) if values else self.forecast.without_me(battle) + self.after(battle, 0)
        return known[held]
