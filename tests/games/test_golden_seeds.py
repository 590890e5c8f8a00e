"""People keep links. If one of these fails, the change has broken their links: do not update the numbers."""

import hashlib
import json

import pytest

from karzar_widgets.games.chance import Stream
from karzar_widgets.pages.routes import open_route


def test_a_stream_shuffles_as_it_always_has():
    assert Stream("karzar", 7, "deal", 0).shuffled(range(10)) == [3, 6, 8, 5, 0, 2, 4, 7, 9, 1]


@pytest.mark.parametrize(
    ("link", "last_step", "fingerprint"),
    [
        ("karzar?players=5&seed=7", 526, "0ca1aeaaa52de9f8"),
        ("karzar?players=8&seed=31&witch=next_hero&tie=all_equal", 610, "1891eaf140b17093"),
        ("karzar-two?players=2&seed=7", 60, "69fe7a3ce96aa5b7"),
        ("naro-sheriff?players=6&seed=7&target=none", 64, "9f09c06fc90afdd6"),
        ("naro-box?players=5&seed=7", 177, "5401280dc804567d"),
    ],
)
def test_a_link_plays_the_same_game_in_the_same_steps(link, last_step, fingerprint):
    story = open_route(f"/step/{link}").story
    assert hashlib.sha256(json.dumps(story.log, sort_keys=True).encode()).hexdigest()[:16] == fingerprint
    assert story.last == last_step
