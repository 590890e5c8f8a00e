"""Karzar's resolver: it takes public cards, from a dealer or a log, and says what happens."""

from collections.abc import Mapping, Sequence
from typing import Any

from karzar_widgets.games.karzar import events
from karzar_widgets.games.karzar.battle import OpenBattle
from karzar_widgets.games.karzar.cards import Hero, PlayedHelper, Side
from karzar_widgets.games.karzar.field import Field, Revive
from karzar_widgets.games.karzar.ladder import Ladder
from karzar_widgets.games.karzar.rules import BATTLES, MORNINGS, KarzarRule
from karzar_widgets.games.karzar.scoring import Scorecard
from karzar_widgets.games.karzar.view import Arch, KarzarHand, KarzarView
from karzar_widgets.games.refusal import Refusal
from karzar_widgets.games.switches import Rulings
from karzar_widgets.games.trace import Trace


class KarzarResolver:
    def __init__(self, rulings: Rulings, trace: Trace, revive: Revive | None = None) -> None:
        self.rulings = rulings
        self.trace = trace
        self.revive = revive
        self.scorecard = Scorecard(trace)
        self.fields: list[Field] = []
        self.battle: OpenBattle | None = None
        self.sides: tuple[Side, ...] = ()
        self.points: list[int] = []
        trace.follow(self.view)

    @property
    def field(self) -> Field:
        return self.fields[-1]

    def begin_karzar(self, arches: Sequence[Arch] = ()) -> None:
        """With `arches`, it goes on from that row of battles."""
        if self.scorecard.finished:
            raise Refusal("after_end")
        self.fields.append(Field(self.rulings, self.trace, self.revive, arches))
        self.battle, self.sides, self.points = None, (), []

    def begin_battle(self, index: int) -> OpenBattle:
        self.battle = OpenBattle(self.field, index)
        if self.trace.watched:
            arch = self.field.arches[index]
            rule = KarzarRule.BATTLE_ORDER if index < MORNINGS else KarzarRule.EVENINGS
            self.trace.add(events.BattleBegan(rule, arch.laid, arch.sent))
        return self.battle

    def finish_battle(self, battle: OpenBattle, plays: Sequence[PlayedHelper]) -> None:
        """The helper turn and the result, with the ninth battle if the Witch makes one."""
        Ladder(battle, plays).run()
        battle.end()
        if len(self.field.arches) > BATTLES:
            self.battle = OpenBattle(self.field, BATTLES)
            self.battle.leads_found = True
            self.battle.end()

    def fight(self, index: int, heroes: Sequence[Hero], plays: Sequence[PlayedHelper]) -> None:
        """A whole battle whose cards someone has reported, after checking that it can happen."""
        sent = self.field.arches[index].sent
        champions = {sent.side: "champion_was_sent"} if sent and sent.champion else {}
        for place, hero in enumerate(heroes):
            if hero.champion:
                if hero.side in champions:
                    raise Refusal(champions[hero.side], "heroes", place, hero=hero)
                champions[hero.side] = "champion_twice"
        for place, play in enumerate(plays):
            if play.companion and index == BATTLES - 1:
                raise Refusal("companion_in_last_battle", "helpers", place)
        battle = self.begin_battle(index)
        battle.hero_turn(heroes)
        self.finish_battle(battle, plays)

    def score(self, sides: Sequence[Side], won: Mapping[Side, int] | None = None) -> None:
        self.battle, self.sides, self.points = None, tuple(sides), [0] * len(sides)
        self.scorecard.score(sides, won or self.field.won(), self.points)

    def view(self, hands: tuple[KarzarHand, ...] = (), camp: int | None = None) -> KarzarView:
        field = self.field
        return KarzarView(
            len(self.fields) - 1,
            tuple(field.arches),
            self.battle.view() if self.battle else None,
            len(field.plain),
            len(field.beyond),
            self.sides,
            tuple(self.points),
            self.scorecard.board,
            hands,
            camp,
        )

    def result(self) -> dict[str, Any]:
        card = self.scorecard
        return {
            "karzars": [
                {
                    "battles": [_verdict(arch) for arch in field.arches if arch.fought] or None,
                    "points": list(card.karzars[index]) if index < len(card.karzars) else None,
                }
                for index, field in enumerate(self.fields)
            ],
            "totals": list(card.board.totals),
            "finished": card.finished,
            "winners": [seat + 1 for seat in card.winners],
            "scores": card.board.as_data(),
        }


def _verdict(arch: Arch) -> str | None:
    return arch.winner.value if arch.winner else None
