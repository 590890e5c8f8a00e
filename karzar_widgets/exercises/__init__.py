"""Checks the exercises of our own tutorials. Learners keep their copies, so no exercise's name may change."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from markupsafe import Markup

from karzar_widgets.api import InputError, in_persian
from karzar_widgets.bots.own_lines import in_a_line
from karzar_widgets.content.wording import fill, text_file
from karzar_widgets.exercises.judges import JUDGES
from karzar_widgets.games.checks import plain_data

# Inline, since an output has no stylesheet. The ink is given too, for a dark theme.
BOX = Markup(
    '<div dir="rtl" lang="fa" role="status" data-verdict="{}" style="padding: 6px 14px; border-radius: 8px; '
    'text-align: right; color: #241a12; background: {}"><b>{}</b> {}</div>'
)
COLOURS = {"right": "#d5eee4", "wrong": "#fbe7ae", "waiting": "#f6ecd6"}


class Feedback(NamedTuple):
    kind: str
    reply: Markup

    def __repr__(self) -> str:
        return f"{self._opening} {self.reply.striptags()}"

    def _repr_html_(self) -> str:
        return str(BOX.format(self.kind, COLOURS[self.kind], self._opening, self.reply))

    @property
    def _opening(self) -> str:
        return str(text_file("exercises")["openings"][self.kind])


def check(exercise: str, *answers: Any) -> Feedback:
    """Asks the engine or `odds` about an answer. A `...` anywhere in it means that there is none yet."""
    judge, words = JUDGES[exercise], text_file("exercises")
    if _has_blank(answers):
        return Feedback("waiting", fill(words["waiting"]))
    try:
        with in_persian():
            is_right, facts = judge(*map(plain_data, answers))
    except InputError as refusal:
        return Feedback("wrong", Markup.escape(refusal))
    except Exception as error:
        # An answer can be any value, and any function.
        return Feedback("wrong", fill(words["unreadable"], error=in_a_line(error)))
    kind = "right" if is_right else "wrong"
    return Feedback(kind, fill(words[exercise][kind], **facts))


def _has_blank(answer: object) -> bool:
    if isinstance(answer, Mapping):
        return _has_blank(list(answer.values()))
    if isinstance(answer, list | tuple | set):
        return any(map(_has_blank, answer))
    if code := getattr(answer, "__code__", None):
        return _has_blank(code.co_consts)
    return answer is ...
