"""A function for each exercise. It says whether the answer is right, with the facts that its reply words."""

from collections.abc import Callable
from fractions import Fraction
from itertools import combinations, product
from statistics import fmean
from typing import Any

from karzar_widgets import odds
from karzar_widgets.api import referee
from karzar_widgets.api.simulating import simulate, tournament
from karzar_widgets.bots.own import BotFunction
from karzar_widgets.games.karzar.cards import HelperKind
from karzar_widgets.lessons.judging import WantedNumber, read_number
from karzar_widgets.quizzes.paper import read_question
from karzar_widgets.widgets.lab import Lab

Data = dict[str, Any]
Judged = tuple[bool, Data]
JUDGES: dict[str, Callable[..., Judged]] = {}


def judge(function: Callable[..., Judged]) -> Callable[..., Judged]:
    JUDGES[function.__name__.replace("_", "-")] = function
    return function


def _number(answer: object) -> Fraction:
    if typed := read_number(str(answer)):
        return typed.value
    raise TypeError(f"{answer!r} is not a number")


def _is_about(answer: object, exact: Fraction) -> Judged:
    """A decimal may be rounded, as in the lessons."""
    _number(answer)
    return WantedNumber(exact, {}, "number").judge(str(answer)).kind == "right", {"exact": exact}


def _winner(heroes: list[str], helpers: list[str]) -> Any:
    battle = {"heroes": heroes, "helpers": helpers}
    return referee({"game": "karzar", "karzars": [{"battles": [battle]}]})["karzars"][0]["battles"][0]


def _round(game: str, played: Data) -> Data:
    return dict(Lab(position={"game": game, "players": 4, "rounds": [played]}).result)


@judge
def fourth_karzar(sheet: Data, fourth: Data) -> Judged:
    result = referee(sheet | {"karzars": [*sheet["karzars"], fourth]})
    return result["winners"] == [2], {"nima": result["totals"][1], "top": max(result["totals"])}


@judge
def after_the_duel(heroes: list[str]) -> Judged:
    winner = _winner(["rostam", "sohrab", *heroes], [])
    return winner == "iran", {"winner": winner}


@judge
def two_shots(log: Data, wounds: object) -> Judged:
    real = referee(log | {"rounds": [log["rounds"][0] | {"flee": []}]})["wounds"][1]
    return _number(wounds) == real, {"wounds": real}


@judge
def second_takes_most(aims: list[int | None], flee: list[int]) -> Judged:
    totals = _round("naro-sheriff", {"money": [1000, 3000, 5000, 7000], "aims": aims, "flee": flee})["totals"]
    return totals[1] == max(totals), {"seat": totals.index(max(totals)) + 1}


@judge
def wide_gap(helper: str) -> Judged:
    winner = _winner(["iran:3", "turan:20"], [helper])
    return winner == "iran", {"winner": winner}


@judge
def against_simorgh(helpers: list[str]) -> Judged:
    def spoils(helper: str) -> bool:
        return bool(_winner(["iran:12", "turan:14"], ["simorgh", helper]) != "iran")

    found, needed = sum(map(spoils, set(helpers))), sum(spoils(str(kind)) for kind in HelperKind)
    idle = len(set(helpers)) - found
    return found == needed and not idle, {"idle": idle, "missing": needed - found}


@judge
def also_spared(shots: Data, seat: object) -> Judged:
    standing, ducking = (_round("naro-box", shots | {"duck": duck})["wounds"] for duck in ([], [4]))
    spared = [at + 1 for at in range(3) if ducking[at] < standing[at]]
    return _number(seat) in spared, {}


@judge
def nobody_shares(shots: Data) -> Judged:
    sharing = sum(total > 0 for total in _round("naro-box", shots)["totals"])
    return not sharing, {"sharing": sharing}


@judge
def simple_among_random(share: object) -> Judged:
    rows = simulate("naro-sheriff", players=5, games=1000, bots=["simple", "random"])
    found = fmean(row["win"] for row in rows if row["seat"] == 1)
    # About three standard errors of the gap between two such runs.
    return abs(_number(share) - found) < 0.06, {"found": found}


@judge
def longer_game(rulings: Data) -> Judged:
    rows = simulate("naro-sheriff", players=5, games=300, rulings=rulings)
    rounds = round(fmean(row["rounds"] for row in rows), 1)
    return rounds > 6, {"rounds": rounds}


@judge
def four_bangs(chance: object) -> Judged:
    return _is_about(chance, odds.guns(k=3, p="4/8", hits=1))


@judge
def two_hits(event: Callable[[tuple[str, ...]], bool]) -> Judged:
    space = list(product(3 * ["bang"] + 5 * ["click"], repeat=3))
    counted = sum(bool(event(cards)) for cards in space)
    return Fraction(counted, len(space)) == odds.guns(k=3, p="3/8", hits=2), {"counted": counted}


@judge
def after_a_bang(chance: object) -> Judged:
    return _is_about(chance, odds.bullets(clicks=0, bangs=1, unseen=0))


@judge
def big_enough_deck(heroes: object) -> Judged:
    def is_enough(side: int) -> bool:
        return odds.deal(deck=2 * side, marked=side, hand=5, low=5, high=5) > Fraction(1, 40)

    least = next(filter(is_enough, range(5, 61)))
    return _number(heroes) == least, {"is_low": _number(heroes) < least}


@judge
def painful_wound(chance: object) -> Judged:
    bang = _number(chance)

    def taken(cards: int, bangs: int) -> Fraction:
        """By a target who knows that chance."""
        if bangs in (0, cards):
            return Fraction(0 if bangs else cards)
        later = bang * taken(cards - 1, bangs - 1) + (1 - bang) * taken(cards - 1, bangs)
        return max(1 - bang - 5 * bang, Fraction(0)) + later

    if not 0 <= bang <= 1:
        raise ValueError(f"{chance} is not between 0 and 1")
    gain, least = taken(8, 3), odds.bluff(n=8, b=3, prize=1, wound=5)
    return gain - least < Fraction(1, 20), {"gain": round(float(gain), 2), "least": round(float(least), 2)}


@judge
def enough_bangs(bangs: object) -> Judged:
    least = next(b for b in range(9) if odds.bluff(n=8, b=b, prize=1, wound=2) < Fraction(1, 2))
    return _number(bangs) == least, {"is_low": _number(bangs) < least}


@judge
def first_stand(chance: object) -> Judged:
    return _is_about(chance, odds.bluff_stand(n=2, b=1, prize=1, wound=5))


@judge
def beyond_simorgh(power: object) -> Judged:
    least = next(n for n in range(13, 21) if _winner(["iran:12", f"turan:{n}"], ["simorgh"]) != "iran")
    return _number(power) == least, {"is_low": _number(power) < least}


@judge
def not_alone(points: object) -> Judged:
    karzar = {"sides": ["iran", "iran", "turan"], "won": {"iran": 5, "turan": 3}}
    return _number(points) == referee({"game": "karzar", "karzars": [karzar]})["totals"][0], {}


@judge
def idle_simorgh(powers: list[int]) -> Judged:
    pairs = list(combinations(sorted(set(powers)), 2))
    turned = [
        pair for pair in pairs if _winner([f"iran:{pair[0]}", f"turan:{pair[1]}"], ["simorgh"]) == "iran"
    ]
    return len(set(powers)) >= 4 and not turned, {"turned": turned[:1]}


def _match(game: str, bot: BotFunction, rival: str, games: int) -> tuple[Data, Data, Data]:
    played = tournament(game, {"mine": bot, "rival": rival}, players=4, games=games, seed=1)
    mine, other = sorted(played.standings, key=lambda row: row["bot"])
    return mine, other, {"mine": mine["win_rate"], "rival": other["win_rate"]}


@judge
def worse_than_random(bot: BotFunction) -> Judged:
    mine, rival, facts = _match("naro-box", bot, "random", games=100)
    return mine["high"] < rival["low"], facts


@judge
def beat_simple_sheriff(bot: BotFunction) -> Judged:
    mine, rival, facts = _match("naro-sheriff", bot, "simple", games=2000)
    return mine["low"] > rival["high"], facts


@judge
def nobody_wins(question: Data) -> Judged:
    key = read_question(question).key
    return question.get("task") == "winner" and key is None, {}


@judge
def even_chance(question: Data) -> Judged:
    key = read_question(question).key
    return question.get("odds") == "bullets" and key == Fraction(1, 2), {"key": key}
