"""Every event has a sentence and a rule, and the Persian keeps to the house style."""

import re
from functools import cache
from pathlib import Path

import pytest

import karzar_widgets
from karzar_widgets.content.narration import Narrator
from karzar_widgets.content.rulebook import find_book, rulebook
from karzar_widgets.games.catalog import GAMES
from karzar_widgets.games.karzar import events as karzar_events
from karzar_widgets.games.karzar.deck import stand_in_deck
from karzar_widgets.games.karzar.rules import KarzarRule
from karzar_widgets.games.karzar_two import rules as two
from karzar_widgets.games.naro import events as naro_events
from karzar_widgets.games.naro.rules import BoxRule, SheriffRule
from karzar_widgets.games.trace import Event, Trace
from karzar_widgets.persian.names import CAST, HEROES, seat_names
from tests.logs.test_worked_cases import CASES
from tests.support.games import TABLES, play_randomly, traced
from tests.support.tutorials import TUTORIALS

MOST_WORDS = 35
PACKAGE = Path(karzar_widgets.__file__).parent


@cache
def stories(game):
    """Played games for each player count and kind of viewer, their logs, and the worked cases."""
    found = []
    for players in (count for name, count in TABLES if name == game):
        for seed in range(2 if game == "karzar" else 8):
            match = play_randomly(game, players, seed + 10 * players, Trace(viewer=[None, 1][seed % 2]))
            found += [
                (match.trace.steps, CAST[:players]),
                (traced(match.log())[1], seat_names(game, players)),
            ]
    return found + [
        (traced(case["log"])[1], seat_names(game, 8)) for case in CASES if case["log"]["game"] == game
    ]


@pytest.mark.parametrize("game", GAMES)
def test_every_step_has_its_own_short_sentence_and_a_rule(game):
    for steps, names in stories(game):
        narrator, before = Narrator(game, names), None
        for step in steps:
            sentence = narrator.sentence(step).striptags()
            assert 4 <= len(sentence.split()) <= MOST_WORDS, sentence
            assert sentence != before
            assert sentence.endswith(".") and not re.search(r"[A-Za-z0-9·]| [.،؛]", sentence), sentence
            assert narrator.label(step) and step.event.rule in rulebook()
            before = sentence


@pytest.mark.parametrize(
    ("module", "games"),
    [(karzar_events, ["karzar"]), (two, ["karzar-two"]), (naro_events, ["naro-sheriff", "naro-box"])],
)
def test_even_the_rarest_event_has_a_sentence(module, games):
    kinds = [kind for kind in vars(module).values() if isinstance(kind, type) and issubclass(kind, Event)]
    worded = {name for game in games for name in Narrator(game, []).script}
    assert kinds and {kind.__name__ for kind in kinds if not kind.__subclasses__()} <= worded


def test_each_rule_has_one_entry_with_a_standing():
    assert set(rulebook()) == {
        rule for rules in (KarzarRule, two.TwoRule, SheriffRule, BoxRule) for rule in rules
    }
    assert all(entry.source["label"] and entry.title and entry.text for entry in rulebook().values())


def test_only_the_box_rules_cite_the_publisher():
    for entry in (find_book("karzar").entries | find_book("naro").entries).values():
        assert entry.standing != ("stated" if entry.id.startswith("box-") else "publisher")


def test_every_hero_has_a_persian_name():
    assert set(HEROES) == {hero.name for hero in stand_in_deck().heroes}


def test_the_text_files_use_persian_letters_and_half_spaces():
    slips = re.compile(r"[\u064a\u0643\u0649\u0640\u0660-\u0669]|(?:^|\s)ن?می [آ-ی]|[آ-ی] ها(?:ی|یی)?[\s.،]")
    files = [file for pattern in ("*.toml", "*.html", "*.j2") for file in PACKAGE.rglob(pattern)]
    assert len(files) > 20
    assert [
        (file.name, slip) for file in files for slip in slips.findall(file.read_text(encoding="utf-8"))
    ] == []


def test_the_engine_holds_no_persian():
    files = [file for file in (PACKAGE / "games").rglob("*") if file.suffix in (".py", ".csv")]
    assert files and not [file for file in files if re.search("[آ-ی]", file.read_text(encoding="utf-8"))]


def test_each_thing_goes_by_its_one_name():
    """The "Not" column of the table in docs/development.md, less the words that have another meaning too."""
    stems = "پرونده|دریافت|بارگیری|پیوند|رایانه|برگزی|برمی‌گزی|نخست|آغاز|واگرد|تخمین|اتاق|اسلایدر|زبانه|دست‌کم"
    words = "نشانی|شمار|پیش از|پس از|یکی به عقب|گام پیش|عدد درست|به جای|به ترتیب|همه چیز"
    stems += "|سؤال|(?<!بهترین )پاسخ(?!\u200cنامه)"
    retired = re.compile(rf"(?<![\w\u200c])(?:{stems}|(?:{words})(?!\w))")
    # Search, and the files that we read or have released, keep the old words.
    kept = re.compile(r"content/search/|logs/deck_words\.py|RELEASED_NAMES|A released column")
    lines = [
        f"{file.relative_to(PACKAGE).as_posix()}: {line}"
        for pattern in ("*.toml", "*.html", "*.j2", "*.py", "*.js")
        for file in PACKAGE.rglob(pattern)
        for line in file.read_text(encoding="utf-8").splitlines()
        if retired.search(line)
    ]
    lines += [
        f"{file.name}: {line}"
        for file in TUTORIALS
        for line in file.read_text(encoding="utf-8").splitlines()
        if retired.search(line)
    ]
    assert lines and [line for line in lines if not kept.search(line)] == []
