"""What the class has done at this step, as the projector's counts and charts. None of it holds a name."""

from collections import Counter
from fractions import Fraction
from statistics import median
from typing import NamedTuple

from markupsafe import Markup

from karzar_widgets.charts import rooms as charts
from karzar_widgets.charts.lessons import Plot
from karzar_widgets.content.wording import text_file
from karzar_widgets.odds.duel import Role
from karzar_widgets.pages.room.agenda import MATCH
from karzar_widgets.pages.room.lesson_agenda import LessonQuestion
from karzar_widgets.pages.room.live import SOLVED, LivePage
from karzar_widgets.persian.fractions import decimal, percent
from karzar_widgets.rooms.pairs import Pair, Rate, rates
from karzar_widgets.rooms.pool import Pooled

MOST_WRONG_SHOWN = 3


class Share(NamedTuple):
    label: Markup
    is_right: bool
    # How many gave it, at each asking.
    counts: list[int]


class Summary:
    def __init__(self, live: LivePage) -> None:
        self._live = live

    def askings(self) -> list[list[str]]:
        return [
            list(self._live.poll.guesses(asking + 1).values())
            for asking in range(self._live.poll_state.asking)
        ]

    def solvers(self) -> int:
        """How many phones have done this step of the working."""
        return list(self._live.poll.guesses(1).values()).count(SOLVED)

    def shown_askings(self) -> list[list[str]]:
        """A second asking that nobody answered would only push the first aside."""
        first, *later = self.askings()
        return [first, *filter(None, later)]

    def guess_figures(self) -> list[tuple[str, str]]:
        """For each asking, the middle guess, or else how many chose rightly."""
        assert isinstance(self._live.question, LessonQuestion)
        asked, words = self._live.question.asked, text_file("room")["guesses"]
        askings, lines = self.shown_askings(), []
        for guesses, which in zip(askings, ("first", "second"), strict=False):
            if isinstance(asked.answer, str):
                name, value = (
                    words["right"],
                    f"{decimal(guesses.count(asked.answer))} از {decimal(len(guesses))}",
                )
            else:
                name = words["middle"]
                value = asked.write(median(map(Fraction, guesses)) * asked.step) if guesses else "؟"
            lines.append((f"{name}، {words[which]}" if len(askings) > 1 else name, value))
        return lines

    def shares(self) -> list[Share]:
        """Each option; or, of answers that are typed or ordered, the right one and the commonest others."""
        question, askings = self._live.question, self.shown_askings()
        assert question
        if question.options:
            return [
                Share(
                    question.label(option),
                    question.is_right(option),
                    [each.count(option) for each in askings],
                )
                for option in question.options
            ]
        given, key = {answer for answers in askings for answer in answers}, question.key
        gists = {answer: key if question.is_right(answer) else question.gist(answer) for answer in given}
        counted = [Counter(map(gists.__getitem__, answers)) for answers in askings]
        wrong = [gist for gist, _ in sum(counted, Counter[Markup]()).most_common() if gist != key]
        shown = [key, *wrong[:MOST_WRONG_SHOWN]]
        return [Share(gist, gist == key, [counts[gist] for counts in counted]) for gist in shown]

    def places(self) -> list[int]:
        """Where each pupil is, at their own pace. They are sorted, so that no dot is anybody's."""
        return sorted(
            self._live.agenda.own_place(self._live.at, pupil.place) for pupil in self._live.roll.pupils()
        )

    def crowds(self, places: list[int]) -> list[tuple[str, int]]:
        """Each part of the agenda after the lobby, and how many are in it."""
        parts = [
            (at, name)
            for at, name in self._live.agenda.contents()[1:]
            if self._live.agenda.steps[at] != MATCH
        ]
        counts = Counter(max(start for start, _ in parts if start <= at) for at in places)
        return [(name, counts[start]) for start, name in parts]

    def pooled_plot(self, pooled: Pooled) -> Plot:
        lesson = self._live.taught.lesson
        words = text_file("room")["pooled"] | {"title": self._live.taught.estimated}
        exact, write = (
            lesson.exact(self._live.taught.settings),
            percent if lesson.unit == "chance" else decimal,
        )
        return charts.pooled(words, list(pooled.by_member.values()), pooled.together, exact, write)

    def rates(self, pairs: list[Pair]) -> list[Rate]:
        return rates(pairs, self._live.taught.duel)

    def rates_plot(self, rates: list[Rate]) -> Plot:
        words = text_file("room")["rates"]
        _, seen, best = zip(*rates, strict=True)
        return charts.rates(words, [words[role] for role in Role], {words["seen"]: seen}, best)
