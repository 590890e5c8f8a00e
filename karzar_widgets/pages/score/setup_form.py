"""The head of a sheet: its game, its players and the table's switches."""

from karzar_widgets.games.catalog import GAMES
from karzar_widgets.games.refusal import Refusal
from karzar_widgets.games.switches import Reading, Switch, changed, settle
from karzar_widgets.kits.form import Form
from karzar_widgets.kits.tally import Log, Tally, scored_games, tally_of, tally_type, without
from karzar_widgets.persian.names import seat_names
from karzar_widgets.persian.numbers import number
from karzar_widgets.persian.typed import whole_number, word

MOST_SEATS = max(game.player_counts[-1] for game in GAMES.values())
SWITCHES = [switch for game in GAMES.values() for switch in game.switches]
USUAL_PLAYERS = 4
HEAD = ("names", "rulings", "players")


def blank_log(game: str, players: int, names: list[str] | None = None, rulings: object = None) -> Log:
    return tally_type(game).blank_log(game, players, names, rulings)


class SetupForm(Form):
    kind = "setup"
    title = "نام‌ها و قانون‌ها"

    def __init__(self, tally: Tally | None, typed: dict[str, str]) -> None:
        self.games = scored_games()
        self.is_new = tally is None
        super().__init__(tally or tally_of(blank_log(self.games[0], USUAL_PLAYERS)), 0, typed)

    def _defaults(self) -> dict[str, str]:
        tally = self.tally
        unnamed = seat_names(tally.game, len(tally.names))
        names = ["" if name in unnamed else name for name in tally.log.get("names", ())] + [""] * MOST_SEATS
        fields = {"game": tally.game, "players": str(len(tally.names) or USUAL_PLAYERS)}
        for switch in SWITCHES:
            reading = tally.rulings.get(switch.name, switch.readings[0])
            is_amount = switch.any_amount and isinstance(reading, int)
            fields[switch.name] = number(int(reading or 0)) if is_amount else str(reading).lower()
        return fields | {f"name{seat}": names[seat] for seat in range(MOST_SEATS)}

    @property
    def game(self) -> str:
        return self["game"] if self.is_new and self["game"] in self.games else self.tally.game

    @property
    def player_counts(self) -> list[int]:
        """The first entry fixes the number."""
        tally = self.tally
        return [len(tally.names)] if tally.size and tally.names else list(GAMES[self.game].player_counts)

    @property
    def players(self) -> int:
        counts = self.player_counts
        return min(max(whole_number(self["players"]) or 0, counts[0]), counts[-1])

    @property
    def names(self) -> list[str]:
        return list(seat_names(self.game, self.players))

    @property
    def switches(self) -> tuple[Switch, ...]:
        return GAMES[self.game].switches

    @property
    def shows_switches(self) -> bool:
        return tally_type(self.game).switches_matter(self.tally.entries)

    def _reading(self, switch: Switch) -> Reading:
        known = {str(reading).lower(): reading for reading in switch.readings}
        if switch.any_amount and self[switch.name] not in known:
            return self.amount(switch.name, "خط پایان")
        return known.get(self[switch.name], self[switch.name])

    def _names(self) -> list[str] | None:
        typed = [self[f"name{seat}"].strip() for seat in range(self.players)]
        words = [word(name) for name in typed]
        for seat, name in enumerate(typed):
            if words[seat] and words.count(words[seat]) > 1 and f"name{seat}" in self.typed:
                raise Refusal("name_twice", given=name)
        return [name or plain for name, plain in zip(typed, self.names, strict=True)] if any(typed) else None

    def _written(self) -> Log:
        chosen = settle(self.switches, {switch.name: self._reading(switch) for switch in self.switches})
        head = blank_log(self.game, self.players, self._names(), changed(self.switches, chosen))
        if self.is_new:
            return head
        return head | without(self.tally.log, *HEAD)

    def outcome(self) -> Tally:
        return tally_of(self._written())
