"""The two-player game at a real table. A battle is judged once both sides have all their cards in it."""

from collections.abc import Sequence
from itertools import count
from typing import Any, Literal, Self

from karzar_widgets.games.karzar.cards import SIDES, Hero, Side
from karzar_widgets.games.karzar_two.resolver import TwoResolver
from karzar_widgets.games.karzar_two.rules import BATTLES, BattleEnded, Rule, turns_in
from karzar_widgets.games.refusal import Refusal
from karzar_widgets.games.scores import GameEnded, Standings
from karzar_widgets.games.trace import Step, Trace
from karzar_widgets.kits.editor import Position, without_empty
from karzar_widgets.kits.referee import BattleRow, RowEntry
from karzar_widgets.logs import shape
from karzar_widgets.logs.judge import judge
from karzar_widgets.logs.notation import read_hero, read_power
from karzar_widgets.persian.names import seat_names
from karzar_widgets.stories.story import Place, Story
from karzar_widgets.ui.actions import action

GAME = "karzar-two"


def full_row(battles: Sequence[dict[str, list[int]]]) -> list[dict[str, list[int]]]:
    empty: list[dict[str, list[int]]] = [{side.value: [] for side in SIDES} for _ in range(BATTLES)]
    return [*battles, *empty[len(battles) :]]


class TwoTable(BattleRow):
    oddity = None

    def __init__(self, position: Position, at: int = 0) -> None:
        self.at = at
        super().__init__(position)

    @classmethod
    def fresh(cls, game: str) -> Self:
        return cls({"game": GAME, "battles": full_row([])})

    @classmethod
    def restore(cls, game: str, stored: object) -> Self:
        battles = shape.check_shape(shape.TwoLog, {"game": GAME, "battles": stored}).model_dump()["battles"]
        for index, battle in enumerate(battles):
            for powers in battle.values():
                if index >= BATTLES or len(list(map(read_power, powers))) > turns_in(index):
                    raise Refusal("stored_unreadable")
        return cls({"game": GAME, "battles": full_row(battles)})

    @classmethod
    def from_log(cls, log: Position) -> Self:
        return cls(log | {"battles": full_row(log["battles"])}, max(len(log["battles"]) - 1, 0))

    def stored(self) -> object:
        return self.position["battles"]

    def _judge(self) -> None:
        self.trace = Trace()
        self.resolver, self.refusal = TwoResolver(self.trace), None
        for index in range(max(self.entered, default=-1) + 1):
            if self.resolver.finished:
                self.refusal = Refusal("referee_two_is_over", battle=index)
                break
            self.resolver.begin_battle()
            if self.is_whole(index):
                for iran, turan in zip(*(self.heroes(index, side) for side in SIDES), strict=True):
                    self.resolver.show(iran, turan)
                self.resolver.end_battle()

    def _tidy(self, draft: Position) -> None:
        """No battle depends on another."""

    def verdict(self) -> tuple[dict[str, Any], dict[str, Any]]:
        """A log has no gaps, so the whole battles close up, and the longer ninth waits for all the others."""
        whole = [index for index in range(BATTLES) if self.is_whole(index)]
        fitting = [index for place, index in enumerate(whole) if turns_in(place) == turns_in(index)]
        log = self.position | {"battles": [self.position["battles"][index] for index in fitting]}
        return log, judge(log).result

    def story(self) -> tuple[Story, int]:
        steps = [step for step in self.trace.steps if self._is_sure(step)]
        names = self.position.get("names") or seat_names(GAME, len(SIDES))
        story = Story(GAME, names, {}, steps, *self.verdict())
        return story, story.start_of(Place("battle", self.at + 1)) or 0

    def _is_sure(self, step: Step) -> bool:
        """Who is ahead cannot be said while an earlier battle is left out, unless one side has its five."""
        if not isinstance(step.event, Standings | GameEnded):
            return True
        has_five = isinstance(step.event, GameEnded) and step.event.rule == Rule.GOAL
        return has_five or all(clash.fought for clash in step.view.battles)

    def _deciding_steps(self, story: Story) -> Sequence[Step]:
        kinds = (BattleEnded, Standings, GameEnded)
        here = [step for step in story.steps if len(step.view.battles) == self.at + 1]
        return [step for step in here if isinstance(step.event, kinds)]

    # What the template shows.

    def heroes(self, index: int, side: Side) -> list[Hero]:
        first = (index * len(SIDES) + SIDES.index(side)) * turns_in(BATTLES - 1)
        powers = self.position["battles"][index][side]
        return [Hero(power, False, side, id) for id, power in enumerate(powers, first)]

    def is_whole(self, index: int) -> bool:
        return all(len(powers) == turns_in(index) for powers in self.position["battles"][index].values())

    @property
    def turns(self) -> int:
        return turns_in(self.at)

    @property
    def entered(self) -> list[int]:
        return [index for index, battle in enumerate(self.position["battles"]) if any(battle.values())]

    @property
    def has_result(self) -> bool:
        return not self.refusal and self.is_whole(self.at)

    @property
    def ending(self) -> GameEnded | None:
        last = self.trace.steps[-1] if self.trace.steps else None
        return last.event if last and isinstance(last.event, GameEnded) and self._is_sure(last) else None

    @property
    def is_last(self) -> bool:
        return self.at + 1 >= (len(self.resolver.battles) if self.resolver.finished else BATTLES)

    @property
    def row(self) -> list[RowEntry]:
        row = [RowEntry("later")] * BATTLES
        for index, clash in enumerate(self.resolver.battles):
            if clash.fought:
                row[index] = RowEntry(clash.winner or "nobody", list(map(clash.total, SIDES)))
        return row

    # Actions.

    def jump(self, index: int) -> None:
        self.at = index

    @action("hero", anytime=True, closes=True)
    def lay_hero(self, card: str) -> None:
        hero = read_hero(card, count())
        with self._editing() as draft:
            powers = draft["battles"][self.at][hero.side]
            if len(powers) == self.turns:
                raise Refusal("referee_side_is_full", side=hero.side, most=self.turns)
            powers.append(hero.power)

    @action
    def take_back(self, key: Literal["heroes"], place: int, card: str) -> None:
        with self._editing() as draft:
            del draft["battles"][self.at][read_hero(card, count()).side][place]

    def _go_to_change(self, undone: Position) -> None:
        now = undone["battles"]
        differing = [at for at, battle in enumerate(self.position["battles"]) if battle != now[at]]
        self.at = max(differing, default=self.at)

    def clear(self) -> None:
        self.at = 0
        self.load(without_empty({**self.position, "battles": full_row([])}))
