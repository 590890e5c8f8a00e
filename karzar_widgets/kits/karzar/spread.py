"""The cards on an editor's table for one battle, and which of them acts on which."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from karzar_widgets.games.karzar import events
from karzar_widgets.games.karzar.cards import IRAN, TURAN, Helper, HelperKind, Hero, Side
from karzar_widgets.games.karzar.view import Fate
from karzar_widgets.kits.karzar.battles import Fight
from karzar_widgets.kits.karzar.cells import PLANS, Grid, Join, lay_out
from karzar_widgets.kits.karzar.effects import Effect


class Cell(NamedTuple):
    # None for the empty place of a Mobed's companion.
    card: Hero | Helper | None
    # Its place in the battle's list, and how it is written there, if a tap takes it back.
    place: int | None = None
    written: str = ""
    # A hero's state, or a helper's fate.
    state: str = ""
    # "sent" (from the battle before), "companion" or "".
    origin: str = ""
    # What the helpers did to it.
    effects: Sequence[Effect] = ()
    # The battle where it lies, if it is shown only because a shot joins that battle to this one.
    away: int | None = None


class Spread:
    def __init__(self, fight: Fight, at: int) -> None:
        self.fight, self.at = fight, at
        # Each with the battle that it was fired from.
        self._shots = [
            (event, view.battle.place) for event, view in fight.steps if isinstance(event, events.ReachedBack)
        ]
        # The helpers lie between the sides, so that no line has to pass a whole row.
        self.groups = {
            IRAN: [*self._heroes(IRAN)],
            "helpers": [*self._helpers()],
            TURAN: [*self._heroes(TURAN)],
        }
        self._cells = [cell for group in self.groups.values() for cell in group]
        self.joins = [*self._joins()]

    def grids(self, has_openers: bool) -> list[Grid]:
        sizes = [len(group) for group in self.groups.values()]
        return [lay_out(plan, sizes, self.joins, has_openers) for plan in PLANS]

    def has_line_from(self, cell: Cell) -> bool:
        return any(self._cells[join.source] is cell for join in self.joins)

    def _heroes(self, side: Side) -> Iterator[Cell]:
        fight, at = self.fight, self.at

        def cell(hero: Hero, battle: int = at) -> Cell:
            return Cell(hero, state=fight.hero_state(battle, hero), effects=fight.effects_on(battle, hero))

        if (sent := fight.view.arches[at].sent) and sent.side is side:
            yield cell(sent)._replace(origin="sent")
        for place, hero in enumerate(fight.battles[at].heroes):
            if hero.side is side:
                yield cell(hero)._replace(place=place, written=str(hero))
        for shot, fired_in in self._shots:
            if fired_in == at and shot.hero.side is side:
                struck = cell(shot.hero, shot.battle)
                effects = [effect for effect in struck.effects if effect.event == shot]
                yield struck._replace(away=shot.battle, effects=effects)

    def _helpers(self) -> Iterator[Cell]:
        fight, at = self.fight, self.at

        def cell(card: Helper) -> Cell:
            return Cell(card, state=fight.fate(at, card) or "", effects=fight.effects_on(at, card))

        for place, play in enumerate(fight.battles[at].helpers):
            if play.companion:
                yield cell(play.card)
                yield cell(play.companion)._replace(place=place, written=str(play), origin="companion")
            else:
                yield cell(play.card)._replace(place=place, written=str(play))
                if play.card.kind is HelperKind.MOBED:
                    yield Cell(None, place)
        for shot, fired_in in self._shots:
            if shot.battle == at:
                yield Cell(shot.card, away=fired_in)

    def _joins(self) -> Iterator[Join]:
        cards = [cell.card for cell in self._cells]
        for target, cell in enumerate(self._cells):
            for effect in cell.effects:
                if isinstance(effect.event, events.HelperStep):
                    yield Join(effect, cards.index(effect.event.card), target)
                elif cell.state == Fate.CANCELLED:
                    # A duplicate had gone before the pair met.
                    yield Join(effect, next(self._cancelled(effect.helper)), target)

    def _cancelled(self, kind: HelperKind | None) -> Iterator[int]:
        for nth, cell in enumerate(self._cells):
            if isinstance(cell.card, Helper) and cell.card.kind is kind and cell.state == Fate.CANCELLED:
                yield nth
