"""What a helper does now, by asking the resolver, against what it may do if it is kept.

Both are in margin: 1 for a battle that this side wins, -1 for one that it loses.
"""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from karzar_widgets.bots.expert.karzar_heroes import Forecast
from karzar_widgets.bots.expert.karzar_reading import just_played, signed, unseen_helpers
from karzar_widgets.games.chance import Stream
from karzar_widgets.games.karzar.cards import FAVOURS, Helper, HelperKind, PlayedHelper, Side
from karzar_widgets.games.karzar.resolver import KarzarResolver
from karzar_widgets.games.karzar.rules import BATTLES
from karzar_widgets.games.karzar.view import KarzarView
from karzar_widgets.games.switches import Rulings
from karzar_widgets.games.trace import Untraced

IMAGINED_TURNS = 24
# The chance that a player with one helper plays it in a given battle.
EAGERNESS = 0.22
LEAN = 0.5
# Later helpers undo some of what a hero achieves.
HERO_EFFECT = 0.7


class HelperProspect(NamedTuple):
    # Equally likely gains from playing the card in some later battle.
    gains: tuple[float, ...]
    # The gain when the last battle forces it out.
    forced: float


REACH = HelperProspect((0, 0.1, 0.3, 1, 1.4), 0.3)
WEAKEN = HelperProspect((0, 0, 0.05, 0.1, 0.6), 0.08)
PROSPECTS = {
    HelperKind.AKVAN: HelperProspect((-0.2, -0.05, 0, 0.05, 0.25), 0),
    HelperKind.MOBED: HelperProspect((0.05,), 0),
    HelperKind.WITCH: HelperProspect((-1, -0.7, -0.2, 0.4, 1), -0.05),
    HelperKind.DRAGON: HelperProspect((-0.8, -0.7, -0.3, 0.6, 0.8), -0.1),
    HelperKind.ZAL: REACH,
    HelperKind.RAMESHGAR: REACH,
    HelperKind.SIMORGH: WEAKEN,
    HelperKind.BAZUR: WEAKEN,
}


@cache
def worth_keeping(kind: HelperKind, side: Side, place: int) -> float:
    """A card's gain if it is held through battle `place` and then played at the best moment."""
    if kind not in PROSPECTS:
        return 0
    gains, forced = PROSPECTS[kind]
    sign = 1 if FAVOURS.get(kind, side) is side else -1
    if place >= BATTLES - 2:
        return sign * forced
    later = worth_keeping(kind, side, place + 1)
    return sum(max(sign * gain, later) for gain in gains) / len(gains)


class Lookahead:
    """Fights the present battle again with imagined helpers from the other seats."""

    def __init__(self, view: KarzarView, seat: int, rulings: Rulings, forecast: Forecast) -> None:
        assert view.battle
        self.view, self.seat, self.place, self.forecast = view, seat, view.battle.place, forecast
        self.heroes = just_played(view)
        self.table = KarzarResolver(rulings, Untraced())
        self.margins: dict[frozenset[PlayedHelper], float] = {}

    def gains(
        self, plays: Sequence[PlayedHelper], iran_chances: dict[int, float], chance: Stream
    ) -> dict[PlayedHelper, float]:
        """How much better each play does than playing nothing."""
        turns = self._imagine(iran_chances, chance)
        return {
            play: sum(self._margin(turn | {play}) - self._margin(turn) for turn in turns) / len(turns)
            for play in plays
        }

    def gain_alone(self, play: PlayedHelper) -> float:
        """The change in battles already fought and this one, if nobody else plays a helper."""
        return self._fight(frozenset({play})) - self._fight(frozenset())

    def _imagine(self, iran_chances: dict[int, float], chance: Stream) -> list[frozenset[PlayedHelper]]:
        unseen = unseen_helpers(self.view, self.seat, self.forecast.cards)
        # Copies of a card act alike, so one stands for all and turns repeat more often.
        plays = {card.kind: PlayedHelper(Helper(card.kind, id=-1)) for card in unseen}
        turns = []
        for _ in range(IMAGINED_TURNS):
            turn = set()
            for other, iran in iran_chances.items():
                for _ in range(self.view.hands[other].helper_count if unseen else 0):
                    kind = chance.pick(unseen).kind
                    tilt = signed(FAVOURS[kind]) * (2 * iran - 1) if kind in FAVOURS else 0
                    if chance.fraction() < EAGERNESS * (1 + LEAN * tilt):
                        turn.add(plays[kind])
                        break
            turns.append(frozenset(turn))
        return turns

    def _margin(self, plays: frozenset[PlayedHelper]) -> float:
        if plays not in self.margins:
            margin = float(self._fight(plays))
            if sent := self.table.field.arches[self.place + 1].sent:
                margin += HERO_EFFECT * (self.forecast.margin(sent, 1) - self.forecast.without_me(1))
            self.margins[plays] = margin
        return self.margins[plays]

    def _fight(self, plays: frozenset[PlayedHelper]) -> int:
        self.table.begin_karzar(self.view.arches)
        self.table.fight(self.place, self.heroes, list(plays))
        won, side = self.table.field.won(), self.forecast.side
        return won[side] - won[side.other]
