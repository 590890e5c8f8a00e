"""The two-player resolver: sums of shown powers decide each battle.

Seats are named by the draw: whoever drew Rostam is the first, and plays Iran.
"""

from typing import Any

from karzar_widgets.games.karzar.cards import IRAN, SIDES, TURAN, Hero, Side
from karzar_widgets.games.karzar_two import rules
from karzar_widgets.games.karzar_two.rules import BATTLES, GOAL, TwoRule, turns_in
from karzar_widgets.games.karzar_two.view import Clash, TwoHand, TwoView
from karzar_widgets.games.refusal import Refusal
from karzar_widgets.games.scores import GameEnded, Scoreboard, Standings, best
from karzar_widgets.games.trace import Trace

SEATS = range(len(SIDES))


class TwoResolver:
    def __init__(self, trace: Trace) -> None:
        self.trace = trace
        self.battles: list[Clash] = []
        self.board = Scoreboard(GOAL)
        self._points: dict[str, tuple[int, int]] = {}
        self.finished = False
        self.winner: Side | None = None
        trace.follow(self.view)

    def begin_battle(self) -> int:
        """Returns the number of its turns."""
        if self.finished:
            raise Refusal("after_end")
        self.battles.append(Clash())
        return turns_in(len(self.battles) - 1)

    def turn_rule(self) -> TwoRule:
        return TwoRule.NINTH if len(self.battles) == BATTLES else TwoRule.TURN

    def show(self, iran: Hero, turan: Hero) -> None:
        clash = self.battles[-1]
        self.battles[-1] = Clash((*clash.iran, iran), (*clash.turan, turan))
        if self.trace.watched:
            self.trace.add(rules.CardsShown(self.turn_rule(), len(clash.iran), iran, turan))

    def end_battle(self) -> None:
        iran, turan, _ = self.battles[-1]
        clash = self.battles[-1] = Clash(iran, turan, fought=True)
        winner = clash.winner
        if self.trace.watched:
            self.trace.add(rules.BattleEnded(TwoRule.SUM if winner else TwoRule.EQUAL_SUMS, winner))
        self._points[f"battle-{len(self.battles)}"] = (int(winner is IRAN), int(winner is TURAN))
        self.board = self.board.after(self._points)
        totals = self.board.totals
        if max(totals) >= GOAL or len(self.battles) == BATTLES:
            self._finish(totals)
        elif self.trace.watched:
            self.trace.add(Standings(TwoRule.GOAL, best(SEATS, totals), max(totals)))

    def _finish(self, totals: tuple[int, ...]) -> None:
        self.finished = True
        leaders = best(SEATS, totals)
        winners = leaders if len(leaders) == 1 else ()
        self.winner = SIDES[winners[0]] if winners else None
        self.trace.add(
            GameEnded(TwoRule.GOAL if max(totals) == GOAL else TwoRule.NO_FIVE, winners, max(totals))
        )

    def view(self, hands: tuple[TwoHand, ...] = ()) -> TwoView:
        return TwoView(tuple(self.battles), self.board, hands)

    def result(self) -> dict[str, Any]:
        winners = [battle.winner for battle in self.battles if battle.fought]
        return {
            "battles": [side.value if side else None for side in winners],
            "finished": self.finished,
            "winner": self.winner.value if self.winner else None,
            "scores": self.board.as_data(),
        }
