"""A recording says what a live session would."""

from random import Random

import pytest

from karzar_widgets.export.recording import Press, record
from karzar_widgets.pages.routes import open_route
from karzar_widgets.session.app import AppSession


def new_session():
    return AppSession(open_route("/"))


@pytest.mark.parametrize(
    "route",
    [
        "/step/naro-sheriff?players=4&seed=3",
        "/rules/karzar/example/karzar-zal",
        "/lab/karzar?battles=i12.t14.simorgh&step=0&if=simorgh",
        "/learn/karzar/ties",
    ],
)
def test_any_run_of_taps_gives_the_frames_of_a_live_session(route):
    recording = record([route], new_session)
    live, luck, number, seen = new_session(), Random(1), recording.routes[route], set()
    frame = live.hear({"id": "1", "route": route})
    for _ in range(150):
        state = recording.states[number]
        assert {key: frame[key] for key in state.frame} == state.frame
        assert state.frame["route"] in recording.routes
        seen.add(number)
        # A live stepper remembers which chart was chosen, and a recording does not.
        taps = [press for press, to in state.after.items() if to is not None and press.action != "chart"]
        press = luck.choice([*taps, *[each for each in taps if each.action == "next"] * 3])
        frame, number = live.hear({"id": "1", **press._asdict()}), state.after[press]
    assert len(seen) > 8


def test_only_the_named_dialogs_and_links_are_opened():
    route = "/rules/karzar/example/karzar-tie"
    recording = record(
        [route], new_session, dialogs=["places"], follows=lambda link: link.endswith("=karzar-tie")
    )
    first = recording.states[0]
    assert 'role="dialog"' in recording.states[first.after[Press("open", "places")]].frame["html"]
    assert first.after[Press("open", "settings")] is None
    assert [each for each in recording.routes if "?rule=" in each] == ["/rules/karzar?rule=karzar-tie"]
