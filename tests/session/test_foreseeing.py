"""The frame that is sent ahead is not drawn again, and is what drawing would give."""

import pytest

from karzar_widgets.pages.routes import open_route
from karzar_widgets.session.app import AppSession


@pytest.mark.parametrize("route", ["/step/karzar?seed=3", "/step/naro-box?seed=3"])
def test_a_foreseen_step_is_drawn_once_and_other_taps_are_drawn_afresh(route):
    eager, plain = (AppSession(open_route(route)) for _ in range(2))
    assert eager.show_page() == plain.show_page()
    for at, action in enumerate(["next"] * 15 + ["back", "next"]):
        ahead, request = eager.foresee()["frame"], {"id": str(at), "action": action}
        frame = eager.hear(request)
        assert frame == plain.hear(request)
        assert (frame["html"] is ahead["html"]) == (action == "next")
