import html
import random
import re
from copy import copy

import pytest

from karzar_widgets import referee
from karzar_widgets.pages.lab.gallery import gallery
from karzar_widgets.pages.lab.page import LabPage
from karzar_widgets.pages.lab.positions import read_position
from karzar_widgets.pages.problem.page import ProblemPage
from karzar_widgets.pages.routes import open_route

CONTROL = re.compile(r'<button[^>]*? data-action="([^"]+)"(?: data-value="([^"]*)")?[^>]*>')
BOX = "rules=box&loot=5.5.10.10.20.20.d5.painting"
CASES = [(book, id) for book in ("karzar", "naro") for id in gallery(book)]


def markup(page):
    return page.render("kz", in_app=True)


def controls(page):
    found = [each for each in CONTROL.finditer(markup(page)) if " disabled" not in each[0]]
    return [(each[1], html.unescape(each[2] or "")) for each in found]


def tap(page, *taps):
    """Each tap is an action and its value, and must be on the screen."""
    for each in taps:
        action, _, value = each.partition(" ")
        assert (action, value) in controls(page), each
        page.act(action, value)
    return page


def result(page):
    return page.editor.verdict()[1]


def winners(page):
    return result(page)["karzars"][0]["battles"]


def test_taps_build_battles_that_reach_each_other():
    page = tap(open_route("/lab/karzar"), "jump 2", "hero iran:3", "hero sohrab")
    assert winners(page) == ["turan", None, "turan"]
    assert winners(tap(page, "helper zal")) == ["iran", None, "turan"]
    assert winners(tap(page, "open settings", "ruling reach=previous")) == ["turan", None, "turan"]
    assert page.route == "/lab/karzar?v=1&battles=i12.t14__i3.sohrab.zal&reach=previous"


def test_a_mobed_takes_a_companion_and_gives_it_back_first():
    page = tap(open_route("/lab/karzar"), "helper akvan", "helper mobed", "companion 1", "helper simorgh")
    assert (page.editor.helpers, winners(page)) == (["akvan", "mobed+simorgh"], ["iran"])
    tap(page, "take-back helpers 1 mobed+simorgh").act("take-back", "helpers 1 mobed+simorgh")
    assert page.editor.helpers == ["akvan", "mobed"]


def test_each_further_helper_shows_what_it_would_change():
    prospects = open_route("/lab/karzar?battles=i5.t9_i12.t14").editor.prospects()
    turned = {each.kind: [(at, arch.winner) for at, arch in each.turned] for each in prospects if each.turned}
    assert turned == {
        "witch": [(1, "iran")],
        "dragon": [(1, None)],
        "zal": [(0, "iran")],
        "simorgh": [(1, "iran")],
    }
    assert {each.kind for each in prospects if each.touched} == {"witch", "rameshgar", "bazur"}


def test_a_prospect_counts_later_battles_and_the_ninth():
    page = open_route("/lab/karzar?battles=i19.t4_i3.t15&at=1")
    (witch,) = (each for each in page.editor.prospects() if each.kind == "witch")
    assert [(at, arch.winner) for at, arch in witch.turned] == [(0, "turan"), (1, "iran")]
    page = open_route("/lab/karzar?battles=_______i6.t16")
    assert "رزم ۹: توران" in markup(page)
    assert winners(tap(page, "helper witch"))[7:] == ["iran", "turan"]


@pytest.mark.parametrize(
    ("route", "taps", "cause"),
    [
        ("karzar?battles=rostam", ["hero rostam"], "فقط یک کارت"),
        ("karzar?battles=rostam_rostam&at=1", ["helper witch"], "دوباره بازی شود"),
        ("karzar?battles=_______i3.mobed", ["companion 0", "helper zal"], "رزم هشتم"),
        ("naro", ["mode hide", "seat 1"], "حق فرار ندارد"),
        ("naro", ["mode player", "seat 2", "wounds 2"], "او مرده است"),
        ("naro", ["mode player", "wounds 2"], "نمی‌تواند کلانتر باشد"),
        ("naro", ["mode loot", "pile held", "face 10000"], "تمام شده بود"),
    ],
)
def test_an_impossible_position_is_explained_kept_and_undone(route, taps, cause):
    page = tap(open_route(f"/lab/{route}"), *taps[:-1])
    before = page.editor.position
    tap(page, taps[-1])
    assert cause in markup(page)
    assert cause in markup(open_route(page.route + "&step=0"))
    assert ("step-through", "") not in controls(page)
    assert (tap(page, "undo").editor.position, page.editor.problem) == (before, None)


def test_a_round_of_the_sheriff_rules_begins_in_mid_game():
    page = tap(open_route("/lab/naro"), "open settings", "players 6", "close")
    tap(page, "seat 6", "seat 5", "mode player", "seat 2", "wounds 1", "seat 5", "chief")
    assert result(page)["wounds"] == [1, 2, 0, 0, 1, 0]
    assert [seat + 1 for seat, _ in page.editor.replay.picks[-1]] == [5, 6, 1, 3, 4]
    assert result(tap(page, "mode hide", "seat 2"))["alive"] == [True] * 6


def test_a_round_of_the_box_rules_with_chosen_loot_and_picks():
    page = tap(open_route("/lab/naro"), "open settings", "game naro-box", "close")
    assert "قانون جعبه" in markup(page)
    tap(page, "mode card", "seat 4", "mode loot", "face 20000", "mode picks", "pick godfather")
    log, outcome = page.editor.verdict()
    assert log["rounds"][0]["picks"][:3] == ["godfather", 20000, 20000]
    assert (outcome["wounds"], outcome) == ([0, 1, 0, 0], referee(log))
    built = page.route
    assert tap(page, "open settings", "game naro-sheriff", "game naro-box").route == built


def test_stepping_skips_empty_battles_and_returns_to_the_same_position():
    page = open_route("/lab/karzar?battles=i5.t9_____i1.zal")
    editing = page.route
    tap(page, "step-through")
    assert [section.place.number for section in page.stepper.story.sections] == [1, 6]
    assert page.stepper.section.place.number == 6
    for attribute in (
        'data-action="next"',
        'data-action="back"',
        "data-narration",
        'data-page="/lab/karzar"',
    ):
        assert markup(page).count(attribute) == 1
    step = page.stepper.step
    copy(page).act(*page.likely_action)
    assert open_route(tap(page, f"next {step}").route).stepper.step == step + 1
    assert tap(page, "edit").route == editing


@pytest.mark.parametrize(("book", "id"), CASES)
def test_every_case_of_the_gallery_cites_its_rule(book, id):
    page = tap(open_route(f"/lab/{book}"), "open gallery", f"case {id}", "step-through")
    story = page.stepper.story
    assert gallery(book)[id].rule in [step.event.rule for step in story.steps]
    for step in range(story.last + 1):
        page.stepper.go_to(step)
        assert "data-narration" in markup(page)


@pytest.mark.parametrize(
    ("route", "cause"),
    [
        ("chess", "صفحه‌ای"),
        ("karzar?v=2&boards=1", "به‌روز کن"),
        ("karzar?battles=i12.simorg", "simorgh"),
        ("karzar?battles=i100", "قدرت پهلوان"),
        ("karzar?battles=________", "رزم نهم"),
        ("karzar?battle=i1", "battles"),
        ("karzar?tie=never", "one_each"),
        ("karzar?at=9", "از ۱ تا ۸"),
        ("karzar?step=99", "step"),
        ("naro?rules=mine", "sheriff"),
        ("naro?aims=2.1.1.1", "money"),
        ("naro?money=1.2.3&aims=2.1.1", "۴ تا ۸"),
        ("naro?money=1.2.3.6&aims=2.1.1.1", "کارتی به نام"),
        ("naro?money=1.2.3.4&aims=2.1.1.5", "aims"),
        ("naro?money=1.2.3.4&aims=2.1.1.1&wounds=1", "۴ بازیکن"),
        (f"naro?{BOX}&cards=bang&aims=2.1.1.1", "۴ بازیکن"),
    ],
)
def test_a_bad_link_names_its_fault(route, cause):
    page = open_route(f"/lab/{route}")
    assert isinstance(page, ProblemPage)
    assert cause in page.cause


@pytest.mark.parametrize(
    "route",
    [
        "karzar",
        "naro",
        "naro?rules=box",
        "naro?money=1&aims=1.1.1.1&flee=1.1&picks=godfather",
        f"naro?{BOX}&cards=0.0.0.0&aims=2.1.1.1&wounds=3.3.3.3&left=" + ".".join(["painting"] * 11),
    ],
)
@pytest.mark.slow
def test_whatever_is_tapped_the_link_reopens_it_and_the_referee_agrees(route):
    chance, page = random.Random(route), open_route(f"/lab/{route}")
    for _ in range(200):
        offered = controls(page)
        action = chance.choice(sorted({action for action, _ in offered}))
        page.act(*chance.choice([each for each in offered if each[0] == action]))
        editor, reopened = page.editor, open_route(page.route)
        assert isinstance(reopened, LabPage), page.route
        assert reopened.editor.position == editor.position
        if not editor.refusal:
            assert read_position(editor.position, "karzar") == editor.position
            log, outcome = editor.verdict()
            assert log is None or referee(log) == outcome
