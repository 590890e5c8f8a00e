"""A position of Karzar, and its replay."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import count
from typing import Any, NamedTuple, Self

from karzar_widgets.games.karzar import events
from karzar_widgets.games.karzar.cards import SIDES, Hero, PlayedHelper, Side
from karzar_widgets.games.karzar.resolver import KarzarResolver
from karzar_widgets.games.karzar.rules import BATTLES, SWITCHES, KarzarRule
from karzar_widgets.games.karzar.view import Arch, KarzarView
from karzar_widgets.games.position import Gap, Position, Replay, present
from karzar_widgets.games.refusal import Refusal, inside
from karzar_widgets.games.trace import Trace

# The rules under which Zal or Rameshgar looks for a lead in earlier battles.
REACHING = (KarzarRule.REACH, KarzarRule.ZAL, KarzarRule.RAMESHGAR)


class BattleCards(NamedTuple):
    """With no card at all, the battle has not been told, and is fought empty."""

    heroes: tuple[Hero, ...] = ()
    helpers: tuple[PlayedHelper, ...] = ()

    @property
    def is_told(self) -> bool:
        return bool(self.heroes or self.helpers)

    def numbered(self, ids: Iterator[int]) -> "BattleCards":
        heroes = tuple(hero._replace(id=next(ids)) for hero in self.heroes)
        plays = tuple(
            PlayedHelper(card._replace(id=next(ids)), companion and companion._replace(id=next(ids)), owner)
            for card, companion, owner in self.helpers
        )
        return BattleCards(heroes, plays)

    def record(self) -> dict[str, list[str]]:
        return {"heroes": list(map(str, self.heroes))} | present(helpers=list(map(str, self.helpers)))


class KarzarCards(NamedTuple):
    battles: tuple[BattleCards, ...] = ()
    # Each seat's king; empty until they are told.
    sides: tuple[Side, ...] = ()
    # In place of the battles: how many Iran won, and how many Turan, or None if a log left that out.
    won: tuple[int | None, int | None] | None = None

    def record(self) -> dict[str, Any]:
        sides = present(sides=[side.value for side in self.sides])
        if self.won:
            counts = zip(SIDES, self.won, strict=True)
            return sides | {"won": {side.value: won for side, won in counts if won is not None}}
        return sides | {"battles": [battle.record() for battle in self.battles]}


@dataclass(frozen=True, kw_only=True)
class KarzarPosition(Position):
    game = "karzar"
    switches = SWITCHES

    karzars: tuple[KarzarCards, ...] = ()
    # The row of battles as the first karzar finds it, if a dealt game has laid heroes there.
    start: tuple[Arch, ...] = ()

    @property
    def seats(self) -> int | None:
        return next((len(karzar.sides) for karzar in self.karzars if karzar.sides), None)

    @property
    def battles(self) -> tuple[BattleCards, ...]:
        """Those of the last karzar."""
        return self.karzars[-1].battles if self.karzars else ()

    def with_battles(self, battles: tuple[BattleCards, ...]) -> Self:
        *earlier, last = self.karzars or (KarzarCards(),)
        return replace(self, karzars=(*earlier, last._replace(battles=battles)))

    def replay(self, trace: Trace | None = None, strict: bool = False) -> "KarzarReplay":
        return KarzarReplay(self, trace, strict)

    def _record(self) -> dict[str, Any]:
        return {"karzars": [karzar.record() for karzar in self.karzars]}


class KarzarReplay(Replay[KarzarPosition]):
    resolver: KarzarResolver

    def _open(self) -> None:
        self.resolver = KarzarResolver(self.position.settled, self.trace)
        ids = count()
        # Each karzar's cards, with the ids that they have in the steps.
        self.cards = [[battle.numbered(ids) for battle in each.battles] for each in self.position.karzars]

    def _play(self) -> None:
        for number, karzar in enumerate(self.position.karzars):
            with inside("karzars", number):
                self.resolver.begin_karzar(() if number else self.position.start)
                won = _checked(karzar.won) if karzar.won else self._fight(self.cards[number])
                if not karzar.sides:
                    self.missing.append(Gap("sides", number))
                elif won:
                    self.resolver.score(karzar.sides, won)

    def _fight(self, battles: list[BattleCards]) -> dict[Side, int] | None:
        """Returns the battles that each side won, once the karzar is complete."""
        if len(battles) > BATTLES:
            raise Refusal("too_many_battles", "battles", BATTLES, given=len(battles), most=BATTLES)
        for index, battle in enumerate(battles):
            with inside("battles", index):
                self.resolver.fight(index, *battle)
        told = [index for index, battle in enumerate(battles) if battle.is_told]
        if len(self.resolver.fields) == len(self.cards):
            self.missing += [Gap("battle", index) for index in range(BATTLES) if index not in told]
        return self.resolver.field.won() if len(battles) == BATTLES else None

    @property
    def view(self) -> KarzarView:
        """The row of battles where the replay stopped."""
        return self.resolver.view()._replace(battle=None)

    def reaching(self, battle: int) -> events.HelperStep | None:
        """The step in which Zal or Rameshgar turned from this battle of the last karzar to earlier ones."""
        for event, view in self.steps:
            is_here = view.karzar == len(self.cards) - 1 and view.battle and view.battle.place == battle
            if is_here and isinstance(event, events.HelperStep) and event.rule in REACHING:
                return event
        return None

    def wanted(self, battle: int) -> int | None:
        """The nearest battle that they searched on the way, and that has not been told."""
        if self.refusal or not (event := self.reaching(battle)):
            return None
        furthest = event.battle if isinstance(event, events.ReachedBack) else 0
        searched = (index for index in self.resolver.field.within_reach(battle) if index >= furthest)
        return next((index for index in searched if Gap("battle", index) in self.missing), None)


def _checked(counts: tuple[int | None, int | None]) -> dict[Side, int]:
    won = {side: battles or 0 for side, battles in zip(SIDES, counts, strict=True)}
    for side, battles in won.items():
        if battles < 0:
            raise Refusal("negative", "won", side.value, given=battles)
    if (total := sum(won.values())) > BATTLES + 1:
        raise Refusal("too_many_won", "won", given=total, most=BATTLES + 1)
    return won
