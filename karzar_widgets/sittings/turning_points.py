"""The decisions that mattered most: each is played again another way, and the engine says what changes.

Everyone keeps to what they really did for as long as it is legal; the simple bot fills the gaps.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from time import perf_counter
from typing import Any, NamedTuple

from karzar_widgets.games.match import Match
from karzar_widgets.games.trace import Step
from karzar_widgets.logs.move_names import by_name, move_name
from karzar_widgets.sittings.sitting import ONLOOKER, SLICE_SECONDS, Sitting, bot_move
from karzar_widgets.stories.story import Place, place_of

SHOWN = 3
MOST_ALTERNATIVES = 6


class Totals(NamedTuple):
    own: int
    best_rival: int

    @property
    def lead(self) -> int:
        return self.own - self.best_rival


class TurningPoint(NamedTuple):
    seat: int
    kind: str
    place: Place
    # The replay's step just before it.
    step: int
    move: Any
    alternative: Any
    real: Totals
    imagined: Totals
    # Whether the outcomes are the game's, and not one deal's.
    is_final: bool

    @property
    def swing(self) -> int:
        """Positive if the alternative would have been better. Having nothing either way is no swing."""
        if not (self.real.own or self.imagined.own):
            return 0
        return self.imagined.lead - self.real.lead

    @property
    def decides_game(self) -> bool:
        """Whether one of the two moves wins the game and the other loses it."""
        return self.is_final and self.real.lead * self.imagined.lead < 0


class Clock:
    """Names each move by its landmark turn, so that it is found again in a history with other turns."""

    def __init__(self, landmark_turns: Sequence[str]) -> None:
        self.landmark_turns = landmark_turns
        self.landmark = 0
        self.seen: Counter[tuple[int, str, int]] = Counter()

    def stamps(self, kind: str, seats: Sequence[int]) -> dict[int, tuple[object, ...]]:
        self.landmark += kind in self.landmark_turns
        keys = {seat: (self.landmark, kind, seat) for seat in seats}
        self.seen.update(keys.values())
        return {seat: (*key, self.seen[key]) for seat, key in keys.items()}


class Review:
    """Works in slices, since it replays the game some hundreds of times."""

    def __init__(self, sitting: Sitting, is_own: Callable[[int, int], bool]) -> None:
        """`is_own` says, of a turn's number and a seat, whether that decision is to be weighed."""
        self.sitting = sitting
        self.decisions = [
            (at, seat)
            for at, played in enumerate(sitting.played)
            for seat in played.asked
            if seat in played.turn.moves and is_own(at, seat)
        ]
        self.weighed = 0
        self.is_done = not self.decisions
        self._found: dict[tuple[int, int, str], TurningPoint] = {}
        self._work = self._weigh_all()

    def work(self) -> None:
        deadline = perf_counter() + SLICE_SECONDS
        for point in self._work:
            # Only a decision's best alternative is kept: beating a foolish one earns no praise.
            decision = point.step, point.seat, point.kind
            if point.swing and point.swing >= self._found.get(decision, point).swing:
                self._found[decision] = point
            if perf_counter() > deadline:
                return
        self.is_done = True

    def points(self) -> list[TurningPoint]:
        """The best chance missed, then the weightiest: from other places, and other kinds first."""
        ranked = sorted(self._found.values(), key=_weight, reverse=True)
        best = [point for point in ranked if point.swing > 0][:1]
        for wants_new_kind in (True, False):
            for point in ranked:
                repeats = any(
                    (point.place, point.seat) == (other.place, other.seat)
                    or (wants_new_kind and point.kind == other.kind)
                    for other in best
                )
                if len(best) < SHOWN and not repeats:
                    best.append(point)
        return sorted(best, key=lambda point: point.step)

    def _weigh_all(self) -> Iterator[TurningPoint]:
        sitting = self.sitting
        most = max(2, MOST_ALTERNATIVES // len(sitting.humans))
        running = sitting.trace.steps[-1].view.scores.running
        for at, seat in self.decisions:
            played = sitting.played[at]
            match = sitting.replayed(sitting.match.moves[:at])
            assert match.turn
            others = dict(by_name(match.turn.options[seat]))
            move = others.pop(played.turn.moves[seat])
            before: Step = sitting.trace.steps[played.step - 1]
            # Until all is dealt afresh, a spent card or a wound may still tell.
            horizon = len(before.view.scores.running) if sitting.customs.fresh_deal_turn else None
            real = _totals(running, horizon, seat)
            for alternative in _spread(list(others.values()), most):
                imagined = _totals(self.imagine(at, seat, alternative, horizon), horizon, seat)
                yield TurningPoint(
                    seat,
                    played.turn.kind,
                    place_of(before),
                    played.step - 1,
                    move,
                    alternative,
                    real,
                    imagined,
                    is_final=horizon is None,
                )
            self.weighed += 1

    def imagine(self, at: int, seat: int, alternative: Any, horizon: int | None) -> Sequence[Sequence[int]]:
        """The running totals, up to the end of deal `horizon`, or of the game."""
        sitting = self.sitting
        customs = sitting.customs
        real_clock, clock = Clock(customs.landmark_turns), Clock(customs.landmark_turns)
        script = {
            stamp: played.turn.moves[mover]
            for played in sitting.played[at:]
            for mover, stamp in real_clock.stamps(played.turn.kind, list(played.turn.moves)).items()
        }
        # The card that was not played stands in when the one played instead is missed.
        spare = {seat: sitting.played[at].turn.moves[seat]}
        match = sitting.replayed(sitting.match.moves[:at])
        while match.turn and (horizon is None or not _is_past(match, customs.fresh_deal_turn, horizon)):
            kind, options = match.turn
            stamps = clock.stamps(kind, list(options))
            if len(match.moves) == at:
                script[stamps[seat]] = move_name(alternative)
            spares = spare if kind in customs.spending_turns else {}
            match.play({s: _move(match, s, script.get(stamps[s]), spares.get(s)) for s in options})
        running: Sequence[Sequence[int]] = match.view(ONLOOKER).scores.running
        return running


def _weight(point: TurningPoint) -> tuple[int, ...]:
    """What moves only a rival's total is mostly chance, and teaches least."""
    return point.decides_game, point.real.own != point.imagined.own, abs(point.swing), point.swing


def _is_past(match: Match, fresh_deal_turn: str | None, horizon: int) -> bool:
    opens_deal = match.turn is not None and match.turn.kind == fresh_deal_turn
    return opens_deal and len(match.view(ONLOOKER).scores.running) > horizon


def _move(match: Match, seat: int, real: str | None, spare: str | None) -> Any:
    assert match.turn
    named = by_name(match.turn.options[seat])
    for name in (real, spare):
        if name is not None and name in named:
            return named[name]
    return bot_move(match, "simple", seat)


def _totals(running: Sequence[Sequence[int]], horizon: int | None, seat: int) -> Totals:
    totals = list(running[-1 if horizon is None else horizon])
    return Totals(totals.pop(seat), max(totals))


def _spread(options: list[Any], most: int) -> list[Any]:
    """At most `most` of them, evenly spaced from the first to the last."""
    if len(options) <= most:
        return options
    return [options[nth * (len(options) - 1) // (most - 1)] for nth in range(most)]
