"""The form in which a teacher writes a question of their own, in mid-class."""

from collections.abc import Callable
from typing import NamedTuple

from karzar_widgets.games.refusal import Refusal
from karzar_widgets.persian.typed import whole_number
from karzar_widgets.quizzes.paper import Paper
from karzar_widgets.quizzes.stored import PAPER
from karzar_widgets.quizzes.texts import FEWEST_OPTIONS, LONGEST, MOST_OPTIONS
from karzar_widgets.ui.actions import action
from karzar_widgets.ui.slot import Data, Format, Slot
from karzar_widgets.ui.storage import Storage

# The quiz's own words for these name the keys of a file.
OWN_WORDS = {"quiz_blank_text": "added_blank", "quiz_long_text": "added_long", "quiz_answer": "added_answer"}


class QuestionDraft(NamedTuple):
    """As it is typed."""

    ask: str = ""
    right: str = ""
    explain: str = ""
    options: tuple[str, ...] = ("",) * MOST_OPTIONS


def _read(data: Data) -> QuestionDraft:
    draft = QuestionDraft(data["ask"], data["right"], data["explain"], tuple(data["options"]))
    if len(draft.options) != MOST_OPTIONS or not all(
        isinstance(each, str) for each in (*draft[:3], *draft.options)
    ):
        raise ValueError("not a draft")
    return draft


DRAFT = Format(1, _read, QuestionDraft._asdict)


class Composer:
    """`put` is given the question as a stored quiz. Until then the browser keeps it."""

    longest = LONGEST

    def __init__(self, storage: Storage, put: Callable[[str], None]) -> None:
        self._slot, self._put = Slot(storage, "room-question", DRAFT), put
        self.draft = self._slot.load() or QuestionDraft()

    def _keep(self, draft: QuestionDraft) -> None:
        self.draft = draft
        self._slot.save(draft)

    @property
    def shown_options(self) -> tuple[str, ...]:
        """One empty field follows the last that is filled."""
        filled = max((at + 1 for at, text in enumerate(self.draft.options) if text), default=0)
        return self.draft.options[: max(filled + 1, FEWEST_OPTIONS)]

    @action(anytime=True)
    def write_question(self, text: str) -> None:
        self._keep(self.draft._replace(ask=text[: LONGEST["ask"] + 1]))

    @action(anytime=True)
    def write_option(self, at: int, text: str) -> None:
        options = list(self.draft.options)
        options[at] = text[: LONGEST["options"] + 1]
        self._keep(self.draft._replace(options=tuple(options)))

    @action(anytime=True)
    def write_right(self, text: str) -> None:
        self._keep(self.draft._replace(right=text[:2]))

    @action(anytime=True)
    def write_explanation(self, text: str) -> None:
        self._keep(self.draft._replace(explain=text[: LONGEST["explain"] + 1]))

    @action(anytime=True)
    def put_question(self) -> None:
        """An option that was left empty is dropped, and the right one keeps its text."""
        draft = self.draft
        kept = {number: text for number, text in enumerate(draft.options, 1) if text.strip()}
        right = whole_number(draft.right)
        answer = list(kept).index(right) + 1 if right is not None and right in kept else 0
        question = {"ask": draft.ask, "options": [*kept.values()], "answer": answer}
        try:
            paper = Paper().with_question(
                question | ({"explain": draft.explain} if draft.explain.strip() else {})
            )
        except Refusal as refusal:
            refusal.code = OWN_WORDS.get(refusal.code, refusal.code)
            raise
        self._put(PAPER.text(paper))
        self._keep(QuestionDraft())
