"""The helper turn: duplicates go, pairs cancel, and the rest act in order of priority."""

from collections.abc import Callable, Sequence

from karzar_widgets.games.karzar import events
from karzar_widgets.games.karzar.battle import OpenBattle
from karzar_widgets.games.karzar.cards import FAVOURS, LADDER, PRIORITY, Helper, HelperKind, PlayedHelper
from karzar_widgets.games.karzar.rules import DUEL_BOOST, WEAKENING, KarzarRule
from karzar_widgets.games.karzar.view import Fate

PAIRS = tuple(rung for rung in LADDER if len(rung) == 2)
OWN_RULE = {
    HelperKind.ZAL: KarzarRule.ZAL,
    HelperKind.RAMESHGAR: KarzarRule.RAMESHGAR,
    HelperKind.SIMORGH: KarzarRule.SIMORGH,
    HelperKind.BAZUR: KarzarRule.BAZUR,
}


class Ladder:
    def __init__(self, battle: OpenBattle, plays: Sequence[PlayedHelper]) -> None:
        self.battle = battle
        self.field = battle.field
        self.trace = battle.trace
        # Sorted, so that their order says nothing of their owners; more stars act first.
        self.plays = tuple(sorted(plays, key=lambda play: (play.card.kind, -play.card.stars, play.card.id)))
        self.mobeds = [play for play in self.plays if play.card.kind is HelperKind.MOBED]
        self.to_act: dict[HelperKind, list[Helper]] = {}

    def run(self) -> None:
        self._show()
        self._thin_out()
        to_act = self.to_act
        for kind, effect, settles_duel in ORDER:
            if kind in to_act:
                effect(self, to_act.pop(kind)[0])
            if settles_duel and self.battle.duel and not any(self.battle.changes.values()):
                self._fail_duel()

    def _show(self) -> None:
        self.battle.plays = self.plays
        cards = [play.card for play in self.plays if play.card.kind is not HelperKind.NOTHING]
        cards.sort(key=lambda card: PRIORITY[card.kind])
        for card in cards:
            self._enter(card)
        for play in self.mobeds:
            # Face down until its Mobed acts or burns.
            companion = (
                play.companion if play.owner is None else self.trace.secret(play.owner, play.companion)
            )
            if companion:
                self.battle.fates[companion] = Fate.HELD
        if self.trace.watched:
            rule = KarzarRule.LAST_BATTLE if self.battle.is_last else KarzarRule.HELPER_TURN
            self.trace.add(events.HelpersShown(rule, tuple(cards), nothings=len(self.plays) - len(cards)))

    def _thin_out(self) -> None:
        for kind, cards in self.to_act.items():
            if len(cards) > 1 and kind is not HelperKind.MOBED:
                copies = len(cards)
                while len(cards) > 1:
                    self._discard(cards.pop(), Fate.DUPLICATE)
                self.trace.add(events.DuplicatesDropped(KarzarRule.DUPLICATES, kind, copies))
        for pair in PAIRS:
            if pair[0] in self.to_act and pair[1] in self.to_act:
                for kind in pair:
                    self._discard(self.to_act.pop(kind)[0], Fate.CANCELLED)
                self.trace.add(events.PairCancelled(KarzarRule.PAIRS, pair))

    def _akvan(self, card: Helper) -> None:
        if not self.to_act:
            self._idle(card, KarzarRule.AKVAN)
            return
        kind = min(self.to_act, key=PRIORITY.__getitem__)
        victims = tuple(self.to_act.pop(kind))
        for victim in victims:
            self._discard(victim, Fate.BURNED)
        self._acted(
            events.Burned(
                KarzarRule.AKVAN_MOBED if kind is HelperKind.MOBED else KarzarRule.AKVAN, card, victims
            )
        )
        if kind is HelperKind.MOBED:
            self._free_companions()

    def _free_companions(self) -> None:
        companions = [play.companion for play in self.mobeds if play.companion]
        for nth, card in enumerate(companions, 1):
            lost = card.kind in (HelperKind.AKVAN, HelperKind.MOBED)
            if lost:
                self._discard(card, Fate.DISCARDED)
            else:
                self._enter(card)
            self.trace.add(events.CompanionFreed(KarzarRule.COMPANION, card, lost, nth))
        self._thin_out()

    def _mobeds(self, _: Helper) -> None:
        revive = self.field.revive
        for nth, (card, companion, owner) in enumerate(self.mobeds, 1):
            if companion:
                self._discard(companion, Fate.DISCARDED)
            rule = KarzarRule.MOBED_HELPER if companion else KarzarRule.MOBED_HERO
            pile = self.field.beyond if companion else self.field.plain
            # A log may leave cards out, so only a dealt game knows that the plain is empty.
            if revive and not pile:
                self.battle.fates[card] = Fate.IDLE
                self.trace.add(events.NoEffect(rule, card, nth))
                continue
            drawn = revive(owner, pile) if revive and owner is not None else None
            self.battle.fates[card] = Fate.ACTED
            self.trace.add(events.MobedDrew(rule, card, owner, companion, drawn, nth, len(self.mobeds)))
        # Only now, so that no Mobed can draw another that is in play.
        self.field.beyond += [play.card for play in self.mobeds]

    def _witch(self, card: Helper) -> None:
        battle = self.battle
        leads = battle.front()
        if battle.duel or not leads:
            self._idle(card, KarzarRule.WITCH_IN_DUEL if battle.duel else KarzarRule.WITCH)
            return
        hero = max(leads)
        battle.ranks[hero.side].remove(hero)
        self.field.send(hero, battle.place + 1)
        rule = KarzarRule.NINTH if battle.is_last else KarzarRule.WITCH
        self._acted(events.HeroSent(rule, card, hero, battle.place + 1, unopposed=len(leads) == 1))
        if not battle.is_last:
            successor = tuple(battle.ranks[hero.side][:1])
            self.trace.add(events.RanksSettled(KarzarRule.AFTER_WITCH, successor, battle.witch_calls_next))
            battle.cancel_ties()

    def _dragon(self, card: Helper) -> None:
        heroes = self.battle.front() + self.battle.behind()
        if self.battle.duel or not heroes:
            self._idle(card, KarzarRule.DRAGON_IN_DUEL if self.battle.duel else KarzarRule.DRAGON)
        else:
            self.battle.kill(heroes)
            self._acted(events.AllSlain(KarzarRule.DRAGON, card, heroes))

    def _favour(self, card: Helper) -> None:
        act = self._boost if self.battle.duel else self._reach_back
        act(card)

    def _boost(self, card: Helper) -> None:
        side = FAVOURS[card.kind]
        champion = self.battle.ranks[side][0]
        self.battle.changes[side] += DUEL_BOOST
        self._acted(events.PowerChanged(KarzarRule.DUEL_BOOST, card, champion, champion.power + DUEL_BOOST))

    def _reach_back(self, card: Helper) -> None:
        side, here = FAVOURS[card.kind].other, self.battle.place
        index = self.field.reach(side, here)
        if index is None:
            self._idle(card, KarzarRule.REACH if here else OWN_RULE[card.kind])
            return
        before = self.field.arches[index].winner
        victim = self.field.kill_lead(index, side)
        rule = OWN_RULE[card.kind] if index == here - 1 else KarzarRule.REACH
        self._acted(events.ReachedBack(rule, card, victim, index))
        self.trace.add(
            events.BattleRejudged(KarzarRule.PROVISIONAL, index, before, self.field.arches[index].winner)
        )

    def _fail_duel(self) -> None:
        battle = self.battle
        champions = battle.front()
        battle.kill(champions)
        battle.duel = False
        self.trace.add(events.DuelFailed(KarzarRule.UNDECIDED_DUEL, champions))
        if not battle.duel_calls_next:
            battle.kill(battle.front() + battle.behind())
        self.trace.add(events.RanksSettled(KarzarRule.AFTER_DUEL, battle.front(), battle.duel_calls_next))
        battle.cancel_ties()

    def _weaken(self, card: Helper) -> None:
        side = FAVOURS[card.kind].other
        rank = self.battle.ranks[side]
        if self.battle.duel or not rank:
            self._idle(card, KarzarRule.DUEL_RESISTS if self.battle.duel else OWN_RULE[card.kind])
        else:
            self.battle.changes[side] -= WEAKENING
            self._acted(events.PowerChanged(OWN_RULE[card.kind], card, rank[0], rank[0].power - WEAKENING))

    def _enter(self, card: Helper) -> None:
        self.to_act.setdefault(card.kind, []).append(card)
        self.battle.fates[card] = Fate.WAITING

    def _discard(self, card: Helper, fate: Fate) -> None:
        self.battle.fates[card] = fate
        self.field.beyond.append(card)

    def _acted(self, event: events.HelperStep) -> None:
        self._discard(event.card, Fate.ACTED)
        self.trace.add(event)

    def _idle(self, card: Helper, rule: KarzarRule) -> None:
        self._discard(card, Fate.IDLE)
        self.trace.add(events.NoEffect(rule, card))


EFFECTS: dict[HelperKind, Callable[[Ladder, Helper], None]] = {
    HelperKind.AKVAN: Ladder._akvan,
    HelperKind.MOBED: Ladder._mobeds,
    HelperKind.WITCH: Ladder._witch,
    HelperKind.DRAGON: Ladder._dragon,
    HelperKind.ZAL: Ladder._favour,
    HelperKind.RAMESHGAR: Ladder._favour,
    HelperKind.SIMORGH: Ladder._weaken,
    HelperKind.BAZUR: Ladder._weaken,
}
# A duel fails once the last card that could have decided it has had its turn.
LAST_DECIDER = [kind for kind in PRIORITY if EFFECTS[kind] is Ladder._favour][-1]
# A card that is on the ladder and has no effect fails here, on import.
ORDER = tuple((kind, EFFECTS[kind], kind is LAST_DECIDER) for kind in PRIORITY)
