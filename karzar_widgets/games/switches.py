"""The rulings that a table may change."""

from collections.abc import Mapping
from typing import NamedTuple

from karzar_widgets.games.refusal import Refusal

Reading = str | int | None
Rulings = Mapping[str, Reading]
LARGEST_AMOUNT = 10**9


class Switch(NamedTuple):
    name: str
    rule: str
    # The first is the default.
    readings: tuple[Reading, ...]
    any_amount: bool = False

    def allows(self, value: object) -> bool:
        if self.any_amount and type(value) is int:
            return 0 < value <= LARGEST_AMOUNT
        return any(type(value) is type(reading) and value == reading for reading in self.readings)


def settle(switches: tuple[Switch, ...], chosen: Rulings) -> dict[str, Reading]:
    """Checks the chosen readings and fills in the defaults."""
    if not isinstance(chosen, Mapping):
        raise Refusal("wrong_type", "rulings", given=chosen, wanted="object")
    settled = _defaults(switches)
    for name, value in chosen.items():
        if name not in settled:
            raise Refusal("unknown_switch", "rulings", name, given=name, known=list(settled))
        switch = next(switch for switch in switches if switch.name == name)
        if not switch.allows(value):
            code = "bad_amount" if switch.any_amount else "unknown_reading"
            raise Refusal(code, "rulings", name, given=value, known=switch.readings)
        settled[name] = value
    return settled


def changed(switches: tuple[Switch, ...], rulings: Rulings) -> dict[str, Reading]:
    """The readings that differ from the defaults."""
    defaults = _defaults(switches)
    return {name: value for name, value in rulings.items() if value != defaults[name]}


def _defaults(switches: tuple[Switch, ...]) -> dict[str, Reading]:
    return {switch.name: switch.readings[0] for switch in switches}
