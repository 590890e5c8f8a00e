"""Takes a Naro log, of either rule set, through its resolver."""

from collections.abc import Iterator, Sequence
from itertools import count
from typing import Any

from karzar_widgets.games.naro.box import BoxTable
from karzar_widgets.games.naro.cards import LOOT, MONEY, TOKEN, Loot, Shot
from karzar_widgets.games.naro.dealer import NaroDealer
from karzar_widgets.games.naro.sheriff import SheriffTable
from karzar_widgets.games.refusal import Refusal, inside
from karzar_widgets.games.switches import Rulings
from karzar_widgets.games.trace import Trace
from karzar_widgets.logs import shape
from karzar_widgets.logs.notation import look_up, read_each

MONEY_WORDS = {card.written: card for card in MONEY}
LOOT_WORDS = {card.written: card for card in LOOT}
SHARE_WORDS = LOOT_WORDS | {TOKEN.written: TOKEN}
SHOT_WORDS = {shot.value: shot for shot in (Shot.BANG, Shot.CLICK)}


def judge_sheriff(log: shape.SheriffLog, rulings: Rulings, trace: Trace) -> tuple[dict[str, Any], int]:
    NaroDealer.check_players(log.players)
    table, ids = SheriffTable(log.players, rulings, trace), count()
    boss = None if log.boss is None else log.boss - 1
    if boss is not None:
        table.check_seat(boss, "boss")
    for number, entry in enumerate(log.rounds):
        with inside("rounds", number):
            table.turn_up(_read_cards("money", entry.money, MONEY_WORDS, ids))
            table.aim(_aims(entry.aims))
            table.shoot([seat - 1 for seat in entry.flee or ()])
            if entry.picks is None:
                while table.pickers:
                    table.pick(max(table.centre))
            else:
                _pick(table, entry.picks, MONEY_WORDS)
            table.end_round(boss)
    return table.result(), log.players


def judge_box(log: shape.BoxLog, rulings: Rulings, trace: Trace) -> tuple[dict[str, Any], int]:
    NaroDealer.check_players(log.players)
    table, ids = BoxTable(log.players, trace), count()
    for number, entry in enumerate(log.rounds):
        with inside("rounds", number):
            table.turn_up(_read_cards("loot", entry.loot, LOOT_WORDS, ids))
            table.aim(_aims(entry.aims))
            table.duck([seat - 1 for seat in entry.duck or ()])
            table.shoot(read_each("cards", entry.cards, _read_shot))
            _pick(table, entry.picks or [], SHARE_WORDS)
            table.end_round()
    return table.result(), log.players


def _read_shot(written: object) -> Shot | None:
    return None if written is None else look_up(written, SHOT_WORDS)


def _read_cards(
    key: str, entries: Sequence[object], known: dict[int | str, Loot], ids: Iterator[int]
) -> list[Loot]:
    return read_each(key, entries, lambda written: look_up(written, known)._replace(id=next(ids)))


def _aims(aims: Sequence[int | None]) -> list[int | None]:
    return [None if target is None else target - 1 for target in aims]


def _pick(table: SheriffTable | BoxTable, picks: Sequence[object], known: dict[int | str, Loot]) -> None:
    due = len(table.pickers)
    for place, wanted in enumerate(read_each("picks", picks, lambda written: look_up(written, known))):
        if not table.pickers:
            raise Refusal("too_many_picks", "picks", place, given=len(picks), expected=due)
        card = next((card for card in table.centre if card.written == wanted.written), None)
        if card is None:
            raise Refusal("not_on_table", "picks", place, card=wanted, seat=table.pickers[0])
        table.pick(card)
    if table.pickers:
        raise Refusal("too_few_picks", "picks", given=len(picks), expected=due)
