"""Every screen that tells a battle step by step draws its helpers."""

import gzip
import random
import re
from base64 import b64decode

import pytest
from bs4 import BeautifulSoup

from karzar_widgets.export.embed import embed
from karzar_widgets.games.karzar import events
from karzar_widgets.pages.routes import open_route
from tests.support.play import begun, make_move, markup
from tests.support.thumb import Thumb

BATTLE = "/lab/karzar?v=1&battles=i12.t14.akvan.dragon.simorgh"
CHAPTERS = {
    "simorgh-bazur": {"simorgh", "bazur"},
    "zal-rameshgar": {"zal", "rameshgar"},
    "witch-dragon": {"witch", "dragon"},
    "mobed": {"mobed"},
    "akvan": {"akvan"},
}


def effects(html):
    return set(re.findall(r'data-effect=\\?"(\w+)', html))


def met_on_the_way(thumb):
    met = effects(thumb.html)
    while thumb.controls("next"):
        met |= effects(thumb.tap("next").html)
    return met


def test_the_stepper():
    thumb = Thumb("/step/karzar?players=5&seed=1")
    steps = thumb.page.story.steps
    at = next(at for at, step in enumerate(steps) if isinstance(step.event, events.HelperStep))
    assert effects(thumb.open(f"{thumb.route}&step={at}").html) == {steps[at].event.card.kind}


@pytest.mark.parametrize(("chapter", "helpers"), CHAPTERS.items())
def test_a_course(chapter, helpers):
    thumb = Thumb(f"/learn/karzar/{chapter}")
    screens = [thumb.open(f"{thumb.page.path}?at={at}").html for at in range(thumb.page.length)]
    assert effects("".join(screens)) >= helpers


@pytest.mark.parametrize(
    "rule", ["akvan", "mobed-hero", "mobed-helper", "witch", "dragon", "zal", "rameshgar", "simorgh", "bazur"]
)
def test_a_rules_example(rule):
    assert effects(Thumb(f"/rules/karzar/example/karzar-{rule}").html) == {rule.partition("-")[0]}


def test_the_lab():
    assert met_on_the_way(Thumb(BATTLE).tap("step-through")) == {"akvan", "simorgh"}


@pytest.mark.parametrize(
    ("battles", "marks"),
    [
        ("i12.t14.akvan.dragon.simorgh", [("", ""), ("", ""), ("akvan", ""), ("", ""), ("simorgh", "−۲٫۵")]),
        ("i12.t14.dragon", [("dragon", ""), ("", ""), ("dragon", "")]),
        ("i12.t14.zal.rameshgar", [("", ""), ("rameshgar", ""), ("zal", ""), ("", "")]),
        ("i6.t16_i12.t14.zal&at=1", [("", ""), ("zal", "")]),
        ("i12.t14.witch_i3&at=1", [("", ""), ("", ""), ("witch", "")]),
        ("i12.t14.witch_i3", [("", ""), ("", "")]),
    ],
)
def test_an_editors_card_wears_the_helper_that_reached_it(battles, marks):
    page = BeautifulSoup(Thumb(f"/lab/karzar?v=1&battles={battles}").html, "html.parser")
    assert [
        ("".join(effects(str(card))), "".join(b.text for b in card.select("em b")).strip("\u2066\u2069"))
        for card in page.select(".lab-placed:not(.lab-away)")
    ] == marks


@pytest.mark.parametrize(
    ("battles", "joined"),
    [
        ("i12.t14.akvan.dragon.simorgh", {("akvan", "dragon"), ("simorgh", "turan:14")}),
        ("i12.t14.dragon", {("dragon", "iran:12"), ("dragon", "turan:14")}),
        ("i12.t14.zal.zal.rameshgar", {("zal", "rameshgar"), ("rameshgar", "zal")}),
        ("i6.t16_i12.t14.zal", {("zal", "turan:16")}),
        ("i6.t16_i12.t14.zal&at=1", {("zal", "turan:16")}),
        ("i12.t14.witch_i3.simorgh", {("simorgh", "turan:14")}),
        ("i12.t14.akvan.mobed-bazur", {("akvan", "mobed"), ("bazur", "iran:12")}),
        ("i12.simorgh", set()),
    ],
)
def test_on_an_editors_table_a_line_joins_each_helper_to_its_target(battles, joined):
    thumb = Thumb(f"/lab/karzar?v=1&battles={battles}")
    spread = thumb.page.editor.spread()
    names = [str(getattr(cell.card, "kind", cell.card)) for group in spread.groups.values() for cell in group]
    assert sorted((names[join.source], names[join.target]) for join in spread.joins) == sorted(joined)
    layouts = BeautifulSoup(thumb.html, "html.parser").select(".lab-lines")
    assert [effects(str(lines)) for lines in layouts] == [{helper for helper, _ in joined}] * (
        4 * bool(joined)
    )


def test_whatever_is_laid_each_helper_that_acts_on_a_card_has_a_line():
    chance, met = random.Random(3), set()
    for _ in range(8):
        thumb = Thumb("/lab/karzar?v=1&battles=i6.t16_i12.t14_i9.t5&at=2")
        for action in chance.choices(["helper", "hero", "jump"], [6, 2, 1], k=10):
            control = chance.choice(thumb.controls(action)[: 3 if action == "jump" else None])
            spread = thumb.tap(action, control.value).page.editor.spread()
            for cell in spread.groups["helpers"]:
                if cell.state == "acted" and cell.card.kind != "mobed":
                    assert spread.has_line_from(cell), thumb.route
                    met.add(cell.card.kind)
    assert len(met) >= 5


def test_the_referee():
    thumb = Thumb("/referee?game=karzar").tap("hero", "iran:12").tap("hero", "turan:14")
    assert effects(thumb.tap("helper", "dragon").html) == {"dragon"}
    thumb.tap("open", "why")
    assert met_on_the_way(thumb.tap("step-through")) == {"dragon"}


def test_play():
    page, chance, told = begun("karzar"), random.Random(1), 0
    while told < 3:
        if (mode := page.table.mode) == "ask":
            make_move(page, chance)
            continue
        assert mode != "end"
        if isinstance(event := page.table.step.event, events.HelperStep):
            assert effects(markup(page)) == {event.card.kind}
            told += 1
        page.act("next")


def test_an_exported_file():
    recording = gzip.decompress(b64decode(embed(open_route(BATTLE))["recording"]))
    assert effects(recording.decode()) == {"akvan", "simorgh"}
