"""What one seat can work out under the box rules: loaded guns, the worth of loot, and who is winning."""

from collections.abc import Sequence
from math import sqrt

from karzar_widgets.bots.expert.opinion import logistic, softmax
from karzar_widgets.games.naro.cards import BOX_HAND, LOOT, PAINTINGS_WORTH, Loot, LootKind, Shot
from karzar_widgets.games.naro.rules import BOX_ROUNDS, DIAMOND_BONUS
from karzar_widgets.games.naro.view import NaroView, SeatView

# The part of the paintings still to come that a keen collector gets.
COLLECTED = 0.35
# What denying a rival is worth, beside gaining as much myself.
DENIAL = 0.3
# In money: the cost of carrying 0, 1 and 2 wounds through one round, the token, and a clip.
WOUND_COSTS = (0, 3000, 9000)
TOKEN_WORTH = 12_000
CLIP_WORTH = 3000
# How unsure a lead in money is: at the end, and for each round to come.
LAST_SPREAD = 12_000
ROUND_SPREAD = 25_000
DECK = {kind: sum(card.kind is kind for card in LOOT) for kind in LootKind}


def held(seat: SeatView, kind: LootKind) -> int:
    return sum(card.kind is kind for card in seat.loot)


def loaded_chance(seat: SeatView) -> float:
    """The share of Bangs among the cards that this seat has never shown. A clip counts as one more."""
    bangs = BOX_HAND.count(Shot.BANG) + held(seat, LootKind.CLIP) - seat.shown_so_far.count(Shot.BANG)
    return min(bangs / (len(BOX_HAND) - len(seat.shown_so_far)), 1)


class BoxReading:
    def __init__(self, view: NaroView, seat: int) -> None:
        self.view, self.seat = view, seat
        self.living = [other for other, player in enumerate(view.seats) if player.alive]
        self.rivals = [other for other in self.living if other != seat]
        self.rounds_left = BOX_ROUNDS - view.round
        self.paintings = [held(player, LootKind.PAINTING) for player in view.seats]
        self.diamonds = [held(player, LootKind.DIAMOND) for player in view.seats]
        self.paintings_left = DECK[LootKind.PAINTING] - sum(self.paintings)
        self.diamonds_left = DECK[LootKind.DIAMOND] - sum(self.diamonds)

    def worth(self, card: Loot) -> float:
        """What a card is likely to have added to my lead by the end."""
        if card.kind is LootKind.PAINTING:
            gains = [
                self._collection(seat, 1) - self._collection(seat, 0) for seat in (self.seat, *self.rivals)
            ]
            return (gains[0] + DENIAL * max(gains[1:], default=0)) / (1 + DENIAL / 2)
        if card.kind is LootKind.DIAMOND:
            swing = self._majority(self.seat, 1) - self._majority(self.seat, -DENIAL)
            return card.value + DIAMOND_BONUS * swing
        if card.kind is LootKind.AID:
            return self.wound_cost(self.view.seats[self.seat].wounds)
        if card.kind is LootKind.BILL:
            return card.value
        return (TOKEN_WORTH if card.kind is LootKind.TOKEN else CLIP_WORTH) * bool(self.rounds_left)

    def pot(self) -> float:
        return sum(map(self.worth, self.view.centre))

    def wound_cost(self, wounds: int) -> float:
        return WOUND_COSTS[wounds] * self.rounds_left

    def prospects(self) -> dict[int, float]:
        """Each living seat's money, with what its sets promise and its wounds threaten."""
        return {
            seat: self.view.seats[seat].total
            + self._collection(seat, 0)
            - PAINTINGS_WORTH[self.paintings[seat]]
            + DIAMOND_BONUS * self._majority(seat, 0)
            - self.wound_cost(self.view.seats[seat].wounds)
            for seat in self.living
        }

    def win_chances(self, prospects: Sequence[float]) -> list[float]:
        return softmax(prospects, LAST_SPREAD + ROUND_SPREAD * sqrt(self.rounds_left))

    def _collection(self, seat: int, more: int) -> float:
        size = self.paintings[seat] + more + COLLECTED * max(self.paintings_left - 1, 0)
        whole = min(int(size), len(PAINTINGS_WORTH) - 2)
        return PAINTINGS_WORTH[whole] + (size - whole) * (PAINTINGS_WORTH[whole + 1] - PAINTINGS_WORTH[whole])

    def _majority(self, seat: int, more: float) -> float:
        best_rival = max((self.diamonds[other] for other in self.living if other != seat), default=0)
        lead = self.diamonds[seat] + more - best_rival - 1 / 2
        return logistic(lead / (0.1 + 0.35 * sqrt(max(self.diamonds_left - (more > 0), 0))))
