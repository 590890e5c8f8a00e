"""A seeded walk over every screen that mixes its own controls with spoilt actions, links and storage."""

import base64
import json
import os
import random
import re
from html import unescape
from urllib.parse import quote

import pytest

from karzar_widgets.pages.routes import FOLDERS
from karzar_widgets.session import session
from karzar_widgets.ui.actions import actions_of
from karzar_widgets.widgets.app import App
from tests.support.thumb import controls

STEPS = int(os.environ.get("KARZAR_FUZZ_STEPS", "150"))
SEED = os.environ.get("KARZAR_FUZZ_SEED", "")
LARGEST_FRAME = 3_000_000
MARKUP = "<img src=x onerror=alert(1)>"
WORDS = [
    *(
        "",
        " ",
        "0",
        "-1",
        "1",
        "7",
        "99",
        "۱۲",
        "²",
        "1.5",
        "1e999",
        "nan",
        "1/0",
        "end",
        "None",
        "__class__",
    ),
    *(str(10**9), str(10**30), "9" * 5000, "\x00", "%", ":", "|", ",", "../..", "{{ 7 * 7 }}", MARKUP),
    *("[" * 3000, "زال " * 200, "ب" * 100_000),
]
VALUES = [None, True, -1, 0, 10**9, 10**30, 1.5, float("nan"), [], {}, [[]], [None] * 500, "\ud800", *WORDS]
STARTS = {
    "step": ["/step/karzar?players=5&seed=3&step=9", "/step/naro-box?step=end", "/step/karzar-two"],
    "learn": ["/learn/karzar", "/learn/naro/aim?at=3"],
    "rules": ["/rules/karzar?q=zal", "/rules/naro"],
    "room": ["/room/new/guns", "/room"],
    "lessons": ["/lessons", "/lessons/guns"],
    "lab": ["/lab/karzar", "/lab/naro"],
}


def spoilt(text, chance):
    """One part of it replaced, which gets further into a parser than noise would."""
    parts = re.split(r"([/?&=:|,.\-])", text)
    parts[chance.randrange(0, len(parts), 2)] = chance.choice(WORDS)
    return "".join(parts)


def spoilt_json(value, chance):
    if not (isinstance(value, dict | list) and value) or chance.random() < 0.1:
        return chance.choice(VALUES)
    key = chance.choice(list(value) if isinstance(value, dict) else range(len(value)))
    if chance.random() < 0.1:
        del value[key]
    else:
        value[key] = spoilt_json(value[key], chance)
    return value


def spoilt_stored(text, chance):
    try:
        return json.dumps(spoilt_json(json.loads(text), chance))
    except (ValueError, RecursionError):
        return spoilt(text, chance)


def taps(html):
    for control in controls(html):
        text = (control.attributes.get("value") or "3") if control.is_field else None
        yield {"action": control.action, "value": control.value, "text": text}


def requests(app, starts, chance):
    stored, met = {}, [{"action": "tick"}]
    while True:
        frame = app._frame
        stored |= {key: text for key, text in frame.get("store", {}).items() if text}
        here = list(taps(frame["html"])) + [{"action": "tick"}] * bool(frame.get("tick_ms"))
        links = [unescape(link) for link in re.findall(r'href="#(/[^"]*)"', frame["html"])]
        near = [link for link in links if link.startswith(re.match(r"/\w*", starts[0])[0])]
        met += chance.sample(here, min(3, len(here)))
        handlers = [name for actor in app._session.shown.actors for name in actions_of(actor)]
        luck = chance.random()
        if not frame["html"] or 'class="problem"' in frame["html"] or luck < 0.03:
            yield {"route": chance.choice(starts), "stored": dict(stored)}
        elif luck < 0.55 and here:
            yield chance.choice(here)
        elif luck < 0.62 and near:
            yield {"route": chance.choice(near)}
        elif luck < 0.72:
            tap = chance.choice([tap for tap in here if tap.get("text")] or here or met)
            key = "text" if tap.get("text") else "value"
            file = base64.b64encode(chance.choice([*stored.values(), *WORDS]).encode()).decode() + ":a.json"
            yield tap | {key: chance.choice([spoilt(tap.get(key) or "", chance), chance.choice(WORDS), file])}
        elif luck < 0.76:
            yield chance.choice(met) | {"action": chance.choice(handlers)}
        elif luck < 0.82:
            yield chance.choice(met)
        elif luck < 0.9 or not stored:
            yield {"route": quote(spoilt(frame["route"], chance), safe="/?&=%:,|")[:5000]}
        else:
            key = chance.choice(sorted(stored))
            yield {"route": frame["route"], "stored": {key: spoilt_stored(stored[key], chance)}}
            yield {}


@pytest.mark.parametrize("word", FOLDERS)
def test_no_action_link_or_stored_value_breaks_a_screen(word, monkeypatch, tmp_path):
    def fail():
        raise AssertionError(f"after {[ascii(each)[:200] for each in sent[-4:]]}")

    monkeypatch.setenv("KARZAR_SERVE", "1")
    monkeypatch.setenv("KARZAR_DATA_DIR", str(tmp_path))
    monkeypatch.setattr(session, "log_fault", fail)
    monkeypatch.setattr(App, "_watch", lambda _: None)
    app, sent = App(), []
    walk = requests(app, STARTS.get(word, [f"/{word}"]), random.Random(word + SEED))
    for step in range(STEPS):
        sent.append(next(walk))
        app._receive(app, {"id": str(step), **sent[-1]}, [])
        assert app._frame["answers"] == str(step)
        assert len(json.dumps(app._frame, ensure_ascii=False).encode()) < LARGEST_FRAME
        assert MARKUP not in re.sub(r"""data-figure=("[^"]*"|'[^']*')""", "", app._frame["html"])
