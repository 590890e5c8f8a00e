"""Naro in a course: its positions, each written in one line, and its answers."""

from collections.abc import Sequence

from karzar_widgets.courses.syllabus import Script
from karzar_widgets.courses.tutor import Answer, Dice, Segments, Tutor
from karzar_widgets.games.naro.cards import Kind, Loot, Shot
from karzar_widgets.games.naro.parts import RoundCards
from karzar_widgets.games.naro.position import BoxPosition, SheriffPosition
from karzar_widgets.games.naro.rules import LOOT_A_ROUND
from karzar_widgets.games.trace import Step
from karzar_widgets.persian.names import FACES
from karzar_widgets.persian.numbers import money

SEATS = 4


class AimDice(Dice):
    def aims(self, blanks: float = 0) -> str:
        def aim(seat: int) -> str:
            others: Sequence[int] = [other for other in range(1, SEATS + 1) if other != seat]
            return "-" if self.chance.fraction() < blanks else str(self.chance.pick(others))

        return " ".join(aim(seat) for seat in range(1, SEATS + 1))


class NaroTutor(Tutor):
    dice = AimDice

    def answers(self, script: Script, shown: Step) -> list[Answer] | None:
        if script["answers"] != "centre":
            return None
        values = sorted({card.value for card in shown.view.centre})
        return [Answer(str(value), money(value)) for value in values]

    def emblem_of(self, answer: str | int) -> str:
        return f"player-{FACES[answer]}" if isinstance(answer, int) else ""


class SheriffTutor(NaroTutor):
    def position(self, segments: Segments) -> SheriffPosition:
        stages = list(map(_stages, segments))
        rounds = tuple(_round(stage, stage["money"], "-" * SEATS, "flee") for stage in stages)
        boss = next(iter(_seats(stages[-1].get("boss", ()))), None)
        return SheriffPosition(players=SEATS, boss=boss, rounds=rounds)


class BoxTutor(NaroTutor):
    def position(self, segments: Segments) -> BoxPosition:
        rounds = []
        for stage in map(_stages, segments):
            loot = [*stage.get("loot", []), *["5"] * LOOT_A_ROUND][:LOOT_A_ROUND]
            cards = stage.get("cards", [Shot.CLICK] * SEATS)
            played = _round(stage, loot, "2341", "duck")
            played = played._replace(shots=tuple(None if card == "-" else Shot(card) for card in cards))
            if "order" in stage:
                seat, target = _seats(stage["order"])
                played = played._replace(order=(seat, target))
            rounds += [played] * int(stage.get("times", "1")[0])
        return BoxPosition(players=SEATS, rounds=tuple(rounds))


def _stages(words: list[str]) -> dict[str, list[str]]:
    stages = (stage.split() for stage in " ".join(words).split(";"))
    return {name: values for name, *values in filter(None, stages)}


def _seats(words: Sequence[str]) -> tuple[int, ...]:
    return tuple(int(word) - 1 for word in words)


def _loot(word: str) -> Loot:
    kind, _, thousands = (f"{Kind.BILL}:{word}" if word.isdigit() else word).partition(":")
    return Loot(Kind(kind), 1000 * int(thousands or 0))


def _round(stage: dict[str, list[str]], pile: list[str], usual_aims: str, hiding: str) -> RoundCards:
    aims = tuple(None if word == "-" else int(word) - 1 for word in stage.get("aims", usual_aims))
    picks = tuple(map(_loot, stage.get("picks", ())))
    return RoundCards(tuple(map(_loot, pile)), aims, _seats(stage.get(hiding, ())), picks=picks)
