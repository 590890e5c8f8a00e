"""The four kinds of walk."""

import secrets
from string import digits
from typing import Any

from karzar_widgets.content.wording import fill, text_file
from karzar_widgets.courses.practice import practice_script, quiz_chapters
from karzar_widgets.courses.syllabus import BOOKS, CourseChapter, Script, chapters, path_screens
from karzar_widgets.games.catalog import GAMES
from karzar_widgets.games.checks import whole_number
from karzar_widgets.games.refusal import Refusal
from karzar_widgets.games.trace import Trace
from karzar_widgets.kits.catalog import kit_of
from karzar_widgets.pages.learn.walk import CourseWalk
from karzar_widgets.stories.deal import LARGEST_SEED, NEW_SEEDS, USUAL_PLAYERS
from karzar_widgets.ui.actions import action
from karzar_widgets.ui.page import Link
from karzar_widgets.ui.stored_deck import own_deck

PRACTICE_LENGTH = 3


def seed_of(link: Link) -> int:
    return whole_number("seed", link.keys.get("seed", secrets.randbelow(NEW_SEEDS)), 0, LARGEST_SEED)


class ChapterWalk(CourseWalk):
    ending = "chapter"

    def __init__(
        self, chapter: CourseChapter, link: Link, suffix: str = "", length: int | None = None
    ) -> None:
        self.own = chapter
        self.title, self.length = chapter.title, length or len(chapter.screens)
        super().__init__(chapter.book, chapter.id + suffix, link)

    def script_at(self, at: int) -> Script:
        return self.own.screens[at]

    @property
    def state(self) -> object:
        """The last screen says what is still unsolved."""
        return super().state, self.progress.solved(self.own)

    @property
    def following(self) -> CourseChapter | None:
        return next(iter(list(chapters(self.book).values())[self.own.number :]), None)

    @property
    def first_unsolved(self) -> int | None:
        left = set(self.own.exercises) - set(self.progress.solved(self.own))
        return next((at for at, screen in enumerate(self.own.screens) if screen.get("id") in left), None)


class PracticeWalk(ChapterWalk):
    ending = "practice"

    def __init__(self, chapter: CourseChapter, link: Link) -> None:
        self.seed = seed_of(link)
        super().__init__(chapter, link, "/practice", PRACTICE_LENGTH)

    def script_at(self, at: int) -> Script:
        return practice_script(self.own, kit_of(self.own.game).tutor, self.seed * PRACTICE_LENGTH + at)

    def link_keys(self) -> dict[str, object]:
        return {"seed": self.seed}


class QuizWalk(CourseWalk):
    ending = "quiz"

    def __init__(self, book: str, link: Link) -> None:
        self.seed = seed_of(link)
        self.asked = quiz_chapters(book, self.seed)
        self.title, self.length = text_file("courses/tasks")["titles"]["quiz"], len(self.asked)
        super().__init__(book, "quiz", link)

    def script_at(self, at: int) -> Script:
        chapter = self.asked[at]
        return practice_script(chapter, kit_of(chapter.game).tutor, self.seed)

    def link_keys(self) -> dict[str, object]:
        return {"seed": self.seed}

    def note_progress(self, script: Script, is_right: bool) -> None:
        self.progress.mark_quiz(self.book, self.seed, script["chapter"], is_right)

    def weak(self) -> list[CourseChapter]:
        """Those whose question was skipped, or missed at the first try."""
        marks = self.progress.quiz_marks(self.book, self.seed)
        return sorted((each for each in self.asked if not marks.get(each.id)), key=lambda each: each.number)


class PathWalk(CourseWalk):
    ending = "checklist"
    # The checklist's lines, a digit each.
    ticked: set[str]

    def __init__(self, book: str, name: str, link: Link) -> None:
        game = BOOKS[book].paths[name]
        self.game, self.storage = game, link.storage
        self.player_counts = GAMES[game].player_counts
        players = link.keys.get("players", USUAL_PLAYERS)
        self.players = whole_number("players", players, self.player_counts[0], self.player_counts[-1])
        self.ticked = set(link.keys.get("ticked", "")) & set(digits)
        self.screens = path_screens(book, game)
        self.title, self.length = text_file(f"courses/path-{game}")["title"], len(self.screens)
        super().__init__(book, name, link)

    def script_at(self, at: int) -> Script:
        return self.screens[at]

    def link_keys(self) -> dict[str, object]:
        return {"players": self.players} | ({"ticked": "".join(sorted(self.ticked))} if self.ticked else {})

    @property
    def state(self) -> object:
        """Only the checklist shows the count of players, so the other screens are recorded just once."""
        picked = [option.value for option in self.picked]
        return (self.path, self.context, picked) if self.script else super().state

    def checklist(self) -> list[Any]:
        """Its counts come from a table that the engine really sets up for this many."""
        trace = Trace()
        try:
            match = GAMES[self.game](self.players, seed=0, trace=trace, deck=own_deck(self.storage))
        except Refusal:
            # A deck that is too small for this many has no counts to give.
            match = GAMES[self.game](self.players, seed=0, trace=trace)
        events = {type(event).__name__: event for event, _ in trace.steps}
        facts = {**kit_of(self.game).tutor.checklist_facts, **events}
        lines = text_file(f"courses/path-{self.game}")["checklist"]
        return [fill(line, players=self.players, deck=match.own_deck, **facts) for line in lines]

    @action("players", recorded=True)
    def set_players(self, count: int) -> None:
        """A line that now asks for other cards is to be done again."""
        before, self.players = self.checklist(), count
        lines = enumerate(zip(before, self.checklist(), strict=True), 1)
        self.ticked -= {str(line) for line, (old, new) in lines if old != new}

    @action
    def tick_off(self, line: int, is_done: bool) -> None:
        self.ticked = self.ticked | {str(line)} if is_done else self.ticked - {str(line)}
