"""Opens what the first release stored, and reads the screen without knowing its layout or its sentences."""

import json
import re
from pathlib import Path

from bs4 import BeautifulSoup

from karzar_widgets.pages.routes import open_route
from karzar_widgets.ui.storage import Storage

SAMPLES = Path(__file__).parents[1] / "released"
TO_ASCII = str.maketrans("۰۱۲۳۴۵۶۷۸۹٫", "0123456789.")


def visit(route, stored):
    """The markup and the address in a browser that holds `stored`. Nothing else here touches the app."""
    storage = Storage()
    storage.mirror(stored)
    page = open_route(route, storage)
    return page.render("kz", in_app=True), page.route


def sample(name):
    """A browser's keys, less their `karzar:`, and their texts."""
    return json.loads((SAMPLES / "storage" / f"{name}.json").read_text(encoding="utf-8"))


def words_of(text):
    return re.findall(r"\d+(?:\.\d+)?|[^\W\d]+", text.translate(TO_ASCII))


class Screen:
    def __init__(self, route, sample_name=None):
        markup, self.address = visit(route, sample(sample_name) if sample_name else {})
        self.root = BeautifulSoup(markup, "html.parser")
        for field in self.root.select("input[value]"):
            field.insert_after(f" {field['value']} ")

    def shows(self, words, within="[data-page]"):
        """Whether these names and numbers stand in this order, with anything between them."""
        shown = iter(words_of(" ".join(node.get_text(" ") for node in self.root.select(within))))
        return all(word in shown for word in words_of(words))

    def values(self, selector, attribute="data-value"):
        return [node[attribute] for node in self.root.select(selector)]
