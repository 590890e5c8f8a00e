"""What the pictures of lessons 2, 3, 5 and 6 count, against what `odds` works out."""

from fractions import Fraction

import pytest

from karzar_widgets import odds
from karzar_widgets.lessons.catalogue import find_lesson
from tests.support.thumb import Thumb


def played(id, task, moves):
    return find_lesson(id).picture.replayed(task, moves.split())


def answer(id, task):
    return find_lesson(id).picture.solved(task).wanted().answer


def test_the_paths_of_four_cards_have_the_mean_wait():
    assert answer("mornings", "mean") == odds.mornings(iran=2, turan=2, battles=1) == Fraction(7, 3)
    assert answer("mornings", "orders") == odds.deal(deck=4, marked=2, hand=2, low=1, high=1)
    assert sorted(played("mornings", "turn", "turn " * 19).waits) == [2, 2, 2, 2, 3, 3]


def test_a_card_shown_rules_orders_out_and_one_unseen_does_not():
    assert [played("bullets", "show", "hand " * taps).facts()["left"] for taps in range(4)] == [
        56,
        35,
        20,
        10,
    ]
    assert answer("bullets", "next") == odds.bullets(clicks=3, bangs=0, unseen=0) == Fraction(6, 10)
    assert answer("bullets", "discard") == odds.bullets(clicks=3, bangs=0, unseen=3)


@pytest.mark.parametrize(("task", "wounds", "total"), [("mean", 0, 270), ("wound", 1, -450)])
def test_the_balance_weighs_the_worth_of_standing(task, wounds, total):
    worth = odds.duck(k=2, p="3/8", wounds=wounds, loot=30, hurt=10, death=100)
    assert answer("duck", task) == worth == Fraction(total, 64)


def test_the_neighbours_who_stay_follow_bayes():
    assert (answer("whose-side", "first"), answer("whose-side", "second")) == (
        Fraction(40, 50),
        Fraction(32, 34),
    )
    for tenths in range(1, 10):
        # If both of two others play Iranian cards, each one's card is known.
        known = odds.whose_side(others=2, prior=Fraction(tenths, 10), loyal="4/5", seen=[2])
        assert played("whose-side", "prior", f"prior={tenths}").facts()["posterior"] == known


def test_a_row_of_large_fractions_shows_percentages_first():
    before, after = (Thumb(f"/lessons/whose-side?step=work-{line}").html for line in (1, 4))
    assert 'class="folded"' not in before and "۴۸٫۶٪" in after and "۶۶٫۵٪" in after
