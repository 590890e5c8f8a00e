"""Arranges one step of Karzar for the templates: the arches, the field, and the ladder or the hands."""

from collections.abc import Sequence
from typing import NamedTuple

from karzar_widgets.games.karzar import events
from karzar_widgets.games.karzar.cards import LADDER, Helper, HelperKind, Hero
from karzar_widgets.games.karzar.deck import Deck
from karzar_widgets.games.karzar.view import Fate, KarzarView
from karzar_widgets.games.trace import Event, Step
from karzar_widgets.kits.karzar.arcade import ArcadeScene
from karzar_widgets.kits.karzar.effects import effect_of
from karzar_widgets.kits.karzar.field import field_of
from karzar_widgets.persian.names import short_names

# Of several cards of one name, the one whose fate matters most is shown on top.
TELLING_FATES = (Fate.WAITING, Fate.ACTED, Fate.IDLE, Fate.BURNED, Fate.CANCELLED, Fate.DISCARDED, Fate.HELD)


class Stack(NamedTuple):
    """The cards of one name on the ladder."""

    kind: HelperKind
    # A fate, or "absent".
    fate: str
    copies: int
    stars: int
    in_focus: bool


class KarzarScene(ArcadeScene):
    table = "karzar"

    def __init__(
        self, step: Step, names: Sequence[str], viewer: int | None, deck: Deck | None = None
    ) -> None:
        self.deck = deck
        self.event = step.event
        self.view: KarzarView = step.view
        self.names = names
        self.viewer = viewer
        self.arches = self.view.arches
        self.now = self.view.battle.place if self.view.battle else None
        captions = short_names(names, 8)
        self.effect = effect_of(self.event, self.view, captions)
        self.field = field_of(self.event, self.view, captions, deck)._replace(effect=self.effect)
        self.kinds = _kinds_in_focus(self.event)
        self.seats = _seats_in_focus(self.event)
        self.touched: int | None = getattr(self.event, "battle", None)

    @property
    def emblem(self) -> str:
        if self.kinds:
            return self.kinds[0]
        match self.event:
            case events.BattleEnded(winner=side) | events.BattleRejudged(winner=side):
                return side or "nothing"
            case events.SideScored(side=side) | events.BonusGiven(side=side):
                return side or "king"
            case events.HeroTurnedUp(hero=hero):
                return f"hero-{hero.side}"
            case events.KingsChosen() | events.KingsShown():
                return "throne"
            case events.MobedDeclared():
                return HelperKind.MOBED
        if self.view.battle and self.view.battle.duel:
            return "rostam"
        return "king" if self.view.sides else "hero-iran" if self.view.battle else "play"

    @property
    def shows_ladder(self) -> bool:
        battle = self.view.battle
        if not battle or isinstance(self.event, events.HeroesDrawn):
            return False
        return battle.plays is not None or not self.view.hands

    @property
    def shows_hands(self) -> bool:
        """Once every seat has cards or points to show."""
        if self.view.sides:
            return not isinstance(self.event, events.KingsShown)
        if isinstance(self.event, events.HandDealt):
            return all(hand.hero_count for hand in self.view.hands)
        return bool(self.view.hands) and not isinstance(self.event, events.KarzarBegan | events.DecksShuffled)

    @property
    def shows_camp(self) -> bool:
        """On the field, until the hands' own heading counts it."""
        return not self.shows_hands and isinstance(self.event, events.HandDealt)

    @property
    def nothings(self) -> int:
        plays = self.view.battle.plays if self.view.battle else None
        return sum(play.card.kind is HelperKind.NOTHING for play in plays or ())

    def is_counted(self, seat: int) -> bool:
        """Iran's points are told first; until its turn, a seat's zero would read as its score."""
        if isinstance(self.event, events.SideScored):
            return self.view.sides[seat] <= self.event.side
        return not isinstance(self.event, events.KingsShown)

    def heroes_at(self, index: int) -> Sequence[Hero]:
        """Of a battle that has no result yet."""
        battle = self.view.battle
        if battle and battle.place == index and battle.leads_found:
            return [lead.hero for lead in battle.leads]
        return self.view.arches[index].waiting

    def ladder(self) -> list[list[Stack]]:
        fates = self.view.battle.fates if self.view.battle else {}
        return [[self._stack(kind, fates) for kind in rung] for rung in LADDER]

    def _stack(self, kind: HelperKind, fates: dict[Helper, Fate]) -> Stack:
        cards = {card: fate for card, fate in fates.items() if card.kind is kind}
        if not cards:
            return Stack(kind, "absent", 0, 0, False)
        fate = next(fate for fate in TELLING_FATES if fate in cards.values())
        alike = [card for card in cards if cards[card] is fate]
        card = getattr(self.event, "card", None)
        if card in cards:
            fate = cards[card]
        else:
            card = alike[0]
        copies = self.event.copies if isinstance(self.event, events.DuplicatesDropped) else 0
        in_focus = kind in self.kinds
        return Stack(kind, fate, copies if copies and in_focus else len(alike), card.stars, in_focus)


def _kinds_in_focus(event: Event) -> tuple[HelperKind, ...]:
    match event:
        case events.HelperStep(card=card) | events.CompanionFreed(card=card):
            return (card.kind,)
        case events.DuplicatesDropped(kind=kind):
            return (kind,)
        case events.PairCancelled(kinds=kinds):
            return kinds
    return ()


def _seats_in_focus(event: Event) -> Sequence[int]:
    if hasattr(event, "seat"):
        return (event.seat,)
    seats: Sequence[int] = getattr(event, "seats", None) or getattr(event, "winners", ())
    return seats
