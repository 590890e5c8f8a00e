"""The lessons on bluffing, plans and learning, each walked from its hook to its end."""

import re

from playwright.sync_api import expect

from karzar_widgets.lessons.catalogue import find_lesson
from tests.support.pictures import do_picture
from tests.support.visitor import PROJECTOR


def step_of(visitor):
    return visitor.page.locator("[data-step]").get_attribute("data-step")


def walk(visitor, stages):
    """Answers whatever is asked. `stages` says what to do at some steps, which must then be flawless."""
    page, stages = visitor.page, dict(stages)
    while (step := step_of(visitor)) != "end":
        if step.startswith(("predict", "check")):
            expect(visitor.control("next")).to_be_disabled()
            page.locator("button:is([data-action=guess], [data-action=pick])").first.click()
        elif step == "try":
            visitor.tap("deal")
            expect(page.locator(".so-far li")).to_have_count(1)
        elif step.startswith("picture"):
            kind = find_lesson(page.locator("[data-picture]").get_attribute("data-picture")).picture
            do_picture(visitor, kind, kind.tasks()[int(step.removeprefix("picture-")) - 1])
        elif step == "thousand":
            page.locator('[data-trials="1000"]').wait_for()
        if page.locator("[data-figure]").count():
            page.locator("[data-figure] .trace, [data-figure] .hm").first.wait_for(state="attached")
        if step in stages:
            stages.pop(step)(visitor)
            assert visitor.flaws() == []
        visitor.changing_sentence(lambda: visitor.tap("next"))
    assert not stages


def verdict_is(text):
    return lambda visitor: expect(visitor.page.locator(".upshot > b")).to_contain_text(text)


def play_rounds(visitor, rounds):
    for _ in range(rounds):
        visitor.changing_sentence(visitor.page.locator("[data-action=move]:enabled").first.click)


def test_bluffing_is_played_in_both_roles_and_survives_a_reload(app):
    def against_equilibrium(visitor):
        visitor.changing_sentence(lambda: visitor.double_tap("move"))
        play_rounds(visitor, 2)
        expect(visitor.page.locator("[data-action=move]").first).to_be_disabled()
        table = visitor.page.locator(".duel-table").text_content()
        visitor.page.reload()
        expect(visitor.page.locator(".duel-table")).to_have_text(table)
        for control in ("move", "next"):
            expect(visitor.control(control)).to_be_in_viewport(ratio=1)
        play_rounds(visitor, 5)
        visitor.changing_sentence(lambda: visitor.tap("role", "target"))
        play_rounds(visitor, 8)

    def against_the_exploiter(visitor):
        for _ in range(8):
            visitor.changing_sentence(lambda: visitor.page.keyboard.press("1"))
        # It has watched one who always stands, and fires every Bang while it may still be a Click.
        expect(visitor.page.locator(".bouts li:not(:last-child) .bang")).to_have_count(3)
        expect(visitor.page.locator("[data-rate]")).to_have_text(re.compile("[۸۹].٪"))
        visitor.changing_sentence(lambda: visitor.tap("again"))

    def results(visitor):
        expect(visitor.page.locator("[data-figure] .point")).to_have_count(2)
        verdict_is("۱٫۱۱")(visitor)

    def explore(visitor):
        visitor.control("set", "b", 0).fill("0")
        verdict_is("۸")(visitor)

    def sandbox(visitor):
        visitor.tap("watch")
        expect(visitor.page.locator(".resting")).to_have_count(3)
        expect(visitor.page.locator(".flow")).to_have_count(10, timeout=30_000)
        for chance in ("fires", "stands"):
            visitor.control("tune", chance).fill("4")
        expect(visitor.page.locator(".place.own")).to_contain_text("۱٫۷")

    stages = {"calm": against_equilibrium, "reader": against_the_exploiter, "results": results}
    stages["sandbox"] = sandbox
    walk(app("/lessons/bluff"), stages | {"reveal-2": verdict_is("۳۳٫۳٪"), "explore": explore})


def test_a_clickers_two_buttons_play_the_duel_and_then_go_on(app):
    visitor = app("/lessons/bluff?step=calm&projector=1", PROJECTOR)
    page = visitor.page
    # Once the Bangs are spent, either button plays a Click.
    for key in ["PageUp", *["PageDown"] * 6, "PageUp"]:
        visitor.changing_sentence(lambda key=key: page.keyboard.press(key))
        assert step_of(visitor) == "calm"
    fired = [bout.locator(".bang").count() for bout in page.locator(".bouts li").all()]
    assert fired == [0, 1, 1, 1, 0, 0, 0, 0]
    visitor.changing_sentence(lambda: page.keyboard.press("PageDown"))
    assert step_of(visitor) == "reader"
    assert visitor.flaws() == []


def middle(visitor, power):
    box = visitor.control("lift", power).bounding_box()
    return {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}


def drag_with_mouse(visitor, start, end):
    mouse = visitor.page.mouse
    mouse.move(**start)
    mouse.down()
    mouse.move(**end, steps=4)
    mouse.up()


def drag_with_finger(visitor, start, end):
    touch = visitor.context.new_cdp_session(visitor.page)
    halfway = {axis: (start[axis] + end[axis]) / 2 for axis in "xy"}
    for kind, points in (("Start", [start]), ("Move", [halfway]), ("Move", [end]), ("End", [])):
        touch.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})


def test_a_plan_is_ordered_by_mouse_finger_and_keyboard_and_then_beaten(app):
    def sums_are(visitor, sums):
        expect(visitor.page.locator("[data-sum]")).to_have_text(sums.split())
        expect(visitor.page.locator("[data-action=lift][aria-pressed=true]")).to_have_count(0)

    def build(visitor):
        drag_with_mouse(visitor, middle(visitor, 1), {"x": 5, "y": 90})
        drag_with_mouse(visitor, middle(visitor, 2), middle(visitor, 6))
        sums_are(visitor, "۷ ۷ ۷")
        drag_with_finger(visitor, middle(visitor, 1), middle(visitor, 5))
        sums_are(visitor, "۱۱ ۷ ۳")
        visitor.control("lift", 5).press("Enter")
        expect(visitor.control("lift", 5)).to_have_attribute("aria-pressed", "true")
        visitor.control("lift", 1).press("Enter")
        sums_are(visitor, "۷ ۷ ۷")
        expect(visitor.control("lift", 1)).to_be_focused()
        visitor.page.reload()
        sums_are(visitor, "۷ ۷ ۷")

    def rematch(visitor):
        expect(visitor.page.locator(".ceded")).to_have_count(2)
        visitor.tap("lift", 2)
        visitor.tap("lift", 6)
        sums_are(visitor, "۳ ۷ ۱۱")

    def explore(visitor):
        verdict_is("۱")(visitor)
        visitor.tap("set", "shuffle", 0, 1)
        verdict_is("۱ روی ۳")(visitor)
        visitor.tap("cards", 8)
        expect(visitor.page.locator("[data-figure] .point")).to_have_count(8)

    walk(
        app("/lessons/plans"),
        {"build": build, "rematch": rematch, "mix": verdict_is("صفر"), "explore": explore},
    )


def test_luck_and_regret_are_watched(app):
    def regret(visitor):
        expect(visitor.page.locator(".portion").first).to_contain_text("۵۰٪")
        visitor.tap("learn", 1)
        expect(visitor.page.locator(".portion").first).to_have_text(re.compile(r"^\W?۰٪"))

    def explore(visitor):
        visitor.control("set", "n", 0).fill("100")
        verdict_is("۹۶٫۵٪")(visitor)
        visitor.control("set", "steps", 0).fill("10000")
        verdict_is("۳۳")(visitor)

    stages = {
        "reveal-1": verdict_is("۶۵٫۶٪"),
        "regret": regret,
        "reveal-3": verdict_is("۳۳٫۳٪"),
        "explore": explore,
    }
    walk(app("/lessons/learning", PROJECTOR), stages)
