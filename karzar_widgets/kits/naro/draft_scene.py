"""The room as it is being built: drawn from the taps, since the steps stop at whatever is impossible."""

from collections.abc import Sequence

from karzar_widgets.games.naro.cards import TOKEN, Shot
from karzar_widgets.games.naro.events import Died, Wounded
from karzar_widgets.games.naro.position import BoxPosition, NaroReplay
from karzar_widgets.games.naro.rules import BoxRule, SheriffRule
from karzar_widgets.games.naro.view import SeatView
from karzar_widgets.games.trace import Event, Step
from karzar_widgets.kits.naro.scene import NaroScene


def struck(replay: NaroReplay, kind: type[Wounded | Died]) -> list[int]:
    """The seats that this befell in the last round."""
    steps = () if replay.refusal else replay.steps
    events = (event for event, view in steps if view.round > replay.opening.view.round)
    return sorted(event.seat for event in events if isinstance(event, kind))


class DraftScene(NaroScene):
    def __init__(self, replay: NaroReplay, names: Sequence[str], chosen: int | None) -> None:
        self.chosen, self.killed = chosen, struck(replay, Died)
        position, (before, _, added) = replay.position, replay.opening
        # Numbered apart from the cards left over, and from the token.
        new = [card._replace(id=TOKEN.id - nth) for nth, card in enumerate(position.rounds[-1].turned_up, 1)]
        view = before._replace(
            round=before.round + 1,
            centre=(*before.centre, *new, *added),
            deck=max(before.deck - len(new), 0),
            seats=tuple(_seat(replay, seat) for seat in range(len(names))),
            boss=position.boss,
        )
        rule = BoxRule.AIM if isinstance(position, BoxPosition) else SheriffRule.AIM
        super().__init__(Step(Event(rule), view), names, None)

    @property
    def seats(self) -> Sequence[int]:
        return () if self.chosen is None else (self.chosen,)


def _seat(replay: NaroReplay, seat: int) -> SeatView:
    played, player = replay.position.rounds[-1], replay.opening.view.seats[seat]
    target = played.aims[seat]
    shot = played.shots[seat] if played.shots else Shot.BLANK if target is None else Shot.BULLET
    return player._replace(
        aim=None if target == seat else target,
        shown=shot if player.alive else None,
        hiding=seat in played.hiding,
        hit=seat in struck(replay, Wounded),
    )
