"""A chapter, a ten-minute path, a quiz, or one question of the teacher's, as a room runs it."""

from collections.abc import Callable, Mapping, Sequence
from copy import copy
from functools import cache, cached_property

from karzar_widgets.content.wording import text_file
from karzar_widgets.courses.syllabus import BOOKS, find_chapter, path_screens
from karzar_widgets.lessons.model import LessonStep
from karzar_widgets.pages.room.agenda import END, LOBBY, Agenda, Stage
from karzar_widgets.pages.room.class_walk import ClassWalk, CourseScreen, QuizScreen, WalkQuestion
from karzar_widgets.persian.names import told_apart
from karzar_widgets.quizzes.paper import Paper
from karzar_widgets.quizzes.stored import PAPER
from karzar_widgets.rooms.interludes import Interlude
from karzar_widgets.ui.storage import Storage


class WalkAgenda(Agenda):
    """All the tabs of a kernel share one, and its screens, which are made when they are first needed."""

    def __init__(self, kinds: Sequence[str], screen_at: Callable[[int], ClassWalk]) -> None:
        steps = [LessonStep(kind, kinds[:at].count(kind)) for at, kind in enumerate(kinds)]
        self._places, self._screen_at = {step: at for at, step in enumerate(steps)}, cache(screen_at)
        self.steps = [LOBBY, *steps, END]
        self.numbers = list(range(len(self.steps)))

    def question(self, step: LessonStep) -> WalkQuestion | None:
        is_asked = step in self._places and step.kind != "idea"
        return WalkQuestion(self._screen_at(self._places[step])) if is_asked else None

    def page_at(self, step: LessonStep, keys: Mapping[str, str], notes: Storage, projector: bool) -> Stage:
        return copy(self._screen_at(self._places[step])) if step in self._places else Stage()


class CourseAgenda(WalkAgenda):
    """`name` is a chapter's id, or a path's."""

    def __init__(self, book: str, name: str) -> None:
        self.home, words = f"/learn/{book}/{name}", text_file("room")["walk"]
        if book in BOOKS and (game := BOOKS[book].paths.get(name)):
            scripts = path_screens(book, game)
            self.title, self.emblem = text_file(f"courses/path-{game}")["title"], BOOKS[book].medal
            self.onward, self.game = (words["checklist"], f"{self.home}?at={len(scripts)}"), game
        else:
            chapter = find_chapter(book, name)
            scripts, self.title, self.emblem = chapter.screens, chapter.title, chapter.emblem
            self.onward, self.game = (words["practice"], f"{self.home}/practice"), chapter.game
        self.heading = BOOKS[book].name
        kinds = ["question" if "ask" in script else "idea" for script in scripts]
        super().__init__(kinds, lambda at: CourseScreen(book, scripts[at]))

    def name(self, step: LessonStep) -> str:
        return self._idea_names.get(step) or super().name(step)

    @cached_property
    def _idea_names(self) -> dict[LessonStep, str]:
        """An idea goes by its rule. A question's rule could give its answer away."""
        ideas = {step: self._screen_at(at) for step, at in self._places.items() if step.kind == "idea"}
        return dict(zip(ideas, told_apart([screen.rule.title for screen in ideas.values()]), strict=True))


class QuizAgenda(WalkAgenda):
    home, emblem = "/quiz", "score"

    def __init__(self, paper: Paper, kind: str = "question") -> None:
        self.title = paper.title or text_file("quiz")["untitled"]
        self.heading = text_file("room")["walk"]["quiz"]
        super().__init__([kind] * len(paper.questions), lambda at: QuizScreen(paper.questions[at]))


class AddedQuestion(QuizAgenda):
    """An interlude, whose data is a quiz of one question."""

    def __init__(self, interlude: Interlude) -> None:
        super().__init__(PAPER.parse(interlude.data), "added")
        self.heading = ""
        # The room's own steps count up from 0.
        self.steps, self.numbers = self.steps[1:-1], [-interlude.id]
