"""The two-player game on the score sheet. An entry is a battle."""

from collections.abc import Iterator, Sequence

from karzar_widgets.games.karzar.cards import SIDES
from karzar_widgets.games.karzar_two.rules import turns_in
from karzar_widgets.games.trace import Step
from karzar_widgets.kits.form import Form, shown
from karzar_widgets.kits.tally import Log, Tally
from karzar_widgets.persian.names import NAMES
from karzar_widgets.persian.numbers import ordinal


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


class TwoTally(Tally):
    key, noun = "battles", NAMES["battle"]
    entry_form = TwoForm
    template = "kits/karzar_two/score.html"

    def _reasons_among(self, steps: Sequence[Step]) -> Iterator[tuple[int, Step]]:
        return ((len(step.view.battles) - 1, step) for step in steps)

    def face(self, seat: int) -> str:
        return SIDES[seat].value

    @property
    def winners(self) -> list[int]:
        return [seat for seat, side in enumerate(SIDES) if side == self.result["winner"]]

    @property
    def sources(self) -> dict[str, Sequence[int]]:
        return {}
