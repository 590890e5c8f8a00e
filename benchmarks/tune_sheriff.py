"""Learns the weights of the sheriff rules' expert by policy gradient, and prints them.

It plays only negative seeds, so that `bot_strength` measures on games that it never saw.
"""

from collections import defaultdict
from collections.abc import Mapping
from math import sqrt
from typing import Any

import click

from karzar_widgets.bots.catalog import make_bot
from karzar_widgets.bots.expert.opinion import softmax
from karzar_widgets.bots.expert.sheriff import Considerations, SheriffExpert, T
from karzar_widgets.bots.expert.sheriff_weights import WEIGHTS
from karzar_widgets.games.chance import Stream
from karzar_widgets.games.naro.sheriff_dealer import NaroSheriff

BATCH = 600
STEP = 0.15
OPPONENTS = ("random", "random", "simple", "simple", "expert")


class Learner(SheriffExpert):
    """Explores more than the expert, and notes which way each weight would make its moves likelier."""

    slopes: dict[str, float]

    def decide(self, moves: Mapping[T, Considerations]) -> T:
        scores = {move: self.score(considerations) for move, considerations in moves.items()}
        chosen = self.mix(scores, 1)
        for (move, considerations), chance in zip(
            moves.items(), softmax(list(scores.values()), 1), strict=True
        ):
            for name, amount in considerations.items():
                self.slopes[name] += ((move == chosen) - chance) * amount
        return chosen


def play(seed: int) -> tuple[tuple[Any, ...], float, dict[str, float]]:
    """Two games in three have five players and the default switches; the rest have any."""
    chance = Stream("tune", seed)
    players, rulings = 5, {}
    if seed % 3 == 0:
        players = chance.pick(NaroSheriff.player_counts)
        rulings = {switch.name: chance.pick(switch.readings) for switch in NaroSheriff.switches}
    match, seat, opponent = NaroSheriff(players, seed, rulings), chance.below(players), chance.pick(OPPONENTS)
    bots = [make_bot(opponent, match.game, other, rulings, chance) for other in match.seats]
    bots[seat] = learner = Learner(seat, match.rulings, chance)
    learner.slopes = defaultdict(float)
    while match.turn:
        kind, options = match.turn
        match.play(
            {
                s: bots[s].choose(kind, match.view(s) if bots[s].needs_view else None, options[s])
                for s in options
            }
        )
    winners = match.table.winners
    return (opponent, players, seat), (seat in winners) / max(len(winners), 1), learner.slopes


@click.command(help=__doc__)
@click.option("--batches", default=80, help=f"Each is {BATCH} games.")
@click.option("--seed", default=0)
def main(batches: int, seed: int) -> None:
    usual: dict[tuple[Any, ...], float] = defaultdict(lambda: 0.3)
    noise: dict[str, float] = {}
    for batch in range(batches):
        gradient: dict[str, float] = defaultdict(float)
        for game in range(BATCH):
            table, won, slopes = play(-1 - seed * 10**7 - batch * BATCH - game)
            for name, slope in slopes.items():
                gradient[name] += (won - usual[table]) * slope
            usual[table] += (won - usual[table]) / 50
        for name, slope in gradient.items():
            noise[name] = 0.9 * noise.get(name, slope**2) + 0.1 * slope**2
            WEIGHTS[name] = WEIGHTS.get(name, 0) + STEP * slope / (sqrt(noise[name]) + 1e-9)
    click.echo({name: round(weight, 1) for name, weight in WEIGHTS.items()})


if __name__ == "__main__":
    main()
