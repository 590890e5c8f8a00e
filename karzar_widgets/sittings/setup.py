"""What is settled before a game begins, and its keys in a link."""

import secrets
from collections.abc import Mapping
from itertools import zip_longest
from typing import NamedTuple, Self

from karzar_widgets.bots.catalog import BOTS, PLAYERS
from karzar_widgets.bots.own import OwnBot
from karzar_widgets.games.catalog import GAMES
from karzar_widgets.games.checks import whole_number
from karzar_widgets.games.karzar.deck import Deck
from karzar_widgets.games.match import Match
from karzar_widgets.games.refusal import Refusal
from karzar_widgets.games.switches import Reading, Rulings, settle
from karzar_widgets.logs.saved_game import HUMAN, LONGEST_NAME, SavedGame, read_names, read_seats
from karzar_widgets.persian.names import CAST, told_apart
from karzar_widgets.persian.typed import word
from karzar_widgets.stories.deal import LARGEST_SEED, Deal, read_reading, write_reading

# The first that was registered.
USUAL_GAME = next(iter(GAMES))


def bots_of(game: str) -> tuple[str, ...]:
    """Any game can be played at random; the other bots are offered only where they know the game."""
    return tuple(bot for bot in BOTS if bot == "random" or game in PLAYERS[bot])


def usual_bot(game: str) -> str:
    return "simple" if "simple" in bots_of(game) else "random"


def _checked_seats(seats: object, players: int) -> tuple[str, ...]:
    """In a notebook a seat may be the user's own function."""
    if not isinstance(seats, list | tuple):
        return read_seats(seats, players, BOTS)
    given = [OwnBot(seat) if callable(seat) else seat for seat in seats]
    named = read_seats(["random" if isinstance(each, OwnBot) else each for each in given], players, BOTS)
    return tuple(each if isinstance(each, OwnBot) else name for each, name in zip(given, named, strict=True))


class Setup(NamedTuple):
    game: str
    # Only those that differ from the defaults.
    rulings: Rulings
    seats: tuple[str, ...]
    # As typed, for every seat that any game has. An empty one gives way to the cast's.
    typed_names: tuple[str, ...] = ("",) * len(CAST)

    @classmethod
    def checked(
        cls,
        game: object = USUAL_GAME,
        players: object = None,
        seats: object = None,
        rulings: Rulings | None = None,
    ) -> Self:
        if players is None and isinstance(seats, list | tuple):
            players = len(seats)
        deal = Deal.checked(game, players, rulings=rulings)
        if seats is None:
            seats = (HUMAN, *[usual_bot(deal.game)] * (deal.players - 1))
        return cls(deal.game, dict(deal.rulings), _checked_seats(seats, deal.players))

    @classmethod
    def from_link(cls, keys: Mapping[str, str]) -> Self:
        if "seed" in keys:
            raise Refusal("seed_in_link")
        own = ("game", "players", "seats")
        rulings = {name: read_reading(text) for name, text in keys.items() if name not in own}
        seats = keys["seats"].split(",") if "seats" in keys else None
        return cls.checked(keys.get("game", USUAL_GAME), keys.get("players"), seats, rulings)

    @classmethod
    def like(cls, saved: SavedGame) -> "Setup":
        return cls.checked(saved.game, None, saved.seats, saved.rulings).with_names(saved.names)

    def link_keys(self) -> dict[str, str]:
        rulings = {name: write_reading(reading) for name, reading in self.rulings.items()}
        return {"game": self.game, "seats": ",".join(self.seats), **rulings}

    @property
    def rules(self) -> type[Match]:
        return GAMES[self.game]

    @property
    def readings(self) -> Rulings:
        return settle(self.rules.switches, self.rulings)

    @property
    def names(self) -> tuple[str, ...]:
        """An empty seat gets its own name in the cast, or a spare one if someone has typed that."""
        typed = [name.strip() for name in self.typed_names[: len(self.seats)]]
        taken = set(map(word, typed))
        spare = (name for name, own in zip_longest(CAST, typed) if own != "" and word(name) not in taken)
        return tuple(
            name or (next(spare) if word(usual) in taken else usual)
            for name, usual in zip(typed, CAST, strict=False)
        )

    def check_names(self) -> None:
        """The cover calls people by name, so of two with one name, one would open the other's hand."""
        for name, shown in zip(self.names, told_apart(self.names), strict=True):
            if name != shown:
                raise Refusal("name_twice", given=name)

    @property
    def bot(self) -> str | None:
        """The kind of bot in every bot's seat, if they are all alike."""
        bots = set(self.seats) - {HUMAN}
        return bots.pop() if len(bots) == 1 else None

    def dealt(self, seed: object = None, deck: Deck | None = None) -> SavedGame:
        number = secrets.randbits(64) if seed is None else whole_number("seed", seed, 0, LARGEST_SEED)
        deck = self.rules.checked_deck(deck, len(self.seats))
        return SavedGame(self.game, self.readings, number, self.seats, self.names, deck=deck)

    def with_game(self, game: str) -> "Setup":
        usual = Setup.checked(game)
        players = len(self.seats if len(self.seats) in usual.rules.player_counts else usual.seats)
        rulings = self.rulings if game == self.game else {}
        seats = tuple(each if each in (HUMAN, *bots_of(game)) else usual_bot(game) for each in self.seats)
        return self._replace(game=game, rulings=rulings, seats=seats).with_players(players)

    def with_players(self, players: object) -> "Setup":
        count = len(Setup.checked(self.game, players).seats)
        return self._replace(seats=(*self.seats, *[self.bot or usual_bot(self.game)] * count)[:count])

    def with_bots(self, bot: str) -> "Setup":
        return self._seated([HUMAN if player == HUMAN else bot for player in self.seats])

    def with_player(self, seat: int, player: str) -> "Setup":
        return self._seated([player if at == seat else other for at, other in enumerate(self.seats)])

    def with_ruling(self, name: str, reading: Reading) -> "Setup":
        deal = Deal.checked(self.game, rulings={**self.rulings, name: reading})
        return self._replace(rulings=dict(deal.rulings))

    def with_names(self, names: object) -> "Setup":
        checked = read_names(names, len(self.seats))
        return self._replace(typed_names=checked + self.typed_names[len(checked) :])

    def with_typed_name(self, seat: int, text: str) -> "Setup":
        name = "".join(char for char in text[:LONGEST_NAME] if char.isprintable() or char == "\u200c")
        return self._replace(typed_names=(*self.typed_names[:seat], name, *self.typed_names[seat + 1 :]))

    def _seated(self, seats: list[str]) -> "Setup":
        return self._replace(seats=_checked_seats(seats, len(seats)))
