"""Naro in a course: its positions, each written in one line, and its answers."""

from collections.abc import Mapping, Sequence
from typing import Any

from karzar_widgets.courses.syllabus import Script
from karzar_widgets.courses.tutor import Answer, Dice, Segments, Tutor
from karzar_widgets.games.checks import whole_number
from karzar_widgets.games.naro.cards import Loot, Shot
from karzar_widgets.games.naro.parts import RoundCards
from karzar_widgets.games.naro.position import BoxPosition, SheriffPosition
from karzar_widgets.games.naro.rules import BOX_ROUNDS, LOOT_A_ROUND
from karzar_widgets.games.refusal import Refusal
from karzar_widgets.games.trace import Step
from karzar_widgets.logs.notation import FACES, SHARES, SHOT_WORDS, look_up
from karzar_widgets.persian import names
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
        return f"player-{names.FACES[answer]}" if isinstance(answer, int) else ""


class SheriffTutor(NaroTutor):
    def position(self, segments: Segments) -> SheriffPosition:
        stages = [_stages(words, ("money", "aims", "flee", "picks", "boss")) for words in segments]
        if any("money" not in stage for stage in stages):
            raise Refusal("missing_key", given="money")
        rounds = tuple(
            _round(SheriffPosition.game, stage, stage["money"], "-" * SEATS, "flee") for stage in stages
        )
        boss = next(iter(_seats(stages[-1].get("boss", ()))), None)
        return SheriffPosition(players=SEATS, boss=boss, rounds=rounds)


class BoxTutor(NaroTutor):
    def position(self, segments: Segments) -> BoxPosition:
        rounds = []
        for words in segments:
            stage = _stages(words, ("loot", "cards", "aims", "order", "duck", "picks", "times"))
            loot = stage.get("loot", [])
            loot += ["5"] * (LOOT_A_ROUND - len(loot))
            cards = stage.get("cards", [Shot.CLICK.value] * SEATS)
            played = _round(BoxPosition.game, stage, loot, "2341", "duck")
            played = played._replace(shots=tuple(look_up(card, SHOT_WORDS | {"-": None}) for card in cards))
            if "order" in stage:
                seat, target = _seats(stage["order"])
                played = played._replace(order=(seat, target))
            rounds += [played] * whole_number("times", " ".join(stage.get("times", "1")), 1, BOX_ROUNDS)
        return BoxPosition(players=SEATS, rounds=tuple(rounds))


def _stages(words: list[str], known: Sequence[str]) -> dict[str, list[str]]:
    stages: dict[str, list[str]] = {}
    for name, *values in filter(None, (stage.split() for stage in " ".join(words).split(";"))):
        if name not in known or name in stages:
            raise Refusal("stage_twice" if name in stages else "unknown_stage", given=name, known=known)
        stages[name] = values
    return stages


def _seats(words: Sequence[str]) -> tuple[int, ...]:
    return tuple(whole_number("player", word, 1, SEATS) - 1 for word in words)


def _cards(words: Sequence[str], faces: Mapping[Any, Loot]) -> tuple[Loot, ...]:
    """A line writes its amounts in thousands."""
    known = {str(written).removesuffix("000"): card for written, card in faces.items()}
    return tuple(look_up(word, known) for word in words)


def _round(
    game: str, stage: dict[str, list[str]], pile: list[str], usual_aims: str, hiding: str
) -> RoundCards:
    aims = tuple(None if word == "-" else _seats([word])[0] for word in stage.get("aims", usual_aims))
    picks = _cards(stage.get("picks", ()), SHARES[game])
    return RoundCards(_cards(pile, FACES[game]), aims, _seats(stage.get(hiding, ())), picks=picks)
