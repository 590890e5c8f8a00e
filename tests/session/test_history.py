import json

import pytest

from karzar_widgets.ui.history import DEPTH, StoredHistory
from karzar_widgets.ui.storage import Storage


def saved(*earlier, present):
    storage = Storage()
    history = StoredHistory(storage, "undo", str, str)
    for text in earlier:
        history.push(text)
    history.save(present)
    return storage


def recalled(storage, present):
    history = StoredHistory(storage, "undo", str, str)
    history.recall(present)
    return [history.pop() for _ in range(len(history))][::-1]


def test_the_history_comes_back_only_to_the_state_that_it_led_to():
    texts = ["", "aa", "aaaa", "aba", "aa", "رستم", "aaa"]
    storage = saved(*texts, present="a")
    assert (recalled(storage, "a"), recalled(storage, "b")) == (texts, [])


def test_small_changes_to_a_long_text_take_little_room():
    texts = [f"{'a' * 2000}{number}{'b' * 2000}" for number in range(DEPTH + 6)]
    storage = saved(*texts[:-1], present=texts[-1])
    assert recalled(storage, texts[-1]) == texts[5:-1]
    assert len(storage.get("undo")) < 2000


def test_the_oldest_of_many_large_changes_are_let_go():
    texts = [letter * 8000 for letter in "abcd"]
    assert recalled(saved(*texts, present=""), "") == texts[2:]


@pytest.mark.parametrize("patches", [None, [[1]], [["x", "", 0]], [[99, "", 99]] * 500, [[-1, 5, -9]]])
def test_edited_patches_neither_raise_nor_swell(patches):
    storage = saved("a", present="ab")
    storage.set("undo", json.dumps(json.loads(storage.get("undo")) | {"patches": patches}))
    assert all(len(text) <= 2 for text in recalled(storage, "ab"))
