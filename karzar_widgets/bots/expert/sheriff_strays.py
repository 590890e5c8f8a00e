"""Forecasts of a round under the sheriff rules against strays: rivals who shoot, flee and pick at random."""

from collections.abc import Iterator, Sequence
from math import comb, prod

from karzar_widgets.bots.expert.opinion import head_counts, logistic
from karzar_widgets.bots.expert.sheriff_round import Round
from karzar_widgets.games.naro.cards import Loot
from karzar_widgets.games.naro.rules import ROLE_BONUS

# Half the smallest card: a lead of one card nearly settles it.
SHARP = 500
# Each further picker multiplies the work, and hardly changes the forecast.
MOST_PICKERS = 3


def lead_after_shot(now: Round, target: int | None) -> float:
    """A rough chance of being the richest when this round ends."""
    fates = {rival: _fate(now, rival, rival == target) for rival in now.living if rival != now.seat}
    earlier = now.living[: now.living.index(now.seat)]
    cards = sorted((card.value for card in now.view.centre), reverse=True)
    gone = head_counts([fates[rival][-1] for rival in earlier])[: len(cards)]
    chance = 0.0
    for rank, card in enumerate(cards[: len(gone)]):
        smaller = cards[rank + 1 :]
        best_left = sum(
            gone[taken] * comb(len(smaller), taken - rank) / comb(len(cards), taken)
            for taken in range(rank, len(gone))
        )
        chance += best_left * prod(
            dies
            + flees * _beats(now, rival, card, [])
            + picks * _beats(now, rival, card, cards[:rank] * (rival in earlier) + smaller)
            for rival, (dies, flees, picks) in fates.items()
        )
    return chance


def _fate(now: Round, rival: int, is_target: bool) -> tuple[float, float, float]:
    """The chances that a rival dies, flees and picks."""
    rivals = len(now.living) - 1
    guns = head_counts([float(is_target), *[0.5 / rivals] * (rivals - 1)])
    flees = sum(guns[2:]) / 2
    dies = (1 - guns[0] - flees) * now.on_last_wound(rival)
    return dies, flees, 1 - dies - flees


def _beats(now: Round, rival: int, mine: int, theirs: Sequence[int]) -> float:
    seats, is_boss = now.view.seats, now.boss_chances[rival]
    lead = seats[now.seat].total + mine + ROLE_BONUS * now.boss_chances[now.seat] - seats[rival].total
    return sum(
        is_boss * logistic((lead - card - ROLE_BONUS) / SHARP)
        + (1 - is_boss) * logistic((lead - card) / SHARP)
        for card in theirs or [0]
    ) / max(len(theirs), 1)


def after_pick(now: Round, card: Loot) -> dict[str, float]:
    """The chances that the game ends with my win, that it goes on, and that it goes on and I win later."""
    outlook = dict.fromkeys(("stray_win", "stray_goes_on", "stray_later"), 0.0)
    left = [other.value for other in now.view.centre if other != card]
    for share, taken in _draws(left, min(len(now.pickers) - 1, MOST_PICKERS)):
        takings = dict(zip(now.pickers, (card.value, *taken), strict=False))
        totals = {seat: now.view.seats[seat].total + takings.get(seat, 0) for seat in now.living}
        if now.rounds_left(totals):
            outlook["stray_goes_on"] += share
            outlook["stray_later"] += share * now.chances(totals)[now.seat]
        else:
            outlook["stray_win"] += share * _final_share(now, totals)
    return outlook


def _draws(cards: list[int], pickers: int) -> Iterator[tuple[float, tuple[int, ...]]]:
    values = sorted(set(cards))
    if not (pickers and values):
        yield 1, ()
        return
    for value in values:
        rest = cards.copy()
        rest.remove(value)
        for share, later in _draws(rest, pickers - 1):
            yield share / len(values), (value, *later)


def _final_share(now: Round, totals: dict[int, int]) -> float:
    share = 0.0
    for boss, chance in enumerate(now.boss_chances):
        # A view does not say who killed whom, so any survivor may get a dead boss's bonus.
        paid = [boss] if boss in totals else list(totals)
        for seat in paid if chance else ():
            final = totals | {seat: totals[seat] + ROLE_BONUS}
            best = max(final.values())
            share += chance / len(paid) * (final[now.seat] == best) / list(final.values()).count(best)
    return share
