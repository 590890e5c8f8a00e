"""What the engine makes of a sheet's log, entry by entry."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple

from karzar_widgets.charts.scores import Chart, ScoreCharts
from karzar_widgets.charts.theme import COLOURS
from karzar_widgets.content.narration import Narrator, Reason
from karzar_widgets.content.problems import by_name, explain, printable
from karzar_widgets.games.catalog import GAMES
from karzar_widgets.games.match import LOG_FORMAT
from karzar_widgets.games.position import present
from karzar_widgets.games.refusal import Refusal
from karzar_widgets.games.scores import Scoreboard, best
from karzar_widgets.games.trace import Event, Step, Trace
from karzar_widgets.kits.catalog import kit_of
from karzar_widgets.logs.judge import Verdict, judge
from karzar_widgets.persian.names import seat_names
from karzar_widgets.persian.numbers import number

if TYPE_CHECKING:
    from karzar_widgets.kits.form import Form

Log = dict[str, Any]
COUNT_TITLE = "شمارش پایانی"


class EntryRow(NamedTuple):
    title: str
    # Each seat's change of score; None while the entry is incomplete or impossible.
    gains: Sequence[int] | None
    # A word for some of the seats, such as a side or a wound. `score.toml` names them.
    marks: dict[int, str]


def without(log: Log, *keys: str) -> Log:
    return {key: value for key, value in log.items() if key not in keys}


class Tally(ABC):
    """The entries are counted up to the first that cannot happen. That one and the rest are held.

    Each game's kit has a subclass.
    """

    # The table log's key for the entries, and what one of them is called.
    key: ClassVar[str]
    noun: ClassVar[str]
    entry_form: ClassVar[type["Form"]]
    # For a game that may end in a final count, which is the entry after all the others.
    count_form: ClassVar[type["Form"] | None] = None
    # It has a macro for each form's `kind`, and may have `details(tally, at)` and `question(asker)`.
    template: ClassVar[str]
    is_in_thousands: ClassVar[bool] = False
    # Whether an entry depends on those before it.
    is_chained: ClassVar[bool] = False
    # Whether the referee's table holds one entry at a time, and so is spent once that is scored.
    spends_table: ClassVar[bool] = False
    # Keys of the log that a sheet takes from the referee if it lacks them.
    adopted_keys: ClassVar[tuple[str, ...]] = ()
    # Each seat's, as in the charts.
    colours = COLOURS

    def __init__(self, log: Log) -> None:
        self.log = log
        self.game: str = log["game"]
        self.entries: list[Log] = log[self.key]
        self.size = self.counted = len(self.entries) + ("count" in log)
        self.refusal: Refusal | None = None
        verdict = self._judge()
        # Of the entries that are counted.
        self.position, self.result, self.rulings = verdict.position, verdict.result, verdict.rulings
        self.board = Scoreboard(**self.result["scores"])
        unnamed = seat_names(self.game, verdict.players or 0)
        written = zip(verdict.names or unnamed, unnamed, strict=True)
        self.names = [printable(name).strip() or plain for name, plain in written]
        self.totals = list(self.board.totals) or [0] * len(self.names)

    # What differs from game to game.

    @abstractmethod
    def _reasons_among(self, steps: Sequence[Step]) -> Iterator[tuple[int, Step]]:
        """The steps that explain the scores, each with the place of its entry."""

    def _marks_of(self, event: Event) -> dict[int, str]:
        return {}

    def face(self, seat: int) -> str | None:
        """The name of a seat's drawing. Without one it shows its initials."""
        return None

    @property
    def winners(self) -> list[int]:
        return [seat - 1 for seat in self.result["winners"]]

    @property
    def dead(self) -> list[int]:
        return []

    @property
    def sources(self) -> dict[str, Sequence[int]]:
        """What the totals are made of, where that is more than the entries' gains."""
        return dict(self.board.parts)

    def asker(self, rewrite: Callable[[Log], None]) -> object | None:
        """Has the actions of a question that stands over the open sheet, if one does."""
        return None

    @classmethod
    def blank_log(cls, game: str, players: int, names: list[str] | None, rulings: object) -> Log:
        head = {"game": game, "format": LOG_FORMAT, **present(names=names, rulings=rulings)}
        return head | cls._blank_record(players)

    @classmethod
    def _blank_record(cls, players: int) -> Log:
        return {cls.key: []}

    @staticmethod
    def switches_matter(entries: Iterable[Log]) -> bool:
        return True

    @staticmethod
    def is_same(ours: Log, theirs: Log) -> bool:
        """Whether an entry of the sheet is the referee's, though one of them may say more."""
        return present(**ours) == present(**theirs)

    def is_continued_by(self, judged: "Tally") -> bool:
        """Whether the referee holds more of the entry that the sheet has only begun."""
        return False

    # The same for all games.

    def up_to(self, entries: int) -> Log:
        if entries >= self.size:
            return self.log
        return without(self.log, "count") | {self.key: self.entries[:entries]}

    def with_entry(self, at: int, *entry: Log) -> Log:
        """Replaces the entry at that place, or with none given removes it."""
        return self.log | {self.key: [*self.entries[:at], *entry, *self.entries[at + 1 :]]}

    def _judge(self) -> Verdict:
        try:
            return judge(self.possible)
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
        return self.up_to(self.counted)

    @property
    def is_finished(self) -> bool:
        return bool(self.result["finished"])

    @property
    def scored(self) -> int:
        return len(self.board.running)

    @property
    def is_waiting(self) -> bool:
        """Whether the last entry is too incomplete to be scored."""
        return self.scored < self.counted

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
        for at, step in self._reasons_among(trace.steps):
            groups[at].append(step)
        return groups

    def reasons(self, at: int) -> list[Reason]:
        return list(map(self._narrator.reason, self._steps[at]))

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
    def rows(self) -> list[EntryRow]:
        return [EntryRow(self.title(at), self.gains(at), self._marks(at)) for at in range(self.size)]

    def _marks(self, at: int) -> dict[int, str]:
        return {seat: mark for event, _ in self._steps[at] for seat, mark in self._marks_of(event).items()}

    @cached_property
    def charts(self) -> list[Chart]:
        if not any(map(any, self.board.running)):
            return []
        charts = ScoreCharts(self.game, self.board, self.names)
        if "count" in self.possible:
            return [charts.totals(COUNT_TITLE), charts.parts()] if self.entries else [charts.parts()]
        return [charts.totals(), charts.parts()]


def scored_games() -> list[str]:
    return [game for game in GAMES if kit_of(game).tally]


def tally_type(game: str) -> type[Tally]:
    if tally := kit_of(game).tally:
        return tally
    raise Refusal("unknown_game", "game", given=game, known=scored_games())


def tally_of(log: Log) -> Tally:
    return tally_type(log["game"])(log)
