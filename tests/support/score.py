"""A tab on the score sheet, without a browser."""

import json
import re
from base64 import b64decode, b64encode
from html import unescape

from karzar_widgets.pages.referee.desk import OPEN_GAME, Desk, table_of
from karzar_widgets.pages.routes import open_route
from karzar_widgets.ui.storage import Storage

NAMES = ["سارا", "=1+1", "<b>"]
LONE_IRAN = ["iran", "turan", "turan"]


def karzars(*won):
    entries = [{"sides": LONE_IRAN, "won": {"iran": iran, "turan": turan}} for iran, turan in won]
    return {"game": "karzar", "names": NAMES, "karzars": entries}


class Tab:
    def __init__(self, route="/score", storage=None):
        self.storage = storage or Storage()
        self.page = open_route(route, self.storage)

    def reloaded(self):
        return Tab(self.page.route, self.storage)

    @property
    def html(self):
        return self.page.render("kz", in_app=True)

    @property
    def tally(self):
        return self.page.tally

    def act(self, action, value=""):
        self.page.act(action, value)
        assert "data-page" in self.html
        return self

    def controls(self):
        found = re.findall(
            r'<button[^>]*? data-action="([^"]*)"(?: data-value="([^"]*)")?([^>]*)>', self.html
        )
        return [(action, unescape(value)) for action, value, rest in found if " disabled" not in rest]

    def tap(self, action, value=None):
        """Only a control that is on the screen."""
        return self.act(
            *next(pair for pair in self.controls() if pair[0] == action and value in (None, pair[1]))
        )

    def fill(self, **fields):
        for key, text in fields.items():
            assert key in self.page.form
            self.act("set", f"{key}:{text}")
        return self

    def upload(self, content):
        data = content if isinstance(content, bytes) else json.dumps(content).encode()
        return self.act("file", f"{b64encode(data).decode()}:game.json")

    def download(self, kind):
        html = self.act("show", "files").html
        self.act("close")
        name, data = re.search(rf'"download-{kind}" download="([^"]*)" href="[^,]*,([^"]*)"', html).groups()
        return name, b64decode(data)

    def write_karzar(self, iran, turan):
        sides = {f"side{seat}": side for seat, side in enumerate(LONE_IRAN)}
        return self.tap("edit", "next").fill(iran=iran, turan=turan, **sides).tap("save")

    def correct(self, number):
        return self.tap("show", str(number)).tap("edit", str(number))


def at_the_referee(log, storage):
    desk = Desk(storage, log["game"])
    desk.load()
    desk.save(table_of(log))
    storage.set(OPEN_GAME, log["game"])
    return Tab("/score?from=referee", storage)
