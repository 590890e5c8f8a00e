"""Cards and guns under Naro's box rules."""

from fractions import Fraction

from karzar_widgets.games.naro.cards import BOX_HAND, Shot
from karzar_widgets.games.naro.rules import BOX_DEADLY_WOUNDS
from karzar_widgets.odds.draws import binomial_mean, hypergeometric

HAND = len(BOX_HAND)
CLICKS = BOX_HAND.count(Shot.CLICK)
BANGS = BOX_HAND.count(Shot.BANG)


def next_is_bang(clicks: int, bangs: int, unseen: int = 0) -> Fraction:
    """Every card not shown is as likely as any other to come next, however many went unseen."""
    return Fraction(BANGS - bangs, HAND - clicks - bangs)


def bangs_held(clicks: int, bangs: int, unseen: int) -> list[Fraction]:
    """The chance of each number of Bangs still in hand, from none to all three."""
    not_shown = HAND - clicks - bangs
    chances = hypergeometric(not_shown, BANGS - bangs, not_shown - unseen)
    return (chances + [Fraction()] * BANGS)[: BANGS + 1]


def holds_no_bang(clicks: int, bangs: int, unseen: int) -> Fraction:
    return bangs_held(clicks, bangs, unseen)[0]


def risk(k: int, p: Fraction, hits: int) -> Fraction:
    return binomial_mean(k, p, lambda taken: taken >= hits)


def standing_pays(hits: int, wounds: int, loot: int, hurt: int, death: int) -> int:
    if not hits:
        return loot
    return -death if wounds + hits >= BOX_DEADLY_WOUNDS else -hits * hurt


def worth_of_standing(k: int, p: Fraction, wounds: int, loot: int, hurt: int, death: int) -> Fraction:
    return binomial_mean(k, p, lambda hits: standing_pays(hits, wounds, loot, hurt, death))
