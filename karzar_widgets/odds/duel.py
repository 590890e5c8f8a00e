"""The bluffing duel as a game to play, and its two bots.

A move is a bool: the shooter's is true for a Bang, and the target's for standing. A bot is given only the
rounds already shown, so it cannot see the choice that it is playing against.
"""

from dataclasses import dataclass, replace
from enum import StrEnum
from fractions import Fraction
from functools import cache, cached_property
from typing import NamedTuple

from karzar_widgets.games.chance import Stream
from karzar_widgets.games.refusal import Refusal
from karzar_widgets.odds import bluffing


class Role(StrEnum):
    SHOOTER = "shooter"
    TARGET = "target"

    @property
    def other(self) -> "Role":
        return Role.TARGET if self is Role.SHOOTER else Role.SHOOTER

    @property
    def sign(self) -> int:
        """Turns the target's gain into this role's."""
        return 1 if self is Role.TARGET else -1


class DuelRound(NamedTuple):
    bang: bool
    stands: bool

    def move(self, role: Role) -> bool:
        return self.stands if role is Role.TARGET else self.bang


@dataclass(frozen=True)
class Duel:
    n: int
    b: int
    prize: int
    wound: int
    rounds: tuple[DuelRound, ...] = ()

    @property
    def opening(self) -> "Duel":
        return Duel(self.n, self.b, self.prize, self.wound)

    @property
    def cards_left(self) -> int:
        return self.n - len(self.rounds)

    @cached_property
    def bangs_left(self) -> int:
        return self.b - sum(played.bang for played in self.rounds)

    @property
    def over(self) -> bool:
        return not self.cards_left

    @property
    def both_kinds_remain(self) -> bool:
        return 0 < self.bangs_left < self.cards_left

    def moves(self, role: Role) -> tuple[bool, ...]:
        if self.over:
            return ()
        return (True, False) if role is Role.TARGET or self.both_kinds_remain else (self.bangs_left > 0,)

    def after(self, bang: bool, stands: bool) -> "Duel":
        if bang not in self.moves(Role.SHOOTER):
            raise Refusal("odds_card_spent", bang=bang)
        return Duel(self.n, self.b, self.prize, self.wound, (*self.rounds, DuelRound(bang, stands)))

    def answered(self, role: Role, move: bool, reply: bool) -> "Duel":
        """The duel after `role` plays `move` and the other plays `reply`."""
        return self.after(reply, move) if role is Role.TARGET else self.after(move, reply)

    def gain(self, role: Role, played: DuelRound) -> int:
        return role.sign * bluffing.payoff(played.bang, played.stands, self.prize, self.wound)

    def total(self, role: Role) -> int:
        return sum(self.gain(role, played) for played in self.rounds)

    def value(self, role: Role) -> Fraction:
        """What best play gives this role over the whole game."""
        return role.sign * bluffing.value(self.n, self.b, self.prize, self.wound)


class Habit(NamedTuple):
    """How often a player stood, or fired, in the rounds in which both kinds of card remained."""

    times: int = 0
    rounds: int = 0

    @property
    def rate(self) -> Fraction:
        return Fraction(self.times + 1, self.rounds + 2)

    def after(self, duel: Duel, role: Role) -> "Habit":
        """Adds what `role` has done in `duel`."""
        moves = [
            played.move(role)
            for at, played in enumerate(duel.rounds)
            if replace(duel, rounds=duel.rounds[:at]).both_kinds_remain
        ]
        return Habit(self.times + sum(moves), self.rounds + len(moves))


def equilibrium_chance(duel: Duel, role: Role) -> Fraction:
    """The chance with which best play now fires, or stands."""
    chance = bluffing.stand_chance if role is Role.TARGET else bluffing.bang_chance
    return chance(duel.cards_left, duel.bangs_left, duel.prize, duel.wound)


def equilibrium_move(duel: Duel, role: Role, stream: Stream) -> bool:
    return stream.fraction() < equilibrium_chance(duel, role)


def exploiter_move(duel: Duel, role: Role, rate: Fraction) -> bool:
    """The best reply to an opponent who keeps to `rate` while both kinds remain. Ties duck, or Click."""
    if not duel.both_kinds_remain:
        return bool(equilibrium_chance(duel, role))
    prize, wound = duel.prize, duel.wound
    if role is Role.TARGET:
        # Every card is shown either way, so the later rounds add the same to standing as to ducking.
        return (1 - rate) * prize > rate * wound

    def conceded_by(bang: bool, n: int, b: int) -> Fraction:
        return rate * bluffing.payoff(bang, True, prize, wound) + conceded(n - 1, b - bang)

    @cache
    def conceded(n: int, b: int) -> Fraction:
        if b in (0, n):
            return bluffing.value(n, b, prize, wound)
        return min(conceded_by(True, n, b), conceded_by(False, n, b))

    left = duel.cards_left, duel.bangs_left
    return conceded_by(True, *left) < conceded_by(False, *left)
