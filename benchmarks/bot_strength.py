"""One bot's share of wins against a table of another, from every seat in turn, and its time a move.

.venv/bin/python -m benchmarks.bot_strength [--game GAME] [--scale 0.1]
"""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple
from unittest.mock import patch

import click

from karzar_widgets.bots.expert.opinion import Expert
from karzar_widgets.bots.simulation import Plan
from karzar_widgets.bots.simulation_tally import wilson_interval

# Its deals are far from the small and the negative seeds on which the bots were tuned.
SEED = 2026
PAIRINGS = (("simple", "random"), ("expert", "random"), ("expert", "simple"))


class Trial(NamedTuple):
    players: int
    games: int


TRIALS = {
    "karzar": Trial(5, 600),
    "karzar-two": Trial(2, 1000),
    "naro-sheriff": Trial(5, 100_000),
    "naro-box": Trial(5, 2000),
}


@contextmanager
def timing_experts() -> Iterator[list[float]]:
    """Collects the processor seconds of each move that an expert makes."""
    seconds, choose = [], Expert.choose

    def timed(*arguments: Any) -> Any:
        start = time.process_time()
        move = choose(*arguments)
        seconds.append(time.process_time() - start)
        return move

    with patch.object(Expert, "choose", timed):
        yield seconds


def win_share(game: str, players: int, bot: str, others: str, games: int) -> float:
    wins = 0.0
    for number in range(1, games + 1):
        seat = number % players
        bots = tuple(bot if each == seat else others for each in range(players))
        winners = Plan(game, bots, SEED, {}).play(number).winners
        wins += 1 / len(winners) if seat in winners else 0
    return wins / games


@click.command(help=__doc__)
@click.option("--game", "chosen", type=click.Choice(list(TRIALS)), multiple=True, help="By default, all.")
@click.option("--scale", type=click.FloatRange(0.01), default=1.0, help="Multiplies the number of games.")
def main(chosen: tuple[str, ...], scale: float) -> None:
    click.echo("| Game | Bot | Against | Games | Share of wins | 95% interval | Mean, ms | Slowest, ms |")
    click.echo("|---" * 8 + "|")
    for game in chosen or TRIALS:
        players, games = TRIALS[game]
        games = round(games * scale)
        for bot, others in PAIRINGS:
            with timing_experts() as seconds:
                share = win_share(game, players, bot, others, games)
            low, high = wilson_interval(share, games)
            pace = f"{1000 * sum(seconds) / len(seconds):.2f} | {1000 * max(seconds):.0f}" if seconds else "|"
            row = f"`{game}` | `{bot}` | `{others}` | {games:,} | {share:.3f} | {low:.3f} to {high:.3f}"
            click.echo(f"| {row} | {pace} |")


if __name__ == "__main__":
    main()
