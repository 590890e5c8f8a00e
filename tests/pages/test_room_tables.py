"""A class split into tables."""

import random
import re
import time
from collections import Counter

import pytest

from karzar_widgets.content.wording import text_file
from karzar_widgets.games.catalog import GAMES
from karzar_widgets.games.refusal import Refusal
from karzar_widgets.logs.move_names import by_name
from karzar_widgets.odds.duel import Role, equilibrium_chance
from karzar_widgets.pages.room.split import board, habits, seating
from karzar_widgets.persian.names import CAST
from karzar_widgets.rooms.database import shared_database
from karzar_widgets.sittings import shared, sitting
from tests.support.room_tabs import Tab, open_from, open_quiz, report_of

BLUFF = "/lessons/bluff"


@pytest.fixture(autouse=True)
def serving(monkeypatch, tmp_path):
    """Long work finishes within one look, however busy the machine is."""
    monkeypatch.setenv("KARZAR_SERVE", "1")
    monkeypatch.setenv("KARZAR_DATA_DIR", str(tmp_path))
    for module in (shared, board, habits):
        monkeypatch.setattr(module, "SLICE_SECONDS", 60)


@pytest.fixture
def wait(monkeypatch):
    """Moves both clocks on."""
    passed, now, since = [0], time.time, time.monotonic
    monkeypatch.setattr(time, "time", lambda: now() + passed[0])
    monkeypatch.setattr(time, "monotonic", lambda: since() + passed[0])
    return lambda seconds: passed.__setitem__(0, passed[0] + seconds)


def split(route=BLUFF, phones=2, game=None):
    teacher, *pupils = open_from(route, phones)
    teacher.visit_dialog("menu")
    if game:
        teacher.tap("open", "split").tap("split", game)
    else:
        teacher.tap("split")
    return teacher, *pupils


def text(tab):
    return " ".join(re.sub(r"<[^>]*>", " ", tab.html).split())


def table_of(phone):
    return re.search(r"میز (\d+)،", text(phone))[1]


def asked(phone):
    if phone.data("mode") == "tell":
        phone.tap("skip")
    return phone.offers("move")


def end(teacher):
    if not teacher.offers("end-tables"):
        teacher.tap("open", "end-tables")
    return teacher.tap("end-tables")


def play(phones, rounds, seed=1):
    """At random. Gives the moves that were made, each with what was offered and what the screen said."""
    chance, made = random.Random(seed), []
    for _ in range(rounds):
        for phone in phones:
            if moves := asked(phone):
                made.append((move := chance.choice(moves), set(moves), text(phone)))
                phone.tap("move", move)
        if all(phone.data("mode") == "end" for phone in phones):
            break
    return made


def jump_to(teacher, kind):
    steps = teacher.page.shown.live.agenda.steps
    teacher.visit_dialog("steps").tap("jump", max(at for at, step in enumerate(steps) if step.kind == kind))


@pytest.mark.parametrize("game", GAMES)
def test_any_class_fits_at_tables_that_the_game_allows_or_is_refused(game):
    seats = GAMES[game].player_counts
    for pupils in range(1, 401):
        if pupils > seating.MOST_AT_ONCE * seats[-1]:
            with pytest.raises(Refusal, match="class_too_large"):
                seating.table_count(pupils, seats)
        else:
            count = seating.table_count(pupils, seats)
            assert 1 <= count <= min(pupils, seating.MOST_AT_ONCE) and count * seats[-1] >= pupils


def test_one_tap_at_the_end_seats_the_class_evenly_and_a_double_tap_counts_once():
    teacher, *phones = open_from(BLUFF, 13)
    jump_to(teacher, "end")
    teacher.double_tap("split")
    assert teacher.data("tables") == "3" and text(teacher).count("ربات") == 2 + 1
    assert sorted(Counter(map(table_of, phones)).values()) == [4, 4, 5]
    assert shared_database().value("SELECT count(*) FROM games") == 3
    assert {phone.route for phone in phones} == {f"{teacher.route}?step=0"}
    assert table_of(phones[0].reloaded()) == table_of(phones[0])
    assert open_from(BLUFF, 0, teacher.storage)[0].route == teacher.route

    end(teacher)
    assert {phone.data("step") for phone in phones} == {"outcome"}
    teacher.tap("next")
    assert {tab.data("step") for tab in (teacher, *phones)} == {"end"}


@pytest.mark.parametrize(
    ("route", "game"),
    [
        ("/lessons/deal", "naro-box"),
        *(
            (f"/learn/{book}/{path}", game)
            for book in ("karzar", "naro")
            for path, game in text_file("courses/books")[book]["paths"].items()
        ),
    ],
)
def test_the_tables_play_the_game_that_the_room_teaches(route, game):
    teacher, phone = split(route, 1)
    assert teacher.page.shown.live.split.game == game and phone.data("mode")
    assert end(teacher).data("step") == "outcome"


def test_an_empty_class_and_too_many_tables_are_refused(monkeypatch):
    (teacher,) = split(phones=0)
    assert "هیچ گوشی" in teacher.html and teacher.data("step") == "lobby"
    monkeypatch.setattr(seating, "MOST_IN_A_CLASS", 1)
    teacher, phone = split(phones=1)
    teacher.tap("open", "split").tap("split", "karzar")
    assert "حداکثر ۱ میز" in teacher.html and asked(phone) == ["bang", "click"]


def test_a_latecomer_takes_a_bots_seat_in_mid_game_and_the_next_one_watches():
    teacher, *phones = split(phones=4)
    play(phones, 4)
    late, later = (Tab(teacher.route) for _ in range(2))
    assert (
        late.data("mode")
        and "data-watching" not in late.html
        and "ربات" not in text(teacher).replace("ربات به", "")
    )
    assert "data-watching" in later.html and text_file("table")["class_is_full"] in later.html
    assert "data-watching" not in late.reloaded().html
    assert len(play([*phones, late], 300)) > 50
    assert later.data("mode") in ("tell", "end") and "برنده" in text(teacher)

    assert "۱ تماشاگر" in text(teacher)
    late.tap("again", "same")
    assert all(asked(phone) == ["bang", "click"] for phone in (*phones, late, later))


def test_a_latecomer_passes_over_a_bot_that_is_out_of_the_game(monkeypatch):
    def harmless(match, _name, seat, _turn=None):
        named = by_name(match.turn.options[seat])
        return named[next(name for name in ("click", "none", "no", *named) if name in named)]

    monkeypatch.setattr(sitting, "bot_move", harmless)
    teacher, *phones = split(phones=3)
    # In the first round all three shoot the first bot, which does not duck.
    for move in ("bang", "seat:4", "none", "no"):
        for phone in phones:
            if move in asked(phone):
                phone.tap("move", move)
    late, later = (Tab(teacher.route) for _ in range(2))
    assert f"تو {CAST[4]} هستی" in text(late) and f"تو {CAST[3]} هستی" in text(later)


def test_the_projector_counts_a_share_as_soon_as_it_is_taken():
    teacher, *phones = split(phones=4)
    for _ in range(20):
        play(phones, 1)
        if held := re.findall(r'class="sum">([^<]*هزار)', phones[0].html):
            break
    assert held and "دور ۱" in text(teacher)
    asked(phones[0])
    held = re.findall(r'class="sum">([^<]*هزار)', phones[0].html)
    assert sorted(re.findall(r"<b>([^<]*هزار)</b>", teacher.html)) == sorted(held)


def test_a_phone_at_a_table_keeps_attending_and_a_sleeping_one_is_seated_when_it_wakes(wait):
    teacher, awake, asleep = split()
    wait(60)
    assert awake.data("mode")
    teacher.tap("open", "split").tap("split", "naro-box")
    asleep.session.look()
    asleep.session.look()
    assert text(teacher).count("ربات") == 4 + 1
    assert asked(asleep) and text(teacher).count("ربات") == 3 + 1


def test_bots_make_one_move_for_the_slow_and_play_on_for_the_absent(wait):
    teacher, quick, slow, gone = split(phones=3)
    assert not teacher.offers("hurry-tables")
    assert asked(quick) and asked(slow)
    quick.tap("move", "bang")
    wait(20)
    assert quick.data("mode") == "wait" and slow.data("mode") == "ask" and "نیست" in text(teacher)
    teacher.tap("hurry-tables")
    assert asked(quick) and asked(slow) and "bang" not in asked(slow)
    assert "stood-in" not in slow.html and "منتظر" in text(teacher) and not teacher.offers("hurry-tables")
    assert "از ۱ نوبت بنگ گذاشت" in text(end(teacher))
    assert gone.data("step") == "outcome"


def test_those_who_are_still_choosing_keep_their_move_when_only_the_absent_hold_a_table_up(wait):
    teacher, one, other, _ = split(phones=3)
    wait(20)
    assert asked(one) and asked(other) and "نیست" in text(teacher)
    teacher.tap("hurry-tables")
    assert asked(one) == asked(other) == ["bang", "click"] and "نیست" not in text(teacher)


def test_the_projector_shows_one_table_large_with_no_hand_and_no_pupils_name():
    teacher, *phones = open_from(BLUFF, 2)
    teacher.tap("names", True)
    for phone in phones:
        assert phone.data("step") == "naming"
        phone.type("name", "کیمیا").tap("give-name", True)
    teacher.visit_dialog("menu").tap("split")
    link = re.search(r'href="#([^"]*)" data-action="watch"', teacher.html)[1]
    assert "کیمیا" not in teacher.html
    large = teacher.open(link).reloaded()
    assert "data-watching" in large.html and "کیمیا" not in large.html and not large.offers("move")
    assert 'data-action="all-tables"' in large.html
    end(Tab(link.partition("?")[0], teacher.storage))
    assert large.data("step") == "outcome"
    assert Tab(link, teacher.storage).data("step") == "outcome"


def test_no_card_reaches_the_projector_or_the_report_until_the_tables_are_closed():
    screens = []
    for card in ("bang", "click"):
        teacher, phone = split(phones=1)
        asked(phone)
        phone.tap("move", card)
        assert asked(phone) and "data-habits" not in report_of(teacher).html
        screens.append(teacher.html.partition("<main")[2].replace(teacher.data("room"), ""))
    assert screens[0] == screens[1]

    (code,) = teacher.page.shown.live.split.codes
    assert "هیچ‌کدام از ۱ نوبت بنگ نگذاشت" in text(end(teacher))
    assert Tab(f"/room/{code}", phone.storage).data("step") == "outcome"


def test_the_rates_count_peoples_free_choices_on_the_projector_and_in_the_report():
    teacher, *phones = split(phones=3)
    made = play(phones, 300)
    cards = [move == "bang" for move, offered, _ in made if offered == {"bang", "click"}]
    ducks = [(move == "yes", "هیچ تفنگی" in said) for move, offered, said in made if offered == {"yes", "no"}]
    faced = [ducked for ducked, is_safe in ducks if not is_safe]
    assert len(faced) < len(ducks)
    teacher.tap("end-tables")
    real, best = (trace["y"] for trace in teacher.traces())
    assert real == pytest.approx([sum(cards) / len(cards), sum(faced) / len(faced)], abs=1e-5)
    duel = teacher.page.shown.live.taught.duel
    assert best[0] == pytest.approx(equilibrium_chance(duel, Role.SHOOTER), abs=1e-5)
    assert best[1] == pytest.approx(1 - equilibrium_chance(duel, Role.TARGET), abs=1e-5)
    assert report_of(teacher).traces()[0]["y"] == real


def test_the_lessons_match_stands_beside_the_tables():
    teacher, *phones = open_from(BLUFF, 2)
    jump_to(teacher, "match")
    for phone in phones:
        assert phone.data("step") == "match"
        phone.tap("move", True)
    teacher.visit_dialog("menu").tap("split")
    play(phones, 1)
    assert end(teacher).traces()[1]["y"] == [1, 0]


def test_counting_goes_on_between_looks(monkeypatch):
    teacher, *phones = split()
    play(phones, 5)
    whole = text(end(teacher))
    monkeypatch.setattr(habits, "SLICE_SECONDS", 0)
    again = teacher.reloaded()
    assert text_file("room")["habits"]["counting"] in again.html
    assert any(text(again) == whole for _ in range(50))


def test_a_finished_table_replays_and_plays_again_under_the_classs_address():
    teacher, *phones = split()
    play(phones, 300)
    replay = Tab(f"{teacher.route}/replay", phones[0].storage)
    assert replay.route.startswith(f"{teacher.route}/replay")
    phones[1].tap("again", "same")
    assert asked(phones[0]) == ["bang", "click"] and "برنده" not in text(teacher)
    end(teacher)
    assert replay.data("step") == "outcome"


def test_with_water_balloons_no_screen_speaks_of_guns():
    teacher, *phones = split(f"{BLUFF}?balloons=1", 3)
    seen = [said for *_, said in play(phones, 300)]
    replay = Tab(f"{teacher.route}/replay", phones[0].storage)
    while replay.offers("next") and len(seen) < 900:
        seen.append(text(replay.tap("next")))
    seen += [text(teacher), text(phones[0]), end(teacher).html, report_of(teacher).html]
    assert "naro-sheriff" not in teacher.tap("open", "split").offers("split")
    assert "پرآب" in seen[0] and "پرآب" in seen[-1]
    assert not set(re.findall(r"\S*(?:تفنگ|بنگ|کلیک|زخم|شلیک|گلوله|خشاب|کشته|مُرد|نارو)\S*", " ".join(seen)))


def test_a_waiting_player_still_sees_their_hand():
    _, phone, _ = split(game="karzar")
    phone.tap("move", asked(phone)[0])
    assert (
        phone.data("mode") == "wait"
        and phone.html.partition("data-own-hand")[2].count('data-move="hero-') > 2
    )


def test_a_half_written_question_survives_a_reload_and_its_explanation_waits_for_the_reveal():
    teacher, phone = open_quiz([{"ask": "کدام؟", "options": ["الف", "ب"], "answer": 2}], 1)
    teacher.visit_dialog("menu").tap("open", "ask").type("write-question", "چند؟")
    teacher.type("write-option", 0, "یک").type("write-option", 1, "دو").type(
        "write-explanation", "چون جفت است."
    )
    teacher = teacher.reloaded().visit_dialog("menu").tap("open", "ask")
    teacher.type("write-right", "2").tap("put-question")
    assert "چند؟" in phone.html and "جفت است" not in phone.html + teacher.html
    phone.tap("answer")
    assert "چون جفت است." in teacher.tap("next").html
    assert teacher.reloaded().page.shown.live.composer.draft.ask == ""
