"""Bots play many games: `simulate` and `tournament`."""

import sys
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing
from typing import TYPE_CHECKING, Any

from karzar_widgets.api import DeckSource, deck_argument, public
from karzar_widgets.bots.own import BotFunction
from karzar_widgets.bots.simulation import MOST_GAMES, MOST_JOBS, Plan, SimulatedGame, entrants_of, seat_bots
from karzar_widgets.bots.simulation_jobs import play_games
from karzar_widgets.bots.tournament import standings
from karzar_widgets.content.wording import fill, text_file
from karzar_widgets.games.checks import whole_number, yes_or_no
from karzar_widgets.games.switches import Rulings
from karzar_widgets.stories.deal import LARGEST_SEED, Deal

if TYPE_CHECKING:
    from plotly.graph_objects import Figure

Player = str | BotFunction
PROGRESS_SECONDS = 1.0


class Tournament(list[dict[str, Any]]):
    """The rows of a tournament's games, which can sum themselves up."""

    @property
    def standings(self) -> list[dict[str, Any]]:
        """A row for each bot, the best first."""
        return standings(self)

    def chart(self) -> "Figure":
        from plotly.graph_objects import Figure

        from karzar_widgets.charts.tournament import win_rates

        return Figure(win_rates(self.standings, players=max(row["seat"] for row in self)))

    def _repr_pretty_(self, printer: Any, _is_cycle: bool) -> None:
        """A notebook would otherwise print thousands of rows."""
        printer.pretty(self.standings)

    def _repr_html_(self) -> str:
        words = text_file("tournament")
        return str(fill(words["table"], standings=self.standings, names=words["bots"]))


@public
def simulate(
    game: str = "karzar",
    *,
    players: int | None = None,
    games: int = 1000,
    seed: int = 0,
    bots: Player | Sequence[Player] = "random",
    rulings: Rulings | None = None,
    jobs: int = 1,
    keep_logs: bool = False,
    deck: DeckSource | None = None,
) -> list[dict[str, Any]]:
    """Lets bots play, and returns a row for each seat of each game.

    A row has `game`, `seat`, `bot`, `win`, `score` and `rounds`, and with `keep_logs` the game's `log`.
    `bots` has a name or a function for each seat, and its last one fills the remaining seats.
    `deck` replaces Karzar's stand-in cards: the path of a CSV or xlsx file, or its rows.
    """
    deal = Deal.checked(game, players, whole_number("seed", seed, 0, LARGEST_SEED), rulings)
    keep_logs = yes_or_no("keep_logs", keep_logs)
    plan = Plan(deal.game, seat_bots(bots, deal.players), deal.seed, dict(deal.rulings), keep_logs)
    return _rows(plan.with_deck(deck_argument(deck)), whole_number("games", games, 1, MOST_GAMES), jobs)


@public
def tournament(
    game: str,
    bots: Mapping[str, Player] | Sequence[Player],
    *,
    players: int | None = None,
    games: int = 1000,
    seed: int = 0,
    rulings: Rulings | None = None,
    jobs: int = 1,
    deck: DeckSource | None = None,
) -> Tournament:
    """Plays each deal once for each bot, moving them round the seats, and returns rows as `simulate` does.

    `games` is rounded up to whole deals. The result's `standings` and `chart()` give the win rates.
    """
    deal = Deal.checked(game, players, whole_number("seed", seed, 0, LARGEST_SEED), rulings)
    entrants = entrants_of(bots)
    plan = Plan(deal.game, ("random",) * deal.players, deal.seed, dict(deal.rulings), entrants=entrants)
    deals = -(-whole_number("games", games, 1, MOST_GAMES) // len(entrants))
    return Tournament(_rows(plan.with_deck(deck_argument(deck)), deals * len(entrants), jobs))


def _rows(plan: Plan, games: int, jobs: object) -> list[dict[str, Any]]:
    with closing(play_games(plan, games, whole_number("jobs", jobs, 1, MOST_JOBS))) as outcomes:
        return [row for outcome in _showing_progress(outcomes, games) for row in plan.rows(outcome)]


def _showing_progress(outcomes: Iterator[SimulatedGame], games: int) -> Iterator[SimulatedGame]:
    """In a notebook, once the run has taken a while. The line is emptied at the end."""
    if "IPython" not in sys.modules or not hasattr(sys.modules["IPython"].get_ipython(), "kernel"):
        yield from outcomes
        return
    from IPython.display import DisplayHandle

    line: Any = None
    shown_at = time.monotonic()
    try:
        for done, outcome in enumerate(outcomes, 1):
            yield outcome
            if time.monotonic() - shown_at >= PROGRESS_SECONDS:
                show = line.update if line else (line := DisplayHandle()).display
                words = fill(text_file("tournament")["progress"], done=done, games=games)
                bar = f'<progress value="{done}" max="{games}"></progress> {words}'
                show({"text/html": f'<div dir="rtl" lang="fa">{bar}</div>'}, raw=True)
                shown_at = time.monotonic()
    finally:
        if line:
            line.update({"text/html": ""}, raw=True)
