"""The expert of the sheriff rules: scores each move by a few considerations, with learned weights."""

from collections.abc import Mapping, Sequence
from statistics import fmean
from typing import Any, TypeVar, cast

from karzar_widgets.bots.expert.opinion import Expert, Figure, Opinion
from karzar_widgets.bots.expert.sheriff_round import AVERAGE_CARD, Round
from karzar_widgets.bots.expert.sheriff_strays import after_pick, lead_after_shot
from karzar_widgets.bots.expert.sheriff_weights import WEIGHTS
from karzar_widgets.games.naro.cards import Loot, Shot
from karzar_widgets.games.naro.view import NaroView

T = TypeVar("T")
Considerations = Mapping[str, float]

MIXING = 0.2
# Brings small differences of chance to the size of the other considerations.
STRAY_SCALE = 10


def for_this_table(now: Round, considerations: Considerations) -> Considerations:
    """The first shot, made before anything is known, and a loose table each have weights of their own."""
    if not now.view.seats[now.seat].shown_so_far:
        return {f"opening_{name}": amount for name, amount in considerations.items()}
    if not now.is_loose:
        return considerations
    return {**considerations, **{f"loose_{name}": amount for name, amount in considerations.items()}}


class SheriffExpert(Expert):
    def score(self, considerations: Considerations) -> float:
        return sum(WEIGHTS.get(name, 0) * amount for name, amount in considerations.items())

    def decide(self, moves: Mapping[T, Considerations]) -> T:
        return self.mix({move: self.score(considerations) for move, considerations in moves.items()}, MIXING)

    def consider_shot(self, view: NaroView, options: Sequence[int | None]) -> Opinion:
        now = self._round(view)
        totals = now.totals()
        chances, ends = now.chances(totals), not now.rounds_left(totals)
        money = {seat: view.seats[seat].total for seat in now.living}
        unarmed = lead_after_shot(now, None)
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
                "stray_gain": STRAY_SCALE * (lead_after_shot(now, target) - unarmed),
                "earlier": now.picks_before_me(target),
                "earlier_ends": ends * now.picks_before_me(target),
                "earlier_next": (not ends) * now.picks_before_me(target, rounds_ahead=1),
                "earlier_twice": now.picks_before_me(target) * now.picks_before_me(target, rounds_ahead=1),
                "next_sheriff": (not ends) * (now.living.index(target) == 1),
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
        target = self.decide({move: for_this_table(now, each) for move, each in moves.items()})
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

    def consider_flee(self, view: NaroView, options: Sequence[bool]) -> Opinion:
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
            "stand_boss": now.boss_chances[self.seat],
            "stand_best": max((card.value for card in view.centre), default=0) / AVERAGE_CARD,
            "stand_mean": fmean([card.value for card in view.centre] or [0]) / AVERAGE_CARD,
            "stand_late": now.living.index(self.seat) / len(now.living),
            "stand_gain": now.chances(standing)[self.seat] - now.chances(fleeing)[self.seat],
            "stand_ends": not left,
            "stand_exposed": exposed * bool(left),
            "stand_exposed_long": exposed * min(left, 4) / 4,
            "stand_leading": exposed * bool(left) * leads,
            "stand_alone_wounded": exposed * bool(left) / (1 + wounded),
            "stand_first_next": bool(left) * (now.living.index(self.seat) == 1),
        }
        flees = self.decide({False: for_this_table(now, stand), True: {}})
        card = standing[self.seat] - me.total
        reason = "flee" if flees else "stand" if card else "stand_anyway"
        return Opinion(flees, reason, {"card": card}, [*figures, Figure("standing_worth", card)])

    def consider_pick(self, view: NaroView, options: Sequence[Loot]) -> Opinion:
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
            if now.is_loose:
                outlook = {name: STRAY_SCALE * share for name, share in after_pick(now, card).items()}
                moves[card] = {**moves[card], **outlook}
        card = self.decide({move: for_this_table(now, each) for move, each in moves.items()})
        largest = max(options, key=lambda card: card.value)
        total = view.seats[self.seat].total + card.value
        if card == largest:
            reason = "pick_target" if now.target is not None and total >= now.target else "pick_largest"
        elif moves[largest]["pick_hunted"] > moves[card]["pick_hunted"]:
            reason = "pick_low"
        else:
            reason = "pick_smaller"
        return Opinion(card, reason, {}, [Figure("total_now", total)])

    def _round(self, view: NaroView, **how: Any) -> Round:
        return Round(view, self.seat, cast(int | None, self.rulings["target"]), **how)
