"""Reads our own templates' HTML, in which every element is closed and every value is quoted and escaped."""

import re
from collections.abc import Callable, Iterator
from functools import lru_cache
from html import escape, unescape

TOKEN = re.compile(r"<[^>]*>|[^<]+")
CONTROL = re.compile(r'<(?:a |\w+ [^<>]*?(?<= )data-action="|\w+ data-action=")[^>]*>')
VOID = re.compile(r"<(?:input|br|hr|img|wbr|col)\b|.*/>$", re.DOTALL)


@lru_cache(maxsize=20_000)
def attributes_of(tag: str) -> dict[str, str]:
    return {name: unescape(text) for name, text in re.findall(r'\s([\w-]+)(?:="([^"]*)")?', tag)}


def controls(html: str) -> Iterator[dict[str, str]]:
    """The attributes of each link and each control."""
    return map(attributes_of, CONTROL.findall(html))


@lru_cache(maxsize=20_000)
def depth_change(token: str) -> int:
    return -1 if token.startswith("</") else int(token.startswith("<") and not VOID.match(token))


def element_end(html: str, start: int) -> int:
    depth = 0
    for token in TOKEN.finditer(html, start):
        depth += depth_change(token[0])
        if not depth:
            return token.end()
    return len(html)


def with_controls_changed(html: str, change: Callable[[str], str | None]) -> str:
    """`change` is given each control's opening tag, and returns another, or `None` to drop the element."""
    parts, at = [], 0
    while found := CONTROL.search(html, at):
        tag = change(found[0])
        parts += [html[at : found.start()], tag or ""]
        at = found.end() if tag else element_end(html, found.start())
    return "".join(parts) + html[at:]


def as_xml(html: str) -> str:
    def opening(found: re.Match[str]) -> str:
        name, attributes = found[1], attributes_of(found[0])
        if name == "svg":
            attributes = attributes | {"xmlns": "http://www.w3.org/2000/svg"}
        written = "".join(f' {key}="{escape(text)}"' for key, text in attributes.items())
        return f"<{name}{written}{'>' if depth_change(found[0]) else '/>'}"

    html = re.sub(r"(?<=>)[^<]+", lambda text: escape(unescape(text[0]), quote=False), html)
    return re.sub(r"<(\w+)[^>]*>", opening, html)


class Fragments:
    """Writes pages as trees in which nothing stands twice, since gzip looks back only two frames or so.

    A tree is a text, a list of trees, or the number of an earlier one. They count in the order that they end.
    """

    def __init__(self) -> None:
        self._numbers: dict[str | tuple[int, ...], int] = {}

    def tree(self, html: str) -> object:
        open_elements: list[list[tuple[int, object]]] = [[]]
        for token in TOKEN.findall(html):
            change = depth_change(token)
            if change > 0:
                open_elements.append([])
            open_elements[-1].append(self._shared(token, token))
            if change < 0 and len(open_elements) > 1:
                element = self._joined(open_elements.pop())
                open_elements[-1].append(element)
        return self._joined([part for parts in open_elements for part in parts])[1]

    def _joined(self, parts: list[tuple[int, object]]) -> tuple[int, object]:
        return self._shared(tuple([number for number, _ in parts]), [tree for _, tree in parts])

    def _shared(self, key: str | tuple[int, ...], tree: object) -> tuple[int, object]:
        if (number := self._numbers.get(key)) is not None:
            return number, number
        number = self._numbers[key] = len(self._numbers)
        return number, tree
