"""Judges a table log of any game."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any, NamedTuple

from karzar_widgets.games.catalog import find_game
from karzar_widgets.games.match import LOG_FORMAT
from karzar_widgets.games.position import Position
from karzar_widgets.games.refusal import Refusal
from karzar_widgets.games.switches import Rulings, settle
from karzar_widgets.games.trace import Trace, Untraced
from karzar_widgets.logs import shape
from karzar_widgets.logs.karzar import read_karzar, read_two
from karzar_widgets.logs.naro import read_box, read_sheriff
from karzar_widgets.logs.tidying import tidy, tidy_head


class LogCodec(NamedTuple):
    model: type[shape.Log]
    # Yields the position again after each entry, so that what comes before an unreadable one can be judged.
    read: Callable[[Any], Iterator[Position]]


CODECS = {
    "karzar": LogCodec(shape.KarzarLog, read_karzar),
    "karzar-two": LogCodec(shape.TwoLog, read_two),
    "naro-sheriff": LogCodec(shape.SheriffLog, read_sheriff),
    "naro-box": LogCodec(shape.BoxLog, read_box),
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
    position: Position


class ReadLog(NamedTuple):
    clean: dict[str, Any]
    # As far as it can be read, and why the rest cannot.
    position: Position
    unread: Refusal | None


def read_log(data: object) -> ReadLog:
    """Whether its moves can happen is for the position's replay to say."""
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
    model, read = CODECS[game.game]
    clean = tidy(data, model)
    log = shape.check_shape(model, clean)
    settle(game.switches, log.rulings or {})
    readings, unread = read(log), None
    position = next(readings)
    try:
        for fuller in readings:
            position = fuller
    except Refusal as refusal:
        unread = refusal
    position = replace(position, names=tuple(log.names or ()), rulings=log.rulings or {}, format=version)
    return ReadLog(clean, position, unread)


def judge(data: object, trace: Trace | None = None) -> Verdict:
    clean, position, unread = read_log(data)
    replay = position.replay(trace or Untraced(), strict=True)
    if refusal := replay.refusal or unread:
        raise refusal
    names, players = clean.get("names"), position.seats
    if names is not None:
        if players and len(names) != players:
            raise Refusal("one_a_seat", "names", given=len(names), expected=players)
        players = len(names)
        find_game(position.game).check_players(players, "names")
    return Verdict(position.game, players, names, position.settled, replay.result(), clean, position)
