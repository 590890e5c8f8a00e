"""A dispute about shots needs no money, so the referee may not have been told it, and never guesses."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from karzar_widgets.games.naro import events
from karzar_widgets.games.naro.view import NaroView
from karzar_widgets.games.trace import Step
from karzar_widgets.kits.naro.rounds import BOX, PILE, UNTOLD_CARD, Replay


class Gap(NamedTuple):
    """A round whose money is not known."""

    at: int
    # The editor's tab that fills it, and the first unknown card.
    mode: str
    slot: int = 0


def gaps(replay: Replay) -> Iterator[Gap]:
    """A sheriff's log may leave the picks out. In the box game the highest number is often not the choice."""
    for index, (entry, picks) in enumerate(zip(replay.position["rounds"], replay.picks, strict=False)):
        pile = entry[PILE[replay.game]]
        unchosen = {card.written for _, card in picks[len(entry.get("picks", ())) :]}
        if UNTOLD_CARD.written in pile:
            yield Gap(index, "loot", pile.index(UNTOLD_CARD.written))
        elif replay.game == BOX and len(unchosen) > 1:
            yield Gap(index, "picks")


def without_totals(view: NaroView) -> NaroView:
    return view._replace(seats=tuple(seat._replace(total=0, loot=()) for seat in view.seats))


def without_money(steps: Sequence[Step]) -> list[Step]:
    """The shots, up to where play stops."""
    told = []
    for event, view in steps:
        if not isinstance(event, events.LootShown | events.Picked):
            said = replace(event, lost=0) if isinstance(event, events.Died) else event
            told.append(Step(said, without_totals(view)))
        if isinstance(event, events.PlayStopped):
            break
    return told
