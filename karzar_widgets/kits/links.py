"""A position as the keys of a link, and back. A full stop parts cards, and an underscore parts piles.

Reading checks each card and seat as a table log's are. Whether they can meet is for the editor to show.
"""

import re
from collections.abc import Iterable, Mapping, Sequence
from itertools import count
from typing import Any

from karzar_widgets.games.catalog import GAMES
from karzar_widgets.games.checks import whole_number
from karzar_widgets.games.karzar.rules import BATTLES
from karzar_widgets.games.naro.cards import TOKEN
from karzar_widgets.games.refusal import Refusal
from karzar_widgets.games.switches import changed, settle
from karzar_widgets.kits.editor import Position, without_empty
from karzar_widgets.kits.karzar.battles import Battle
from karzar_widgets.kits.karzar.editor import battles_of
from karzar_widgets.kits.naro.rounds import BOX, DRAFT_FACES, FACES, HIDING, PILE, SHERIFF
from karzar_widgets.kits.positions import check_start
from karzar_widgets.logs.karzar import MOST_CARDS
from karzar_widgets.logs.naro_rounds import SHOT_WORDS
from karzar_widgets.logs.notation import look_up, read_hero, read_play
from karzar_widgets.stories.deal import read_reading, write_reading

VERSION = 1
RULE_SETS = {"sheriff": SHERIFF, "box": BOX}
HERO = re.compile("(i|t|rostam|sohrab)([0-9]*)")
SHORT_SIDES = {"i": "iran", "t": "turan"}
# What each lab shows first.
FIRST_KEYS = {
    "karzar": {"battles": "i12.t14"},
    SHERIFF: {"money": "1.3.5.7", "aims": "2.0.2.1", "boss": "3"},
    BOX: {"loot": "5.5.10.20.d1.painting.clip.aid", "cards": "bang.click.click.bang", "aims": "2.3.1.2"},
}
NARO_KEYS = ("aims", "picks", "wounds", "chief", "held", "left")
KEYS = {
    "karzar": ("battles",),
    SHERIFF: (*NARO_KEYS, "money", "flee", "boss", "deck"),
    BOX: (*NARO_KEYS, "loot", "cards", "duck", "round"),
}


def read_link(book: str, keys: Mapping[str, str], allows_untold: bool = False) -> Position:
    """`book` is "karzar" or "naro". Only the referee may turn up cards that it has not been told."""
    keys = dict(keys)
    version = whole_number("v", keys.pop("v", VERSION), 1, 10**6)
    if version > VERSION:
        raise Refusal("lab_newer_link", "v", given=version)
    game = book if book == "karzar" else look_up(keys.pop("rules", "sheriff"), RULE_SETS, "unknown_reading")
    switches = GAMES[game].switches
    chosen = {each.name: read_reading(keys.pop(each.name)) for each in switches if each.name in keys}
    for key in keys:
        if key not in KEYS[game]:
            raise Refusal(
                "unknown_key", key, given=key, known=[*KEYS[game], *(each.name for each in switches)]
            )
    head = without_empty({"game": game, "rulings": changed(switches, settle(switches, chosen))})
    keys = keys or FIRST_KEYS[game]
    if game == "karzar":
        return head | _read_battles(keys["battles"])
    return head | _read_round(game, keys, (DRAFT_FACES if allows_untold else FACES)[game])


def write_link(position: Position) -> dict[str, object]:
    """Leaves out names and earlier karzars or rounds, which only a log given in a notebook has."""
    game = position["game"]
    if game == "karzar":
        keys: dict[str, object] = {"battles": "_".join(map(_write_battle, battles_of(position)))}
    else:
        keys = {"rules": game.removeprefix("naro-"), **_write_round(position)}
    rulings = {name: write_reading(reading) for name, reading in position.get("rulings", {}).items()}
    return {"v": VERSION, **keys, **rulings}


def _words(text: str) -> list[str]:
    return text.split(".") if text else []


def _read_battles(text: str) -> Position:
    battles: list[Battle] = []
    for written in text.split("_"):
        battle: Battle = {"heroes": []}
        if len(_words(written)) > MOST_CARDS:
            raise Refusal("too_many_cards", "battles", most=MOST_CARDS)
        for word in _words(written):
            if hero := HERO.fullmatch(word):
                card = f"{SHORT_SIDES.get(hero[1], hero[1])}:{hero[2]}".removesuffix(":")
                battle["heroes"].append(str(read_hero(card, count())))
            else:
                battle.setdefault("helpers", []).append(str(read_play(word.replace("-", "+"), count())))
        battles.append(battle)
    if len(battles) > BATTLES:
        raise Refusal("too_many_battles", "battles", given=len(battles), most=BATTLES)
    return {"karzars": [{"battles": battles}]}


def _write_battle(battle: Battle) -> str:
    text = ".".join([*battle["heroes"], *battle.get("helpers", ())])
    for short, side in SHORT_SIDES.items():
        text = text.replace(f"{side}:", short)
    return text.replace(":", "").replace("+", "-")


def _short(card: object) -> str:
    """Amounts are in thousands, and `d5` is a diamond."""
    return "0" if card is None else str(card).replace("diamond:", "d").removesuffix("000")


def _join(cards: Iterable[object]) -> str:
    return ".".join(map(_short, cards))


def _read_round(game: str, keys: Mapping[str, str], faces: Iterable[object]) -> Position:
    pile, hiding = PILE[game], HIDING[game]
    for key in (pile, "aims", *(["cards"] if game == BOX else [])):
        if key not in keys:
            raise Refusal("missing_key", key, given=key)
    players = len(_words(keys["aims"]))
    GAMES[game].check_players(players, "aims")

    def cards(text: str, known: Iterable[Any] = FACES[game]) -> list[Any]:
        words = {_short(card): card for card in known}
        return [look_up(word, words) for word in _words(text)]

    def numbers(key: str, low: int, high: int) -> list[int]:
        return [whole_number(key, word, low, high) for word in _words(keys.get(key, ""))]

    def number(key: str, low: int, high: int) -> int | None:
        return whole_number(key, keys[key], low, high) if key in keys else None

    entry = {pile: cards(keys[pile], faces), "aims": [seat or None for seat in numbers("aims", 0, players)]}
    if game == BOX:
        entry["cards"] = cards(keys["cards"], [*SHOT_WORDS, None])
        if len(entry["cards"]) != players:
            raise Refusal("one_a_seat", "cards", given=len(entry["cards"]), expected=players)
    picks = cards(keys.get("picks", ""), [*FACES[game], TOKEN.written])
    entry |= without_empty({hiding: numbers(hiding, 1, players), "picks": picks})
    start = without_empty(
        {
            "wounds": numbers("wounds", 0, 999),
            "held": [cards(text) for text in keys["held"].split("_")] if "held" in keys else None,
            "left": cards(keys.get("left", "")),
            **{key: number(key, 0, 999) for key in ("chief", "round", "deck")},
        }
    )
    check_start(start, players)
    return without_empty(
        {"players": players, "boss": number("boss", 1, players), "start": start, "rounds": [entry]}
    )


def _write_round(position: Position) -> dict[str, object]:
    values = (
        position["rounds"][-1] | position.get("start", {}) | without_empty({"boss": position.get("boss")})
    )
    keys = {key: _join(value) if isinstance(value, Sequence) else value for key, value in values.items()}
    return keys | ({"held": "_".join(map(_join, values["held"]))} if "held" in values else {})
