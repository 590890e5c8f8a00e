"""From plain Python data to a position of Naro that can happen."""

from functools import partial
from typing import Any

from karzar_widgets.games.checks import whole_number
from karzar_widgets.games.naro.cards import MONEY
from karzar_widgets.games.naro.rules import BOX_DEADLY_WOUNDS, BOX_ROUNDS
from karzar_widgets.games.refusal import Refusal, inside
from karzar_widgets.kits.naro.dict_editor import Position, without_empty
from karzar_widgets.kits.naro.rounds import BOX, FACES, PILE, Replay
from karzar_widgets.logs import shape
from karzar_widgets.logs.judge import judge
from karzar_widgets.logs.notation import look_up, read_each
from karzar_widgets.logs.tidying import tidy


class Start(shape.Part):
    wounds: list[int] | None = None
    chief: int | None = None
    held: list[list[Any]] | None = None
    left: list[Any] | None = None


class SheriffStart(Start):
    deck: int | None = None


class BoxStart(Start):
    round: int | None = None


class SheriffPosition(shape.SheriffLog):
    start: SheriffStart | None = None


class BoxPosition(shape.BoxLog):
    start: BoxStart | None = None


def read_data(data: Position) -> Any:
    if data.get("count") is not None:
        raise Refusal("lab_count_has_no_round", "count")
    judge({key: value for key, value in data.items() if key != "start"} | {"rounds": []})
    model = BoxPosition if data["game"] == BOX else SheriffPosition
    position = _clean(shape.check_shape(model, tidy(data, model)))
    if "rounds" not in position:
        raise Refusal("nothing_to_show", "rounds")
    pile, faces = PILE[data["game"]], FACES[data["game"]]
    for number, entry in enumerate(position["rounds"]):
        with inside("rounds", number):
            read_each(pile, entry[pile], partial(look_up, known=faces))
    with inside("start"):
        check_start(position.get("start", {}), position["players"])
    if refusal := Replay(position).refusal:
        raise refusal
    return position


def check_start(start: dict[str, Any], players: int) -> None:
    for key in ("wounds", "held"):
        if key in start and len(start[key]) != players:
            raise Refusal("one_a_seat", key, given=len(start[key]), expected=players)
    for wounds in start.get("wounds", ()):
        whole_number("wounds", wounds, 0, BOX_DEADLY_WOUNDS)
    for key, low, high in (("chief", 1, players), ("round", 1, BOX_ROUNDS), ("deck", 0, len(MONEY))):
        if key in start:
            whole_number(key, start[key], low, high)


def _clean(log: shape.Log) -> Position:
    return without_empty(log.model_dump(exclude_none=True, exclude_unset=True))
