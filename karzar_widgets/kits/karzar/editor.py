"""Builds the battles of a log's last karzar from taps. `editor.html` draws it."""

from collections.abc import Mapping
from typing import Any, Literal

from karzar_widgets.games.checks import whole_number
from karzar_widgets.games.karzar.cards import SIDES, HelperKind, Hero, PlayedHelper, Side
from karzar_widgets.games.karzar.deck import Deck, stand_in_deck
from karzar_widgets.games.karzar.position import BattleCards, KarzarPosition
from karzar_widgets.games.karzar.rules import BATTLES, KarzarRule
from karzar_widgets.games.position import replaced
from karzar_widgets.games.refusal import Refusal
from karzar_widgets.games.trace import Event, Step, Untraced
from karzar_widgets.kits.editor import Editor
from karzar_widgets.kits.karzar.battles import Fight, Prospect
from karzar_widgets.kits.karzar.oddities import oddities
from karzar_widgets.kits.karzar.scene import KarzarScene
from karzar_widgets.kits.karzar.spread import Spread
from karzar_widgets.kits.oddity import Oddity
from karzar_widgets.logs.notation import read_hero, read_play
from karzar_widgets.stories.story import Place, Story, judged_story
from karzar_widgets.ui.actions import action

# More than eight players can lay, and few enough for a link.
ROOM = {"heroes": 12, "helpers": 24}


class KarzarEditor(Editor[KarzarPosition]):
    template = "kits/karzar/editor.html"

    def __init__(self, position: KarzarPosition, deck: Deck | None = None) -> None:
        # None for our stand-in.
        self.deck = deck
        self.at = len(position.battles) - 1
        self.tray = "helpers"
        # The place, among the helpers, of the Mobed whose companion is being chosen.
        self.mobed: int | None = None
        super().__init__(position)

    def _judge(self) -> None:
        self.mobed = None
        self.fight = Fight(self.position.with_battles(self._padded))
        self.refusal = self.fight.refusal
        self.oddity = None if self.refusal else self._find_oddity()
        # Another reading can end the game in an earlier karzar.
        if not self.refusal and len(self.position.karzars) > 1:
            self.refusal = self.position.replay(Untraced()).refusal

    def _find_oddity(self) -> Oddity | None:
        return min(oddities(self.fight, self.deck), key=lambda oddity: oddity.battle != self.at, default=None)

    @property
    def _padded(self) -> tuple[BattleCards, ...]:
        """The position's battles, with empty ones up to the one that is open."""
        battles = self.position.battles
        return battles + (BattleCards(),) * (self.at + 1 - len(battles))

    def _tidy(self, position: KarzarPosition) -> KarzarPosition:
        battles = position.battles
        while len(battles) > self.at + 1 and not battles[-1].is_told:
            battles = battles[:-1]
        return position.with_battles(battles)

    def verdict(self) -> tuple[dict[str, Any], dict[str, Any]]:
        return self.position.log(), self.position.replay(Untraced()).result()

    def story(self) -> tuple[Story, int]:
        """Leaves out the battles that only hold a place for a later one."""
        whole = judged_story(self.position.with_battles(self._padded).log())
        karzar = len(self.position.karzars)
        unused = [
            Place("battle", index + 1, karzar)
            for index, arch in enumerate(self.fight.view.arches)
            if index != self.at and not (arch.played or arch.helpers or arch.sent)
        ]
        steps = [whole.steps[at] for place, run in whole.sections if place not in unused for at in run]
        story = Story(whole.game, whole.names, whole.rulings, steps, whole.log, whole.result)
        return story, story.start_of(Place("battle", self.at + 1, karzar)) or 0

    @property
    def position_so_far(self) -> KarzarPosition:
        return self.position.with_battles(self._padded[: self.at + 1])

    def usual_question(self) -> dict[str, object]:
        return {"task": "winner"} if self.battle.is_told else {}

    def place_keys(self) -> dict[str, object]:
        return {} if self.at == len(self.position.battles) - 1 else {"at": self.at + 1}

    def take_place(self, keys: Mapping[str, str]) -> None:
        if "at" in keys:
            self.jump(whole_number("at", keys["at"], 1, BATTLES) - 1)

    # What the template shows.

    @property
    def battle(self) -> BattleCards:
        return self._padded[self.at]

    @property
    def culprit(self) -> tuple[Any, ...]:
        """The battle, the list and the place of the card that cannot be."""
        return self.fight.refusal.path[3:] if self.fight.refusal else ()

    def scene(self) -> KarzarScene:
        scene = KarzarScene(Step(Event(KarzarRule.RESULT), self.fight.view), (), None)
        scene.touched = self.at
        return scene

    def spread(self) -> Spread:
        return Spread(self.fight, self.at)

    def hero_tray(self, side: Side) -> list[Hero]:
        heroes = (self.deck or stand_in_deck()).heroes
        return sorted({str(hero): hero for hero in heroes if hero.side == side}.values())

    def prospects(self) -> list[Prospect]:
        kinds = [kind for kind in HelperKind if self.mobed is None or kind is not HelperKind.NOTHING]
        return [self.fight.prospect(kind, self.at, self._helpers_with(kind)) for kind in kinds]

    def _helpers_with(self, kind: str) -> tuple[PlayedHelper, ...]:
        if self.mobed is None:
            return *self.battle.helpers, read_play(str(kind))
        return replaced(self.battle.helpers, self.mobed, read_play(f"{HelperKind.MOBED}+{kind}"))

    # Actions.

    def open(self, position: KarzarPosition) -> None:
        self.at = len(position.battles) - 1
        self.load(position)

    def _go_to_change(self, undone: KarzarPosition) -> None:
        now = undone.battles
        differing = [at for at, battle in enumerate(self.position.battles) if (battle,) != now[at : at + 1]]
        self.at = max(differing, default=self.at)

    @action(anytime=True)
    def jump(self, index: int) -> None:
        self.at = index
        self._judge()
        if not self.battle.heroes and self.tray == "helpers":
            self.tray = SIDES[0]

    @action("tray", anytime=True)
    def show_tray(self, tray: str) -> None:
        self.tray, self.mobed = tray, None

    @action("hero", anytime=True, closes=True)
    def lay_hero(self, card: str) -> None:
        self._put("heroes", (*self.battle.heroes, read_hero(card)))

    @action("helper", anytime=True)
    def lay_helper(self, kind: str) -> None:
        self._put("helpers", self._helpers_with(kind))

    @action("companion")
    def ask_companion(self, place: int) -> None:
        self.tray, self.mobed = "helpers", None if self.mobed == place else place

    @action
    def take_back(self, key: Literal["heroes", "helpers"], place: int, card: str) -> None:
        """A Mobed's companion leaves before he does."""
        cards = getattr(self.battle, key)
        kept = [cards[place]._replace(companion=None)] if "+" in card else []
        self._put(key, (*cards[:place], *kept, *cards[place + 1 :]))

    def clear(self) -> None:
        self.tray, self.at = SIDES[0], 0
        self.edit(self.position.with_battles((BattleCards(),)))

    def _put(self, key: Literal["heroes", "helpers"], cards: tuple[Any, ...]) -> None:
        if len(cards) > max(ROOM[key], len(getattr(self.battle, key))):
            raise Refusal("too_many_cards", key, most=ROOM[key])
        battles = replaced(self._padded, self.at, self.battle._replace(**{key: cards}))
        self.edit(self.position.with_battles(battles))
