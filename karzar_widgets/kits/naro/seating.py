"""Where the seats and the arrows of a Naro table go, on a wide screen and on a narrow one."""

import math
from typing import NamedTuple


class FloorPlan(NamedTuple):
    name: str
    width: int
    height: int
    # The oval of seats: its middle's height and its two radii.
    middle: float
    across: float
    down: float
    # How far from a seat's middle an arrow begins and ends, and the size of a gun.
    clearance: float
    gun: float


ROOMS = (
    FloorPlan("wide", 780, 620, middle=298, across=305, down=228, clearance=100, gun=70),
    FloorPlan("narrow", 360, 364, middle=171, across=142, down=136, clearance=56, gun=40),
)


# As a share of the room's width.
LOOT_RADIUS = 0.17


class Arrow(NamedTuple):
    path: str
    gun: str
    tip: str
    muzzle: str


def seat_point(room: FloorPlan, place: int, seats: int) -> complex:
    """Clockwise from the bottom."""
    angle = math.tau * (0.25 + place / seats)
    return complex(room.width / 2 + room.across * math.cos(angle), room.middle + room.down * math.sin(angle))


def arrow(room: FloorPlan, shooter: int, target: int, seats: int) -> Arrow:
    """Bends to its own left, so that two players aiming at each other get two separate curves."""
    source, goal = seat_point(room, shooter, seats), seat_point(room, target, seats)
    middle = (source + goal) / 2
    inward = complex(room.width / 2, room.middle) - middle
    # At a full table, neighbours sit too close for a straight arrow to show.
    is_cramped = seats > 5 and (shooter - target) % seats in (1, seats - 1)
    bend = middle + (goal - source) * -0.16j + inward * (0.42 if is_cramped else 0)
    # The curve passes halfway between the middle and the bend. That point must clear the loot.
    passing = (bend - middle) / 2 - inward
    bend += 2 * _unit(passing) * max(0, LOOT_RADIUS * room.width - abs(passing))
    clearance = min(room.clearance, 0.37 * abs(goal - source))
    start = source + _unit(bend - source) * clearance
    end = goal + _unit(bend - goal) * clearance
    ahead = _unit(bend - start) * gun_size(room, seats)
    return Arrow(
        f"M{_xy(start)}Q{_xy(bend)} {_xy(end)}",
        _gun_at(start + 0.15 * ahead, _degrees(ahead)),
        f"translate({_xy(end)}) rotate({_degrees(end - bend)}) scale({room.gun / 52:.2f})",
        f"translate({_xy(start + 0.95 * ahead)})",
    )


def gun_size(room: FloorPlan, seats: int) -> int:
    return round(room.gun * min(1, 5.5 / seats))


def holster(room: FloorPlan, place: int, seats: int) -> str:
    """Where a gun that aims at nobody is held: over the table's edge, beside its owner."""
    source = seat_point(room, place, seats)
    inward = _unit(complex(room.width / 2, room.middle) - source)
    aside = inward * _unit(1 - 1.1j)
    return _gun_at(source + aside * room.clearance * 1.15, 180 if aside.real < 0 else 0)


def _gun_at(point: complex, heading: int) -> str:
    """The emblem points left; a gun that aims left is also flipped, to keep its grip down."""
    return f"translate({_xy(point)}) rotate({heading}) scale(-1 {-1 if abs(heading) > 90 else 1})"


def _unit(vector: complex) -> complex:
    return vector / abs(vector)


def _degrees(vector: complex) -> int:
    return round(math.degrees(math.atan2(vector.imag, vector.real)))


def _xy(point: complex) -> str:
    return f"{point.real:.0f} {point.imag:.0f}"
