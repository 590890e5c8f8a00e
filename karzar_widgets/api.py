"""The public functions. Their libraries load on first use."""

import warnings
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from functools import wraps
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, ParamSpec, TypeVar

from karzar_widgets.content.problems import explain
from karzar_widgets.games.checks import plain_data, whole_number, yes_or_no
from karzar_widgets.games.refusal import Refusal
from karzar_widgets.games.switches import Rulings
from karzar_widgets.logs.reading import read_file

if TYPE_CHECKING:
    from plotly.graph_objects import Figure

    from karzar_widgets.games.karzar.deck import Deck

P = ParamSpec("P")
T = TypeVar("T")
LogSource = Mapping[str, Any] | str | PathLike[str]
DeckSource = Sequence[Mapping[str, Any] | Sequence[Any]] | Mapping[str, Any] | str | PathLike[str]


class InputError(ValueError):
    """A refusal in Persian. `where` is its place, or empty when it concerns the whole input."""

    def __init__(self, message: str, where: str = "") -> None:
        super().__init__(f"{message} ({where})" if where else message)
        self.where = where


@contextmanager
def in_persian() -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        raise InputError(explain(refusal), refusal.where) from None


def public(function: Callable[P, T]) -> Callable[P, T]:
    """Hands a function its arguments in Python's own types, and words its refusals."""

    @wraps(function)
    def checked(*args: Any, **named: Any) -> T:
        with in_persian():
            return function(
                *map(plain_data, args), **{key: plain_data(value) for key, value in named.items()}
            )

    return checked


def deck_argument(source: DeckSource | None) -> "Deck | None":
    """Reads `deck=`, and warns of whatever in it was not read. `None` stands for our deck."""
    if source is None:
        return None
    from karzar_widgets.content.deck_notes import champion_notes, deck_notes
    from karzar_widgets.games.karzar.deck import unless_ours
    from karzar_widgets.logs.deck_file import read_deck_source

    reading = read_deck_source(source)
    if notes := [*deck_notes(reading), *champion_notes(reading)]:
        # Past this function, its caller and `public`, to the user's own line.
        warnings.warn(" ".join(notes), stacklevel=4)
    return unless_ours(reading.deck)


def load_log(log: LogSource) -> Any:
    if isinstance(log, str | PathLike):
        return read_file(Path(log))
    return dict(log) if isinstance(log, Mapping) else log


@public
def referee(log: LogSource) -> dict[str, Any]:
    """Judges a table log, given as a dict or as the path of a JSON file.

    An impossible log raises a `ValueError` that names the cause in Persian, and the place in `where`.
    """
    from karzar_widgets.logs.judge import judge

    return judge(load_log(log)).result


@public
def score_chart(result: Mapping[str, Any], kind: str = "totals") -> "Figure":
    """Draws a result of `referee`: the running `"totals"`, or the `"parts"` that each score is made of."""
    from karzar_widgets.charts.scores import chart_of_result

    return chart_of_result(result, kind)


@public
def simulate(
    game: str = "karzar",
    *,
    players: int | None = None,
    games: int = 1000,
    seed: int = 0,
    bots: str | Sequence[str] = "random",
    rulings: Rulings | None = None,
    jobs: int = 1,
    keep_logs: bool = False,
    deck: DeckSource | None = None,
) -> list[dict[str, Any]]:
    """Lets bots play, and returns a row for each seat of each game.

    A row has `game`, `seat`, `bot`, `win`, `score` and `rounds`, and with `keep_logs` the game's `log`.
    `bots` names one a seat, and its last name fills the remaining seats.
    `deck` replaces Karzar's stand-in cards: the path of a CSV or xlsx file, or its rows.
    """
    from karzar_widgets.bots.simulation import MOST_GAMES, MOST_JOBS, Plan, seat_bots
    from karzar_widgets.bots.simulation_jobs import play_games
    from karzar_widgets.stories.deal import LARGEST_SEED, Deal

    deal = Deal.checked(game, players, whole_number("seed", seed, 0, LARGEST_SEED), rulings)
    keep_logs = yes_or_no("keep_logs", keep_logs)
    plan = Plan(deal.game, seat_bots(bots, deal.players), deal.seed, dict(deal.rulings), keep_logs)
    plan = plan.with_deck(deck_argument(deck))
    games, jobs = whole_number("games", games, 1, MOST_GAMES), whole_number("jobs", jobs, 1, MOST_JOBS)
    with closing(play_games(plan, games, jobs)) as outcomes:
        return [row for outcome in outcomes for row in plan.rows(outcome)]
