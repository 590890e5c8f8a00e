import json
import random
import re
from html import unescape

import pytest

from karzar_widgets import referee
from karzar_widgets.games.karzar.deck import Deck, stand_in_deck
from karzar_widgets.logs.deck_file import deck_text
from karzar_widgets.pages.referee.desk import TABLES, current_log
from karzar_widgets.pages.routes import open_route
from karzar_widgets.ui.storage import Storage

KEY = "referee-karzar-1"
BUTTON = re.compile(r'<button[^>]*? data-action="([^"]+)"(?: data-value="([^"]*)")?(?![^>]*disabled)')


def tap(page, *taps):
    """A tap is a hero, a helper, or an action and its value."""
    for each in taps:
        action, space, value = each.partition(" ")
        if not space:
            action, value = ("hero" if re.match("iran|turan|rostam|sohrab", each) else "helper"), each
        page.act(action, value)
    return page


def table(game, *taps, storage=None):
    return tap(open_route(f"/referee?game={game}", storage or Storage()), *taps)


def html(page):
    return page.render("t", in_app=True)


def verdict(page):
    return unescape(re.sub("<[^>]+>", " ", re.search("data-result>(.*?)</div>", html(page), re.DOTALL)[1]))


def winners(page):
    return referee(current_log(page.storage))["karzars"][0]["battles"]


def rules(page):
    return [reason.rule for reason in page.editor.reasons()]


def test_the_order_of_the_taps_does_not_matter_and_each_reason_cites_its_rule():
    cards = ["iran:12", "turan:14", "iran:3", "simorgh"]
    for page in (table("karzar", *cards), table("karzar", *reversed(cards))):
        assert winners(page) == ["iran"]
        assert rules(page) == ["karzar-leads", "karzar-simorgh", "karzar-result"]


def test_zal_asks_for_each_battle_that_he_would_search_and_then_turns_one():
    page = table("karzar", "iran:1", "turan:2", "jump 4", "iran:9", "zal")
    assert "به رزم ۴ برمی‌گردد" in verdict(page)
    assert "به رزم ۳ برمی‌گردد" in verdict(tap(page, "jump 3", "iran:5", "jump 4"))
    assert "برمی‌گردد" not in verdict(tap(page, "ruling reach=previous"))
    assert "رزم ۴ به ایران می‌رسد" in verdict(tap(page, "jump 3", "turan:8", "jump 4"))
    assert winners(page) == ["turan", None, None, "iran", "iran"]
    assert rules(tap(page, "jump 3"))[-2:] == ["karzar-zal", "karzar-provisional"]


def test_cards_tapped_into_the_first_battle_move_to_the_right_one():
    page = table("karzar", "iran:9", "rameshgar")
    assert "رزم اول نیست؟" in verdict(page)
    assert "به رزم ۶ برمی‌گردد" in verdict(tap(page, "move 6"))
    assert page.editor.entered == [6]


def test_the_witch_sends_a_hero_on_and_makes_a_ninth_battle():
    page = table("karzar", "jump 6", "rostam", "turan:4", "witch", "jump 7", "turan:20")
    assert winners(page)[6:] == ["turan", "iran"]
    assert winners(tap(page, "witch"))[6:] == ["turan", "turan", "iran"]
    assert rules(page)[-1] == "karzar-ninth"


def test_akvan_burns_a_mobed_and_frees_its_companion():
    page = table("karzar", "iran:9", "mobed", "companion 0", "dragon")
    assert winners(page) == ["iran"]
    assert winners(tap(page, "akvan")) == [None]


def test_a_new_table_keeps_the_switches_and_can_be_undone():
    page = table("karzar", "ruling tie=all_equal", "iran:99", "clear ")
    assert current_log(page.storage) is None
    assert open_route("/referee", page.storage).editor.rulings["tie"] == "all_equal"
    assert winners(tap(page, "undo ")) == ["iran"]


def test_an_impossible_table_survives_a_reload_and_gives_no_log():
    page = table("karzar", "rostam", "rostam")
    again = open_route("/referee", page.storage)
    assert "فقط یک کارت" in verdict(again) and current_log(page.storage) is None
    assert winners(tap(again, "take-back heroes 1 rostam")) == ["iran"]


def test_the_keypad_has_the_powers_of_your_own_deck():
    storage = Storage()
    entries = [
        entry._replace(card=entry.card._replace(power=entry.card.power + 30))
        if hasattr(entry.card, "power")
        else entry
        for entry in stand_in_deck().entries
    ]
    storage.set("deck", deck_text(Deck.of(entries)))
    own, ours = html(table("karzar", storage=storage)), html(table("karzar"))
    assert '"iran:50"' in own and '"rostam:51"' in own and '"iran:5"' not in own
    assert "stand-in" in ours and "stand-in" not in own


def test_two_players_can_begin_at_any_battle_and_no_winner_is_guessed():
    page = table("karzar-two", "jump 8", "iran:3", "turan:9", "iran:4", "turan:1", "iran:5")
    assert "سه کارت" in verdict(page)
    assert "ایران می‌برد" in verdict(tap(page, "turan:1")) and "برندهٔ بازی" not in verdict(page)
    assert rules(page) == ["two-sum"]
    assert "فقط سه کارت" in verdict(tap(page, "iran:7"))


def test_five_battles_end_the_two_player_game():
    page = table("karzar-two")
    for index in range(5):
        tap(page, f"jump {index}", "iran:1", "iran:1", "sohrab", "turan:1")
    assert "برندهٔ بازی: توران" in verdict(page) and referee(current_log(page.storage))["winner"] == "turan"
    assert "در رزم ۵ تمام شده" in verdict(tap(page, "jump 5", "iran:1"))


def test_wounds_carry_over_naros_rounds_and_an_earlier_round_can_be_corrected():
    shot = ("seat 1", "seat 2")
    page = table("naro-sheriff", *shot, "jump 1", *shot)
    assert page.editor.verdict()[1]["alive"] == [True, False, True, True]
    tap(page, "jump 0", "seat 3", "seat 2", "mode hide", "seat 2")
    assert page.editor.verdict()[1]["wounds"] == [0, 1, 0, 0]


def test_a_correction_that_breaks_a_later_round_names_it():
    page = table("naro-sheriff", "seat 1", "seat 2", "jump 1", "seat 3", "seat 4", "seat 1", "seat 4")
    tap(page, "mode hide", "seat 4", "jump 0", "mode loot", *["face 10000"] * 4)
    assert "دور ۲ دیگر جور درنمی‌آید" in html(page) and current_log(page.storage) is None
    assert referee(current_log(tap(page, "drop ").storage))["finished"]


def test_money_that_was_not_tapped_in_never_becomes_a_score_or_ends_the_game():
    page = table("naro-sheriff", "seat 1", "seat 2", *(f"jump {index}" for index in range(1, 15)))
    assert page.editor.at == 14
    assert page.editor.verdict() == (
        None,
        {"game": "naro-sheriff", "wounds": [0, 1, 0, 0], "alive": [True] * 4, "finished": False},
    )
    assert "هزار" not in html(page) and current_log(page.storage) is None


def test_the_log_waits_for_each_card_and_the_referee_leads_to_the_first_gap():
    page = table("naro-sheriff", "mode loot", "face 1000", "jump 1", "open settings")
    assert "پول دور ۱ را نزده‌ای" in html(page) and "download" not in html(page)
    tap(page, "fill ", "face 1000", "face 1000")
    assert current_log(page.storage) is None
    assert referee(current_log(tap(page, "face 1000").storage))["totals"] == [1000] * 4


def test_the_box_game_waits_for_the_picks_too():
    page = table("naro-box", "mode loot", "face painting", *["face 5000"] * 7, "open settings")
    assert "برداشتن‌های دور ۱ را نزده‌ای" in html(page) and current_log(page.storage) is None
    tap(page, "fill ", "pick godfather", "pick painting")
    assert referee(current_log(page.storage))["totals"] == [10000, 9000, 10000, 10000]


def test_a_game_that_ends_without_its_money_names_no_winner():
    shots = ("seat 1", "seat 2", "seat 4", "seat 3")
    page = table("naro-sheriff", "mode loot", "face 5000", "mode player", "boss ", "mode aim", *shots)
    tap(page, "jump 1", *shots)
    assert "بازی تمام می‌شود" in verdict(page) and "برنده معلوم نیست" in html(page)
    assert not any(word in reason.sentence for reason in page.editor.reasons() for word in ("هزار", "برنده"))
    assert "هزار" not in html(tap(page, "step-through "))


def test_naro_begun_in_mid_game_has_a_verdict_but_no_log():
    page = table("naro-sheriff", "mode player", "seat 2", "wounds 1", "mode aim", "seat 1", "seat 2")
    assert "کشته: بازیکن دوم" in verdict(open_route("/referee", page.storage))
    assert current_log(page.storage) is None


def test_two_tabs_add_to_one_table_and_each_stays_at_its_battle():
    first = table("karzar", "iran:5")
    second = table("karzar", "jump 1", "turan:7", storage=first.storage)
    tap(first, "turan:2")
    tap(second, "storage ", "undo ")
    assert current_log(first.storage)["karzars"][0]["battles"] == [
        {"heroes": ["iran:5", "turan:2"]},
        {"heroes": ["turan:7"]},
    ]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("{", "ناقص یا خراب"),
        ("[" * 40_000, "ناقص یا خراب"),
        ('{"format":2}', "تازه‌تری"),
        ('{"format":1,"at":0,"table":{"battles":"<b>"}}', "&lt;b&gt;"),
    ],
    ids=["cut", "deep", "newer", "markup"],
)
def test_what_cannot_be_read_is_reported_and_kept(text, cause):
    storage = Storage()
    storage.set(KEY, text)
    page = open_route("/referee", storage)
    assert cause in html(page) and "download-kept" in html(page)
    tap(page, "close ", "iran:5")
    assert (storage.get(KEY), winners(page)) == (text, ["iran"])
    tap(page, f"discard {KEY}")
    assert (storage.get(KEY), winners(page)) == (None, ["iran"])


def test_blocked_storage_is_reported_with_the_download():
    page = table("karzar", "iran:5")
    page.storage.works = False
    assert "ذخیره نمی‌شود" in html(page) and "karzar-table.json" in html(tap(page, "open storage"))


@pytest.mark.parametrize("game", TABLES)
@pytest.mark.slow
def test_any_taps_give_a_table_that_reloads_and_a_log_that_the_judge_agrees_with(game):
    paid = ["mode loot", *["face 5000"] * 8, "pick godfather", "mode aim"] if game.startswith("naro") else []
    chance, page, logs = random.Random(game), table(game, *paid), 0
    for _ in range(120):
        offered = {}
        for action, value in BUTTON.findall(html(page).split('class="veil"')[-1]):
            offered.setdefault(action, []).append(unescape(value))
        for rare in ("game", "clear", "undo", "open"):
            if chance.random() < 0.8 or rare == "game":
                offered.pop(rare, None)
        action = chance.choice([*offered, "edit", "open"])
        page.act(action, chance.choice([*offered.get(action, page.sheets), "۹۹۹"]))
        again = open_route(page.route, page.storage)
        assert (again.editor.stored(), again.editor.at) == (page.editor.stored(), page.editor.at)
        if log := current_log(page.storage):
            logs += 1
            assert referee(log) == page.editor.verdict()[1]
    assert logs > 0


@pytest.mark.parametrize("game", TABLES)
def test_a_stored_table_with_any_value_changed_opens_or_is_reported(game):
    taps = ("iran:5", "zal", "seat 1", "seat 2", "jump 1", "turan:3", "seat 3", "seat 1")
    key = f"referee-{game}-1"
    text, chance, reported = table(game, *taps).storage.get(key), random.Random(game), 0
    values = list(re.finditer(r'(?<=[:\[,])("[^"]*"(?!:)|\d+|\[\])', text))
    for _ in range(60):
        old = chance.choice(values)
        new = json.dumps(
            chance.choice([None, -1, 9, 99, "", "1", "1.1.1.1", "9.9", "2.1.1.1.1", [], {}, [[]]])
        )
        storage = Storage()
        storage.set(key, text[: old.start()] + new + text[old.end() :])
        page = table(game, storage=storage)
        reported += "خوانده نشد" in html(page)
        assert "data-result" in html(tap(page, "close ", "jump 0", *taps, "open settings"))
    assert reported > 20
