"""Changes to a Naro position that touch several of its parts at once."""

from collections.abc import Sequence
from itertools import cycle, islice
from typing import Any

from karzar_widgets.games.naro.cards import MONEY, Shot
from karzar_widgets.kits.naro.dict_editor import Position
from karzar_widgets.kits.naro.rounds import FACES, HIDING, PILE, Replay

FRESH_START = {"chief": 1, "round": 1, "deck": len(MONEY)}


def tidy(draft: Position, filler: Sequence[int | str] = ()) -> None:
    """Fits the count of cards turned up, and drops the moves of the dead and picks that have gone.

    Missing cards come from `filler`, or else are one of each face in turn.
    """
    start = draft.get("start", {})
    for key, value in list(start.items()):
        if value == FRESH_START.get(key) or (isinstance(value, list) and not any(value)):
            del start[key]
    game, entry, replay = draft["game"], draft["rounds"][-1], Replay(draft)
    if replay.rounds_left > 1:
        return
    pile, hiding = PILE[game], HIDING[game]
    entry[pile] = [*entry[pile], *islice(cycle(filler or FACES[game]), replay.due)][: replay.due]
    for seat, player in enumerate(replay.opening.seats):
        if not player.alive:
            entry["aims"][seat] = None
            entry[hiding] = [other for other in entry.get(hiding, ()) if other != seat + 1]
        if "cards" in entry:
            entry["cards"][seat] = (entry["cards"][seat] or Shot.CLICK.value) if player.alive else None
    if (refusal := Replay(draft).refusal) and refusal.path[2:3] == ("picks",):
        del entry["picks"][int(refusal.path[3]) :]
    for key in ("picks", hiding):
        if not entry.get(key):
            entry.pop(key, None)


def reseat(draft: Position, players: int) -> None:
    """Those who stay keep their moves, unless they aimed at someone who left."""
    entry, start, hiding = draft["rounds"][-1], draft.get("start", {}), HIDING[draft["game"]]
    draft["players"] = players
    draft.pop("names", None)
    for owner, key in ((entry, "aims"), (entry, "cards"), (start, "wounds"), (start, "held")):
        if key in owner:
            blanks: list[Any] = [{"wounds": 0, "held": []}.get(key) for _ in range(players)]
            owner[key] = [*owner[key], *blanks][:players]
    entry["aims"] = [target if target and target <= players else None for target in entry["aims"]]
    entry[hiding] = [seat for seat in entry.get(hiding, ()) if seat <= players]
    for owner, key in ((draft, "boss"), (start, "chief")):
        if owner.get(key, 0) > players:
            del owner[key]


def pile_in(draft: Position, pile: str, seat: int) -> Any:
    """The list that holds a pile, made if it is absent: "new", "left", or "held" by `seat`."""
    if pile == "new":
        return draft["rounds"][-1][PILE[draft["game"]]]
    start = draft.setdefault("start", {})
    if pile == "left":
        return start.setdefault("left", [])
    return start.setdefault("held", [[] for _ in range(draft["players"])])[seat]
