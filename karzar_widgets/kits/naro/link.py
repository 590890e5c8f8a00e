"""A round of Naro as the keys of a link, and back."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from karzar_widgets.games.catalog import GAMES
from karzar_widgets.games.checks import whole_number
from karzar_widgets.games.naro.cards import TOKEN
from karzar_widgets.games.refusal import Refusal
from karzar_widgets.kits.links import words_of
from karzar_widgets.kits.naro.data import check_start
from karzar_widgets.kits.naro.dict_editor import Position, without_empty
from karzar_widgets.kits.naro.rounds import BOX, DRAFT_FACES, FACES, HIDING, PILE, SHERIFF
from karzar_widgets.logs.naro_rounds import SHOT_WORDS
from karzar_widgets.logs.notation import look_up

EXAMPLES = {
    SHERIFF: {"money": "1.3.5.7", "aims": "2.0.2.1", "boss": "3"},
    BOX: {"loot": "5.5.10.20.d1.painting.clip.aid", "cards": "bang.click.click.bang", "aims": "2.3.1.2"},
}
SHARED_KEYS = ("aims", "picks", "wounds", "chief", "held", "left")
KEYS = {
    SHERIFF: (*SHARED_KEYS, "money", "flee", "boss", "deck"),
    BOX: (*SHARED_KEYS, "loot", "cards", "duck", "round"),
}


def _short(card: object) -> str:
    """Amounts are in thousands, and `d5` is a diamond."""
    return "0" if card is None else str(card).replace("diamond:", "d").removesuffix("000")


def _join(cards: Iterable[object]) -> str:
    return ".".join(map(_short, cards))


def read_keys(game: str, keys: Mapping[str, str], allows_untold: bool) -> Any:
    faces = (DRAFT_FACES if allows_untold else FACES)[game]
    pile, hiding = PILE[game], HIDING[game]
    for key in (pile, "aims", *(["cards"] if game == BOX else [])):
        if key not in keys:
            raise Refusal("missing_key", key, given=key)
    players = len(words_of(keys["aims"]))
    GAMES[game].check_players(players, "aims")

    def cards(text: str, known: Iterable[Any] = FACES[game]) -> list[Any]:
        words = {_short(card): card for card in known}
        return [look_up(word, words) for word in words_of(text)]

    def numbers(key: str, low: int, high: int) -> list[int]:
        return [whole_number(key, word, low, high) for word in words_of(keys.get(key, ""))]

    def number(key: str, low: int, high: int) -> int | None:
        return whole_number(key, keys[key], low, high) if key in keys else None

    entry = {pile: cards(keys[pile], faces), "aims": [seat or None for seat in numbers("aims", 0, players)]}
    if game == BOX:
        entry["cards"] = cards(keys["cards"], [*SHOT_WORDS, None])
        if len(entry["cards"]) != players:
            raise Refusal("one_a_seat", "cards", given=len(entry["cards"]), expected=players)
    picks = cards(keys.get("picks", ""), [*FACES[game], TOKEN.written])
    entry |= without_empty({hiding: numbers(hiding, 1, players), "picks": picks})
    start = without_empty(
        {
            "wounds": numbers("wounds", 0, 999),
            "held": [cards(text) for text in keys["held"].split("_")] if "held" in keys else None,
            "left": cards(keys.get("left", "")),
            **{key: number(key, 0, 999) for key in ("chief", "round", "deck")},
        }
    )
    check_start(start, players)
    return without_empty(
        {
            "game": game,
            "players": players,
            "boss": number("boss", 1, players),
            "start": start,
            "rounds": [entry],
        }
    )


def write_keys(position: Position) -> dict[str, object]:
    values = (
        position["rounds"][-1] | position.get("start", {}) | without_empty({"boss": position.get("boss")})
    )
    keys = {key: _join(value) if isinstance(value, Sequence) else value for key, value in values.items()}
    return keys | ({"held": "_".join(map(_join, values["held"]))} if "held" in values else {})
