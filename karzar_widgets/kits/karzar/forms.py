"""The forms for one karzar, and for one battle of the two-player game."""

from karzar_widgets.games.karzar.cards import SIDES
from karzar_widgets.games.karzar.rules import BATTLES
from karzar_widgets.games.karzar_two.rules import turns_in
from karzar_widgets.games.refusal import Refusal
from karzar_widgets.kits.form import Form, shown
from karzar_widgets.kits.tally import Log
from karzar_widgets.persian.names import NAMES
from karzar_widgets.persian.numbers import ordinal


class KarzarForm(Form):
    kind = "karzar"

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
        won = {side.value: self.number(side, f"شمار بردهای {NAMES[side]}") for side in SIDES}
        return self._with({"sides": sides, "won": won})


class TwoForm(Form):
    kind = "two"

    @property
    def turns(self) -> range:
        return range(turns_in(self.at))

    def _defaults(self) -> dict[str, str]:
        powers = {side: dict(enumerate(self.entry.get(side, ()))) for side in SIDES}
        return {f"{side}{turn}": shown(powers[side].get(turn)) for side in SIDES for turn in self.turns}

    def _written(self) -> Log:
        entry = {
            side.value: [
                self.number(f"{side}{turn}", f"قدرت کارت {ordinal(turn + 1)} {NAMES[side]}")
                for turn in self.turns
            ]
            for side in SIDES
        }
        return self._with(entry)
