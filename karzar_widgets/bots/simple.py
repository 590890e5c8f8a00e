"""Rules of thumb that fit on a card. `content/simple-bot.toml` says the same in Persian."""

from collections.abc import Sequence

from karzar_widgets.bots.bot import Bot
from karzar_widgets.games.karzar import view as karzar
from karzar_widgets.games.karzar.cards import FAVOURS, SIDES, Helper, HelperKind, Hero, PlayedHelper, Side
from karzar_widgets.games.karzar.rules import WEAKENING
from karzar_widgets.games.karzar_two import view as two
from karzar_widgets.games.naro import view as naro
from karzar_widgets.games.naro.cards import PAINTINGS_WORTH, Loot, LootKind, Shot

# In two-player Karzar: the deficit at which a battle is given up, and the total lead to play for.
HOPELESS = 5
SAFE_LEAD = 17
# What the box's loot is taken to be worth beyond its face value.
DIAMOND_APPEAL = 12_000
PAINTING_APPEAL = 20_000
WOUND_APPEAL = 25_000


class SimpleKarzar(Bot):
    def choose_king(self, view: karzar.KarzarView, options: Sequence[Side]) -> Side:
        heroes = [
            *(view.hands[self.seat].heroes or ()),
            *(hero for arch in view.arches for hero in arch.laid),
        ]
        return max(options, key=lambda side: sum(hero.power for hero in heroes if hero.side is side))

    def choose_return(self, view: karzar.KarzarView, options: Sequence[tuple[Hero, ...]]) -> tuple[Hero, ...]:
        return min(options, key=lambda pair: sum(self._use(view, hero) for hero in pair))

    def choose_hero(self, view: karzar.KarzarView, options: Sequence[Hero]) -> Hero:
        assert view.battle
        best = max(options, key=lambda hero: self._use(view, hero))
        to_beat = max((rank[0].power for rank in view.battle.ranks.values() if rank), default=0)
        return best if self._use(view, best) > to_beat else min(options)

    def choose_mobed(
        self, view: karzar.KarzarView, options: Sequence[PlayedHelper | None]
    ) -> PlayedHelper | None:
        mine = view.hands[self.seat].side
        for play in options:
            if play and play.companion and FAVOURS.get(play.companion.kind, mine) is not mine:
                return play
        return next(play for play in options if play and not play.companion)

    def choose_helper(self, view: karzar.KarzarView, options: Sequence[Helper]) -> Helper:
        return next((card for card in options if self._helps(view, card.kind)), options[0])

    def _helps(self, view: karzar.KarzarView, kind: HelperKind) -> bool:
        battle, mine = view.battle, view.hands[self.seat].side
        assert battle and mine
        if FAVOURS.get(kind, mine) is not mine:
            return False
        if kind in (HelperKind.ZAL, HelperKind.RAMESHGAR):
            return battle.duel or (battle.place > 0 and view.arches[battle.place - 1].winner is mine.other)
        behind = -sum(self._use(view, lead.hero) for lead in battle.leads)
        if kind in (HelperKind.SIMORGH, HelperKind.BAZUR):
            return 0 < behind < WEAKENING
        return kind in (HelperKind.DRAGON, HelperKind.WITCH) and behind > 0

    def _use(self, view: karzar.KarzarView, hero: Hero) -> int:
        return hero.power if hero.side is view.hands[self.seat].side else -hero.power


def opening_card(powers: Sequence[int]) -> int:
    """`powers` is in rising order."""
    return powers[len(powers) // 2]


def closing_card(powers: Sequence[int], lead: int) -> int:
    if lead <= -HOPELESS:
        return powers[0]
    return next((power for power in powers if lead + power >= SAFE_LEAD), powers[-1])


class SimpleTwo(Bot):
    def choose_remove(self, view: two.TwoView, options: Sequence[tuple[Hero, ...]]) -> tuple[Hero, ...]:
        return min(options, key=lambda pair: sum(hero.power for hero in pair))

    def choose_hero(self, view: two.TwoView, options: Sequence[Hero]) -> Hero:
        clash, mine = view.battles[-1], SIDES[self.seat]
        by_power = {hero.power: hero for hero in options}
        powers, lead = sorted(by_power), clash.total(mine) - clash.total(mine.other)
        return by_power[closing_card(powers, lead) if clash.cards(mine) else opening_card(powers)]


class SimpleNaro(Bot):
    def choose_aim(self, view: naro.NaroView, options: Sequence[int]) -> int:
        most = max(view.seats[seat].total for seat in options)
        return self.chance.pick([seat for seat in options if view.seats[seat].total == most])


class SimpleSheriff(SimpleNaro):
    def choose_shot(self, view: naro.NaroView, options: Sequence[int | None]) -> int | None:
        targets = [seat for seat in options if seat is not None]
        most = max((view.seats[seat].wounds for seat in targets), default=0)
        weakest = [seat for seat in targets if view.seats[seat].wounds == most]
        return self.choose_aim(view, weakest) if weakest else None

    def choose_flee(self, view: naro.NaroView, options: Sequence[bool]) -> bool:
        return view.seats[self.seat].wounds + 1 >= view.deadly_wounds

    def choose_pick(self, view: naro.NaroView, options: Sequence[Loot]) -> Loot:
        return max(options, key=lambda card: card.value)


class SimpleBox(SimpleNaro):
    def choose_card(self, view: naro.NaroView, options: Sequence[Shot]) -> Shot:
        return self.chance.pick(view.hands[self.seat].cards or options)

    def choose_order(self, view: naro.NaroView, options: Sequence[int | None]) -> int | None:
        return next(
            (seat for seat in options if seat is not None and view.seats[seat].aim == self.seat), None
        )

    def choose_duck(self, view: naro.NaroView, options: Sequence[bool]) -> bool:
        guns = sum(seat.aim == self.seat for seat in view.seats)
        return view.seats[self.seat].wounds + guns >= view.deadly_wounds

    def choose_pick(self, view: naro.NaroView, options: Sequence[Loot]) -> Loot:
        me = view.seats[self.seat]
        owned = sum(card.kind is LootKind.PAINTING for card in me.loot)

        def appeal(card: Loot) -> int:
            if card.kind is LootKind.PAINTING:
                return PAINTINGS_WORTH[owned + 1] - PAINTINGS_WORTH[owned] + PAINTING_APPEAL
            if card.kind is LootKind.AID:
                return WOUND_APPEAL * me.wounds
            return card.value + DIAMOND_APPEAL * (card.kind is LootKind.DIAMOND)

        return max(options, key=appeal)
