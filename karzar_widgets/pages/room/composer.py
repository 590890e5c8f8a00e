"""The form in which a teacher writes a question of their own, in mid-class."""

from collections.abc import Callable

from karzar_widgets.games.refusal import Refusal
from karzar_widgets.persian.typed import whole_number
from karzar_widgets.quizzes.paper import Paper
from karzar_widgets.quizzes.stored import PAPER
from karzar_widgets.quizzes.texts import FEWEST_OPTIONS, LONGEST, MOST_OPTIONS
from karzar_widgets.ui.actions import action

# The quiz's own words for these name the keys of a file.
OWN_WORDS = {"quiz_blank_text": "added_blank", "quiz_long_text": "added_long", "quiz_answer": "added_answer"}


class Composer:
    """`put` is given the question as a stored quiz."""

    longest = LONGEST

    def __init__(self, put: Callable[[str], None]) -> None:
        self._put = put
        self._clear()

    def _clear(self) -> None:
        self.ask, self.options, self.right = "", [""] * MOST_OPTIONS, ""

    @property
    def shown_options(self) -> list[str]:
        """One empty field follows the last that is filled."""
        filled = max((at + 1 for at, text in enumerate(self.options) if text), default=0)
        return self.options[: max(filled + 1, FEWEST_OPTIONS)]

    @action(anytime=True)
    def write_question(self, text: str) -> None:
        self.ask = text[: LONGEST["ask"] + 1]

    @action(anytime=True)
    def write_option(self, at: int, text: str) -> None:
        self.options[at] = text[: LONGEST["options"] + 1]

    @action(anytime=True)
    def write_right(self, text: str) -> None:
        self.right = text[:2]

    @action(anytime=True)
    def put_question(self) -> None:
        """An option that was left empty is dropped, and the right one keeps its text."""
        kept = {number: text for number, text in enumerate(self.options, 1) if text.strip()}
        right = whole_number(self.right)
        answer = list(kept).index(right) + 1 if right is not None and right in kept else 0
        try:
            paper = Paper().with_question({"ask": self.ask, "options": [*kept.values()], "answer": answer})
        except Refusal as refusal:
            refusal.code = OWN_WORDS.get(refusal.code, refusal.code)
            raise
        self._put(PAPER.text(paper))
        self._clear()
