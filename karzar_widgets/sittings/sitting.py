"""One game in play: it asks the people, moves the bots, and can be saved or taken back at any moment.

Anyone may be shown `waiting`, `log()` and `result()`, and a seat its own `asking()` and `steps_for()`.
All else is the dealer's: `saved()` holds the seed, and even the number of turns `played` can betray a card.
"""

from collections.abc import Mapping, Sequence
from time import perf_counter
from typing import Any, NamedTuple

from karzar_widgets.bots.catalog import make_bot
from karzar_widgets.bots.own import OwnBot, rng_of
from karzar_widgets.games.catalog import GAMES
from karzar_widgets.games.match import Match, Moves
from karzar_widgets.games.refusal import Refusal
from karzar_widgets.games.trace import Step, Trace
from karzar_widgets.logs.move_names import by_name, move_name
from karzar_widgets.logs.saved_game import HUMAN, SavedGame, SavedTurn
from karzar_widgets.persian.names import told_apart
from karzar_widgets.sittings.customs import Customs

# A viewer who owns no seat, and so is told no secret.
ONLOOKER = -1
# How long one action may compute before it leaves the rest to the next tick.
SLICE_SECONDS = 0.03


class PlayedTurn(NamedTuple):
    turn: SavedTurn
    # How many steps the game had when this turn was asked.
    step: int
    # The people who had a choice in it.
    asked: tuple[int, ...]
    # Whether their answers settled the next turn too.
    answers_stood: bool


class Asking(NamedTuple):
    """All that goes with one seat's question."""

    kind: str
    view: Any
    # The legal moves, by the names that `choose` takes.
    options: Mapping[str, Any]


def bot_move(match: Match, name: str, seat: int, turn: tuple[str, Sequence[Any]] | None = None) -> Any:
    """Each turn has its own stream, so neither a reload nor an undo changes a bot's mind."""
    assert match.turn
    kind, options = turn or (match.turn.kind, match.turn.options[seat])
    chance = match.stream("bot", seat, len(match.moves))
    if isinstance(name, OwnBot):
        return name.move(match, seat, rng_of(chance))
    bot = make_bot(name, match.game, seat, match.rulings, chance, match.own_deck)
    view = match.view(seat) if bot.needs_view else None
    return bot.choose(kind, view, options)


class Sitting:
    def __init__(self, saved: SavedGame, customs: Customs, seen_by: int | None = None) -> None:
        """At a table of phones each keeps its own, `seen_by` its seat or by an `ONLOOKER`."""
        self.customs = customs
        self.start = saved._replace(turns=(), chosen=())
        self.game, self.names = saved.game, told_apart(saved.names)
        self.humans = tuple(seat for seat, player in enumerate(saved.seats) if player == HUMAN)
        # Whether there is anyone to keep a secret from.
        self.is_shared = len(self.humans) > 1 or seen_by is not None
        if self.humans and not self.is_shared:
            seen_by = self.humans[0]
        self.viewer = None if seen_by == ONLOOKER else seen_by
        self.trace = Trace(ONLOOKER if self.viewer is None else self.viewer)
        self.match = self.replayed((), self.trace)
        self.played: list[PlayedTurn] = []
        self.chosen: dict[int, str] = {}
        self._bot_moves: dict[int, str] = {}
        # False if a saved move is illegal; the game then stands just before it.
        self.is_whole = all(map(self.play, saved.turns)) and all(self.choose(*each) for each in saved.chosen)

    def replayed(self, moves: Sequence[Moves], trace: Trace | None = None) -> Match:
        start = self.start
        match = GAMES[start.game](len(start.seats), start.seed, start.rulings, trace, start.deck)
        for joint_move in moves:
            match.play(joint_move)
        return match

    def saved(self) -> SavedGame:
        turns = tuple(played.turn for played in self.played)
        return self.start._replace(turns=turns, chosen=tuple(self.chosen.items()))

    def log(self) -> dict[str, Any]:
        return {"game": self.game, "names": list(self.start.names)} | self.match.log()

    def result(self) -> dict[str, Any]:
        return {"game": self.game, "names": list(self.start.names)} | self.match.result()

    @property
    def is_over(self) -> bool:
        return self.match.turn is None

    @property
    def waiting(self) -> list[int]:
        """The people who have yet to choose."""
        return [seat for seat in self._asked() if seat not in self.chosen]

    @property
    def is_busy(self) -> bool:
        return not self.is_over and not self.waiting

    def asking(self, seat: int, in_public: bool = False) -> Asking:
        """For a seat that is `waiting`. If it is asked `in_public`, the view holds none of its secrets."""
        assert self.match.question
        view = self.match.view(ONLOOKER if in_public else seat)
        return Asking(self.match.question.kind, view, self._options(seat))

    def steps_for(self, viewer: int | None) -> list[Step]:
        """The game so far as one seat was told it. `None` shows every card, and so waits for the end."""
        if viewer is None and not self.is_over:
            raise Refusal("no_finished_game")
        return self.replayed(self.match.moves, Trace(viewer)).trace.steps

    def choose(self, seat: int, name: str) -> bool:
        if is_legal := seat in self.waiting and name in self._options(seat):
            self.chosen[seat] = name
        return is_legal

    def let_bot_choose(self, seat: int, bot: str) -> None:
        """For a person who is `waiting`. A bot that passes a question's first turn answers its next."""
        for turn in self.match.turns_for(seat).items():
            if move := bot_move(self.match, bot, seat, turn):
                break
        self.chosen[seat] = move_name(move)

    def advance(self) -> None:
        """Plays on until a person must choose, or the slice of time is spent."""
        deadline = perf_counter() + SLICE_SECONDS
        while self.is_busy and perf_counter() < deadline:
            assert self.match.turn
            kind, options = self.match.turn
            bot = next((s for s in options if s not in self.humans and s not in self._bot_moves), None)
            if bot is not None:
                self._bot_moves[bot] = move_name(bot_move(self.match, self.start.seats[bot], bot))
                continue
            chosen = self.chosen
            moves = {seat: self._bot_moves.get(seat) or self._own_move(seat) for seat in options}
            self.play(SavedTurn(kind, moves))
            if self.match.question_stands:
                self.chosen = chosen

    def play(self, turn: SavedTurn) -> bool:
        """False, with nothing played, if the turn is not legal now."""
        due = self.match.turn
        if due is None or due.kind != turn.kind or due.options.keys() != turn.moves.keys():
            return False
        named = {seat: by_name(options) for seat, options in due.options.items()}
        if any(name not in named[seat] for seat, name in turn.moves.items()):
            return False
        step, asked = len(self.trace.steps), self._asked()
        self.match.play({seat: named[seat][turn.moves[seat]] for seat in named})
        self.played.append(PlayedTurn(turn, step, asked, self.match.question_stands))
        self.chosen, self._bot_moves = {}, {}
        return True

    @property
    def can_undo(self) -> bool:
        return bool(self.chosen) or any(played.asked for played in self.played)

    def undone(self) -> SavedGame:
        """The game as it stood before a person's last choice."""
        saved = self.saved()
        if self.chosen and self.waiting:
            return saved._replace(chosen=saved.chosen[:-1])
        asked = [at for at, played in enumerate(self.played) if played.asked]
        if self.chosen:
            asked.append(len(self.played))
        last = asked[-1]
        if last - 1 in asked and self.played[last - 1].answers_stood:
            last -= 1
        return saved._replace(turns=saved.turns[:last], chosen=())

    def _options(self, seat: int) -> Mapping[str, Any]:
        assert self.match.question
        return by_name(self.match.question.options[seat])

    def _asked(self) -> tuple[int, ...]:
        # One person alone has nobody to hide from, so a turn that asks only bots is played first.
        turn = self.match.question if self.is_shared else self.match.turn
        if turn is None:
            return ()
        kind, options = turn
        customs = self.customs
        skips_forced = kind in customs.forced_in_public + (() if self.is_shared else customs.forced_in_secret)
        return tuple(s for s in self.humans if s in options and (len(options[s]) > 1 or not skips_forced))

    def _own_move(self, seat: int) -> str:
        """The first option is the forced move, or else passes a turn whose answer was meant for the next."""
        assert self.match.turn
        named = by_name(self.match.turn.options[seat])
        return self.chosen[seat] if self.chosen.get(seat) in named else next(iter(named))
