"""All that fixes a demonstration game, and its keys in a link."""

from collections.abc import Mapping
from typing import NamedTuple, Self

from karzar_widgets.bots.demo import showcase
from karzar_widgets.games.catalog import find_game
from karzar_widgets.games.checks import whole_number
from karzar_widgets.games.karzar.deck import Deck
from karzar_widgets.games.switches import Reading, Rulings, changed, settle
from karzar_widgets.logs.deck_file import fingerprint

USUAL_PLAYERS = 5
LARGEST_SEED = 2**64 - 1
# A fresh seed is short enough to read out.
NEW_SEEDS = 1_000_000


def read_reading(text: str) -> Reading:
    if text in ("none", "null"):
        return None
    return int(text) if text.isdecimal() and len(text) < 30 else text


def write_reading(reading: Reading) -> str:
    return "none" if reading is None else str(reading)


class Deal(NamedTuple):
    game: str
    players: int
    seed: int
    # Only those that differ from the defaults.
    rulings: tuple[tuple[str, Reading], ...]
    # Whose view is shown, from 1; None sees everything.
    seat: int | None
    # None for ours. Naro does not use it, but keeps it for a change back to Karzar.
    deck: Deck | None = None

    @classmethod
    def checked(
        cls,
        game: object,
        players: object = None,
        seed: object = None,
        rulings: Rulings | None = None,
        seat: object = None,
        deck: Deck | None = None,
    ) -> Self:
        rules = find_game(game)
        counts = rules.player_counts
        count = min(USUAL_PLAYERS, counts[-1]) if players is None else rules.checked_players(players)
        rules.checked_deck(deck, count)
        return cls(
            rules.game,
            count,
            showcase(rules.game, count) if seed is None else whole_number("seed", seed, 0, LARGEST_SEED),
            tuple(
                changed(rules.switches, settle(rules.switches, {} if rulings is None else rulings)).items()
            ),
            None if seat is None else whole_number("seat", seat, 1, count),
            deck,
        )

    @classmethod
    def from_link(cls, game: str, keys: Mapping[str, str]) -> Self:
        own = ("players", "seed", "seat")
        rulings = {name: read_reading(text) for name, text in keys.items() if name not in own}
        return cls.checked(game, keys.get("players"), keys.get("seed"), rulings, keys.get("seat"))

    def link_keys(self) -> dict[str, object]:
        rulings = {name: write_reading(reading) for name, reading in self.rulings}
        optional = {"seat": self.seat, "deck": self.dealt_from and fingerprint(self.dealt_from)}
        given = {key: value for key, value in optional.items() if value}
        return {"players": self.players, "seed": self.seed, **rulings, **given}

    @property
    def dealt_from(self) -> Deck | None:
        return self.deck if find_game(self.game).takes_deck else None

    def with_players(self, players: object, game: str | None = None) -> "Deal":
        """A showcase stays a showcase, and a seat that has left gives way to the view of all."""
        is_showcase = self.seed == showcase(self.game, self.players)
        rulings = dict(self.rulings) if game in (None, self.game) else {}
        deal = Deal.checked(
            game or self.game, players, None if is_showcase else self.seed, rulings, deck=self.deck
        )
        return deal._replace(seat=self.seat if self.seat and self.seat <= deal.players else None)

    def with_game(self, game: object) -> "Deal":
        rules = find_game(game)
        return self.with_players(self.players if self.players in rules.player_counts else None, rules.game)

    def with_rulings(self, rulings: Rulings) -> "Deal":
        return Deal.checked(self.game, self.players, self.seed, rulings, self.seat, self.deck)

    def with_seed(self, seed: object) -> "Deal":
        return Deal.checked(self.game, self.players, seed, dict(self.rulings), self.seat, self.deck)

    def with_seat(self, seat: object) -> "Deal":
        return Deal.checked(self.game, self.players, self.seed, dict(self.rulings), seat, self.deck)

    def with_deck(self, deck: Deck | None) -> "Deal":
        return Deal.checked(self.game, self.players, self.seed, dict(self.rulings), self.seat, deck)
