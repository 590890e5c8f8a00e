"""Plays a course's position, written in one line, through the engine. docs/courses.md has the notation."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import count
from typing import NamedTuple

from karzar_widgets.games.catalog import GAMES
from karzar_widgets.games.chance import Stream
from karzar_widgets.games.karzar.cards import SIDES, Hero, Side
from karzar_widgets.games.karzar.deck import stand_in_deck
from karzar_widgets.games.karzar.events import HelpersShown
from karzar_widgets.games.karzar.resolver import KarzarResolver
from karzar_widgets.games.karzar.rules import MORNINGS, Rule
from karzar_widgets.games.karzar_two.resolver import TwoResolver
from karzar_widgets.games.naro.box import BoxResolver
from karzar_widgets.games.naro.cards import Kind, Loot, Shot
from karzar_widgets.games.naro.rules import LOOT_A_ROUND
from karzar_widgets.games.naro.sheriff import SheriffResolver
from karzar_widgets.games.switches import Rulings, settle
from karzar_widgets.games.trace import Step, Trace
from karzar_widgets.logs.naro_rounds import take_highest, take_written
from karzar_widgets.logs.notation import HERO_WORDS, read_hero, read_play
from karzar_widgets.pages.step.deal import Deal
from karzar_widgets.pages.step.story import dealt_story
from karzar_widgets.persian.names import CAST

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
    trace = Trace()
    players = PLAYERS[game](segments, settle(GAMES[game].switches, rulings), trace)
    return Played(game, [step for step in trace.steps if not _is_idle(step)], CAST[:players])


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
    trace = Trace()
    table = KarzarResolver(rulings, trace)
    table.begin_karzar(steps[dealt].view.arches)
    for index in range(MORNINGS):
        table.fight(index, [], [])
    return steps[:dealt] + [step for step in trace.steps if step.event.rule == Rule.RESULT]


class Namer:
    """Gives each written power the name of a hero of ours who has it."""

    def __init__(self) -> None:
        self.ids = count()
        self.used: Counter[tuple[Side, int]] = Counter()

    def __call__(self, written: str) -> Hero:
        hero = read_hero(written, self.ids)
        key = (hero.side, hero.power)
        names = [other.name for other in stand_in_deck().heroes if (other.side, other.power) == key]
        self.used[key] += 1
        return (
            hero if hero.name or not names else hero._replace(name=names[(self.used[key] - 1) % len(names)])
        )


def _karzar(segments: list[list[str]], rulings: Rulings, trace: Trace) -> int:
    table, hero, index, players = KarzarResolver(rulings, trace), Namer(), 0, 0
    for words in segments:
        if index == 0:
            table.begin_karzar()
        if words[:1] == ["kings"]:
            table.score([Side(word) for word in words[1:]])
            index, players = 0, len(words) - 1
            continue
        for cards in _plain_battles(*map(int, words[1:])) if words[:1] == ["won"] else [words]:
            heroes = [card for card in cards if card.partition(":")[0] in HERO_WORDS]
            named = [hero(card) for card in heroes]
            table.fight(index, named, [read_play(card, hero.ids) for card in cards if card not in heroes])
            index += 1
    return players


def _plain_battles(iran: int, turan: int, nobody: int = 0) -> list[list[str]]:
    gaps = Stream("won", iran, turan).shuffled([3] * iran + [-3] * turan + [0] * nobody)
    return [[f"iran:{8 + nth + gap}", f"turan:{8 + nth}"] for nth, gap in enumerate(gaps)]


def _two(segments: list[list[str]], rulings: Rulings, trace: Trace) -> int:
    table, hero = TwoResolver(trace), Namer()
    for words in segments:
        table.begin_battle()
        middle = words.index("v")
        for powers in zip(words[:middle], words[middle + 1 :], strict=True):
            table.show(*(hero(f"{side}:{power}") for side, power in zip(SIDES, powers, strict=True)))
        table.end_battle()
    return len(SIDES)


def _stages(words: list[str]) -> dict[str, list[str]]:
    stages = (stage.split() for stage in " ".join(words).split(";"))
    return {name: values for name, *values in filter(None, stages)}


def _seats(words: Sequence[str]) -> list[int]:
    return [int(word) - 1 for word in words]


def _aims(words: Sequence[str]) -> list[int | None]:
    return [None if word == "-" else int(word) - 1 for word in words]


def _loot(word: str, id: int = -1) -> Loot:
    kind, _, thousands = (f"{Kind.BILL}:{word}" if word.isdigit() else word).partition(":")
    return Loot(Kind(kind), 1000 * int(thousands or 0), id)


def _share(table: SheriffResolver | BoxResolver, wishes: list[str]) -> None:
    """Those that are written are picked first; then everyone takes the highest card."""
    take_written(table, [_loot(wish).written for wish in wishes])
    take_highest(table)


def _sheriff(segments: list[list[str]], rulings: Rulings, trace: Trace) -> int:
    table, ids = SheriffResolver(NARO_SEATS, rulings, trace), count()
    for stage in map(_stages, segments):
        table.turn_up([_loot(word, next(ids)) for word in stage["money"]])
        table.aim(_aims(stage.get("aims", "-" * NARO_SEATS)))
        table.shoot(_seats(stage.get("flee", [])))
        _share(table, stage.get("picks", []))
        table.end_round(next(iter(_seats(stage.get("boss", []))), None))
    return NARO_SEATS


def _box(segments: list[list[str]], rulings: Rulings, trace: Trace) -> int:
    table, ids = BoxResolver(NARO_SEATS, trace), count()
    for stage in _box_rounds(segments):
        loot = [*stage.get("loot", []), *["5"] * LOOT_A_ROUND][:LOOT_A_ROUND]
        table.turn_up([_loot(word, next(ids)) for word in loot])
        table.aim(_aims(stage.get("aims", "2341")))
        if "order" in stage:
            table.redirect(*_seats(stage["order"]))
        table.duck(_seats(stage.get("duck", [])))
        cards = stage.get("cards", [Shot.CLICK] * NARO_SEATS)
        table.shoot([None if card == "-" else Shot(card) for card in cards])
        _share(table, stage.get("picks", []))
        table.end_round()
    return NARO_SEATS


def _box_rounds(segments: list[list[str]]) -> Iterator[dict[str, list[str]]]:
    for stage in map(_stages, segments):
        yield from [stage] * int(stage.get("times", "1")[0])


PLAYERS = {"karzar": _karzar, "karzar-two": _two, "naro-sheriff": _sheriff, "naro-box": _box}
