"""A position of Naro, under either rule set, and its replay."""

from abc import abstractmethod
from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import count
from typing import Any, ClassVar, NamedTuple, Self

from karzar_widgets.games.naro.box import BoxResolver
from karzar_widgets.games.naro.cards import LOOT, MONEY, UNTOLD, Loot, LootKind
from karzar_widgets.games.naro.parts import Cards, FinalCount, Holding, RoundCards, Start
from karzar_widgets.games.naro.resolver import NaroResolver
from karzar_widgets.games.naro.rules import SHERIFF_SWITCHES
from karzar_widgets.games.naro.sheriff import SheriffResolver
from karzar_widgets.games.naro.view import NaroView
from karzar_widgets.games.position import Gap, Position, Replay, present, replaced
from karzar_widgets.games.refusal import Refusal, inside
from karzar_widgets.games.trace import Trace


@dataclass(frozen=True, kw_only=True)
class NaroPosition(Position):
    deck: ClassVar[Cards]
    # A table log's keys for the cards turned up, and for those who get out of the way.
    pile_key: ClassVar[str]
    hiding_key: ClassVar[str]
    # Whether the highest number is always the best card, so that picks may go without saying.
    picks_are_obvious: ClassVar[bool]

    players: int
    # Only the sheriff rules have one. None while it has not been told.
    boss: int | None = None
    # None for a game that is told from its beginning.
    start: Start | None = None
    rounds: tuple[RoundCards, ...] = ()
    count: FinalCount | None = None

    @property
    def seats(self) -> int:
        return self.players

    def with_round(self, at: int, **changes: Any) -> Self:
        return replace(self, rounds=replaced(self.rounds, at, self.rounds[at]._replace(**changes)))

    def replay(self, trace: Trace | None = None, strict: bool = False) -> "NaroReplay":
        return NaroReplay(self, trace, strict)

    @abstractmethod
    def new_resolver(self, trace: Trace) -> NaroResolver: ...

    @abstractmethod
    def _count_record(self, count: FinalCount) -> dict[str, Any]: ...

    def _record(self) -> dict[str, Any]:
        return {
            "players": self.players,
            **present(boss=_from_one(self.boss)),
            "rounds": [self._round_record(each) for each in self.rounds],
            **present(count=self.count and self._count_record(self.count)),
        }

    def _round_record(self, played: RoundCards) -> dict[str, Any]:
        aims = replaced(played.aims, *played.order) if played.order else played.aims
        return {
            self.pile_key: [card.written for card in played.turned_up],
            **present(cards=[shot and shot.value for shot in played.shots]),
            "aims": list(map(_from_one, aims)),
            **present(**{self.hiding_key: list(map(_from_one, played.hiding))}),
            **present(picks=[card.written for card in played.picks or ()]),
        }


class SheriffPosition(NaroPosition):
    game = "naro-sheriff"
    switches = SHERIFF_SWITCHES
    deck, pile_key, hiding_key, picks_are_obvious = MONEY, "money", "flee", True

    def new_resolver(self, trace: Trace) -> SheriffResolver:
        return SheriffResolver(self.players, self.settled, trace)

    def _count_record(self, count: FinalCount) -> dict[str, Any]:
        money = [holding and sum(_values(holding, LootKind.BILL)) for holding in count.holdings]
        return {"money": money} | present(killer=_from_one(count.killer))


class BoxPosition(NaroPosition):
    game = "naro-box"
    deck, pile_key, hiding_key, picks_are_obvious = LOOT, "loot", "duck", False

    def new_resolver(self, trace: Trace) -> BoxResolver:
        return BoxResolver(self.players, trace)

    def _count_record(self, count: FinalCount) -> dict[str, Any]:
        holdings = count.holdings
        wounds = [holding.wounds if holding else 0 for holding in holdings]
        return {
            "bills": [holding and sum(_values(holding, LootKind.BILL)) for holding in holdings],
            "diamonds": [_values(holding, LootKind.DIAMOND) for holding in holdings],
            "paintings": [len(_values(holding, LootKind.PAINTING)) for holding in holdings],
        } | present(wounds=None not in wounds and wounds)


POSITIONS: dict[str, type[NaroPosition]] = {kind.game: kind for kind in (SheriffPosition, BoxPosition)}


def _from_one(seat: int | None) -> int | None:
    return None if seat is None else seat + 1


def _values(holding: Holding | None, kind: LootKind) -> list[int]:
    return [card.value for card in holding.loot if card.kind is kind] if holding else []


class Opening(NamedTuple):
    """The table before a round."""

    view: NaroView
    # How many cards the round turns up, and what joins them in the centre.
    due: int
    added: Cards


class Offer(NamedTuple):
    seat: int
    cards: Cards


class NaroReplay(Replay[NaroPosition]):
    resolver: NaroResolver

    def _open(self) -> None:
        self.resolver = self.position.new_resolver(self.trace)
        self._ids = count()
        # One for each round that was reached, and then one for the round that would follow them all.
        self.openings: list[Opening] = []
        # Who took which card in each round, told or not.
        self.picks: list[list[tuple[int, Loot]]] = []
        # The latest round's first pick that has not been told.
        self.offer: Offer | None = None

    @property
    def played(self) -> int:
        """How many rounds can happen."""
        return len(self.openings) - 1

    @property
    def opening(self) -> Opening:
        """Before the last round, or the one that cannot happen."""
        return self.openings[: len(self.position.rounds) or 1][-1]

    def completed(self) -> NaroPosition:
        """The rounds that can happen, with every pick written out."""
        rounds = zip(self.position.rounds[: self.played], self.picks, strict=False)
        filled = (played._replace(picks=tuple(card for _, card in picks)) for played, picks in rounds)
        return replace(self.position, rounds=tuple(filled))

    def _play(self) -> None:
        position, resolver = self.position, self.resolver
        try:
            if position.boss is not None:
                resolver.check_seat(position.boss, "boss")
            if start := position.start:
                with inside("start"):
                    left = self._numbered(start.left)
                    resolver.resume(start._replace(left=left, held=tuple(map(self._numbered, start.held))))
        finally:
            self._note_opening()
        for at, played in enumerate(position.rounds):
            with inside("rounds", at):
                resolver.shoot_out(played._replace(turned_up=self._numbered(played.turned_up)))
                self._share(at, played)
                resolver.end_round(position.boss)
            self._note_opening()
        if position.count:
            holdings = position.count.holdings
            holdings = tuple(each and each._replace(loot=self._numbered(each.loot)) for each in holdings)
            with inside("count"):
                resolver.count(position.count._replace(holdings=holdings), position.boss)

    def _numbered(self, cards: Iterable[Loot]) -> Cards:
        return tuple(card._replace(id=next(self._ids)) for card in cards)

    def _note_opening(self) -> None:
        self.openings.append(Opening(self.resolver.view(), self.resolver.due(), self.resolver.added()))

    def _share(self, at: int, played: RoundCards) -> None:
        resolver, told, due = self.resolver, played.picks or (), len(self.resolver.pickers)
        self.picks.append([])
        if UNTOLD.kind in (kinds := [card.kind for card in played.turned_up]):
            self.missing.append(Gap("card", at, kinds.index(UNTOLD.kind)))
        for place, wanted in enumerate(told):
            if place == due:
                raise Refusal("too_many_picks", "picks", place, given=len(told), expected=due)
            card = next((card for card in resolver.centre if card.written == wanted.written), None)
            if card is None:
                raise Refusal("not_on_table", "picks", place, card=wanted, seat=resolver.pickers[0])
            self._take(card)
        self.offer = Offer(resolver.pickers[0], tuple(resolver.centre)) if resolver.pickers else None
        is_obvious = self.position.picks_are_obvious
        if self.offer and self.strict and not (is_obvious and played.picks is None):
            raise Refusal("too_few_picks", "picks", given=len(told), expected=due)
        while resolver.pickers:
            self._take(max(resolver.centre, key=lambda card: card.value))
        guessed = {card.written for _, card in self.picks[-1][len(told) :]}
        if len(guessed) > 1 and not is_obvious and UNTOLD.kind not in kinds:
            self.missing.append(Gap("picks", at, len(told)))

    def _take(self, card: Loot) -> None:
        self.picks[-1].append((self.resolver.pickers[0], card))
        self.resolver.pick(card)
