import random

import pytest

from karzar_widgets import referee
from karzar_widgets.kits.positions import read_position
from karzar_widgets.pages.lab.gallery import gallery
from karzar_widgets.pages.lab.page import LabPage
from karzar_widgets.pages.problem.page import ProblemPage
from karzar_widgets.pages.routes import open_route
from tests.support.thumb import Thumb

BOX = "rules=box&loot=5.5.10.10.20.20.d5.painting"
CASES = [(book, id) for book in ("karzar", "naro") for id in gallery(book)]


def tap(thumb, *taps):
    """Each tap is an action and its values."""
    for each in taps:
        thumb.tap(*each.split())
    return thumb


def result(thumb):
    return thumb.page.editor.verdict()[1]


def winners(thumb):
    return result(thumb)["karzars"][0]["battles"]


def test_taps_build_battles_that_reach_each_other():
    thumb = tap(Thumb("/lab/karzar"), "jump 2", "hero iran:3", "hero sohrab")
    assert winners(thumb) == ["turan", None, "turan"]
    assert winners(tap(thumb, "helper zal")) == ["iran", None, "turan"]
    assert winners(tap(thumb, "open settings", "ruling reach previous")) == ["turan", None, "turan"]
    assert thumb.route == "/lab/karzar?v=1&battles=i12.t14__i3.sohrab.zal&reach=previous"


def test_a_mobed_takes_a_companion_and_gives_it_back_first():
    thumb = tap(Thumb("/lab/karzar"), "helper akvan", "helper mobed", "companion 1", "helper simorgh")
    assert (thumb.page.editor.battle.record()["helpers"], winners(thumb)) == (
        ["akvan", "mobed+simorgh"],
        ["iran"],
    )
    thumb.double_tap("take-back", "helpers", 1, "mobed+simorgh")
    assert thumb.page.editor.battle.record()["helpers"] == ["akvan", "mobed"]


def test_each_further_helper_shows_what_it_would_change():
    prospects = Thumb("/lab/karzar?battles=i5.t9_i12.t14").page.editor.prospects()
    turned = {each.kind: [(at, arch.winner) for at, arch in each.turned] for each in prospects if each.turned}
    assert turned == {
        "witch": [(1, "iran")],
        "dragon": [(1, None)],
        "zal": [(0, "iran")],
        "simorgh": [(1, "iran")],
    }
    assert {each.kind for each in prospects if each.touched} == {"witch", "rameshgar", "bazur"}


def test_a_prospect_counts_later_battles_and_the_ninth():
    thumb = Thumb("/lab/karzar?battles=i19.t4_i3.t15&at=1")
    (witch,) = (each for each in thumb.page.editor.prospects() if each.kind == "witch")
    assert [(at, arch.winner) for at, arch in witch.turned] == [(0, "turan"), (1, "iran")]
    thumb = Thumb("/lab/karzar?battles=_______i6.t16")
    assert "رزم ۹: توران" in thumb.html
    assert winners(tap(thumb, "helper witch"))[7:] == ["iran", "turan"]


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
    thumb = tap(Thumb(f"/lab/{route}"), *taps[:-1])
    before = thumb.page.editor.position
    tap(thumb, taps[-1])
    assert cause in thumb.html
    assert cause in Thumb(thumb.route + "&step=0").html
    assert thumb.controls("step-through") == []
    assert (tap(thumb, "undo").page.editor.position, thumb.page.editor.problem) == (before, None)


def test_a_round_of_the_sheriff_rules_begins_in_mid_game():
    thumb = tap(Thumb("/lab/naro"), "open settings", "players 6", "close")
    tap(thumb, "seat 6", "seat 5", "mode player", "seat 2", "wounds 1", "seat 5", "chief")
    assert result(thumb)["wounds"] == [1, 2, 0, 0, 1, 0]
    assert [seat + 1 for seat, _ in thumb.page.editor.replay.picks[-1]] == [5, 6, 1, 3, 4]
    assert result(tap(thumb, "mode hide", "seat 2"))["alive"] == [True] * 6


def test_a_round_of_the_box_rules_with_chosen_loot_and_picks():
    thumb = tap(Thumb("/lab/naro"), "open settings", "game naro-box", "close")
    assert "قانون جعبه" in thumb.html
    tap(thumb, "mode card", "seat 4", "mode loot", "face 20000", "mode picks", "pick godfather")
    log, outcome = thumb.page.editor.verdict()
    assert log["rounds"][0]["picks"][:3] == ["godfather", 20000, 20000]
    assert (outcome["wounds"], outcome) == ([0, 1, 0, 0], referee(log))
    built = thumb.route
    assert tap(thumb, "open settings", "game naro-sheriff", "game naro-box").route == built


def test_stepping_skips_empty_battles_and_returns_to_the_same_position():
    thumb = Thumb("/lab/karzar?battles=i5.t9_____i1.zal")
    editing = thumb.route
    tap(thumb, "step-through")
    assert [section.place.number for section in thumb.page.stepper.story.sections] == [1, 6]
    assert thumb.page.stepper.section.place.number == 6
    for attribute in (
        'data-action="next"',
        'data-action="back"',
        "data-narration",
        'data-page="/lab/karzar"',
    ):
        assert thumb.html.count(attribute) == 1
    step = thumb.page.stepper.step
    assert thumb.session.foresee()["frame"]["route"].endswith(f"&step={step + 1}")
    assert thumb.double_tap("next").reloaded().page.stepper.step == step + 1
    assert tap(thumb, "edit").route == editing


def test_a_what_if_is_in_the_link():
    thumb = tap(Thumb("/lab/karzar?battles=i12.t14.simorgh&step=end"), "what-if simorgh", "next")
    assert thumb.route.endswith("&if=simorgh&if_step=1")
    assert Thumb(thumb.route).html == thumb.html


@pytest.mark.parametrize(
    ("book", "taps"), [("karzar", ["helper simorgh"]), ("naro", ["open settings", "game naro-box", "close"])]
)
def test_back_from_the_stepper_keeps_undo(book, taps):
    thumb = Thumb(f"/lab/{book}")
    first, built = thumb.route, tap(thumb, *taps).route
    assert thumb.tap("step-through").open(built).tap("undo").route == first
    assert tap(thumb, *taps).open(first).controls("undo") == []


@pytest.mark.parametrize(("book", "id"), CASES)
def test_every_case_of_the_gallery_cites_its_rule(book, id):
    thumb = tap(Thumb(f"/lab/{book}"), "open gallery", f"case {id}", "step-through")
    story = thumb.page.stepper.story
    assert gallery(book)[id].rule in [step.event.rule for step in story.steps]
    for step in range(story.last + 1):
        thumb.page.stepper.go_to(step)
        thumb.refresh()
        assert "data-narration" in thumb.html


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
    shown = open_route(f"/lab/{route}")
    assert isinstance(shown, ProblemPage)
    assert cause in shown.cause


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
    chance, thumb = random.Random(route), Thumb(f"/lab/{route}")
    for _ in range(200):
        offered = [control for control in thumb.controls() if not control.is_field]
        action = chance.choice(sorted({control.action for control in offered}))
        thumb.send(action=action, value=chance.choice(thumb.controls(action)).value)
        editor, reopened = thumb.page.editor, open_route(thumb.route)
        assert isinstance(reopened, LabPage), thumb.route
        assert reopened.editor.position == editor.position
        if not editor.refusal:
            assert read_position(editor.as_data(), "karzar") == editor.position
            log, outcome = editor.verdict()
            assert log is None or referee(log) == outcome
