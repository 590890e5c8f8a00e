"""The final count: what each player holds at the end of a game whose rounds nobody wrote down."""

from collections.abc import Sequence
from typing import NamedTuple

from karzar_widgets.games.naro import events
from karzar_widgets.games.naro.box import PAINTINGS, BoxTable
from karzar_widgets.games.naro.cards import Kind, Loot
from karzar_widgets.games.naro.rules import Box, Sheriff
from karzar_widgets.games.naro.sheriff import SheriffTable
from karzar_widgets.games.naro.table import Table
from karzar_widgets.games.refusal import Refusal


class Holding(NamedTuple):
    """A living player's. A dead one has `None` in its place."""

    loot: list[Loot]
    # None leaves the wounds of the rounds that were written.
    wounds: int | None = None


def count_sheriff(
    table: SheriffTable, holdings: Sequence[Holding | None], boss: int | None, killer: int | None
) -> None:
    began = _lay_out(table, holdings, "money", Sheriff.GOAL)
    boss_is_dead = boss is not None and not table.players[boss].alive
    if killer is not None:
        table.check_seat(killer, "killer")
        if boss is None or not boss_is_dead or killer == boss:
            raise Refusal("count_no_killer", "killer")
        if table.killers.setdefault(boss, [killer])[0] != killer:
            raise Refusal("count_other_killer", "killer", seat=table.killers[boss][0])
    elif boss_is_dead and boss not in table.killers:
        raise Refusal("count_killer_unknown", "killer")
    table.finish(began, boss)


def count_box(table: BoxTable, holdings: Sequence[Holding | None]) -> None:
    cards = [card for holding in holdings if holding for card in holding.loot]
    if sum(card.kind is Kind.PAINTING for card in cards) > PAINTINGS:
        raise Refusal("count_paintings", "paintings", most=PAINTINGS)
    table.finish(_lay_out(table, holdings, "bills", Box.GOAL))


def _lay_out(table: Table, holdings: Sequence[Holding | None], key: str, rule: str) -> events.Counted:
    if table.finished:
        raise Refusal("after_end")
    table.check_one_a_seat(holdings, key)
    for seat, (player, holding) in enumerate(zip(table.players, holdings, strict=True)):
        if holding is None:
            player.alive, player.wounds = False, max(player.wounds, table.deadly_wounds)
            continue
        player.loot = holding.loot
        if holding.wounds is not None:
            if not 0 <= holding.wounds < table.deadly_wounds:
                raise Refusal("count_wounds", "wounds", seat, seat=seat, most=table.deadly_wounds - 1)
            player.wounds = holding.wounds
    return events.Counted(rule, tuple(seat for seat, holding in enumerate(holdings) if holding is None))
