import pytest

from karzar_widgets.pages.lab.gallery import gallery
from karzar_widgets.pages.lab.page import LabPage
from karzar_widgets.pages.routes import open_route

NEVER, NOT_OURS = "سر میز واقعی پیش نمی‌آید", "با کارت‌های فرضیِ ما پیش نمی‌آید"
TEN_HEROES = "i1.i2.i3.i4.i5.t6.t7.t8.t9.t10"
BOX = "/lab/naro?rules=box&cards=click.click.click.click&aims=2.3.4.1&loot=5.5.5.10.10.10."
SHERIFF = "/lab/naro?aims=0.0.0.0&money=1.1.1.1&held=1.1.1.1_1.1.1"


def karzar(battles):
    return f"/lab/karzar?battles={battles}"


def markup(page):
    return page.render("kz", in_app=True)


@pytest.mark.parametrize(
    ("route", "code", "heading"),
    [
        (karzar("i5.t19_rostam.t3_rostam.t4"), "champion_again", NEVER),
        (karzar("rostam.t3.mobed_rostam.t4"), "champion_again", NEVER),
        (karzar("rostam.t3.dragon_rostam.t4"), "champion_again", NEVER),
        (karzar(TEN_HEROES + ".t11"), "too_many_heroes", NEVER),
        (karzar("_____" + TEN_HEROES), "too_many_heroes", NEVER),
        (karzar("i5.t6" + ".nothing" * 9), "too_many_helpers", NEVER),
        (karzar("i5.i6_i7.t8"), "one_sided_morning", NEVER),
        (karzar("i5.t6_i5.t7_i5.t8"), "too_many_copies", NOT_OURS),
        (karzar("i5.t6.zal.zal_i7.t8.zal.mobed-zal"), "too_many_copies", NOT_OURS),
        (karzar("i30.t6"), "no_such_hero", NOT_OURS),
        (BOX + "d10.d10", "too_much_loot", NEVER),
        (BOX + "20.d10&round=2&held=d10___", "too_much_loot", NEVER),
        (SHERIFF + "_1_", "too_much_money", NOT_OURS),
    ],
)
def test_what_no_deal_gives_is_judged_with_a_note(route, code, heading):
    page = open_route(route)
    assert page.editor.oddity.code == code
    assert heading in markup(page)
    assert 'data-action="step-through"' in markup(page)


@pytest.mark.parametrize(
    "route",
    [
        "/lab/karzar",
        "/lab/naro",
        "/lab/naro?rules=box",
        karzar("rostam.t3.dragon_i2.t5.mobed_rostam.t4"),
        karzar("rostam.t3.witch_i2.t5"),
        karzar("i5.t6.zal.zal.mobed-zal_i7.t8.zal"),
        karzar(TEN_HEROES),
        karzar("_____i5"),
        SHERIFF + "__",
    ],
)
def test_what_a_deal_can_give_has_no_note(route):
    page = open_route(route)
    assert page.editor.refusal is None
    assert "lab-odd" not in markup(page)


@pytest.mark.parametrize("book", ["karzar", "naro"])
def test_the_gallery_raises_no_note(book):
    assert [id for id, case in gallery(book).items() if LabPage(case.position).editor.oddity] == []


def test_the_card_at_fault_is_marked_until_it_is_taken_back():
    page = open_route(karzar("rostam.t3_rostam.i2.t4"))
    assert markup(page).count("lab-placed lab-odd") == 1
    page.act("take-back", "heroes", 0, "rostam")
    assert "lab-odd" not in markup(page)
