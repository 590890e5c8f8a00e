"""`karzar simulate`."""

import json
import signal
import sys
import threading
import time
from collections.abc import Iterator
from concurrent.futures import BrokenExecutor
from contextlib import closing, contextmanager, redirect_stdout
from pathlib import Path

import click

from karzar_widgets.bots.catalog import BOTS
from karzar_widgets.bots.own import name_of
from karzar_widgets.bots.own_lines import bot_lines
from karzar_widgets.bots.simulation import MOST_GAMES, MOST_JOBS, Plan, SimulatedGame, seat_bots
from karzar_widgets.bots.simulation_jobs import play_games
from karzar_widgets.bots.simulation_tally import WinTally
from karzar_widgets.cli.bot_files import read_bots
from karzar_widgets.cli.deck_option import deck_option
from karzar_widgets.games.catalog import GAMES
from karzar_widgets.games.karzar.deck import Deck
from karzar_widgets.games.refusal import Refusal
from karzar_widgets.stories.deal import LARGEST_SEED, Deal

INTERRUPTED = 130


class GameChoice(click.Choice[str]):
    """Looks at the catalogue when the command runs, since a game may be registered after this import."""

    def __init__(self) -> None:
        super().__init__(GAMES)
        self.choices = GAMES.keys()  # type: ignore[assignment]


@click.command(context_settings={"show_default": True})
@click.argument("game", type=GameChoice())
@click.option(
    "--players", type=click.IntRange(2, 8), help="The number of seats.  [default: 5, or 2 in karzar-two]"
)
@click.option("--games", type=click.IntRange(1, MOST_GAMES), default=1000, help="How many to play.")
@click.option("--seed", type=click.IntRange(0, LARGEST_SEED), default=0, help="Fixes every deal and move.")
@click.option(
    "--bots",
    metavar="NAME,...",
    default="random",
    help=f"One for each seat, of {', '.join(BOTS)}. The last name fills the remaining seats. "
    "FILE.py:FUNCTION is a bot of your own; this runs that file's code, so use only files that you trust.",
)
@click.option(
    "--jobs", type=click.IntRange(1, MOST_JOBS), default=1, help="Processes to use. The results are the same."
)
@click.option(
    "--logs",
    metavar="DIR",
    type=click.Path(file_okay=False, path_type=Path),
    help="Write each game's table log there, overwriting nothing.",
)
@deck_option
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
def simulate(
    game: str,
    players: int | None,
    games: int,
    seed: int,
    bots: str,
    jobs: int,
    logs: Path | None,
    deck: Deck | None,
    as_json: bool,
) -> None:
    """Let bots play many games, and report each seat's wins.

    A shared win is split. Ctrl-C reports the games finished so far, and the exit status is 130.
    """
    # What a user's bot prints must not get into the report.
    with _as_usage_error(), redirect_stdout(sys.stderr):
        seats = seat_bots(read_bots(bots), Deal.checked(game, players).players)
        plan = Plan(game, seats, seed, {}, logs is not None).with_deck(deck)
    tally = WinTally(len(plan.bots))
    began = time.perf_counter()
    with (
        redirect_stdout(sys.stderr),
        _ctrl_c() as stop,
        closing(play_games(plan, games, jobs)) as outcomes,
        click.progressbar(
            outcomes, games, show_pos=True, file=sys.stderr, hidden=as_json or not sys.stderr.isatty()
        ) as progress,
    ):
        try:
            for outcome in progress:
                if logs:
                    _write_log(logs / f"{game}-{seed}-{outcome.number:06}.json", outcome)
                tally.add(outcome)
                if stop.is_set():
                    break
        except Refusal as fault:
            raise click.ClickException(f"{_explained(fault)}\n{bot_lines(fault)}".rstrip()) from None
        except BrokenExecutor:
            raise click.ClickException("A worker process was killed. Try fewer --jobs.") from None
        seconds = time.perf_counter() - began
    click.echo(_as_json(plan, tally, seconds) if as_json else "\n".join(_table(plan, tally, seconds)))
    if tally.games < games:
        click.echo(f"Stopped after {tally.games:,} of {games:,} games.", err=True)
        raise SystemExit(INTERRUPTED)


def _explained(refusal: Refusal) -> str:
    from karzar_widgets.content.problems import explain

    return explain(refusal)


@contextmanager
def _as_usage_error() -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        raise click.BadParameter(_explained(refusal), param_hint=f"'--{refusal.where}'") from None


@contextmanager
def _ctrl_c() -> Iterator[threading.Event]:
    """The first one only asks to stop, so that no game is half counted or half written."""
    stop = threading.Event()

    def ask(*_: object) -> None:
        stop.set()
        signal.signal(signal.SIGINT, usual)

    usual = signal.signal(signal.SIGINT, ask)
    try:
        yield stop
    finally:
        signal.signal(signal.SIGINT, usual)


def _write_log(path: Path, outcome: SimulatedGame) -> None:
    text = json.dumps(outcome.log).encode() + b"\n"
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        # The same command may be run again.
        if not (path.is_file() and path.read_bytes() == text):
            _write_whole(path, text)
    except FileExistsError:
        raise click.ClickException(
            f"{path} exists and is not this game's log, so it was kept. Choose another folder for --logs."
        ) from None
    except OSError as error:
        raise click.ClickException(f"Cannot write {path}: {error.strerror}") from None


def _write_whole(path: Path, data: bytes) -> None:
    """Makes a new file, and removes it again if it cannot be filled, as on a full disk."""
    file = path.open("xb")
    try:
        with file:
            file.write(data)
    except BaseException:
        path.unlink()
        raise


def _as_json(plan: Plan, tally: WinTally, seconds: float) -> str:
    return json.dumps(
        {
            "game": plan.game,
            "players": len(plan.bots),
            "games": tally.games,
            "seed": plan.seed,
            "bots": list(map(name_of, plan.bots)),
            "wins": [float(wins) for wins in tally.wins],
            "win_rates": tally.rates(),
            "intervals": tally.intervals(),
            "no_winner": tally.no_winner,
            "decisions": tally.decisions,
            "seconds": seconds,
        }
    )


def _table(plan: Plan, tally: WinTally, seconds: float) -> Iterator[str]:
    yield f"{plan.game}, seed {plan.seed}. Games played: {tally.games:,}\n"
    names = list(map(name_of, plan.bots))
    width = max(6, *map(len, names))
    yield f"{'Seat':>4}  {'Bot':<{width}}  {'Wins':>11}  {'Win rate':>8}  {'95% interval':>16}"
    columns = zip(names, tally.wins, tally.rates(), tally.intervals(), strict=True)
    for seat, (bot, wins, rate, (low, high)) in enumerate(columns, 1):
        yield f"{seat:>4}  {bot:<{width}}  {float(wins):>11,.1f}  {rate:>8.1%}  {low:>6.1%} to {high:>6.1%}"
    if tally.no_winner:
        yield f"\nGames that nobody survived: {tally.no_winner:,}"
    yield f"\n{tally.decisions:,} decisions in {seconds:.2f} s ({tally.decisions / seconds:,.0f} a second)"
