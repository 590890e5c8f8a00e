"""A round of Naro as the keys of a link, and back."""

from collections.abc import Iterable, Mapping
from typing import Any, TypeVar

from karzar_widgets.games.catalog import GAMES
from karzar_widgets.games.checks import whole_number
from karzar_widgets.games.naro.cards import TOKEN, UNTOLD
from karzar_widgets.games.naro.parts import RoundCards
from karzar_widgets.games.naro.position import POSITIONS, BoxPosition, NaroPosition, SheriffPosition
from karzar_widgets.games.position import present
from karzar_widgets.games.refusal import Refusal
from karzar_widgets.kits.links import words_of
from karzar_widgets.kits.naro.data import with_written_start, write_start
from karzar_widgets.logs.notation import FACES, SHOT_WORDS, look_up

T = TypeVar("T")
SHERIFF, BOX = SheriffPosition.game, BoxPosition.game
EXAMPLES = {
    SHERIFF: {"money": "1.3.5.7", "aims": "2.0.2.1", "boss": "3"},
    BOX: {"loot": "5.5.10.20.d1.painting.clip.aid", "cards": "bang.click.click.bang", "aims": "2.3.1.2"},
}
SHARED_KEYS = ("aims", "picks", "wounds", "chief", "held", "left")
KEYS = {
    SHERIFF: (*SHARED_KEYS, "money", "flee", "boss", "deck"),
    BOX: (*SHARED_KEYS, "loot", "cards", "duck", "round"),
}


def read_keys(game: str, keys: Mapping[str, str], allows_untold: bool) -> NaroPosition:
    kind = POSITIONS[game]
    for key in (kind.pile_key, "aims", *(["cards"] if game == BOX else [])):
        if key not in keys:
            raise Refusal("missing_key", key, given=key)
    players = len(words_of(keys["aims"]))
    GAMES[game].check_players(players, "aims")
    faces = FACES[game] | ({UNTOLD.written: UNTOLD} if allows_untold else {})
    played = RoundCards(
        _cards(keys[kind.pile_key], faces),
        tuple(seat - 1 if seat else None for seat in _numbers(keys, "aims", 0, players)),
        tuple(seat - 1 for seat in _numbers(keys, kind.hiding_key, 1, players)),
        _cards(keys.get("cards", ""), SHOT_WORDS | {None: None}),
        _cards(keys.get("picks", ""), FACES[game] | {TOKEN.written: TOKEN}) or None,
    )
    if game == BOX and len(played.shots) != players:
        raise Refusal("one_a_seat", "cards", given=len(played.shots), expected=players)
    boss = whole_number("boss", keys["boss"], 1, players) - 1 if "boss" in keys else None
    return with_written_start(kind(players=players, boss=boss, rounds=(played,)), _read_start(game, keys))


def _read_start(game: str, keys: Mapping[str, str]) -> dict[str, Any]:
    """As plain data has it, whose reader checks the numbers."""

    def pile(text: str) -> list[int | str]:
        return [card.written for card in _cards(text, FACES[game])]

    numbers = {key: whole_number(key, keys[key], 0, 999) for key in ("chief", "round", "deck") if key in keys}
    return numbers | present(
        wounds=_numbers(keys, "wounds", 0, 999),
        held="held" in keys and list(map(pile, keys["held"].split("_"))),
        left=pile(keys.get("left", "")),
    )


def _cards(text: str, known: Mapping[Any, T]) -> tuple[T, ...]:
    words = {_short(written): card for written, card in known.items()}
    return tuple(look_up(word, words) for word in words_of(text))


def _numbers(keys: Mapping[str, str], key: str, low: int, high: int) -> list[int]:
    return [whole_number(key, word, low, high) for word in words_of(keys.get(key, ""))]


def write_keys(position: NaroPosition) -> dict[str, object]:
    log = position.log()
    values = dict.fromkeys([position.pile_key, "aims"]) | log["rounds"][-1] | write_start(position)
    values |= present(boss=log.get("boss"))
    keys = {key: _join(value) if isinstance(value, list) else value for key, value in values.items()}
    return keys | ({"held": "_".join(map(_join, values["held"]))} if "held" in values else {})


def _short(card: object) -> str:
    """Amounts are in thousands, and `d5` is a diamond."""
    return "0" if card is None else str(card).replace("diamond:", "d").removesuffix("000")


def _join(cards: Iterable[object]) -> str:
    return ".".join(map(_short, cards))
