"""Bots play whole games. A game depends on the plan and on its own number, and on nothing else."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from karzar_widgets.bots.catalog import BOTS, make_bot
from karzar_widgets.bots.own import OwnBot, name_of, rng_of
from karzar_widgets.games.catalog import GAMES
from karzar_widgets.games.chance import Stream
from karzar_widgets.games.karzar.cards import SIDES
from karzar_widgets.games.karzar.deck import Deck
from karzar_widgets.games.match import Match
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
    # One for each seat: a name, or an `OwnBot`.
    bots: tuple[str, ...]
    seed: int
    rulings: Rulings
    keep_logs: bool = False
    deck: Deck | None = None
    # In a tournament these take the seats in turn, each under its own name.
    entrants: tuple[tuple[str, str], ...] = ()

    def with_deck(self, deck: Deck | None) -> "Plan":
        rules = GAMES[self.game]
        if deck and not rules.takes_deck:
            raise Refusal("deck_only_karzar", "deck")
        return self._replace(deck=rules.checked_deck(deck, len(self.bots)))

    def deal_of(self, number: int) -> int:
        return (number - 1) // (len(self.entrants) or 1) + 1

    def seating(self, number: int) -> list[tuple[str, str]]:
        """Each seat's name and bot. Over one deal's games, every entrant has every seat once."""
        if not self.entrants:
            return [(name_of(bot), bot) for bot in self.bots]
        order = Stream("seating", self.seed, self.deal_of(number)).shuffled(self.entrants)
        return [order[(number + seat) % len(order)] for seat in range(len(self.bots))]

    def play(self, number: int) -> SimulatedGame:
        # No two pairs of seed and number give the same deal.
        seed = self.seed * MOST_GAMES + self.deal_of(number)
        match = GAMES[self.game](len(self.bots), seed, self.rulings, deck=self.deck)
        movers = [self._mover(bot, match, seat) for seat, (_, bot) in enumerate(self.seating(number))]
        try:
            while match.turn:
                kind, asked = match.turn
                match.play({seat: movers[seat](kind, options) for seat, options in asked.items()})
        except Refusal as fault:
            fault.facts |= {"seed": self.seed, "number": number}
            raise
        result = match.result()
        running = result["scores"]["running"]
        log = match.log() if self.keep_logs else None
        decisions = sum(map(len, match.moves))
        return SimulatedGame(number, _winners(result), tuple(running[-1]), len(running), decisions, log)

    def _mover(self, player: str, match: Match, seat: int) -> Callable[[str, Sequence[Any]], Any]:
        chance = match.stream("bot", seat)
        if isinstance(player, OwnBot):
            rng = rng_of(chance)
            return lambda *_: player.move(match, seat, rng)
        bot = make_bot(player, self.game, seat, match.rulings, chance, self.deck)
        return lambda kind, options: bot.choose(kind, match.view(seat) if bot.needs_view else None, options)

    def rows(self, outcome: SimulatedGame) -> Iterator[dict[str, Any]]:
        """A flat row for each seat."""
        more = {"log": outcome.log} if self.keep_logs else {}
        deal = {"deal": self.deal_of(outcome.number)} if self.entrants else {}
        for seat, (bot, _) in enumerate(self.seating(outcome.number)):
            yield {
                "game": outcome.number,
                "seat": seat + 1,
                "bot": bot,
                "win": 1 / len(outcome.winners) if seat in outcome.winners else 0.0,
                "score": outcome.scores[seat],
                "rounds": outcome.rounds,
                **more,
                **deal,
            }


def seat_bots(given: object, players: int) -> tuple[str, ...]:
    """Takes a list of names and functions, or one text with commas. The last fills the remaining seats."""
    if isinstance(given, str):
        given = [name.strip() for name in given.split(",")]
    bots = [checked_bot(each) for each in _listed([given] if callable(given) else given)]
    if not 0 < len(bots) <= players:
        raise Refusal("bot_count", "bots", given=len(bots), players=players)
    return (*bots, *[bots[-1]] * (players - len(bots)))


def entrants_of(given: object) -> tuple[tuple[str, str], ...]:
    """Takes bots by name, or a list of them that name themselves."""
    if isinstance(given, Mapping):
        entrants = [(str(name), checked_bot(each, str(name))) for name, each in given.items()]
    else:
        entrants = [(name_of(bot), bot) for bot in map(checked_bot, _listed(given))]
    if len(entrants) < 2 or len(dict(entrants)) < len(entrants):
        raise Refusal("entrants", "bots")
    return tuple(entrants)


def checked_bot(given: object, name: str | None = None) -> str:
    if callable(given):
        return OwnBot(given, name)
    if not isinstance(given, str) or given not in BOTS:
        raise Refusal("unknown_bot", "bots", given=given, known=list(BOTS))
    return given


def _listed(given: object) -> Sequence[object]:
    if not isinstance(given, list | tuple):
        raise Refusal("wrong_type", "bots", given=given, wanted="list")
    return given


def _winners(result: dict[str, Any]) -> tuple[int, ...]:
    if "winners" in result:
        return tuple(seat - 1 for seat in result["winners"])
    # The two-player game names a side, and its draw counts as a shared win.
    return tuple(seat for seat, side in enumerate(SIDES) if result["winner"] in (side, None))
