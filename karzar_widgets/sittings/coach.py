"""The coach's advice to a person who is being asked."""

from karzar_widgets.content.coach import Advice, advise
from karzar_widgets.sittings.sitting import Sitting


def advice_for(sitting: Sitting, seat: int) -> tuple[str, Advice]:
    """The kind of turn that the coach's move answers, and the advice. It knows only what `seat` knows."""
    match, deck = sitting.match, sitting.start.deck
    view = match.view(seat)
    for kind, options in match.turns_for(seat).items():
        advice = advise(sitting.game, seat, match.rulings, kind, view, options, sitting.names, deck)
        if advice.move:
            break
    return kind, advice
