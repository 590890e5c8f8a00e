"""One karzar at a real table, of which any battles may have been left out."""

from collections.abc import Sequence
from typing import Any, Self

from karzar_widgets.games.karzar import events
from karzar_widgets.games.karzar.rules import BATTLES, Rule
from karzar_widgets.games.trace import Event, Step
from karzar_widgets.kits.editor import Position, without_empty
from karzar_widgets.kits.karzar.editor import KarzarEditor, battles_of
from karzar_widgets.kits.positions import read_position
from karzar_widgets.kits.referee import BattleRow, RowEntry
from karzar_widgets.kits.written import read_part, write_part
from karzar_widgets.logs.judge import judge
from karzar_widgets.stories.story import Story
from karzar_widgets.ui.actions import action

# They say only what the table has just tapped in.
UNTOLD = (events.HeroesShown, events.HelpersShown, events.BattleBegan)
# The rules under which Zal or Rameshgar looks for a lead in earlier battles.
REACHING = (Rule.REACH, Rule.ZAL, Rule.RAMESHGAR)


def empty_position(rulings: object = None) -> Position:
    return without_empty({"game": "karzar", "rulings": rulings, "karzars": [{"battles": [{"heroes": []}]}]})


class KarzarTable(KarzarEditor, BattleRow):
    @classmethod
    def fresh(cls, game: str) -> Self:
        return cls(empty_position())

    @classmethod
    def restore(cls, game: str, stored: object) -> Self:
        return cls(read_part(game, stored))

    @classmethod
    def from_log(cls, log: Position) -> Self:
        """After a karzar that has only its battles won, the next one begins, if the game goes on."""
        karzars, empty = log["karzars"], empty_position()["karzars"]
        if not karzars or ({"won", "sides"} <= karzars[-1].keys() and not judge(log).result["finished"]):
            log = log | {"karzars": [*karzars, *empty]}
        return cls(read_position(log, "karzar"))

    def stored(self) -> object:
        return write_part(self.position)

    def _judge(self) -> None:
        super()._judge()
        # A real box may well hold what our stand-in deck cannot deal.
        self.oddity = None

    def verdict(self) -> tuple[dict[str, Any], dict[str, Any]]:
        """Stops at the last battle that has a card."""
        *karzars, last = self.position["karzars"]
        end = BATTLES if "sides" in last else max(self.entered, default=-1) + 1
        if end:
            karzars.append(last | {"battles": last["battles"][:end]})
        log = self.position | {"karzars": karzars}
        return log, judge(log).result

    def _deciding_steps(self, story: Story) -> Sequence[Step]:
        """With what other battles did to this one."""
        return [
            step
            for step in self.fight.steps
            if not isinstance(step.event, UNTOLD)
            and self.at in (min(step.view.battle.place, BATTLES - 1), getattr(step.event, "battle", None))
        ]

    # What the template shows.

    @property
    def entered(self) -> list[int]:
        return [index for index, battle in enumerate(battles_of(self.position)) if any(battle.values())]

    @property
    def is_last(self) -> bool:
        return self.at == BATTLES - 1

    @property
    def row(self) -> list[RowEntry]:
        """A battle that was left out has no result, though the engine fought it empty."""
        entered = self.entered
        return [
            RowEntry(arch.winner or "nobody", [lead.power for lead in arch.leads])
            if arch.fought and (index in entered or index == BATTLES)
            else RowEntry("later", sent=arch.sent)
            for index, arch in enumerate(self.fight.view.arches)
        ]

    @property
    def crossings(self) -> list[Event]:
        """What this battle did to others."""
        kinds = (events.HeroSent, events.BattleRejudged)
        return [event for event in self._events_here() if isinstance(event, kinds)]

    @property
    def reaching(self) -> events.HelperStep | None:
        """The step in which this battle's Zal or Rameshgar turned to the earlier battles."""
        for event in self._events_here():
            if isinstance(event, events.HelperStep) and event.rule in REACHING:
                return event
        return None

    @property
    def wanted(self) -> int | None:
        """The battle that Zal or Rameshgar would have searched, had it been tapped in."""
        if self.refusal or not (event := self.reaching):
            return None
        nearest = self.rulings["reach"] == "nearest"
        furthest = getattr(event, "battle", 0 if nearest else max(self.at - 1, 0))
        return max(set(range(furthest, self.at)).difference(self.entered), default=None)

    def _events_here(self) -> list[Event]:
        return [event for event, view in self.fight.steps if view.battle.place == self.at]

    # Actions.

    @action(closes=True)
    def move(self, to: int) -> None:
        """For a table that began tapping before it said which battle this is."""
        source, self.at = self.at, to
        with self._editing() as draft:
            battles = battles_of(draft)
            battles[:] = self._reaching_here(battles)
            battles[to], battles[source] = battles[source], battles[to]

    def clear(self) -> None:
        self.at = 0
        self.load(empty_position(self.position.get("rulings")))
