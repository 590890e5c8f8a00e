"""The expert of the sheriff rules: scores each move by a few considerations, with learned weights."""

from collections.abc import Collection, Mapping, Sequence
from math import sqrt
from typing import Any, TypeVar, cast

from karzar_widgets.bots.expert.opinion import Expert, Figure, Opinion, softmax
from karzar_widgets.games.naro.cards import MONEY, SHERIFF_HAND, Loot, Shot
from karzar_widgets.games.naro.rules import ROLE_BONUS, SURVIVORS_THAT_END_IT
from karzar_widgets.games.naro.view import View

T = TypeVar("T")
Considerations = Mapping[str, float]

AVERAGE_CARD = sum(card.value for card in MONEY) / len(MONEY)
# How unsure a lead in money is, in the last round.
SPREAD = 2000
MIXING = 0.2
# From `python -m benchmarks.tune_sheriff`.
WEIGHTS: dict[str, float] = {
    "money": 17.9,
    "kill_gain": 16.1,
    "threat": 13.6,
    "blank": -2.3,
    "stand_gain": 6.8,
    "blanks_held": 3.3,
    "kill": 1.7,
    "scare_gain": 7.3,
    "hunted": -3.9,
    "picks_late_next": -6.9,
    "stand": 4.0,
    "stand_ends": 2.5,
    "stand_exposed": -1.8,
    "stand_exposed_long": -10.8,
    "stand_leading": -1.4,
    "stand_first_next": -4.3,
    "pick_chance": 8.6,
    "pick_ends": 12.5,
    "pick_goes_on": 2.9,
    "pick_leads": 8.3,
    "pick_hunted": -4.3,
    "kill_hunted": -3.3,
    "kill_threat": -1.7,
    "stand_alone_wounded": 1.8,
    "loose_blank": -4.6,
    "loose_blanks_held": -5.2,
    "loose_kill": 2.2,
    "loose_kill_gain": 4.3,
    "loose_kill_hunted": 3.4,
    "loose_kill_threat": 6.5,
    "loose_scare_gain": 4.7,
    "loose_threat": 2.3,
    "loose_hunted": 3.2,
    "loose_picks_late_next": -0.7,
    "loose_stand": 2.2,
    "loose_stand_gain": 5.7,
    "loose_stand_ends": -4.0,
    "loose_stand_exposed": 1.4,
    "loose_stand_exposed_long": -0.4,
    "loose_stand_leading": 2.1,
    "loose_stand_alone_wounded": 4.2,
    "loose_stand_first_next": 2.4,
}


class Round:
    """How this round would end for one seat if each player took the largest card left."""

    def __init__(self, view: View, seat: int, target: int | None, picking: bool = False) -> None:
        self.view, self.seat, self.target = view, seat, target
        count = len(view.seats)
        clockwise = [(view.chief + step) % count for step in range(count)]
        self.living = [other for other in clockwise if view.seats[other].alive]
        self.pickers = [other for other in self.living if not view.seats[other].hiding]
        if picking:
            self.pickers = self.pickers[self.pickers.index(seat) :]
        is_boss = view.hands[seat].is_boss
        self.boss_chances = [
            float(bool(is_boss)) if other == seat else (not is_boss) / (count - 1) for other in range(count)
        ]

    def for_this_table(self, considerations: Considerations) -> Considerations:
        """Rivals who play blanks by choice also tend to aim anywhere, which calls for other weights."""
        early = SHERIFF_HAND.count(Shot.BULLET)
        rivals = (player for other, player in enumerate(self.view.seats) if other != self.seat)
        if not any(Shot.BLANK in player.shown_so_far[:early] for player in rivals):
            return considerations
        return {**considerations, **{f"loose_{name}": amount for name, amount in considerations.items()}}

    def on_last_wound(self, seat: int) -> bool:
        return self.view.seats[seat].wounds + 1 >= self.view.deadly_wounds

    def is_hunted(self, seat: int, totals: Mapping[int, int]) -> bool:
        """Whether this is the obvious target: the richest of the most wounded."""
        marks = {other: (self.view.seats[other].wounds, total) for other, total in totals.items()}
        return marks[seat] == max(marks.values()) > (0, 0)

    def totals(self, away: Collection[int] = (), mine: Loot | None = None) -> dict[int, int]:
        """`away` take nothing. `mine` is the card that I take, when it is my turn."""
        cards = sorted((card.value for card in self.view.centre if card != mine), reverse=True)
        pickers = [other for other in self.pickers if other not in away]
        takings = dict(zip(pickers, [mine.value, *cards] if mine else cards, strict=False))
        return {other: self.view.seats[other].total + takings.get(other, 0) for other in self.living}

    def rounds_left(self, totals: Mapping[int, int]) -> float:
        if len(totals) <= SURVIVORS_THAT_END_IT:
            return 0
        by_deck = self.view.deck / len(totals)
        if self.target is None:
            return by_deck
        short = self.target - max(totals.values())
        return min(by_deck, 1 + short // AVERAGE_CARD / 2) if short > 0 else 0

    def chances(self, totals: Mapping[int, int]) -> dict[int, float]:
        """A rough chance of winning for each of these seats, by money alone."""
        scores = [total + ROLE_BONUS * self.boss_chances[other] for other, total in totals.items()]
        spread = SPREAD * sqrt(1 + 2 * self.rounds_left(totals))
        return dict(zip(totals, softmax(scores, spread), strict=True))


class SheriffExpert(Expert):
    def score(self, considerations: Considerations) -> float:
        return sum(WEIGHTS.get(name, 0) * amount for name, amount in considerations.items())

    def decide(self, moves: Mapping[T, Considerations]) -> T:
        return self.mix({move: self.score(considerations) for move, considerations in moves.items()}, MIXING)

    def consider_shot(self, view: View, options: Sequence[int | None]) -> Opinion:
        now = self._round(view)
        totals = now.totals()
        chances, ends = now.chances(totals), not now.rounds_left(totals)
        money = {seat: view.seats[seat].total for seat in now.living}
        moves: dict[int | None, Considerations] = {}
        for target in options:
            if target is None:
                hand = view.hands[self.seat].cards or ()
                moves[None] = {"blank": 1, "blanks_held": hand.count(Shot.BLANK) / len(hand)}
                continue
            without = now.totals(away={target})
            if_fled = now.chances(without)[self.seat] - chances[self.seat]
            del without[target]
            if_dead = now.chances(without)[self.seat] - chances[self.seat]
            kills, hunted = now.on_last_wound(target), now.is_hunted(target, money)
            moves[target] = {
                "kill": kills,
                "kill_gain": kills * if_dead,
                "kill_hunted": kills * hunted,
                "kill_threat": kills * chances[target],
                "scare_gain": (not kills) * if_fled,
                "threat": (not kills) * (not ends) * chances[target],
                "hunted": (not kills) * hunted,
                "picks_late_next": (not ends)
                * (now.living.index(target) - 1)
                % len(now.living)
                / len(now.living),
            }
        target = self.decide({move: now.for_this_table(each) for move, each in moves.items()})
        rivals = {seat: total for seat, total in totals.items() if seat != self.seat}
        if target is None:
            reason = "blank"
        elif now.on_last_wound(target):
            reason = "shoot_wounded"
        elif totals[target] == max(rivals.values()):
            reason = "shoot_leader"
        elif now.living.index(target) < now.living.index(self.seat):
            reason = "shoot_earlier"
        else:
            reason = "shoot"
        figures = [
            Figure("total_after", total, seat)
            for seat, total in totals.items()
            if seat in (self.seat, target)
        ]
        if target is not None:
            figures.append(Figure("boss", now.boss_chances[target], target))
        return Opinion(target, reason, {}, figures)

    def consider_flee(self, view: View, options: Sequence[bool]) -> Opinion:
        now, me = self._round(view), view.seats[self.seat]
        aims = [seat.aim for seat in view.seats]
        doomed = {seat for seat in now.living if seat in aims and now.on_last_wound(seat)}
        standing, fleeing = now.totals(doomed - {self.seat}), now.totals(doomed | {self.seat})
        figures = [Figure("guns_loaded", 1, aims.count(self.seat))]
        if now.on_last_wound(self.seat):
            return Opinion(True, "flee_death", {}, [*figures, Figure("loss_by_death", me.total)])
        left = now.rounds_left(standing)
        exposed = me.wounds + 2 >= view.deadly_wounds
        leads = standing[self.seat] == max(standing.values())
        wounded = sum(
            seat in aims or view.seats[seat].wounds > 0
            for seat in now.living
            if seat not in (self.seat, *doomed)
        )
        stand = {
            "stand": 1,
            "stand_gain": now.chances(standing)[self.seat] - now.chances(fleeing)[self.seat],
            "stand_ends": not left,
            "stand_exposed": exposed * bool(left),
            "stand_exposed_long": exposed * min(left, 4) / 4,
            "stand_leading": exposed * bool(left) * leads,
            "stand_alone_wounded": exposed * bool(left) / (1 + wounded),
            "stand_first_next": bool(left) * (now.living.index(self.seat) == 1),
        }
        flees = self.decide({False: now.for_this_table(stand), True: {}})
        card = standing[self.seat] - me.total
        reason = "flee" if flees else "stand" if card else "stand_anyway"
        return Opinion(flees, reason, {"card": card}, [*figures, Figure("standing_worth", card)])

    def consider_pick(self, view: View, options: Sequence[Loot]) -> Opinion:
        now = self._round(view, picking=True)
        moves: dict[Loot, Considerations] = {}
        for card in options:
            totals = now.totals(mine=card)
            mine, chance = totals[self.seat], now.chances(totals)[self.seat]
            goes_on, leads = bool(now.rounds_left(totals)), mine == max(totals.values())
            moves[card] = {
                "money": card.value / AVERAGE_CARD,
                "pick_chance": goes_on * chance,
                "pick_ends": (not goes_on) * chance,
                "pick_goes_on": goes_on,
                "pick_leads": goes_on * leads,
                "pick_hunted": goes_on * now.is_hunted(self.seat, totals) * now.on_last_wound(self.seat),
            }
        card = self.decide(moves)
        largest = max(options, key=lambda card: card.value)
        total = view.seats[self.seat].total + card.value
        if card == largest:
            reason = "pick_target" if now.target is not None and total >= now.target else "pick_largest"
        elif moves[largest]["pick_hunted"] > moves[card]["pick_hunted"]:
            reason = "pick_low"
        else:
            reason = "pick_smaller"
        return Opinion(card, reason, {}, [Figure("total_now", total)])

    def _round(self, view: View, **how: Any) -> Round:
        return Round(view, self.seat, cast(int | None, self.rulings["target"]), **how)
