"""What each gun is doing at one step of Naro, as the event and the public table tell it."""

from enum import StrEnum

from karzar_widgets.games.naro import events
from karzar_widgets.games.naro.cards import Shot
from karzar_widgets.games.naro.view import NaroView
from karzar_widgets.games.trace import Event


class Gun(StrEnum):
    LOWERED = "lowered"
    RAISED = "raised"
    FIRED = "fired"
    CLICKED = "clicked"


def gun_of(seat: int, event: Event, view: NaroView) -> Gun | None:
    """None outside a shoot-out, and for a seat that is dead or has dropped out of it."""
    me = view.seats[seat]
    if me.aim is None:
        is_held = me.alive and isinstance(event, events.CountedDown | events.Aimed)
        return Gun.LOWERED if is_held else None
    target = view.seats[me.aim]
    # A bullet is shown before its target chooses, and is fired even by one who flees.
    if me.shown is Shot.BULLET:
        return Gun.FIRED if target.hit else Gun.RAISED
    if me.hiding:
        return None
    if me.shown is None or target.hiding:
        return Gun.RAISED
    return Gun.FIRED if me.shown is Shot.BANG else Gun.CLICKED


def movers(event: Event) -> tuple[int, ...]:
    """The seats whose guns move in this very step."""
    match event:
        case events.Aimed(shooters=shooters) | events.Wounded(shooters=shooters):
            return shooters
        case events.Ordered(seat=seat):
            return (seat,)
        case events.CardsShown(bangs=bangs, clicks=clicks):
            return bangs + clicks
    return ()


def told_of(event: Event, view: NaroView) -> tuple[int, ...]:
    """The seats whose lines of fire the step's sentence is about. Empty if it singles out none."""
    match event:
        case events.Ordered() | events.CardsShown() | events.Wounded():
            return movers(event)
        case events.Fled(shooters=shooters):
            return shooters
        case events.CardsUnseen(seats=shooters):
            return shooters
        case events.Ducked(seats=targets):
            return tuple(seat for seat, me in enumerate(view.seats) if me.aim in targets)
        case events.Died(seat=target):
            return tuple(seat for seat, me in enumerate(view.seats) if me.aim == target)
    return ()
