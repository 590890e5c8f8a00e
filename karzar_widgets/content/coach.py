"""The coach: the expert's move for a learner's seat, with its reason and the odds behind it."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from markupsafe import Markup

from karzar_widgets.bots.catalog import EXPERTS
from karzar_widgets.bots.expert.opinion import Figure
from karzar_widgets.content.wording import fill, text_file
from karzar_widgets.games.catalog import find_game
from karzar_widgets.games.chance import Stream
from karzar_widgets.games.karzar.deck import Deck
from karzar_widgets.games.switches import Rulings, settle
from karzar_widgets.logs.move_names import by_name, move_name
from karzar_widgets.persian import numbers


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
    game: str,
    seat: int,
    rulings: Rulings,
    kind: str,
    view: Any,
    options: Sequence[Any],
    names: Sequence[str],
    deck: Deck | None = None,
) -> Advice:
    """`view` is that of `seat`. The same view always gets the same advice."""
    settled = settle(find_game(game).switches, rulings)
    # Seeded by the position, so that mixed moves vary through a game but not on asking again.
    expert = EXPERTS[game](seat, settled, Stream("coach", seat, kind, view), deck)
    move, reason, facts, figures = expert.consider(kind, view, options)
    # Twin cards are offered as one move, and the expert may have thought of either.
    move = by_name(options)[move_name(move)]
    texts = text_file("coach")
    sentence = texts["forced"] if len(options) == 1 else texts[game][reason]
    odds = [_odds(figure, names, seat) for figure in figures]
    return Advice(move, fill(sentence, move=move, names=names, **facts), odds)


def _odds(figure: Figure, names: Sequence[str], seat: int) -> Odds:
    text = text_file("coach")["figures"][figure.name]
    label, is_estimate = fill(text["label"], it=figure.about, names=names, me=seat), not text.get("exact")
    if text["unit"] == "chance":
        share = min(max(figure.value, 0), 1)
        # An estimate never claims to be certain.
        percent = min(max(round(100 * share), 1), 99) if is_estimate else round(100 * share)
        return Odds(label, f"{numbers.number(percent)}٪", share, is_estimate)
    if text["unit"] == "money":
        return Odds(label, numbers.money(int(round(figure.value, -3))), None, is_estimate)
    written = numbers.signed if text["unit"] == "change" else numbers.number
    return Odds(label, written(round(figure.value, 1)), None, is_estimate)
