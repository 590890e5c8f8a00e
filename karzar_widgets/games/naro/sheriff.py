"""The resolver of the sheriff rules. Its methods are a round's stages, in order."""

from collections.abc import Sequence
from typing import cast

from karzar_widgets.games.naro import events
from karzar_widgets.games.naro.cards import BLANK, BULLET, MONEY, Loot
from karzar_widgets.games.naro.parts import FinalCount, RoundCards, Start
from karzar_widgets.games.naro.resolver import NaroResolver, Player
from karzar_widgets.games.naro.rules import ROLE_BONUS, SURVIVORS_THAT_END_IT, SheriffRule
from karzar_widgets.games.refusal import Refusal
from karzar_widgets.games.scores import GameEnded
from karzar_widgets.games.switches import Rulings
from karzar_widgets.games.trace import Trace


class SheriffResolver(NaroResolver):
    sources = ("money", "role")

    def __init__(self, players: int, rulings: Rulings, trace: Trace) -> None:
        self.target = cast(int | None, rulings["target"])
        super().__init__(players, trace, len(MONEY), cast(int, rulings["deadly_wounds"]), self.target)
        self.guns_to_flee = 1 if rulings["lone_shot"] == "choice" else 2
        # For each dead seat, those who shot it last, clockwise from that round's sheriff.
        self.killers: dict[int, list[int]] = {}
        self.anyone_picks = False
        # The shooters of each seat that is aimed at in this round.
        self.guns: dict[int, tuple[int, ...]] = {}

    def worth(self, player: Player) -> tuple[int, ...]:
        money = 0
        for card in player.loot if player.alive else ():
            money += card.value
        return money, player.bonus

    def due(self) -> int:
        return min(len(self.living), self.deck)

    def _resume_deck(self, start: Start) -> None:
        self.deck, self.anyone_picks = self.deck if start.deck is None else start.deck, True

    def shoot_out(self, played: RoundCards) -> None:
        self.turn_up(played.turned_up)
        self.aim(played.aims)
        self.shoot(played.hiding)

    def turn_up(self, money: Sequence[Loot]) -> None:
        left_over = len(self.centre)
        self._begin_round(money, "money")
        if self.trace.watched:
            rule = SheriffRule.MONEY if len(money) == len(self.players) else SheriffRule.LESS_MONEY
            self.trace.add(events.LootShown(rule, tuple(money), left_over))

    def aim(self, aims: Sequence[int | None]) -> None:
        if self.trace.watched:
            self.trace.add(events.CountedDown(SheriffRule.COUNTDOWN))
        self._take_aim(aims)
        self.guns = {}
        for seat in self.living:
            target = aims[seat]
            self.players[seat].show(BLANK if target is None else BULLET)
            if target is not None:
                self.guns[target] = (*self.shooters_at(target), seat)
        self._announce_aims(SheriffRule.AIM)

    def shooters_at(self, target: int) -> tuple[int, ...]:
        return self.guns.get(target, ())

    def may_flee(self, seat: int) -> bool:
        return len(self.shooters_at(seat)) >= self.guns_to_flee

    def shoot(self, fleeing: Sequence[int]) -> None:
        self._check_hiders(fleeing, "flee")
        for place, seat in enumerate(fleeing):
            if not self.may_flee(seat):
                raise Refusal("may_not_flee", "flee", place, seat=seat, guns=len(self.shooters_at(seat)))
        order = self.clockwise(self.chief, self.living)
        for seat in order:
            if shooters := self.shooters_at(seat):
                self._face(seat, shooters, flees=seat in fleeing)
        present = [seat for seat in order if self.players[seat].alive and seat not in fleeing]
        self.pickers = present[: len(self.centre)]
        self.anyone_picks = bool(self.pickers)
        self._begin_sharing(self.pickers, SheriffRule.PICK)

    def _face(self, seat: int, shooters: tuple[int, ...], flees: bool) -> None:
        player = self.players[seat]
        if flees:
            player.hiding = True
        else:
            player.wounds += 1
            player.hit = True
        if self.trace.watched:
            rule = SheriffRule.WOUND_OR_FLEE if len(shooters) > 1 else SheriffRule.LONE_SHOT
            self.trace.add(
                events.Fled(rule, seat, shooters)
                if flees
                else events.Wounded(rule, seat, shooters, by_choice=self.may_flee(seat))
            )
        self._kill_if_due(seat, SheriffRule.DEATH)
        if not player.alive:
            self.killers[seat] = self.clockwise(self.chief, shooters)

    def pick(self, card: Loot) -> None:
        self._take(card, SheriffRule.PICK)

    def stop(self) -> events.PlayStopped | None:
        living = self.living
        if len(living) <= SURVIVORS_THAT_END_IT:
            return events.PlayStopped(SheriffRule.LAST_TWO, living)
        if rich := [seat for seat in living if self.target is not None and self.total(seat) >= self.target]:
            return events.PlayStopped(SheriffRule.TARGET, tuple(rich))
        if not self.deck and not (self.centre and self.anyone_picks):
            return events.PlayStopped(SheriffRule.MONEY_GONE, ())
        return None

    def end_round(self, boss: int | None = None) -> None:
        self._clear_round()
        if why := self.stop():
            self.finish(why, boss)
            if boss is not None and self._lacks_killer(boss):
                raise Refusal("start_killer_unknown", seat=boss)
            return
        before, self.chief = self.chief, self._next_living(self.chief)
        if self.trace.watched:
            self.trace.add(events.ChiefChanged(SheriffRule.BADGE, before, self.chief))
        self._post_standings(SheriffRule.LONG_GAME if self.target is None else SheriffRule.TARGET)

    def count(self, count: FinalCount, boss: int | None) -> None:
        began, killer = self._lay_out(count, "money", SheriffRule.GOAL), count.killer
        if killer is not None:
            self.check_seat(killer, "killer")
            if boss is None or self.players[boss].alive or killer == boss:
                raise Refusal("count_no_killer", "killer")
            if self.killers.setdefault(boss, [killer])[0] != killer:
                raise Refusal("count_other_killer", "killer", seat=self.killers[boss][0])
        elif boss is not None and self._lacks_killer(boss):
            raise Refusal("count_killer_unknown", "killer")
        self.finish(began, boss)

    def _lacks_killer(self, seat: int) -> bool:
        """Whether this seat died in a round that nobody has told."""
        return not self.players[seat].alive and seat not in self.killers

    def finish(self, why: events.PlayStopped | events.Counted, boss: int | None) -> None:
        self.finished = True
        self.trace.add(why)
        self.boss = boss
        self.trace.add(events.RolesShown(SheriffRule.ROLES, boss))
        if boss is not None:
            self._pay_role_bonus(boss)
        self._post_scores()
        self.winners = () if boss is None else self._richest()
        if self.trace.watched:
            won = SheriffRule.WINNER if len(self.winners) == 1 else SheriffRule.SHARED_WIN
            rule = SheriffRule.ROLES if boss is None else won
            self.trace.add(GameEnded(rule, self.winners, max(self.board.totals)))

    def _pay_role_bonus(self, boss: int) -> None:
        seat, rule = boss, SheriffRule.BOSS_BONUS
        killers = self.killers.get(boss, [])
        if killers:
            seat = killers[0]
            rule = (
                SheriffRule.KILLER_BONUS
                if len(killers) == 1 and self.players[seat].alive
                else SheriffRule.WHICH_KILLER
            )
        player = self.players[seat]
        player.bonus = ROLE_BONUS if player.alive else 0
        self.trace.add(events.BonusGiven(rule, (seat,), player.bonus, len(killers)))
