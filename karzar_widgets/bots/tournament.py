"""Each bot's share of a tournament's wins, and how far it can be trusted."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from statistics import fmean
from typing import Any

from karzar_widgets.bots.simulation_tally import wilson_interval


def standings(rows: Iterable[Mapping[str, Any]]) -> list[dict[str, Any]]:
    """A row for each bot, the best first."""
    wins: dict[str, dict[int, list[float]]] = defaultdict(lambda: defaultdict(list))
    scores: dict[str, list[int]] = defaultdict(list)
    for row in rows:
        wins[row["bot"]][row["deal"]].append(row["win"])
        scores[row["bot"]].append(row["score"])
    found = []
    for bot, deals in wins.items():
        rates, seats = [fmean(each) for each in deals.values()], len(scores[bot])
        rate = fmean(rates)
        low, high = wilson_interval(rate, _worth_in_trials(rates, seats))
        figures = {"win_rate": rate, "low": low, "high": high, "score": fmean(scores[bot])}
        found.append({"bot": bot, "seats": seats, "wins": sum(map(sum, deals.values()))} | figures)
    return sorted(found, key=lambda row: -row["win_rate"])


def _worth_in_trials(rates: list[float], seats: int) -> float:
    """Games on one deal are not independent, so the spread between deals says how much they tell."""
    rate, deals = fmean(rates), len(rates)
    if deals < 2 or rate in (0, 1):
        return deals
    variance = sum((each - rate) ** 2 for each in rates) / (deals - 1) / deals
    return min(seats, rate * (1 - rate) / variance) if variance else seats
