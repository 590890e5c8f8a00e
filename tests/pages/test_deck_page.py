import json
import random
import re

import pytest

from karzar_widgets.games.karzar.deck import stand_in_deck
from karzar_widgets.logs.deck_file import deck_text
from karzar_widgets.logs.deck_table import faults
from karzar_widgets.pages.deck.stored import StorageWithDeck, own_deck
from karzar_widgets.pages.play.page import PlayPage
from karzar_widgets.pages.play.setup import Setup
from karzar_widgets.pages.routes import open_route
from karzar_widgets.ui.storage import Storage
from tests.support.decks import as_text, as_xlsx, deck, odd_deck, rows, storage_with, uploaded
from tests.support.play import controls, markup, play_until, to_question

STAND_IN = "فرضی‌اند"
ROSTAM, GIV = 0, 3


def editor(storage=None):
    return open_route("/deck", storage or Storage())


def test_the_editor_says_which_numbers_are_still_our_guess():
    page = editor()
    page.act("power", f"{ROSTAM}:25")
    assert "قدرت ۸۱ پهلوان و تعداد کمکی‌ها هنوز حدس ماست" in markup(page)
    assert "حدس ماست" not in markup(editor(storage_with(deck())))


def test_each_edit_is_stored_and_undone_in_turn():
    page = editor()
    storage, seen = page.storage, [None]
    for action, value in [
        ("power", f"{ROSTAM}:۲۵"), ("name", f"{GIV}: <b>علي</b> "), ("remove", "5"), ("add", ""),
        ("tab", "helpers"), ("copies", "85:4"), ("tab", "players"), ("copies", f"{GIV}:0"),
        ("players", "4"), ("like", "3"),
    ]:  # fmt: skip
        page.act(action, value)
        if action not in ("tab", "players"):
            assert own_deck(storage) not in seen
            seen.append(own_deck(storage))
    own = own_deck(storage)
    assert (str(own.heroes[0]), len(own.heroes), len(own.helpers)) == ("rostam:25", 82, 25)
    assert [any(hero.name == "<b>علی</b>" for hero in own.cards(n).heroes) for n in (3, 4, 5)] == [0, 0, 1]
    assert "<b>علی" not in markup(page)
    assert open_route(page.route, storage).draft.deck == own
    for earlier in reversed(seen[:-1]):
        page.act("undo", "")
        assert own_deck(storage) == earlier
    assert storage.get("deck") is None


@pytest.mark.parametrize(
    ("action", "value", "cause"),
    [
        ("power", "KEY:صد", "از ۱ تا ۹۹"),
        ("name", "KEY:رستم", "دو بار"),
        ("name", "KEY:سهراب", "پهلوان توران است"),
        ("load", uploaded(b"side,name,power\niran,a,x"), "سطر ۲"),
        ("load", uploaded(as_text(rows(5)).encode()), "۲۵ پهلوان"),
        ("load", uploaded(bytes(1_000_001)), "مگابایت"),
        ("load", "not a file", "باز نشد"),
    ],
    ids=range(7),
)
def test_a_refused_change_says_why_and_leaves_the_deck(action, value, cause):
    page = editor(storage_with(deck()))
    page.act(action, value.replace("KEY", str(list(page.draft.rows)[1])))
    assert cause in page.notice.text
    assert (page.draft.deck, page.storage.take_changes(), page.earlier) == (deck(), {}, [])


def test_no_value_breaks_the_editor():
    page, chance = editor(), random.Random(1)
    actions = [name[3:] for name in dir(page) if name.startswith("on_")]
    values = [
        "",
        "0",
        "2",
        "9",
        "3:7",
        "85:0",
        "85:x",
        "85:21",
        "999:1",
        "-1:",
        "players",
        "helpers",
        "iran",
        "\0",
    ]
    for _ in range(600):
        page.act(chance.choice(actions), chance.choice(values))
        assert page.draft.deck == (own_deck(page.storage) or stand_in_deck())


def test_a_file_is_loaded_and_a_reset_can_be_undone():
    page = editor()
    page.act("load", uploaded(as_xlsx(rows(20))))
    assert own_deck(page.storage) == deck(20)
    assert "با ۲، ۷ و ۸ نفر بازی نمی‌شود" in markup(page)
    page.act("reset", "")
    assert own_deck(page.storage) is None
    page.act("undo", "")
    assert own_deck(page.storage) == deck(20)


@pytest.mark.parametrize("text", ["{", "[]", '{"format":2,"cards":[]}', '{"format":1,"cards":[[{}],5]}'])
def test_an_unreadable_stored_deck_is_reported_and_kept(text):
    storage = Storage()
    storage.mirror({"deck": text})
    page = editor(storage)
    assert "باز نشد" in markup(page)
    assert STAND_IN in markup(open_route("/step/karzar", storage))
    assert storage.take_changes() == {}
    page.act("remove", "5")
    assert storage.get("deck-kept-1") == text


def test_an_edit_does_not_overwrite_another_tabs_deck():
    page = editor()
    page.storage.mirror({"deck": deck_text(deck())})
    page.act("remove", "5")
    assert (page.draft.deck, page.storage.take_changes()) == (deck(), {})


def test_a_missing_champion_is_pointed_out():
    page = editor()
    page.act("name", f"{ROSTAM}:رسنم")
    assert "«رستم» در دسته نیست" in markup(page)


def test_a_browsers_deck_comes_before_the_hosts_and_a_reset_returns_to_it():
    page = editor(StorageWithDeck(deck()))
    assert own_deck(page.storage) == deck()
    page.act("remove", "5")
    assert len(own_deck(page.storage).heroes) == 59
    page.act("reset", "")
    assert own_deck(page.storage) == deck()


@pytest.mark.parametrize(
    "route",
    [
        "/deck",
        "/step/karzar",
        "/step/karzar-two",
        "/rules/karzar?rule=karzar-deck",
        "/rules/karzar?rule=two-deck",
        "/lab/karzar",
    ],
)
def test_the_stand_in_chips_go_with_an_own_deck_but_not_with_a_copy_of_ours(route):
    assert STAND_IN in markup(open_route(route, storage_with(stand_in_deck())))
    assert STAND_IN not in markup(open_route(route, storage_with(deck())))


def test_the_set_up_checklist_counts_the_own_deck():
    page = open_route("/learn/karzar/quick", storage_with(deck()))
    assert "۶۰ پهلوان و ۲۵ کمکی" in page.checklist()[1]


def test_a_link_means_one_game_whatever_deck_is_stored():
    storage, plain = storage_with(deck()), "/step/karzar?players=5&seed=7&step=0"
    page = open_route(plain, storage)
    assert (page.route, page.story.log) == (plain, open_route(plain).story.log)
    page.act(*controls(page, "deck")[0])
    assert page.story.log != open_route(plain).story.log
    assert open_route(page.route, storage).story.log == page.story.log
    for elsewhere in (Storage(), storage_with(deck(29))):
        assert "در این مرورگر نیست" in markup(open_route(page.route, elsewhere))


def test_a_game_too_large_for_the_deck_is_refused_with_the_reason():
    storage = storage_with(deck(20))
    stepper = open_route("/step/karzar", storage)
    stepper.act("players", "8")
    assert (stepper.story.deal.players, stepper.story.deck) == (5, deck(20))
    assert "۵۰ پهلوان" in markup(stepper)
    assert "۵۰ پهلوان" in markup(open_route("/step/karzar?players=8", storage))
    play = open_route("/play?players=8", storage)
    play.act("start", "")
    assert play.in_setup
    assert "۵۰ پهلوان" in markup(play)
    play.act("deck", "ours")
    play.act("start", "")
    assert play.table.sitting.start.deck is None


def test_a_saved_game_carries_its_deck():
    storage = storage_with(deck())
    page = open_route("/play", storage)
    page.act("start", "")
    play_until(page, random.Random(1), lambda question: question.kind == "helper")
    storage.mirror({"deck": None})
    reopened = open_route("/play", storage)
    assert reopened.table.sitting.match.view(0) == page.table.sitting.match.view(0)
    assert STAND_IN not in markup(reopened)
    _, advice = reopened.table.question().advice()
    assert advice.move in reopened.table.question().options.values()
    saved = json.loads(storage.get("play"))
    del saved["deck"]["cards"][5:]
    storage.mirror({"play": json.dumps(saved)})
    assert "۲۵ پهلوان" in open_route("/play", storage).shelf.problem


def odd_games(count):
    games = [
        (each, n) for each in map(odd_deck, range(60)) for n in (2, 3, 8) if not {n, 3} & faults(each).keys()
    ]
    return [
        (each, "karzar-two" if n == 2 else "karzar", n) for each, n in random.Random(2).sample(games, count)
    ]


@pytest.mark.slow
def test_every_step_of_an_odd_decks_game_is_told_and_its_names_stay_text():
    for own, game, players in odd_games(8):
        page = open_route(f"/step/{game}?players={players}", storage_with(own))
        assert page.story.deck == own
        for at in {(type(event), event.rule): at for at, (event, _) in enumerate(page.steps)}.values():
            page.go_to(at)
            assert not re.search(f"<b>x</b>|{STAND_IN}", markup(page))
        assert all(map(page.story.narrator.sentence, page.steps))


@pytest.mark.slow
def test_a_person_can_finish_an_odd_decks_game_by_its_buttons():
    chance = random.Random(3)
    for own, game, players in odd_games(5):
        page = PlayPage(Storage())
        page.begin(Setup.checked(game, players).dealt(1, own))
        for _ in range(400):
            if to_question(page):
                page.act(*chance.choice(controls(page, "move", "hold")))
        assert page.table.mode == "end"
        while not page.table.review.is_done:
            page.act("tick", "")
        assert "یک بازی دیگر" in markup(page)
