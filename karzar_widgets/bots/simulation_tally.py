"""Running totals of a simulation, and how far they can be trusted."""

from fractions import Fraction
from math import sqrt

from karzar_widgets.bots.simulation import SimulatedGame

Z_95 = 1.959964


class WinTally:
    def __init__(self, players: int) -> None:
        self.games = 0
        self.decisions = 0
        # Exact, so that thirds of a win add up.
        self.wins = [Fraction()] * players

    def add(self, outcome: SimulatedGame) -> None:
        self.games += 1
        self.decisions += outcome.decisions
        for seat in outcome.winners:
            self.wins[seat] += Fraction(1, len(outcome.winners))

    @property
    def no_winner(self) -> int:
        """In Naro everyone can die."""
        return self.games - int(sum(self.wins))

    def rates(self) -> list[float]:
        return [float(wins / self.games) for wins in self.wins]

    def intervals(self) -> list[tuple[float, float]]:
        return [wilson_interval(rate, self.games) for rate in self.rates()]


def wilson_interval(rate: float, games: float) -> tuple[float, float]:
    """At 95%. Shared wins vary less than whole ones, so with them it errs on the wide side."""
    weight = Z_95**2 / games
    middle = (rate + weight / 2) / (1 + weight)
    reach = sqrt(weight * rate * (1 - rate) + weight**2 / 4) / (1 + weight)
    # Rounding must not push an end past the rate, or out of 0 to 1.
    return min(rate, max(0.0, middle - reach)), max(rate, min(1.0, middle + reach))
