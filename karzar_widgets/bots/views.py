"""What a user's own code is shown of a game. These fields are public; docs/own-bots.md has them."""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from karzar_widgets.games.karzar.cards import SIDES
from karzar_widgets.games.karzar.view import Arch, KarzarView, Lead
from karzar_widgets.games.karzar_two.view import TwoView
from karzar_widgets.games.match import Match
from karzar_widgets.games.naro.view import NaroView
from karzar_widgets.logs.move_names import move_name

Cards = tuple[str, ...]


class SeenBattle(NamedTuple):
    heroes: Cards
    helpers: Cards
    iran: float
    turan: float
    fought: bool
    winner: str | None


class SeenKarzar(NamedTuple):
    seat: int
    turn: str | None
    totals: tuple[int, ...]
    karzar: int
    battle: int
    side: str | None
    heroes: Cards
    helpers: Cards
    battles: tuple[SeenBattle, ...]
    hero_counts: tuple[int, ...]
    helper_counts: tuple[int, ...]
    camp: int


class SeenKarzarTwo(NamedTuple):
    seat: int
    turn: str | None
    totals: tuple[int, ...]
    battle: int
    side: str
    heroes: Cards
    battles: tuple[SeenBattle, ...]
    hero_counts: tuple[int, ...]


class SeenPlayer(NamedTuple):
    seat: int
    alive: bool
    wounds: int
    total: int
    loot: Cards
    hand_size: int
    shown: Cards
    aim: int | None
    hiding: bool


class SeenNaro(NamedTuple):
    seat: int
    turn: str | None
    totals: tuple[int, ...]
    round: int
    chief: int
    centre: Cards
    deck: int
    deadly_wounds: int
    hand: Cards
    laid: str | None
    is_boss: bool | None
    me: SeenPlayer
    aiming_at_me: tuple[int, ...]
    players: tuple[SeenPlayer, ...]


def seen_by(match: Match, seat: int) -> Any:
    """Built from the seat's own view and the public question, so it cannot hold another's secret."""
    view, question = match.view(seat), match.question
    turn = question.kind if question and seat in question.options else None
    return VIEWS[type(view)](view, seat, turn)


def _names(cards: Iterable[object] | None) -> Cards:
    return tuple(map(move_name, cards or ()))


def _karzar(view: KarzarView, seat: int, turn: str | None) -> SeenKarzar:
    def seen(arch: Arch, place: int) -> SeenBattle:
        now = view.battle if view.battle and view.battle.place == place and not arch.fought else None
        leads: Iterable[Lead] = now.leads if now else arch.leads
        standing = [hero for side in SIDES for hero in now.ranks[side]] if now else arch.waiting + arch.played
        iran, turan = (sum(lead.power for lead in leads if lead.hero.side is side) for side in SIDES)
        winner = arch.winner if arch.fought else None
        helpers = tuple(map(str, arch.helpers))
        return SeenBattle(_names(standing), helpers, iran, turan, arch.fought, winner and str(winner))

    hand = view.hands[seat]
    return SeenKarzar(
        seat=seat + 1,
        turn=turn,
        totals=view.scores.totals or (0,) * len(view.hands),
        karzar=view.karzar + 1,
        battle=view.battle.place + 1 if view.battle else 0,
        side=hand.side and str(hand.side),
        heroes=_names(hand.heroes),
        helpers=_names(hand.helpers),
        battles=tuple(seen(arch, place) for place, arch in enumerate(view.arches)),
        hero_counts=tuple(each.hero_count for each in view.hands),
        helper_counts=tuple(each.helper_count for each in view.hands),
        camp=view.camp or 0,
    )


def _two(view: TwoView, seat: int, turn: str | None) -> SeenKarzarTwo:
    battles = tuple(
        SeenBattle(
            _names(clash.iran + clash.turan),
            (),
            clash.total(SIDES[0]),
            clash.total(SIDES[1]),
            clash.fought,
            clash.winner and str(clash.winner),
        )
        for clash in view.battles
    )
    return SeenKarzarTwo(
        seat=seat + 1,
        turn=turn,
        totals=view.scores.totals or (0, 0),
        battle=len(battles),
        side=str(SIDES[seat]),
        heroes=_names(view.hands[seat].heroes),
        battles=battles,
        hero_counts=tuple(hand.size for hand in view.hands),
    )


def _naro(view: NaroView, seat: int, turn: str | None) -> SeenNaro:
    players = tuple(
        SeenPlayer(
            seat=at + 1,
            alive=each.alive,
            wounds=each.wounds,
            total=each.total,
            loot=_names(each.loot),
            hand_size=view.hands[at].size,
            shown=_names(each.shown_so_far),
            aim=None if each.aim is None else each.aim + 1,
            hiding=each.hiding,
        )
        for at, each in enumerate(view.seats)
    )
    hand = view.hands[seat]
    return SeenNaro(
        seat=seat + 1,
        turn=turn,
        totals=tuple(player.total for player in players),
        round=view.round,
        chief=view.chief + 1,
        centre=_names(view.centre),
        deck=view.deck,
        deadly_wounds=view.deadly_wounds,
        hand=_names(hand.cards),
        laid=hand.laid and str(hand.laid),
        is_boss=hand.is_boss,
        me=players[seat],
        aiming_at_me=tuple(player.seat for player in players if player.aim == seat + 1),
        players=players,
    )


VIEWS: dict[type, Callable[[Any, int, str | None], Any]] = {
    KarzarView: _karzar,
    TwoView: _two,
    NaroView: _naro,
}
