"""A thumb that knows the score sheet's forms and files."""

import re
from base64 import b64decode

from karzar_widgets.kits.desk import OPEN_GAME, Desk, table_of
from tests.support.thumb import Thumb

NAMES = ["سارا", "=1+1", "<b>"]
LONE_IRAN = ["iran", "turan", "turan"]


def karzars(*won):
    entries = [{"sides": LONE_IRAN, "won": {"iran": iran, "turan": turan}} for iran, turan in won]
    return {"game": "karzar", "names": NAMES, "karzars": entries}


class Tab(Thumb):
    def __init__(self, route="/score", storage=None):
        super().__init__(route, storage)

    def reloaded(self):
        return Tab(self.route, self.storage)

    @property
    def tally(self):
        return self.page.tally

    def fill(self, **fields):
        """Types each text, or taps it if the form has buttons for it."""
        for key, text in fields.items():
            is_typed = any(control.value == key for control in self.controls("set"))
            (self.type if is_typed else self.tap)("set", key, text)
        return self

    def open_file(self, content, name="game.json"):
        if not self.controls("file"):
            self.tap("show", "files")
        return self.upload("file", content, name)

    def download(self, kind):
        html = self.tap("show", "files").html
        self.tap("close")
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
