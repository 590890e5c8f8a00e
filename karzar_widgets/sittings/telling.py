"""Which steps a player is told between two moves. The replay has them all."""

from collections.abc import Sequence

from karzar_widgets.games.karzar import events as karzar
from karzar_widgets.games.karzar.rules import Rule
from karzar_widgets.games.karzar_two import rules as two
from karzar_widgets.games.naro import events as naro
from karzar_widgets.games.scores import Standings
from karzar_widgets.games.trace import Event, Step

# They handle face-down cards, or say what the next question shows anyway.
ROUTINE = (
    karzar.DecksShuffled,
    karzar.HandDealt,
    karzar.HeroTurnedUp,
    karzar.SparesReturned,
    karzar.DealFailed,
    karzar.KingsChosen,
    karzar.HeroesReturned,
    karzar.BattleBegan,
    karzar.HeroesLaid,
    karzar.HeroesDrawn,
    two.ArmiesDealt,
    two.HeroesRemoved,
    two.CardsLaid,
    naro.DeckShuffled,
    naro.LootShown,
    naro.CardsLaid,
    naro.NoOrder,
)


def is_told(event: Event) -> bool:
    # Only a whole karzar is worth stopping at a chart for.
    return event.rule == Rule.END if isinstance(event, Standings) else not isinstance(event, ROUTINE)


def told_from(steps: Sequence[Step], start: int) -> int:
    """The first told step from `start` on, or the number of steps if there is none."""
    return next((at for at in range(start, len(steps)) if is_told(steps[at].event)), len(steps))


def told_before(steps: Sequence[Step], end: int) -> int | None:
    return next((at for at in reversed(range(end)) if is_told(steps[at].event)), None)
