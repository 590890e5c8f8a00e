"""Every bot, by its name and its game."""

from karzar_widgets.bots.bot import Bot, RandomBot, RandomSheriff
from karzar_widgets.bots.expert.box import BoxExpert
from karzar_widgets.bots.expert.karzar import KarzarExpert
from karzar_widgets.bots.expert.opinion import Expert
from karzar_widgets.bots.expert.sheriff import SheriffExpert
from karzar_widgets.bots.expert.two import TwoExpert
from karzar_widgets.bots.simple import SimpleBox, SimpleKarzar, SimpleSheriff, SimpleTwo
from karzar_widgets.games.catalog import find_game
from karzar_widgets.games.chance import Stream
from karzar_widgets.games.karzar.deck import Deck
from karzar_widgets.games.refusal import Refusal
from karzar_widgets.games.switches import Rulings, settle

EXPERTS: dict[str, type[Expert]] = {
    "karzar": KarzarExpert,
    "karzar-two": TwoExpert,
    "naro-sheriff": SheriffExpert,
    "naro-box": BoxExpert,
}
# A game that has no bot of its own under a name is played at random.
PLAYERS: dict[str, dict[str, type[Bot]]] = {
    "random": {"naro-sheriff": RandomSheriff},
    "simple": {
        "karzar": SimpleKarzar,
        "karzar-two": SimpleTwo,
        "naro-sheriff": SimpleSheriff,
        "naro-box": SimpleBox,
    },
    "expert": dict(EXPERTS),
}
BOTS = tuple(PLAYERS)


def make_bot(
    name: str, game: str, seat: int, rulings: Rulings | None, chance: Stream, deck: Deck | None = None
) -> Bot:
    """`game` is a game's id. Switches that `rulings` leaves out take their defaults."""
    if name not in BOTS:
        raise Refusal("unknown_bot", "bots", given=name, known=list(BOTS))
    settled = settle(find_game(game).switches, rulings or {})
    return PLAYERS[name].get(game, RandomBot)(seat, settled, chance, deck)
