"""The heroes of the battle being fought: who leads, who waits and who dies."""

from collections.abc import Sequence

from karzar_widgets.games.karzar import events
from karzar_widgets.games.karzar.cards import IRAN, TURAN, Helper, Hero, PlayedHelper, Side
from karzar_widgets.games.karzar.field import Field
from karzar_widgets.games.karzar.rules import BATTLES, KarzarRule
from karzar_widgets.games.karzar.view import BattleView, Fate, Lead


class OpenBattle:
    def __init__(self, field: Field, index: int) -> None:
        self.field = field
        self.trace = field.trace
        self.place = index
        self.ranks: dict[Side, list[Hero]] = {IRAN: [], TURAN: []}
        self.changes: dict[Side, float] = {IRAN: 0, TURAN: 0}
        self.played: tuple[Hero, ...] = ()
        self.fallen: list[Hero] = []
        self.leads_found = False
        self.duel = False
        self.plays: tuple[PlayedHelper, ...] | None = None
        self.fates: dict[Helper, Fate] = {}
        self._enlist(field.arches[index].waiting)

    @property
    def is_last(self) -> bool:
        return self.place == BATTLES - 1

    @property
    def witch_calls_next(self) -> bool:
        return self.field.rulings["witch"] == "next_hero" and not self.is_last

    @property
    def duel_calls_next(self) -> bool:
        return self.field.rulings["duel"] == "next_heroes"

    def front(self) -> tuple[Hero, ...]:
        return (*self.ranks[IRAN][:1], *self.ranks[TURAN][:1])

    def behind(self) -> tuple[Hero, ...]:
        return (*self.ranks[IRAN][1:], *self.ranks[TURAN][1:])

    def leads(self) -> tuple[Lead, ...]:
        return tuple([Lead(hero, self.changes[hero.side]) for hero in self.front()])

    def hero_turn(self, played: Sequence[Hero]) -> None:
        # Sorted, so that their order says nothing of their owners.
        self.played = tuple(sorted(played, reverse=True))
        self._enlist(self.played)
        self.trace.add(events.HeroesShown(KarzarRule.SHUFFLED, self.played))
        self.cancel_ties()
        self.leads_found = True
        self.duel = self._champions_meet()
        weaker = self.behind()
        they_wait = self.witch_calls_next or (self.duel and self.duel_calls_next)
        if not they_wait:
            self.kill(weaker)
        if self.trace.watched:
            rule = (
                KarzarRule.DUEL
                if self.duel
                else KarzarRule.WAITING
                if they_wait and weaker
                else KarzarRule.LEADS
            )
            self.trace.add(events.LeadsFound(rule, self.front(), weaker))

    def cancel_ties(self) -> None:
        iran, turan = self.ranks[IRAN], self.ranks[TURAN]
        while iran and turan and iran[0].power == turan[0].power:
            champions = self._champions_meet()
            if champions and not self.leads_found:
                return
            equals = tuple(hero for hero in (*iran, *turan) if hero.power == iran[0].power)
            dying = equals if self.field.rulings["tie"] == "all_equal" else self.front()
            self.kill(dying)
            rule = (
                KarzarRule.LATE_DUEL
                if champions
                else KarzarRule.CROWDED_TIE
                if len(equals) > 2
                else KarzarRule.TIE
            )
            self.trace.add(events.LeadsTied(rule, dying, len(self.fallen)))

    def kill(self, heroes: Sequence[Hero]) -> None:
        for hero in heroes:
            self.ranks[hero.side].remove(hero)
        self.fallen += heroes
        self.field.plain += heroes

    def end(self) -> None:
        self.kill(self.behind())
        self.field.close(self.place, self.leads(), played=self.played, helpers=self.plays or ())
        if self.trace.watched:
            rule = KarzarRule.NINTH if self.place == BATTLES else KarzarRule.RESULT
            self.trace.add(events.BattleEnded(rule, self.place, self.field.arches[self.place].winner))

    def view(self) -> BattleView:
        return BattleView(
            self.place,
            {IRAN: tuple(self.ranks[IRAN]), TURAN: tuple(self.ranks[TURAN])},
            self.leads() if self.leads_found else (),
            self.leads_found,
            self.duel,
            tuple(self.fallen),
            self.plays
            and tuple([play._replace(companion=None) if play.companion else play for play in self.plays]),
            dict(self.fates),
        )

    def _champions_meet(self) -> bool:
        iran, turan = self.ranks[IRAN], self.ranks[TURAN]
        return bool(iran and turan and iran[0].champion and turan[0].champion)

    def _enlist(self, heroes: Sequence[Hero]) -> None:
        for hero in heroes:
            self.ranks[hero.side].append(hero)
        for rank in self.ranks.values():
            rank.sort(reverse=True)
