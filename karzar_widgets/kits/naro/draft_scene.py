"""The room as it is being built: drawn from the taps, since the steps stop at whatever is impossible."""

from collections.abc import Sequence

from karzar_widgets.games.naro.cards import TOKEN, Shot
from karzar_widgets.games.naro.rules import Box, Sheriff
from karzar_widgets.games.naro.view import SeatView
from karzar_widgets.games.trace import Event, Step
from karzar_widgets.kits.naro.rounds import BOX, DRAFT_FACES, HIDING, PILE, Replay
from karzar_widgets.kits.naro.scene import NaroScene
from karzar_widgets.logs.naro_rounds import SHOT_WORDS


class DraftScene(NaroScene):
    def __init__(self, replay: Replay, names: Sequence[str], chosen: int | None) -> None:
        self.chosen, self.killed = chosen, replay.killed
        game, opening = replay.game, replay.opening
        written = replay.position["rounds"][-1][PILE[game]]
        # Numbered apart from the cards left over, and from the token.
        new = [DRAFT_FACES[game][card]._replace(id=TOKEN.id - nth) for nth, card in enumerate(written, 1)]
        token = [TOKEN] if game == BOX and TOKEN not in opening.centre else []
        view = opening._replace(
            round=opening.round + 1,
            centre=(*opening.centre, *new, *token),
            deck=max(opening.deck - len(new), 0),
            seats=tuple(_seat(replay, seat) for seat in range(len(names))),
            boss=replay.boss,
        )
        super().__init__(Step(Event(Box.AIM if game == BOX else Sheriff.AIM), view), names, None)

    @property
    def seats(self) -> Sequence[int]:
        return () if self.chosen is None else (self.chosen,)


def _seat(replay: Replay, seat: int) -> SeatView:
    entry, player = replay.position["rounds"][-1], replay.opening.seats[seat]
    target = entry["aims"][seat]
    shot = SHOT_WORDS.get(entry["cards"][seat]) if "cards" in entry else Shot.BULLET if target else Shot.BLANK
    return player._replace(
        aim=target - 1 if target and target != seat + 1 else None,
        shown=shot if player.alive else None,
        hiding=seat + 1 in entry.get(HIDING[replay.game], ()),
        hit=seat in replay.wounded,
    )
