"""The expert of the box rules: counts Bangs, prices the loot, and stands when the odds pay."""

from collections.abc import Sequence

from karzar_widgets.bots.expert.box_reading import BoxReading, loaded_chance
from karzar_widgets.bots.expert.opinion import Expert, Figure, Opinion, head_counts, top
from karzar_widgets.games.naro.cards import Loot, LootKind, Shot
from karzar_widgets.games.naro.view import NaroView

# A pot of this worth makes a Bang as likely as its share of the hand, and a richer one likelier.
USUAL_POT = 145_000
GREED = 2
# The chance that a rival stands: under no gun, under guns that cannot kill, and under guns that can.
STANDS_FREE, STANDS_COVERED, STANDS_IN_DANGER = 0.9, 0.75, 0.2
# How much of my shot at the richest rival is wasted, since others aim there too.
CROWDING = 0.5
# What a Click achieves beside a Bang, by frightening someone who is, or is not, on the last wound.
BLUFF_LAST, BLUFF = 0.8, 0.15
AIM_MIXING = 0.05


class BoxExpert(Expert):
    def consider_card(self, view: NaroView, options: Sequence[Shot]) -> Opinion:
        hand, pot = view.hands[self.seat].cards or (), BoxReading(view, self.seat).pot()
        bangs = hand.count(Shot.BANG)
        urge = bangs * (pot / USUAL_POT) ** GREED
        chance = urge / (urge + len(hand) - bangs) if len(options) > 1 else float(bangs > 0)
        card = Shot.BANG if self.chance.fraction() < chance else Shot.CLICK
        figures = [Figure("bang_mix", chance)] if len(options) > 1 else []
        figures += [Figure("look_loaded", loaded_chance(view.seats[self.seat]))]
        return Opinion(card, card.value, {"bangs": bangs, "rich": pot > USUAL_POT}, figures)

    def consider_aim(self, view: NaroView, options: Sequence[int]) -> Opinion:
        reading = BoxReading(view, self.seat)
        prospects = reading.prospects()
        chances = dict(zip(prospects, reading.win_chances(list(prospects.values())), strict=True))
        share = reading.pot() / len(reading.living)
        loaded = view.hands[self.seat].laid is Shot.BANG
        richest = max(view.seats[seat].total for seat in reading.rivals)
        ordered = view.seats[self.seat].aim is not None
        values = {}
        for seat in options:
            rival = view.seats[seat]
            last = rival.wounds + 1 >= view.deadly_wounds
            harm = share * (1 if loaded else BLUFF_LAST if last else BLUFF)
            if loaded:
                harm += (
                    share if last else reading.wound_cost(rival.wounds + 1) - reading.wound_cost(rival.wounds)
                )
            if ordered:
                harm *= self._stays(view, seat)
            elif rival.total == richest > 0:
                harm *= 1 - CROWDING
            # Whoever is kept from the loot leaves me more of it, and a strong rival also falls behind.
            values[seat] = harm * (chances[seat] / (1 - chances[self.seat] + 1e-9) + 1 / len(reading.living))
        target = self.mix(values, AIM_MIXING * max(values.values()) + 1e-9)
        if view.seats[target].wounds + 1 >= view.deadly_wounds:
            reason = "aim_kill" if loaded else "aim_scare"
        elif all(chances[target] > chances[seat] for seat in options if seat != target):
            reason = "aim_leader"
        else:
            reason = "aim_bang" if loaded else "aim_bluff"
        favourites = sorted(reading.living, key=lambda seat: -chances[seat])
        shown = [seat for seat in favourites if seat in (*favourites[:2], target)]
        return Opinion(target, reason, {}, [Figure("wins", chances[seat], seat) for seat in shown])

    def consider_order(self, view: NaroView, options: Sequence[int | None]) -> Opinion:
        guns = self._guns_at(view, self.seat)
        threats = {seat: chance for seat, chance in guns.items() if chance and seat in options}
        figures = self._gun_figures(guns)
        if not threats:
            return Opinion(None, "no_order_empty" if guns else "no_order", {}, [*figures, Figure("safe", 0)])
        return Opinion(top(threats), "order", {"guns": len(guns)}, figures)

    def consider_duck(self, view: NaroView, options: Sequence[bool]) -> Opinion:
        reading, me = BoxReading(view, self.seat), view.seats[self.seat]
        guns = self._guns_at(view, self.seat)
        hits = head_counts(list(guns.values()))
        death = sum(hits[view.deadly_wounds - me.wounds :])
        prospects, pot = reading.prospects(), reading.pot()
        ducking = {seat: self._stays(view, seat, but=self.seat) for seat in reading.rivals}
        standing = dict(ducking)
        if view.hands[self.seat].laid is Shot.BANG and me.aim is not None:
            standing[me.aim] = 0
        share = pot * sum(
            chance / (1 + count) for count, chance in enumerate(head_counts(list(standing.values())))
        )

        def win_chance(gain: float, rest: float, stays: dict[int, float]) -> float:
            crowd = max(sum(stays.values()), 1)
            rivals = [prospects[seat] + rest * chance / crowd for seat, chance in stays.items()]
            return reading.win_chances([prospects[self.seat] + gain, *rivals])[0]

        if_standing = hits[0] * win_chance(share, pot - share, standing) + sum(
            chance
            * win_chance(reading.wound_cost(me.wounds) - reading.wound_cost(me.wounds + count), pot, standing)
            for count, chance in enumerate(hits[: view.deadly_wounds - me.wounds])
            if count
        )
        ducks = hits[0] < 1 and win_chance(0, pot, ducking) > if_standing
        if ducks:
            reason = "duck_death" if death else "duck"
        else:
            reason = (
                "stand_free"
                if not guns
                else "stand_empty"
                if hits[0] == 1
                else "stand_risk"
                if death
                else "stand"
            )
        figures = [*self._gun_figures(guns), Figure("hit" if hits[0] < 1 else "safe", 1 - hits[0])]
        figures += [Figure("death", death)] if death else []
        return Opinion(ducks, reason, {}, [*figures, Figure("standing_worth", hits[0] * share)])

    def consider_pick(self, view: NaroView, options: Sequence[Loot]) -> Opinion:
        reading = BoxReading(view, self.seat)
        worths = {card: reading.worth(card) for card in options}
        card = top(worths)
        useless = not worths[card] and card.kind is not LootKind.BILL
        best = sorted(worths, key=lambda card: -worths[card])[:3]
        facts = {"owned": reading.paintings[self.seat]}
        figures = [Figure("loot_worth", worths[each], each) for each in best]
        return Opinion(card, "pick_useless" if useless else f"pick_{card.kind}", facts, figures)

    def _guns_at(self, view: NaroView, target: int) -> dict[int, float]:
        return {seat: loaded_chance(player) for seat, player in enumerate(view.seats) if player.aim == target}

    def _gun_figures(self, guns: dict[int, float]) -> list[Figure]:
        return [Figure("loaded" if chance else "surely_empty", chance, seat) for seat, chance in guns.items()]

    def _stays(self, view: NaroView, seat: int, but: int | None = None) -> float:
        """The chance that a rival stands and is not hit, leaving out the Bang of `but`."""
        guns = self._guns_at(view, seat)
        deadly = view.seats[seat].wounds + len(guns) >= view.deadly_wounds
        stands = STANDS_IN_DANGER if deadly else STANDS_COVERED if guns else STANDS_FREE
        return stands * head_counts([chance for shooter, chance in guns.items() if shooter != but])[0]
