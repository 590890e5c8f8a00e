"""Takes a Naro log, of either rule set, through its resolver."""

from collections.abc import Sequence
from itertools import count
from typing import Any

from karzar_widgets.games.naro.box import BoxTable
from karzar_widgets.games.naro.dealer import NaroDealer
from karzar_widgets.games.naro.sheriff import SheriffTable
from karzar_widgets.games.refusal import Refusal, inside
from karzar_widgets.games.switches import Rulings
from karzar_widgets.games.trace import Trace
from karzar_widgets.logs import shape
from karzar_widgets.logs.naro_count import judge_box_count, judge_sheriff_count
from karzar_widgets.logs.naro_rounds import NaroTable, shoot_out, take_highest, take_written


def judge_sheriff(log: shape.SheriffLog, rulings: Rulings, trace: Trace) -> tuple[dict[str, Any], int]:
    NaroDealer.check_players(log.players)
    table, ids = SheriffTable(log.players, rulings, trace), count()
    boss = None if log.boss is None else log.boss - 1
    if boss is not None:
        table.check_seat(boss, "boss")
    for number, entry in enumerate(log.rounds):
        with inside("rounds", number):
            shoot_out(table, dict(entry), ids)
            if entry.picks is None:
                take_highest(table)
            else:
                _take_all(table, entry.picks)
            table.end_round(boss)
    if log.count:
        with inside("count"):
            judge_sheriff_count(table, log.count, boss, ids)
    return table.result(), log.players


def judge_box(log: shape.BoxLog, rulings: Rulings, trace: Trace) -> tuple[dict[str, Any], int]:
    NaroDealer.check_players(log.players)
    table, ids = BoxTable(log.players, trace), count()
    for number, entry in enumerate(log.rounds):
        with inside("rounds", number):
            shoot_out(table, dict(entry), ids)
            _take_all(table, entry.picks or [])
            table.end_round()
    if log.count:
        with inside("count"):
            judge_box_count(table, log.count, ids)
    return table.result(), log.players


def _take_all(table: NaroTable, picks: Sequence[object]) -> None:
    take_written(table, picks)
    if table.pickers:
        raise Refusal("too_few_picks", "picks", given=len(picks), expected=len(picks) + len(table.pickers))
