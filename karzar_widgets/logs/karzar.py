"""Takes a Karzar log, of either kind, through its resolver."""

from collections.abc import Iterator
from itertools import count
from typing import Any

from karzar_widgets.games.karzar.cards import IRAN, SIDES, TURAN, Hero, Side
from karzar_widgets.games.karzar.dealer import Karzar
from karzar_widgets.games.karzar.rules import BATTLES
from karzar_widgets.games.karzar.table import Table
from karzar_widgets.games.karzar_two.table import Table as TwoTable
from karzar_widgets.games.refusal import Refusal, inside
from karzar_widgets.games.switches import Rulings
from karzar_widgets.games.trace import Trace
from karzar_widgets.logs import shape
from karzar_widgets.logs.notation import read_each, read_hero, read_play, read_power, read_side

# No table holds more, and a bound keeps a hostile file quick.
MOST_CARDS = 100


def judge_karzar(log: shape.KarzarLog, rulings: Rulings, trace: Trace) -> tuple[dict[str, Any], int | None]:
    """Returns the result, and the number of seats if the log shows it."""
    table, ids, players = Table(rulings, trace), count(), None
    for number, karzar in enumerate(log.karzars):
        with inside("karzars", number):
            table.begin_karzar()
            is_last = number == len(log.karzars) - 1
            sides = _read_sides(karzar, players, is_last)
            players = len(sides) or players
            if (karzar.battles is None) == (karzar.won is None):
                raise Refusal("battles_or_won")
            won = _read_won(karzar.won) if karzar.won else _fight(table, karzar.battles or [], is_last, ids)
            if sides and won:
                table.score(sides, won)
    return table.result(), players


def _read_sides(karzar: shape.Karzar, players: int | None, is_last: bool) -> list[Side]:
    if karzar.sides is None:
        if not is_last:
            raise Refusal("sides_missing", "sides")
        return []
    Karzar.check_players(len(karzar.sides), "sides")
    if players and len(karzar.sides) != players:
        raise Refusal("one_a_seat", "sides", given=len(karzar.sides), expected=players)
    return read_each("sides", karzar.sides, read_side)


def _read_won(written: shape.Won) -> dict[Side, int]:
    won = {IRAN: written.iran or 0, TURAN: written.turan or 0}
    for side, battles in won.items():
        if battles < 0:
            raise Refusal("negative", "won", side.value, given=battles)
    if sum(won.values()) > BATTLES + 1:
        raise Refusal("too_many_won", "won", given=sum(won.values()), most=BATTLES + 1)
    return won


def _fight(
    table: Table, battles: list[shape.Battle], is_last: bool, ids: Iterator[int]
) -> dict[Side, int] | None:
    """Returns the battles that each side won, once the karzar is complete."""
    if len(battles) > BATTLES:
        raise Refusal("too_many_battles", "battles", BATTLES, given=len(battles), most=BATTLES)
    if not battles or (len(battles) < BATTLES and not is_last):
        raise Refusal("too_few_battles", "battles", given=len(battles), expected=BATTLES)
    for index, battle in enumerate(battles):
        with inside("battles", index):
            for key, cards in battle:
                if len(cards or ()) > MOST_CARDS:
                    raise Refusal("too_many_cards", key, most=MOST_CARDS)
            heroes = read_each("heroes", battle.heroes, lambda card: read_hero(card, ids))
            table.fight(
                index, heroes, read_each("helpers", battle.helpers, lambda card: read_play(card, ids))
            )
    return table.field.won() if len(battles) == BATTLES else None


def judge_two(log: shape.TwoLog, rulings: Rulings, trace: Trace) -> tuple[dict[str, Any], int]:
    table, ids = TwoTable(trace), count()
    for index, battle in enumerate(log.battles):
        with inside("battles", index):
            turns = table.begin_battle()
            heroes = []
            for side, written in zip(SIDES, (battle.iran, battle.turan), strict=True):
                if len(written) != turns:
                    raise Refusal("turn_count", side.value, given=len(written), expected=turns)
                powers = read_each(side.value, written, read_power)
                heroes.append([Hero(power, False, side, next(ids)) for power in powers])
            for iran, turan in zip(*heroes, strict=True):
                table.show(iran, turan)
            table.end_battle()
    return table.result(), len(SIDES)
