"""People keep links. If one of these fails, the change has broken their links: do not update the numbers."""

import hashlib
import json
from collections.abc import Mapping
from dataclasses import is_dataclass
from itertools import pairwise

import pytest

from karzar_widgets.games.chance import Stream
from karzar_widgets.pages.routes import open_route


def digest(data):
    return hashlib.sha256(json.dumps(data, sort_keys=True).encode()).hexdigest()[:16]


def test_a_stream_shuffles_as_it_always_has():
    assert Stream("karzar", 7, "deal", 0).shuffled(range(10)) == [3, 6, 8, 5, 0, 2, 4, 7, 9, 1]


def test_drawing_deals_the_shuffled_pile_from_its_end():
    stream, pile = Stream("karzar", 7, "deal", 0), list(range(10))
    assert [stream.draw(pile) for _ in range(10)] == [1, 9, 7, 4, 2, 0, 5, 8, 6, 3]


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
    assert digest(story.log) == fingerprint
    assert story.last == last_step


def plain(value):
    """As JSON would hold it, so that neither a class's module nor the order of its fields matters."""
    if is_dataclass(value):
        return plain(vars(value))
    if hasattr(value, "_asdict"):
        return plain(value._asdict())
    if isinstance(value, Mapping):
        return {str(key): plain(each) for key, each in value.items()}
    return list(map(plain, value)) if isinstance(value, list | tuple) else value


def events_of(link):
    """Each one's kind, and its fields, of which the rule is one."""
    return [[type(event).__name__, plain(event)] for event, _ in open_route(f"/step/{link}").story.steps]


EVENTS = {
    "karzar?players=5&seed=7": "cb5972ddddff9687",
    "karzar?players=8&seed=31&witch=next_hero&tie=all_equal": "18567a7d1af93704",
    "karzar-two?players=2&seed=7": "29a9c1e5209e82f2",
    "naro-sheriff?players=6&seed=7&target=none": "1c56746ea86f8dc6",
    "naro-box?players=5&seed=7": "ccbf9ca599b2fbec",
    "karzar?players=3&seed=31&seat=2": "94f0b046b242cb8a",
    "naro-box?players=8&seed=31&seat=2": "a9a651b36b1497ad",
}


@pytest.mark.parametrize("link", EVENTS)
def test_a_link_tells_the_same_events_in_the_same_order(link):
    assert digest(events_of(link)) == EVENTS[link]


@pytest.mark.parametrize("link", EVENTS)
def test_two_events_cannot_be_swapped_unnoticed(link):
    events = events_of(link)[:40]
    for at, (first, second) in enumerate(pairwise(events)):
        assert digest([*events[:at], second, first, *events[at + 2 :]]) != digest(events)
