"""Reads the `count` of a Naro log: each seat's holdings at the end."""

from collections.abc import Sequence
from typing import TypeVar

from karzar_widgets.games.naro.box import PAINTINGS
from karzar_widgets.games.naro.cards import LOOT, MONEY, Loot, LootKind
from karzar_widgets.games.naro.parts import Cards, FinalCount, Holding
from karzar_widgets.games.refusal import Refusal, inside
from karzar_widgets.logs import shape
from karzar_widgets.logs.notation import look_up, read_each

T = TypeVar("T")
# More than either box holds.
LARGEST_SUM = 999_000
DIAMONDS: dict[int | str, Loot] = {card.value: card for card in LOOT if card.kind is LootKind.DIAMOND}
MOST_DIAMONDS = sum(card.kind is LootKind.DIAMOND for card in LOOT)


def read_sheriff_count(count: shape.SheriffCount) -> FinalCount:
    holdings = tuple(
        None if money is None else Holding(_bills(money, MONEY, "money", seat))
        for seat, money in enumerate(count.money)
    )
    return FinalCount(holdings, None if count.killer is None else count.killer - 1)


def read_box_count(count: shape.BoxCount, players: int) -> FinalCount:
    columns = zip(
        _each_seat(count.bills, players, "bills"),
        _each_seat(count.diamonds, players, "diamonds"),
        _each_seat(count.paintings, players, "paintings"),
        _each_seat(count.wounds, players, "wounds"),
        strict=True,
    )
    holdings: list[Holding | None] = []
    for seat, (bills, diamonds, paintings, wounds) in enumerate(columns):
        if bills is None:
            holdings.append(None)
            continue
        if not 0 <= (paintings or 0) <= PAINTINGS:
            raise Refusal("count_paintings", "paintings", seat, most=PAINTINGS)
        if len(diamonds or ()) > MOST_DIAMONDS:
            raise Refusal("count_diamonds", "diamonds", seat, most=MOST_DIAMONDS)
        with inside("diamonds"):
            cards = read_each(seat, diamonds, lambda value: look_up(value, DIAMONDS))
        cards += [Loot(LootKind.PAINTING)] * (paintings or 0)
        holdings.append(Holding((*_bills(bills, LOOT, "bills", seat), *cards), wounds))
    return FinalCount(tuple(holdings))


def _each_seat(values: Sequence[T] | None, players: int, key: str) -> Sequence[T | None]:
    if values is not None and len(values) != players:
        raise Refusal("one_a_seat", key, given=len(values), expected=players)
    return values or [None] * players


def _bills(amount: int, deck: Sequence[Loot], key: str, seat: int) -> Cards:
    """One card stands for the whole wad, since nobody noted its bills."""
    smallest = min(card.value for card in deck if card.kind is LootKind.BILL)
    if not 0 <= amount <= LARGEST_SUM or amount % smallest:
        raise Refusal("count_amount", key, seat, seat=seat, given=amount, step=smallest, most=LARGEST_SUM)
    return (Loot(LootKind.BILL, amount),) if amount else ()
