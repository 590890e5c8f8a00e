"""Karzar in a course: its positions, each written in one line, and its answers."""

from collections import Counter
from collections.abc import Sequence
from typing import Any, ClassVar

from karzar_widgets.content.wording import name_of
from karzar_widgets.courses.syllabus import Script
from karzar_widgets.courses.tutor import Answer, Dice, PlayedLine, Segments, Tutor
from karzar_widgets.games.chance import Stream
from karzar_widgets.games.checks import whole_number
from karzar_widgets.games.karzar import rules
from karzar_widgets.games.karzar.cards import SIDES, Hero, Side
from karzar_widgets.games.karzar.deck import stand_in_deck
from karzar_widgets.games.karzar.events import HelpersShown
from karzar_widgets.games.karzar.position import BattleCards, KarzarCards, KarzarPosition
from karzar_widgets.games.karzar.rules import BATTLES, MORNINGS, KarzarRule
from karzar_widgets.games.position import Position
from karzar_widgets.games.switches import Rulings
from karzar_widgets.games.trace import Event, Step
from karzar_widgets.kits.karzar.field import PaintedField, Piece
from karzar_widgets.logs.notation import HERO_WORDS, read_hero, read_play, read_side
from karzar_widgets.persian.numbers import number


class Namer:
    """Gives each written power the name of a hero of ours who has it."""

    def __init__(self) -> None:
        self.used: Counter[tuple[Side, int]] = Counter()

    def __call__(self, written: str) -> Hero:
        hero = read_hero(written)
        key = (hero.side, hero.power)
        names = [other.name for other in stand_in_deck().heroes if (other.side, other.power) == key]
        self.used[key] += 1
        return (
            hero if hero.name or not names else hero._replace(name=names[(self.used[key] - 1) % len(names)])
        )


class HeroDice(Dice):
    def heroes(self, side: str, count: int = 1, low: int = 1, high: int = 20) -> str:
        return self.some(count, " ".join(f"{side}:{power}" for power in range(low, high + 1)))


class KarzarTutor(Tutor):
    dice = HeroDice
    checklist_facts: ClassVar = {"karzar": rules}

    def position(self, segments: Segments) -> Position:
        hero, karzars, battles = Namer(), [], list[BattleCards]()
        for words in segments:
            if words[:1] == ["kings"]:
                karzars.append(KarzarCards(tuple(battles), tuple(map(read_side, words[1:]))))
                battles = []
                continue
            for cards in _plain_battles(words[1:]) if words[:1] == ["won"] else [words]:
                heroes = [card for card in cards if card.partition(":")[0] in HERO_WORDS]
                plays = (read_play(card) for card in cards if card not in heroes)
                battles.append(BattleCards(tuple(map(hero, heroes)), tuple(plays)))
        return KarzarPosition(karzars=(*karzars, *([KarzarCards(tuple(battles))] if battles else [])))

    def play_out(self, game: str, segments: Segments, rulings: Rulings) -> PlayedLine:
        played = super().play_out(game, segments, rulings)
        if segments[1:] != [["as", "laid"]]:
            return played
        # The deal, and then the results that the morning pairs would have if nobody played a card.
        dealt = next(at for at, step in enumerate(played.steps) if step.event.rule == KarzarRule.KINGS)
        mornings, arches = KarzarCards((BattleCards(),) * MORNINGS), played.steps[dealt].view.arches
        steps = self.steps(KarzarPosition(rulings=rulings, karzars=(mornings,), start=arches))
        results = [step for step in steps if step.event.rule == KarzarRule.RESULT]
        return played._replace(steps=[*played.steps[:dealt], *results])

    def steps(self, position: Position) -> list[Step]:
        return [step for step in super().steps(position) if not _is_idle(step.event)]

    def answers(self, script: Script, shown: Step) -> list[Answer] | None:
        written = script.get("options")
        match script["answers"]:
            case "hero" if written:
                return [self._hero(Namer()(card))._replace(value=card) for card in written]
            case "hero":
                return [self._hero(hero) for hero in shown.view.battle.ranks[script["side"]]]
            case "helper" | "order":
                # In the alphabet's order, which gives nothing away.
                kinds = written or sorted({play.card.kind for play in shown.view.battle.plays}, key=name_of)
                cards = [Answer(str(card), name_of(card), str(card)) for card in kinds]
                return [card for card in cards if card.value != script.get("except")]
            case "morning":
                return [Answer(str(index), number(index + 1)) for index in range(MORNINGS)]
        return None

    def value_of(self, answer: Any) -> str:
        return f"hero-{answer.id}" if isinstance(answer, Hero) else super().value_of(answer)

    def emblem_of(self, answer: str | int) -> str:
        return str(answer) if answer in SIDES else ""

    def lay_out(self, scene: Any, cards: Sequence[Hero]) -> None:
        rows = [[Piece(hero) for hero in cards if hero.side is side] for side in SIDES]
        scene.field, scene.touched, scene.seats = PaintedField(rows=[row for row in rows if row]), None, ()

    def _hero(self, hero: Hero) -> Answer:
        emblem = hero.name.lower() if hero.champion else hero.side
        label = f"{name_of(hero)} {number(hero.power)}" if hero.name else name_of(hero)
        return Answer(self.value_of(hero), label, emblem, str(hero))


def _plain_battles(counts: list[str]) -> list[list[str]]:
    """Those that Iran won, that Turan won, and perhaps that nobody won."""
    iran, turan, nobody = (
        whole_number("won", count, 0, BATTLES) for count in [*counts, "0"][: max(len(counts), 3)]
    )
    gaps = Stream("won", iran, turan).shuffled([3] * iran + [-3] * turan + [0] * nobody)
    return [[f"iran:{8 + nth + gap}", f"turan:{8 + nth}"] for nth, gap in enumerate(gaps)]


def _is_idle(event: Event) -> bool:
    return isinstance(event, HelpersShown) and not event.cards and not event.nothings
