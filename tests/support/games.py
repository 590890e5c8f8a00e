"""Ways to play a game, and to write a position in a line."""

from karzar_widgets.games.catalog import GAMES
from karzar_widgets.games.chance import Stream
from karzar_widgets.games.trace import Trace
from karzar_widgets.logs.judge import judge

TABLES = [(game, players) for game, rules in GAMES.items() for players in rules.player_counts]
HERO_WORDS = ("iran", "turan", "rostam", "sohrab")


def random_rulings(game, seed):
    chance = Stream("rulings", seed)
    return {switch.name: chance.pick(switch.readings) for switch in GAMES[game].switches}


def random_turns(match):
    """Plays uniformly random moves, yielding after each turn."""
    chance = Stream("test", match.seed)
    while match.turn:
        match.play({seat: chance.pick(options) for seat, options in match.turn.options.items()})
        yield


def play_randomly(game, players, seed, trace=None):
    match = GAMES[game](players, seed, random_rulings(game, seed), trace)
    for _ in random_turns(match):
        pass
    return match


def karzar_log(battles, **rulings):
    """`battles` is like "iran:5 turan:20 | iran:9 zal"."""
    rows = [battle.split() for battle in battles.split("|")]
    written = [
        {
            "heroes": [card for card in row if card.startswith(HERO_WORDS)],
            "helpers": [card for card in row if not card.startswith(HERO_WORDS)],
        }
        for row in rows
    ]
    return {"game": "karzar", "rulings": rulings, "karzars": [{"battles": written}]}


def traced(log):
    trace = Trace()
    return judge(log, trace).result, trace.steps


def sheriff_log(*rounds, players=4, **keys):
    return {"game": "naro-sheriff", "players": players, "rounds": list(rounds), **keys}


def sheriff_round(aims=(None,) * 4, money=(1000,) * 4, **keys):
    return {"money": list(money), "aims": list(aims), **keys}


def box_log(*rounds, players=4):
    return {"game": "naro-box", "players": players, "rounds": list(rounds)}


def box_round(cards="click click click click", aims=(2, 3, 4, 1), loot=(), **keys):
    """The loot is filled up with bills of 5,000, and is picked in order, with the token last."""
    loot = [*loot, *[5000] * (8 - len(loot))]
    shots = [None if card == "-" else card for card in cards.split()]
    return {"loot": loot, "cards": shots, "aims": list(aims), "picks": [*loot, "godfather"], **keys}
