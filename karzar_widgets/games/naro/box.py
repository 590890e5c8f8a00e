"""The resolver of the box rules. Its methods are a round's stages, in order."""

from collections.abc import Callable, Sequence
from itertools import chain

from karzar_widgets.games.naro import events
from karzar_widgets.games.naro.cards import BOX_HAND, LOOT, PAINTINGS_WORTH, TOKEN, Loot, LootKind, Shot
from karzar_widgets.games.naro.parts import Cards, FinalCount, RoundCards, Start
from karzar_widgets.games.naro.resolver import NaroResolver, Player
from karzar_widgets.games.naro.rules import (
    BOX_DEADLY_WOUNDS,
    BOX_ROUNDS,
    DIAMOND_BONUS,
    LOOT_A_ROUND,
    BoxRule,
)
from karzar_widgets.games.refusal import Refusal
from karzar_widgets.games.scores import GameEnded, best
from karzar_widgets.games.trace import Trace

PAINTINGS = len(PAINTINGS_WORTH) - 1
BANGS_DEALT = BOX_HAND.count(Shot.BANG)
# Python 3.11 is slow to look up an enum's member, and every view counts all the loot by these.
BILL, DIAMOND, PAINTING = LootKind.BILL, LootKind.DIAMOND, LootKind.PAINTING


def held(player: Player, kind: LootKind) -> int:
    return [card.kind for card in player.loot].count(kind)


class BoxResolver(NaroResolver):
    has_godfather = True
    sources = ("bills", "diamonds", "paintings", "most_diamonds")

    def __init__(
        self, players: int, trace: Trace, reload: Callable[[int], str] = lambda _: "unknown"
    ) -> None:
        """`reload` applies a clip to a seat's hand, and names the outcome."""
        super().__init__(players, trace, len(LOOT), BOX_DEADLY_WOUNDS, goal=None)
        self.reload = reload
        self.paintings_seen = 0
        self.bangs_played = [0] * players
        self.heir: int | None = None

    def worth(self, player: Player) -> tuple[int, ...]:
        bills = diamonds = paintings = 0
        for card in player.loot if player.alive else ():
            if card.kind is BILL:
                bills += card.value
            elif card.kind is DIAMOND:
                diamonds += card.value
            elif card.kind is PAINTING:
                paintings += 1
        return bills, diamonds, PAINTINGS_WORTH[paintings], player.bonus

    def due(self) -> int:
        return LOOT_A_ROUND

    def added(self) -> Cards:
        return () if TOKEN in self.centre else (TOKEN,)

    def _resume_deck(self, start: Start) -> None:
        self.round = start.rounds_played
        self.deck -= self.round * LOOT_A_ROUND
        for card in chain(start.left, *start.held):
            self._see(card, "held")

    def _see(self, card: Loot, *path: str | int) -> None:
        self.paintings_seen += card.kind is PAINTING
        if self.paintings_seen > PAINTINGS:
            raise Refusal("too_many_paintings", *path, most=PAINTINGS)

    def shoot_out(self, played: RoundCards) -> None:
        self.turn_up(played.turned_up)
        self.aim(played.aims)
        if played.order:
            self.redirect(*played.order)
        self.duck(played.hiding)
        self.shoot(played.shots)

    def turn_up(self, loot: Sequence[Loot]) -> None:
        left_over = sum(card != TOKEN for card in self.centre)
        self._begin_round(loot, "loot")
        for place, card in enumerate(loot):
            self._see(card, "loot", place)
        self.centre += self.added()
        self.heir = None
        self.trace.add(events.LootShown(BoxRule.LOOT, tuple(loot), left_over))

    def aim(self, aims: Sequence[int | None]) -> None:
        self.trace.add(events.CountedDown(BoxRule.AIM))
        self._take_aim(aims)
        self._announce_aims(
            BoxRule.TOO_SLOW if any(aims[seat] is None for seat in self.living) else BoxRule.AIM
        )

    def may_be_ordered(self) -> list[int]:
        living = self.living
        return [seat for seat in living if seat != self.chief] if len(living) > 2 else []

    def redirect(self, seat: int, target: int) -> None:
        player = self.players[seat]
        assert player.aim is not None, "only a log has players who were too slow, and it has no orders"
        before, player.aim = player.aim, target
        self.trace.add(events.Ordered(BoxRule.ORDER, seat, before, target))

    def duck(self, seats: Sequence[int]) -> None:
        self._check_hiders(seats, "duck")
        for seat in seats:
            self.players[seat].hiding = True
        self.trace.add(events.Ducked(BoxRule.DUCK, tuple(sorted(seats))))

    def fires(self, seat: int) -> bool:
        """Whether this seat's card is shown and acts; otherwise it is discarded unseen."""
        player = self.players[seat]
        return not (player.hiding or player.aim is None or self.players[player.aim].hiding)

    def shoot(self, cards: Sequence[Shot | None]) -> None:
        self._check_cards(cards)
        living = self.living
        if unseen := tuple(seat for seat in living if not self.fires(seat)):
            self.trace.add(events.CardsUnseen(BoxRule.UNSEEN, unseen))
        shown: dict[Shot, list[int]] = {Shot.BANG: [], Shot.CLICK: []}
        for seat, card in enumerate(cards):
            if card and seat not in unseen:
                self.players[seat].show(card)
                shown[card].append(seat)
        if len(unseen) < len(living):
            self.trace.add(
                events.CardsShown(BoxRule.REVEAL, tuple(shown[Shot.BANG]), tuple(shown[Shot.CLICK]))
            )
        standing = []
        struck = {self.players[shooter].aim for shooter in shown[Shot.BANG]}
        for seat in self.clockwise(self.chief, living):
            player = self.players[seat]
            if seat in struck:
                shooters = tuple(shooter for shooter in shown[Shot.BANG] if self.players[shooter].aim == seat)
                player.wounds += len(shooters)
                player.hit = True
                self.trace.add(events.Wounded(BoxRule.WOUND, seat, shooters))
                self._kill_if_due(seat, BoxRule.DEATH)
            elif not player.hiding:
                standing.append(seat)
        self.pickers = (
            [standing[turn % len(standing)] for turn in range(len(self.centre))] if standing else []
        )
        self._begin_sharing(standing, BoxRule.SHARE if standing else BoxRule.NOBODY_STANDS)

    def _check_cards(self, cards: Sequence[Shot | None]) -> None:
        self.check_one_a_seat(cards, "cards")
        for seat, card in enumerate(cards):
            if card is None and self.fires(seat):
                raise Refusal("card_was_shown", "cards", seat, seat=seat)
            if card is Shot.BANG:
                self.bangs_played[seat] += 1
                most = BANGS_DEALT + held(self.players[seat], LootKind.CLIP)
                if self.bangs_played[seat] > most:
                    raise Refusal("too_many_bangs", "cards", seat, seat=seat, most=most)

    def pick(self, card: Loot) -> None:
        seat = self._take(card, BoxRule.TOKEN if card == TOKEN else BoxRule.SHARE)
        player = self.players[seat]
        if card.kind is LootKind.TOKEN:
            self.heir = seat
        elif card.kind is LootKind.AID:
            healed, player.wounds = player.wounds, 0
            self.trace.add(events.Healed(BoxRule.AID, seat, healed))
        elif card.kind is LootKind.CLIP:
            self.trace.add(events.ClipUsed(BoxRule.CLIP, seat, self.reload(seat)))

    def stop(self) -> events.PlayStopped | None:
        living = self.living
        if len(living) > 1 and self.round < BOX_ROUNDS:
            return None
        return events.PlayStopped(BoxRule.GOAL if self.round == BOX_ROUNDS else BoxRule.LAST_ONE, living)

    def end_round(self, boss: int | None = None) -> None:
        self._clear_round()
        if why := self.stop():
            self.finish(why)
            return
        before = self.chief
        if self.heir is not None:
            self.chief = self.heir
        elif not self.players[before].alive:
            self.chief = self._next_living(before)
        if self.chief != before:
            rule = BoxRule.SUCCESSION if self.heir is None else BoxRule.TOKEN
            self.trace.add(events.ChiefChanged(rule, before, self.chief))
        self._post_standings(BoxRule.GOAL)

    def count(self, count: FinalCount, boss: int | None) -> None:
        if sum(card.kind is PAINTING for each in count.holdings if each for card in each.loot) > PAINTINGS:
            raise Refusal("count_paintings", "paintings", most=PAINTINGS)
        self.finish(self._lay_out(count, "bills", BoxRule.GOAL))

    def finish(self, why: events.PlayStopped | events.Counted) -> None:
        self.finished = True
        self.trace.add(why)
        living = self.living
        for seat in living:
            if count := held(self.players[seat], PAINTING):
                self.trace.add(
                    events.PaintingsCounted(BoxRule.PAINTINGS, seat, count, PAINTINGS_WORTH[count])
                )
        diamonds = [held(player, DIAMOND) for player in self.players]
        collectors = best((seat for seat in living if diamonds[seat]), diamonds)
        amount = DIAMOND_BONUS if len(collectors) == 1 else 0
        for seat in collectors:
            self.players[seat].bonus = amount
        most = diamonds[collectors[0]] if collectors else 0
        self.trace.add(events.BonusGiven(BoxRule.DIAMONDS, collectors, amount, most))
        self._post_scores()
        richest = self._richest()
        self.winners = best(richest, [player.wounds for player in self.players])
        rule = (
            BoxRule.SHARED_WIN
            if len(self.winners) != 1
            else BoxRule.TIE_BREAK
            if len(richest) > 1
            else BoxRule.WINNER
        )
        self.trace.add(GameEnded(rule, self.winners, max(self.board.totals)))
