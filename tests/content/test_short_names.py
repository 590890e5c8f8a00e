from random import Random

import pytest

from karzar_widgets.charts.scores import ScoreCharts
from karzar_widgets.games.scores import Scoreboard
from karzar_widgets.persian.names import CAST, initials, seat_names, short_names


@pytest.mark.parametrize(
    ("names", "plates"),
    [
        (CAST, CAST),
        (seat_names("karzar", 3), ("اول", "دوم", "سوم")),
        (("محمدرضا", "محمدعلی", "محمد", "اسفندیار"), ("م…رضا", "م…علی", "محمد", "اسفندیار")),
        (("فاطمه احمدی", "فاطمه اکبری"), ("ف…احمدی", "ف…اکبری")),
        (("علی", "علي"), ("علی ۱", "علي ۲")),
    ],
)
def test_only_names_that_would_be_cut_alike_are_changed(names, plates):
    assert short_names(names) == plates


def test_no_two_players_ever_share_a_plate_or_initials():
    random, parts = Random(1), ["محمد", "رضا", "علی", "مهدی", " ", "\u200c", "م", "Al"]
    for _ in range(500):
        names = ["م" + "".join(random.choices(parts, k=random.randint(0, 4))) for _ in range(8)]
        assert len(set(short_names(names))) == len(set(initials(names))) == 8


def test_long_names_differ_in_a_chart():
    names = ["محمدرضا حسین‌زاده تهرانی", "محمدرضا حسین‌زاده شیرازی"]
    first, second = ScoreCharts("karzar-two", Scoreboard([], {}, []), names).names
    assert "تهرانی" in first and "شیرازی" in second


def test_a_seat_without_a_name_shows_its_number():
    assert initials(["سارا", *seat_names("karzar", 3)[1:]]) == ("سا", "۲", "۳")
