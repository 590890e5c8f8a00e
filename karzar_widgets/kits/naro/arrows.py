"""Routes the lines of fire, so that each can be followed from its gun to its target."""

from collections.abc import Mapping
from functools import cache, lru_cache
from itertools import pairwise
from math import copysign, hypot
from typing import NamedTuple

from karzar_widgets.kits.naro.seating import (
    FULL_TABLE,
    FloorPlan,
    degrees,
    edge_of_seat,
    gun_at,
    gun_size,
    seat_point,
    unit,
    xy,
)

# As a share of the room's width.
LOOT_RADIUS = 0.17
# How far a line may bow to its own right, as a share of its length, the most usual first.
BOWS = (-0.16, 0.16, 0.02, -0.36, 0.36)
# At a full table a line bows less, and first sinks towards the middle by a share of the way there.
FULL_BOWS = (0, -0.12, 0.12, -0.24, 0.24)
SINKING = {1: 0.62, 2: 0.5}
# What a route costs, beside the 1 of two lines that cross.
UNUSUAL, OVER_A_GUN, OVER_THE_LOOT, AT_THE_NAME, TIP_HIDDEN, AMONG_SEATS = 0.6, 2, 6, 3, 8, 12
# Its gun or its tip is nearer to someone else, or the gun covers most of it.
MISLEADING = 100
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
    route, bows = (_across, FULL_BOWS) if seats >= FULL_TABLE else (_round_the_loot, BOWS)
    ways = (route(room, shooter, target, seats, bow) for bow in bows)
    return [way._replace(cost=way.cost + UNUSUAL * nth) for nth, way in enumerate(ways)]


def _across(room: FloorPlan, shooter: int, target: int, seats: int, bow: float) -> Route:
    """Over the loot, and right up to the target. A line between neighbours sinks, to be long enough."""
    source, goal = seat_point(room, shooter, seats), seat_point(room, target, seats)
    middle, size = (source + goal) / 2, gun_size(room, seats)
    apart = min((shooter - target) % seats, (target - shooter) % seats)
    sunk = (complex(room.width / 2, room.middle) - middle) * SINKING.get(apart, 0)
    bend = middle + sunk + (goal - source) * bow * 1j
    out, back = unit(bend - source), unit(bend - goal)
    start = source + out * (edge_of_seat(room, out) + 0.35 * size)
    end = goal + back * (edge_of_seat(room, back) + 0.3 * room.gun)
    route = _curve(room, size, (source, start, bend, end), start + 0.95 * size * out)
    bystanders = _bystanders(room, shooter, target, seats)
    passed = (point - seat for seat in bystanders for point in route.points)
    is_among_seats = any(abs(way) < edge_of_seat(room, unit(way)) + 0.2 * size for way in passed)
    is_astray = any(
        abs(point - seat) < abs(point - own)
        for point, own in ((route.gun, source), (end, goal))
        for seat in bystanders
    )
    is_stub = sum(abs(b - a) for a, b in pairwise(route.points)) <= 1.5 * size
    return route._replace(cost=AMONG_SEATS * is_among_seats + MISLEADING * (is_astray or is_stub))


def _round_the_loot(room: FloorPlan, shooter: int, target: int, seats: int, bow: float) -> Route:
    source, goal = seat_point(room, shooter, seats), seat_point(room, target, seats)
    centre, middle = complex(room.width / 2, room.middle), (source + goal) / 2
    inward = centre - middle
    bend = middle + (goal - source) * bow * 1j
    # The curve passes halfway between the middle and the bend. That point must clear the loot.
    passing = (bend - middle) / 2 - inward
    bend += 2 * unit(passing) * max(0, LOOT_RADIUS * room.width - abs(passing))
    clearance = min(room.clearance, 0.37 * abs(goal - source))
    start = source + unit(bend - source) * clearance
    end = goal + unit(bend - goal) * clearance
    size = gun_size(room, seats)
    ahead = unit(bend - start) * size
    muzzle = centre + _off_the_loot(start + 0.95 * ahead - centre, room.loot + size / 2)
    route = _curve(room, size, (source, start, bend, end), muzzle)
    points = route.points
    bystanders = _bystanders(room, shooter, target, seats)
    peak = points[PIECES // 2] - centre
    # The fuller the table, the less room a line has along its rim, where it would run under faces and cards.
    is_on_the_rim = hypot(peak.real / room.across, peak.imag / room.down) > 1.2 - 0.045 * seats
    is_among_seats = is_on_the_rim or any(
        abs(point - seat) < 0.62 * room.clearance for point in points for seat in bystanders
    )
    is_over_the_loot = any(_off_the_loot(point - centre, room.loot) != point - centre for point in points)
    cost = AMONG_SEATS * is_among_seats + OVER_THE_LOOT * is_over_the_loot
    cost += AT_THE_NAME * ((end - goal).imag > 0.93 * clearance)
    return route._replace(cost=cost)


def _curve(room: FloorPlan, size: int, through: tuple[complex, ...], muzzle: complex) -> Route:
    """The line begins under its owner's face, like an arm, so that no gun seems to be a neighbour's."""
    source, start, bend, end = through
    gun = start + 0.15 * size * unit(bend - start)
    arrow = Arrow(
        f"M{xy(source)}L{xy(start)}Q{xy(bend)} {xy(end)}",
        gun_at(gun, degrees(bend - start)),
        f"translate({xy(end)}) rotate({degrees(end - bend)}) scale({room.gun / 36:.2f})",
        f"translate({xy(muzzle)})",
    )
    shares = (nth / PIECES for nth in range(PIECES + 1))
    points = tuple((1 - t) ** 2 * start + 2 * t * (1 - t) * bend + t**2 * end for t in shares)
    return Route(arrow, points, gun, 0)


def _bystanders(room: FloorPlan, shooter: int, target: int, seats: int) -> list[complex]:
    return [seat_point(room, at, seats) for at in range(seats) if at not in (shooter, target)]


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
