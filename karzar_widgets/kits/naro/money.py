"""A dispute about shots needs no money, so the referee may not have been told it, and never guesses."""

from collections.abc import Sequence
from dataclasses import replace

from karzar_widgets.games.naro import events
from karzar_widgets.games.naro.view import NaroView
from karzar_widgets.games.trace import Step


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
