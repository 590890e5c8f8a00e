"""Reads a Naro log, of either rule set, as a position."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from karzar_widgets.games.naro.cards import Loot, Shot
from karzar_widgets.games.naro.dealer import NaroDealer
from karzar_widgets.games.naro.parts import Cards, RoundCards
from karzar_widgets.games.naro.position import BoxPosition, NaroPosition, SheriffPosition
from karzar_widgets.games.refusal import inside
from karzar_widgets.logs import shape
from karzar_widgets.logs.naro_count import read_box_count, read_sheriff_count
from karzar_widgets.logs.notation import FACES, SHARES, SHOT_WORDS, look_up, read_each

Words = Mapping[int | str, Loot]


def read_sheriff(log: shape.SheriffLog) -> Iterator[NaroPosition]:
    head = SheriffPosition(players=log.players, boss=_from_zero(log.boss))
    for position in _read_rounds(head, log.rounds):
        yield position
    if log.count:
        with inside("count"):
            yield replace(position, count=read_sheriff_count(log.count))


def read_box(log: shape.BoxLog) -> Iterator[NaroPosition]:
    for position in _read_rounds(BoxPosition(players=log.players), log.rounds):
        yield position
    if log.count:
        with inside("count"):
            yield replace(position, count=read_box_count(log.count, log.players))


def _read_rounds(position: NaroPosition, rounds: Sequence[shape.Part]) -> Iterator[NaroPosition]:
    NaroDealer.check_players(position.players)
    yield position
    for number, entry in enumerate(map(dict, rounds)):
        with inside("rounds", number):
            played = RoundCards(
                _read_cards(entry, position.pile_key, FACES[position.game]),
                tuple(map(_from_zero, entry["aims"])),
                tuple(seat - 1 for seat in entry[position.hiding_key] or ()),
                tuple(read_each("cards", entry.get("cards"), _read_shot)),
                None if entry["picks"] is None else _read_cards(entry, "picks", SHARES[position.game]),
            )
        position = replace(position, rounds=(*position.rounds, played))
        yield position


def _read_cards(entry: Mapping[str, Any], key: str, known: Words) -> Cards:
    return tuple(read_each(key, entry[key], lambda written: look_up(written, known)))


def _read_shot(written: object) -> Shot | None:
    return None if written is None else look_up(written, SHOT_WORDS)


def _from_zero(seat: int | None) -> int | None:
    return None if seat is None else seat - 1
