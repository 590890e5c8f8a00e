"""What every form of the sheet shares. Its fields are plain text, so that a link can hold them half typed."""

from abc import ABC, abstractmethod
from functools import cached_property
from typing import ClassVar

from karzar_widgets.content.problems import printable
from karzar_widgets.games.refusal import Refusal
from karzar_widgets.kits.tally import Log, Tally
from karzar_widgets.persian.numbers import digits
from karzar_widgets.persian.typed import whole_number
from karzar_widgets.ui.actions import action

LONGEST_TYPED = 24
LONGEST_LIST = 600
THOUSAND = 1000


class Form(ABC):
    # The macro that draws it, in its tally's template.
    kind: ClassVar[str]
    # The fields that hold cards, with commas between them.
    lists: ClassVar[tuple[str, ...]] = ()

    def __init__(self, tally: Tally, at: int, typed: dict[str, str], inserts: bool = False) -> None:
        """`at` is the place of its entry. `typed` holds the touched fields, and outlives the form.

        If it `inserts`, the entry that is there now moves down.
        """
        self.tally, self.at, self.typed = tally, at, typed
        self.entry: Log = tally.entries[at] if at < len(tally.entries) and not inserts else {}
        self._displaced = tally.entries[at : at + inserts]

    @abstractmethod
    def _defaults(self) -> dict[str, str]:
        """Every field, with its text before anyone types."""

    @abstractmethod
    def _written(self) -> Log:
        """The sheet's log with this form in it."""

    def _with(self, entry: Log) -> Log:
        return self.tally.with_entry(self.at, entry, *self._displaced)

    @cached_property
    def defaults(self) -> dict[str, str]:
        return self._defaults()

    @property
    def title(self) -> str:
        return f"{self.tally.noun} {digits(self.at + 1)}"

    @property
    def names(self) -> list[str]:
        return self.tally.names

    @property
    def next_stage(self) -> str:
        """A long form has a field `stage`, and is saved from the stage that has no next."""
        return ""

    @property
    def warning(self) -> str:
        """What is wrong so far, shown before anyone tries to save."""
        return ""

    def __getitem__(self, key: str) -> str:
        return self.typed.get(key, self.defaults[key])

    def __contains__(self, key: str) -> bool:
        return key in self.defaults

    @action(anytime=True)
    def set(self, key: str, text: str) -> None:
        if key in self:
            is_list = key.rstrip("0123456789") in self.lists
            self.typed[key] = printable(text[: LONGEST_LIST if is_list else LONGEST_TYPED])

    def cards(self, key: str) -> list[str]:
        return self[key].split(",") if self[key] else []

    @action
    def push(self, key: str, card: str) -> None:
        self.set(key, ",".join([*self.cards(key), card]))

    @action
    def pull(self, key: str, place: int) -> None:
        self.set(key, ",".join(card for at, card in enumerate(self.cards(key)) if at != place))

    @action
    def bump(self, key: str, by: int) -> None:
        self.set(key, digits(max(0, (whole_number(self[key]) or 0) + by)))

    def number(self, key: str, label: str, blank: int | None = None) -> int:
        if not self[key].strip():
            if blank is None:
                raise Refusal("score_blank", label=label)
            return blank
        if (found := whole_number(self[key])) is None:
            raise Refusal("score_not_a_number", label=label, given=self[key])
        return found

    def amount(self, key: str, label: str, blank: int | None = None) -> int:
        """People say «۱۲» for twelve thousand, and no card is worth less than one thousand."""
        amount = self.number(key, label, blank)
        return amount * THOUSAND if abs(amount) < THOUSAND else amount

    def seat(self, key: str) -> int | None:
        """A chosen seat, counted from 1."""
        seat = whole_number(self[key])
        return seat if seat and 0 < seat <= len(self.names) else None

    def outcome(self) -> Tally:
        """Later entries may turn out impossible, but this one may not."""
        tally = type(self.tally)(self._written())
        if tally.refusal and tally.counted <= self.at:
            raise tally.refusal
        return tally

    def preview(self) -> Tally | None:
        try:
            return self.outcome()
        except Refusal:
            return None


def shown(value: object) -> str:
    return "" if value is None else digits(value)
