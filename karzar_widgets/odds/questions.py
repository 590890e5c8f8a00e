"""Every question that has an exact answer, with the ranges that functions, commands and sliders share."""

from collections.abc import Callable
from fractions import Fraction
from typing import Any, NamedTuple

from karzar_widgets.games.checks import plain_data
from karzar_widgets.games.karzar.rules import BATTLES
from karzar_widgets.games.naro.rules import BOX_DEADLY_WOUNDS
from karzar_widgets.games.refusal import Refusal
from karzar_widgets.odds import bluffing, draws, plans, shots, sides, solver
from karzar_widgets.odds.keys import Chance, Key, Ordering, Several, Values, Whole
from karzar_widgets.odds.shots import BANGS, CLICKS, HAND

MOST_PLAYERS = 8
MOST_COLUMNS = 5


class OddsQuestion(NamedTuple):
    model: Callable[..., Fraction]
    keys: tuple[Key, ...]
    example: str

    def key(self, name: str) -> Key:
        return next(key for key in self.keys if key.name == name)

    def read(self, given: Values) -> dict[str, Any]:
        """Checks every value, in the order in which their ranges depend on each other."""
        names = [key.name for key in self.keys]
        for name in given:
            if name not in names:
                raise Refusal("odds_unknown_key", given=name, known=names)
        values: dict[str, Any] = {}
        for key in self.keys:
            if key.name not in given:
                raise Refusal("odds_missing_key", key.name, example=self.example)
            values[key.name] = key.read(plain_data(given[key.name]), values)
        return values

    def answer(self, given: Values) -> Fraction:
        return self.model(**self.read(given))

    def defaults(self) -> dict[str, Any]:
        return self.read(dict(pair.split("=") for pair in self.example.split()))


def _value_of_cells(rows: int, cells: tuple[int, ...]) -> Fraction:
    width = len(cells) // rows
    return solver.solve([cells[start : start + width] for start in range(0, len(cells), width)]).value


SPENT = (
    Whole("clicks", 0, CLICKS),
    Whole("bangs", 0, lambda got: min(BANGS, HAND - 1 - got["clicks"])),
    Whole("unseen", 0, lambda got: HAND - 1 - got["clicks"] - got["bangs"]),
)
GUNS = (Whole("k", 0, MOST_PLAYERS - 1), Chance("p"))
DUEL = (
    Whole("n", 1, 20),
    Whole("b", 0, lambda got: got["n"]),
    Whole("prize", 1, 100),
    Whole("wound", 1, 100),
)
PLAN = Ordering("plan", plans.SIZES)

TOSSES = Whole("n", 1, 500)

QUESTIONS = {
    "deal": OddsQuestion(
        draws.chance_of_marked,
        (
            Whole("deck", 1, 120),
            Whole("marked", 0, lambda got: got["deck"]),
            Whole("hand", 0, lambda got: got["deck"]),
            Whole("low", 0, lambda got: got["hand"]),
            Whole("high", lambda got: got["low"], lambda got: got["hand"]),
        ),
        "deck=82 marked=41 hand=5 low=5 high=5",
    ),
    "mornings": OddsQuestion(
        draws.mean_wait,
        (
            Whole("battles", 1, BATTLES),
            Whole("iran", lambda got: got["battles"], 60),
            Whole("turan", lambda got: got["battles"], 60),
        ),
        "iran=41 turan=41 battles=5",
    ),
    "bullets": OddsQuestion(shots.next_is_bang, SPENT, "clicks=3 bangs=0 unseen=0"),
    "no-bangs": OddsQuestion(shots.holds_no_bang, SPENT, "clicks=3 bangs=0 unseen=3"),
    "guns": OddsQuestion(shots.risk, (*GUNS, Whole("hits", 1, BOX_DEADLY_WOUNDS)), "k=3 p=3/8 hits=1"),
    "duck": OddsQuestion(
        shots.worth_of_standing,
        (
            *GUNS,
            Whole("wounds", 0, BOX_DEADLY_WOUNDS - 1),
            *(Whole(stake, 0, 1000) for stake in ("loot", "hurt", "death")),
        ),
        "k=2 p=3/8 wounds=0 loot=30 hurt=10 death=100",
    ),
    "whose-side": OddsQuestion(
        sides.neighbour_is_iranian,
        (
            Whole("others", 2, MOST_PLAYERS - 1),
            Chance("prior"),
            Chance("loyal"),
            Several(Whole("seen", 0, lambda got: got["others"]), lambda _: range(1, BATTLES + 1)),
        ),
        "others=4 prior=1/2 loyal=4/5 seen=3,3",
    ),
    "minority": OddsQuestion(
        sides.expected_score,
        (Whole("players", 3, MOST_PLAYERS), Whole("size", 1, lambda got: got["players"]), Chance("p")),
        "players=7 size=2 p=1/2",
    ),
    "bluff": OddsQuestion(bluffing.value, DUEL, "n=8 b=3 prize=1 wound=2"),
    "bluff-stand": OddsQuestion(bluffing.stand_chance, DUEL, "n=8 b=3 prize=1 wound=2"),
    "vs-random": OddsQuestion(plans.against_random, (PLAN,), "plan=1,2,3,5,4,6"),
    "best-reply": OddsQuestion(
        plans.best_result, (PLAN, Whole("shuffle", 0, 1)), "plan=1,2,3,4,5,6 shuffle=0"
    ),
    "band": OddsQuestion(draws.within, (TOSSES, Chance("p"), Chance("eps")), "n=10 p=1/2 eps=1/10"),
    "matrix": OddsQuestion(
        _value_of_cells,
        (
            Whole("rows", 1, 5),
            Several(
                Whole("cells", -100, 100),
                lambda got: range(got["rows"], MOST_COLUMNS * got["rows"] + 1, got["rows"]),
            ),
        ),
        "rows=2 cells=-1,1,1,0",
    ),
}
