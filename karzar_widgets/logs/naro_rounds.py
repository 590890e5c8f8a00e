"""Takes one written round of Naro through its resolver, in the stages that a log and a lab share."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from karzar_widgets.games.naro.box import BoxResolver
from karzar_widgets.games.naro.cards import LOOT, MONEY, TOKEN, Loot, Shot
from karzar_widgets.games.naro.sheriff import SheriffResolver
from karzar_widgets.games.refusal import Refusal
from karzar_widgets.logs.notation import look_up, read_each

MONEY_WORDS = {card.written: card for card in MONEY}
LOOT_WORDS = {card.written: card for card in LOOT}
SHARE_WORDS = LOOT_WORDS | {TOKEN.written: TOKEN}
SHOT_WORDS = {shot.value: shot for shot in (Shot.BANG, Shot.CLICK)}

NaroTable = SheriffResolver | BoxResolver
# Who took which card.
Picks = list[tuple[int, Loot]]


def shoot_out(table: NaroTable, entry: Mapping[str, Any], ids: Iterator[int], *more: Loot) -> None:
    """Everything before the picks. `more` are cards to accept though the game has none such."""
    key, known = ("loot", LOOT_WORDS) if isinstance(table, BoxResolver) else ("money", MONEY_WORDS)
    known = known | {card.written: card for card in more}
    table.turn_up(read_each(key, entry[key], lambda written: look_up(written, known)._replace(id=next(ids))))
    table.aim([None if target is None else target - 1 for target in entry["aims"]])
    if isinstance(table, BoxResolver):
        table.duck([seat - 1 for seat in entry.get("duck") or ()])
        table.shoot(read_each("cards", entry["cards"], read_shot))
    else:
        table.shoot([seat - 1 for seat in entry.get("flee") or ()])


def take_written(table: NaroTable, picks: Sequence[object]) -> Picks:
    known, due = SHARE_WORDS if isinstance(table, BoxResolver) else MONEY_WORDS, len(table.pickers)
    taken = []
    for place, wanted in enumerate(read_each("picks", picks, lambda written: look_up(written, known))):
        if not table.pickers:
            raise Refusal("too_many_picks", "picks", place, given=len(picks), expected=due)
        card = next((card for card in table.centre if card.written == wanted.written), None)
        if card is None:
            raise Refusal("not_on_table", "picks", place, card=wanted, seat=table.pickers[0])
        taken.append(_take(table, card))
    return taken


def take_highest(table: NaroTable) -> Picks:
    """Whoever has yet to pick takes the card with the highest number on it."""
    return [_take(table, max(table.centre, key=lambda card: card.value)) for _ in range(len(table.pickers))]


def _take(table: NaroTable, card: Loot) -> tuple[int, Loot]:
    seat = table.pickers[0]
    table.pick(card)
    return seat, card


def read_shot(written: object) -> Shot | None:
    return None if written is None else look_up(written, SHOT_WORDS)
