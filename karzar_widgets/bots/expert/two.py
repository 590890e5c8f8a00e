"""The two-player expert: learns the opponent's habits, and weighs a battle against its cost in cards."""

from collections.abc import Callable, Sequence
from functools import cache, partial
from operator import mul
from statistics import fmean

from karzar_widgets.bots.expert.opinion import Expert, Figure, Opinion, logistic, shares
from karzar_widgets.games.karzar.cards import CHAMPION_POWER, SIDES, Hero, Side
from karzar_widgets.games.karzar.deck import TWO_PLAYERS, Cards, cards_of
from karzar_widgets.games.karzar_two.rules import BATTLES, GOAL, HEROES_REMOVED, turns_in
from karzar_widgets.games.karzar_two.view import TwoView

# The log-odds of winning a later battle: with equal hands, and for each point of average power.
CONFIDENCE = 0.6
POWER_EFFECT = 0.35
# Moves whose chances of winning the game are about this close, relatively, are mixed.
MIXING = 0.002
# The least difference between two chances that is worth a mention.
NOTICEABLE = 0.05
# How often a player with a habit plays its very card, and how often a neighbour of it.
FAITHFUL, NEAR = 0.6, 0.25

# Which of its powers, in rising order, a player plays with a given lead. None is any of them.
Habit = Callable[[Sequence[int], int], int] | None


def by_rank(part: float, powers: Sequence[int], lead: int) -> int:
    return min(int(part * len(powers)), len(powers) - 1)


def to_reach(goal: int, gives_up: int, powers: Sequence[int], lead: int) -> int:
    if lead <= -gives_up:
        return 0
    return next((place for place, power in enumerate(powers) if lead + power >= goal), len(powers) - 1)


OPENINGS: list[Habit] = [None, *(partial(by_rank, part) for part in (0, 0.25, 0.5, 0.75, 1))]
CLOSINGS: list[Habit] = [
    None,
    *(partial(by_rank, part) for part in (0, 1)),
    *(partial(to_reach, goal, gives_up) for goal in (13, 17, 21) for gives_up in (2, 5, 9)),
]


class Opponent:
    """The powers that the other side has not shown, and how well each habit explains those it has."""

    def __init__(self, view: TwoView, side: Side, cards: Cards) -> None:
        self.powers = sorted(hero.power for hero in cards.heroes if hero.side is side)
        # At first, playing with no habit is as likely as all habits together.
        self.trust = [[len(habits) - 1.0] + [1.0] * (len(habits) - 1) for habits in (OPENINGS, CLOSINGS)]
        for clash in view.battles:
            lead = 0
            for turn, (theirs, mine) in enumerate(
                zip(clash.cards(side), clash.cards(side.other), strict=True)
            ):
                place, trust = self.powers.index(theirs.power), self.trust[turn > 0]
                for index, habit in enumerate(CLOSINGS if turn else OPENINGS):
                    trust[index] *= self._spread([(habit, 1)], lead)[place]
                del self.powers[place]
                lead += theirs.power - mine.power

    def next_card(self, opens: bool, lead: int) -> list[float]:
        """The chance of each of `powers`."""
        trust = shares(self.trust[not opens])
        return self._spread(list(zip(OPENINGS if opens else CLOSINGS, trust, strict=True)), lead)

    def _spread(self, habits: Sequence[tuple[Habit, float]], lead: int) -> list[float]:
        # A player with a habit is taken to have removed the weakest heroes.
        kept = self.powers[HEROES_REMOVED:]
        loose = sum(trust * (1 - FAITHFUL - NEAR if habit else 1) for habit, trust in habits)
        chances = [loose / len(self.powers)] * len(self.powers)
        for habit, trust in habits:
            if habit:
                place = HEROES_REMOVED + habit(kept, lead)
                chances[place] += trust * FAITHFUL
                chances[place - 1] += trust * NEAR / 2
                chances[min(place + 1, len(chances) - 1)] += trust * NEAR / 2
        return chances


@cache
def race(wins: int, losses: int, left: int, edge: int) -> float:
    """The chance of winning the game, with a hand that is `edge` tenths of a point stronger a card."""
    if not left or max(wins, losses) >= GOAL:
        return (wins > losses) + (wins == losses) / 2
    chance = logistic(CONFIDENCE + POWER_EFFECT * edge / 10)
    return chance * race(wins + 1, losses, left - 1, edge) + (1 - chance) * race(
        wins, losses + 1, left - 1, edge
    )


class Reckoning:
    """The chance of winning the game after each card, looking to the end of this battle."""

    def __init__(self, view: TwoView, seat: int, hand: Sequence[int], cards: Cards) -> None:
        side, clash = SIDES[seat], view.battles[-1]
        self.hand = hand
        self.opponent = Opponent(view, side.other, cards)
        self.opens = not clash.cards(side)
        self.lead = clash.total(side) - clash.total(side.other)
        self.turns_left = turns_in(len(view.battles) - 1) - len(clash.cards(side))
        winners = [battle.winner for battle in view.battles]
        wins, losses, left = winners.count(side), winners.count(side.other), BATTLES - len(winners)
        # Whatever I win this battle by, I have spent that much more power than the opponent.
        surplus = sum(hand) - fmean(self.opponent.powers[1:]) * len(hand) + self.lead
        later = max(len(hand) - self.turns_left, 1)
        self.top = cards.top_power
        self.reach = 3 * self.top
        # `race` counts in the points of a deck whose best hero has `CHAMPION_POWER`.
        tenths = 10 * CHAMPION_POWER / self.top
        self.payoffs = [
            race(wins + (margin > 0), losses + (margin < 0), left, round(tenths * (surplus - margin) / later))
            for margin in range(-self.reach, self.reach + 1)
        ]
        self.closings: dict[int, dict[int, float]] = {}

    def values(self) -> dict[int, float]:
        if self.turns_left == 1:
            return self._closing(self.lead)
        replies = list(
            zip(self.opponent.powers, self.opponent.next_card(self.opens, -self.lead), strict=True)
        )
        return {
            power: sum(
                chance * self._best_after(power, self.lead + power - reply) for reply, chance in replies
            )
            for power in self.hand
        }

    def battle_chance(self, power: int) -> float:
        """Of being ahead once this card and the opponent's are shown."""
        replies = zip(self.opponent.powers, self.opponent.next_card(self.opens, -self.lead), strict=True)
        return sum(chance for reply, chance in replies if self.lead + power > reply)

    def _best_after(self, spent: int, lead: int) -> float:
        has_twin = self.hand.count(spent) > 1
        return next(value for power, value in self._closing(lead).items() if power != spent or has_twin)

    def _closing(self, lead: int) -> dict[int, float]:
        """The value of each last card, the best first."""
        if lead not in self.closings:
            row = [0.0] * self.top
            for reply, chance in zip(
                self.opponent.powers, self.opponent.next_card(False, -lead), strict=True
            ):
                row[self.top - reply] += chance
            start = self.reach + lead - self.top
            values = {
                power: sum(map(mul, row, self.payoffs[start + power : start + power + self.top]))
                for power in self.hand
            }
            self.closings[lead] = dict(sorted(values.items(), key=lambda item: -item[1]))
        return self.closings[lead]


class TwoExpert(Expert):
    def consider_remove(self, view: TwoView, options: Sequence[tuple[Hero, ...]]) -> Opinion:
        pair = min(options, key=lambda pair: sum(hero.power for hero in pair))
        kept = [hero.power for hero in view.hands[self.seat].heroes or () if hero not in pair]
        return Opinion(pair, "remove", {}, [Figure("power_left", sum(kept))])

    def consider_hero(self, view: TwoView, options: Sequence[Hero]) -> Opinion:
        by_power = {hero.power: hero for hero in options}
        hand = sorted(hero.power for hero in options)
        reckoning = Reckoning(view, self.seat, hand, cards_of(self.deck, TWO_PLAYERS))
        values = reckoning.values()
        best = max(values.values())
        power = self.mix(values, MIXING * best * (1 - min(best, 1)) + 1e-9)
        ahead, closes = reckoning.battle_chance(power), reckoning.turns_left == 1
        if not closes:
            reason = "opens"
        elif reckoning.lead + power > reckoning.opponent.powers[-1]:
            reason = "certain"
        elif ahead >= 1 / 2:
            reason = "likely"
        elif reckoning.battle_chance(max(by_power)) > ahead + NOTICEABLE:
            reason = "concedes"
        else:
            reason = "long_shot"
        figures = [
            Figure("battle_sure" if reason == "certain" else "battle_won" if closes else "turn_ahead", ahead),
            Figure("my_average", fmean(hand)),
            Figure("unseen_average", fmean(reckoning.opponent.powers)),
            Figure("strongest_unseen", reckoning.opponent.powers[-1]),
        ]
        cheap = power < fmean(hand) and len(view.battles) < BATTLES
        return Opinion(by_power[power], reason, {"cheap": cheap, "leads": ahead > 1 / 2}, figures)
