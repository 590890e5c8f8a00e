"""The players of a `/step` game.

Never change a choice or a draw from the stream here: every link to a step replays these moves.
They play plausibly, not well, and use their cards freely so that there is something to explain.
"""

from collections.abc import Callable, Sequence
from typing import Any

from karzar_widgets.games.chance import Stream
from karzar_widgets.games.karzar import view as karzar
from karzar_widgets.games.karzar.cards import FAVOURS, SIDES, Helper, HelperKind, Hero, PlayedHelper, Side
from karzar_widgets.games.match import Match
from karzar_widgets.games.naro import cards as naro_cards
from karzar_widgets.games.naro import view as naro

# The games that open when no seed is given, for each player count. They were picked for how many rules
# they show; in Karzar all eight helpers act in the first karzar, under every switch.
SHOWCASES = {
    "karzar": {3: 123905, 4: 1049, 5: 35161, 6: 863, 7: 1083, 8: 736},
    "karzar-two": {2: 6},
    "naro-sheriff": {4: 12, 5: 188, 6: 12, 7: 20, 8: 12},
    "naro-box": {4: 21, 5: 8, 6: 22, 7: 18, 8: 17},
}


def showcase(game: str, players: int) -> int:
    return SHOWCASES.get(game, {}).get(players, 0)


def play_demo(match: Match) -> None:
    """Plays the match to its end."""
    player = DEMO_PLAYERS.get(match.game, DemoPlayer)
    players = [player(seat, match.stream("demo", seat)) for seat in match.seats]
    while match.turn:
        kind, options = match.turn
        match.play({seat: players[seat].choose(kind, match.view(seat), options[seat]) for seat in options})


class DemoPlayer:
    def __init__(self, seat: int, chance: Stream) -> None:
        self.seat = seat
        self.chance = chance

    def choose(self, kind: str, view: Any, options: Sequence[Any]) -> Any:
        """At random, in a turn that it has no method for."""
        method = getattr(self, f"choose_{kind}", None)
        return method(view, options) if method else self.chance.pick(options)

    def sometimes(self, odds: float) -> bool:
        return self.chance.fraction() < odds


class KarzarPlayer(DemoPlayer):
    def choose_king(self, view: karzar.KarzarView, options: Sequence[Side]) -> Side:
        heroes = view.hands[self.seat].heroes or ()
        return max(SIDES, key=lambda side: sum(hero.power for hero in heroes if hero.side is side))

    def choose_return(self, view: karzar.KarzarView, options: Sequence[tuple[Hero, ...]]) -> tuple[Hero, ...]:
        return min(options, key=lambda pair: sum(self._use(view, hero) for hero in pair))

    def choose_hero(self, view: karzar.KarzarView, options: Sequence[Hero]) -> Hero:
        assert view.battle
        strongest = max(options, key=lambda hero: self._use(view, hero))
        to_beat = max((rank[0].power for rank in view.battle.ranks.values() if rank), default=0)
        if self._use(view, strongest) >= to_beat and self.sometimes(0.8):
            return strongest
        return min(options)

    def choose_mobed(
        self, view: karzar.KarzarView, options: Sequence[PlayedHelper | None]
    ) -> PlayedHelper | None:
        if not self.sometimes(0.35):
            return None
        return options[1] if self.sometimes(0.4) else self.chance.pick(options[1:])

    def choose_helper(self, view: karzar.KarzarView, options: Sequence[Helper]) -> Helper:
        assert view.battle
        mine = view.hands[self.seat].side
        useful = [card for card in options[1:] if FAVOURS.get(card.kind, mine) is mine]
        deciders = [card for card in useful if card.kind in (HelperKind.ZAL, HelperKind.RAMESHGAR)]
        if view.battle.duel and deciders:
            return deciders[0]
        candidates = useful if self.sometimes(0.7) else options[1:]
        return self.chance.pick(candidates) if candidates and self.sometimes(0.5) else options[0]

    def _use(self, view: karzar.KarzarView, hero: Hero) -> int:
        return hero.power if hero.side is view.hands[self.seat].side else -hero.power


class TwoPlayer(DemoPlayer):
    def choose_remove(self, view: object, options: Sequence[tuple[Hero, ...]]) -> tuple[Hero, ...]:
        return self.chance.pick(sorted(options, key=lambda pair: sum(hero.power for hero in pair))[:6])

    def choose_hero(self, view: object, options: Sequence[Hero]) -> Hero:
        return self.chance.pick(options)


class NaroPlayer(DemoPlayer):
    def choose_shot(self, view: naro.NaroView, options: Sequence[int | None]) -> int | None:
        targets = [option for option in options if option is not None]
        if not targets or (None in options and self.sometimes(0.3)):
            return None
        return self.choose_aim(view, targets)

    def choose_card(self, view: naro.NaroView, options: Sequence[naro_cards.Shot]) -> naro_cards.Shot:
        return self.chance.pick(view.hands[self.seat].cards or options)

    def choose_aim(self, view: naro.NaroView, options: Sequence[int]) -> int:
        richest = max(options, key=lambda seat: view.seats[seat].total)
        return richest if view.seats[richest].total and self.sometimes(0.35) else self.chance.pick(options)

    def choose_order(self, view: naro.NaroView, options: Sequence[int | None]) -> int | None:
        threats = [seat for seat in options if seat is not None and view.seats[seat].aim == self.seat]
        return self.chance.pick(threats or options)

    def choose_flee(self, view: naro.NaroView, options: Sequence[bool]) -> bool:
        return view.seats[self.seat].wounds + 1 >= view.deadly_wounds or self.sometimes(0.45)

    def choose_duck(self, view: naro.NaroView, options: Sequence[bool]) -> bool:
        guns = sum(seat.aim == self.seat for seat in view.seats)
        return guns > 0 and self.sometimes(0.15 * (guns + view.seats[self.seat].wounds))

    def choose_pick(self, view: naro.NaroView, options: Sequence[naro_cards.Loot]) -> naro_cards.Loot:
        me, kinds = view.seats[self.seat], naro_cards.LootKind
        appeal = {
            kinds.BILL: 0,
            kinds.DIAMOND: 6000,
            kinds.PAINTING: 8000 * (1 + sum(card.kind is kinds.PAINTING for card in me.loot)),
            kinds.CLIP: 4500,
            kinds.AID: 11_000 * me.wounds,
            kinds.TOKEN: 6500,
        }
        return max(options, key=lambda card: card.value + appeal[card.kind])


DEMO_PLAYERS: dict[str, Callable[[int, Stream], DemoPlayer]] = {
    "karzar": KarzarPlayer,
    "karzar-two": TwoPlayer,
    "naro-sheriff": NaroPlayer,
    "naro-box": NaroPlayer,
}
