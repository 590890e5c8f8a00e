"""The class paired off for the bluffing duel: two games to a pair, with the roles swapped between them."""

import secrets
from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

from karzar_widgets.games.chance import Stream
from karzar_widgets.odds.duel import Duel, Role, equilibrium_chance, equilibrium_move
from karzar_widgets.rooms.room import ABSENT_AFTER_SECONDS, Room

SEATS = (0, 1)


def role_of(seat: int, game: int) -> Role:
    return Role.SHOOTER if seat == game else Role.TARGET


class Move(NamedTuple):
    """One player's choice in a round that has been shown. A bot's has no member."""

    game: int
    before: Duel
    role: Role
    member: int | None
    bold: bool
    gain: int


class Pair(NamedTuple):
    """It holds only the rounds that have been shown, so no page can give away a waiting choice."""

    id: int
    members: tuple[int | None, ...]
    games: tuple[Duel, ...]
    moves: tuple[Move, ...]
    # The seats that have chosen in the present round.
    ready: frozenset[int]

    @property
    def turn(self) -> int:
        return sum(len(game.rounds) for game in self.games)

    @property
    def progress(self) -> float:
        return self.turn / sum(game.n for game in self.games)

    @property
    def game(self) -> int:
        return int(self.games[0].over)

    @property
    def duel(self) -> Duel:
        return self.games[self.game]


class Rate(NamedTuple):
    """People's choices in one role while both kinds of card remained, and best play's in the same rounds."""

    choices: int
    seen: Fraction | None
    best: Fraction


def rate(pairs: list[Pair], role: Role) -> Rate | None:
    moves = [
        move
        for pair in pairs
        for move in pair.moves
        if move.role is role and move.member and move.before.both_kinds_remain
    ]
    if not moves:
        return None
    best = sum((equilibrium_chance(move.before, role) for move in moves), Fraction())
    return Rate(len(moves), Fraction(sum(move.bold for move in moves), len(moves)), best / len(moves))


def rates(pairs: list[Pair], opening: Duel) -> list[Rate]:
    """By role. Before anyone has chosen, best play's is that of the first round."""
    return [rate(pairs, role) or Rate(0, None, equilibrium_chance(opening, role)) for role in Role]


class Pairs(NamedTuple):
    room: Room
    # The duel before its first round.
    opening: Duel

    def all(self, pairing: int | None = None) -> list[Pair]:
        """Those of that pairing, or else of the present one."""
        return self._read("pairing = ?", pairing or self.room.status().pairing)

    def of(self, member: int) -> Pair | None:
        found = self._read("pairing = ? AND ? IN (first, second)", self.room.status().pairing, member)
        return found[0] if found else None

    def waiting_choice(self, pair: Pair, member: int) -> bool | None:
        """That member's own choice in the round that is not yet shown."""
        bold = self.room.database.value(
            "SELECT bold FROM choices WHERE pair = ? AND turn = ? AND seat = ?",
            *(pair.id, pair.turn, pair.members.index(member)),
        )
        return None if bold is None else bool(bold)

    def pair_off(self, key: str) -> None:
        with self.room.driven_by(key):
            self.room.database.rows("UPDATE rooms SET pairing = pairing + 1 WHERE id = ?", self.room.id)
            for member in _fresh_stream().shuffled(self.room.present()):
                self.seat(member)

    def seat(self, member: int) -> None:
        """A latecomer takes a bot's seat if that match has not begun, and otherwise gets a bot."""
        database = self.room.database
        with database.writing():
            if self.of(member):
                return
            pairing = self.room.status().pairing
            vacant = database.rows(
                "SELECT id, first FROM pairs WHERE room = ? AND pairing = ? AND second IS NULL"
                " AND id NOT IN (SELECT pair FROM choices)",
                *(self.room.id, pairing),
            )
            if vacant:
                database.rows("UPDATE pairs SET second = ? WHERE id = ?", member, vacant[0][0])
                self.room.announce(member, vacant[0][1])
            else:
                database.rows(
                    "INSERT INTO pairs (room, pairing, first) VALUES (?, ?, ?)", self.room.id, pairing, member
                )
                self.room.announce(member)

    def choose(self, member: int, pair_id: int, turn: int, bold: bool) -> None:
        """The first choice for a turn stands. One for another turn or pair came from a stale screen."""
        with self.room.database.writing():
            pair = self.of(member)
            if pair and (pair.id, pair.turn) == (pair_id, turn):
                seat = pair.members.index(member)
                if seat not in pair.ready and bold in pair.duel.moves(role_of(seat, pair.game)):
                    self._record(pair, seat, bold, by_bot=False)
                    self.stand_in(member)

    def stand_in(self, member: int) -> None:
        """If `member` waits for an empty or an absent seat, a bot plays that one round."""
        with self.room.database.writing():
            pair = self.of(member)
            if not pair or pair.ready != {pair.members.index(member)}:
                return
            partner = pair.members[1 - pair.members.index(member)]
            # After a restart everyone looks absent, so the first one back gives the other time to return.
            has_waited = member in self.room.present(for_seconds=ABSENT_AFTER_SECONDS)
            if partner is None or (has_waited and partner not in self.room.present()):
                self._finish_round(pair)

    def hurry(self, key: str) -> None:
        """A bot plays one round for everyone who keeps a partner waiting."""
        with self.room.driven_by(key):
            for pair in self.all():
                if pair.ready:
                    self._finish_round(pair)

    def _finish_round(self, pair: Pair) -> None:
        (seat,) = set(SEATS) - pair.ready
        bold = equilibrium_move(pair.duel, role_of(seat, pair.game), _fresh_stream())
        self._record(pair, seat, bold, by_bot=True)

    def _record(self, pair: Pair, seat: int, bold: bool, by_bot: bool) -> None:
        self.room.database.rows(
            "INSERT INTO choices VALUES (?, ?, ?, ?, ?)", pair.id, pair.turn, seat, bold, by_bot
        )
        self.room.announce(*pair.members)

    def _read(self, condition: str, *values: object) -> list[Pair]:
        rows = self.room.database.rows(
            f"SELECT id, first, second FROM pairs WHERE room = ? AND {condition} ORDER BY id",
            *(self.room.id, *values),
        )
        return [self._replayed(id, tuple(members)) for id, *members in rows]

    def _replayed(self, id: int, members: tuple[int | None, ...]) -> Pair:
        rows = self.room.database.rows("SELECT turn, seat, bold, by_bot FROM choices WHERE pair = ?", id)
        turns: dict[int, dict[int, tuple[bool, int | None]]] = {}
        for turn, seat, bold, by_bot in rows:
            turns.setdefault(turn, {})[seat] = (bool(bold), None if by_bot else members[seat])
        games = [self.opening, self.opening]
        moves: list[Move] = []
        for turn, chosen in sorted(turns.items()):
            if len(chosen) < len(SEATS):
                return Pair(id, members, tuple(games), tuple(moves), frozenset(chosen))
            game = turn // self.opening.n
            games[game] = games[game].answered(role_of(0, game), chosen[0][0], chosen[1][0])
            moves += _last_moves(games[game], game, chosen)
        return Pair(id, members, tuple(games), tuple(moves), frozenset())


def _last_moves(duel: Duel, game: int, chosen: dict[int, tuple[bool, int | None]]) -> Iterator[Move]:
    before = replace(duel, rounds=duel.rounds[:-1])
    for seat in SEATS:
        role, (bold, member) = role_of(seat, game), chosen[seat]
        yield Move(game, before, role, member, bold, duel.gain(role, duel.rounds[-1]))


def _fresh_stream() -> Stream:
    """The lesson's seed is in a link that anyone may have, and would foretell a bot."""
    return Stream(secrets.randbits(128))
