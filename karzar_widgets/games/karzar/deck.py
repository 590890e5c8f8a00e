"""A deck, and our stand-in for the box's: the description of the game gives no powers or helper counts."""

import csv
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, cached_property
from operator import add
from pathlib import Path
from typing import NamedTuple, Self

from karzar_widgets.games.karzar.cards import CHAMPIONS, PRIORITY, Helper, HelperKind, Hero, Side
from karzar_widgets.games.refusal import Refusal

TWO_PLAYERS = 2
# The two-player game has its own heroes and no helpers.
PLAYER_COUNTS = range(TWO_PLAYERS, 9)
COPIES_OF_A_HELPER = 3
MOST_HEROES = 200
MOST_COPIES = 20
# As a hero's `name`.
CHAMPION_SIDES = {word.title(): side for side, word in CHAMPIONS.items()}
# With `roster.csv`, the deck that every seed and link was dealt from. A new card must not be added here.
BASE_HELPERS = (
    (Helper(HelperKind.MOBED, 0, stars=1), 1),
    (Helper(HelperKind.MOBED, 0, stars=2), 1),
    (Helper(HelperKind.MOBED, 0, stars=3), 1),
    (Helper(HelperKind.AKVAN, 0), COPIES_OF_A_HELPER),
    (Helper(HelperKind.WITCH, 0), COPIES_OF_A_HELPER),
    (Helper(HelperKind.DRAGON, 0), COPIES_OF_A_HELPER),
    (Helper(HelperKind.ZAL, 0), COPIES_OF_A_HELPER),
    (Helper(HelperKind.RAMESHGAR, 0), COPIES_OF_A_HELPER),
    (Helper(HelperKind.SIMORGH, 0), COPIES_OF_A_HELPER),
    (Helper(HelperKind.BAZUR, 0), COPIES_OF_A_HELPER),
)


class DeckEntry(NamedTuple):
    """A card, whose id means nothing yet, and its copies at each of `PLAYER_COUNTS`. A hero has 0 or 1."""

    card: Hero | Helper
    copies: tuple[int, ...]

    def at(self, players: int) -> int:
        return self.copies[players - TWO_PLAYERS]

    def with_copies(self, players: int, copies: int) -> "DeckEntry":
        return self._replace(copies=tuple(copies if n == players else self.at(n) for n in PLAYER_COUNTS))


class Cards(NamedTuple):
    """What one game is dealt from."""

    heroes: tuple[Hero, ...]
    helpers: tuple[Helper, ...]

    @property
    def top_power(self) -> int:
        return max(hero.power for hero in self.heroes)


def make_hero(side: Side, name: str, power: int) -> Hero:
    """Rostam and Sohrab are known by their names."""
    hero = Hero(power, name in CHAMPION_SIDES, side, 0, name)
    if CHAMPION_SIDES.get(name, side) is not side:
        raise Refusal("deck_champion_side", hero=hero)
    return hero


@dataclass(frozen=True)
class Deck:
    """Made by `of`. Whether a game can be dealt from it is for that game's `check_deck` to say."""

    entries: tuple[DeckEntry, ...]

    @classmethod
    def of(cls, entries: Iterable[DeckEntry]) -> Self:
        """The same cards in any order are the same deck, and so a seed deals them alike."""
        heroes: list[tuple[Hero, tuple[int, ...]]] = []
        helpers: dict[Helper, tuple[int, ...]] = {}
        for card, copies in entries:
            if isinstance(card, Hero):
                heroes.append((card, copies))
            elif any(copies):
                helpers[card] = tuple(map(add, copies, helpers[card])) if card in helpers else copies
        if len(heroes) > MOST_HEROES:
            raise Refusal("deck_too_many_heroes", most=MOST_HEROES)
        for card, copies in helpers.items():
            if max(copies) > MOST_COPIES:
                raise Refusal("deck_too_many_copies", card=card, most=MOST_COPIES)
        champions = [hero for hero, _ in heroes if hero.champion]
        for hero in champions:
            if Counter(each.side for each in champions)[hero.side] > 1:
                raise Refusal("deck_champion_twice", hero=hero)
        heroes.sort(key=lambda each: (each[0].side, -each[0].power, -each[0].champion, -each[1][0], each))
        kinds = list(PRIORITY)
        by_kind = sorted(helpers.items(), key=lambda each: (kinds.index(each[0].kind), each[0].stars))
        return cls((*map(DeckEntry._make, heroes), *map(DeckEntry._make, by_kind)))

    def cards(self, players: int) -> Cards:
        return self._cards[players]

    @cached_property
    def heroes(self) -> tuple[Hero, ...]:
        """Whatever the number of players."""
        listed = (card for card, _ in self.entries if isinstance(card, Hero))
        return tuple(hero._replace(id=id) for id, hero in enumerate(listed))

    @cached_property
    def helpers(self) -> tuple[Helper, ...]:
        """The most that any number of players uses."""
        return _numbered((card, max(copies)) for card, copies in self.entries)

    @property
    def two_player(self) -> tuple[Hero, ...]:
        return self.cards(TWO_PLAYERS).heroes

    @property
    def missing_champions(self) -> list[Hero]:
        """A game can do without them, but a misspelt name should not lose the duel unnoticed."""
        present = {hero.name for hero in self.heroes}
        return [hero for hero in stand_in_deck().heroes if hero.champion and hero.name not in present]

    @cached_property
    def _cards(self) -> dict[int, Cards]:
        return {
            players: Cards(
                tuple(
                    hero for hero, entry in zip(self.heroes, self.entries, strict=False) if entry.at(players)
                ),
                _numbered((entry.card, entry.at(players)) for entry in self.entries),
            )
            for players in PLAYER_COUNTS
        }


def _numbered(counted: Iterable[tuple[Hero | Helper, int]]) -> tuple[Helper, ...]:
    helpers = (card for card, copies in counted if isinstance(card, Helper) for _ in range(copies))
    return tuple(card._replace(id=id) for id, card in enumerate(helpers))


def everywhere(copies: int, two_player: int = 0) -> tuple[int, ...]:
    return (two_player, *[copies] * (len(PLAYER_COUNTS) - 1))


def stand_in_helpers() -> list[DeckEntry]:
    return [DeckEntry(card, everywhere(copies)) for card, copies in BASE_HELPERS]


@cache
def stand_in_deck() -> Deck:
    with Path(__file__).with_name("roster.csv").open(encoding="utf-8", newline="") as file:
        heroes = [
            DeckEntry(
                make_hero(Side(row["side"]), row["name"], int(row["power"])),
                everywhere(1, two_player=int(row["two_player"] == "yes")),
            )
            for row in csv.DictReader(file)
        ]
    return Deck.of([*heroes, *stand_in_helpers()])


def cards_of(deck: Deck | None, players: int) -> Cards:
    """`None` stands for our deck, here and wherever a deck is passed."""
    return (deck or stand_in_deck()).cards(players)


def unless_ours(deck: Deck) -> Deck | None:
    """A copy of our numbers is still a stand-in."""
    return None if deck == stand_in_deck() else deck
