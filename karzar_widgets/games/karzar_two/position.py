"""A position of two-player Karzar, and its replay."""

from dataclasses import dataclass
from itertools import count
from typing import Any

from karzar_widgets.games.karzar.cards import SIDES
from karzar_widgets.games.karzar_two.resolver import TwoResolver
from karzar_widgets.games.karzar_two.view import Clash
from karzar_widgets.games.position import Gap, Position, Replay
from karzar_widgets.games.refusal import Refusal, inside
from karzar_widgets.games.trace import Trace


@dataclass(frozen=True, kw_only=True)
class TwoPosition(Position):
    game = "karzar-two"

    # A battle in which a side lacks a card has not been told, and is passed over.
    battles: tuple[Clash, ...] = ()

    @property
    def seats(self) -> int:
        return len(SIDES)

    def replay(self, trace: Trace | None = None, strict: bool = False) -> "TwoReplay":
        return TwoReplay(self, trace, strict)

    def _record(self) -> dict[str, Any]:
        return {
            "battles": [
                {side.value: [hero.power for hero in battle.cards(side)] for side in SIDES}
                for battle in self.battles
            ]
        }


class TwoReplay(Replay[TwoPosition]):
    resolver: TwoResolver

    def _open(self) -> None:
        self.resolver = TwoResolver(self.trace)
        self._ids = count()

    def _play(self) -> None:
        for index, battle in enumerate(self.position.battles):
            with inside("battles", index):
                self._fight(index, battle)

    def _fight(self, index: int, battle: Clash) -> None:
        turns = self.resolver.begin_battle()
        sizes = {side: len(battle.cards(side)) for side in SIDES}
        for side, size in sizes.items():
            if size > turns or (size < turns and self.strict):
                raise Refusal("turn_count", side.value, given=size, expected=turns)
        if (told := min(sizes.values())) < turns:
            self.missing.append(Gap("battle", index, told))
            return
        heroes = [[hero._replace(id=next(self._ids)) for hero in battle.cards(side)] for side in SIDES]
        for iran, turan in zip(*heroes, strict=True):
            self.resolver.show(iran, turan)
        self.resolver.end_battle()
