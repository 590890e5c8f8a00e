"""The teacher's page. It is for the whole class to see, so it too holds back what is not yet revealed."""

import math
import time
from fractions import Fraction
from statistics import median

from markupsafe import Markup

from karzar_widgets.charts import rooms as charts
from karzar_widgets.charts.lessons import Plot
from karzar_widgets.charts.qr import qr_svg
from karzar_widgets.content.wording import text_file
from karzar_widgets.odds.duel import Role, equilibrium_chance
from karzar_widgets.pages.files import data_link
from karzar_widgets.pages.page import Link
from karzar_widgets.pages.room.address import join_address
from karzar_widgets.pages.room.agenda import MATCH
from karzar_widgets.pages.room.live import LivePage
from karzar_widgets.pages.room.results import results_csv
from karzar_widgets.persian.fractions import decimal, percent
from karzar_widgets.rooms import room as rooms
from karzar_widgets.rooms.pairs import Pair, Rate, rate
from karzar_widgets.rooms.poll import MOST_ASKINGS
from karzar_widgets.rooms.pool import MOST_TRIALS, Pooled

DIALOGS = ("join", "menu", "delete")


class Projector(LivePage):
    template = "room/projector.html"
    is_projector = True
    most_members, most_trials, most_askings = rooms.MOST_MEMBERS, MOST_TRIALS, MOST_ASKINGS
    lifetime_hours = rooms.LIFETIME_HOURS

    def __init__(self, room: rooms.Room, key: str, link: Link) -> None:
        super().__init__(room, key, link)
        self.address = join_address(self.storage.address)
        # With only a loopback address, a second browser on this computer can still join.
        self.join_link = f"{self.address or self.storage.address}#/room/{room.code}"
        self.qr = Markup(qr_svg(self.join_link))

    @property
    def place(self) -> str:
        """A tap names the place that it leaves, so that a double tap reveals nothing by mistake."""
        return f"{self.at}.{self.state.asking}.{self.state.revealed:d}"

    def _is_stale(self, place: str) -> bool:
        self.refresh()
        return place != self.place

    @property
    def is_hidden(self) -> bool:
        return bool(self.question) and not self.state.revealed

    @property
    def reveals_next(self) -> bool:
        return self.is_hidden and self.agenda.reveals_at(self.at)

    def on_next(self, place: str) -> None:
        if self._is_stale(place):
            return
        if self.reveals_next:
            self.poll.reveal(self.key)
        else:
            self._go(self.at + 1)

    def on_back(self, place: str) -> None:
        if not self._is_stale(place):
            self._go(self.at - 1)

    def _go(self, at: int) -> None:
        if 0 <= at < len(self.agenda.steps):
            with self.room.driven_by(self.key):
                self.room.go_to(self.key, at)
                if self.agenda.steps[at] == MATCH and not self.room.status().pairing:
                    self.pairs.pair_off(self.key)

    def on_ask_again(self, place: str) -> None:
        if not self._is_stale(place) and self.question:
            self.poll.ask_again(self.key)

    def on_pair_off(self, pairing: str) -> None:
        if self.step == MATCH and pairing == str(self.room.status().pairing):
            self.pairs.pair_off(self.key)

    def on_hurry(self, _: str) -> None:
        if self.step == MATCH:
            self.pairs.hurry(self.key)

    def on_open(self, dialog: str) -> None:
        self.dialog = dialog if dialog in DIALOGS else ""

    def on_close(self, _: str) -> None:
        self.dialog = ""

    def on_delete(self, _: str) -> None:
        self.room.delete(self.key)

    @property
    def hours_left(self) -> int:
        return math.ceil((self.status.expires - time.time()) / 3600)

    def askings(self) -> list[list[str]]:
        return [list(self.poll.guesses(asking + 1).values()) for asking in range(self.state.asking)]

    def summary(self, askings: list[list[str]]) -> list[tuple[str, str]]:
        """For each asking, the middle guess, or else how many chose rightly."""
        assert self.question
        asked, words = self.question.asked, text_file("room")["guesses"]
        lines = []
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

    def pooled_plot(self, pooled: Pooled) -> Plot:
        lesson = self.agenda.lesson
        title = lesson.say(lesson.text["trial"]["estimate"], self.agenda.settings).striptags()
        words = text_file("room")["pooled"] | {"title": title}
        exact, write = lesson.exact(self.agenda.settings), percent if lesson.unit == "chance" else decimal
        return charts.pooled(words, list(pooled.by_member.values()), pooled.together, exact, write)

    def rates(self, pairs: list[Pair]) -> list[Rate]:
        """Before anyone has chosen, best play's is that of the first round."""
        opening = self.agenda.duel
        return [rate(pairs, role) or Rate(0, None, equilibrium_chance(opening, role)) for role in Role]

    def rates_plot(self, rates: list[Rate]) -> Plot:
        words = text_file("room")["rates"]
        _, seen, best = zip(*rates, strict=True)
        return charts.rates(words, [words[role] for role in Role], seen, best)

    def results_link(self) -> str:
        return data_link(results_csv(self.room, self.agenda), "text/csv")
