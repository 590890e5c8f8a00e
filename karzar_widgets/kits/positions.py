"""From plain Python data to a position that can happen."""

from copy import deepcopy

from karzar_widgets.games.catalog import GAMES
from karzar_widgets.games.position import Position
from karzar_widgets.games.refusal import Refusal
from karzar_widgets.kits.catalog import kit_of
from karzar_widgets.kits.links import book_of, lab_games, lab_of


def lab_game(name: object) -> str:
    """A book's name means its first game."""
    games: dict[str, str] = {}
    for game in GAMES:
        if kit_of(game).lab:
            games |= {book_of(game): lab_games(book_of(game))[0], game: game}
    if not isinstance(name, str) or name not in games:
        raise Refusal("lab_unknown_game", "game", given=name, known=list(games))
    return games[name]


def read_position(data: object, usual_game: str) -> Position:
    """`usual_game` is for data that names none."""
    if not isinstance(data, dict):
        raise Refusal("wrong_type", "position", given=data, wanted="object")
    game = lab_game(data.get("game", usual_game))
    return lab_of(game).read_data(deepcopy(data) | {"game": game})
