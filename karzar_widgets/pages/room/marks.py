"""What a class's answers say: of each question, of each pupil, and of what to teach again."""

from collections import Counter
from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from markupsafe import Markup

from karzar_widgets.content.wording import text_file
from karzar_widgets.pages.room.agenda import Agenda, ClassQuestion
from karzar_widgets.pages.room.agendas import interlude_agenda
from karzar_widgets.persian.numbers import digits
from karzar_widgets.persian.typed import plain
from karzar_widgets.rooms.interludes import Interludes
from karzar_widgets.rooms.poll import MOST_ASKINGS, Poll
from karzar_widgets.rooms.roll import Pupil, Roll
from karzar_widgets.rooms.room import Room

# A question is taught again if at least this share of its last answers are wrong.
RETEACH_FROM = Fraction(1, 4)
MOST_RETAUGHT = 3
# Unicode puts پ, چ, ژ, ک and گ after ی.
ALPHABET = {ord(letter): 0xE000 + at for at, letter in enumerate("آابپتثجچحخدذرزژسشصضطظعغفقکگلمنوهی")}


class Score(NamedTuple):
    right: int
    answered: int

    @property
    def wrong(self) -> int:
        return self.answered - self.right


class Mistake(NamedTuple):
    answer: Markup
    pupils: int
    misconception: Markup


class Column:
    """One question. Each distinct answer is judged once."""

    def __init__(self, noun: str, number: int, question: ClassQuestion, poll: Poll, agenda: Agenda) -> None:
        self._retell = agenda.retell
        self.noun, self.number, self.question = noun, digits(number), question
        self.name = f"{noun} {self.number}"
        # For each asking, the answers by member.
        self.askings = [poll.guesses(asking + 1) for asking in range(MOST_ASKINGS)]
        given = dict.fromkeys(answer for answers in self.askings for answer in answers.values())
        self._is_right = {answer: question.is_right(answer) for answer in given}
        self.labels = {answer: question.label(answer) for answer in given}
        first, second = self.askings
        self.first, self.second, self.last = map(self._score, (first, second, first | second))

    def told(self, text: Markup) -> Markup:
        """A lesson's own words may be retold with balloons, but never a name or the teacher's question."""
        return Markup(self._retell(text))

    def _score(self, answers: dict[int, str]) -> Score:
        return Score(sum(map(self._is_right.__getitem__, answers.values())), len(answers))

    def verdicts(self, member: int) -> tuple[bool | None, bool | None]:
        first, second = self.askings
        return self._is_right.get(first.get(member, "")), self._is_right.get(second.get(member, ""))

    def answers_of(self, member: int) -> list[Markup]:
        return [self.labels.get(answers.get(member, ""), Markup()) for answers in self.askings]

    @property
    def changes(self) -> tuple[int, int]:
        """How many went from wrong to right, and how many the other way."""
        counts = Counter(map(self.verdicts, self.askings[1]))
        return counts[False, True], counts[True, False]

    def commonest_mistake(self) -> Mistake | None:
        """A pupil who made it twice counts once."""
        gists = {answer: self.question.gist(answer) for answer, right in self._is_right.items() if not right}
        pairs = (pair for answers in self.askings for pair in answers.items())
        made = dict.fromkeys((member, gists[answer]) for member, answer in pairs if answer in gists)
        for gist, pupils in Counter(gist for _, gist in made).most_common(1):
            example = next(answer for answer in gists if gists[answer] == gist)
            return Mistake(gist, pupils, self.question.misconception(example))
        return None


class PupilRow(NamedTuple):
    # Phones are numbered in the order in which they joined.
    number: int
    pupil: Pupil
    verdicts: list[tuple[bool | None, bool | None]]
    # These leave the predictions out.
    first: Score
    last: Score
    # Why the pupil is stuck: a key of `[report.stuck]`, or nothing.
    stuck: str

    @property
    def name(self) -> str:
        return self.pupil.name or f"{text_file('room')['report']['phone']} {digits(self.number)}"


class Marks:
    """Only the questions that someone has answered. Nothing in it depends on when an answer came."""

    def __init__(self, room: Room, agenda: Agenda) -> None:
        self.columns = [column for column in _columns(room, agenda) if column.last.answered]
        self._marked = [column for column in self.columns if not column.question.is_prediction]
        pupils = Roll(room).pupils()
        self._widely_answered = sum(2 * column.last.answered >= len(pupils) for column in self.columns)
        rows = (self._row(number, pupil) for number, pupil in enumerate(pupils, 1))
        self.rows = sorted(rows, key=_by_name)

    @property
    def has_marks(self) -> bool:
        return bool(self._marked)

    def to_reteach(self) -> list[Column]:
        """The worst first."""
        weak = [each for each in self._marked if each.last.wrong >= RETEACH_FROM * each.last.answered]
        return sorted(weak, key=lambda each: (-each.last.wrong, -each.first.wrong))[:MOST_RETAUGHT]

    def _row(self, number: int, pupil: Pupil) -> PupilRow:
        verdicts = [column.verdicts(pupil.member) for column in self.columns]
        answered = [
            (column, each)
            for column, each in zip(self.columns, verdicts, strict=True)
            if each != (None, None)
        ]
        marked = [each for column, each in answered if not column.question.is_prediction]
        firsts = [first for first, _ in marked if first is not None]
        last = Score(sum(bool(first if second is None else second) for first, second in marked), len(marked))
        stuck = ""
        if last.wrong >= max(2, last.right + 1):
            stuck = "wrong"
        elif marked and marked[-1] == (False, False):
            stuck = "twice"
        elif not answered and self._widely_answered >= 2:
            stuck = "silent"
        return PupilRow(number, pupil, verdicts, Score(sum(firsts), len(firsts)), last, stuck)


def _by_name(row: PupilRow) -> tuple[bool, str]:
    """Those without one come last."""
    return not row.pupil.name, plain(row.pupil.name or "").translate(ALPHABET)


def asked_in(room: Room, agenda: Agenda) -> Iterator[tuple[str, int, ClassQuestion, Poll, Agenda]]:
    """Each question's kind, and its number among those of that kind. The teacher's own come last."""
    counts: Counter[str] = Counter()
    for each in (agenda, *map(interlude_agenda, Interludes(room).all())):
        for step, question in each.questions():
            counts[step.kind] += 1
            yield step.kind, counts[step.kind], question, each.poll(room, step), each


def _columns(room: Room, agenda: Agenda) -> Iterator[Column]:
    nouns = text_file("room")["report"]["nouns"]
    for kind, number, question, poll, source in asked_in(room, agenda):
        yield Column(nouns[kind], number, question, poll, source)
