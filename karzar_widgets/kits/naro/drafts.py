"""Changes to a Naro position that touch several of its parts at once."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import cycle, islice
from typing import TypeVar

from karzar_widgets.games.naro.cards import Loot, Shot
from karzar_widgets.games.naro.parts import RoundCards, Start
from karzar_widgets.games.naro.position import BoxPosition, NaroPosition
from karzar_widgets.games.trace import Untraced

T = TypeVar("T")


def through(position: NaroPosition, at: int) -> NaroPosition:
    """Without the rounds after that one."""
    return replace(position, rounds=position.rounds[: at + 1])


def with_start(position: NaroPosition, start: Start) -> NaroPosition:
    """The start of a new game is no start."""
    return replace(position, start=None if start == Start() else start)


def blank_round(players: int) -> RoundCards:
    """`tidy` gives it its cards."""
    return RoundCards((), (None,) * players)


def tidy(position: NaroPosition, at: int, filler: Sequence[Loot]) -> NaroPosition:
    """Fits a round's count of cards turned up, and drops the moves of the dead and picks that have gone.

    Missing cards come from `filler`, in turn.
    """
    position = with_start(position, _plain_start(position))
    replay, played = through(position, at).replay(Untraced()), position.rounds[at]
    if replay.played < at:
        return position
    due, alive = replay.opening.due, [seat.alive for seat in replay.opening.view.seats]
    shots = _fitted(played.shots, position.players, None) if isinstance(position, BoxPosition) else ()
    position = position.with_round(
        at,
        turned_up=(*played.turned_up, *islice(cycle(filler), due))[:due],
        aims=tuple(aim if alive[seat] else None for seat, aim in enumerate(played.aims)),
        hiding=tuple(seat for seat in played.hiding if alive[seat]),
        shots=tuple((shot or Shot.CLICK) if alive[seat] else None for seat, shot in enumerate(shots)),
    )
    return without_lost_picks(position, at)


def _plain_start(position: NaroPosition) -> Start:
    """Without what only repeats a new game."""
    start = position.start or Start()
    return start._replace(
        wounds=start.wounds if any(start.wounds) else (),
        held=start.held if any(start.held) else (),
        deck=None if start.deck == len(position.deck) else start.deck,
    )


def without_lost_picks(position: NaroPosition, at: int) -> NaroPosition:
    """Drops a round's picks from the first that its other moves have made impossible."""
    picks, refusal = position.rounds[at].picks or (), through(position, at).replay(Untraced()).refusal
    if refusal and refusal.path[:3] == ("rounds", at, "picks"):
        picks = picks[: int(refusal.path[3])]
    return position.with_round(at, picks=picks or None)


def reseat(position: NaroPosition, players: int) -> NaroPosition:
    """For a position of one round. Those who stay keep their moves, unless they aimed at someone who left."""
    (played,), start = position.rounds, position.start or Start()

    def if_seated(seat: int | None) -> int | None:
        return seat if seat is not None and seat < players else None

    start = start._replace(
        wounds=_fitted(start.wounds, players, 0),
        held=_fitted(start.held, players, ()),
        chief=if_seated(start.chief) or 0,
    )
    played = played._replace(
        aims=tuple(map(if_seated, _fitted(played.aims, players, None))),
        hiding=tuple(seat for seat in played.hiding if seat < players),
    )
    boss = if_seated(position.boss)
    return replace(position, players=players, names=(), boss=boss, start=start, rounds=(played,))


def _fitted(each_seat: Sequence[T], players: int, blank: T) -> tuple[T, ...]:
    return (*each_seat, *[blank] * players)[:players]
