"""The score sheet, as a table uses it."""

import csv
import io
import json
import re

import pytest

from karzar_widgets import ScoreSheet, referee, simulate
from karzar_widgets.games.position import present
from karzar_widgets.kits.tally import tally_of
from karzar_widgets.pages.score.shelf import MOST_SHEETS, PREFIX
from karzar_widgets.ui.storage import Storage
from tests.support.score import LONE_IRAN, NAMES, Tab, at_the_referee, karzars
from tests.support.thumb import Thumb

BATTLE = {"heroes": ["iran:12", "turan:14"], "helpers": ["simorgh"]}


def new_sheet(**fields):
    return Tab().tap("edit").fill(**fields).tap("save")


def test_typed_karzars_are_scored_and_explained_with_their_rules():
    tab = new_sheet(players=3, name0=NAMES[0], name1=NAMES[1], name2=NAMES[2]).write_karzar(" ۵ ", "٣")
    assert tab.tally.log == karzars((5, 3)) | {"format": 1}
    assert tab.tally.totals == [13, 3, 3]
    assert "rule=karzar-minority" in tab.tap("show", "1").html


def test_the_tie_break_that_decided_is_named():
    tab = Tab().open_file(karzars((4, 4), (0, 5), (0, 4), (4, 0), (0, 0)))
    assert (tab.tally.totals, tab.tally.winners) == ([19, 19, 19], [0])
    assert "rule=karzar-tie-break" in tab.html


@pytest.mark.parametrize(
    ("iran", "turan", "cause"),
    [
        ("", "3", "بنویس"),
        ("پنج", "3", "پنج"),
        ("7", "7", "حداکثر ۹"),
        ("-1", "3", "منفی"),
        ("2.5", "1", "صحیح"),
    ],
)
def test_a_bad_field_is_named_and_the_form_keeps_what_was_typed(iran, turan, cause):
    tab = Tab().open_file(karzars()).write_karzar(iran, turan)
    assert cause in tab.page.problem
    assert (tab.tally.size, tab.reloaded().page.form["iran"]) == (0, iran)


def test_a_correction_that_ends_the_game_early_holds_the_later_entries_until_it_is_undone():
    log = karzars((5, 3), (1, 7), (2, 6))
    tab = Tab().open_file(log).correct(2).fill(iran=6, turan=2).tap("save").reloaded()
    assert (tab.tally.counted, tab.tally.size, tab.tally.totals) == (2, 3, [28, 5, 5])
    assert "data-held" in tab.html
    assert referee(json.loads(tab.download("log")[1]))["totals"] == [28, 5, 5]
    assert Tab().open_file(tab.download("backup")[1]).tally.log == tab.tally.log
    assert tab.tap("undo").tally.log == log
    assert tab.tap("redo").tap("drop-held").tally.size == 2


def test_a_double_tap_undoes_once():
    tab = Tab().open_file(karzars()).write_karzar(4, 4).write_karzar(3, 5)
    assert tab.double_tap("undo").tally.size == 1


@pytest.mark.parametrize("game", ["karzar-two", "naro-sheriff", "naro-box"])
def test_a_played_game_can_be_entered_through_the_forms(game):
    log = simulate(game, games=1, seed=5, keep_logs=True)[0]["log"]
    tab = new_sheet(game=game, **present(players=log.get("players")))
    for entry in log.get("battles", ()):
        powers = {f"{side}{turn}": power for side in entry for turn, power in enumerate(entry[side])}
        tab.tap("edit", "next").fill(**powers).tap("save")
    for entry in log.get("rounds", ()):
        tab.tap("edit", "next")
        for card in entry.get("money", entry.get("loot")):
            tab.tap("push", "pile", card)
        tab.tap("set", "stage", "shots").fill(
            **{f"aim{seat}": aim for seat, aim in enumerate(entry["aims"]) if aim}
        )
        for seat in (seat for seat, card in enumerate(entry.get("cards", ())) if card == "bang"):
            tab.tap("set", f"card{seat}", "bang")
        for seat in entry.get("flee", entry.get("duck", ())):
            tab.tap("set", f"hide{seat - 1}", "yes")
        tab.tap("set", "stage", "picks")
        for card in entry.get("picks", ()):
            tab.tap("push", "picks", card)
        tab.tap("save")
    if "boss" in log:
        tab.tap("boss", str(log["boss"]))
    assert tab.tally.is_finished and tab.tally.result == referee(log)


def test_a_corrected_round_that_kills_someone_holds_the_rounds_that_they_played():
    rounds = [{"money": [1000] * 4, "aims": aims} for aims in ([2, None, None, None], [None] * 4, [None] * 4)]
    tab = Tab().open_file({"game": "naro-sheriff", "players": 4, "rounds": rounds})
    tab.correct(2).fill(stage="shots", aim0=2).tap("set", "stage", "picks").tap("save")
    assert (tab.tally.counted, tab.tally.entries[2]) == (2, rounds[2])
    tab.tap("edit", "3").tap("pull", "pile", "0").fill(stage="picks").tap("save")
    assert (tab.tally.refusal, tab.tally.totals) == (None, [3000, 0, 3000, 3000])


def test_the_final_count_takes_thousands_or_whole_sums_and_asks_who_killed_the_boss():
    tab = new_sheet(game="naro-sheriff", target="۳۰").tap("edit", "count")
    tab.fill(money0="۹", money2="۱۲٬۰۰۰", money3="3,000", dead1="yes", boss=2).tap("save")
    assert "چه کسی او را کشت" in tab.page.problem
    tab.fill(killer=1).tap("save")
    assert (tab.tally.totals, tab.tally.rulings["target"]) == ([14000, 0, 12000, 3000], 30000)
    assert tab.correct(1).fill(killer=3).tap("save").tally.winners == [2]


def test_the_box_count_prices_paintings_and_diamonds():
    tab = new_sheet(game="naro-box", name0="سارا").tap("edit", "count").fill(money0=12, paintings1="۳")
    assert "سارا" in tab.tap("push", "diamonds2", "diamond:5000").tap("save").page.problem
    assert tab.fill(money0=15).tap("save").tally.totals == [15000, 30000, 65000, 0]


def test_names_stay_text_in_the_page_the_chart_the_spreadsheet_and_the_file_name():
    names = ["<img src=x>", "=1+1", "../a.exe"]
    tab = Tab().open_file(karzars((5, 3)) | {"names": names})
    assert "<img" not in tab.html + tab.tap("show", "1").html
    assert all("<img" not in json.dumps(chart.figure) for chart in tab.tally.charts)
    name, data = tab.download("csv")
    rows = list(csv.reader(io.StringIO(data.decode("utf-8-sig"))))
    assert name == "karzar-img-src-x-1-1-a-exe.csv"
    assert [row[:3] for row in rows[1:]] == [
        [names[0], "13", "13"],
        ["'=1+1", "3", "3"],
        [names[2], "3", "3"],
    ]


def test_a_log_as_people_type_it_opens_in_the_clean_form():
    typed = {
        " Game": "کارزار",
        "names": NAMES,
        "karzars": [{"sides": ["ايران", "Turan", "توران"], "won": {"ایران": "۵", "turan": 3}}],
    }
    assert Tab().open_file(json.dumps(typed).encode("utf-16")).tally.log == karzars((5, 3))


@pytest.mark.parametrize(
    "content", [b"", b"{", b"\xff" * 9, b" " * 1_000_001, karzars((9, 9)), {"sheet": 2}, []], ids=range(7)
)
def test_a_failed_load_leaves_the_open_sheet_untouched(content):
    tab = Tab().open_file(karzars((5, 3))).tap("show", "files")
    route = tab.page.route
    assert "فایل باز نشد" in tab.open_file(content).html
    assert (tab.page.route, tab.tally.log, tab.frame["store"]) == (route, karzars((5, 3)), {})


@pytest.mark.parametrize("text", ["", "{oops", '{"sheet": 2}', '{"sheet": 1, "log": 3}'])
def test_an_unreadable_sheet_is_offered_and_stays_until_its_removal_is_confirmed(text):
    storage = Storage()
    storage.mirror({PREFIX + "old": text})
    tab = Tab("/score/old", storage).open_file(karzars()).tap("shelf")
    assert "data-unreadable" in tab.html and "download-backup" in tab.html
    assert tab.tap("discard").storage.get(PREFIX + "old") == text
    assert tab.tap("discard-for-good").storage.get(PREFIX + "old") is None


def test_a_full_shelf_refuses_a_new_sheet_and_drops_none():
    tab = Tab()
    for _ in range(MOST_SHEETS + 1):
        tab.open_file(karzars())
    assert "جا نیست" in tab.page.problem and len(tab.page.shelf.sheets()) == MOST_SHEETS


def test_a_form_that_another_tab_overtook_warns_and_then_adds_to_its_work():
    first = Tab().open_file(karzars())
    second = first.reloaded().write_karzar("4", "x")
    first.write_karzar(5, 3)
    assert "تب دیگری" in second.fill(turan=4).tap("save").page.problem
    assert second.tap("save").tally.log == first.refresh().tally.log == karzars((5, 3), (4, 4))


def test_two_tabs_that_write_in_the_same_instant_both_keep_their_version():
    first, elsewhere = Tab().open_file(karzars()), Storage()
    elsewhere.mirror(first.frame["store"])
    second = Tab(first.page.route, elsewhere).write_karzar(4, 4)
    first.write_karzar(5, 3).storage.mirror(second.frame["store"])
    first.refresh()
    assert sorted(kept.tally.totals for kept in first.page.shelf.sheets().values()) == [[8, 4, 4], [13, 3, 3]]
    assert first.tally.totals == [13, 3, 3]


def test_a_sheet_that_another_tab_deleted_can_be_kept():
    first = Tab().open_file(karzars((5, 3)))
    first.reloaded().tap("show", "files").tap("show", "delete").tap("delete")
    assert first.page.shelf.sheets() == {}
    assert first.refresh().tap("keep").reloaded().tally.log == karzars((5, 3))


def fought(battles, **head):
    return {"game": "karzar", **head, "karzars": [{"battles": battles}]}


def test_the_referees_karzar_joins_a_sheet_with_its_cards_and_only_once():
    storage, rulings = Tab().open_file(karzars((0, 1))).storage, {"tie": "all_equal"}
    (id,) = Tab(storage=storage).page.shelf.sheets()
    at_the_referee(fought([BATTLE] * 3, rulings=rulings), storage).tap("take", id).tap("cancel")
    tab = at_the_referee(fought([BATTLE] * 8, rulings=rulings), storage).tap("take", id)
    tab.fill(side0="iran", side1="turan", side2="turan").tap("save")
    assert tab.tally.entries[1:] == [{"sides": LONE_IRAN, "battles": [BATTLE] * 8}]
    assert (tab.tally.totals, tab.tally.rulings["tie"]) == ([19, 4, 4], "all_equal")
    assert "قبلاً" in Tab("/score?from=referee", storage).html
    assert tab.correct(2).fill(iran=7).tap("save").tally.entries[1]["won"] == {"iran": 7, "turan": 0}


def test_one_disputed_battle_starts_a_sheet_but_is_not_scored_as_a_whole_karzar():
    tab = at_the_referee(fought([{"heroes": []}] * 7 + [BATTLE]), Storage())
    tab.tap("take").fill(players=3).tap("save").tap("edit", "1")
    assert "بنویس" in tab.fill(side0="iran", side1="turan", side2="turan").tap("save").page.problem
    assert tab.fill(iran=5, turan=3).tap("save").tally.totals == [13, 3, 3]


@pytest.mark.parametrize("game", ["karzar-two", "naro-sheriff", "naro-box"])
def test_a_sheet_takes_from_the_referee_only_the_entries_that_it_lacks(game):
    rulings = {"target": None} if game == "naro-sheriff" else None
    log = simulate(game, games=1, seed=5, rulings=rulings, keep_logs=True)[0]["log"]
    storage = Tab(f"/score?edit=names&game={game}&players=5&target=none").tap("save").storage
    (id,) = Tab(storage=storage).page.shelf.sheets()
    at_the_referee(tally_of(log).up_to(1), storage).tap("take", id)
    assert at_the_referee(log, storage).tap("take", id).tally.result == referee(log)


def test_a_forgotten_karzar_goes_in_before_a_later_one():
    tab = Tab().open_file(karzars((1, 2), (2, 3))).tap("show", "2").tap("edit", "new2")
    assert tab.page.form["iran"] == ""
    tab = tab.fill(iran=0, turan=4, side0="iran", side1="turan", side2="turan").reloaded().tap("save")
    assert tab.tally.log == karzars((1, 2), (0, 4), (2, 3))


def test_a_forgotten_round_goes_in_before_the_final_count():
    log = {"game": "naro-sheriff", "players": 4, "rounds": [], "count": {"money": [9000] * 4}}
    tab = Tab().open_file(log).tap("show", "1").tap("edit", "new1")
    for _ in range(4):
        tab.tap("push", "pile", 1000)
    tab.fill(stage="picks").tap("save")
    assert [row.title for row in tab.tally.rows] == ["دور ۱", "شمارش پایانی"]


def test_the_referee_goes_on_from_a_sheets_rounds_and_hands_back_only_the_new_one():
    shot = {"money": [1000] * 4, "aims": [2, None, None, None]}
    names = ["سارا", "<b>", "نیما", "پگاه"]
    tab = Tab().open_file({"game": "naro-sheriff", "players": 4, "names": names, "rounds": [shot]})
    ask = f"{tab.page.path}?ask=referee"
    assert f'href="#{ask}"' in tab.html
    Tab(ask, tab.storage).tap("seat", "3").tap("seat", "2")
    table = Tab(ask, tab.storage).reloaded()
    assert "کشته: <bdi>&lt;b&gt;</bdi>" in table.html
    assert "پگاه\u2069 حق فرار ندارد" in table.tap("mode", "hide").tap("seat", "4").html
    table.tap("undo").tap("open", "settings").tap("fill")
    for _ in names:
        table.tap("face", "2000")
    tally = tab.reloaded().tap("take").tally
    assert (tally.size, tally.totals) == (2, [3000, 0, 3000, 3000])


def test_asking_the_referee_leaves_an_unreadable_table_for_it_to_report():
    tab = Tab().open_file(karzars((5, 3)))
    tab.storage.set("referee-karzar-1", "{")
    table = Tab(f"{tab.page.path}?ask=referee", tab.storage)
    assert (table.page.dialog, tab.storage.get("referee-karzar-1")) == ("storage", "{")


def test_the_referee_opens_at_the_two_player_sheets_next_battle():
    tab = Tab().open_file({"game": "karzar-two", "battles": [{"iran": [1, 2], "turan": [2, 1]}] * 8})
    table = Tab(f"{tab.page.path}?ask=referee", tab.storage)
    for hero in ("iran:5", "turan:4") * 3:
        table.tap("hero", hero)
    assert tab.reloaded().tap("take").tally.result["winner"] == "iran"


def test_the_referee_clears_a_karzar_that_the_sheet_has_scored():
    tab = at_the_referee(fought([BATTLE] * 8), Storage()).tap("take").fill(players=3).tap("save")
    ask = f"{tab.page.path}?ask=referee"
    assert not Tab(ask, tab.storage).page.editor.is_empty
    tab.tap("edit", "1").fill(side0="iran", side1="turan", side2="turan").tap("save")
    table = Tab(ask, tab.storage)
    assert table.page.editor.is_empty and not table.tap("undo").page.editor.is_empty


@pytest.mark.parametrize("is_taken", [False, True])
def test_the_referee_clears_the_disputed_battle_of_a_karzar_that_is_now_scored(is_taken):
    tab = Tab().open_file(karzars())
    ask = f"{tab.page.path}?ask=referee"
    at_the_referee(fought([{"heroes": []}] * 2 + [BATTLE]), tab.storage)
    assert not Tab(ask, tab.storage).page.editor.is_empty
    tab.refresh().tap(*(("take",) if is_taken else ("edit", "next")))
    tab.fill(iran=5, turan=3, side0="iran", side1="turan", side2="turan").tap("save")
    assert not tab.controls("take")
    assert Tab(ask, tab.storage).page.editor.is_empty
    at_the_referee(fought([BATTLE]), tab.storage)
    assert not Tab(ask, tab.storage).page.editor.is_empty and tab.refresh().controls("take")


def test_battles_that_were_taken_and_then_corrected_or_removed_are_not_taken_again():
    def judged(size):
        return at_the_referee({"game": "karzar-two", "battles": battles[:size]}, tab.storage)

    battles = [{"iran": [power, 2], "turan": [3, 4]} for power in (10, 11, 12, 13)]
    tab = new_sheet(game="karzar-two")
    judged(2)
    assert tab.refresh().tap("take").tap("undo").tap("take").tally.size == 2
    assert not tab.correct(2).fill(iran0=1).tap("save").controls("take")
    judged(3)
    assert [entry["iran"][0] for entry in tab.refresh().tap("take").tally.entries] == [10, 1, 12]
    assert not tab.tap("show", 1).tap("remove").controls("take")
    battles[0], battles[1] = battles[3], battles[2]
    assert "با سطرهای این برگه جور نیست" in judged(2).html


def test_a_double_tap_on_a_slow_link_saves_once_and_goes_one_stage_on():
    tab = Tab().open_file(karzars()).tap("edit", "next")
    tab.fill(iran=5, side0="iran", side1="turan", side2="turan").double_tap("bump", "turan", 1)
    assert (tab.double_tap("save").tally.log, tab.page.problem) == (karzars((5, 2)), None)
    tab = new_sheet(game="naro-sheriff").tap("edit", "next")
    tab.double_tap("push", "pile", 1000).double_tap("push", "pile", 2000).fill(stage="shots")
    assert (tab.double_tap("set", "stage", "picks").tally.size, tab.page.form.stage) == (0, "picks")
    assert tab.tap("save").tally.entries[0]["money"] == [1000, 1000, 2000, 2000]


@pytest.mark.parametrize("others", [["سارا"], ["محمد", "سارا", "نیما", "لیلا", "کاوه", "مینا"]])
def test_names_that_begin_alike_differ_on_the_sheet(others):
    html = Tab().open_file(karzars() | {"names": ["محمدرضا", "محمدعلی", *others]}).html
    heads = re.findall(r'scope="col".*?hidden="true">(.*?)</span><bdi>(.*?)</bdi>', html)
    plates = ("محمدرضا", "محمدعلی") if len(others) == 1 else ("م…رضا", "م…علی")
    assert heads[:2] == list(zip(("م‌ر", "م‌ع"), plates, strict=True))


def test_the_open_chart_is_in_the_link():
    assert Tab().open_file(karzars((5, 3))).tap("chart", "parts").reloaded().page.chart == "parts"


def test_a_sheets_own_spreadsheet_is_answered_with_the_file_to_open():
    name, data = Tab().open_file(karzars((5, 3))).download("csv")
    for file in ((data, name), (data, "renamed.txt"), (data[3:].replace(b",", b";"), name.upper())):
        assert "«دانلود گزارش بازی»" in Tab().open_file(*file).page.problem


def test_rounds_that_differ_from_the_sheets_are_not_added_as_new_ones():
    def game(*amounts):
        rounds = [{"money": [amount] * 4, "aims": [None] * 4} for amount in amounts]
        return {"game": "naro-sheriff", "players": 4, "rounds": rounds}

    tab = Tab().open_file(game(1000))
    assert "با سطرهای این برگه جور نیست" in at_the_referee(game(2000, 1000), tab.storage).html


def test_the_widgets_traits_follow_the_taps_and_setting_the_log_can_be_undone():
    widget, seen = ScoreSheet(names=NAMES), []
    widget.observe(lambda change: seen.append((change.new["totals"], len(widget.log["karzars"]))), "result")
    widget.log = karzars((5, 3))
    with pytest.raises(ValueError, match="حداکثر"):
        widget.log = karzars((9, 9))
    Thumb.on(widget).tap("undo")
    assert seen == [([13, 3, 3], 1), ([], 0)]
    assert (ScoreSheet("naro-sheriff", rulings={"target": None}).log, ScoreSheet(log=karzars()).log) == (
        {},
        karzars(),
    )


@pytest.mark.parametrize(
    "arguments",
    [
        {"game": "go"},
        {"names": "abc"},
        {"names": ["a"]},
        {"rulings": {"x": 1}},
        {"log": {}},
        {"log": karzars(), "names": NAMES},
    ],
)
def test_the_widget_refuses_bad_arguments_in_persian(arguments):
    with pytest.raises(ValueError, match=r"[آ-ی]"):
        ScoreSheet(**arguments)
