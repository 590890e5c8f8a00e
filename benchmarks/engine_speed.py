"""Random play on one core, beside OpenSpiel driven from Python. It needs the `benchmark` extra.

.venv/bin/python -m benchmarks.engine_speed
"""

import json
import random
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from functools import partial

import open_spiel.python.games.kuhn_poker  # noqa: F401  Registers the game.
import pyspiel

from karzar_widgets import Game
from karzar_widgets.bots.simulation import Plan

ROUNDS = 15
PLAYERS = 6
GAMES = ("karzar", "naro-box")
# A few dozen decisions long, so that the deal is much of their time.
SHORT_GAMES = {"karzar-two": 2, "naro-sheriff": PLAYERS}
KUHN, GOOFSPIEL = "python_kuhn_poker", "goofspiel"
# Each of these takes a few tenths of a second.
GAMES_A_ROUND = {
    "karzar": 150,
    "naro-box": 300,
    "karzar-two": 400,
    "naro-sheriff": 600,
    KUHN: 12_000,
    GOOFSPIEL: 7000,
}
TARGET = 1.0


def play_ours(name: str, seed: int) -> int:
    plan = Plan(name, ("random",) * PLAYERS, seed, {})
    return sum(plan.play(number).decisions for number in range(1, GAMES_A_ROUND[name] + 1))


def play_through_game(name: str, seed: int) -> int:
    """The loop that a user writes."""
    choose, decisions = random.Random(seed).choice, 0
    for number in range(GAMES_A_ROUND[name]):
        game = Game(name, players=SHORT_GAMES.get(name, PLAYERS), seed=seed * 1000 + number)
        while turn := game.turn:
            game.play({seat: choose(moves) for seat, moves in turn.moves.items()})
            decisions += len(turn.moves)
    return decisions


def play_open_spiel(name: str, seed: int) -> int:
    """As lean as a driver can be: both games deal uniformly, so the chance weights go unread."""
    game, choose, decisions = pyspiel.load_game(name), random.Random(seed).choice, 0
    together, seats = name == GOOFSPIEL, range(game.num_players())
    for _ in range(GAMES_A_ROUND[name]):
        state = game.new_initial_state()
        while not state.is_terminal():
            if state.is_chance_node():
                state.apply_action(choose(state.chance_outcomes())[0])
            elif together:
                state.apply_actions([choose(state.legal_actions(seat)) for seat in seats])
                decisions += len(seats)
            else:
                state.apply_action(choose(state.legal_actions()))
                decisions += 1
    return decisions


def by_cpu_time(play: Callable[[str, int], int], name: str, seed: int) -> float:
    began = time.process_time()
    return play(name, seed) / (time.process_time() - began)


def by_the_command(name: str, seed: int) -> float:
    """Its `seconds` are wall time, so a busy machine counts against it."""
    options = f"{name} --players {PLAYERS} --games {GAMES_A_ROUND[name]} --seed {seed} --json"
    report = json.loads(
        subprocess.check_output([sys.executable, "-m", "karzar_widgets", "simulate", *options.split()])
    )
    return float(report["decisions"] / report["seconds"])


def main() -> None:
    measures = {name: partial(by_cpu_time, play_open_spiel, name) for name in (KUHN, GOOFSPIEL)}
    measures |= {name: partial(by_cpu_time, play_ours, name) for name in GAMES}
    through_game = {
        f"Game({name})": partial(by_cpu_time, play_through_game, name) for name in (*GAMES, *SHORT_GAMES)
    }
    measures |= through_game
    measures |= {f"simulate {name} --json": partial(by_the_command, name) for name in GAMES}
    # Interleaved, so that a slow spell of the machine falls on both sides of a ratio.
    rounds = [{name: measure(seed) for name, measure in measures.items()} for seed in range(ROUNDS)]

    def ratio(name: str, baseline: str) -> float:
        return statistics.median(rates[name] / rates[baseline] for rates in rounds)

    print(f"{'':26}{'decisions/s':>12}{'to Kuhn':>10}{'to goofspiel':>14}")
    for name in measures:
        rate = statistics.median(rates[name] for rates in rounds)
        print(f"{name:26}{rate:>12,.0f}{ratio(name, KUHN):>10.2f}{ratio(name, GOOFSPIEL):>14.2f}")
    if slow := [name for name in (*GAMES, *through_game) if ratio(name, KUHN) < TARGET]:
        sys.exit(f"Slower than {KUHN}: {', '.join(slow)}")


if __name__ == "__main__":
    main()
