"""What the engine makes of a sheet's log, entry by entry."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any, NamedTuple

from karzar_widgets.charts.scores import Chart, ScoreCharts
from karzar_widgets.charts.theme import COLOURS
from karzar_widgets.content.narration import Narrator, Reason
from karzar_widgets.content.problems import by_name, explain, printable
from karzar_widgets.games.karzar.events import BonusGiven, KingsShown, SideScored
from karzar_widgets.games.naro import events as naro
from karzar_widgets.games.refusal import Refusal
from karzar_widgets.games.scores import GameEnded, Scoreboard, Standings, best
from karzar_widgets.games.trace import Step, Trace
from karzar_widgets.logs.judge import Verdict, judge
from karzar_widgets.persian.names import NAMES, seat_names
from karzar_widgets.persian.numbers import number

Log = dict[str, Any]
# Each game's key for its entries, and what one of them is called.
ENTRIES = {"karzar": "karzars", "karzar-two": "battles", "naro-sheriff": "rounds", "naro-box": "rounds"}
NOUNS = {"karzars": NAMES["karzar"], "battles": NAMES["battle"], "rounds": NAMES["round"]}
COUNT_TITLE = "شمارش پایانی"
KARZAR_SCORING = (KingsShown, SideScored, BonusGiven, Standings, GameEnded)
CEREMONY = (naro.CountedDown, naro.ChiefChanged)
FATES = {naro.Wounded: "wounded", naro.Fled: "fled", naro.Died: "died"}


class Row(NamedTuple):
    title: str
    # Each seat's change of score; None while the entry is incomplete or impossible.
    gains: Sequence[int] | None
    # A side in Karzar, or what befell the seat in Naro.
    marks: dict[int, str]


def size(log: Log) -> int:
    """A final count is the entry after the last round."""
    return len(log[ENTRIES[log["game"]]]) + ("count" in log)


def up_to(log: Log, entries: int) -> Log:
    if entries >= size(log):
        return log
    key = ENTRIES[log["game"]]
    return {name: value for name, value in log.items() if name != "count"} | {key: log[key][:entries]}


def with_entry(log: Log, at: int, *entry: Log) -> Log:
    """Replaces the entry at that place, or with none given removes it."""
    key = ENTRIES[log["game"]]
    return log | {key: [*log[key][:at], *entry, *log[key][at + 1 :]]}


def is_same_entry(ours: Log, theirs: Log) -> bool:
    """The sheet may have added the sides, and the referee the picks that went without saying."""
    keys = (ours.keys() | theirs.keys()) - ({"sides"} - theirs.keys()) - ({"picks"} - ours.keys())
    return all((ours.get(key) or None) == (theirs.get(key) or None) for key in keys)


class Tally:
    """The entries are counted up to the first that cannot happen. That one and the rest are held."""

    # Each seat's, as in the charts.
    colours = COLOURS

    def __init__(self, log: Log) -> None:
        self.log, self.size = log, size(log)
        self.game: str = log["game"]
        self.key = ENTRIES[self.game]
        self.entries: list[Log] = log[self.key]
        self.counted = self.size
        self.refusal: Refusal | None = None
        verdict = self._judge()
        self.result, self.rulings = verdict.result, verdict.rulings
        self.board = Scoreboard(**self.result["scores"])
        unnamed = seat_names(self.game, verdict.players or 0)
        written = zip(verdict.names or unnamed, unnamed, strict=True)
        self.names = [printable(name).strip() or plain for name, plain in written]
        self.totals = list(self.board.totals) or [0] * len(self.names)

    def _judge(self) -> Verdict:
        try:
            return judge(up_to(self.log, self.counted))
        except Refusal as refusal:
            match refusal.path:
                case ("count", *_):
                    at = len(self.entries)
                case (self.key, int(at), *_):
                    pass
                case _:
                    raise
            self.counted, self.refusal = at, refusal
        return self._judge()

    @property
    def possible(self) -> Log:
        return up_to(self.log, self.counted)

    @property
    def is_naro(self) -> bool:
        return self.key == "rounds"

    @property
    def noun(self) -> str:
        return NOUNS[self.key]

    @property
    def is_finished(self) -> bool:
        return bool(self.result["finished"])

    @property
    def scored(self) -> int:
        return len(self.board.running)

    @property
    def is_waiting(self) -> bool:
        """Whether the last karzar still lacks its sides or some of its battles."""
        return self.scored < self.counted

    @property
    def winners(self) -> list[int]:
        if self.game == "karzar-two":
            return [seat for seat, side in enumerate(("iran", "turan")) if side == self.result["winner"]]
        return [seat - 1 for seat in self.result["winners"]]

    @property
    def leaders(self) -> Sequence[int]:
        if self.is_finished:
            return self.winners
        return best(range(len(self.totals)), self.totals) if any(self.totals) else ()

    def is_count(self, at: int) -> bool:
        return "count" in self.log and at == len(self.entries)

    def title(self, at: int) -> str:
        return COUNT_TITLE if self.is_count(at) else f"{self.noun} {number(at + 1)}"

    def explain(self, refusal: Refusal) -> str:
        return by_name(explain(refusal), self.names)

    @cached_property
    def _steps(self) -> list[list[Step]]:
        """Each entry's steps. Only an open sheet pays for them."""
        trace = Trace()
        judge(self.possible, trace)
        groups: list[list[Step]] = [[] for _ in range(self.size)]
        is_counting = False
        for step in trace.steps:
            is_counting |= isinstance(step.event, naro.Counted)
            if self.is_naro:
                groups[-1 if is_counting else step.view.round - 1].append(step)
            elif self.game == "karzar-two":
                groups[len(step.view.battles) - 1].append(step)
            elif isinstance(step.event, KARZAR_SCORING):
                groups[step.view.karzar].append(step)
        return groups

    def reasons(self, at: int) -> list[Reason]:
        return [
            self._narrator.reason(step) for step in self._steps[at] if not isinstance(step.event, CEREMONY)
        ]

    @property
    def standing(self) -> Reason | None:
        """Who leads, or who has won and by which rule."""
        return next((self._narrator.reason(steps[-1]) for steps in reversed(self._steps) if steps), None)

    @cached_property
    def _narrator(self) -> Narrator:
        return Narrator(self.game, self.names)

    def gains(self, at: int) -> list[int] | None:
        history = [[0] * len(self.names), *self.board.running]
        if at + 1 >= len(history):
            return None
        return [after - before for before, after in zip(history[at], history[at + 1], strict=True)]

    @cached_property
    def rows(self) -> list[Row]:
        return [Row(self.title(at), self.gains(at), self._marks(at)) for at in range(self.size)]

    def _marks(self, at: int) -> dict[int, str]:
        marks: dict[int, str] = {}
        for event, _ in self._steps[at]:
            if isinstance(event, KingsShown):
                marks = dict.fromkeys(event.iran, "iran") | dict.fromkeys(event.turan, "turan")
            elif isinstance(event, naro.Wounded | naro.Fled | naro.Died):
                marks[event.seat] = FATES[type(event)]
            elif isinstance(event, naro.Ducked):
                marks |= dict.fromkeys(event.seats, "ducked")
            elif isinstance(event, naro.Counted):
                marks |= dict.fromkeys(event.dead, "died")
        return marks

    def battles(self, at: int) -> list[str | None]:
        """Who won each battle of a karzar that came with its cards."""
        is_judged = self.game == "karzar" and at < self.counted
        return (self.result["karzars"][at]["battles"] or []) if is_judged else []

    @cached_property
    def charts(self) -> list[Chart]:
        if not any(map(any, self.board.running)):
            return []
        charts = ScoreCharts(self.game, self.board, self.names)
        if "count" in self.possible:
            return [charts.totals(COUNT_TITLE), charts.parts()] if self.entries else [charts.parts()]
        return [charts.totals(), charts.parts()]
