"""The keys and types of a table log. Whether its moves can happen is for the engine to say."""

from typing import Any, TypeVar, get_args

from pydantic import BaseModel, ConfigDict, ValidationError

from karzar_widgets.games.match import LOG_FORMAT
from karzar_widgets.games.refusal import Refusal


class Part(BaseModel):
    model_config = ConfigDict(strict=True, extra="forbid")


class Log(Part):
    game: str
    format: int = LOG_FORMAT
    names: list[str] | None = None
    rulings: dict[str, Any] | None = None


class Battle(Part):
    heroes: list[Any]
    helpers: list[Any] | None = None


class Won(Part):
    iran: int | None = None
    turan: int | None = None


class Karzar(Part):
    sides: list[Any] | None = None
    battles: list[Battle] | None = None
    won: Won | None = None


class KarzarLog(Log):
    karzars: list[Karzar]


class TwoBattle(Part):
    iran: list[int]
    turan: list[int]


class TwoLog(Log):
    battles: list[TwoBattle]


class SheriffRound(Part):
    money: list[Any]
    aims: list[int | None]
    flee: list[int] | None = None
    picks: list[Any] | None = None


class SheriffCount(Part):
    money: list[int | None]
    killer: int | None = None


class SheriffLog(Log):
    players: int
    boss: int | None = None
    rounds: list[SheriffRound]
    count: SheriffCount | None = None


class BoxRound(Part):
    loot: list[Any]
    cards: list[Any]
    aims: list[int | None]
    duck: list[int] | None = None
    picks: list[Any] | None = None


class BoxCount(Part):
    bills: list[int | None]
    diamonds: list[list[int]] | None = None
    paintings: list[int] | None = None
    wounds: list[int] | None = None


class BoxLog(Log):
    players: int
    rounds: list[BoxRound]
    count: BoxCount | None = None


AnyLog = TypeVar("AnyLog", bound=Log)
WANTED = {"int_type": "number", "string_type": "text", "string_unicode": "text", "list_type": "list"}


def check_shape(model: type[AnyLog], data: object) -> AnyLog:
    try:
        return model.model_validate(data)
    except ValidationError as invalid:
        errors = invalid.errors(include_url=False)
    # A misspelt key also makes the right one missing; the misspelling is the cause.
    error = next((error for error in errors if error["type"] == "extra_forbidden"), errors[0])
    path = error["loc"]
    if error["type"] == "extra_forbidden":
        raise Refusal("unknown_key", *path, given=path[-1], known=_keys_at(model, path[:-1]))
    if error["type"] == "missing":
        raise Refusal("missing_key", *path, given=path[-1])
    raise Refusal("wrong_type", *path, given=error["input"], wanted=WANTED.get(error["type"], "object"))


def _keys_at(model: type[BaseModel], path: tuple[str | int, ...]) -> list[str]:
    for key in path:
        if isinstance(key, str):
            inner: Any = model.model_fields[key].annotation
            while get_args(inner):
                inner = get_args(inner)[0]
            model = inner
    return list(model.model_fields)
