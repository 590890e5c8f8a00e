"""The rules of Kuhn poker: three cards, two players and one bet."""

from dataclasses import dataclass
from typing import NamedTuple

from karzar_widgets.games.match import Match, Turn
from karzar_widgets.games.position import Gap, Position, Replay, present
from karzar_widgets.games.refusal import Refusal, inside
from karzar_widgets.games.scores import GameEnded, Scoreboard
from karzar_widgets.games.trace import Event, known

CARDS = ("jack", "queen", "king")
SEATS = range(2)


@dataclass(frozen=True)
class CardsLaid(Event):
    # Each seat, with its card if the viewer may know it.
    cards: tuple


@dataclass(frozen=True)
class Moved(Event):
    seat: int
    move: str


class KuhnHand(NamedTuple):
    card: str | None


class KuhnView(NamedTuple):
    moves: tuple
    shown: tuple
    scores: Scoreboard
    hands: tuple = ()

    @property
    def section(self):
        return ("score", 0) if self.scores.running else ("round", 1) if self.moves else ("deal", 0)


class KuhnResolver:
    """It knows only what an onlooker does."""

    def __init__(self, trace):
        self.trace = trace
        self.moves, self.shown, self.winners = (), (), ()
        self.board = Scoreboard(None)
        trace.follow(self.view)

    @property
    def seat(self):
        return len(self.moves) % len(SEATS)

    @property
    def options(self):
        if self.moves in ((), ("check",)):
            return "check", "bet"
        return ("fold", "call") if self.moves[-1] == "bet" else ()

    def move(self, move):
        if move not in self.options:
            raise Refusal("illegal_move")
        seat, self.moves = self.seat, (*self.moves, move)
        self.trace.add(Moved("kuhn-bet", seat, move))
        if move == "fold":
            self._pay("kuhn-fold", self.seat)

    def show(self, cards):
        if self.options or self.winners or len(set(cards)) != len(SEATS):
            raise Refusal("illegal_move")
        self.shown = tuple(cards)
        self._pay("kuhn-show", max(SEATS, key=lambda seat: CARDS.index(cards[seat])))

    def _pay(self, rule, winner):
        chips = 2 if "call" in self.moves else 1
        self.winners = (winner,)
        self.board = self.board.after({"pot": [chips * (seat == winner) for seat in SEATS]})
        self.trace.add(GameEnded(rule, self.winners, chips))

    def view(self, hands=()):
        return KuhnView(self.moves, self.shown, self.board, hands)

    def result(self):
        winners = [seat + 1 for seat in self.winners]
        return {"finished": bool(winners), "winners": winners, "scores": self.board.as_data()}


@dataclass(frozen=True, kw_only=True)
class KuhnPosition(Position):
    game = "kuhn"
    seats = len(SEATS)

    moves: tuple = ()
    shown: tuple = ()

    def replay(self, trace=None, strict=False):
        return KuhnReplay(self, trace, strict)

    def _record(self):
        return {"moves": list(self.moves)} | present(shown=list(self.shown))


class KuhnReplay(Replay):
    def _open(self):
        self.resolver = KuhnResolver(self.trace)

    def _play(self):
        for index, move in enumerate(self.position.moves):
            with inside("moves", index):
                self.resolver.move(move)
        if self.position.shown:
            with inside("shown"):
                self.resolver.show(self.position.shown)
        elif not self.resolver.options and not self.resolver.winners:
            self.missing.append(Gap("card", 0))


class Kuhn(Match):
    game = "kuhn"
    player_counts = range(2, 3)

    def _open(self):
        self.table = KuhnResolver(self.trace)
        *self.hands, self.spare = self.stream("deal").shuffled(CARDS)

    def _run(self):
        table = self.table
        laid = tuple((seat, self.trace.secret(seat, card)) for seat, card in enumerate(self.hands))
        self.trace.add(CardsLaid("kuhn-deal", laid))
        while table.options:
            moves = yield Turn("bet", {table.seat: table.options})
            table.move(moves[table.seat])
        if not table.winners:
            table.show(self.hands)

    def view(self, viewer):
        return self.table.view(tuple(KuhnHand(known(viewer, seat, self.hands[seat])) for seat in SEATS))

    def result(self):
        return self.table.result()

    def _position(self):
        return KuhnPosition(moves=self.table.moves, shown=self.table.shown)
