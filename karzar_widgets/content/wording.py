"""The Jinja filters that name cards and players, and the loader of the text files."""

import tomllib
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cache
from pathlib import Path
from typing import Any

from jinja2 import Environment, StrictUndefined, Template, pass_context
from jinja2.runtime import Context
from markupsafe import Markup

from karzar_widgets.games.karzar.cards import Helper, Hero
from karzar_widgets.games.naro.cards import Loot, LootKind
from karzar_widgets.persian import fractions, numbers
from karzar_widgets.persian.names import HEROES, NAMES, initials, short_name, short_names

FOLDER = Path(__file__).parent
Card = Hero | Helper | Loot | str


@cache
def text_file(name: str, folder: Path = FOLDER) -> dict[str, Any]:
    return tomllib.loads((folder / f"{name}.toml").read_text(encoding="utf-8"))


def name_of(card: Card) -> str:
    if isinstance(card, Hero):
        return HEROES.get(card.name, card.name) or f"{NAMES[card.side]}یِ\u00a0{numbers.number(card.power)}"
    if isinstance(card, Loot) and card.value:
        worth = f"{numbers.money(card.value)}ی".removeprefix("۱ ")
        return worth if card.kind is LootKind.BILL else f"{NAMES[card.kind]} {worth}"
    return NAMES[card if isinstance(card, str) else card.kind]


def bold(card: Card) -> Markup:
    side = card.side if isinstance(card, Hero) else card if card in ("iran", "turan") else None
    if isinstance(card, Hero) and card.name and card.name not in HEROES:
        # The user's own name for him, in any script.
        return Markup('<b class="is-{}"><bdi>{}</bdi></b>').format(side, card.name)
    if side:
        return Markup('<b class="is-{}">{}</b>').format(side, name_of(card))
    return Markup("<b>{}</b>").format(name_of(card))


def with_power(hero: Hero) -> Markup:
    return bold(hero) + (f"\u00a0({numbers.number(hero.power)})" if hero.name else "")


def listed(items: Iterable[str], most: int = 99, noun: str = "کارت") -> Markup:
    """«الف، ب و پ». Past `most` items the rest are counted, to keep a step short."""
    items = list(items)
    if len(items) > most and len(" ".join(items[most - 1 :]).split()) > len(noun.split()) + 2:
        items[most - 1 :] = [f"{numbers.count(len(items) - most + 1)} {noun} دیگر"]
    head, last = items[:-1], items[-1:]
    return Markup(" و ").join([Markup("، ").join(head), *last] if head else last)


def cards(pile: Iterable[Card], most: int = 99) -> Markup:
    """Names each card once: «یک زال و دو سیمرغ»."""
    pile = list(pile)
    if pile and isinstance(pile[0], Hero):
        return listed(map(bold, pile), most, "پهلوان")
    counts = Counter(map(bold, pile))
    if len(counts) == len(pile):
        return listed(counts, most)
    return listed((f"{numbers.count(count)} " + name for name, count in counts.items()), most, "جور کارت")


@pass_context
def who(context: Context, seats: int | Sequence[int], most: int = 4) -> Markup:
    chosen = [seats] if isinstance(seats, int) else seats
    names = [Markup("<b><bdi>{}</bdi></b>").format(context["names"][seat]) for seat in chosen]
    # Names of several words, such as «بازیکن سوم», leave room for fewer.
    if any(len(context["names"][seat].split()) > 1 for seat in chosen):
        most -= 1
    return listed(names, most, "نفر")


def verb(subjects: Sequence[object], one: str, many: str) -> str:
    return one if len(subjects) == 1 else many


def environment(**options: Any) -> Environment:
    env = Environment(autoescape=True, undefined=StrictUndefined, auto_reload=False, **options)
    env.filters.update(
        n=numbers.number,
        digits=numbers.digits,
        signed=numbers.signed,
        decimal=fractions.decimal,
        percent=fractions.percent,
        stacked=fractions.stacked,
        money=numbers.money,
        ordinal=numbers.ordinal,
        thousands=numbers.thousands,
        name=name_of,
        short_name=short_name,
        short_names=short_names,
        initials=initials,
        card=bold,
        with_power=with_power,
        how_many=numbers.count,
        listed=listed,
        cards=cards,
        who=who,
        verb=verb,
    )
    return env


SENTENCES = environment()


@cache
def compiled(source: str) -> Template:
    return SENTENCES.from_string(source)


def fill(source: str, /, **facts: Any) -> Markup:
    """One line of HTML, however the text file breaks it."""
    return Markup(" ".join(filter(None, compiled(source).render(facts).replace("\n", " ").split(" "))))
