"""Takes a Naro position through its resolver.

Unlike a table log, a position may begin in mid-game, and may leave the picks to us.
"""

from collections.abc import Mapping, Sequence
from itertools import count
from typing import Any

from karzar_widgets.games.catalog import GAMES
from karzar_widgets.games.naro.box import PAINTINGS, BoxResolver
from karzar_widgets.games.naro.cards import Kind, Loot
from karzar_widgets.games.naro.events import Died, Wounded
from karzar_widgets.games.naro.rules import LOOT_A_ROUND
from karzar_widgets.games.naro.sheriff import SheriffResolver
from karzar_widgets.games.refusal import Refusal, inside
from karzar_widgets.games.switches import settle
from karzar_widgets.games.trace import Trace, Untraced
from karzar_widgets.kits.naro.dict_editor import Position, without_empty
from karzar_widgets.logs.naro_rounds import (
    LOOT_WORDS,
    MONEY_WORDS,
    shoot_out,
    take_highest,
    take_written,
)
from karzar_widgets.logs.notation import look_up

SHERIFF, BOX = "naro-sheriff", "naro-box"
# A round's keys for the cards turned up, and for those who get out of the way.
PILE = {SHERIFF: "money", BOX: "loot"}
HIDING = {SHERIFF: "flee", BOX: "duck"}
FACES = {SHERIFF: MONEY_WORDS, BOX: LOOT_WORDS}
# Holds the place of a card that the referee has not been told. Worth nothing, it cannot end a game.
UNTOLD_CARD = Loot(Kind.BILL)
DRAFT_FACES = {game: faces | {UNTOLD_CARD.written: UNTOLD_CARD} for game, faces in FACES.items()}


def is_untold(card: Loot) -> bool:
    return card.written == UNTOLD_CARD.written


class Replay:
    """The rounds are played up to the first thing that cannot happen."""

    def __init__(self, position: Position) -> None:
        self.position = position
        self.game: str = position["game"]
        self.boss: int | None = position["boss"] - 1 if "boss" in position else None
        self.ids = count()
        self.trace = Trace()
        self.table = self._new_table(self.trace)
        # Each round's picks, chosen or ours.
        self.picks: list[list[tuple[int, Loot]]] = []
        # Whose pick is the first not chosen, and what they may take.
        self.offer: tuple[int, tuple[Loot, ...]] | None = None
        self.refusal: Refusal | None = None
        self.rounds_left = len(position["rounds"])
        self._note_opening()
        try:
            with inside("start"):
                self._begin(position.get("start", {}))
            for number, entry in enumerate(position["rounds"]):
                self._note_opening()
                with inside("rounds", number):
                    self._play(entry)
                self.rounds_left -= 1
        except Refusal as refusal:
            self.refusal = refusal

    def verdict(self) -> tuple[dict[str, Any] | None, dict[str, Any]]:
        """Its table log, unless it begins in mid-game, and its result."""
        named = without_empty({"game": self.game, "names": self.position.get("names")})
        result = named | self.table.result()
        if "start" in self.position:
            return None, result
        rounds = [
            entry | without_empty({"picks": [card.written for _, card in picks]})
            for entry, picks in zip(self.position["rounds"], self.picks, strict=True)
        ]
        return self.position | {"rounds": rounds}, result

    @property
    def wounded(self) -> list[int]:
        return self._seats_of(Wounded)

    @property
    def killed(self) -> list[int]:
        return self._seats_of(Died)

    def _seats_of(self, kind: type[Wounded | Died]) -> list[int]:
        """In the last round only."""
        steps = (
            []
            if self.refusal
            else [step for step in self.trace.steps if step.view.round > self.opening.round]
        )
        return sorted(event.seat for event, _ in steps if isinstance(event, kind))

    def _new_table(self, trace: Trace) -> SheriffResolver | BoxResolver:
        if self.game == BOX:
            return BoxResolver(self.position["players"], trace)
        rulings = settle(GAMES[SHERIFF].switches, self.position.get("rulings", {}))
        return SheriffResolver(self.position["players"], rulings, trace)

    def _note_opening(self) -> None:
        """The table before the latest round, and how many cards that round turns up."""
        self.opening = self.table.view()
        self.due = self.table.due()

    def _begin(self, start: Mapping[str, Any]) -> None:
        if not start:
            return
        try:
            self._arrange(self.table, start)
        finally:
            self._note_opening()
        # The engine says whether the round before this one would have been the last.
        before = self._new_table(Untraced())
        self._arrange(before, start)
        self._end_round(before, boss=None)
        if before.finished:
            raise Refusal("lab_already_over")
        if not self.table.players[self.table.chief].alive:
            raise Refusal("lab_dead_chief", "chief", seat=self.table.chief, is_box=self.game == BOX)

    def _arrange(self, table: SheriffResolver | BoxResolver, start: Mapping[str, Any]) -> None:
        table.chief = start.get("chief", 1) - 1
        for player, wounds in zip(table.players, start.get("wounds", ()), strict=False):
            player.wounds, player.alive = wounds, wounds < table.deadly_wounds
        left = self._cards("left", start.get("left", ()))
        with inside("held"):
            held = [self._cards(seat, cards) for seat, cards in enumerate(start.get("held", ()))]
        if isinstance(table, BoxResolver):
            table.round = start.get("round", 1) - 1
            table.deck -= table.round * LOOT_A_ROUND
            table.paintings_seen = sum(card.kind is Kind.PAINTING for pile in (left, *held) for card in pile)
            if table.paintings_seen > PAINTINGS:
                raise Refusal("too_many_paintings", "held", most=PAINTINGS)
        else:
            table.deck, table.anyone_picks = start.get("deck", table.deck), True
        table.centre = left
        for player, cards in zip(table.players, held, strict=False):
            player.loot = cards

    def _cards(self, key: str | int, written: Sequence[object]) -> list[Loot]:
        cards = []
        for place, card in enumerate(written):
            with inside(key, place):
                cards.append(look_up(card, FACES[self.game])._replace(id=next(self.ids)))
        return cards

    def _play(self, entry: Mapping[str, Any]) -> None:
        table = self.table
        shoot_out(table, entry, self.ids, UNTOLD_CARD)
        self.picks.append([])
        self.picks[-1] += take_written(table, entry.get("picks", ()))
        self.offer = (table.pickers[0], tuple(table.centre)) if table.pickers else None
        self.picks[-1] += take_highest(table)
        self._end_round(table, self.boss)

    def _end_round(self, table: SheriffResolver | BoxResolver, boss: int | None) -> None:
        if isinstance(table, BoxResolver):
            table.end_round()
            return
        table.end_round(boss)
        if (
            table.finished
            and boss is not None
            and not table.players[boss].alive
            and boss not in table.killers
        ):
            raise Refusal("lab_killer_unknown", seat=boss)
