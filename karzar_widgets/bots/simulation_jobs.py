"""Plays a plan's games in order, here or in several processes, holding only a few at a time."""

import os
import pickle
import signal
import threading
from collections import deque
from collections.abc import Generator
from typing import TYPE_CHECKING, cast

from karzar_widgets.bots.simulation import Plan, SimulatedGame
from karzar_widgets.games.refusal import Refusal

if TYPE_CHECKING:
    from multiprocessing.synchronize import Event

# Random games are so quick that handing them out singly would cost more than playing them.
RANDOM_BATCH = 20
# In a worker. The pool cannot cancel the batches that it has already queued, so they are skipped.
_unwanted: "Event"


def play_games(plan: Plan, games: int, jobs: int = 1) -> Generator[SimulatedGame, None, None]:
    """Close the generator to stop early."""
    numbers = range(1, games + 1)
    # A user's bot counts as random here: sending it along costs more than most of its games.
    size = RANDOM_BATCH if {bot for _, bot in plan.entrants or plan.seating(1)} == {"random"} else 1
    starts = range(0, games, size)
    jobs = min(jobs, len(starts))
    if jobs == 1:
        yield from map(plan.play, numbers)
        return

    from concurrent.futures import Future, ProcessPoolExecutor
    from multiprocessing import Event

    # Here, where a bot that cannot be sent is refused in plain words.
    pickle.dumps(plan)
    unwanted = Event()
    pool = ProcessPoolExecutor(jobs, initializer=_start_worker, initargs=(unwanted,))
    # `pool.map` would submit every batch at once.
    pending: deque[Future[list[SimulatedGame]]] = deque()
    try:
        for start in starts:
            pending.append(pool.submit(_play_batch, plan, numbers[start : start + size]))
            if len(pending) > 2 * jobs:
                yield from pending.popleft().result()
        while pending:
            yield from pending.popleft().result()
    except Refusal as fault:
        # Without the worker's traceback, which is all our own code.
        raise _met_again(plan, fault) from None
    finally:
        unwanted.set()
        pool.shutdown(cancel_futures=True)


def _met_again(plan: Plan, fault: Refusal) -> Refusal:
    """A bot reaches a worker without its file's name, so its lines can be quoted only by playing here."""
    try:
        plan.play(cast("int", fault.facts["number"]))
    except Refusal as again:
        return again
    return fault


def _play_batch(plan: Plan, numbers: range) -> list[SimulatedGame]:
    return [plan.play(number) for number in numbers if not _unwanted.is_set()]


def _start_worker(unwanted: "Event") -> None:
    global _unwanted
    _unwanted = unwanted
    # Ctrl-C reaches every process of a terminal, and only the parent should answer it.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    """The workers of a killed parent would otherwise wait for work for ever."""
    from multiprocessing import parent_process

    if parent := parent_process():
        parent.join()
        os._exit(1)
