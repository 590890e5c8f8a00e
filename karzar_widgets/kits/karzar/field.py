"""What lies on Karzar's painted field at one step: two leads face to face, or rows of small cards."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from karzar_widgets.games.karzar import events
from karzar_widgets.games.karzar.cards import SIDES, Helper, Hero, Side
from karzar_widgets.games.karzar.deck import Deck, stand_in_deck
from karzar_widgets.games.karzar.rules import HELPERS_DEALT, HEROES_DEALT, HEROES_RETURNED, KarzarRule
from karzar_widgets.games.karzar.view import KarzarView, Lead
from karzar_widgets.games.trace import Event
from karzar_widgets.kits.karzar.effects import Effect


class Piece(NamedTuple):
    """A small card. A side stands for its king, and None for a card that lies face down."""

    card: Hero | Helper | Side | None
    # "dead", "sent", "waiting", "secret" (face down, but known to the viewer), "won" or "".
    state: str = ""
    caption: str = ""

    @property
    def shape(self) -> str:
        return "back" if self.card is None else type(self.card).__name__.lower()


class LeadSlot(NamedTuple):
    side: Side
    lead: Lead | None
    state: str = ""
    others: tuple[Piece, ...] = ()


class PaintedField(NamedTuple):
    slots: Sequence[LeadSlot] = ()
    rows: Sequence[Sequence[Piece]] = ()
    # Set when the field shows another battle than the one being fought.
    battle: int | None = None
    effect: Effect | None = None
    is_duel: bool = False


def champions_face_to_face(deck: Deck | None = None) -> PaintedField:
    """Or a side's strongest, in a deck that lacks its champion."""
    heroes = sorted((deck or stand_in_deck()).heroes, key=lambda hero: (hero.champion, hero.power))
    return _face_to_face(map(Lead, heroes))


def field_of(event: Event, view: KarzarView, names: Sequence[str], deck: Deck | None = None) -> PaintedField:
    def owned(cards: Iterable[tuple[int, Hero | Side | None]], state: str = "secret") -> PaintedField:
        return PaintedField(rows=in_rows([Piece(card, state, names[seat]) for seat, card in cards]))

    match event:
        case events.DecksShuffled():
            return _samples(deck or stand_in_deck())
        case events.HandDealt(heroes=heroes, helpers=helpers):
            return PaintedField(rows=[_or_backs(heroes, HEROES_DEALT), _or_backs(helpers, HELPERS_DEALT)])
        case events.HeroTurnedUp(hero=hero, battle=None):
            return PaintedField(rows=[[Piece(hero)]])
        case events.HeroTurnedUp(battle=int(battle)):
            return _face_to_face(map(Lead, view.arches[battle].laid))._replace(battle=battle)
        case events.SparesReturned(heroes=heroes):
            return PaintedField(rows=in_rows([Piece(hero) for hero in heroes]))
        case events.KingsChosen(sides=sides):
            return owned(enumerate(sides))
        case events.HeroesReturned(heroes=heroes):
            return PaintedField(rows=[_or_backs(heroes, HEROES_RETURNED)])
        case events.HeroesLaid(cards=cards):
            return owned(cards)
        case events.HeroesDrawn(cards=cards) if cards:
            return owned(enumerate(cards))
        case events.MobedDrew(drawn=drawn):
            return PaintedField(rows=[[Piece(drawn, "secret")]])
        case events.ReachedBack(battle=battle, hero=victim):
            leads = (*view.arches[battle].leads, Lead(victim))
            return _face_to_face(leads, {victim: "dead"})._replace(battle=battle)
        case events.BattleRejudged(battle=battle, winner=winner):
            leads = view.arches[battle].leads
            return _face_to_face(leads, _winner(leads, winner))._replace(battle=battle)
    if view.sides:
        return owned(enumerate(view.sides), state="")
    return _battle(event, view) if view.battle else champions_face_to_face(deck)


def in_rows(pieces: Sequence[Piece]) -> list[Sequence[Piece]]:
    half = len(pieces) if len(pieces) <= 5 else (len(pieces) + 1) // 2
    return [row for row in (pieces[:half], pieces[half:]) if row]


def _samples(deck: Deck) -> PaintedField:
    """A few of each side's heroes, from the strongest down, whatever has been dealt."""
    ranks = [sorted((hero for hero in deck.heroes if hero.side is side), reverse=True) for side in SIDES]
    return PaintedField(rows=[[Piece(hero) for hero in rank[:: len(rank) // 4 + 1]] for rank in ranks])


def _battle(event: Event, view: KarzarView) -> PaintedField:
    battle = view.battle
    assert battle
    dying = event.heroes if isinstance(event, events.LeadsTied | events.AllSlain | events.DuelFailed) else ()
    if isinstance(event, events.HeroesShown | events.LeadsTied) or (
        isinstance(event, events.LeadsFound) and len(battle.leads) == 0 and battle.fallen
    ):
        shown = [Piece(hero, "dead") for hero in dying or battle.fallen]
        shown += [Piece(hero) for rank in battle.ranks.values() for hero in rank]
        return PaintedField(rows=[_of_side(shown, side) for side in SIDES])

    leads = battle.leads or tuple(Lead(rank[0]) for rank in battle.ranks.values() if rank)
    states = dict.fromkeys(dying, "dead")
    if isinstance(event, events.HeroSent):
        states[event.hero] = "sent"
    # Whoever leaves in this very step is still shown in his place.
    leads += tuple(Lead(hero) for hero in sorted(states))
    if isinstance(event, events.BattleEnded):
        states = _winner(leads, event.winner)
    others = [
        Piece(hero, "waiting") for rank in battle.ranks.values() for hero in rank if hero not in states
    ] + [Piece(hero, "dead") for hero in battle.fallen]
    field = _face_to_face(leads, states, others)._replace(is_duel=battle.duel)
    return (
        field._replace(battle=battle.place) if event.rule == KarzarRule.NINTH and not battle.plays else field
    )


def _face_to_face(
    leads: Iterable[Lead], states: dict[Hero, str] | None = None, others: Sequence[Piece] = ()
) -> PaintedField:
    """Of several leads of one side, the last is shown."""
    by_side = {lead.hero.side: lead for lead in leads}
    slots = []
    for side in SIDES:
        lead = by_side.get(side)
        beside = tuple(piece for piece in _of_side(others, side) if not lead or piece.card != lead.hero)
        slots.append(LeadSlot(side, lead, (states or {}).get(lead.hero, "") if lead else "", beside))
    return PaintedField(slots)


def _winner(leads: Iterable[Lead], winner: Side | None) -> dict[Hero, str]:
    return {lead.hero: "won" for lead in leads if lead.hero.side is winner}


def _of_side(pieces: Iterable[Piece], side: Side) -> list[Piece]:
    return [piece for piece in pieces if isinstance(piece.card, Hero) and piece.card.side is side]


def _or_backs(cards: Sequence[Hero | Helper] | None, count: int) -> list[Piece]:
    return [Piece(card) for card in cards] if cards else [Piece(None)] * count
