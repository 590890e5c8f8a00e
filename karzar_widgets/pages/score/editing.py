"""Which form is open, and what has been typed into it."""

from dataclasses import dataclass, field
from urllib.parse import urlencode

from karzar_widgets.games.refusal import Refusal
from karzar_widgets.kits.form import Form
from karzar_widgets.kits.tally import Tally
from karzar_widgets.pages.score.setup_form import SetupForm
from karzar_widgets.persian.typed import whole_number

LINK_VERSION = "1"


@dataclass
class FormDraft:
    # "names", "next", "count", an entry's number from 1, or that after "new" for one to go before it.
    target: str
    # The sheet's mark when the form was opened.
    mark: str = ""
    typed: dict[str, str] = field(default_factory=dict)

    def query(self, room: int) -> str:
        """For the link that reopens it. Fields that would make the link too long to open are left out."""
        head = {"v": LINK_VERSION, "edit": self.target} | ({"mark": self.mark} if self.mark else {})
        whole = urlencode(head | self.typed)
        return whole if len(whole) <= room else urlencode(head)

    def form(self, tally: Tally | None) -> Form:
        """Built anew for each use, since another tab may have changed the sheet under it."""
        # A log without sides or names does not say how many play, so that is asked first.
        if tally is None or self.target == "names" or not tally.names:
            return SetupForm(tally, self.typed)
        last = len(tally.entries)
        number = self.target.removeprefix("new")
        inserts = number != self.target
        at = min(entry_at(number, tally.size, otherwise=last), last)
        if at > tally.counted:
            raise Refusal("score_mend_first", title=tally.title(tally.counted))
        if tally.count_form and (
            self.target == "count" or (self.target != "next" and not inserts and tally.is_count(at))
        ):
            return tally.count_form(tally, at, self.typed)
        return tally.entry_form(tally, at, self.typed, inserts)


def entry_at(number: str, size: int, otherwise: int = -1) -> int:
    """The place of the entry that a link or a tap numbers from 1."""
    found = whole_number(number)
    return found - 1 if found and 0 < found <= size else otherwise
