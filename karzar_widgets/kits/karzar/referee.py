"""One karzar at a real table, of which any battles may have been left out."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, Self

from karzar_widgets.games.karzar import events
from karzar_widgets.games.karzar.cards import PRIORITY, Hero
from karzar_widgets.games.karzar.deck import Deck
from karzar_widgets.games.karzar.position import BattleCards, KarzarCards, KarzarPosition
from karzar_widgets.games.karzar.rules import BATTLES
from karzar_widgets.games.trace import Event, Step, Untraced
from karzar_widgets.kits.karzar.battle_row import BattleRow, RowEntry
from karzar_widgets.kits.karzar.data import read_data
from karzar_widgets.kits.karzar.editor import KarzarEditor
from karzar_widgets.kits.tally import Tally
from karzar_widgets.kits.written import read_part, write_part
from karzar_widgets.logs.judge import judge
from karzar_widgets.stories.story import Story
from karzar_widgets.ui.actions import action

# They say only what the table has just tapped in.
UNTOLD = (events.HeroesShown, events.HelpersShown, events.BattleBegan)
EMPTY = KarzarCards((BattleCards(),))


class KarzarTable(KarzarEditor, BattleRow[KarzarPosition]):
    template = "kits/karzar/referee.html"
    longest_row = BATTLES
    helpers = tuple(PRIORITY)

    @classmethod
    def fresh(cls, game: str) -> Self:
        return cls(KarzarPosition(karzars=(EMPTY,)))

    @classmethod
    def restore(cls, game: str, stored: object) -> Self:
        return cls(read_part(game, stored))

    @classmethod
    def from_log(cls, log: dict[str, Any]) -> Self:
        """After a karzar that has only its battles won, the next one begins, if the game goes on."""
        karzars = log["karzars"]
        if not karzars or ({"won", "sides"} <= karzars[-1].keys() and not judge(log).result["finished"]):
            log = log | {"karzars": [*karzars, EMPTY.record()]}
        return cls(read_data(log))

    def stored(self) -> object:
        return write_part(self.position)

    def go_on_from(self, sheet: Tally, is_scored: bool) -> None:
        if is_scored and sheet.size and not sheet.is_waiting:
            self.clear()

    def _find_oddity(self) -> None:
        """A real box may well hold what our stand-in deck cannot deal."""

    def verdict(self) -> tuple[dict[str, Any], dict[str, Any]]:
        """Stops at the last battle that has a card."""
        *earlier, last = self.position.karzars
        end = BATTLES if last.sides else max(self.entered, default=-1) + 1
        begun = [last._replace(battles=last.battles[:end])] if end else []
        told = replace(self.position, karzars=(*earlier, *begun))
        return told.log(), told.replay(Untraced()).result()

    def _heroes_in(self, deck: Deck) -> Sequence[Hero]:
        return deck.heroes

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
        return [index for index, battle in enumerate(self.position.battles) if battle.is_told]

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
        here = (event for event, view in self.fight.steps if view.battle.place == self.at)
        return [event for event in here if isinstance(event, kinds)]

    # Actions.

    @action(closes=True)
    def move(self, to: int) -> None:
        """For a table that began tapping before it said which battle this is."""
        source, self.at = self.at, to
        battles = list(self._padded)
        battles[to], battles[source] = battles[source], battles[to]
        self.edit(self.position.with_battles(tuple(battles)))

    def clear(self) -> None:
        self.at = 0
        self.load(KarzarPosition(karzars=(EMPTY,), rulings=self.position.rulings))
