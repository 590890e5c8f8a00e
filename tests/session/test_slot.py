"""The one policy for what the browser keeps."""

import json

import pytest

from karzar_widgets.ui.slot import Format, Slot
from karzar_widgets.ui.storage import Storage

NAMES = Format(
    2,
    read=lambda data: [name.strip() for name in data["names"]],
    write=lambda names: {"names": names},
    migrations={1: lambda data: {"names": [data["name"]]}},
    from_plain_text=lambda text: {"format": int(text.split(":")[0]), "name": text.split(":")[1]},
)


def slot(text=None):
    storage = Storage()
    storage.mirror({"names": text})
    return Slot(storage, "names", NAMES)


@pytest.mark.parametrize("text", ['{"format":1,"name":"سارا"}', "1:سارا", '{"format":2,"names":["سارا"]}'])
def test_every_version_opens(text):
    assert slot(text).load() == ["سارا"]


@pytest.mark.parametrize("text", ["", "{", '{"names":[]}', '{"format":2,"names":[1]}', '{"a":' * 99999])
def test_what_cannot_be_read_is_set_aside_before_a_save(text):
    names = slot(text)
    assert (names.load(), names.refusal.code) == (None, "stored_unreadable")
    names.save(["نیما"])
    assert (names.load(), names.storage.get("names-kept-1")) == (["نیما"], text)


def test_newer_data_is_never_written_over_and_ours_is_kept_beside_it():
    newer = json.dumps({"format": 3, "people": []})
    names = slot(newer)
    assert (names.load(), names.refusal.code) == (None, "stored_newer")
    names.save(["نیما"])
    assert Slot(names.storage, "names", NAMES).load() == ["نیما"]
    names.clear()
    assert names.storage.take_changes() == {"names-v2": None}
    assert names.storage.get("names") == newer


def test_another_tabs_write_makes_it_stale_until_it_loads():
    names = slot()
    Slot(names.storage, "names", NAMES).save(["لیلا"])
    assert names.is_stale
    assert (names.load(), names.is_stale) == (["لیلا"], False)
