"""Bots play whole games. A game depends on the plan and on its own number, and on nothing else."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from karzar_widgets.bots.catalog import BOTS, make_bot
from karzar_widgets.games.catalog import GAMES
from karzar_widgets.games.karzar.cards import SIDES
from karzar_widgets.games.karzar.deck import Deck
from karzar_widgets.games.refusal import Refusal
from karzar_widgets.games.switches import Rulings

MOST_GAMES = 10**9
# The most that Windows can wait for.
MOST_JOBS = 61


class SimulatedGame(NamedTuple):
    # From 1.
    number: int
    winners: tuple[int, ...]
    scores: tuple[int, ...]
    # Karzars, battles or rounds: whichever the game scores by.
    rounds: int
    decisions: int
    log: dict[str, Any] | None


class Plan(NamedTuple):
    game: str
    # A name for each seat.
    bots: tuple[str, ...]
    seed: int
    rulings: Rulings
    keep_logs: bool = False
    deck: Deck | None = None

    def with_deck(self, deck: Deck | None) -> "Plan":
        rules = GAMES[self.game]
        if deck and not rules.takes_deck:
            raise Refusal("deck_only_karzar", "deck")
        return self._replace(deck=rules.checked_deck(deck, len(self.bots)))

    def play(self, number: int) -> SimulatedGame:
        # No two pairs of seed and number give the same deal.
        match = GAMES[self.game](
            len(self.bots), self.seed * MOST_GAMES + number, self.rulings, deck=self.deck
        )
        bots = [
            make_bot(name, self.game, seat, match.rulings, match.stream("bot", seat), self.deck)
            for seat, name in enumerate(self.bots)
        ]
        while match.turn:
            kind, asked = match.turn
            moves = {}
            for seat, options in asked.items():
                bot = bots[seat]
                moves[seat] = bot.choose(kind, match.view(seat) if bot.needs_view else None, options)
            match.play(moves)
        result = match.result()
        running = result["scores"]["running"]
        log = match.log() if self.keep_logs else None
        decisions = sum(map(len, match.moves))
        return SimulatedGame(number, _winners(result), tuple(running[-1]), len(running), decisions, log)

    def rows(self, outcome: SimulatedGame) -> Iterator[dict[str, Any]]:
        """A flat row for each seat."""
        for seat, bot in enumerate(self.bots):
            yield {
                "game": outcome.number,
                "seat": seat + 1,
                "bot": bot,
                "win": 1 / len(outcome.winners) if seat in outcome.winners else 0.0,
                "score": outcome.scores[seat],
                "rounds": outcome.rounds,
            } | ({"log": outcome.log} if self.keep_logs else {})


def seat_bots(names: object, players: int) -> tuple[str, ...]:
    """Takes a list of names, or one text with commas. The last name fills the remaining seats."""
    if isinstance(names, str):
        names = [name.strip() for name in names.split(",")]
    if not isinstance(names, Sequence):
        raise Refusal("wrong_type", "bots", given=names, wanted="list")
    for name in names:
        if not isinstance(name, str) or name not in BOTS:
            raise Refusal("unknown_bot", "bots", given=name, known=list(BOTS))
    if not 0 < len(names) <= players:
        raise Refusal("bot_count", "bots", given=len(names), players=players)
    return (*names, *[names[-1]] * (players - len(names)))


def _winners(result: dict[str, Any]) -> tuple[int, ...]:
    if "winners" in result:
        return tuple(seat - 1 for seat in result["winners"])
    # The two-player game names a side, and its draw counts as a shared win.
    return tuple(seat for seat, side in enumerate(SIDES) if result["winner"] in (side, None))
