import pytest

from karzar_widgets.games.naro.events import CountedDown
from karzar_widgets.pages.routes import open_route

ROUTE = "/step/naro-box?players=4&seed=12"
# Notes when each of the table's animations will end, as it starts.
LISTEN = """() => {
  window.ends = {};
  document.addEventListener("animationstart", ({ animationName, target }) => {
    const { animationDelay, animationDuration } = getComputedStyle(target);
    const end = parseFloat(animationDelay) + parseFloat(animationDuration);
    ends[animationName] = Math.max(ends[animationName] ?? 0, end);
  });
}"""
SETTLED = """async () => {
  await Promise.allSettled(document.getAnimations().map((animation) => animation.finished));
  await new Promise(requestAnimationFrame);
}"""


@pytest.mark.parametrize(
    ("motion", "movements"),
    [("no-preference", {"kz-pop", "kz-raise", "kz-blast", "kz-puff", "kz-reel"}), ("reduce", set())],
)
def test_a_shoot_out_moves_briefly_unless_motion_is_unwanted(app, motion, movements):
    steps = open_route(ROUTE).story.steps
    countdown = next(at for at, step in enumerate(steps) if isinstance(step.event, CountedDown))
    visitor = app(f"{ROUTE}&step={countdown - 1}", motion=motion)
    visitor.page.evaluate(LISTEN)
    for _ in range(6):
        visitor.changing_sentence(lambda: visitor.tap("next"))
        visitor.page.evaluate(SETTLED)
    ends = visitor.page.evaluate("ends")
    assert movements <= set(ends) and bool(ends) == bool(movements)
    assert all(end < 1 for end in ends.values())


def test_the_tag_of_an_order_stands_beside_the_nearest_face(app):
    chief = app("/step/naro-box?players=4&seed=21&step=8").page.locator(".seat:has(.tag.order)")
    face, tag = (chief.locator(part).bounding_box() for part in (".face", ".tag"))
    assert tag["x"] >= face["x"] + face["width"]
