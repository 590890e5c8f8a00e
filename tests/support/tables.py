"""Phones at a table, without browsers."""

import re
from html import unescape

from tests.support.thumb import Thumb


class Phone(Thumb):
    """It joins as the bridge does. `heard` holds every frame that it was sent."""

    def __init__(self, route, storage=None):
        self.heard = []
        super().__init__(route, storage)
        if self.frame["tick_ms"] == 1:
            self.tick()

    def send(self, **request):
        super().send(**request)
        self.heard.append(self.frame)
        return self

    def look(self):
        """One turn of the kernel's watch, after a ping."""
        self.session.hear({"ping": True})
        if frame := self.session.look():
            self.frame = frame
            self.heard.append(frame)
        return self._unless_broken()

    def data(self, name):
        found = re.search(rf'data-{name}="([^"]*)"', self.html)
        return found and unescape(found[1])

    @property
    def mode(self):
        return self.data("mode")

    def offers(self, action):
        return [control.value for control in self.controls(action)]

    def reloaded(self):
        return Phone(self.route, self.storage)

    def move(self, pick):
        """`pick` chooses among the controls. A move of two cards takes two taps."""
        while self.mode == "ask":
            control = pick([each for each in self.controls("move", "hold") if each.value])
            self.tap(control.action, control.value)
            if control.action == "move":
                return


def lobby(game, phones, **keys):
    """The host first."""
    host = Phone(f"/play?game={game}" + "".join(f"&{key}={value}" for key, value in keys.items()))
    host.tap("open-table")
    guests = [Phone(f"/room/{host.data('room')}") for _ in range(phones - 1)]
    return [phone.look() for phone in (host, *guests)]


def catch_up(phones):
    """Everyone skips to the next question."""
    for phone in phones:
        if phone.look().mode == "tell":
            phone.tap("skip")


def started(game, phones, **keys):
    everyone = lobby(game, phones, **keys)
    everyone[0].tap("start")
    catch_up(everyone)
    return everyone


def play_on(phones, pick, questions=2000):
    for _ in range(questions):
        if all(phone.mode == "end" for phone in phones):
            return
        for phone in phones:
            phone.move(pick)
        catch_up(phones)
