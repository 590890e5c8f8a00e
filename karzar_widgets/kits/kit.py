"""All that a screen may know of a game."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any

from karzar_widgets.content.games import GAME_TEXTS, GameText
from karzar_widgets.courses.tutor import Tutor
from karzar_widgets.games.karzar.deck import Deck
from karzar_widgets.games.match import Match
from karzar_widgets.games.position import present
from karzar_widgets.games.scores import GameEnded
from karzar_widgets.games.trace import Event, Step
from karzar_widgets.kits.landmark import Landmark
from karzar_widgets.kits.prompt import Prompt
from karzar_widgets.sittings.customs import Customs
from karzar_widgets.stories.story import Fork, Section, Story, judged_story
from karzar_widgets.ui.page import Link, Page

if TYPE_CHECKING:
    from karzar_widgets.kits.lab import GameLab
    from karzar_widgets.kits.referee import RefereeTable
    from karzar_widgets.kits.tally import Tally
    from karzar_widgets.odds.duel import Role
    from karzar_widgets.sittings.shared import OwnMove


class Kit(ABC):
    """A member that has a default may be left out. Each screen's members stand together."""

    def __init__(self, rules: type[Match]) -> None:
        self.rules = rules
        self.game = rules.game

    @property
    def text(self) -> GameText:
        return GAME_TEXTS[self.game]

    # The home page, which asks the first edition of each rulebook.

    # It sets `PLAYERS`, `PITCH` and `CREDIT`, and has the macro `cover(kit)`.
    # It may also have `caveat(has_own_deck)`, which follows the credits.
    cover_template: str

    # The stepper.

    # Its macro `layout(page, scene, charts, sentence, controls)` arranges the screen. A game with forks
    # also has `what_if_sheet(page)`, and a game with switches `upshot(story)`, which the rulebook shows.
    stepper_template: str
    # The card menu.
    cards: Sequence[Landmark] = ()
    moments: Sequence[Landmark] = ()

    @abstractmethod
    def scene(self, step: Step, names: Sequence[str], viewer: int | None, deck: Deck | None = None) -> Any:
        """One step, arranged for the kit's templates."""

    def forks(self, story: Story, section: Section) -> Mapping[str, Fork]:
        """The what-ifs on offer, by their `kind`."""
        return {}

    # The rulebook.

    # Where two readings are compared: the events that decide though they cite another rule, and the results.
    deciding_events: tuple[type[Event], ...] = ()
    result_events: tuple[type[Event], ...] = (GameEnded,)

    def example_story(self, example: dict[str, Any]) -> Story:
        """For an entry of `content/rules/examples.toml` that is not a deal."""
        return judged_story(example["log"] | present(rulings=example.get("rulings")))

    # Play.

    customs = Customs()
    prompt: type[Prompt] = Prompt
    # kits/play.html names its macros. That one draws the macro `table(scene)` of `stepper_template`.
    play_template = "kits/play.html"
    # The probability lesson that the end of a game leads to.
    lesson: str | None = None
    # For a game that holds the bluffing lesson's duel: the role in which a move was a free choice of that
    # duel's, if it was one, and whether it fired or stood. A class's rates count these.
    duel_choice: "Callable[[OwnMove], tuple[Role, bool] | None] | None" = None

    def face(self, seat: int) -> str:
        """The emblem on the cover that waits for this seat."""
        return "throne"

    def totals(self, view: Any) -> Sequence[int]:
        """Each seat's score as the table shows it now, which a class's projector repeats. It may be empty."""
        return tuple(view.scores.totals)

    def is_out(self, view: Any, seat: int) -> bool:
        """Whether that seat has no more part in the game. A class's latecomer is given another."""
        return False

    # The courses. Only a game that has chapters needs these.

    # Its macros are `top(scene, is_asking)` and `stage(scene, asks_order)`.
    course_template: str
    tutor: Tutor

    # The lab.

    @cached_property
    def lab(self) -> "GameLab | None":
        """None for a game that has no lab."""
        return None

    # The user's own deck.

    def deck_editor(self, link: Link) -> Page | None:
        """For a game whose rules set `takes_deck`."""
        return None

    # The referee.

    @cached_property
    def referee(self) -> "type[RefereeTable[Any]] | None":
        """None for a game that the referee does not offer."""
        return None

    # The score sheet.

    @cached_property
    def tally(self) -> "type[Tally] | None":
        """None for a game that has no score sheet."""
        return None
