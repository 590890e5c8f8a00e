"""Plays a course's position, written in one line, through the engine. docs/courses.md has the notation."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

from karzar_widgets.games.chance import Stream
from karzar_widgets.games.karzar.cards import SIDES, Hero, Side
from karzar_widgets.games.karzar.deck import stand_in_deck
from karzar_widgets.games.karzar.events import HelpersShown
from karzar_widgets.games.karzar.position import BattleCards, KarzarCards, KarzarPosition
from karzar_widgets.games.karzar.rules import MORNINGS, Rule
from karzar_widgets.games.karzar_two.position import TwoPosition
from karzar_widgets.games.karzar_two.view import Clash
from karzar_widgets.games.naro.cards import Kind, Loot, Shot
from karzar_widgets.games.naro.parts import RoundCards
from karzar_widgets.games.naro.position import BoxPosition, SheriffPosition
from karzar_widgets.games.naro.rules import LOOT_A_ROUND
from karzar_widgets.games.position import Position
from karzar_widgets.games.switches import Rulings
from karzar_widgets.games.trace import Step
from karzar_widgets.logs.notation import HERO_WORDS, NO_ID, read_hero, read_play
from karzar_widgets.persian.names import CAST
from karzar_widgets.stories.deal import Deal
from karzar_widgets.stories.story import dealt_story

NARO_SEATS = 4


class Played(NamedTuple):
    game: str
    steps: Sequence[Step]
    names: Sequence[str]
    viewer: int | None = None


def play_out(game: str, position: str, rulings: Rulings) -> Played:
    segments = [segment.split() for segment in position.split("|")]
    if segments[0][:1] == ["deal"]:
        return _dealt(game, segments, rulings)
    read = replace(READERS[game](segments), rulings=rulings)
    return Played(game, [step for step in _steps(read) if not _is_idle(step)], CAST[: read.seats or 0])


def _steps(position: Position) -> list[Step]:
    replay = position.replay()
    if replay.refusal:
        raise replay.refusal
    return replay.steps


def _is_idle(step: Step) -> bool:
    event = step.event
    return isinstance(event, HelpersShown) and not event.cards and not event.nothings


def _dealt(game: str, segments: list[list[str]], rulings: Rulings) -> Played:
    players, seed, *seat = map(int, segments[0][1:])
    story = dealt_story(Deal.checked(game, players, seed, rulings, seat[0] if seat else None))
    steps = story.steps
    if segments[1:] == [["as", "laid"]]:
        steps = _as_laid(steps, story.rulings)
    return Played(game, steps, story.names, seat[0] - 1 if seat else None)


def _as_laid(steps: list[Step], rulings: Rulings) -> list[Step]:
    """The deal, and then the results that the morning pairs would have if nobody played a card."""
    dealt = next(at for at, step in enumerate(steps) if step.event.rule == Rule.KINGS)
    mornings = KarzarCards((BattleCards(),) * MORNINGS)
    position = KarzarPosition(rulings=rulings, karzars=(mornings,), start=steps[dealt].view.arches)
    return steps[:dealt] + [step for step in _steps(position) if step.event.rule == Rule.RESULT]


class Namer:
    """Gives each written power the name of a hero of ours who has it."""

    def __init__(self) -> None:
        self.used: Counter[tuple[Side, int]] = Counter()

    def __call__(self, written: str) -> Hero:
        hero = read_hero(written, NO_ID)
        key = (hero.side, hero.power)
        names = [other.name for other in stand_in_deck().heroes if (other.side, other.power) == key]
        self.used[key] += 1
        return (
            hero if hero.name or not names else hero._replace(name=names[(self.used[key] - 1) % len(names)])
        )


def _karzar(segments: list[list[str]]) -> KarzarPosition:
    hero, karzars, battles = Namer(), [], list[BattleCards]()
    for words in segments:
        if words[:1] == ["kings"]:
            karzars.append(KarzarCards(tuple(battles), tuple(map(Side, words[1:]))))
            battles = []
            continue
        for cards in _plain_battles(*map(int, words[1:])) if words[:1] == ["won"] else [words]:
            heroes = [card for card in cards if card.partition(":")[0] in HERO_WORDS]
            plays = (read_play(card, NO_ID) for card in cards if card not in heroes)
            battles.append(BattleCards(tuple(map(hero, heroes)), tuple(plays)))
    return KarzarPosition(karzars=(*karzars, *([KarzarCards(tuple(battles))] if battles else [])))


def _plain_battles(iran: int, turan: int, nobody: int = 0) -> list[list[str]]:
    gaps = Stream("won", iran, turan).shuffled([3] * iran + [-3] * turan + [0] * nobody)
    return [[f"iran:{8 + nth + gap}", f"turan:{8 + nth}"] for nth, gap in enumerate(gaps)]


def _two(segments: list[list[str]]) -> TwoPosition:
    hero, battles = Namer(), []
    for words in segments:
        armies = zip(SIDES, " ".join(words).split("v"), strict=True)
        iran, turan = (tuple(hero(f"{side}:{power}") for power in army.split()) for side, army in armies)
        battles.append(Clash(iran, turan))
    return TwoPosition(battles=tuple(battles))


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


def _sheriff(segments: list[list[str]]) -> SheriffPosition:
    stages = list(map(_stages, segments))
    rounds = tuple(_round(stage, stage["money"], "-" * NARO_SEATS, "flee") for stage in stages)
    boss = next(iter(_seats(stages[-1].get("boss", ()))), None)
    return SheriffPosition(players=NARO_SEATS, boss=boss, rounds=rounds)


def _box(segments: list[list[str]]) -> BoxPosition:
    rounds = []
    for stage in map(_stages, segments):
        loot = [*stage.get("loot", []), *["5"] * LOOT_A_ROUND][:LOOT_A_ROUND]
        cards = stage.get("cards", [Shot.CLICK] * NARO_SEATS)
        played = _round(stage, loot, "2341", "duck")
        played = played._replace(shots=tuple(None if card == "-" else Shot(card) for card in cards))
        if "order" in stage:
            seat, target = _seats(stage["order"])
            played = played._replace(order=(seat, target))
        rounds += [played] * int(stage.get("times", "1")[0])
    return BoxPosition(players=NARO_SEATS, rounds=tuple(rounds))


READERS: dict[str, Callable[[list[list[str]]], Position]] = {
    "karzar": _karzar,
    "karzar-two": _two,
    "naro-sheriff": _sheriff,
    "naro-box": _box,
}
