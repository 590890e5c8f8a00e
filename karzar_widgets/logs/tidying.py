"""Turns a table log as people type it into the clean form.

What it does not recognise stays as it was typed, so that the refusal can quote it.
"""

import re
from collections.abc import Callable, Iterable, Mapping
from functools import cache
from types import UnionType
from typing import Any, get_args, get_origin

from pydantic import BaseModel

from karzar_widgets.games.catalog import GAMES
from karzar_widgets.games.naro.cards import LootKind
from karzar_widgets.games.refusal import Refusal, inside
from karzar_widgets.logs import shape
from karzar_widgets.logs.notation import HELPER_WORDS, HERO_WORDS, SHARE_WORDS, SHOT_WORDS
from karzar_widgets.persian.names import in_persian_words
from karzar_widgets.persian.typed import plain, whole_number, word

# No word of a log is this long, however it is spaced.
LONGEST_WORD = 200
OTHER_NAMES = {"اکوان دیو": "akvan", "رئیس": LootKind.TOKEN.value, "نقاشی": LootKind.PAINTING.value}
NAME_AND_NUMBER = re.compile(r"([^\d:]+?) ?:? ?(-?\d.*)")
SWITCHES = {switch.name: switch for game in GAMES.values() for switch in game.switches}
CARDS = (*HERO_WORDS, *HELPER_WORDS, *SHOT_WORDS, *(str(card.kind) for card in SHARE_WORDS.values()))


def tidy_head(data: Mapping[Any, Any]) -> dict[Any, Any]:
    """Only the keys that say how to read the rest."""
    head = _entries(data, ("game", "format"))
    return {key: _TIDIERS[key](head[key]) for key in ("game", "format") if head.get(key) is not None}


def tidy(value: Any, kind: Any) -> Any:
    """`kind` is a model of `shape`, or the type of one of its keys."""
    if get_origin(kind) is UnionType:
        kind = get_args(kind)[0]
    if get_origin(kind) is list and isinstance(value, list | tuple):
        return [_tidy_at(place, item, get_args(kind)[0]) for place, item in enumerate(value)]
    if isinstance(kind, type) and issubclass(kind, BaseModel) and isinstance(value, Mapping):
        return _part(value, kind)
    if kind is str:
        return value.strip() if isinstance(value, str) else value
    return _number(value) if kind is int else _card(value)


def _tidy_at(place: str | int, value: object, kind: Any) -> Any:
    with inside(place):
        return tidy(value, kind)


def _part(written: Mapping[Any, Any], model: type[BaseModel]) -> dict[Any, Any]:
    fields, clean = model.model_fields, {}
    for key, value in _entries(written, tuple(fields)).items():
        if value is None:
            continue
        if issubclass(model, shape.Log) and key in _TIDIERS:
            clean[key] = _TIDIERS[key](value)
        else:
            clean[key] = _tidy_at(key, value, fields[key].annotation) if key in fields else value
    return clean


def _entries(written: Mapping[Any, Any], keys: tuple[str, ...]) -> dict[Any, Any]:
    entries: dict[Any, Any] = {}
    for typed, value in written.items():
        key = _one_of(typed, keys)
        if key in entries:
            raise Refusal("key_twice", key, given=typed)
        entries[key] = value
    return entries


def _rulings(written: object) -> object:
    if not isinstance(written, Mapping):
        return written
    with inside("rulings"):
        entries = _entries(written, tuple(SWITCHES))
    readings = {name: switch.readings for name, switch in SWITCHES.items()}
    return {
        name: _one_of(_number(value), tuple(map(str, filter(None, readings.get(name, ())))))
        for name, value in entries.items()
        # Where null is one of the readings, it does not mean "absent".
        if value is not None or None in readings.get(name, ())
    }


def _card(written: object) -> object:
    card = _one_of(_number(written), CARDS)
    if _is_word(card) and str(card).count("+") == 1:
        pair = "+".join(_one_of(half, CARDS) for half in str(card).split("+"))
        return pair if set(pair.split("+")) <= set(CARDS) else card
    if _is_word(card) and card not in CARDS and (found := NAME_AND_NUMBER.fullmatch(plain(str(card)))):
        name, amount = _one_of(found[1], CARDS), whole_number(found[2])
        if name in CARDS and amount is not None:
            return amount if name == LootKind.BILL else f"{name}:{amount}"
    return card


def _number(written: object) -> object:
    if isinstance(written, float) and written.is_integer() and abs(written) < 10**15:
        return int(written)
    number = whole_number(str(written)) if _is_word(written) else None
    return written if number is None else number


def _one_of(typed: Any, clean: tuple[str, ...]) -> Any:
    return _spellings(clean).get(word(typed), typed) if _is_word(typed) and typed not in clean else typed


def _is_word(value: object) -> bool:
    return isinstance(value, str) and len(value) <= LONGEST_WORD


@cache
def _spellings(clean: Iterable[str]) -> dict[str, str]:
    names = {spelling: name for name in clean for spelling in (name, in_persian_words(name))}
    names |= {other: name for other, name in OTHER_NAMES.items() if name in clean}
    return {word(spelling): name for spelling, name in names.items()}


_TIDIERS: dict[str, Callable[[Any], Any]] = {
    "game": lambda written: _one_of(written, tuple(GAMES)),
    "format": _number,
    "rulings": _rulings,
}
