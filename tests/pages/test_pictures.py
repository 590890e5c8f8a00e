"""What is drawn: heroes' portraits, story pictures, a table that grows, and Naro's shoot-out."""

import random
import re
from itertools import pairwise, permutations, product

import pytest
from bs4 import BeautifulSoup

from karzar_widgets.browser.assets import asset_bytes
from karzar_widgets.content.wording import name_of
from karzar_widgets.export.look import emblems_in
from karzar_widgets.games.karzar.cards import IRAN, TURAN, Hero
from karzar_widgets.games.karzar.deck import stand_in_deck
from karzar_widgets.games.naro import events
from karzar_widgets.kits.naro.arrows import routes
from karzar_widgets.kits.naro.scene import TINTS
from karzar_widgets.kits.naro.seating import ROOMS, gun_size, seat_point, with_low_plates
from karzar_widgets.persian.names import FACES
from karzar_widgets.ui.likeness import likeness
from tests.support.play import begun, play_until, thumb_at
from tests.support.thumb import Thumb

EMBLEMS = set(re.findall(r'<symbol id="kz-([\w-]+)"', asset_bytes("art/emblems.svg").decode()))
STORIES = ["karzar/story?at=0", "karzar/story?at=1", "naro/goal?at=0", "naro/quick/box?at=0"]


def screen(thumb):
    return BeautifulSoup(thumb.html, "html.parser")


def test_no_two_of_our_heroes_look_alike():
    looks = [likeness(hero) for hero in stand_in_deck().heroes]
    assert {layer for look in looks for layer in look} <= EMBLEMS
    assert len(set(looks)) == len(looks)


def test_a_hero_keeps_his_look_in_an_own_deck():
    for hero in stand_in_deck().heroes:
        assert likeness(hero._replace(name=name_of(hero), power=30, id=0)) == likeness(hero)
    strangers = [Hero(9, False, TURAN, 0, name) for name in ("آرش", "کاوه", "Babak", "🐉")]
    assert len(set(map(likeness, strangers))) == len(strangers)
    for hero in strangers:
        assert likeness(hero._replace(power=2, id=5)) == likeness(hero) and {*likeness(hero)} <= EMBLEMS


def test_nameless_heroes_differ_by_power():
    assert len({likeness(Hero(power, False, IRAN, 0)) for power in range(1, 21)}) == 20


def test_each_story_has_a_described_picture_of_its_own_and_no_table():
    pictures = set()
    for route in STORIES:
        page = screen(Thumb(f"/learn/{route}"))
        picture = page.select_one(".story > svg[role=img]")
        assert picture["aria-label"] and not page.select(".arcade, .stage, .room")
        assert {name.lstrip("#") for name in emblems_in(str(picture))} <= EMBLEMS
        pictures.add(picture.decode_contents())
    assert len(pictures) == len(STORIES)


@pytest.mark.parametrize(
    ("route", "parts"),
    [
        ("/learn/karzar/quick?at=0", {"arcade"}),
        ("/learn/karzar/cards?at=2", set()),
        ("/learn/karzar/deal?at=0", {"camp"}),
        ("/learn/karzar/deal?at=1", {"arcade", "hands"}),
        ("/step/karzar-two?seed=3", {"arcade"}),
        ("/learn/naro/set-up?at=0", set()),
        ("/learn/naro/aim?at=1", {"wounds"}),
    ],
)
def test_a_part_of_the_table_waits_until_it_is_named(route, parts):
    page = screen(Thumb(route))
    every = ("arcade", "camp", "hands", "armies", "ladder", "wounds")
    assert {part for part in every if page.select(f".{part}")} == parts


def test_the_stepper_shows_the_hands_once_all_are_dealt():
    thumb, shown = Thumb("/step/karzar?players=4&seed=12"), []
    for _ in range(7):
        shown.append(len(screen(thumb).select(".holder:has(.pip)")))
        assert len(screen(thumb).select(".holder")) == shown[-1]
        thumb.tap("next")
    assert shown == [0, 0, 0, 0, 0, 4, 4]


@pytest.mark.parametrize(("game", "leaving"), [("naro-box", "Ducked"), ("naro-sheriff", "Fled")])
def test_the_shoot_out_is_drawn_as_the_events_tell_it(game, leaving):
    thumb, met = Thumb(f"/step/{game}?players=6&seed=12"), set()
    for at, (event, view) in enumerate(thumb.page.story.steps[:70]):
        thumb.open(f"/step/{game}?players=6&seed=12&step={at}")
        if not (room := screen(thumb).select_one(".room")):
            continue
        drawn = {kind: len(room.select(f".narrow .aim.{kind}")) for kind in ("lowered", "raised", "fired")}
        seats = room.select(".seat")
        match event:
            case events.CountedDown():
                assert drawn == {"lowered": sum(seat.alive for seat in view.seats), "raised": 0, "fired": 0}
                assert len(room.select(".countdown b")) == 3
            case events.Aimed(shooters=shooters, idle=idle):
                assert drawn == {"lowered": len(idle), "raised": len(shooters), "fired": 0}
            case events.CardsShown(bangs=bangs, clicks=clicks):
                reports = sorted(use["href"] for use in room.select(".narrow .report use"))
                assert reports == ["#kz-bang"] * len(bangs) + ["#kz-click"] * len(clicks)
            case events.Ducked(seats=ducked):
                assert tuple(nth for nth, seat in enumerate(seats) if seat.select(".gone")) == ducked
            case events.Fled(seat=seat, shooters=shooters):
                assert seats[seat].select(".gone") and len(room.select(".narrow .void")) >= len(shooters)
                assert not room.select(".report")
            case events.Wounded(seat=seat, shooters=shooters):
                assert seats[seat].select(".impact")
                assert len(room.select(".narrow .aim.fired.moving")) == len(shooters)
        met.add(type(event).__name__)
    assert {"CountedDown", "Aimed", "Wounded", leaving} <= met


@pytest.mark.parametrize("room", ROOMS, ids=lambda room: room.name)
def test_at_a_table_of_four_no_arrow_ends_on_a_gun(room):
    for targets in product(*([other for other in range(4) if other != seat] for seat in range(4))):
        for line, other in permutations(routes(room, targets).values(), 2):
            assert abs(line.points[-1] - other.gun) > gun_size(room, 4) / 2, targets


@pytest.mark.parametrize("room", [*ROOMS, *map(with_low_plates, ROOMS)], ids=lambda room: room.name)
@pytest.mark.parametrize("seats", [6, 7, 8])
def test_at_a_full_table_each_line_shows_and_ends_nearest_its_target(room, seats):
    chance, faces = random.Random(seats), [seat_point(room, at, seats) for at in range(seats)]
    for _ in range(40):
        targets = tuple((at + chance.randrange(1, seats)) % seats for at in range(seats))
        for shooter, line in routes(room, targets).items():
            ends = [
                min(range(seats), key=lambda at: abs(faces[at] - end)) for end in (line.gun, line.points[-1])
            ]
            assert ends == [shooter, targets[shooter]], targets
            assert sum(abs(b - a) for a, b in pairwise(line.points)) > 1.5 * gun_size(room, seats), targets


def test_a_line_of_fire_has_the_colour_behind_its_owners_face():
    art = asset_bytes("art/emblems.svg").decode()
    assert tuple(re.search(f'"kz-player-{face}".*?fill="(.*?)"', art)[1] for face in FACES) == TINTS


def clear_lines(thumb):
    """The seats whose lines are not faint."""
    lines = screen(thumb).select(".narrow .aim:not(.faint, .lowered)")
    return {TINTS.index(line["style"].removeprefix("--tint:")) for line in lines}


@pytest.mark.parametrize(
    ("place", "shooters"),
    [
        pytest.param("seed=12&step=7", set(range(8)), id="all aim"),
        pytest.param("seed=12&step=8", {7}, id="an order"),
        pytest.param("seed=12&step=9", {2, 3, 4, 7}, id="two duck"),
        pytest.param("seed=12&step=34", {5}, id="a wound"),
        pytest.param("seed=4&seat=2&step=7", {1, 2, 4, 7}, id="a player's own gun, and three at him"),
    ],
)
def test_only_the_lines_that_a_step_is_about_stand_out(place, shooters):
    assert clear_lines(Thumb(f"/step/naro-box?players=8&{place}")) == shooters


def test_a_player_who_may_duck_sees_his_own_line_and_those_at_him():
    page = begun("naro-box", ["human"] + ["expert"] * 7, seed=6)
    assert play_until(page, random.Random(6), lambda question: question.kind == "duck")
    at_him = {at for at, seat in enumerate(page.table.question().view.seats) if seat.aim == 0}
    assert 0 < len(at_him) < 7 and clear_lines(thumb_at(page)) == {0, *at_him}


def test_an_order_shows_who_gave_it_and_who_got_it():
    seats = screen(Thumb("/step/naro-box?players=8&seed=17&step=54")).select(".seat")
    assert [at for at, seat in enumerate(seats) if seat.select(".tag.order")] == [2]
    assert [at for at, seat in enumerate(seats) if "focus" in seat["class"]] == [2, 6]


def test_an_order_moves_only_one_line():
    route = "/step/naro-box?players=6&seed=12"
    thumb = Thumb(route)
    orders = [at for at, step in enumerate(thumb.page.story.steps) if isinstance(step.event, events.Ordered)]
    assert orders
    for at in orders:
        before, after = (
            {line["d"] for line in screen(thumb.open(f"{route}&step={step}")).select(".narrow .aim .edge")}
            for step in (at - 1, at)
        )
        assert len(after - before) == 1
