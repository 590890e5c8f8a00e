"""A Naro position as plain Python data: a table log that may have a `start`, and may leave picks out."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any, cast

from karzar_widgets.games.checks import whole_number
from karzar_widgets.games.naro.parts import Cards, Start
from karzar_widgets.games.naro.position import BoxPosition, NaroPosition, SheriffPosition
from karzar_widgets.games.naro.rules import BOX_DEADLY_WOUNDS, BOX_ROUNDS
from karzar_widgets.games.position import present
from karzar_widgets.games.refusal import Refusal, inside
from karzar_widgets.games.trace import Untraced
from karzar_widgets.kits.naro.drafts import with_start
from karzar_widgets.logs import shape
from karzar_widgets.logs.judge import judge, read_log
from karzar_widgets.logs.notation import FACES, look_up, read_each
from karzar_widgets.logs.tidying import tidy


class WrittenStart(shape.Part):
    wounds: list[int] | None = None
    chief: int | None = None
    held: list[list[Any]] | None = None
    left: list[Any] | None = None


class SheriffStart(WrittenStart):
    deck: int | None = None


class BoxStart(WrittenStart):
    round: int | None = None


class SheriffData(shape.SheriffLog):
    start: SheriffStart | None = None


class BoxData(shape.BoxLog):
    start: BoxStart | None = None


MODELS: dict[str, type[shape.Log]] = {SheriffPosition.game: SheriffData, BoxPosition.game: BoxData}


def read_data(data: dict[str, Any]) -> NaroPosition:
    """Refuses a position that cannot happen."""
    model = MODELS[data["game"]]
    log = tidy(data, model)
    if "count" in log:
        raise Refusal("lab_count_has_no_round", "count")
    judge({key: value for key, value in log.items() if key != "start"} | {"rounds": []})
    shape.check_shape(model, log)
    if not log["rounds"]:
        raise Refusal("nothing_to_show", "rounds")
    start = log.pop("start", {})
    _, read, unread = read_log(log)
    with inside("start"):
        position = with_written_start(cast(NaroPosition, read), start)
    if refusal := unread or position.replay(Untraced()).refusal:
        raise refusal
    return position


def write_data(position: NaroPosition) -> dict[str, Any]:
    return position.log() | present(start=write_start(position))


def with_written_start(position: NaroPosition, written: Mapping[str, Any]) -> NaroPosition:
    players, read_card = position.players, partial(look_up, known=FACES[position.game])

    def cards(key: str | int, pile: Sequence[object] | None) -> Cards:
        return tuple(read_each(key, pile, read_card))

    for key in ("wounds", "held"):
        if key in written and len(written[key]) != players:
            raise Refusal("one_a_seat", key, given=len(written[key]), expected=players)
    start = Start(
        wounds=tuple(
            whole_number("wounds", each, 0, BOX_DEADLY_WOUNDS) for each in written.get("wounds", ())
        ),
        chief=whole_number("chief", written.get("chief", 1), 1, players) - 1,
        rounds_played=whole_number("round", written.get("round", 1), 1, BOX_ROUNDS) - 1,
        deck=whole_number("deck", written["deck"], 0, len(position.deck)) if "deck" in written else None,
        left=cards("left", written.get("left")),
    )
    with inside("held"):
        held = tuple(cards(seat, pile) for seat, pile in enumerate(written.get("held", ())))
    return with_start(position, start._replace(held=held))


def write_start(position: NaroPosition) -> dict[str, Any]:
    start = position.start or Start()
    written = present(
        wounds=list(start.wounds),
        held=[[card.written for card in cards] for cards in start.held],
        left=[card.written for card in start.left],
        chief=start.chief and start.chief + 1,
        round=start.rounds_played and start.rounds_played + 1,
    )
    return written if start.deck is None else written | {"deck": start.deck}
