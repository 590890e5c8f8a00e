"""Two-player Karzar in a course. Only its positions are written differently from Karzar's."""

from karzar_widgets.courses.tutor import Segments
from karzar_widgets.games.karzar.cards import SIDES
from karzar_widgets.games.karzar_two.position import TwoPosition
from karzar_widgets.games.karzar_two.view import Clash
from karzar_widgets.kits.karzar.course import KarzarTutor, Namer


class TwoTutor(KarzarTutor):
    def position(self, segments: Segments) -> TwoPosition:
        hero, battles = Namer(), []
        for words in segments:
            armies = zip(SIDES, " ".join(words).split("v"), strict=True)
            iran, turan = (tuple(hero(f"{side}:{power}") for power in army.split()) for side, army in armies)
            battles.append(Clash(iran, turan))
        return TwoPosition(battles=tuple(battles))
