"""The tabs of a live room, without a browser."""

import csv
import html
import io
import json
import re
from base64 import b64decode

from karzar_widgets.quizzes.paper import read_paper
from karzar_widgets.quizzes.stored import paper_slot
from karzar_widgets.ui.storage import Storage
from tests.support.thumb import Thumb


class Tab(Thumb):
    """It joins as the bridge does, and is pushed the room's news before anyone looks at it."""

    def __init__(self, route, storage=None):
        super().__init__(route, storage)
        if self.frame["tick_ms"] == 1:
            self.tick()

    @property
    def html(self):
        self.session.hear({"ping": True})
        self.frame = self.session.look() or self.frame
        return self.frame["html"]

    def data(self, name):
        found = re.search(rf'data-{name}="([^"]*)"', self.html)
        return found and html.unescape(found[1])

    def offers(self, action):
        return [control.value for control in self.controls(action)]

    def visit_dialog(self, name):
        self.send(action="close")
        return self.tap("open", name)

    def go_to(self, step):
        while self.data("step") != step:
            self.tap("next")

    def reloaded(self):
        return Tab(self.page.route, self.storage)

    def traces(self):
        return json.loads(self.data("figure"))["data"]

    def results(self):
        return self.visit_dialog("menu").download()

    def download(self):
        encoded = re.search(r'href="data:text/csv;base64,([^"]*)"', self.html)[1]
        return list(csv.DictReader(io.StringIO(b64decode(encoded).decode("utf-8-sig"))))


def open_from(route, phones=2, storage=None):
    """By the «کلاس زنده» of that screen. Gives the teacher, and then each phone."""
    link = re.search(r'href="#([^"]*)" data-action="open-room"', Tab(route, storage).html)[1]
    teacher = Tab(html.unescape(link), storage)
    return teacher, *(Tab(f"/room/{teacher.data('room')}") for _ in range(phones))


def open_quiz(questions, phones=2):
    storage = Storage()
    paper_slot(storage).save(read_paper(questions))
    return open_from("/quiz", phones, storage)


def add_question(teacher, ask, options, right):
    teacher.visit_dialog("menu").tap("open", "ask").type("write-question", ask)
    for at, option in enumerate(options):
        teacher.type("write-option", at, option)
    return teacher.type("write-right", right).tap("put-question")


def report_of(teacher):
    return Tab(f"/room/{teacher.data('room')}/report", teacher.storage).tap("uncover")
