"""From plain Python data to a position that can happen."""

from copy import deepcopy
from functools import partial
from typing import Any

from karzar_widgets.games.checks import whole_number
from karzar_widgets.games.naro.cards import MONEY
from karzar_widgets.games.naro.rules import BOX_DEADLY_WOUNDS, BOX_ROUNDS
from karzar_widgets.games.refusal import Refusal, inside
from karzar_widgets.kits.editor import Position, without_empty
from karzar_widgets.kits.naro.rounds import BOX, FACES, PILE, SHERIFF, Replay
from karzar_widgets.logs import shape
from karzar_widgets.logs.judge import judge
from karzar_widgets.logs.notation import look_up, read_each
from karzar_widgets.logs.tidying import tidy

GAMES = {"karzar": "karzar", "naro": SHERIFF, SHERIFF: SHERIFF, BOX: BOX}
LOG_KEYS = ("game", "format", "names", "rulings")
FIRST_BATTLE = ("karzars", 0, "battles", 0)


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


def lab_game(name: object) -> str:
    if not isinstance(name, str) or name not in GAMES:
        raise Refusal("lab_unknown_game", "game", given=name, known=list(GAMES))
    return GAMES[name]


def read_position(data: object, usual_game: str) -> Position:
    """`usual_game` is for data that names none."""
    if not isinstance(data, dict):
        raise Refusal("wrong_type", "position", given=data, wanted="object")
    data = deepcopy(data) | {"game": lab_game(data.get("game", usual_game))}
    if data["game"] != "karzar":
        return _read_naro(data)
    if "karzars" in data:
        return _read_karzar(data)
    head = {key: data.pop(key) for key in LOG_KEYS if key in data}
    is_bare = "battles" not in data
    try:
        return _read_karzar(head | {"karzars": [{"battles": [data]} if is_bare else data]})
    except Refusal as refusal:
        # The place is named as it was written.
        wrapping = FIRST_BATTLE if is_bare else FIRST_BATTLE[:2]
        if refusal.path[: len(wrapping)] == wrapping:
            refusal.path = refusal.path[len(wrapping) :]
        raise


def _read_karzar(log: Position) -> Position:
    position = _clean(shape.check_shape(shape.KarzarLog, judge(log).log))
    if not position.get("karzars"):
        raise Refusal("nothing_to_show", "karzars")
    if "battles" not in position["karzars"][-1]:
        raise Refusal("lab_won_has_no_cards", "karzars", len(position["karzars"]) - 1, "won")
    return position


def _read_naro(data: Position) -> Position:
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
