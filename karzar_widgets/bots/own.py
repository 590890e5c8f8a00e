"""A user's function as a bot: `function(view, moves, rng)` returns one of `moves`."""

import random
from collections.abc import Callable
from typing import Any

from karzar_widgets.bots.own_lines import in_a_line, own_places
from karzar_widgets.bots.views import seen_by
from karzar_widgets.games.chance import Stream
from karzar_widgets.games.match import Match
from karzar_widgets.games.refusal import Refusal
from karzar_widgets.logs.move_names import by_name

BotFunction = Callable[[Any, list[str], random.Random], str]


class OwnBot(str):
    """Among the seats it stands for `random`, which takes its place in a link or a saved game."""

    name: str
    function: BotFunction

    def __new__(cls, function: BotFunction, name: str | None = None) -> "OwnBot":
        bot = super().__new__(cls, "random")
        inner = getattr(function, "func", function)
        bot.name, bot.function = name or getattr(inner, "__name__", type(inner).__name__), function
        return bot

    def __reduce__(self) -> tuple[Any, ...]:
        """By value, since a process that Windows starts cannot import a function of a notebook."""
        import cloudpickle

        try:
            return _unpickled, (cloudpickle.dumps(self.function), self.name)
        except Exception as error:
            raise Refusal("bot_stays_here", "jobs", given=self.name, error=in_a_line(error)) from error

    def move(self, match: Match, seat: int, rng: random.Random) -> Any:
        """For the match's turn. The function is put the public question, as a person is."""
        assert match.turn and match.question
        moves = by_name(match.question.options[seat])
        try:
            chosen = self.function(seen_by(match, seat), list(moves), rng)
        except (Exception, SystemExit) as error:
            raise self._fault(
                "bot_raised", match, seat, error=in_a_line(error), places=own_places(error)
            ) from None
        if not isinstance(chosen, str) or chosen not in moves:
            given = chosen if isinstance(chosen, str) else repr(chosen)
            raise self._fault("bot_cheated", match, seat, given=given, legal=list(moves))
        # An answer that is meant for the later turn passes this one, which its first option does.
        options = match.turn.options[seat]
        return moves[chosen] if moves[chosen] in options else options[0]

    def _fault(self, code: str, match: Match, seat: int, **facts: object) -> Refusal:
        assert match.question
        turn = {"turn": len(match.moves) + 1, "kind": match.question.kind}
        return Refusal(code, "bots", bot=self.name, seat=seat, seed=match.seed, number=None, **turn, **facts)


def name_of(bot: str) -> str:
    return bot.name if isinstance(bot, OwnBot) else bot


def rng_of(chance: Stream) -> random.Random:
    """Seeded from a draw, so that it says nothing of the deal."""
    return random.Random(chance.fraction())


def _unpickled(function: bytes, name: str) -> OwnBot:
    import cloudpickle

    return OwnBot(cloudpickle.loads(function), name)
