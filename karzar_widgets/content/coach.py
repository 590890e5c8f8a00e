"""The coach: the expert's move for a learner's seat, with its reason and the odds behind it."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from markupsafe import Markup

from karzar_widgets.bots.catalog import make_bot
from karzar_widgets.content.wording import fill, text_file
from karzar_widgets.games.chance import Stream
from karzar_widgets.games.switches import Rulings


class Odds(NamedTuple):
    label: Markup
    value: str
    # From 0 to 1, where the figure suits a bar.
    share: float | None
    is_estimate: bool


class Advice(NamedTuple):
    move: Any
    reason: Markup
    odds: list[Odds]


def advise(
    game: str, seat: int, rulings: Rulings, kind: str, view: Any, options: Sequence[Any], names: Sequence[str]
) -> Advice:
    """The same view always gets the same advice."""
    move = make_bot("expert", game, seat, rulings, Stream("coach")).choose(kind, view, options)
    return Advice(move, fill(text_file("coach")["reason"]["any"]), [])
