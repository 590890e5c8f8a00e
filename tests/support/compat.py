"""Finds, by MDN's table, what a stylesheet or a script uses that one of our oldest browsers lacks.

It goes by names alone. A method passes if any interface has an old enough one of that name.
"""

import json
import re
from collections import defaultdict
from functools import cache

from karzar_widgets.ui.rendering import BROWSERS
from tests.support.engines import COMPAT_DATA, skip_unless

OLDEST = {
    {"ios_saf": "safari_ios"}.get(name, name): float(version) for name, version in map(str.split, BROWSERS)
}
UNIT_FAMILIES = {"d": "dynamic", "l": "large", "s": "small"}
TEXTS_AND_COMMENTS = re.compile(r'"(?:[^"\\\n]|\\.)*"|/\*.*?\*/|(?<![:\\])//[^\n]*', re.DOTALL)


@cache
def table():
    skip_unless(COMPAT_DATA.exists(), "MDN's table")
    return json.loads(COMPAT_DATA.read_text(encoding="utf-8"))


def is_too_new(feature, may_be_prefixed=False):
    """False for a name that no browser has, which is then one of our own."""

    def versions(browser):
        entries = feature["__compat"]["support"].get(browser, [])
        return [
            float(entry["version_added"].lstrip("≤"))
            for entry in (entries if isinstance(entries, list) else [entries])
            if entry["version_added"] not in (False, "preview")
            and not entry.keys() & {"flags", "alternative_name"}
            and (may_be_prefixed or "prefix" not in entry)
        ]

    if "__compat" not in feature or not any(map(versions, OLDEST)):
        return False
    return any(min(versions(browser), default=999) > oldest for browser, oldest in OLDEST.items())


def descendants(tree):
    for name, feature in tree.items():
        if name != "__compat":
            yield name, feature
            yield from descendants(feature)


def too_new_in_all(trees):
    verdicts = defaultdict(list)
    for name, feature in trees:
        verdicts[name.removesuffix("_static")].append(is_too_new(feature))
    return {name for name, each in verdicts.items() if all(each)}


def too_new_css(sheet):
    css, sheet = table()["css"], TEXTS_AND_COMMENTS.sub("", sheet)
    found = {f"@{name}" for name in re.findall(r"@([\w-]+)", sheet) if is_too_new(css["at-rules"][name])}
    for selector in re.findall(r"([^{};]*)\{", sheet):
        # A name with a vendor's prefix is meant for one engine alone.
        names = re.findall(r":(\w[\w-]*)", selector) + ["nesting"] * ("&" in selector)
        found |= {f":{name}" for name in names if is_too_new(css["selectors"].get(name, {}))}
    new_functions, lengths = too_new_in_all(descendants(css["types"])), css["types"]["length"]
    for name, value in re.findall(r"[{;]\s*([\w-]+)\s*:([^{};]*)(?=[;}])", sheet):
        feature = css["properties"].get(name, {})
        if is_too_new(feature):
            found |= {name} if is_too_new(feature, may_be_prefixed=f"-webkit-{name}:" in sheet) else set()
            continue
        # A phone has no pointer to draw.
        if name == "cursor":
            continue
        words = re.findall(r"(?<![\w-])[a-z][\w-]*", value)
        if name == "text-decoration" and re.search(r"\dpx|var\(", value):
            words.append("includes_thickness")
        found |= {f"{name}: {word}" for word in words if is_too_new(feature.get(word, {}), True)}
        found |= {f"{function}()" for function in new_functions & set(re.findall(r"([\w-]+)\(", value))}
        for unit in re.findall(r"(?<![#\w])[\d.]+([a-z]+)", value):
            family = f"viewport_percentage_units_{UNIT_FAMILIES.get(unit[0])}" if unit[1:2] == "v" else unit
            found |= {unit} if is_too_new(lengths.get(family, {})) else set()
    return found


@cache
def new_script_names():
    """The members, and then the interfaces and `Interface.static` members."""
    interfaces = table()["api"] | table()["javascript"]["builtins"]
    members = [(owner, *each) for owner, tree in interfaces.items() for each in tree.items()]
    members = [(owner, name, feature) for owner, name, feature in members if name != "__compat"]
    qualified = [(f"{owner}.{name}", feature) for owner, name, feature in members]
    return too_new_in_all(each[1:] for each in members), too_new_in_all([*interfaces.items(), *qualified])


def too_new_script(script):
    members, globals_ = new_script_names()
    script = TEXTS_AND_COMMENTS.sub("", script)
    # A method that our own code defines is not the browser's.
    own = set(re.findall(r"^\s*(?:async |get )?(\w+)\(.*\) \{|\b(\w+):", script, re.MULTILINE))
    called = set(re.findall(r"\.(\w+)\(", script)) - {name for pair in own for name in pair}
    named = re.findall(r"(?<![.\w])(([A-Z]\w+)(?:\.\w+)?)", script)
    return (members & called) | (globals_ & {name for pair in named for name in pair})
