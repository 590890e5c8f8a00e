import json
import random
import re
from html import unescape

import pytest

from karzar_widgets import referee
from karzar_widgets.games.karzar.deck import Deck, stand_in_deck
from karzar_widgets.kits.desk import current_log, table_types
from karzar_widgets.logs.deck_file import deck_text, load_deck
from karzar_widgets.ui.storage import Storage
from tests.support.decks import rows
from tests.support.released import sample
from tests.support.thumb import Thumb, controls

KEY = "referee-karzar-1"
FOUR_HEROES = ["iran:15", "turan:15", "turan:15", "iran:9"]
SOME_CHANGES = {
    "karzar": [["iran:5"], ["jump 1", "turan:3"], ["clear "]],
    "naro": [["seat 1", "seat 2"], ["jump 1"], ["seat 3", "seat 1"], ["clear "]],
}


def tap(thumb, *taps):
    """A tap is a hero, a helper, or an action and its values."""
    for each in taps:
        if " " not in each:
            each = ("hero " if re.match("iran|turan|rostam|sohrab", each) else "helper ") + each
        thumb.tap(*each.split())
    return thumb


def table(game, *taps, storage=None):
    return tap(Thumb(f"/referee?game={game}", storage), *taps)


def verdict(thumb):
    return unescape(re.sub("<[^>]+>", " ", re.search("data-result>(.*?)</div>", thumb.html, re.DOTALL)[1]))


def winners(thumb):
    return referee(current_log(thumb.storage))["karzars"][0]["battles"]


def rules(thumb):
    return [reason.rule for reason in thumb.page.editor.reasons()]


def test_the_order_of_the_taps_does_not_matter_and_each_reason_cites_its_rule():
    cards = ["iran:12", "turan:14", "iran:3", "simorgh"]
    for thumb in (table("karzar", *cards), table("karzar", *reversed(cards))):
        assert winners(thumb) == ["iran"]
        assert rules(thumb) == ["karzar-leads", "karzar-simorgh", "karzar-result"]


def test_zal_asks_for_each_battle_that_he_would_search_and_then_turns_one():
    thumb = table("karzar", "iran:1", "turan:2", "jump 4", "iran:9", "zal")
    assert "به رزم ۴ برمی‌گردد" in verdict(thumb)
    assert "به رزم ۳ برمی‌گردد" in verdict(tap(thumb, "jump 3", "iran:5", "jump 4"))
    assert "برمی‌گردد" not in verdict(tap(thumb, "open settings", "ruling reach previous", "close "))
    assert "رزم ۴ به ایران می‌رسد" in verdict(tap(thumb, "jump 3", "turan:8", "jump 4"))
    assert winners(thumb) == ["turan", None, None, "iran", "iran"]
    assert rules(tap(thumb, "jump 3"))[-2:] == ["karzar-zal", "karzar-provisional"]


def test_cards_tapped_into_the_first_battle_move_to_the_right_one():
    thumb = table("karzar", "iran:9", "rameshgar")
    assert "رزم اول نیست؟" in verdict(thumb)
    assert "به رزم ۶ برمی‌گردد" in verdict(tap(thumb, "open why", "move 6"))
    assert thumb.page.editor.entered == [6]


def test_the_witch_sends_a_hero_on_and_makes_a_ninth_battle():
    thumb = table("karzar", "jump 6", "rostam", "turan:4", "witch", "jump 7", "turan:20")
    assert winners(thumb)[6:] == ["turan", "iran"]
    assert winners(tap(thumb, "witch"))[6:] == ["turan", "turan", "iran"]
    assert rules(thumb)[-1] == "karzar-ninth"


def test_akvan_burns_a_mobed_and_frees_its_companion():
    thumb = table("karzar", "iran:9", "mobed", "companion 0", "dragon")
    assert winners(thumb) == ["iran"]
    assert winners(tap(thumb, "akvan")) == [None]


def test_a_new_table_keeps_the_switches_and_can_be_undone():
    thumb = table(
        "karzar", "open settings", "ruling tie all_equal", "close ", "open iran", "iran:99", "clear "
    )
    assert current_log(thumb.storage) is None
    assert thumb.reloaded().page.editor.rulings["tie"] == "all_equal"
    assert winners(tap(thumb, "undo ")) == ["iran"]


def test_an_impossible_table_survives_a_reload_and_gives_no_log():
    thumb = table("karzar", "rostam", "rostam")
    again = thumb.reloaded()
    assert "فقط یک کارت" in verdict(again) and current_log(thumb.storage) is None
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
    own, ours = table("karzar", storage=storage).html, table("karzar").html
    assert '"iran:50"' in own and '"rostam:51"' in own and '"iran:5"' not in own
    assert "stand-in" in ours and "stand-in" not in own


def test_the_keypad_scrolls_once_a_side_has_more_than_twenty_plain_powers():
    storage = Storage()
    unnamed = [[side, "" if name in ("رستم", "سهراب") else name, *rest] for side, name, *rest in rows(21)]
    storage.set("deck", deck_text(load_deck(unnamed)))
    assert "referee-long" in table("karzar", storage=storage).html
    assert "referee-long" not in table("karzar").html


def test_two_players_can_begin_at_any_battle_and_no_winner_is_guessed():
    thumb = table("karzar-two", "jump 8", "iran:3", "turan:9", "iran:4", "turan:1", "iran:5")
    assert "سه کارت" in verdict(thumb)
    assert "ایران می‌برد" in verdict(tap(thumb, "turan:1")) and "برندهٔ بازی" not in verdict(thumb)
    assert rules(thumb) == ["two-sum"]
    assert "فقط سه کارت" in verdict(tap(thumb, "iran:7"))


def test_five_battles_end_the_two_player_game():
    thumb = table("karzar-two")
    for index in range(5):
        tap(thumb, f"jump {index}", "iran:1", "iran:1", "sohrab", "turan:1")
    assert "برندهٔ بازی: توران" in verdict(thumb) and referee(current_log(thumb.storage))["winner"] == "turan"
    assert "در رزم ۵ تمام شده" in verdict(tap(thumb, "jump 5", "iran:1"))


def test_wounds_carry_over_naros_rounds_and_an_earlier_round_can_be_corrected():
    shot = ("seat 1", "seat 2")
    thumb = table("naro-sheriff", *shot, "jump 1", *shot)
    assert thumb.page.editor.verdict()[1]["alive"] == [True, False, True, True]
    tap(thumb, "open rounds", "jump 0", "seat 3", "seat 2", "mode hide", "seat 2")
    assert thumb.page.editor.verdict()[1]["wounds"] == [0, 1, 0, 0]


def test_a_correction_that_breaks_a_later_round_names_it():
    thumb = table("naro-sheriff", "seat 1", "seat 2", "jump 1", "seat 3", "seat 4", "seat 1", "seat 4")
    tap(thumb, "mode hide", "seat 4", "open rounds", "jump 0", "mode loot", *["face 10000"] * 4)
    assert "دور ۲ دیگر جور درنمی‌آید" in thumb.html and current_log(thumb.storage) is None
    assert referee(current_log(tap(thumb, "open rounds", "drop ").storage))["finished"]


def test_money_that_was_not_tapped_in_never_becomes_a_score_or_ends_the_game():
    thumb = table("naro-sheriff", "seat 1", "seat 2", *(f"jump {index}" for index in range(1, 15)))
    assert thumb.page.editor.at == 14
    assert thumb.page.editor.verdict() == (
        None,
        {"game": "naro-sheriff", "wounds": [0, 1, 0, 0], "alive": [True] * 4, "finished": False},
    )
    assert "هزار" not in thumb.html and current_log(thumb.storage) is None


def test_the_log_waits_for_each_card_and_the_referee_leads_to_the_first_gap():
    thumb = table("naro-sheriff", "mode loot", "face 1000", "jump 1", "open settings")
    assert "پول دور ۱ را نزده‌ای" in thumb.html and "download" not in thumb.html
    tap(thumb, "fill ", "face 1000", "face 1000")
    assert current_log(thumb.storage) is None
    assert referee(current_log(tap(thumb, "face 1000").storage))["totals"] == [1000] * 4


def test_the_box_game_waits_for_the_picks_too():
    thumb = table("naro-box", "mode loot", "face painting", *["face 5000"] * 7, "open settings")
    assert "برداشتن‌های دور ۱ را نزده‌ای" in thumb.html and current_log(thumb.storage) is None
    tap(thumb, "fill ", "pick godfather", "pick painting")
    assert referee(current_log(thumb.storage))["totals"] == [10000, 9000, 10000, 10000]


def test_a_game_that_ends_without_its_money_names_no_winner():
    shots = ("seat 1", "seat 2", "seat 4", "seat 3")
    thumb = table("naro-sheriff", "mode loot", "face 5000", "mode player", "boss ", "mode aim", *shots)
    tap(thumb, "jump 1", *shots)
    assert "بازی تمام می‌شود" in verdict(thumb) and "برنده معلوم نیست" in thumb.html
    assert not any(
        word in reason.sentence for reason in thumb.page.editor.reasons() for word in ("هزار", "برنده")
    )
    assert "هزار" not in tap(thumb, "open why", "step-through ").html


def test_naro_begun_in_mid_game_has_a_verdict_but_no_log():
    thumb = table("naro-sheriff", "mode player", "seat 2", "wounds 1", "mode aim", "seat 1", "seat 2")
    assert "کشته: بازیکن دوم" in verdict(thumb.reloaded())
    assert current_log(thumb.storage) is None


def test_two_tabs_add_to_one_table_and_each_stays_at_its_battle():
    first = table("karzar", "iran:5")
    second = table("karzar", "jump 1", "turan:7", storage=first.storage)
    tap(first, "turan:2")
    assert second.refresh().controls("undo") == []
    assert (first.page.editor.at, second.page.editor.at) == (0, 1)
    assert current_log(first.storage)["karzars"][0]["battles"] == [
        {"heroes": ["iran:5", "turan:2"]},
        {"heroes": ["turan:7"]},
    ]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("{", "خراب شده"),
        ("[" * 40_000, "خراب شده"),
        ('{"format":2}', "تازه‌تری"),
        ('{"format":1,"at":0,"table":{"battles":"<b>"}}', "&lt;b&gt;"),
    ],
    ids=["cut", "deep", "newer", "markup"],
)
def test_what_cannot_be_read_is_reported_and_kept(text, cause):
    storage = Storage()
    storage.set(KEY, text)
    thumb = Thumb("/referee", storage)
    assert cause in thumb.html and "download-kept" in thumb.html
    assert winners(tap(thumb, "close ", "iran:5").reloaded()) == ["iran"]
    assert storage.get(KEY if "تازه" in cause else f"{KEY}-kept-1") == text


def test_an_unreadable_table_can_be_discarded():
    storage = Storage()
    storage.mirror({KEY: "{"})
    assert winners(table("karzar", "discard 0", "iran:5", storage=storage)) == ["iran"]
    assert "{" not in map(storage.get, storage.keys(""))


@pytest.mark.parametrize("game", table_types())
@pytest.mark.parametrize("place", range(1, 6))
def test_a_released_table_opens_and_is_saved_in_any_of_its_five_places(game, place):
    storage, text = Storage(), sample("referee-1")[f"referee-{game}-1"]
    stored = {f"referee-{game}-{nth}": "{" for nth in range(1, place)}
    storage.mirror(stored | {f"referee-{game}-{place}": text, "referee": game})
    thumb = Thumb("/referee", storage)
    assert thumb.page.editor.stored() == json.loads(text)["table"]
    assert tap(thumb, "clear ").reloaded().page.editor.is_empty
    assert {key: storage.get(key) for key in stored} == stored


def test_every_tap_on_a_slow_link_counts():
    thumb = table("karzar")
    taps = [thumb.aim("jump", 1), *(thumb.aim("hero", card) for card in FOUR_HEROES)]
    for each in taps:
        thumb.send(**each)
    assert current_log(thumb.storage)["karzars"][0]["battles"][1] == {"heroes": FOUR_HEROES}


def test_a_double_tap_takes_back_one_card_and_opens_one_round():
    thumb = table("karzar", "iran:5", "iran:9").double_tap("take-back", "heroes", 0, "iran:5")
    assert current_log(thumb.storage)["karzars"][0]["battles"] == [{"heroes": ["iran:9"]}]
    assert len(table("naro-sheriff", "seat 1", "seat 2").double_tap("jump", 1).page.editor.rounds) == 2


@pytest.mark.parametrize("game", table_types())
def test_undo_outlives_a_reload(game):
    thumb, seen = table(game), []
    for taps in SOME_CHANGES[game.partition("-")[0]]:
        seen.append(thumb.page.editor.stored())
        thumb = tap(thumb, *taps).reloaded()
    for earlier in reversed(seen):
        thumb = thumb.tap("undo").reloaded()
        assert thumb.page.editor.stored() == earlier
    assert thumb.controls("undo") == []


def test_undo_returns_to_the_round_in_which_the_boss_was_named():
    thumb = table("naro-sheriff", "jump 1", "mode player", "boss ", "open rounds", "jump 0").reloaded()
    editor = thumb.tap("undo").page.editor
    assert (editor.at, editor.position.boss) == (1, None)


def test_a_killed_player_is_not_called_wounded():
    thumb = table("naro-sheriff", "seat 1", "seat 2")
    assert "زخمی شد" in thumb.html and "کشته شد" not in thumb.html
    tap(thumb, "jump 1", "seat 3", "seat 2")
    assert "کشته شد" in thumb.html and "زخمی شد" not in thumb.html


def test_blocked_storage_is_reported_with_the_download():
    thumb = table("karzar", "iran:5")
    thumb.storage.works = False
    thumb.refresh()
    assert "ذخیره نمی‌شود" in thumb.html and "karzar-table.json" in tap(thumb, "open storage").html


@pytest.mark.parametrize("game", table_types())
@pytest.mark.slow
def test_any_taps_give_a_table_that_reloads_and_a_log_that_the_judge_agrees_with(game):
    paid = ["mode loot", *["face 5000"] * 8] if game.startswith("naro") else []
    paid += ["mode picks", "pick godfather", "mode aim"] if game == "naro-box" else []
    chance, thumb, logs = random.Random(game), table(game, *paid), 0
    for _ in range(120):
        offered = {}
        for control in controls(thumb.html.split('class="veil"')[-1]):
            if not control.is_field:
                offered.setdefault(control.action, []).append(control.value)
        for rare in ("game", "clear", "undo", "open"):
            if chance.random() < 0.8 or rare == "game":
                offered.pop(rare, None)
        action = chance.choice([*offered])
        again = thumb.send(action=action, value=chance.choice(offered[action])).reloaded()
        assert (again.page.editor.stored(), again.page.editor.at) == (
            thumb.page.editor.stored(),
            thumb.page.editor.at,
        )
        if log := current_log(thumb.storage):
            logs += 1
            assert referee(log) == thumb.page.editor.verdict()[1]
    assert logs > 0


@pytest.mark.parametrize("game", table_types())
def test_a_stored_table_with_any_value_changed_opens_or_is_reported(game):
    taps = [each for change in SOME_CHANGES[game.partition("-")[0]][:-1] for each in change]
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
        thumb = table(game, storage=storage)
        reported += "خوانده نشد" in thumb.html
        for each in ("close", "seat", "hero", "jump", "open"):
            if thumb.controls(each):
                assert "data-result" in thumb.tap(each).html
    assert reported > 20


def test_a_battle_with_no_cards_cannot_be_moved():
    thumb = Thumb("/referee?game=karzar").tap("hero", "iran:15").tap("hero", "turan:9").tap("open", "why")
    assert thumb.controls("move")
    # On a slow link, a tap on an arch may arrive after the reasons have opened.
    assert not thumb.tap("jump", 5).controls("move")
