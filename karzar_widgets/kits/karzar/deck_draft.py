"""The deck as the editor holds it: its rows keep their places while they are changed."""

from collections.abc import Mapping
from typing import NamedTuple, Self

from karzar_widgets.games.karzar.cards import Helper, Hero, Side
from karzar_widgets.games.karzar.dealer import KarzarDealer
from karzar_widgets.games.karzar.deck import Deck, DeckEntry, everywhere, make_hero, stand_in_helpers
from karzar_widgets.logs.deck_table import playable


class DeckDraft(NamedTuple):
    """A key outlives the removal of other rows, so that a late or double tap cannot hit the wrong card."""

    rows: Mapping[int, DeckEntry]
    deck: Deck
    next_key: int

    @classmethod
    def of(cls, deck: Deck, first_key: int = 0) -> Self:
        """Every usual helper has a row, even one that the deck lacks."""
        helpers = {card: DeckEntry(card, everywhere(0)) for card, _ in stand_in_helpers()}
        helpers |= {entry.card: entry for entry in deck.entries if isinstance(entry.card, Helper)}
        entries = [*deck.entries[: len(deck.heroes)], *helpers.values()]
        return cls(dict(enumerate(entries, first_key)), deck, first_key + len(entries))

    def heroes(self, side: Side) -> dict[int, DeckEntry]:
        return {
            k: row for k, row in self.rows.items() if isinstance(row.card, Hero) and row.card.side is side
        }

    def helpers(self) -> dict[int, DeckEntry]:
        return {key: row for key, row in self.rows.items() if isinstance(row.card, Helper)}

    def with_hero(self, key: int, name: str | None = None, power: int | None = None) -> "DeckDraft":
        card, copies = self.rows[key]
        if not isinstance(card, Hero):
            return self
        hero = make_hero(card.side, card.name if name is None else name, power or card.power)
        return self._with({**self.rows, key: DeckEntry(hero, copies)})

    def with_new_hero(self, side: Side) -> "DeckDraft":
        rows = {**self.rows, self.next_key: DeckEntry(make_hero(side, "", 1), everywhere(1))}
        return self._with(rows)._replace(next_key=self.next_key + 1)

    def without_hero(self, key: int) -> "DeckDraft":
        return self._with(
            {k: row for k, row in self.rows.items() if k != key or isinstance(row.card, Helper)}
        )

    def with_copies(self, key: int, players: int | None, copies: int) -> "DeckDraft":
        """For every number of players but two, if `players` is `None`."""
        row = self.rows[key]
        for count in KarzarDealer.player_counts if players is None else [players]:
            if isinstance(row.card, Hero):
                row = row.with_copies(count, min(copies, 1))
            elif count in KarzarDealer.player_counts:
                row = row.with_copies(count, copies)
        return self._with({**self.rows, key: row})

    def like(self, players: int, other: int) -> "DeckDraft":
        """With the cards of `other` players used for `players` too."""
        return self._with({key: row.with_copies(players, row.at(other)) for key, row in self.rows.items()})

    def _with(self, rows: Mapping[int, DeckEntry]) -> "DeckDraft":
        return self._replace(rows=rows, deck=playable(Deck.of(rows.values())))
