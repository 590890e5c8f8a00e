"""What the resolvers of both rule sets share: seats, aims, the centre and the scores."""

from abc import ABC, abstractmethod
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any, ClassVar

from karzar_widgets.games.naro import events
from karzar_widgets.games.naro.cards import Loot, Shot
from karzar_widgets.games.naro.parts import Cards, FinalCount, RoundCards, Start
from karzar_widgets.games.naro.view import NaroHand, NaroView, SeatView
from karzar_widgets.games.refusal import Refusal
from karzar_widgets.games.scores import Scoreboard, Standings, best
from karzar_widgets.games.trace import Trace


@dataclass(slots=True)
class Player:
    alive: bool = True
    wounds: int = 0
    loot: list[Loot] = field(default_factory=list)
    bonus: int = 0
    shown_so_far: list[Shot] = field(default_factory=list)
    aim: int | None = None
    shown: Shot | None = None
    hiding: bool = False
    hit: bool = False

    def show(self, card: Shot) -> None:
        self.shown = card
        self.shown_so_far.append(card)


class NaroResolver(ABC):
    has_godfather: ClassVar[bool] = False
    # What a score is made of.
    sources: ClassVar[tuple[str, ...]]

    def __init__(self, players: int, trace: Trace, deck: int, deadly_wounds: int, goal: int | None) -> None:
        self.trace = trace
        self.players = [Player() for _ in range(players)]
        self.living = tuple(range(players))
        self.deck = deck
        self.deadly_wounds = deadly_wounds
        self.round = 0
        self.chief = 0
        self.centre: list[Loot] = []
        # The seats that have yet to pick in this round, in order.
        self.pickers: list[int] = []
        self.board = Scoreboard(goal)
        self.finished = False
        self.boss: int | None = None
        self.winners: tuple[int, ...] = ()
        trace.follow(self.view)

    @abstractmethod
    def worth(self, player: Player) -> tuple[int, ...]:
        """A player's money from each of `sources`."""

    @abstractmethod
    def due(self) -> int:
        """How many cards the next round turns up."""

    def added(self) -> Cards:
        """What joins those cards in the centre."""
        return ()

    @abstractmethod
    def shoot_out(self, played: RoundCards) -> None:
        """A round that someone has reported, up to its picks."""

    @abstractmethod
    def pick(self, card: Loot) -> None: ...

    @abstractmethod
    def stop(self) -> events.PlayStopped | None:
        """Why no round can follow, if none can."""

    @abstractmethod
    def end_round(self, boss: int | None = None) -> None:
        """`boss` is shown only if the game ends here."""

    @abstractmethod
    def count(self, count: FinalCount, boss: int | None) -> None:
        """Ends the game with what each player holds."""

    def resume(self, start: Start) -> None:
        """Sets a new table as it stood in mid-game."""
        self.chief = start.chief
        for seat, (player, wounds) in enumerate(zip(self.players, start.wounds, strict=False)):
            player.wounds = wounds
            if wounds >= self.deadly_wounds:
                self._mark_dead(seat)
        self._resume_deck(start)
        self.centre = list(start.left)
        for player, cards in zip(self.players, start.held, strict=False):
            player.loot = list(cards)
        if self.stop():
            raise Refusal("start_already_over")
        if not self.players[self.chief].alive:
            raise Refusal("start_dead_chief", "chief", seat=self.chief, is_box=self.has_godfather)

    @abstractmethod
    def _resume_deck(self, start: Start) -> None: ...

    def _lay_out(self, count: FinalCount, key: str, rule: str) -> events.Counted:
        if self.finished:
            raise Refusal("after_end")
        self.check_one_a_seat(count.holdings, key)
        for seat, (player, holding) in enumerate(zip(self.players, count.holdings, strict=True)):
            if holding is None:
                player.wounds = max(player.wounds, self.deadly_wounds)
                self._mark_dead(seat)
                continue
            player.loot = list(holding.loot)
            if holding.wounds is not None:
                if not 0 <= holding.wounds < self.deadly_wounds:
                    raise Refusal("count_wounds", "wounds", seat, seat=seat, most=self.deadly_wounds - 1)
                player.wounds = holding.wounds
        return events.Counted(
            rule, tuple(seat for seat, player in enumerate(self.players) if not player.alive)
        )

    def total(self, seat: int) -> int:
        return sum(self.worth(self.players[seat]))

    def _mark_dead(self, seat: int) -> None:
        self.players[seat].alive = False
        self.living = tuple([other for other in self.living if other != seat])

    def clockwise(self, first: int, seats: Iterable[int]) -> list[int]:
        ring = sorted(seats)
        start = bisect_left(ring, first)
        return ring[start:] + ring[:start]

    def check_seat(self, seat: int, *path: str | int) -> None:
        if not 0 <= seat < len(self.players):
            raise Refusal("no_such_seat", *path, seat=seat, players=len(self.players))

    def _begin_round(self, cards: Sequence[Loot], key: str) -> None:
        if self.finished:
            raise Refusal("after_end")
        if len(cards) != (expected := self.due()):
            raise Refusal(f"{key}_count", key, given=len(cards), expected=expected)
        self.round += 1
        self.deck -= len(cards)
        self.centre += cards

    def check_one_a_seat(self, entries: Sequence[object], key: str) -> None:
        if len(entries) != len(self.players):
            raise Refusal("one_a_seat", key, given=len(entries), expected=len(self.players))
        for seat, entry in enumerate(entries):
            if entry is not None and not self.players[seat].alive:
                raise Refusal("dead_seat", key, seat, seat=seat)

    def _check_hiders(self, seats: Sequence[int], key: str) -> None:
        for place, seat in enumerate(seats):
            self.check_seat(seat, key, place)
            if not self.players[seat].alive:
                raise Refusal("dead_seat", key, place, seat=seat)
            if seat in seats[:place]:
                raise Refusal("seat_twice", key, place, seat=seat)

    def _take_aim(self, aims: Sequence[int | None]) -> None:
        self.check_one_a_seat(aims, "aims")
        for seat, target in enumerate(aims):
            if target is not None:
                self.check_seat(target, "aims", seat)
                if target == seat:
                    raise Refusal("aim_at_self", "aims", seat, seat=seat)
                if not self.players[target].alive:
                    raise Refusal("aim_at_dead", "aims", seat, seat=seat, target=target)
            self.players[seat].aim = target

    def _announce_aims(self, rule: str) -> None:
        if not self.trace.watched:
            return
        living = self.living
        shooters = tuple(seat for seat in living if self.players[seat].aim is not None)
        guns = Counter(player.aim for player in self.players)
        hunted = best(living, [guns[seat] for seat in range(len(self.players))])
        idle = tuple(seat for seat in living if seat not in shooters)
        self.trace.add(events.Aimed(rule, shooters, idle, hunted, guns[hunted[0]]))

    def _kill_if_due(self, seat: int, rule: str) -> None:
        player = self.players[seat]
        if player.wounds >= self.deadly_wounds:
            lost = self.total(seat)
            self._mark_dead(seat)
            if self.trace.watched:
                self.trace.add(events.Died(rule, seat, lost))

    def _take(self, card: Loot, rule: str) -> int:
        """Gives a card of the centre to the seat whose turn it is, and returns that seat."""
        self.centre.remove(card)
        seat = self.pickers.pop(0)
        self.players[seat].loot.append(card)
        if self.trace.watched:
            self.trace.add(events.Picked(rule, seat, card, len(self.centre)))
        return seat

    def _begin_sharing(self, seats: list[int], rule: str) -> None:
        for player in self.players:
            player.aim = None
        if self.trace.watched:
            self.trace.add(events.SharingBegan(rule, tuple(seats)))

    def _clear_round(self) -> None:
        for player in self.players:
            player.shown, player.hiding, player.hit = None, False, False

    def _next_living(self, seat: int) -> int:
        return self.clockwise(seat + 1, self.living)[0]

    def _post_scores(self) -> None:
        """Adds this round to the scoreboard."""
        by_source = zip(*map(self.worth, self.players), strict=True)
        self.board = self.board.after(dict(zip(self.sources, by_source, strict=True)))

    def _richest(self) -> tuple[int, ...]:
        return best(self.living, self.board.totals)

    def _post_standings(self, rule: str) -> None:
        self._post_scores()
        if self.trace.watched:
            self.trace.add(Standings(rule, self._richest(), max(self.board.totals)))

    def view(self, hands: tuple[NaroHand, ...] = ()) -> NaroView:
        seats = tuple(
            SeatView(
                player.alive,
                player.wounds,
                tuple(player.loot),
                self.total(seat),
                tuple(player.shown_so_far),
                player.aim,
                player.shown,
                player.hiding,
                player.hit,
            )
            for seat, player in enumerate(self.players)
        )
        return NaroView(
            self.round,
            self.chief,
            tuple(self.centre),
            self.deck,
            seats,
            self.deadly_wounds,
            self.finished,
            self.boss,
            self.board,
            hands,
        )

    def result(self) -> dict[str, Any]:
        return {
            "wounds": [player.wounds for player in self.players],
            "alive": [player.alive for player in self.players],
            "totals": [self.total(seat) for seat in range(len(self.players))],
            "finished": self.finished,
            "winners": [seat + 1 for seat in self.winners],
            "scores": self.board.as_data(),
        }
