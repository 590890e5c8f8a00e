"""Positions from games between bots, and the same positions with other secrets."""

from copy import copy

from karzar_widgets.bots.catalog import make_bot
from karzar_widgets.games.catalog import GAMES
from karzar_widgets.games.chance import Stream
from karzar_widgets.games.karzar.cards import SIDES
from karzar_widgets.games.naro.cards import Shot


def turns(game, players, seed, rulings=None, bots=("simple", "random")):
    """Yields the match before each turn. `bots` repeats round the table."""
    match = GAMES[game](players, seed, rulings)
    table = [make_bot(bots[s % len(bots)], game, s, rulings, match.stream("bot", s)) for s in match.seats]
    while match.turn:
        yield match
        kind, options = match.turn
        match.play({seat: table[seat].choose(kind, match.view(seat), options[seat]) for seat in options})


def with_other_secrets(match, seat):
    """A copy to look at, not to play, in which whatever `seat` cannot see is dealt anew."""
    twin, chance = copy(match), Stream("secrets", len(match.moves))
    others = [other for other in match.seats if other != seat]

    def redeal(hands, pile):
        pile = chance.shuffled([*pile, *(card for other in others for card in hands[other])])
        return [hand if s == seat else [pile.pop() for _ in hand] for s, hand in enumerate(hands)], pile

    twin.seed += 1
    if match.game == "karzar":
        twin.heroes, twin.camp = redeal(match.heroes, match.camp)
        twin.helpers, twin.undealt = redeal(match.helpers, match.undealt)
        twin.kings = {s: side if s == seat else chance.pick(SIDES) for s, side in match.kings.items()}
    elif match.game == "karzar-two":
        removed = [hero for hero in match.removed if hero.side is not SIDES[seat]]
        twin.hands, _ = redeal(match.hands, removed)
    else:
        shots = (Shot.BANG, Shot.CLICK) if match.game == "naro-box" else (Shot.BULLET, Shot.BLANK)
        twin.hands, twin.discards = redeal(match.hands, match.discards)
        twin.laid = {s: card if s == seat else chance.pick(shots) for s, card in match.laid.items()}
        twin.deck = chance.shuffled(match.deck)
        if match.boss not in (None, seat):
            twin.boss = chance.pick(others)
    return twin
