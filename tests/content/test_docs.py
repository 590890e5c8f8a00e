"""The README and `docs/` hold together: links lead somewhere, and no page or picture is left out."""

import re
from functools import cache
from urllib.parse import unquote, urlsplit

import pytest
from bs4 import BeautifulSoup
from markdown_it import MarkdownIt

from tests.support.servers import ROOT

README, DOCS = ROOT / "README.md", ROOT / "docs"
PAGES = [README, *sorted(DOCS.glob("*.md"))]


@cache
def rendered(page):
    html = MarkdownIt().enable("table").render(page.read_text(encoding="utf-8"))
    return BeautifulSoup(html, "html.parser")


def anchors(page):
    """As GitHub makes them from the headings."""
    headings = rendered(page).select("h1, h2, h3, h4")
    return {re.sub(r"[^\w -]", "", heading.text.lower()).replace(" ", "-") for heading in headings}


def links(page):
    """The file and the anchor of each relative link and picture."""
    addresses = (urlsplit(tag.get("href") or tag["src"]) for tag in rendered(page).select("a, img"))
    return [
        ((page.parent / unquote(address.path or page.name)).resolve(), unquote(address.fragment))
        for address in addresses
        if not address.scheme
    ]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_and_anchor_resolves(page):
    broken = [
        f"{file}#{anchor}"
        for file, anchor in links(page)
        if not file.exists() or (anchor and anchor not in anchors(file))
    ]
    assert broken == []


def test_the_readme_lists_every_page():
    assert set(PAGES[1:]) - {file for file, _ in links(README)} == set()


def test_every_picture_is_shown():
    shown = {file for page in PAGES for file, _ in links(page)}
    assert set(DOCS.iterdir()) - set(PAGES) - shown == set()
