"""A game that several devices play. Each keeps a sitting of its own, and feeds it the table's new moves."""

from collections.abc import Collection, Iterator
from time import perf_counter
from typing import Any, NamedTuple

from karzar_widgets.games.refusal import Refusal
from karzar_widgets.games.trace import Step
from karzar_widgets.rooms.moves import StoredMoves
from karzar_widgets.rooms.table import Table, TableGame
from karzar_widgets.sittings.customs import Customs
from karzar_widgets.sittings.setup import usual_bot
from karzar_widgets.sittings.sitting import ONLOOKER, SLICE_SECONDS, Asking, Sitting


class SharedGame:
    """Any copy may play the bots. It stores the turns only once a person is asked again, or the game is over.

    So no other copy meets a half-done turn, or learns by being woken that a secret one was played.
    """

    def __init__(self, table: Table, game: TableGame, customs: Customs, viewer: int = ONLOOKER) -> None:
        assert game.dealt
        self._dealt, self._customs, self._viewer = game.dealt, customs, viewer
        self._stored = StoredMoves(table, game.id)
        # The seats for which a bot plays, once nobody else is waited for.
        self.stood_in: Collection[int] = ()
        # As the viewer was told them, as far as the stored turns go. It stays the same list.
        self.steps: list[Step] = []
        self._begin()
        self.catch_up()

    def _begin(self) -> None:
        self.sitting = Sitting(self._dealt, self._customs, self._viewer)
        self._turns, self._answers = 0, dict[int, str]()
        # Whether the sitting holds moves that are not stored yet.
        self.is_ahead = False

    @property
    def waiting(self) -> list[int]:
        return [] if self.is_ahead else [seat for seat in self.sitting.waiting if seat not in self.stood_in]

    @property
    def is_over(self) -> bool:
        return self.sitting.is_over and not self.is_ahead

    @property
    def is_due(self) -> bool:
        """Whether it waits only for some copy to `work`."""
        return not self.is_over and not self.waiting

    def answer_of(self, seat: int) -> str | None:
        """That seat's own move in the open turn. It is a secret."""
        return self._answers.get(seat)

    def was_answered(self, turn: int, seat: int) -> bool:
        """Whether that seat's person made its move in that turn, and not a bot that stood in."""
        asked_at = turn - 1 if turn and self.sitting.played[turn - 1].answers_stood else turn
        return seat in self._stored.answers(asked_at)

    def catch_up(self) -> None:
        turns = self._stored.turns(self._turns)
        if self.is_ahead:
            if not turns and self._stored.answers(self._turns) == self._answers:
                return
            self._begin()
            turns = self._stored.turns()
        if not all(map(self.sitting.play, turns)):
            raise Refusal("rooms_damaged")
        self._take_as_stored()
        self._answers = self._stored.answers(self._turns)
        for seat, move in self._answers.items():
            self.sitting.choose(seat, move)

    def choose(self, seat: int, move: str) -> None:
        is_legal = (
            not self.is_ahead and seat in self.sitting.waiting and move in self.sitting.asking(seat).options
        )
        is_taken = is_legal and self._stored.answer(self._turns, seat, move)
        self.catch_up()
        if not is_taken:
            raise Refusal("answer_lost")

    def work(self, hurries: bool = False) -> None:
        """Plays the bots for one slice of time. If it `hurries`, they first move for those waited for."""
        if not (self.is_due or hurries):
            return
        sitting, deadline, self.is_ahead = self.sitting, perf_counter() + SLICE_SECONDS, True
        while not sitting.is_over and (hurries or all(seat in self.stood_in for seat in sitting.waiting)):
            if perf_counter() > deadline and not hurries:
                return
            hurries = False
            for seat in sitting.waiting:
                sitting.let_bot_choose(seat, usual_bot(sitting.game))
            sitting.advance()
        turns = [played.turn for played in sitting.played[self._turns :]]
        if self._stored.settle(self._turns, self._answers, turns):
            self.is_ahead = False
            self._take_as_stored()
        self.catch_up()

    def _take_as_stored(self) -> None:
        self._turns = len(self.sitting.played)
        self.steps += self.sitting.trace.steps[len(self.steps) :]


class OwnMove(NamedTuple):
    seat: int
    # What that seat knew, and could have chosen.
    asking: Asking
    # One of `asking.options`.
    name: str

    @property
    def move(self) -> Any:
        return self.asking.options[self.name]


def own_moves(table: Table, game: TableGame, customs: Customs) -> Iterator[OwnMove]:
    """What people, and no bot, chose in the settled turns. Until the game is over, these are secrets."""
    if game.dealt:
        sitting, stored = Sitting(game.dealt, customs, ONLOOKER), StoredMoves(table, game.id)
        for number, turn in enumerate(stored.turns()):
            for seat, name in stored.answers(number).items():
                yield OwnMove(seat, sitting.asking(seat), name)
            sitting.play(turn)
