"""Where the seats and the guns of a Naro table go, on a wide screen and on a narrow one."""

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
    # Half the side of the square that the loot fills while guns are raised.
    loot: float
    # From a seat's middle: its face's radius, and the lower corner of the name plate beneath.
    face: float
    plate: complex


ROOMS = (
    FloorPlan("wide", 780, 620, 298, 305, 228, clearance=100, gun=70, loot=78, face=44, plate=52 + 72j),
    FloorPlan("narrow", 360, 364, 171, 142, 136, clearance=56, gun=40, loot=50, face=25, plate=42 + 50j),
)
# From this many seats, the lines of fire need the middle of the table too.
FULL_TABLE = 6


def with_low_plates(room: FloorPlan) -> FloorPlan:
    """Until someone has money or a role to show, the name plates hold one line and not two."""
    return room._replace(plate=complex(room.plate.real, 0.72 * room.plate.imag))


def seat_point(room: FloorPlan, place: int, seats: int) -> complex:
    """Clockwise from the bottom."""
    angle = math.tau * (0.25 + place / seats)
    return complex(room.width / 2 + room.across * math.cos(angle), room.middle + room.down * math.sin(angle))


def edge_of_seat(room: FloorPlan, heading: complex) -> float:
    """How far a line that leaves a seat's middle runs under the face and the name plate."""
    across, down = abs(heading.real), heading.imag
    if down <= 0:
        return room.face
    beyond = min(room.plate.imag / down, room.plate.real / across if across else math.inf)
    # The plate begins at the chin.
    return beyond if beyond * down > 0.7 * room.face else room.face


def gun_size(room: FloorPlan, seats: int) -> int:
    return round(room.gun * min(1, 5.5 / seats))


def holster(room: FloorPlan, place: int, seats: int) -> str:
    """Where a gun that aims at nobody is held: over the table's edge, beside its owner."""
    source = seat_point(room, place, seats)
    inward = unit(complex(room.width / 2, room.middle) - source)
    aside = inward * unit(1 - 1.1j)
    return gun_at(source + aside * room.clearance * 1.15, 180 if aside.real < 0 else 0)


def gun_at(point: complex, heading: int) -> str:
    """The emblem points left; a gun that aims left is also flipped, to keep its grip down."""
    return f"translate({xy(point)}) rotate({heading}) scale(-1 {-1 if abs(heading) > 90 else 1})"


def unit(vector: complex) -> complex:
    return vector / abs(vector)


def degrees(vector: complex) -> int:
    return round(math.degrees(math.atan2(vector.imag, vector.real)))


def xy(point: complex) -> str:
    return f"{point.real:.0f} {point.imag:.0f}"
