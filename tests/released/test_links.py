"""People keep links. Each of these showed the same in the first release."""

from urllib.parse import parse_qsl

import pytest

from karzar_widgets.ui.actions import packed
from tests.support.released import Screen

# A link, and what its screen shows.
SHOWN = {
    "/step/karzar?players=6&seed=31&tie=all_equal&seat=2&step=40": "سارا 20 سام 20 اسفندیار 48 بستور زریر",
    "/step/karzar?players=5&seed=31&step=29&if=zal&if_step=1": "اسفندیار بارمان موبد نیما 17 زال 17 2 6",
    "/step/karzar-two?players=2&seed=7&step=60": "ایران 29 10 24 24 توران 43 28",
    "/step/naro-sheriff?players=6&seed=7&target=none&step=64": "امید 8 8 16 26 لیلا 4 11 21 26",
    "/step/naro-box?players=5&seed=7&step=end": "امید 126 176 نیما 86 186 کاوه 135",
    "/lab/karzar?v=1&battles=i5.t9_i12.t14.zal_rostam.t3.mobed-dragon&tie=all_equal&at=2": (
        "ایران 5 توران 14 12 ایران 21 3 12 14 زال"
    ),
    "/lab/karzar?v=1&battles=i12.t14.simorgh&step=5": "ایران 12 11.5 سیمرغ",
    "/lab/naro?v=1&rules=sheriff&money=1.3.5.7&aims=2.0.2.1&flee=2&wounds=1.0.0.0": "1 3 5 7 سوم 7 چهارم 5",
    "/lab/naro?v=1&rules=box&loot=painting.d5.5.5.10.10.20.5&aims=2.3.4.1&cards=bang.click.click.click"
    "&duck=4&round=3": "3 8 تابلو 5 5 5 10 10 20 5 اول 40 دوم 1 سوم 24",
    "/lessons/guns?step=explore&k=5&p=1/4&projector=1&seed=7&v=1": "76.3 781 1024",
    "/lessons/guns?step=try&dealt=12&balloons=1&seed=7&v=1": "بادکنک 10 12 83.3",
    "/lessons/guns/worksheet?seed=7&v=1": "7 2 2 3 2 1 2 4 2 3 1 3 4 3",
    "/lessons/guns/key?seed=7&v=1": "1 9 11.1 3 4 75 8 81",
    "/score?v=1&edit=names&game=naro-box&players=6&name0=Sara&name5=Nima": "Sara Nima",
    "/learn/karzar/ties?at=2": "15 رهام 15 بهرام 15 لهاک 12 رویین",
    "/learn/karzar/ties/practice?seed=7&at=0": "16 طوس 10 کشواد 16 گرسیوز 11 ویسه",
    "/learn/karzar/quiz?seed=7&at=3": "14 زواره 10 بیدرفش",
    "/learn/karzar/quick?players=7&ticked=13&at=14": "14 7 7 35 21",
    "/rules/karzar/example/karzar-zal?step=1": "6 ایران 16 توران 16 6",
}


def keys_of(link):
    return dict(parse_qsl(link.partition("?")[2]))


@pytest.mark.parametrize("link", SHOWN)
def test_a_link_shows_what_it_did(link):
    assert Screen(link).shows(SHOWN[link])
    assert not Screen(link.partition("?")[0]).shows(SHOWN[link])


@pytest.mark.parametrize("link", [link for link in SHOWN if "step=end" not in link])
def test_the_address_loses_nothing_that_the_link_said(link):
    said = {key: value for key, value in keys_of(link).items() if key != "v"}
    assert said.items() <= keys_of(Screen(link).address).items()


def test_the_checklist_keeps_its_ticks():
    screen = Screen("/learn/karzar/quick?players=7&ticked=13&at=14")
    assert screen.values("[data-action=tick-off]", "aria-checked")[:4] == ["true", "false", "true", "false"]


@pytest.mark.parametrize(
    ("link", "rule"),
    [
        ("/rules/karzar?q=%D8%B3%DB%8C%D9%85%D8%B1%D8%BA", "karzar-simorgh"),
        ("/rules/naro?rule=box-duck", "box-duck"),
    ],
)
def test_a_link_to_the_rules_opens_on_its_entry(link, rule):
    assert Screen(link).values("[data-rule]", "data-rule")[0] == rule


def test_a_link_to_play_fills_in_the_set_up():
    screen = Screen(
        "/play?game=naro-sheriff&players=6&seats=human,expert,human,random,simple,simple&target=none"
    )
    pairs = ("1 human", "2 expert", "3 human", "4 random", "6 simple", "target none")
    chosen = {"naro-sheriff", "6", *(packed(pair.split()) for pair in pairs)}
    assert chosen <= set(screen.values("[data-value]:is([aria-pressed=true], [aria-checked=true])"))
