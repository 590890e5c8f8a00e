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
    by_name = {switch.name: switch for switch in switches}
    for name, value in chosen.items():
        switch = by_name.get(name)
        if switch is None:
            raise Refusal("unknown_switch", "rulings", name, given=name, known=list(by_name))
        if not switch.allows(value):
            code = "bad_amount" if switch.any_amount else "unknown_reading"
            raise Refusal(code, "rulings", name, given=value, known=switch.readings)
    return {switch.name: chosen.get(switch.name, switch.readings[0]) for switch in switches}


def changed(switches: tuple[Switch, ...], rulings: Rulings) -> dict[str, Reading]:
    """The readings that differ from the defaults."""
    defaults = settle(switches, {})
    return {name: value for name, value in rulings.items() if value != defaults[name]}
