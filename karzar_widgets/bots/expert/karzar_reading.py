"""What one seat can work out about Karzar's hidden cards and kings."""

from collections.abc import Iterator
from math import prod

from karzar_widgets.bots.expert.opinion import head_counts, logistic
from karzar_widgets.games.karzar.cards import CHAMPION_POWER, FAVOURS, IRAN, Helper, HelperKind, Hero, Side
from karzar_widgets.games.karzar.deck import Cards
from karzar_widgets.games.karzar.rules import BATTLES
from karzar_widgets.games.karzar.view import KarzarView

# How much likelier a card is to come from its own side than from an unknown one, less 1.
CHAMPION_LEAN = 0.7
HELPER_LEAN = 0.6
# A morning advantage of this much power makes a side e times as attractive.
MORNING_PULL = 30


def lean(power: int, top_power: int) -> float:
    """Anyone may throw away a weak hero, but a strong one is mostly played by his own side."""
    return CHAMPION_LEAN * (power / top_power) ** 2


def signed(side: Side) -> int:
    return 1 if side is IRAN else -1


def heroes_played(view: KarzarView) -> Iterator[Hero]:
    for arch in view.arches:
        yield from arch.played
    yield from just_played(view)


def just_played(view: KarzarView) -> list[Hero]:
    """The heroes that the players have added to the battle being fought."""
    battle = view.battle
    if not battle or view.arches[battle.place].fought:
        return []
    present = (*(hero for rank in battle.ranks.values() for hero in rank), *battle.fallen)
    return [hero for hero in present if hero not in view.arches[battle.place].waiting]


def unseen_heroes(view: KarzarView, seat: int, cards: Cards) -> list[Hero]:
    seen = {*(view.hands[seat].heroes or ()), *heroes_played(view)}
    seen.update(hero for arch in view.arches for hero in arch.laid)
    return [hero for hero in cards.heroes if hero not in seen]


def spent_helpers(view: KarzarView) -> list[Helper]:
    cards = (card for arch in view.arches for play in arch.helpers for card in (play.card, play.companion))
    return [card for card in cards if card and card.kind is not HelperKind.NOTHING]


def unseen_helpers(view: KarzarView, seat: int, cards: Cards) -> list[Helper]:
    seen = {*(view.hands[seat].helpers or ()), *spent_helpers(view)}
    return [card for card in cards.helpers if card not in seen]


def iran_chances(view: KarzarView, seat: int, top_power: int = CHAMPION_POWER) -> dict[int, float]:
    """For each other seat, the chance that its king is Iran's.

    Played cards are shuffled, so they hint only at how many are on a side. The one clue with
    a name on it is the card that someone throws away with a Mobed.
    """
    others = [other for other in range(len(view.hands)) if other != seat]
    morning = sum(signed(hero.side) * hero.power for arch in view.arches for hero in arch.laid)
    odds = dict.fromkeys(others, morning / (MORNING_PULL * top_power / CHAMPION_POWER))
    leans = [signed(hero.side) * lean(hero.power, top_power) for hero in heroes_played(view)]
    # The last battle's helpers are forced, and so say nothing.
    for arch in view.arches[: BATTLES - 1]:
        for card, companion, owner in arch.helpers:
            if card.kind in FAVOURS:
                leans.append(signed(FAVOURS[card.kind]) * HELPER_LEAN)
            elif companion and companion.kind in FAVOURS and owner is not None and owner != seat:
                odds[owner] -= 2 * HELPER_LEAN * signed(FAVOURS[companion.kind])
    mine = view.hands[seat].side is IRAN
    tilts = [2 * (iranians + mine) / len(view.hands) - 1 for iranians in range(len(view.hands))]
    fit = [prod(1 + tilt * each for each in leans) for tilt in tilts]
    priors = {other: logistic(odds[other]) for other in others}
    chances = {}
    for other, prior in priors.items():
        rest = list(enumerate(head_counts([priors[third] for third in others if third != other])))
        iran = prior * sum(chance * fit[count + 1] for count, chance in rest)
        turan = (1 - prior) * sum(chance * fit[count] for count, chance in rest)
        chances[other] = iran / (iran + turan)
    return chances
