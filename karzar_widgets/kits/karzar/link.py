"""A karzar's battles as the keys of a link, and back."""

import re
from collections.abc import Mapping

from karzar_widgets.games.karzar.position import BattleCards, KarzarPosition
from karzar_widgets.games.karzar.rules import BATTLES
from karzar_widgets.games.refusal import Refusal
from karzar_widgets.kits.links import words_of
from karzar_widgets.logs.karzar import MOST_CARDS
from karzar_widgets.logs.notation import read_hero, read_play

HERO = re.compile("(i|t|rostam|sohrab)([0-9]*)")
SHORT_SIDES = {"i": "iran", "t": "turan"}


def read_keys(keys: Mapping[str, str], allows_untold: bool) -> KarzarPosition:
    """Any link may leave a battle untold, which is then fought empty."""
    battles = tuple(map(_read_battle, keys["battles"].split("_")))
    if len(battles) > BATTLES:
        raise Refusal("too_many_battles", "battles", given=len(battles), most=BATTLES)
    return KarzarPosition().with_battles(battles)


def write_keys(position: KarzarPosition) -> dict[str, object]:
    return {"battles": "_".join(map(_write_battle, position.battles))}


def _read_battle(text: str) -> BattleCards:
    if len(words_of(text)) > MOST_CARDS:
        raise Refusal("too_many_cards", "battles", most=MOST_CARDS)
    heroes, helpers = [], []
    for word in words_of(text):
        if hero := HERO.fullmatch(word):
            card = f"{SHORT_SIDES.get(hero[1], hero[1])}:{hero[2]}".removesuffix(":")
            heroes.append(read_hero(card))
        else:
            helpers.append(read_play(word.replace("-", "+")))
    return BattleCards(tuple(heroes), tuple(helpers))


def _write_battle(battle: BattleCards) -> str:
    text = ".".join(map(str, (*battle.heroes, *battle.helpers)))
    for short, side in SHORT_SIDES.items():
        text = text.replace(f"{side}:", short)
    return text.replace(":", "").replace("+", "-")
