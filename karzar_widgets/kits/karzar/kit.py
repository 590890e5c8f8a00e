"""What the screens ask of this game."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any

from karzar_widgets.games.karzar.cards import Hero
from karzar_widgets.games.karzar.deck import Deck, stand_in_deck
from karzar_widgets.games.karzar.events import BattleEnded, BattleRejudged
from karzar_widgets.games.scores import GameEnded
from karzar_widgets.games.trace import Step
from karzar_widgets.kits.karzar import examples, landmarks, what_if
from karzar_widgets.kits.karzar.course import KarzarTutor
from karzar_widgets.kits.karzar.play import CUSTOMS, KarzarPrompt
from karzar_widgets.kits.karzar.scene import KarzarScene
from karzar_widgets.kits.kit import Kit
from karzar_widgets.stories.story import Fork, Section, Story
from karzar_widgets.ui.page import Link, Page

if TYPE_CHECKING:
    from karzar_widgets.kits.lab import GameLab
    from karzar_widgets.kits.referee import RefereeTable
    from karzar_widgets.kits.tally import Tally


class KarzarKit(Kit):
    cover_template = "kits/karzar/cover.html"
    stepper_template = "kits/karzar/stepper.html"
    customs, prompt, play_template = CUSTOMS, KarzarPrompt, "kits/karzar/play.html"
    course_template = "kits/karzar/course.html"
    tutor = KarzarTutor()
    lesson = "minority"
    cards = landmarks.CARDS
    moments = landmarks.MOMENTS
    result_events = (BattleRejudged, BattleEnded, GameEnded)

    @property
    def champions(self) -> list[Hero]:
        return [hero for hero in stand_in_deck().heroes if hero.champion]

    def forks(self, story: Story, section: Section) -> Mapping[str, Fork]:
        return what_if.forks(story, section)

    def example_story(self, example: dict[str, Any]) -> Story:
        return examples.example_story(example)

    def scene(
        self, step: Step, names: Sequence[str], viewer: int | None, deck: Deck | None = None
    ) -> KarzarScene:
        return KarzarScene(step, names, viewer, deck)

    @cached_property
    def lab(self) -> "GameLab":
        from karzar_widgets.kits.karzar.lab import LAB

        return LAB

    def deck_editor(self, link: Link) -> Page:
        from karzar_widgets.kits.karzar.deck_editor import DeckEditor

        return DeckEditor(link)

    @cached_property
    def referee(self) -> "type[RefereeTable[Any]]":
        from karzar_widgets.kits.karzar.referee import KarzarTable

        return KarzarTable

    @cached_property
    def tally(self) -> "type[Tally]":
        from karzar_widgets.kits.karzar.score import KarzarTally

        return KarzarTally
