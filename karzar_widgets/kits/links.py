"""A position as the keys of a link, and back. A full stop parts cards, and an underscore parts piles.

Reading checks each card and seat as a table log's are. Whether they can meet is for the editor to show.
"""

from collections.abc import Mapping
from dataclasses import replace

from karzar_widgets.content.games import GAME_TEXTS, editions
from karzar_widgets.games.catalog import GAMES
from karzar_widgets.games.checks import whole_number
from karzar_widgets.games.position import Position
from karzar_widgets.games.refusal import Refusal
from karzar_widgets.games.switches import changed, settle
from karzar_widgets.kits.catalog import kit_of
from karzar_widgets.kits.lab import GameLab
from karzar_widgets.logs.notation import look_up
from karzar_widgets.stories.deal import read_reading, write_reading

VERSION = 1


def book_of(game: str) -> str:
    """A book's games share one lab."""
    return GAME_TEXTS[game].book


def lab_games(book: str) -> list[str]:
    """A link that names no rule set means the first."""
    return [game for game, _ in editions(book) if kit_of(game).lab]


def lab_of(game: str) -> GameLab:
    if lab := kit_of(game).lab:
        return lab
    raise Refusal("lab_unknown_game", "game", given=game, known=lab_games(book_of(game)))


def read_link(book: str, keys: Mapping[str, str], allows_untold: bool = False) -> Position:
    """Only the referee may turn up cards that it has not been told."""
    keys = dict(keys)
    version = whole_number("v", keys.pop("v", VERSION), 1, 10**6)
    if version > VERSION:
        raise Refusal("lab_newer_link", "v", given=version)
    game, *others = games = lab_games(book)
    if others and "rules" in keys:
        game = look_up(keys.pop("rules"), {_rule_set(each): each for each in games}, "unknown_reading")
    lab, switches = lab_of(game), GAMES[game].switches
    chosen = {each.name: read_reading(keys.pop(each.name)) for each in switches if each.name in keys}
    for key in keys:
        if key not in lab.keys:
            raise Refusal("unknown_key", key, given=key, known=[*lab.keys, *(each.name for each in switches)])
    rulings = changed(switches, settle(switches, chosen))
    return replace(lab.read_keys(keys or lab.example, allows_untold), rulings=rulings)


def write_link(position: Position) -> dict[str, object]:
    """Leaves out names and all before the last karzar or round, which only a log given in a notebook has."""
    game = position.game
    rules = {"rules": _rule_set(game)} if len(lab_games(book_of(game))) > 1 else {}
    rulings = {name: write_reading(reading) for name, reading in position.rulings.items()}
    return {"v": VERSION, **rules, **lab_of(game).write_keys(position), **rulings}


def first_position(game: str) -> Position:
    lab = lab_of(game)
    return lab.read_keys(lab.example, False)


def words_of(text: str) -> list[str]:
    return text.split(".") if text else []


def _rule_set(game: str) -> str:
    return game.partition("-")[2]
