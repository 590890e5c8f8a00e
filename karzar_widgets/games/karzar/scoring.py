"""Points after each karzar, the end of the game and its winners."""

from collections.abc import Mapping, Sequence

from karzar_widgets.games.karzar import events
from karzar_widgets.games.karzar.cards import IRAN, SIDES, TURAN, Side
from karzar_widgets.games.karzar.rules import GOAL, KARZARS, VICTORY_BONUS, KarzarRule
from karzar_widgets.games.scores import GameEnded, Scoreboard, Standings, best
from karzar_widgets.games.trace import Trace


def scores_double(allies: int, opponents: int) -> bool:
    return allies == 1 or 2 * allies < opponents


def earnings(allies: int, opponents: int, won: int, lost: int) -> dict[str, int]:
    """What one karzar pays each player of a side, by its source. `allies` counts that player too."""
    return {
        "battles": won,
        "doubled": won if scores_double(allies, opponents) else 0,
        "victory": VICTORY_BONUS if won > lost else 0,
    }


class Scorecard:
    def __init__(self, trace: Trace) -> None:
        self.trace = trace
        self.board = Scoreboard(GOAL)
        self.karzars: list[list[int]] = []
        self.finished = False
        self.winners: tuple[int, ...] = ()

    def score(self, sides: Sequence[Side], won: Mapping[Side, int], points: list[int]) -> None:
        """Adds each seat's points to `points` as they are explained."""
        teams = {side: tuple(seat for seat, king in enumerate(sides) if king is side) for side in SIDES}
        self.trace.add(events.KingsShown(KarzarRule.KINGS_SHOWN, teams[IRAN], teams[TURAN]))
        parts = {
            source: list(self.board.parts.get(source, [0] * len(sides)))
            for source in ("battles", "doubled", "victory")
        }

        def award(side: Side, *sources: str) -> None:
            seats = teams[side]
            earned = earnings(len(seats), len(sides) - len(seats), won[side], won[side.other])
            for seat in seats:
                for source in sources:
                    parts[source][seat] += earned[source]
                    points[seat] += earned[source]

        for side, seats in teams.items():
            if seats:
                opponents = len(sides) - len(seats)
                doubled = scores_double(len(seats), opponents)
                award(side, "battles", "doubled")
                rule = (
                    KarzarRule.MINORITY
                    if doubled
                    else KarzarRule.POINTS
                    if opponents
                    else KarzarRule.ONE_SIDE
                )
                self.trace.add(events.SideScored(rule, side, seats, won[side], points[seats[0]]))
        fewer, more = sorted(won.values())
        victor = max(SIDES, key=won.__getitem__) if more > fewer else None
        victors = teams[victor] if victor else ()
        if victor:
            award(victor, "victory")
        self.trace.add(
            events.BonusGiven(
                KarzarRule.BONUS if victor else KarzarRule.NO_BONUS, victor, victors, more, fewer
            )
        )
        self.karzars.append(points)
        self.board = self.board.after(parts)
        self._conclude()

    def _conclude(self) -> None:
        totals = self.board.totals
        leaders = best(range(len(totals)), totals)
        if max(totals) < GOAL and len(self.karzars) < KARZARS:
            self.trace.add(Standings(KarzarRule.END, leaders, max(totals)))
            return
        self.finished = True
        self.winners = best(leaders, [max(points) for points in zip(*self.karzars, strict=True)])
        rule = (
            KarzarRule.SHARED_WIN
            if len(self.winners) > 1
            else KarzarRule.TIE_BREAK
            if len(leaders) > 1
            else KarzarRule.END
        )
        self.trace.add(GameEnded(rule, self.winners, max(totals)))
