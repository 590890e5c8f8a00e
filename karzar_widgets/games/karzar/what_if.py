"""One battle fought again with other helpers."""

from collections.abc import Sequence

from karzar_widgets.games.karzar.cards import Helper, HelperKind, PlayedHelper
from karzar_widgets.games.karzar.events import HelpersShown
from karzar_widgets.games.karzar.resolver import KarzarResolver
from karzar_widgets.games.karzar.view import KarzarView
from karzar_widgets.games.switches import Rulings
from karzar_widgets.games.trace import Step, Trace

EXTRA_CARD_ID = -1


def with_helper(plays: Sequence[PlayedHelper], kind: HelperKind) -> tuple[PlayedHelper, ...]:
    return (*plays, PlayedHelper(Helper(kind, EXTRA_CARD_ID)))


def without_helper(plays: Sequence[PlayedHelper], kind: HelperKind) -> tuple[PlayedHelper, ...]:
    """Takes away every copy: with one left, nothing would change."""
    return tuple(play for play in plays if play.card.kind is not kind)


def refight(before: KarzarView, plays: Sequence[PlayedHelper], rulings: Rulings) -> list[Step]:
    """The steps from the showing of `plays` on. `before` is the table as the hero turn's cards were shown."""
    assert before.battle, "only a battle can be fought again"
    trace = Trace()
    table = KarzarResolver(rulings, trace)
    table.begin_karzar(before.arches)
    index = before.battle.place
    waiting = before.arches[index].waiting
    battle = table.begin_battle(index)
    battle.hero_turn([hero for rank in before.battle.ranks.values() for hero in rank if hero not in waiting])
    table.finish_battle(battle, plays)
    first = next(at for at, step in enumerate(trace.steps) if isinstance(step.event, HelpersShown))
    return [Step(event, view._replace(karzar=before.karzar)) for event, view in trace.steps[first:]]
