"""Karzar on the score sheet. An entry is a karzar: its sides, and its battles won or their cards."""

from collections.abc import Iterable, Iterator, Sequence

from karzar_widgets.games.karzar.cards import SIDES
from karzar_widgets.games.karzar.events import BonusGiven, KingsShown, SideScored
from karzar_widgets.games.karzar.rules import BATTLES
from karzar_widgets.games.refusal import Refusal
from karzar_widgets.games.scores import GameEnded, Standings
from karzar_widgets.games.trace import Event, Step
from karzar_widgets.kits.form import Form, shown
from karzar_widgets.kits.tally import Log, Tally, without
from karzar_widgets.persian.names import NAMES, seat_names

SCORING = (KingsShown, SideScored, BonusGiven, Standings, GameEnded)


class KarzarForm(Form):
    kind = "karzar"
    tally: "KarzarTally"

    @property
    def battles(self) -> list[str | None]:
        return self.tally.battles(self.at) if self.entry else []

    @property
    def _has_whole_karzar(self) -> bool:
        """At the referee people tap in only the battles that they dispute, and the rest stay empty."""
        is_meant = "sides" in self.entry or all(battle["heroes"] for battle in self.entry.get("battles", ()))
        return is_meant and len(self.battles) >= BATTLES

    def _defaults(self) -> dict[str, str]:
        sides = [*self.entry.get("sides", ()), *[""] * len(self.names)]
        fields = {f"side{seat}": str(sides[seat]) for seat in range(len(self.names))}
        for side in SIDES:
            fought = self.battles.count(side) if self._has_whole_karzar else None
            fields[side.value] = shown(self.entry["won"].get(side, 0) if "won" in self.entry else fought)
        return fields

    @property
    def keeps_cards(self) -> bool:
        """Cards from the referee stay, unless the battles won are typed over."""
        return self._has_whole_karzar and all(self[side] == self.defaults[side] for side in SIDES)

    def _written(self) -> Log:
        sides = [self[f"side{seat}"] for seat in range(len(self.names))]
        for seat, side in enumerate(sides):
            if side not in SIDES:
                raise Refusal("score_no_side", seat=seat)
        if self.keeps_cards:
            return self._with({"sides": sides, "battles": self.entry["battles"]})
        won = {side.value: self.number(side, f"تعداد بردهای {NAMES[side]}") for side in SIDES}
        return self._with({"sides": sides, "won": won})


class KarzarTally(Tally):
    key, noun = "karzars", NAMES["karzar"]
    entry_form = KarzarForm
    template = "kits/karzar/score.html"
    spends_table = True

    def _reasons_among(self, steps: Sequence[Step]) -> Iterator[tuple[int, Step]]:
        return ((step.view.karzar, step) for step in steps if isinstance(step.event, SCORING))

    def _marks_of(self, event: Event) -> dict[int, str]:
        if isinstance(event, KingsShown):
            return dict.fromkeys(event.iran, "iran") | dict.fromkeys(event.turan, "turan")
        return {}

    def battles(self, at: int) -> list[str | None]:
        """Who won each battle of a karzar that came with its cards."""
        return (self.result["karzars"][at]["battles"] or []) if at < self.counted else []

    @classmethod
    def blank_log(cls, game: str, players: int, names: list[str] | None, rulings: object) -> Log:
        """Until its first karzar, only the names say how many play."""
        return super().blank_log(game, players, names or list(seat_names(game, players)), rulings)

    @staticmethod
    def switches_matter(entries: Iterable[Log]) -> bool:
        """They change only battles that come with their cards."""
        return any("battles" in entry for entry in entries)

    @staticmethod
    def is_same(ours: Log, theirs: Log) -> bool:
        """The sheet may have added the sides."""
        return Tally.is_same(ours if "sides" in theirs else without(ours, "sides"), theirs)

    def is_continued_by(self, judged: Tally) -> bool:
        begun = self.entries[-1].get("battles", ()) if self.is_waiting else ()
        fuller = judged.entries[-1].get("battles", ())
        return begun != fuller and any(ours["heroes"] and ours in fuller for ours in begun)
