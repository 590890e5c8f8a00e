"""The public functions. Their libraries load on first use."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

from karzar_widgets.content.problems import explain
from karzar_widgets.games.refusal import Refusal
from karzar_widgets.games.switches import Rulings
from karzar_widgets.logs.reading import read_file

if TYPE_CHECKING:
    from plotly.graph_objects import Figure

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


def load_log(log: LogSource) -> Any:
    if isinstance(log, str | PathLike):
        return read_file(Path(log))
    return dict(log) if isinstance(log, Mapping) else log


def referee(log: LogSource) -> dict[str, Any]:
    """Judges a table log, given as a dict or as the path of a JSON file.

    An impossible log raises a `ValueError` that names the cause in Persian, and the place in `where`.
    """
    from karzar_widgets.logs.judge import judge

    with in_persian():
        return judge(load_log(log)).result


def score_chart(result: Mapping[str, Any], kind: str = "totals") -> "Figure":
    """Draws a result of `referee`: the running `"totals"`, or the `"parts"` that each score is made of."""
    from karzar_widgets.charts.scores import chart_of_result

    with in_persian():
        return chart_of_result(result, kind)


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
    from karzar_widgets.games.checks import whole_number
    from karzar_widgets.logs.deck_file import load_deck
    from karzar_widgets.pages.step.deal import LARGEST_SEED, Deal

    with in_persian():
        deal = Deal.checked(game, players, whole_number("seed", seed, 0, LARGEST_SEED), rulings)
        if not isinstance(keep_logs, bool):
            raise Refusal("not_yes_or_no", "keep_logs", given=keep_logs)
        plan = Plan(deal.game, seat_bots(bots, deal.players), deal.seed, dict(deal.rulings), keep_logs)
        plan = plan.with_deck(load_deck(deck))
        games, jobs = whole_number("games", games, 1, MOST_GAMES), whole_number("jobs", jobs, 1, MOST_JOBS)
    with closing(play_games(plan, games, jobs)) as outcomes:
        return [row for outcome in outcomes for row in plan.rows(outcome)]
