"""Arranges one step of Naro for the templates: the seats, the arrows and the centre."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from karzar_widgets.games.naro import events
from karzar_widgets.games.naro.cards import TOKEN, Loot, LootKind, Shot
from karzar_widgets.games.naro.rules import BoxRule, SheriffRule
from karzar_widgets.games.naro.view import NaroView
from karzar_widgets.games.trace import Event, Step
from karzar_widgets.kits.naro.arrows import Arrow, clearest, routes
from karzar_widgets.kits.naro.seating import (
    FULL_TABLE,
    ROOMS,
    FloorPlan,
    gun_size,
    holster,
    seat_point,
    with_low_plates,
)
from karzar_widgets.kits.naro.shootout import Gun, gun_of, movers, told_of
from karzar_widgets.persian.names import FACES

CARDS_THAT_FIT = 9
# The colour behind each of the FACES, which that seat's line of fire has too.
TINTS = ("#E3B23C", "#E79A9A", "#C4E6F4", "#B9A5DC", "#8FCF9A", "#F5B27A", "#7FD3C4", "#F3E27A")
# The events during which every living seat has a card in front of it.
CARDS_DOWN = ("CountedDown", "Aimed", "Ordered", "Ducked")
BEFORE_AIMING = (events.LootShown, events.CardsLaid, events.CountedDown)
COUNTED: dict[str, LootKind] = {BoxRule.PAINTINGS: LootKind.PAINTING, BoxRule.DIAMONDS: LootKind.DIAMOND}


class Aim(NamedTuple):
    shooter: int
    target: int
    # "threat" (it is what this step is about), "mine", "void", "spent" (it hit in an earlier step) or "".
    state: str
    gun: Gun | None
    # It recedes, so that the lines that matter now stand out.
    is_faint: bool


class NaroScene:
    table = "naro"
    rooms = ROOMS
    tints = TINTS
    # Only an editor shows a round's deaths while the seats still aim.
    killed: Sequence[int] = ()

    def __init__(self, step: Step, names: Sequence[str], viewer: int | None) -> None:
        self.event = step.event
        self.view: NaroView = step.view
        self.names = names
        self.viewer = viewer
        self.is_sheriff = isinstance(self.event.rule, SheriffRule)
        self.happening = type(self.event).__name__
        self.movers = movers(self.event)
        self.is_full = len(names) >= FULL_TABLE

    @property
    def seats(self) -> Sequence[int]:
        """The seats that this step is about."""
        if isinstance(self.event, events.Ordered):
            return (self.view.chief, self.event.seat)
        for field in ("seat", "boss"):
            if (seat := getattr(self.event, field, None)) is not None:
                return (seat,)
        if isinstance(self.event, events.CountedDown):
            return (self.view.chief,)
        seats: Sequence[int] = getattr(self.event, "seats", ())
        return seats

    @property
    def shows_chief(self) -> bool:
        return not isinstance(self.event, events.GameBegan | events.KitsDealt | events.RolesDealt)

    @property
    def shows_wounds(self) -> bool:
        """From the first time that guns are raised."""
        is_early = self.view.round == 0 or (self.view.round == 1 and isinstance(self.event, BEFORE_AIMING))
        return self.view.finished or not is_early or any(seat.wounds for seat in self.view.seats)

    @staticmethod
    def face(seat: int) -> str:
        return f"player-{FACES[seat]}"

    def spot(self, seat: int) -> str:
        """The seat's place in each room, as CSS variables."""
        points = ((room, seat_point(room, self._place(seat), len(self.names))) for room in ROOMS)
        return ";".join(
            f"--{room.name}-x:{at.real / room.width:.1%};--{room.name}-y:{at.imag / room.height:.1%}"
            for room, at in points
        )

    def sits_left(self, seat: int) -> bool:
        return 0 < self._place(seat) < len(self.names) / 2

    def sits_nearest(self, seat: int) -> bool:
        return self._place(seat) == 0

    def sits_at_an_end(self, seat: int) -> bool:
        """Near the top or the bottom of the table."""
        return abs(self._place(seat) / len(self.names) % 0.5 - 0.25) > 0.14

    def aims(self) -> list[Aim]:
        """The faint ones first, to lie under the rest."""
        targets = {at: seat.aim for at, seat in enumerate(self.view.seats) if seat.aim is not None}
        clear = set(told_of(self.event, self.view))
        # Until the ducking, a player must see who aims at them.
        is_asked = type(self.event) is Event and self.event.rule in (BoxRule.DUCK, SheriffRule.WOUND_OR_FLEE)
        if is_asked or isinstance(self.event, events.Aimed | events.Ordered | events.NoOrder):
            clear |= {at for at, target in targets.items() if self.viewer in (at, target)}
        aims = (
            Aim(
                at,
                target,
                self._aim_state(at, target),
                gun_of(at, self.event, self.view),
                bool(clear) and at not in clear,
            )
            for at, target in targets.items()
        )
        return sorted(aims, key=lambda aim: not aim.is_faint)

    def arrow(self, room: FloorPlan, aim: Aim) -> Arrow:
        if not any(seat.total or self.is_boss(at) for at, seat in enumerate(self.view.seats)):
            room = with_low_plates(room)
        aims = {self._place(at): seat.aim for at, seat in enumerate(self.view.seats)}
        # An order moves one gun, so the others keep the lines that they had.
        order = self.event if isinstance(self.event, events.Ordered) else None
        if order:
            aims[self._place(order.seat)] = order.before
        targets = tuple(None if target is None else self._place(target) for _, target in sorted(aims.items()))
        drawn, shooter = routes(room, targets), self._place(aim.shooter)
        if order and order.seat == aim.shooter:
            return clearest(room, shooter, self._place(aim.target), len(self.names), drawn).arrow
        return drawn[shooter].arrow

    def lowered(self) -> list[int]:
        return [seat for seat in range(len(self.names)) if gun_of(seat, self.event, self.view) is Gun.LOWERED]

    def holster(self, room: FloorPlan, seat: int) -> str:
        return holster(room, self._place(seat), len(self.names))

    def gun_size(self, room: FloorPlan) -> int:
        return gun_size(room, len(self.names))

    def centre(self) -> list[tuple[Loot, int]]:
        """Each card and its count: equal cards are stacked only when they would not fit."""
        cards = sorted(self.view.centre, key=lambda card: card == TOKEN)
        if len(cards) <= CARDS_THAT_FIT:
            return [(card, 1) for card in cards]
        counts = Counter(card.written for card in cards)
        return [(card, counts[card.written]) for card in {card.written: card for card in cards}.values()]

    def treasures(self) -> list[Loot]:
        """The paintings or diamonds that are being counted, or the money that has ended the game."""
        if isinstance(self.event, events.PlayStopped) and not self.view.centre:
            return [card for seat in self.seats for card in self.view.seats[seat].loot][:CARDS_THAT_FIT]
        kind = COUNTED.get(self.event.rule)
        return [card for seat in self.seats for card in self.view.seats[seat].loot if card.kind is kind]

    def card_of(self, seat: int) -> tuple[Shot | None, bool] | None:
        """The card in front of a seat, if the viewer knows it, and whether it is face up."""
        if shown := self.view.seats[seat].shown:
            return shown, True
        if not self.view.hands:
            return (None, False) if self.view.seats[seat].alive and self.happening in CARDS_DOWN else None
        hand = self.view.hands[seat]
        return (hand.laid, False) if hand.has_laid else None

    def is_boss(self, seat: int) -> bool:
        return self.view.boss == seat or bool(self.view.hands and self.view.hands[seat].is_boss)

    def collection(self, seat: int) -> list[tuple[LootKind, int]]:
        counts = Counter(card.kind for card in self.view.seats[seat].loot)
        return [(kind, counts[kind]) for kind in (LootKind.DIAMOND, LootKind.PAINTING) if counts[kind]]

    def _place(self, seat: int) -> int:
        return (seat - (self.viewer or 0)) % len(self.names)

    def _aim_state(self, shooter: int, target: int) -> str:
        seats, event = self.view.seats, self.event
        misses = seats[shooter].shown is Shot.CLICK or (seats[shooter].hiding and not self.is_sheriff)
        if misses or seats[target].hiding:
            return "void"
        is_settling = self.is_sheriff and isinstance(event, events.Fled | events.Wounded | events.Died)
        if is_settling and seats[target].hit and target != getattr(event, "seat", None):
            return "spent"
        if isinstance(event, events.Ordered) and shooter == event.seat:
            return "threat"
        if isinstance(event, events.Wounded | events.Died):
            return "threat" if target == event.seat else ""
        if seats[shooter].shown is Shot.BANG or target == self.viewer:
            return "threat"
        return "mine" if shooter == self.viewer else ""
