"""Tries a session's taps ahead of time, so that a browser can answer them with no Python."""

import gzip
import json
from collections import deque
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from karzar_widgets.export.markup import Fragments, controls
from karzar_widgets.session.session import Frame, Session
from karzar_widgets.ui.actions import actions_of
from karzar_widgets.ui.page import Page


class Press(NamedTuple):
    """A tap, whatever screen it is made on. With no action, it follows the link in `value`."""

    action: str
    value: str | None = None
    text: str | None = None


class RecordedWay(NamedTuple):
    """How a new session comes to a state. With no route, it starts from the session's own page."""

    route: str | None
    presses: tuple[Press, ...] = ()


@dataclass
class State:
    frame: Frame
    css: str
    # The page's recorded actions, and whether each is taken even from a screen that has gone.
    actions: dict[str, bool]
    # Where each of their controls leads, or `None` if that was left out.
    after: dict[Press, int | None] = field(default_factory=dict)


@dataclass
class Recording:
    states: list[State] = field(default_factory=list)
    routes: dict[str, int] = field(default_factory=dict)

    def packed(self) -> bytes:
        """Gzipped JSON, which recording.js reads."""
        fragments = Fragments()
        kinds: dict[tuple[str, tuple[tuple[str, bool], ...]], int] = {}
        presses: dict[Press, int] = {}
        data = {
            "format": 1,
            "html": [fragments.tree(state.frame["html"]) for state in self.states],
            **{key: [state.frame[key] for state in self.states] for key in ("context", "tick_ms", "route")},
            "kind": [
                kinds.setdefault((state.css, tuple(state.actions.items())), len(kinds))
                for state in self.states
            ],
            "kinds": [{"css": css, "actions": dict(actions)} for css, actions in kinds],
            "after": [
                [
                    each
                    for press, to in state.after.items()
                    for each in (presses.setdefault(press, len(presses)), to)
                ]
                for state in self.states
            ],
            "presses": list(presses),
            "routes": self.routes,
        }
        return gzip.compress(json.dumps(data, ensure_ascii=False, separators=(",", ":")).encode(), mtime=0)


def record(
    routes: Sequence[str],
    new_session: Callable[[], Session],
    *,
    follows: Callable[[str], bool] = lambda route: False,
    dialogs: Collection[str] = (),
) -> Recording:
    """All that `recorded` actions lead to from `routes`. With none, state 0 is the session's own page.

    It opens the links that `follows` accepts and the `dialogs` named. A link to another path opens as in a
    new session, so with no way back. No frame writes to the browser's storage.
    """
    recorder = _Recorder(new_session, follows, dialogs)
    for route in routes:
        recorder.open(route)
    if not routes:
        recorder.number_of(new_session(), RecordedWay(None))
    recorder.explore()
    return recorder.recording


@dataclass
class _Recorder:
    new_session: Callable[[], Session]
    follows: Callable[[str], bool]
    dialogs: Collection[str]
    recording: Recording = field(default_factory=Recording)
    numbers: dict[str, int] = field(default_factory=dict)
    unexplored: deque[tuple[int, RecordedWay, str]] = field(default_factory=deque)

    def open(self, route: str) -> int:
        if route not in self.recording.routes:
            self.recording.routes[route] = self.number_of(
                self._replayed(RecordedWay(route)), RecordedWay(route)
            )
        return self.recording.routes[route]

    def number_of(self, session: Session, way: RecordedWay) -> int:
        """Draws the session's state, if it is a new one."""
        page = session.shown
        key = repr((page.state, session.way_back))
        if key not in self.numbers:
            self.numbers[key] = len(self.recording.states)
            self.recording.states.append(
                State(session.frame_of(page), session.styles, _recorded_actions(page))
            )
            self.unexplored.append((self.numbers[key], way, page.route))
        return self.numbers[key]

    def explore(self) -> None:
        while self.unexplored:
            number, way, route = self.unexplored.popleft()
            state = self.recording.states[number]
            # A state that its own link opens is reached sooner by that link.
            if way.route is not None and self.open(route) == number:
                way = RecordedWay(route)
            for press in _presses(state):
                state.after[press] = self._after(RecordedWay(way.route, (*way.presses, press)))
            for control in controls(state.frame["html"]):
                if (link := control.get("href", "")).startswith("#") and self.follows(link[1:]):
                    self._follow(link[1:], state, way, route)

    def _follow(self, link: str, state: State, way: RecordedWay, route: str) -> None:
        fresh, press = self.open(link), Press("", link)
        # Within one page, such as a chapter, what the learner has done so far still counts.
        if link.partition("?")[0] == route.partition("?")[0] and way.presses:
            after = self._after(RecordedWay(way.route, (*way.presses, press)))
            if after != fresh:
                state.after[press] = after

    def _after(self, way: RecordedWay) -> int | None:
        press = way.presses[-1]
        if press.action == "open" and press.value not in self.dialogs:
            return None
        session = self._replayed(way)
        return None if session.shown.problem else self.number_of(session, way)

    def _replayed(self, way: RecordedWay) -> Session:
        """Taking the taps again costs far less than drawing, and needs no page to be copied."""
        session = self.new_session()
        if way.route is not None:
            session.open(way.route)
        for action, value, text in way.presses:
            if found := session.shown.find_action(action):
                session.shown.act(action, *found[1].texts(value or "", text))
            else:
                session.open(value or "")
        return session


def _recorded_actions(page: Page) -> dict[str, bool]:
    actions = {name: each for actor in reversed(page.actors) for name, each in actions_of(actor).items()}
    return {name: each.is_anytime for name, each in actions.items() if each.is_recorded}


def _presses(state: State) -> Iterator[Press]:
    found = [Press("tick")] if state.frame["tick_ms"] else []
    for control in controls(state.frame["html"]):
        if "href" not in control and "disabled" not in control:
            found += presses_of(control)
    return (press for press in dict.fromkeys(found) if press.action in state.actions)


def presses_of(control: dict[str, str]) -> list[Press]:
    """One for a button, one for each stop of a slider, and one for each verdict that a typed text can get."""
    action, value = control.get("data-action", ""), control.get("data-value")
    if "data-spellings" in control:
        spellings = json.loads(control["data-spellings"])
        texts = [*(each[0] for each in spellings["known"]), spellings["wrong"], spellings["unreadable"]]
        return [Press(action, value, text) for text in texts]
    if control.get("type") != "range":
        return [Press(action, value)]
    stops = range(int(control["min"]), int(control["max"]) + 1, int(control.get("step", 1)))
    return [Press(action, value, str(stop)) for stop in stops]
