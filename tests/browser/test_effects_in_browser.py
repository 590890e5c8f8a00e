"""Nothing measures a helper's marks, so only a browser can tell that they lie on what they join."""

import pytest

from karzar_widgets.games.karzar import events
from karzar_widgets.pages.routes import open_route
from tests.support.visitor import PHONE, SIDEWAYS, SIZES

LAB = "/lab/karzar?v=1&battles=i6.t16_i9_i12.t14.akvan.dragon.zal.simorgh"
# Each mark, and the card or arch that it must touch.
JOINS = {
    events.Burned: [(".fx-start", ".card.acted"), (".fx-end", ".card.burned")],
    events.ReachedBack: [(".fx-start", ".arch.now"), (".fx-end", ".arch.touched")],
    events.PowerChanged: [
        (".fx-arrow", ".fx-actor"),
        (".fx-arrow", ".lead.turan"),
        (".fx-sum", ".lead.turan"),
    ],
}
GAP = """(selectors) => {
  const [a, b] = selectors.map((each) => document.querySelector(`.kz ${each}`).getBoundingClientRect());
  const gap = Math.max(a.left - b.right, b.left - a.right, a.top - b.bottom, b.top - a.bottom);
  return a.width && a.height && b.width && b.height ? gap : Infinity;
}"""
NEAR_PX = 8


@pytest.mark.served
@pytest.mark.parametrize("size", SIZES)
def test_the_marks_lie_on_the_cards_that_they_join(app, size):
    steps = open_route(f"{LAB}&step=0").stepper.story.steps
    first = next(at for at, step in enumerate(steps) if isinstance(step.event, events.Burned))
    visitor, gaps = app(f"{LAB}&step={first - 1}", SIZES[size]), []
    for step in steps[first:]:
        visitor.changing_sentence(lambda: visitor.tap("next"))
        gaps += [(pair, visitor.page.evaluate(GAP, pair)) for pair in JOINS.get(type(step.event), [])]
    assert len(gaps) == sum(map(len, JOINS.values()))
    assert [(pair, gap) for pair, gap in gaps if gap > NEAR_PX] == []


# The name on the card at each end of each line that is shown.
ENDS = """() => [...document.querySelectorAll(".lab-lines .edge")]
  .filter((line) => line.checkVisibility()).map((line) =>
  [0, line.getTotalLength()].map((along) => {
    const { x, y } = line.getPointAtLength(along).matrixTransform(line.getScreenCTM());
    return [...document.querySelectorAll(".lab-placed .small")].find((card) => {
      const { left, right, top, bottom } = card.getBoundingClientRect();
      return left < x && x < right && top - 3 < y && y < bottom + 3;
    })?.lastElementChild.textContent;
  }))"""


@pytest.mark.served
def test_an_editors_lines_lie_on_their_cards_in_every_layout(app):
    visitor = app("/lab/karzar?v=1&battles=i12.i3.t14.t2.simorgh.nothing.nothing.nothing.akvan.dragon")
    for size in (*SIZES.values(), SIDEWAYS, {"width": 390, "height": 740}):
        visitor.page.set_viewport_size(size)
        assert visitor.page.evaluate(ENDS) == [["اکوان", "اژدها"], ["سیمرغ", "توران"]], size
        assert visitor.out_of_view(".lab-placed", ".lab-helpers button", "[data-result]") == [], size


SPILLED = """() => [...document.querySelectorAll(".riser span")].filter((caption) => {
  const [words, step] = [caption, caption.parentNode].map((node) => node.getBoundingClientRect());
  return words.width > step.width + 1 || words.bottom > step.bottom + 2;
}).map((caption) => caption.textContent)"""


@pytest.mark.served
def test_each_step_of_a_low_ladder_holds_its_caption(app):
    lab = "/lab/karzar?v=1&battles=i12.t14.akvan.witch.zal.rameshgar.bazur"
    steps = open_route(f"{lab}&step=0").stepper.story.steps
    first = next(at for at, step in enumerate(steps) if isinstance(step.event, events.HelpersShown))
    visitor = app(f"{lab}&step={first}", PHONE)
    # As low and as narrow as a quiz leaves it under plain Voila.
    visitor.page.add_style_tag(content=".kz .ladder { width: 310px; height: 112px }")
    for _ in range(2):
        assert visitor.page.locator(".riser span:visible").count() == 4
        assert visitor.page.evaluate(SPILLED) == []
        visitor.changing_sentence(lambda: visitor.tap("next"))
