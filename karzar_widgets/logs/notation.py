"""Reads the cards of a table log."""

import re
from collections.abc import Callable, Mapping, Sequence
from typing import TypeVar

from karzar_widgets.games.karzar.cards import (
    CHAMPION_POWER,
    CHAMPIONS,
    Helper,
    HelperKind,
    Hero,
    PlayedHelper,
    Side,
)
from karzar_widgets.games.naro.cards import LOOT, MONEY, TOKEN, Shot
from karzar_widgets.games.naro.position import BoxPosition, SheriffPosition
from karzar_widgets.games.refusal import Refusal, inside

T = TypeVar("T")
POWERS = range(1, 100)
# A position's replay numbers its cards.
NO_ID = 0
SIDES = {side.value: side for side in Side}
HERO_WORDS = {word: (side, False) for word, side in SIDES.items()} | {
    word: (side, True) for side, word in CHAMPIONS.items()
}
HELPER_WORDS = {kind.value: (kind, None) for kind in HelperKind} | {
    f"{HelperKind.MOBED}+{kind}": (HelperKind.MOBED, kind)
    for kind in HelperKind
    if kind is not HelperKind.NOTHING
}
MONEY_WORDS = {card.written: card for card in MONEY}
LOOT_WORDS = {card.written: card for card in LOOT}
SHARE_WORDS = LOOT_WORDS | {TOKEN.written: TOKEN}
SHOT_WORDS = {shot.value: shot for shot in (Shot.BANG, Shot.CLICK)}
# Under each of Naro's rule sets, the cards that can be turned up and those that can be picked.
FACES = {SheriffPosition.game: MONEY_WORDS, BoxPosition.game: LOOT_WORDS}
SHARES = FACES | {BoxPosition.game: SHARE_WORDS}


def read_each(key: str | int, entries: Sequence[object] | None, read: Callable[[object], T]) -> list[T]:
    cards = []
    for place, entry in enumerate(entries or ()):
        with inside(key, place):
            cards.append(read(entry))
    return cards


def look_up(written: object, known: Mapping[str, T] | Mapping[int | str, T], code: str = "unknown_card") -> T:
    if type(written) not in (str, int) or written not in known:
        raise Refusal(code, given=written, known=list(known))
    return known[written]  # type: ignore[index]


def read_side(written: object) -> Side:
    return look_up(written, SIDES, "unknown_side")


def read_power(power: object) -> int:
    if not isinstance(power, int) or power not in POWERS:
        raise Refusal("bad_power", given=power, low=POWERS[0], high=POWERS[-1])
    return power


def read_hero(written: object) -> Hero:
    if not isinstance(written, str):
        raise Refusal("unknown_hero", given=written, known=[])
    word, colon, digits = written.partition(":")
    if word not in HERO_WORDS:
        raise Refusal("unknown_hero", given=written, known=[name + colon + digits for name in HERO_WORDS])
    side, champion = HERO_WORDS[word]
    if not colon and not champion:
        raise Refusal("no_power", given=written)
    power = (
        read_power(int(digits) if re.fullmatch("[0-9]{1,9}", digits) else digits) if colon else CHAMPION_POWER
    )
    return Hero(power, champion, side, NO_ID, word.title() if champion else "")


def read_play(written: object) -> PlayedHelper:
    if written == f"{HelperKind.MOBED}+{HelperKind.NOTHING}":
        raise Refusal("nothing_as_companion")
    kind, companion = look_up(written, HELPER_WORDS)
    return PlayedHelper(Helper(kind, NO_ID), Helper(companion, NO_ID) if companion else None)
