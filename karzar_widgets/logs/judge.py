"""Judges a table log of any game."""

from collections.abc import Callable
from typing import Any, NamedTuple

from karzar_widgets.games.catalog import find_game
from karzar_widgets.games.match import LOG_FORMAT
from karzar_widgets.games.refusal import Refusal
from karzar_widgets.games.switches import Rulings, settle
from karzar_widgets.games.trace import Trace, Untraced
from karzar_widgets.logs import shape
from karzar_widgets.logs.karzar import judge_karzar, judge_two
from karzar_widgets.logs.naro import judge_box, judge_sheriff
from karzar_widgets.logs.tidying import tidy, tidy_head

Judge = Callable[[Any, Rulings, Trace], tuple[dict[str, Any], int | None]]
JUDGES: dict[str, tuple[type[shape.Log], Judge]] = {
    "karzar": (shape.KarzarLog, judge_karzar),
    "karzar-two": (shape.TwoLog, judge_two),
    "naro-sheriff": (shape.SheriffLog, judge_sheriff),
    "naro-box": (shape.BoxLog, judge_box),
}


class Verdict(NamedTuple):
    game: str
    # None while a Karzar log has neither sides nor names.
    players: int | None
    names: list[str] | None
    rulings: Rulings
    result: dict[str, Any]
    # The log in the clean form, however it was typed.
    log: dict[str, Any]


def judge(data: object, trace: Trace | None = None) -> Verdict:
    if not isinstance(data, dict):
        raise Refusal("not_a_log")
    # First, since a newer format may have games and keys that we do not know.
    head = tidy_head(data)
    version = head.get("format")
    if isinstance(version, int) and version != LOG_FORMAT:
        raise Refusal("newer_format" if version > LOG_FORMAT else "bad_format", "format", given=version)
    if "game" not in head:
        raise Refusal("missing_key", "game", given="game")
    game = find_game(head["game"])
    model, judge_game = JUDGES[game.game]
    clean = tidy(data, model)
    log = shape.check_shape(model, clean)
    rulings = settle(game.switches, log.rulings or {})
    result, players = judge_game(log, rulings, trace or Untraced())
    if log.names is not None:
        if players and len(log.names) != players:
            raise Refusal("one_a_seat", "names", given=len(log.names), expected=players)
        players = len(log.names)
        game.check_players(players, "names")
    named = {"names": log.names} if log.names else {}
    return Verdict(game.game, players, log.names, rulings, {"game": game.game, **named, **result}, clean)
