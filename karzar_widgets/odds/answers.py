"""The public functions. Each checks its arguments, and raises a `ValueError` that names the cause."""

from collections.abc import Sequence
from fractions import Fraction

from karzar_widgets.games.refusal import Refusal
from karzar_widgets.odds.questions import QUESTIONS

Chance = Fraction | float | str
Numbers = Sequence[int] | str


def deal(*, deck: int, marked: int, hand: int, low: int, high: int) -> Fraction:
    """The chance that `hand` cards from a shuffled `deck` hold `low` to `high` of its `marked` cards."""
    return _answer("deal", deck=deck, marked=marked, hand=hand, low=low, high=high)


def mornings(*, iran: int, turan: int, battles: int) -> Fraction:
    """The mean number of cards turned up until each side has appeared `battles` times."""
    return _answer("mornings", iran=iran, turan=turan, battles=battles)


def bullets(*, clicks: int, bangs: int, unseen: int) -> Fraction:
    """The chance that the next card is a Bang, after `clicks` and `bangs` shown and `unseen` discards."""
    return _answer("bullets", clicks=clicks, bangs=bangs, unseen=unseen)


def no_bangs(*, clicks: int, bangs: int, unseen: int) -> Fraction:
    """The chance that no Bang is left in hand, after `clicks` and `bangs` shown and `unseen` discards."""
    return _answer("no-bangs", clicks=clicks, bangs=bangs, unseen=unseen)


def guns(*, k: int, p: Chance, hits: int) -> Fraction:
    """The chance of at least `hits` hits from `k` guns that each fire with chance `p`."""
    return _answer("guns", k=k, p=p, hits=hits)


def duck(*, k: int, p: Chance, wounds: int, loot: int, hurt: int, death: int) -> Fraction:
    """The expected payoff of standing before `k` guns: `loot` if unhit, else -`hurt` a hit, or -`death`."""
    return _answer("duck", k=k, p=p, wounds=wounds, loot=loot, hurt=hurt, death=death)


def whose_side(*, others: int, prior: Chance, loyal: Chance, seen: Numbers) -> Fraction:
    """The chance that a given other player is Iranian, from the Iranian heroes `seen` in each battle."""
    return _answer("whose-side", others=others, prior=prior, loyal=loyal, seen=seen)


def minority(*, players: int, size: int, p: Chance) -> Fraction:
    """Your expected score on a side of `size` players that wins each battle with chance `p`."""
    return _answer("minority", players=players, size=size, p=p)


def bluff(*, n: int, b: int, prize: int, wound: int) -> Fraction:
    """The target's total under best play, against `n` cards of which `b` are Bangs."""
    return _answer("bluff", n=n, b=b, prize=prize, wound=wound)


def bluff_stand(*, n: int, b: int, prize: int, wound: int) -> Fraction:
    """The chance with which the target should stand in the first of `n` rounds."""
    return _answer("bluff-stand", n=n, b=b, prize=prize, wound=wound)


def vs_random(*, plan: Numbers) -> Fraction:
    """The expected result of `plan`, an ordering of 1..6 or 1..8, against a random ordering."""
    return _answer("vs-random", plan=plan)


def best_reply(*, plan: Numbers, shuffle: int) -> Fraction:
    """The expected result of the best reply to `plan`. With `shuffle=1` its pairs fight in a secret order."""
    return _answer("best-reply", plan=plan, shuffle=int(shuffle) if isinstance(shuffle, bool) else shuffle)


def band(*, n: int, p: Chance, eps: Chance) -> Fraction:
    """The chance that the frequency of success in `n` trials is within `eps` of its chance `p`."""
    return _answer("band", n=n, p=p, eps=eps)


def matrix(*, rows: int, cells: Numbers) -> Fraction:
    """The value of a zero-sum game for the maximising row player. `cells` go row by row."""
    return _answer("matrix", rows=rows, cells=cells)


def _answer(question: str, **given: object) -> Fraction:
    try:
        return QUESTIONS[question].answer(given)
    except Refusal:
        # The one import that points up the layers: a public function refuses in Persian, like the others.
        from karzar_widgets.api import in_persian

        with in_persian():
            raise
