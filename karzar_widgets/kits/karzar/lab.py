"""Karzar's part of the lab."""

from karzar_widgets.kits.karzar.data import read_data
from karzar_widgets.kits.karzar.editor import KarzarEditor
from karzar_widgets.kits.karzar.link import read_keys, write_keys
from karzar_widgets.kits.lab import GameLab
from karzar_widgets.ui.stored_deck import own_deck

LAB = GameLab(
    editor=lambda position, storage: KarzarEditor(position, own_deck(storage)),
    keys=("battles",),
    example={"battles": "i12.t14"},
    read_keys=read_keys,
    write_keys=write_keys,
    read_data=read_data,
    place_keys=("at",),
)
