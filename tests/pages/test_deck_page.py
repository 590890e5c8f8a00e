import json
import random
import re

import pytest

from karzar_widgets.games.karzar.deck import stand_in_deck
from karzar_widgets.logs.deck_file import deck_text
from karzar_widgets.logs.deck_table import faults
from karzar_widgets.pages.play.page import PlayPage
from karzar_widgets.pages.routes import open_route
from karzar_widgets.sittings.setup import Setup
from karzar_widgets.ui.storage import Storage
from karzar_widgets.ui.stored_deck import StorageWithDeck, own_deck
from tests.support.decks import as_text, as_xlsx, deck, odd_deck, rows, storage_with, uploaded
from tests.support.play import controls, markup, play_until, to_question
from tests.support.thumb import Thumb

STAND_IN = "فرضی‌اند"
ROSTAM, GIV = 0, 3


def editor(storage=None):
    return Thumb("/deck", storage)


def test_the_editor_says_which_numbers_are_still_our_guess():
    assert "قدرت ۸۱ پهلوان و تعداد کمکی‌ها هنوز حدس ماست" in editor().type("power", ROSTAM, 25).html
    assert "حدس ماست" not in editor(storage_with(deck())).html


@pytest.mark.parametrize("is_reloaded", [False, True])
def test_each_edit_is_stored_and_undone_in_turn(is_reloaded):
    thumb = editor()
    storage, seen = thumb.storage, [None]
    for action, *values in [
        ("power", ROSTAM, "۲۵"), ("name", GIV, " <b>علي</b> "), ("remove", 5), ("add",),
        ("tab", "helpers"), ("copies", 85, 1), ("tab", "players"), ("copies", GIV, -1),
        ("players", 4), ("like", 3),
    ]:  # fmt: skip
        (thumb.type if action in ("power", "name") else thumb.tap)(action, *values)
        if action not in ("tab", "players"):
            assert own_deck(storage) not in seen
            seen.append(own_deck(storage))
    own = own_deck(storage)
    assert (str(own.heroes[0]), len(own.heroes), len(own.helpers)) == ("rostam:25", 82, 25)
    assert [any(hero.name == "<b>علی</b>" for hero in own.cards(n).heroes) for n in (3, 4, 5)] == [0, 0, 1]
    assert "<b>علی" not in thumb.html
    assert thumb.reloaded().page.draft.deck == own
    for earlier in reversed(seen[:-1]):
        (thumb.reloaded() if is_reloaded else thumb).tap("undo")
        assert own_deck(storage) == earlier
    assert storage.keys("") == []


def test_two_taps_on_a_slow_link_add_two_helpers_but_remove_one_hero():
    thumb = editor().double_tap("remove", 5).tap("tab", "helpers").double_tap("copies", 85, 1)
    own = own_deck(thumb.storage)
    assert (len(own.heroes), len(own.helpers)) == (81, 26)


@pytest.mark.parametrize(
    ("action", "text", "cause"),
    [
        ("power", "صد", "از ۱ تا ۹۹"),
        ("name", "رستم", "دو بار"),
        ("name", "سهراب", "پهلوان توران است"),
        ("load", uploaded(b"side,name,power\niran,a,x"), "سطر ۲"),
        ("load", uploaded(as_text(rows(5)).encode()), "۲۵ پهلوان"),
        ("load", uploaded(bytes(1_000_001)), "مگابایت"),
        ("load", "not a file", "باز نشد"),
    ],
    ids=range(7),
)
def test_a_refused_change_says_why_and_leaves_the_deck(action, text, cause):
    thumb = editor(storage_with(deck()))
    thumb.type(action, *([] if action == "load" else [list(thumb.page.draft.rows)[1]]), text)
    assert cause in thumb.page.notice.text and thumb.notice is None
    assert (thumb.page.draft.deck, thumb.frame["store"], thumb.controls("undo")) == (deck(), {}, [])
    assert thumb.tap("close").page.notice is None


@pytest.mark.slow
def test_whatever_is_tapped_or_typed_the_stored_deck_is_the_one_shown():
    thumb, chance = editor(), random.Random(1)
    for _ in range(150):
        action = chance.choice(sorted({control.action for control in thumb.controls()}))
        control = chance.choice(thumb.controls(action))
        text = chance.choice(["", "0", "9", "-1", "x", "3:7", "\0"]) if control.is_field else None
        thumb.send(action=action, value=control.value, text=text)
        assert thumb.page.draft.deck == (own_deck(thumb.storage) or stand_in_deck())


def test_a_file_is_loaded_and_a_reset_can_be_undone():
    thumb = editor().upload("load", as_xlsx(rows(20)))
    assert own_deck(thumb.storage) == deck(20)
    assert "با ۲، ۷ و ۸ نفر بازی نمی‌شود" in thumb.html
    assert own_deck(thumb.tap("open", "reset").tap("reset").storage) is None
    assert own_deck(thumb.reloaded().tap("undo").storage) == deck(20)


@pytest.mark.parametrize("text", ["{", "[]", '{"format":2,"cards":[]}', '{"format":1,"cards":[[{}],5]}'])
def test_an_unreadable_stored_deck_is_reported_and_kept(text):
    storage = Storage()
    storage.mirror({"deck": text})
    thumb = editor(storage)
    assert "باز نشد" in thumb.html
    assert STAND_IN in markup(open_route("/step/karzar", storage))
    assert (storage.keys(""), storage.get("deck")) == (["deck"], text)
    assert len(own_deck(thumb.tap("remove", 5).storage).heroes) == 81
    assert storage.get("deck" if '"format":2' in text else "deck-kept-1") == text


def test_an_edit_does_not_overwrite_another_tabs_deck():
    thumb = editor()
    thumb.send(**thumb.aim("remove", 5), stored={"deck": deck_text(deck())})
    assert (thumb.page.draft.deck, thumb.frame["store"]) == (deck(), {})
    assert "تب دیگری" in thumb.html


def test_a_missing_champion_is_pointed_out():
    assert "«رستم» در دسته نیست" in editor().type("name", ROSTAM, "رسنم").html


def test_a_browsers_deck_comes_before_the_hosts_and_a_reset_returns_to_it():
    thumb = editor(StorageWithDeck(deck()))
    assert own_deck(thumb.storage) == deck()
    assert len(own_deck(thumb.tap("remove", 5).storage).heroes) == 59
    assert own_deck(thumb.tap("open", "reset").tap("reset").storage) == deck()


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
    play.act("start")
    assert play.in_setup
    assert "۵۰ پهلوان" in markup(play)
    play.act("deck", "ours")
    play.act("start")
    assert play.table.sitting.start.deck is None


def test_a_saved_game_carries_its_deck():
    storage = storage_with(deck())
    page = open_route("/play", storage)
    page.act("start")
    play_until(page, random.Random(1), lambda question: question.kind == "helper")
    storage.mirror({"deck": None})
    reopened = open_route("/play", storage)
    assert reopened.table.sitting.match.view(0) == page.table.sitting.match.view(0)
    assert STAND_IN not in markup(reopened)
    _, advice = reopened.table.advice()
    assert advice.move in reopened.table.question().options.values()
    saved = json.loads(storage.get("play"))
    del saved["deck"]["cards"][5:]
    storage.mirror({"play": json.dumps(saved)})
    assert "۲۵ پهلوان" in markup(open_route("/play", storage))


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
            page.act("tick")
        assert "یک بازی دیگر" in markup(page)
