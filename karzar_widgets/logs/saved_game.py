"""A game in play as data, and back. docs/saved-game.md describes the format."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from karzar_widgets.games.catalog import find_game
from karzar_widgets.games.karzar.deck import Deck
from karzar_widgets.games.refusal import Refusal, inside
from karzar_widgets.games.switches import Rulings, settle
from karzar_widgets.logs.deck_file import deck_data, load_deck
from karzar_widgets.logs.notation import look_up, read_each

# A game dealt from our deck is still written as the first format, which older releases open.
FORMAT, FORMAT_WITH_DECK = 1, 2
HUMAN = "human"
LONGEST_NAME = 16
KEYS = {
    "format": int,
    "game": str,
    "players": int,
    "rulings": dict,
    "seed": str,
    "seats": list,
    "names": list,
    "moves": list,
    "chosen": dict,
}
WANTED = {int: "number", str: "text", list: "list", dict: "object"}


class SavedTurn(NamedTuple):
    kind: str
    moves: Mapping[int, str]


class SavedGame(NamedTuple):
    game: str
    rulings: Rulings
    seed: int
    # `HUMAN` or a bot's name, for each seat.
    seats: tuple[str, ...]
    names: tuple[str, ...]
    turns: tuple[SavedTurn, ...] = ()
    # What people have chosen in the turn that still waits for someone, in order.
    chosen: tuple[tuple[int, str], ...] = ()
    # None for ours.
    deck: Deck | None = None


def write_game(saved: SavedGame) -> dict[str, Any]:
    data = {
        "format": FORMAT,
        "game": saved.game,
        "players": len(saved.seats),
        "rulings": saved.rulings,
        # As text, since many JSON readers round a long number.
        "seed": str(saved.seed),
        "seats": saved.seats,
        "names": saved.names,
        "moves": [{"turn": turn.kind} | _from_one(turn.moves) for turn in saved.turns],
        "chosen": _from_one(dict(saved.chosen)),
    }
    if saved.deck:
        data |= {"format": FORMAT_WITH_DECK, "deck": deck_data(saved.deck)}
    return data


def read_game(data: dict[str, Any], bots: Sequence[str]) -> SavedGame:
    """Checks the shape. Whether the moves are legal is for the engine to say."""
    keys = KEYS | ({"deck": dict} if data["format"] == FORMAT_WITH_DECK else {})
    for key in data:
        look_up(key, keys, "unknown_key")
    for key, kind in keys.items():
        if key not in data:
            raise Refusal("missing_key", key, given=key)
        with inside(key):
            _typed(data[key], kind)
    rules, players, seed = find_game(data["game"]), data["players"], data["seed"]
    rules.check_players(players)
    if not seed.isdecimal() or len(seed) > 20:
        raise Refusal("wrong_type", "seed", given=seed, wanted="number")
    return SavedGame(
        rules.game,
        settle(rules.switches, data["rulings"]),
        int(seed),
        read_seats(data["seats"], players, bots),
        read_names(data["names"], players),
        tuple(read_each("moves", data["moves"], lambda entry: _read_turn(entry, players))),
        tuple(_read_moves(data["chosen"], players).items()),
        rules.checked_deck(load_deck(data.get("deck")), players),
    )


def read_seats(seats: object, players: int, bots: Sequence[str]) -> tuple[str, ...]:
    known = {name: name for name in (HUMAN, *bots)}
    entries = _one_a_seat("seats", seats, players)
    return tuple(read_each("seats", entries, lambda seat: look_up(seat, known, "unknown_player")))


def read_names(names: object, players: int) -> tuple[str, ...]:
    return tuple(read_each("names", _one_a_seat("names", names, players), _read_name))


def _read_name(name: object) -> str:
    is_printable = isinstance(name, str) and name.replace("\u200c", "").isprintable()
    if not is_printable or not 0 < len(str(name).strip()) <= LONGEST_NAME:
        raise Refusal("bad_player_name", given=name, most=LONGEST_NAME)
    return str(name).strip()


def _one_a_seat(key: str, entries: object, players: int) -> Sequence[object]:
    if not isinstance(entries, list | tuple):
        raise Refusal("wrong_type", key, given=entries, wanted="list")
    if len(entries) != players:
        raise Refusal("one_a_seat", key, given=len(entries), expected=players)
    return entries


def _read_turn(entry: object, players: int) -> SavedTurn:
    moves = dict(_typed(entry, dict))
    return SavedTurn(_typed(moves.pop("turn", None), str), _read_moves(moves, players))


def _read_moves(moves: Mapping[str, object], players: int) -> dict[int, str]:
    seats = {str(seat + 1): seat for seat in range(players)}
    return {look_up(seat, seats, "unknown_key"): _typed(move, str) for seat, move in moves.items()}


def _from_one(moves: Mapping[int, str]) -> dict[str, str]:
    return {str(seat + 1): move for seat, move in moves.items()}


def _typed(value: object, kind: type) -> Any:
    if type(value) is not kind:
        raise Refusal("wrong_type", given=value, wanted=WANTED[kind])
    return value
