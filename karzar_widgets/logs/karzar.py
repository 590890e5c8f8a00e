"""Reads a Karzar log, of either kind, as a position."""

from collections.abc import Iterator
from dataclasses import replace

from karzar_widgets.games.karzar.cards import IRAN, TURAN, Hero, Side
from karzar_widgets.games.karzar.dealer import KarzarDealer
from karzar_widgets.games.karzar.position import BattleCards, KarzarCards, KarzarPosition
from karzar_widgets.games.karzar.rules import BATTLES
from karzar_widgets.games.karzar_two.position import TwoPosition
from karzar_widgets.games.karzar_two.view import Clash
from karzar_widgets.games.refusal import Refusal, inside
from karzar_widgets.logs import shape
from karzar_widgets.logs.notation import read_each, read_hero, read_play, read_power, read_side

# No table holds more, and a bound keeps a hostile file quick.
MOST_CARDS = 100


def read_karzar(log: shape.KarzarLog) -> Iterator[KarzarPosition]:
    position = KarzarPosition()
    yield position
    for number, karzar in enumerate(log.karzars):
        with inside("karzars", number):
            is_last = number == len(log.karzars) - 1
            yield replace(position, karzars=(*position.karzars, KarzarCards()))
            sides = _read_sides(karzar, position.seats, is_last)
            if (karzar.battles is None) == (karzar.won is None):
                raise Refusal("battles_or_won")
            won = (karzar.won.iran, karzar.won.turan) if karzar.won else None
            position = replace(position, karzars=(*position.karzars, KarzarCards((), sides, won)))
            yield position
            for battle in () if won else _read_battles(karzar.battles or [], is_last):
                position = position.with_battles((*position.battles, battle))
                yield position


def _read_sides(karzar: shape.Karzar, players: int | None, is_last: bool) -> tuple[Side, ...]:
    if karzar.sides is None:
        if not is_last:
            raise Refusal("sides_missing", "sides")
        return ()
    KarzarDealer.check_players(len(karzar.sides), "sides")
    if players and len(karzar.sides) != players:
        raise Refusal("one_a_seat", "sides", given=len(karzar.sides), expected=players)
    return tuple(read_each("sides", karzar.sides, read_side))


def _read_battles(battles: list[shape.Battle], is_last: bool) -> Iterator[BattleCards]:
    if len(battles) > BATTLES:
        raise Refusal("too_many_battles", "battles", BATTLES, given=len(battles), most=BATTLES)
    if not battles or (len(battles) < BATTLES and not is_last):
        raise Refusal("too_few_battles", "battles", given=len(battles), expected=BATTLES)
    for index, battle in enumerate(battles):
        with inside("battles", index):
            for key, cards in battle:
                if len(cards or ()) > MOST_CARDS:
                    raise Refusal("too_many_cards", key, most=MOST_CARDS)
            heroes = read_each("heroes", battle.heroes, read_hero)
            helpers = read_each("helpers", battle.helpers, read_play)
        yield BattleCards(tuple(heroes), tuple(helpers))


def read_two(log: shape.TwoLog) -> Iterator[TwoPosition]:
    position = TwoPosition()
    yield position
    for index, battle in enumerate(log.battles):
        with inside("battles", index):
            clash = Clash(_read_army(IRAN, battle.iran), _read_army(TURAN, battle.turan))
        position = replace(position, battles=(*position.battles, clash))
        yield position


def _read_army(side: Side, powers: list[int]) -> tuple[Hero, ...]:
    return tuple(Hero(power, False, side, 0) for power in read_each(side.value, powers, read_power))
