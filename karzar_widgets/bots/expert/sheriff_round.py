"""What one seat can foresee of a round under the sheriff rules."""

from collections.abc import Collection, Mapping
from math import sqrt

from karzar_widgets.bots.expert.opinion import softmax
from karzar_widgets.games.naro.cards import MONEY, SHERIFF_HAND, Loot, Shot
from karzar_widgets.games.naro.rules import ROLE_BONUS, SURVIVORS_THAT_END_IT
from karzar_widgets.games.naro.view import NaroView

AVERAGE_CARD = sum(card.value for card in MONEY) / len(MONEY)
# How unsure a lead in money is, in the last round.
SPREAD = 2000


class Round:
    """How this round would end for one seat if each player took the largest card left."""

    def __init__(self, view: NaroView, seat: int, target: int | None, picking: bool = False) -> None:
        self.view, self.seat, self.target = view, seat, target
        count = len(view.seats)
        clockwise = [(view.chief + step) % count for step in range(count)]
        self.living = [other for other in clockwise if view.seats[other].alive]
        self.pickers = [other for other in self.living if not view.seats[other].hiding]
        if picking:
            self.pickers = self.pickers[self.pickers.index(seat) :]
        is_boss = view.hands[seat].is_boss
        self.boss_chances = [
            float(bool(is_boss)) if other == seat else (not is_boss) / (count - 1) for other in range(count)
        ]

    @property
    def is_loose(self) -> bool:
        """Rivals who play blanks by choice also tend to aim and pick anyhow."""
        early = SHERIFF_HAND.count(Shot.BULLET)
        rivals = (player for other, player in enumerate(self.view.seats) if other != self.seat)
        return any(Shot.BLANK in player.shown_so_far[:early] for player in rivals)

    def picks_before_me(self, other: int, rounds_ahead: int = 0) -> bool:
        order = self.living[rounds_ahead:] + self.living[:rounds_ahead]
        return order.index(other) < order.index(self.seat)

    def on_last_wound(self, seat: int) -> bool:
        return self.view.seats[seat].wounds + 1 >= self.view.deadly_wounds

    def is_hunted(self, seat: int, totals: Mapping[int, int]) -> bool:
        """Whether this is the obvious target: the richest of the most wounded."""
        marks = {other: (self.view.seats[other].wounds, total) for other, total in totals.items()}
        return marks[seat] == max(marks.values()) > (0, 0)

    def totals(self, away: Collection[int] = (), mine: Loot | None = None) -> dict[int, int]:
        """`away` take nothing. `mine` is the card that I take, when it is my turn."""
        cards = sorted((card.value for card in self.view.centre if card != mine), reverse=True)
        pickers = [other for other in self.pickers if other not in away]
        takings = dict(zip(pickers, [mine.value, *cards] if mine else cards, strict=False))
        return {other: self.view.seats[other].total + takings.get(other, 0) for other in self.living}

    def rounds_left(self, totals: Mapping[int, int]) -> float:
        if len(totals) <= SURVIVORS_THAT_END_IT:
            return 0
        by_deck = self.view.deck / len(totals)
        if self.target is None:
            return by_deck
        short = self.target - max(totals.values())
        return min(by_deck, 1 + short // AVERAGE_CARD / 2) if short > 0 else 0

    def chances(self, totals: Mapping[int, int]) -> dict[int, float]:
        """A rough chance of winning for each of these seats, by money alone."""
        scores = [total + ROLE_BONUS * self.boss_chances[other] for other, total in totals.items()]
        spread = SPREAD * sqrt(1 + 2 * self.rounds_left(totals))
        return dict(zip(totals, softmax(scores, spread), strict=True))
