"""A log as people type and save it reads as the clean one does."""

import json
import random

import pytest
from jsonschema import Draft202012Validator

from karzar_widgets import referee
from karzar_widgets.content.problems import explain
from karzar_widgets.games.catalog import GAMES
from karzar_widgets.games.refusal import Refusal
from karzar_widgets.logs.judge import judge
from karzar_widgets.logs.reading import read_bytes
from karzar_widgets.logs.schema import SHIPPED, log_schema
from karzar_widgets.persian.names import in_persian_words
from karzar_widgets.persian.typed import whole_number
from tests.support.games import box_log, box_round, karzar_log, play_randomly, sheriff_log

ALPHABETS = ("0123456789", "۰۱۲۳۴۵۶۷۸۹", "٠١٢٣٤٥٦٧٨٩")
ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be")
SCHEMA = Draft202012Validator(json.loads(SHIPPED.read_text(encoding="utf-8")))


def battle(*heroes, helpers=()):
    return {"game": "karzar", "karzars": [{"battles": [{"heroes": list(heroes), "helpers": list(helpers)}]}]}


def played(game, seed):
    return play_randomly(game, GAMES[game].player_counts[-1], seed=seed).log()


def mistyped(value, chance):
    digits = str.maketrans(ALPHABETS[0], chance.choice(ALPHABETS))
    match value:
        case dict():
            return {
                chance.choice([key.upper(), f" {key.title()} "]): mistyped(inner, chance)
                for key, inner in value.items()
            }
        case list():
            return [mistyped(inner, chance) for inner in value]
        case int():
            return chance.choice(
                [float(value), f"{value:,}".replace(",", chance.choice(",٬، ")).translate(digits)]
            )
        case str():
            persian = in_persian_words(value)
            arabic = (
                persian.replace("ی", "ي").replace("ک", "ك").replace(" ", chance.choice(["", "\u200c", "  "]))
            )
            spelt = chance.choice([value.upper(), persian, arabic]).translate(digits)
            return spelt.replace(":", chance.choice([" : ", ":", " "])).replace("+", " + ") + "\u200f "
    return value


@pytest.mark.parametrize("game", GAMES)
def test_any_way_of_typing_and_saving_gives_the_clean_log_back(game):
    for seed in range(10):
        chance, clean = random.Random(seed), played(game, seed)
        text = json.dumps(mistyped(clean, chance), ensure_ascii=False, indent=1).replace("\n", "\r\n")
        verdict = judge(read_bytes(text.encode(ENCODINGS[seed % len(ENCODINGS)])))
        assert (verdict.log, verdict.result) == (clean, judge(clean).result)


@pytest.mark.parametrize(
    ("typed", "clean"),
    [
        (
            battle("ایران:۱۲", "توران١٤", "رستم", "سهراب : ۲۵"),
            battle("iran:12", "turan:14", "rostam", "sohrab:25"),
        ),
        (
            battle(helpers=["سيمرغ", "زن‌جادو", "موبد + اكوان ديو"]),
            battle(helpers=["simorgh", "witch", "mobed+akvan"]),
        ),
        (
            {
                "Game": "کارزار",
                "format": None,
                "names": None,
                "karzars": [{"sides": None, "won": {"ایران": "۵"}}],
            },
            {"game": "karzar", "karzars": [{"won": {"iran": 5}}]},
        ),
        (karzar_log("iran:1", Tie="All Equal", duel=None), karzar_log("iran:1", tie="all_equal")),
        (
            sheriff_log(rulings={"TARGET": None, "deadly wounds": "۳"}),
            sheriff_log(rulings={"target": None, "deadly_wounds": 3}),
        ),
        (sheriff_log(rulings={"target": "۲۰٬۰۰۰"}), sheriff_log(rulings={"target": 20_000})),
        (
            sheriff_log(names=[" ۱۲ ", "ايران", "Zal", "=1+1"]),
            sheriff_log(names=["۱۲", "ايران", "Zal", "=1+1"]),
        ),
        (
            box_log(box_round(loot=["الماس:۱٬۰۰۰", "اسکناس ۵۰۰۰"])),
            box_log(box_round(loot=["diamond:1000", 5000])),
        ),
    ],
)
def test_a_typed_log_means_the_clean_one(typed, clean):
    assert judge(typed).log == clean


@pytest.mark.parametrize(
    ("log", "code"),
    [
        ({"GAME": "chess", " Format": "۲"}, "newer_format"),
        ({"game": None}, "missing_key"),
        (battle() | {"Karzars": []}, "key_twice"),
        (battle("ایران:-۵"), "bad_power"),
        (battle("ایران"), "no_power"),
        (battle(helpers=["موبد+هیچ"]), "nothing_as_companion"),
        (sheriff_log(rulings={"target": "10.000"}), "bad_amount"),
        (sheriff_log(players=4.5), "wrong_type"),
    ],
)
def test_what_is_unclear_is_still_refused(log, code):
    with pytest.raises(Refusal, match=code):
        judge(log)


@pytest.mark.parametrize(
    ("log", "nearest"), [(battle(helpers=["سیمرق"]), "سیمرغ"), (battle("ایرن:۱۲"), "ایران:۱۲")]
)
def test_a_persian_misspelling_gets_a_persian_suggestion(log, nearest):
    with pytest.raises(ValueError, match=f"شاید منظورت «.{nearest}.»"):
        referee(log)


@pytest.mark.parametrize("text", ["۱،۵", "1,00", "1.5", "۱۲ ۳", "1e3", "", "۱" * 16])
def test_an_unclear_number_is_not_guessed(text):
    assert whole_number(text) is None


def test_windows_1256_is_read():
    assert read_bytes('{"names": ["نيما", "پگاه"]}'.encode("cp1256")) == {"names": ["نیما", "پگاه"]}


def test_a_flood_of_values_is_refused_before_it_is_parsed():
    with pytest.raises(Refusal, match="too_many_values"):
        read_bytes(b"[" + b"1," * 400_000)


@pytest.mark.parametrize("game", GAMES)
def test_any_bytes_give_a_result_or_a_refusal(game):
    chance, refused = random.Random(2), 0
    text = json.dumps(mistyped(played(game, 1), chance), ensure_ascii=False)
    for _ in range(150):
        data = bytearray(text.encode(chance.choice(ENCODINGS)))
        at = chance.randrange(len(data))
        data[at : at + chance.choice([0, 1, 4, 400])] = chance.randbytes(chance.choice([0, 1, 2, 30]))
        try:
            json.dumps(judge(read_bytes(bytes(data))).result)
        except Refusal as refusal:
            refused += bool(explain(refusal).encode())
    assert refused > 75


def test_the_shipped_schema_is_the_readers_own():
    Draft202012Validator.check_schema(SCHEMA.schema)
    assert SCHEMA.schema == log_schema()


@pytest.mark.parametrize("game", GAMES)
def test_the_schema_takes_the_logs_that_we_write(game):
    assert [error.message for seed in range(3) for error in SCHEMA.iter_errors(played(game, seed))] == []


@pytest.mark.parametrize(
    "log",
    [
        {"game": "chess"},
        battle("iran:100"),
        battle(helpers=["simurgh"]),
        karzar_log("iran:1", tie="all"),
        sheriff_log(players=3),
    ],
)
def test_the_schema_refuses_unknown_words(log):
    assert not SCHEMA.is_valid(log)
