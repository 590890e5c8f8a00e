"""The one protocol behind which every game is dealt and played."""

from abc import ABC, abstractmethod
from collections.abc import Generator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, ClassVar, NamedTuple

from karzar_widgets.games.chance import Stream
from karzar_widgets.games.checks import as_whole, whole_number
from karzar_widgets.games.position import Position
from karzar_widgets.games.refusal import Refusal
from karzar_widgets.games.switches import Rulings, Switch, changed, settle
from karzar_widgets.games.trace import Trace, Untraced

LOG_FORMAT = 1
Moves = Mapping[int, Any]


class StockOptions(tuple[Any, ...]):
    """Options that a dealer lists once and offers in many turns, so that they are named only once too."""

    # Filled in by `by_name`.
    named: Mapping[str, Any] | None = None


NO_OR_YES = StockOptions((False, True))


class Turn(NamedTuple):
    """A choice that one or more seats make at the same time, with each one's legal moves."""

    kind: str
    options: Mapping[int, Sequence[Any]]


Flow = Generator[Turn, Moves, None]


class Match(ABC):
    """A dealt game. It holds the hands and the seed, and leaves what is public to a resolver.

    `turn` and `play` are the dealer's side: whom a turn asks may be a secret. Whatever faces the players
    uses `question` and `answer`, whose kind and seats anyone may be told.
    """

    game: ClassVar[str]
    player_counts: ClassVar[range]
    switches: ClassVar[tuple[Switch, ...]] = ()
    takes_deck: ClassVar[bool] = False

    def __init__(
        self,
        players: int,
        seed: int,
        rulings: Rulings | None = None,
        trace: Trace | None = None,
        deck: Any = None,
    ) -> None:
        self.check_players(players)
        self.own_deck = self.checked_deck(deck, players)
        self.seats = range(players)
        self.seed = seed
        self.rulings = settle(self.switches, rulings or {})
        self.trace = trace or Untraced()
        self.moves: list[Moves] = []
        self._open()
        self.trace.follow(partial(self.view, self.trace.viewer))
        self._flow = self._run()
        self.turn: Turn | None = next(self._flow)

    @classmethod
    def check_players(cls, players: int, key: str = "players") -> None:
        if players not in cls.player_counts:
            counts = cls.player_counts
            raise Refusal("player_count", key, given=players, low=counts[0], high=counts[-1])

    @classmethod
    def checked_players(cls, players: object) -> int:
        if (count := as_whole(players)) is not None:
            cls.check_players(count)
        return whole_number("players", players, cls.player_counts[0], cls.player_counts[-1])

    @classmethod
    def checked_deck(cls, deck: Any, players: int) -> Any:
        """The owner's deck, if this game uses one. It is refused if so many could not finish with it."""
        return None

    def play(self, moves: Moves) -> None:
        """Answers the current turn with one move for each seat that it asks."""
        _check(self.turn, moves)
        self._advance(moves)

    def _advance(self, moves: Moves) -> None:
        self.moves.append(moves)
        try:
            self.turn = self._flow.send(moves)
        except StopIteration:
            self.turn = None

    @property
    def question(self) -> Turn | None:
        """What the table is asked. Only each seat's own options are a secret."""
        return self.turn

    @property
    def question_stands(self) -> bool:
        """Whether the answers that settled the last turn settle this one too."""
        return False

    def turns_for(self, seat: int) -> dict[str, Sequence[Any]]:
        """A seat's options in each of the turns that its answer to the question settles, in order."""
        assert self.turn
        return {self.turn.kind: self.turn.options[seat]}

    def answer(self, answers: Moves) -> None:
        """Takes one move for each seat that the question asks."""
        _check(self.question, answers)
        self.accept(answers)

    def accept(self, answers: Moves) -> None:
        """As `answer`, for a caller that took each move from the question's own options.

        A game whose `question` is not always its `turn` overrides this too.
        """
        self._advance(answers)

    def log(self) -> dict[str, Any]:
        """What an onlooker could have written down so far."""
        return self.position().log()

    def position(self) -> Position:
        """The public cards of all that has been completed."""
        return replace(self._position(), rulings=changed(self.switches, self.rulings), format=LOG_FORMAT)

    def stream(self, *purpose: object) -> Stream:
        return Stream(self.game, self.seed, *purpose)

    @abstractmethod
    def view(self, viewer: int | None) -> Any:
        """The table as one seat may know it, or with every secret for `None`.

        Its `section` says where in the game it is, such as `("round", 2)`.
        """

    @abstractmethod
    def result(self) -> dict[str, Any]:
        """The verdict so far, as the referee gives it."""

    @abstractmethod
    def _open(self) -> None:
        """Makes the resolver and the empty hands."""

    @abstractmethod
    def _run(self) -> Flow:
        """The whole game: yields each turn, and is sent its moves."""

    @abstractmethod
    def _position(self) -> Position:
        """Without the rulings."""


def _check(turn: Turn | None, moves: Moves) -> None:
    if turn is None:
        raise Refusal("after_end")
    options = turn.options
    if len(moves) != len(options):
        raise Refusal("illegal_move")
    for seat, move in moves.items():
        if move not in options.get(seat, ()):
            raise Refusal("illegal_move")
