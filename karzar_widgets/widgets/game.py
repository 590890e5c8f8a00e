"""A game as a plain loop of turns, views and moves."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from karzar_widgets.api import DeckSource, deck_argument, in_persian, public
from karzar_widgets.bots.views import seen_by
from karzar_widgets.games.catalog import GAMES
from karzar_widgets.games.checks import whole_number
from karzar_widgets.games.match import Match
from karzar_widgets.games.refusal import Refusal
from karzar_widgets.games.trace import Trace
from karzar_widgets.logs.move_names import by_name
from karzar_widgets.persian.names import CAST
from karzar_widgets.stories.deal import Deal
from karzar_widgets.stories.story import Story


class GameTurn(NamedTuple):
    kind: str
    # The legal moves of each seat that is asked.
    moves: dict[int, list[str]]


class Game:
    """One dealt game, in which the caller makes every move. docs/own-bots.md describes it."""

    turn: GameTurn | None

    @public
    def __init__(
        self,
        game: str = "karzar",
        *,
        players: int | None = None,
        seed: int | None = None,
        rulings: Mapping[str, Any] | None = None,
        deck: DeckSource | None = None,
    ) -> None:
        self._deal = Deal.checked(game, players, seed, rulings, deck=deck_argument(deck))
        self._match = self._dealt()
        self._ask()

    def __repr__(self) -> str:
        return f"Game({self._deal.game!r}, players={self._deal.players}, seed={self._deal.seed})"

    def play(self, moves: Mapping[int, str]) -> None:
        """Takes one move for each seat of `turn.moves`. An illegal one changes nothing."""
        answers = {}
        try:
            for seat, legal in self._named.items():
                answers[seat] = legal[moves[seat + 1]]
            is_legal = len(answers) == len(moves) > 0
        except (LookupError, TypeError):
            is_legal = False
        if not is_legal:
            with in_persian():
                raise self._refusal(moves)
        self._match.accept(answers)
        self._ask()

    @public
    def view(self, seat: int) -> Any:
        """What that seat knows."""
        return seen_by(self._match, whole_number("seat", seat, 1, self._deal.players) - 1)

    def copy(self) -> "Game":
        """The same game with the same cards to come, which can be played on without changing this one."""
        twin = object.__new__(type(self))
        twin._deal, twin._match = self._deal, self._replayed()
        twin._ask()
        return twin

    __copy__ = copy

    def __deepcopy__(self, _memo: object) -> "Game":
        return self.copy()

    @property
    def log(self) -> dict[str, Any]:
        return self._named_game() | self._match.log()

    @property
    def result(self) -> dict[str, Any]:
        return self._named_game() | self._match.result()

    def _repr_mimebundle_(self, **options: Any) -> Any:
        """The table as it is now, in a stepper that can look back."""
        from karzar_widgets.widgets.table_view import TableView

        trace = Trace()
        match = self._replayed(trace)
        log, deck = self.log, match.own_deck
        story = Story(match.game, log["names"], match.rulings, trace.steps, log, self.result, deck=deck)
        return TableView(story, repr(self))._repr_mimebundle_(**options)

    def _named_game(self) -> dict[str, Any]:
        return {"game": self._deal.game, "names": list(CAST[: self._deal.players])}

    def _dealt(self, trace: Trace | None = None) -> Match:
        deal = self._deal
        return GAMES[deal.game](deal.players, deal.seed, dict(deal.rulings), trace, deal.deck)

    def _replayed(self, trace: Trace | None = None) -> Match:
        match = self._dealt(trace)
        for moves in self._match.moves:
            match.play(moves)
        return match

    def _ask(self) -> None:
        question = self._match.question
        self._named: dict[int, Mapping[str, Any]] = {}
        if question is None:
            self.turn = None
            return
        moves = {}
        for seat, options in question.options.items():
            legal = self._named[seat] = by_name(options)
            moves[seat + 1] = list(legal)
        self.turn = GameTurn(question.kind, moves)

    def _refusal(self, moves: object) -> Refusal:
        asked = {seat + 1: list(legal) for seat, legal in self._named.items()}
        if not asked:
            return Refusal("game_is_over")
        if isinstance(moves, Mapping) and moves.keys() == asked.keys():
            for seat, legal in asked.items():
                if not isinstance(moves[seat], str) or moves[seat] not in legal:
                    return Refusal("game_move", "moves", seat, given=moves[seat], seat=seat, legal=legal)
        return Refusal("game_seats", "moves", asked=asked)
