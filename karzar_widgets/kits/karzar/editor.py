"""Builds the battles of a log's last karzar from taps. `karzar.html` draws it."""

from itertools import count
from typing import Any, Literal

from karzar_widgets.games.karzar.cards import SIDES, Hero, Kind, Side
from karzar_widgets.games.karzar.deck import Deck, stand_in_deck
from karzar_widgets.games.karzar.rules import Rule
from karzar_widgets.games.refusal import Refusal
from karzar_widgets.games.trace import Event, Step, Trace
from karzar_widgets.kits.editor import Editor, Position
from karzar_widgets.kits.karzar.battles import Battle, Fight, Prospect
from karzar_widgets.kits.karzar.oddities import oddities
from karzar_widgets.kits.karzar.scene import KarzarScene
from karzar_widgets.logs.judge import judge
from karzar_widgets.logs.notation import read_hero, read_play
from karzar_widgets.stories.story import Place, Story, judged_story
from karzar_widgets.ui.actions import action

# More than eight players can lay, and few enough for a link.
ROOM = {"heroes": 12, "helpers": 24}


def battles_of(position: Position) -> list[Battle]:
    battles: list[Battle] = position["karzars"][-1]["battles"]
    return battles


class KarzarEditor(Editor):
    def __init__(self, position: Position, deck: Deck | None = None) -> None:
        # None for our stand-in.
        self.deck = deck
        self.at = len(battles_of(position)) - 1
        self.tray = "helpers"
        # The place, among the helpers, of the Mobed whose companion is being chosen.
        self.mobed: int | None = None
        super().__init__(position)

    def _judge(self) -> None:
        self.mobed = None
        self.fight = Fight(self._reaching_here(battles_of(self.position)), self.rulings, Trace())
        self.refusal = self.fight.refusal
        found = () if self.refusal else oddities(self.fight, self.deck)
        self.oddity = min(found, key=lambda oddity: oddity.battle != self.at, default=None)
        # Another reading can end the game in an earlier karzar.
        if not self.refusal and len(self.position["karzars"]) > 1:
            try:
                judge(self.position)
            except Refusal as refusal:
                self.refusal = refusal

    def _reaching_here(self, battles: list[Battle]) -> list[Battle]:
        return battles + [{"heroes": []} for _ in range(len(battles), self.at + 1)]

    def _tidy(self, draft: Position) -> None:
        battles = battles_of(draft)
        for battle in battles:
            if not battle.get("helpers"):
                battle.pop("helpers", None)
        while len(battles) > self.at + 1 and not any(battles[-1].values()):
            battles.pop()

    def verdict(self) -> tuple[dict[str, Any], dict[str, Any]]:
        return self.position, judge(self.position).result

    def story(self) -> tuple[Story, int]:
        """Leaves out the battles that only hold a place for a later one."""
        *earlier, last = self.position["karzars"]
        whole = judged_story(self.position | {"karzars": [*earlier, last | {"battles": self.fight.battles}]})
        karzar = len(earlier) + 1
        unused = [
            Place("battle", index + 1, karzar)
            for index, arch in enumerate(self.fight.view.arches)
            if index != self.at and not (arch.played or arch.helpers or arch.sent)
        ]
        steps = [whole.steps[at] for place, run in whole.sections if place not in unused for at in run]
        story = Story(whole.game, whole.names, whole.rulings, steps, whole.log, whole.result)
        return story, story.start_of(Place("battle", self.at + 1, karzar)) or 0

    # What the template shows.

    @property
    def helpers(self) -> list[str]:
        return self.fight.battles[self.at].get("helpers", [])

    @property
    def culprit(self) -> tuple[Any, ...]:
        """The battle, the list and the place of the card that cannot be."""
        return self.fight.refusal.path[3:] if self.fight.refusal else ()

    def scene(self) -> KarzarScene:
        scene = KarzarScene(Step(Event(Rule.RESULT), self.fight.view), (), None)
        scene.touched = self.at
        return scene

    def hero_tray(self, side: Side) -> list[Hero]:
        heroes = (self.deck or stand_in_deck()).heroes
        return sorted({str(hero): hero for hero in heroes if hero.side == side}.values())

    def prospects(self) -> list[Prospect]:
        kinds = [kind for kind in Kind if self.mobed is None or kind is not Kind.NOTHING]
        return [self.fight.prospect(kind, self.at, self._helpers_with(kind)) for kind in kinds]

    def _helpers_with(self, kind: str) -> list[str]:
        if self.mobed is None:
            return [*self.helpers, str(kind)]
        return [*self.helpers[: self.mobed], f"{Kind.MOBED}+{kind}", *self.helpers[self.mobed + 1 :]]

    # Actions.

    def open_at_end(self, position: Position) -> None:
        self.at = len(battles_of(position)) - 1
        self.load(position)

    def _go_to_change(self, undone: Position) -> None:
        before, now = battles_of(self.position), battles_of(undone)
        differing = [at for at, battle in enumerate(before) if [battle] != now[at : at + 1]]
        self.at = max(differing, default=self.at)

    @action(anytime=True)
    def jump(self, index: int) -> None:
        self.at = index
        self._judge()
        if not self.fight.battles[self.at]["heroes"] and self.tray == "helpers":
            self.tray = SIDES[0]

    @action("tray", anytime=True)
    def show_tray(self, tray: str) -> None:
        self.tray, self.mobed = tray, None

    @action("hero", anytime=True, closes=True)
    def lay_hero(self, card: str) -> None:
        self._put("heroes", [*self.fight.battles[self.at]["heroes"], str(read_hero(card, count()))])

    @action("helper", anytime=True)
    def lay_helper(self, kind: str) -> None:
        helpers = self._helpers_with(kind)
        for card in helpers:
            read_play(card, count())
        self._put("helpers", helpers)

    @action("companion")
    def ask_companion(self, place: int) -> None:
        self.tray, self.mobed = "helpers", None if self.mobed == place else place

    @action
    def take_back(self, key: Literal["heroes", "helpers"], place: int, card: str) -> None:
        """A Mobed's companion leaves before he does."""
        cards = self.fight.battles[self.at][key]
        kept, plus, _ = card.partition("+")
        self._put(key, [*cards[:place], *([kept] if plus else []), *cards[place + 1 :]])

    def clear(self) -> None:
        self.tray = SIDES[0]
        self.at = 0
        with self._editing() as draft:
            battles_of(draft)[:] = [{"heroes": []}]

    def _put(self, key: str, cards: list[str]) -> None:
        if len(cards) > max(ROOM[key], len(self.fight.battles[self.at].get(key, ()))):
            raise Refusal("too_many_cards", key, most=ROOM[key])
        with self._editing() as draft:
            battles = battles_of(draft)
            battles[:] = self._reaching_here(battles)
            battles[self.at][key] = cards
