"""Naro's part of the lab."""

from functools import partial

from karzar_widgets.kits.lab import GameLab
from karzar_widgets.kits.naro.data import read_data
from karzar_widgets.kits.naro.editor import NaroEditor
from karzar_widgets.kits.naro.link import EXAMPLES, KEYS, read_keys, write_keys


def naro_lab(game: str) -> GameLab:
    return GameLab(
        editor=lambda position, storage: NaroEditor(position),
        keys=KEYS[game],
        example=EXAMPLES[game],
        read_keys=partial(read_keys, game),
        write_keys=write_keys,
        read_data=read_data,
    )
