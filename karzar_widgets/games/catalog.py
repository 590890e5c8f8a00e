"""Every game, by its id."""

from karzar_widgets.games.karzar.dealer import KarzarDealer
from karzar_widgets.games.karzar_two.dealer import KarzarTwo
from karzar_widgets.games.match import Match
from karzar_widgets.games.naro.box_dealer import NaroBox
from karzar_widgets.games.naro.sheriff_dealer import NaroSheriff
from karzar_widgets.games.refusal import Refusal

GAMES: dict[str, type[Match]] = {game.game: game for game in (KarzarDealer, KarzarTwo, NaroSheriff, NaroBox)}


def find_game(name: object) -> type[Match]:
    if not isinstance(name, str) or name not in GAMES:
        raise Refusal("unknown_game", "game", given=name, known=list(GAMES))
    return GAMES[name]
