"""Kuhn poker on the screens, its table log, and its one registration."""

from pathlib import Path
from typing import Literal, NamedTuple

from karzar_widgets.kits.catalog import registered
from karzar_widgets.kits.kit import Kit
from karzar_widgets.logs.judge import LogCodec
from karzar_widgets.logs.shape import Log
from tests.kuhn.game import CARDS, Kuhn, KuhnPosition


class KuhnScene(NamedTuple):
    names: list
    # Each seat's, or None while it is face down.
    cards: list
    viewer: int | None


class KuhnKit(Kit):
    stepper_template = "kuhn/stepper.html"

    def scene(self, step, names, viewer, deck=None):
        cards = step.view.shown or [hand.card for hand in step.view.hands] or [None] * len(names)
        return KuhnScene(names, cards, viewer)


class KuhnLog(Log):
    moves: list[str]
    shown: list[Literal[CARDS]] | None = None


def read_kuhn(log):
    yield KuhnPosition(moves=tuple(log.moves), shown=tuple(log.shown or ()))


def kuhn_poker():
    return registered(KuhnKit(Kuhn), Path(__file__).parent, LogCodec(KuhnLog, read_kuhn))
