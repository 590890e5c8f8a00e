"""Seeded walks over every screen, to show that a change to the code changes nothing that a user sees.

python -m tests.support.walks record DIR [WORD…]    before the change
python -m tests.support.walks compare DIR [WORD…]   after it; WORDs such as `lab` pick screens
"""

import difflib
import gzip
import json
import os
import random
import re
import secrets
import sys
import tempfile
from html import unescape
from pathlib import Path
from unittest.mock import patch

from tests.support.thumb import Thumb

GAMES = ("karzar", "karzar-two", "naro-sheriff", "naro-box")
BOOKS = ("karzar", "naro")
# For each screen: how many walks, how many taps in each, and where they start.
WALKS = {
    "step": (32, 8, [f"/step/{game}?seed={at}&step={at}" for at in (0, 9, 17, 30) for game in GAMES]),
    "learn": (50, 10, [f"/learn/{book}{rest}" for book in BOOKS for rest in ("", "", "", "/quick", "/quiz")]),
    "rules": (20, 5, ["/rules/karzar", "/rules/naro", "/"]),
    "lab": (48, 16, ["/lab/karzar", "/lab/naro", "/lab/naro?v=1&rules=box"]),
    "referee": (48, 24, [f"/referee?game={game}" for game in GAMES]),
    "play": (24, 30, [f"/play?game={game}" for game in GAMES]),
    "score": (24, 36, ["/score"]),
    "deck": (4, 10, ["/deck"]),
    "lessons": (30, 12, ["/lessons"]),
    "room": (8, 10, [f"/room/new/{lesson}" for lesson in ("guns", "bluff", "plans", "deal")]),
}
ONWARD = ("next", "start", "save", "move", "skip", "answer", "edit", "step-through", "hero", "seat")


def walk(word, number):
    _, taps, starts = WALKS[word]
    chance, draws = random.Random(f"{word}{number}"), random.Random(number)
    seeded = {
        "randbits": draws.getrandbits,
        "randbelow": draws.randrange,
        "choice": draws.choice,
        "token_hex": lambda size: draws.randbytes(size).hex(),
    }
    with (
        tempfile.TemporaryDirectory() as data,
        patch.multiple(secrets, **seeded),
        patch("time.time", lambda: 2e9),
        # How far the bots get in one action must not depend on the machine's load.
        patch("karzar_widgets.sittings.sitting.SLICE_SECONDS", 100),
    ):
        os.environ.update(KARZAR_SERVE="1", KARZAR_DATA_DIR=data)
        thumb = Thumb(starts[number % len(starts)])
        frames = [[thumb.route, thumb.html]]
        for _ in range(taps):
            thumb.send(**_request(thumb, word, chance))
            frames.append([thumb.route, thumb.html])
    return frames


def _request(thumb, word, chance):
    choices = {}
    for control in thumb.controls():
        named = control.attributes
        text = named.get("min") or chance.choice("1235") if control.is_field else None
        if named.get("type") != "file":
            tap = {"action": control.action, "value": control.value, "text": text}
            choices.setdefault(control.action, []).append(tap)
    if links := re.findall(rf'href="#(/{word}[^"]*)"', thumb.html):
        choices["link"] = [{"route": unescape(link)} for link in links]
    if thumb.frame["tick_ms"]:
        choices["tick"] = [{"action": "tick"}]
    names = sorted(choices)
    weights = [5 if name in ONWARD else 1 for name in names]
    return chance.choice(choices[chance.choices(names, weights)[0]]) if names else {}


def main(command, folder, *words):
    changed = frames = 0
    for word in words or WALKS:
        file = Path(folder, f"{word}.json.gz")
        walks = [walk(word, number) for number in range(WALKS[word][0])]
        frames += sum(map(len, walks))
        if command == "record":
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_bytes(gzip.compress(json.dumps(walks).encode(), compresslevel=1))
            continue
        for number, both in enumerate(
            zip(json.loads(gzip.decompress(file.read_bytes())), walks, strict=True)
        ):
            if first := next((pair for pair in zip(*both, strict=True) if pair[0] != pair[1]), None):
                changed += 1
                lines = ([route, *html.replace("><", ">\n<").splitlines()] for route, html in first)
                difference = list(difflib.unified_diff(*lines, n=0, lineterm=""))[2:8]
                print(f"{word} {number} at {first[0][0]}", *(line[:200] for line in difference), sep="\n  ")
    print(f"{frames} frames; {changed} walks changed.")
    return bool(changed)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
