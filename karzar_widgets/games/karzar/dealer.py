"""Deals Karzar from a seed, keeps the hands secret, and brings the played cards to the resolver."""

from collections.abc import Container, Generator, Sequence
from itertools import combinations
from typing import Any

from karzar_widgets.games.chance import Stream
from karzar_widgets.games.karzar import events
from karzar_widgets.games.karzar.cards import SIDES, Helper, HelperKind, Hero, PlayedHelper, Side
from karzar_widgets.games.karzar.deal_check import MOST_DEALS, check_deal
from karzar_widgets.games.karzar.deck import Deck, cards_of
from karzar_widgets.games.karzar.hands import HandViews
from karzar_widgets.games.karzar.position import BattleCards, KarzarCards, KarzarPosition
from karzar_widgets.games.karzar.resolver import KarzarResolver
from karzar_widgets.games.karzar.rules import (
    BATTLES,
    HELPERS_DEALT,
    HEROES_DEALT,
    HEROES_RETURNED,
    SWITCHES,
    KarzarRule,
)
from karzar_widgets.games.karzar.view import Arch, KarzarView
from karzar_widgets.games.match import Flow, Match, Moves, Turn
from karzar_widgets.games.refusal import Refusal

NOTHING = Helper(HelperKind.NOTHING, id=-2)
PASS = PlayedHelper(NOTHING)
# Python 3.11 is slow to look up an enum's member, and each hand is searched for this one in each battle.
MOBED = HelperKind.MOBED


class KarzarDealer(Match):
    game = "karzar"
    player_counts = range(3, 9)
    switches = SWITCHES
    takes_deck = True
    camp: list[Hero]
    undealt: list[Helper]
    kings: Moves

    @classmethod
    def checked_deck(cls, deck: Deck | None, players: int) -> Deck | None:
        if deck:
            check_deal(deck, players)
        return deck

    def _open(self) -> None:
        self.deck = cards_of(self.own_deck, len(self.seats))
        self.table = KarzarResolver(self.rulings, self.trace, self._revive)
        self.shown_kings: list[tuple[Side, ...]] = []
        self._hands = HandViews([], [], {})

    def _run(self) -> Flow:
        while not self.table.scorecard.finished:
            yield from self._set_up()
            for index in range(BATTLES):
                yield from self._fight(index)
            sides = tuple(self.kings[seat] for seat in self.seats)
            self.shown_kings.append(sides)
            self.table.score(sides)

    def _set_up(self) -> Flow:
        number = len(self.table.fields)
        self.chance = self.stream("deal", number)
        self.table.begin_karzar()
        self._gather_cards(self.chance)
        self.trace.add(events.KarzarBegan(KarzarRule.NEW_DEAL if number else KarzarRule.GOAL))
        if not number:
            self.trace.add(events.DecksShuffled(KarzarRule.DECK, len(self.camp), len(self.undealt)))
        for _ in range(MOST_DEALS):
            if self._deal():
                break
            self.table.field.arches = [Arch()] * BATTLES
            self._gather_cards(self.chance)
            self.trace.add(events.DealFailed(KarzarRule.SPARE_HEROES))
        else:
            raise Refusal("deck_never_dealt", "deck", deals=MOST_DEALS)

        self.kings = yield Turn("king", dict.fromkeys(self.seats, SIDES))
        secret = self.trace.secret
        self.trace.add(
            events.KingsChosen(KarzarRule.KINGS, tuple(secret(s, self.kings[s]) for s in self.seats))
        )

        pairs = {seat: list(combinations(self.heroes[seat], HEROES_RETURNED)) for seat in self.seats}
        returned = yield Turn("return", pairs)
        for seat in self.seats:
            for hero in returned[seat]:
                self.heroes[seat].remove(hero)
                self.camp.append(hero)
            if self.trace.watched:
                self.trace.add(
                    events.HeroesReturned(KarzarRule.RETURN_TWO, seat, secret(seat, returned[seat]))
                )
        self.camp = self.chance.shuffled(self.camp)

    def _gather_cards(self, chance: Stream) -> None:
        self.camp = chance.shuffled(self.deck.heroes)
        self.undealt = chance.shuffled(self.deck.helpers)
        self.heroes: list[list[Hero]] = [[] for _ in self.seats]
        self.helpers: list[list[Helper]] = [[] for _ in self.seats]
        self.kings = {}

    def _deal(self) -> bool:
        """Deals the hands and the morning pairs. False if the camp runs out first."""
        secret = self.trace.secret
        for seat in self.seats:
            heroes = self.heroes[seat] = [self.camp.pop() for _ in range(HEROES_DEALT)]
            helpers = self.helpers[seat] = [self.undealt.pop() for _ in range(HELPERS_DEALT)]
            if self.trace.watched:
                self.trace.add(
                    events.HandDealt(
                        KarzarRule.DEAL, seat, secret(seat, tuple(heroes)), secret(seat, tuple(helpers))
                    )
                )
        field, spares = self.table.field, []
        while not field.mornings_full:
            if not self.camp:
                return False
            hero = self.camp.pop()
            battle = field.lay(hero)
            if battle is None:
                spares.append(hero)
            if self.trace.watched:
                rule = KarzarRule.SPARE_HEROES if battle is None else KarzarRule.MORNINGS
                self.trace.add(events.HeroTurnedUp(rule, hero, battle))
        if spares:
            self.camp += spares
            self.trace.add(events.SparesReturned(KarzarRule.SPARE_HEROES, tuple(spares)))
        return True

    def _fight(self, index: int) -> Flow:
        battle = self.table.begin_battle(index)
        played = yield Turn("hero", {seat: tuple(hand) for seat, hand in enumerate(self.heroes) if hand})
        for seat, hero in played.items():
            self.heroes[seat].remove(hero)
        if self.trace.watched:
            face_down = tuple((seat, self.trace.secret(seat, played[seat])) for seat in sorted(played))
            rule = KarzarRule.HERO_TURN if len(played) == len(self.seats) else KarzarRule.NO_HERO
            self.trace.add(events.HeroesLaid(rule, face_down))
        battle.hero_turn(list(played.values()))
        if battle.is_last:
            self.table.finish_battle(battle, self._empty_helper_hands())
            return
        plays = yield from self._choose_helpers()
        self.table.finish_battle(battle, list(plays.values()))
        self._draw(plays)

    def _choose_helpers(self) -> Generator[Turn, Moves, dict[int, PlayedHelper]]:
        plays: dict[int, PlayedHelper] = {}
        holders = self._mobed_options()
        if holders:
            declared = yield Turn("mobed", holders)
            for seat in holders:
                if play := declared[seat]:
                    plays[seat] = play
                    self.helpers[seat] = [card for card in self.helpers[seat] if card not in play[:2]]
                    self.trace.add(
                        events.MobedDeclared(KarzarRule.MOBED_DECLARED, seat, bool(play.companion))
                    )
        others = self._helper_options(holders, plays)
        if others:
            chosen = yield Turn("helper", others)
            for seat, card in chosen.items():
                if card == NOTHING:
                    plays[seat] = PASS
                else:
                    plays[seat] = PlayedHelper(card)
                    self.helpers[seat].remove(card)
        return plays

    def _helper_options(
        self, holders: Container[int], declared: Container[int] = ()
    ) -> dict[int, list[Helper]]:
        return {
            seat: [NOTHING, *([card for card in hand if card.kind is not MOBED] if seat in holders else hand)]
            for seat, hand in enumerate(self.helpers)
            if seat not in declared
        }

    @property
    def question(self) -> Turn | None:
        """Asking only a Mobed's holders would give them away, so all are asked for a Mobed or a helper.

        If nobody declares, the answers stand. If someone does, the others choose again, knowing it.
        """
        if not self.turn or self.turn.kind != "mobed":
            return self.turn
        holders = self.turn.options
        helpers = self._helper_options(holders)
        return Turn("helper", {seat: [*holders.get(seat, ())[1:], *helpers[seat]] for seat in self.seats})

    @property
    def question_stands(self) -> bool:
        # Only a `mobed` turn has `None` for a move.
        return bool(self.moves) and all(move is None for move in self.moves[-1].values())

    def accept(self, answers: Moves) -> None:
        if not self.turn or self.turn.kind != "mobed":
            super().accept(answers)
            return
        # A holder who answers with a helper keeps the Mobed in hand.
        self.play({s: answers[s] if answers[s] in own else None for s, own in self.turn.options.items()})
        if self.question_stands:
            self.play(answers)

    def turns_for(self, seat: int) -> dict[str, Sequence[Any]]:
        if not self.turn or self.turn.kind != "mobed":
            return super().turns_for(seat)
        holders = self.turn.options
        own = super().turns_for(seat) if seat in holders else {}
        return own | {"helper": self._helper_options(holders)[seat]}

    def _mobed_options(self) -> dict[int, list[PlayedHelper | None]]:
        """For each seat that holds one. `None` keeps it in hand."""
        options: dict[int, list[PlayedHelper | None]] = {}
        for seat, hand in enumerate(self.helpers):
            for card in hand:
                if card.kind is MOBED:
                    plays = [
                        PlayedHelper(card, companion, seat)
                        for companion in (None, *hand)
                        if companion != card
                    ]
                    options.setdefault(seat, [None]).extend(plays)
        return options

    def _empty_helper_hands(self) -> list[PlayedHelper]:
        hands, self.helpers = self.helpers, [[] for _ in self.seats]
        return [
            PlayedHelper(card, owner=seat if card.kind is MOBED else None)
            for seat, hand in enumerate(hands)
            for card in hand
        ]

    def _draw(self, plays: dict[int, PlayedHelper]) -> None:
        drawers = self.seats if len(self.camp) >= len(self.seats) else ()
        for seat in drawers:
            self.heroes[seat].append(self.camp.pop())
        if self.trace.watched:
            drawn = tuple(self.trace.secret(seat, self.heroes[seat][-1]) for seat in drawers)
            nothing_owners = tuple(seat for seat in self.seats if plays[seat] is PASS)
            self.trace.add(
                events.HeroesDrawn(KarzarRule.DRAW if drawn else KarzarRule.SHORT_CAMP, drawn, nothing_owners)
            )

    def _revive(self, owner: int, pile: list[Any]) -> Hero | Helper | None:
        card: Hero | Helper = pile.pop(self.chance.below(len(pile)))
        if isinstance(card, Hero):
            self.heroes[owner].append(card)
        else:
            self.helpers[owner].append(card)
        return self.trace.secret(owner, card)

    def view(self, viewer: int | None) -> KarzarView:
        if not self._hands.are(self.heroes, self.helpers, self.kings):
            self._hands = HandViews(self.heroes, self.helpers, self.kings)
        return self.table.view(self._hands.seen_by(viewer), len(self.camp))

    def result(self) -> dict[str, Any]:
        result = self.table.result()
        # A karzar enters the log with its first battle.
        return result | {"karzars": [karzar for karzar in result["karzars"] if karzar["battles"]]}

    def _position(self) -> KarzarPosition:
        karzars = []
        for field, kings in zip(self.table.fields, [*self.shown_kings, ()], strict=False):
            fought = [arch for arch in field.arches[:BATTLES] if arch.fought]
            if battles := tuple(BattleCards(arch.laid + arch.played, arch.helpers) for arch in fought):
                karzars.append(KarzarCards(battles, kings))
        return KarzarPosition(karzars=tuple(karzars))
