"""Routes the lines of fire, so that each can be followed from its gun to its target."""

from collections.abc import Mapping
from functools import cache, lru_cache
from itertools import pairwise
from math import copysign, hypot
from typing import NamedTuple

from karzar_widgets.kits.naro.seating import FloorPlan, degrees, gun_at, gun_size, seat_point, unit, xy

# As a share of the room's width.
LOOT_RADIUS = 0.17
# How far a line may bow to its own right, as a share of its length, the most usual first.
BOWS = (-0.16, 0.16, 0.02, -0.36, 0.36)
# What a route costs, beside the 1 of two lines that cross.
UNUSUAL, OVER_A_GUN, OVER_THE_LOOT, AT_THE_NAME, TIP_HIDDEN, AMONG_SEATS = 0.6, 2, 6, 3, 8, 12
PIECES = 6


class Arrow(NamedTuple):
    path: str
    gun: str
    tip: str
    muzzle: str


class Route(NamedTuple):
    arrow: Arrow
    # From the gun's grip to the tip.
    points: tuple[complex, ...]
    gun: complex
    # What it costs with no other line on the table.
    cost: float


@lru_cache(maxsize=256)
def routes(room: FloorPlan, targets: tuple[int | None, ...]) -> Mapping[int, Route]:
    """`targets` holds whom each place aims at. Twice round the table, each takes its clearest route."""
    seats = len(targets)
    aims = [(at, target) for at, target in enumerate(targets) if target is not None]
    chosen = {at: _options(room, at, target, seats)[0] for at, target in aims}
    for at, target in aims * 2:
        chosen[at] = clearest(room, at, target, seats, chosen)
    return chosen


def clearest(room: FloorPlan, shooter: int, target: int, seats: int, drawn: Mapping[int, Route]) -> Route:
    size = gun_size(room, seats)
    others = [route for at, route in drawn.items() if at != shooter]
    return min(
        _options(room, shooter, target, seats),
        key=lambda way: way.cost + sum(_tangle(way, other, size) for other in others),
    )


@cache
def _options(room: FloorPlan, shooter: int, target: int, seats: int) -> list[Route]:
    return [_route(room, shooter, target, seats, bow) for bow in BOWS]


def _route(room: FloorPlan, shooter: int, target: int, seats: int, bow: float) -> Route:
    source, goal = seat_point(room, shooter, seats), seat_point(room, target, seats)
    centre, middle = complex(room.width / 2, room.middle), (source + goal) / 2
    inward = centre - middle
    # At a full table, neighbours sit too close for a straight arrow to show.
    is_cramped = seats > 5 and (shooter - target) % seats in (1, seats - 1)
    bend = middle + (goal - source) * bow * 1j + inward * (0.42 if is_cramped else 0)
    # The curve passes halfway between the middle and the bend. That point must clear the loot.
    passing = (bend - middle) / 2 - inward
    bend += 2 * unit(passing) * max(0, LOOT_RADIUS * room.width - abs(passing))
    clearance = min(room.clearance, 0.37 * abs(goal - source))
    start = source + unit(bend - source) * clearance
    end = goal + unit(bend - goal) * clearance
    size = gun_size(room, seats)
    ahead = unit(bend - start) * size
    muzzle = centre + _off_the_loot(start + 0.95 * ahead - centre, room.loot + size / 2)
    arrow = Arrow(
        f"M{xy(start)}Q{xy(bend)} {xy(end)}",
        gun_at(start + 0.15 * ahead, degrees(ahead)),
        f"translate({xy(end)}) rotate({degrees(end - bend)}) scale({room.gun / 44:.2f})",
        f"translate({xy(muzzle)})",
    )
    shares = (nth / PIECES for nth in range(PIECES + 1))
    points = tuple((1 - t) ** 2 * start + 2 * t * (1 - t) * bend + t**2 * end for t in shares)
    bystanders = [seat_point(room, at, seats) for at in range(seats) if at not in (shooter, target)]
    peak = points[PIECES // 2] - centre
    # The fuller the table, the less room a line has along its rim, where it would run under faces and cards.
    is_on_the_rim = hypot(peak.real / room.across, peak.imag / room.down) > 1.2 - 0.045 * seats
    is_among_seats = is_on_the_rim or any(
        abs(point - seat) < 0.62 * room.clearance for point in points for seat in bystanders
    )
    is_over_the_loot = any(_off_the_loot(point - centre, room.loot) != point - centre for point in points)
    cost = UNUSUAL * BOWS.index(bow) + AMONG_SEATS * is_among_seats + OVER_THE_LOOT * is_over_the_loot
    cost += AT_THE_NAME * ((end - goal).imag > 0.93 * clearance)
    return Route(arrow, points, start + 0.15 * ahead, cost)


def _off_the_loot(point: complex, reach: float) -> complex:
    """The nearest point that is outside a square round the origin."""
    x, y = point.real, point.imag
    if max(abs(x), abs(y)) >= reach:
        return point
    return complex(copysign(reach, x), y) if abs(x) > abs(y) else complex(x, copysign(reach, y))


def _tangle(one: Route, other: Route, size: int) -> float:
    cost = float(_cross(one.points, other.points))
    cost += OVER_A_GUN * (abs(one.points[-1] - other.points[-1]) < 0.4 * size)
    for line, gun in ((one.points, other.gun), (other.points, one.gun)):
        cost += TIP_HIDDEN * (abs(line[-1] - gun) < 0.7 * size)
        cost += OVER_A_GUN * any(abs(point - gun) < 0.6 * size for point in line[:-1])
    return cost


def _cross(one: tuple[complex, ...], other: tuple[complex, ...]) -> bool:
    """Each curve is taken as two straight halves."""
    return any(
        _parts(a, b, c, d) and _parts(c, d, a, b)
        for a, b in pairwise(one[:: PIECES // 2])
        for c, d in pairwise(other[:: PIECES // 2])
    )


def _parts(a: complex, b: complex, c: complex, d: complex) -> bool:
    """Whether the line through `a` and `b` has `c` on one side and `d` on the other."""
    return ((c - a) / (b - a)).imag * ((d - a) / (b - a)).imag <= 0
