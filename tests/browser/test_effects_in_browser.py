"""Nothing measures a helper's marks, so only a browser can tell that they lie on what they join."""

import pytest

from karzar_widgets.games.karzar import events
from karzar_widgets.pages.routes import open_route
from tests.support.visitor import SIZES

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
