"""One person's tab without a browser. It can only tap what is on the screen."""

import json
from base64 import b64encode
from html.parser import HTMLParser
from typing import NamedTuple

from karzar_widgets.pages.routes import open_route
from karzar_widgets.session.app import AppSession
from karzar_widgets.ui.actions import packed, written
from karzar_widgets.ui.storage import Storage

FIELDS = ("input", "select", "textarea")


class Control(NamedTuple):
    action: str
    value: str | None
    is_field: bool
    attributes: dict


def controls(html):
    """The enabled ones, without the links."""
    found = []

    class Reader(HTMLParser):
        def handle_starttag(self, tag, pairs):
            named = dict(pairs)
            if "data-action" in named and tag != "a" and "disabled" not in named:
                found.append(Control(named["data-action"], named.get("data-value"), tag in FIELDS, named))

    Reader().feed(html)
    return found


class Thumb:
    """Two thumbs with one `storage` are two tabs of one browser."""

    def __init__(self, route="/", storage=None):
        self.storage = storage or Storage()
        self.session = AppSession(open_route("/"), self.storage)
        self.open(route)

    @classmethod
    def on(cls, widget):
        thumb = cls.__new__(WidgetThumb)
        thumb.widget, thumb.session, thumb.storage = widget, widget._session, widget._storage
        return thumb

    def send(self, **request):
        self.frame = self.session.hear({"id": "1", **request})
        return self._unless_broken()

    def _unless_broken(self):
        assert 'data-action="reopen"' not in self.html, "The page raised; its traceback is in the output."
        return self

    @property
    def page(self):
        return self.session.shown

    @property
    def html(self):
        return self.frame["html"]

    @property
    def route(self):
        return self.page.route

    @property
    def notice(self):
        return self.frame.get("notice")

    def open(self, route):
        return self.send(route=route)

    def reloaded(self):
        return Thumb(self.route, self.storage)

    def refresh(self):
        """What the browser does when another tab has written."""
        return self.send()

    def controls(self, *actions):
        return [control for control in controls(self.html) if not actions or control.action in actions]

    def aim(self, action, *values, text=None):
        """The request of a tap on this screen, to `send` later. With no values, on the first such control."""
        offered = [each.value for each in self.controls(action) if each.is_field == (text is not None)]
        value = packed([written(each) for each in values]) if values else next(iter(offered), None)
        assert value in offered, f"The screen offers {action} only with {offered}, not {value}."
        return {"action": action, "value": value, "text": text, "context": self.frame["context"]}

    def tap(self, action, *values):
        return self.send(**self.aim(action, *values))

    def double_tap(self, action, *values):
        """On a slow link, where both halves are made on the same screen."""
        request = self.aim(action, *values)
        return self.send(**request).send(**request)

    def type(self, action, *values_and_text):
        *values, text = values_and_text
        return self.send(**self.aim(action, *values, text=str(text)))

    def upload(self, action, content, name="file.json"):
        data = content if isinstance(content, bytes) else json.dumps(content).encode()
        return self.type(action, f"{b64encode(data).decode()}:{name}")

    def drag(self, action, held, onto):
        return self.send(action=action, value=written(held), text=written(onto))

    def tick(self):
        assert self.frame["tick_ms"]
        return self.send(action="tick")


class WidgetThumb(Thumb):
    @property
    def frame(self):
        return self.widget._frame

    def send(self, **request):
        self.widget._handle_custom_msg({"id": "1", **request}, [])
        return self._unless_broken()
