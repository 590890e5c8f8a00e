"""The answers that a question offers."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from karzar_widgets.content.wording import name_of, text_file
from karzar_widgets.courses.positions import Namer
from karzar_widgets.courses.syllabus import Script
from karzar_widgets.games.chance import Stream
from karzar_widgets.games.karzar.cards import SIDES, Hero
from karzar_widgets.games.karzar.rules import MORNINGS
from karzar_widgets.games.trace import Step
from karzar_widgets.persian import numbers
from karzar_widgets.persian.names import FACES

NUMBERS_OFFERED = 4


class Option(NamedTuple):
    value: str
    label: str
    emblem: str = ""


def value_of(answer: object) -> str:
    if isinstance(answer, Hero):
        return f"hero-{answer.id}"
    return f"{answer:g}" if isinstance(answer, float) else str(answer).lower()


def offered(script: Script, shown: Step, names: Sequence[str], truth: Any) -> list[Option]:
    kind, written = script["answers"], script.get("options")
    labels = text_file("courses/tasks")["labels"]
    if isinstance(written, dict):
        return [Option(value, label) for value, label in written.items()]
    if kind in labels:
        return [
            Option(value, label, value if value in SIDES else "") for value, label in labels[kind].items()
        ]
    nobody = [Option("none", script["none"])] if "none" in script else []
    match kind:
        case "hero" if written:
            return [_hero(Namer()(card))._replace(value=card) for card in written]
        case "hero":
            return [_hero(hero) for hero in shown.view.battle.ranks[script["side"]]] + nobody
        case "helper" | "order":
            # In the alphabet's order, which gives nothing away.
            kinds = written or sorted({play.card.kind for play in shown.view.battle.plays}, key=name_of)
            cards = [Option(str(card), name_of(card), str(card)) for card in kinds]
            return [card for card in cards if card.value != script.get("except")] + nobody
        case "seat" if written:
            return [_seat(int(word) - 1, names, script)._replace(value=word) for word in written]
        case "seat":
            return [_seat(seat, names, script) for seat in range(len(names))] + nobody
        case "centre":
            return [
                Option(str(value), numbers.money(value))
                for value in sorted({card.value for card in shown.view.centre})
            ]
        case "morning":
            return [Option(str(index), numbers.number(index + 1)) for index in range(MORNINGS)] + nobody
    write = numbers.money if kind == "money" else numbers.number
    return [Option(value_of(number), write(number)) for number in written or _around(truth, script)]


def _hero(hero: Hero) -> Option:
    emblem = hero.name.lower() if hero.champion else hero.side
    return Option(value_of(hero), f"{name_of(hero)} {numbers.number(hero.power)}", emblem)


def _seat(seat: int, names: Sequence[str], script: Script) -> Option:
    return Option(
        str(seat), names[seat], f"player-{FACES[seat]}" if script["game"].startswith("naro") else ""
    )


def _around(truth: Any, script: Script) -> list[Any]:
    """Neighbouring numbers, with the true one at no fixed place among them."""
    below = min(Stream(script["position"]).below(NUMBERS_OFFERED), truth)
    return [truth + place - below for place in range(NUMBERS_OFFERED)]
