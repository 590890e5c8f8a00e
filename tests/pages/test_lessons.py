"""The lessons' pages, without a browser."""

import base64
import csv
import io
import json
import re
import statistics
from fractions import Fraction
from itertools import product

import pytest
from markupsafe import Markup

from karzar_widgets import odds
from karzar_widgets.content.wording import text_file
from karzar_widgets.games.chance import Stream
from karzar_widgets.lessons.catalogue import ORDER, find_lesson
from karzar_widgets.lessons.topics import whose_side
from karzar_widgets.lessons.worksheet import problems
from karzar_widgets.pages.lessons.handouts import HANDOUTS
from karzar_widgets.pages.problem.page import ProblemPage
from karzar_widgets.pages.routes import open_route
from karzar_widgets.persian.fractions import decimal, percent, spelled, stacked
from karzar_widgets.persian.numbers import digits
from karzar_widgets.ui.storage import Storage
from tests.support.thumb import Thumb

CARD_LESSONS = ORDER[:7]
GUN_WORDS = re.compile(
    r'کلانتر|خشاب|تفنگ|بنگ|کلیک|زخم|مرگ|شلیک|تیرانداز|(kz-|data-art=")(gun|bang|click|wound)"'
)


def lesson_page(link, storage=None):
    return open_route(f"/lessons/{link}", storage)


def html(page):
    return page.render("t", in_app=True)


def words(markup):
    """What is read, with a stacked fraction written as 3/8."""
    text = re.sub(r'<span class="unseen"> روی </span>', "/", str(markup))
    return re.sub("[\u2066-\u2069]", "", Markup(text).striptags())


def sentence(page):
    return words(re.search(r"data-narration[^>]*>(.*?)</h2>", html(page), re.DOTALL)[1])


def every_step(page):
    for step in page.lesson.steps:
        page.act("jump", step.id)
        yield step


def run_thousand(page):
    page.act("jump", "thousand")
    while page.tick_ms:
        page.act("tick")
    return page.thousand.values


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        (stacked(Fraction(-225, 32)), "−۲۲۵/۳۲"),
        (spelled(Fraction(3, 14)), "۳ از ۱۴"),
        (spelled(Fraction(-225, 32), "روی"), "−۲۲۵ روی ۳۲"),
        (spelled(Fraction(1)), "۱"),
        (stacked(Fraction(6, 2)), "۳"),
        (stacked(Fraction(10**30 + 1, 3 * 10**30)), "۰٫۳۳۳۳"),
        (stacked(Fraction(1, 4 * 10**30)), "۲٫۵ × ۱۰−۳۱"),
        (decimal(Fraction(1, 8)), "۰٫۱۳"),
        (decimal(1000, 0), "۱٬۰۰۰"),
        (decimal(-0.0004), "−۰٫۰۰۰۴"),
        (percent(Fraction(387, 512)), "۷۵٫۶٪"),
        (percent(0.9996), "۹۹٫۹۶٪"),
        (percent(1e-9), "نزدیک ۰٪"),
        (percent(1), "۱۰۰٪"),
    ],
)
def test_numbers_are_written_in_persian(written, expected):
    assert words(written) == expected


@pytest.mark.parametrize(
    ("link", "values"),
    [
        ("deal?step=reveal-1", "۷۰۳/۲۵۵۹۶ ۱/۳۲"),
        ("deal?step=reveal-2", "۱/۲۵۲ ۱/۳۲"),
        ("mornings?step=work-4", "۳۹۹۵۱۱۳/۳۲۸۴۸۲ ۱۲٫۱۶ ۷۴۹۳۹۸/۲۸۵۴۶۶۵"),
        ("bullets?step=reveal-1", "۳/۵"),
        ("bullets?step=reveal-2", "۶۰٪ ۱/۱۰"),
        ("guns?step=work-4", "۳۸۷/۵۱۲ ۹/۸"),
        ("guns?step=explore&hits=3", "۲۷/۵۱۲"),
        ("duck?step=work-4", "۱۳۵/۳۲ −۲۲۵/۳۲"),
        ("whose-side?step=reveal-1", "۱۳/۲۰"),
        ("whose-side?step=work-5", "۴۹/۶۸"),
        ("minority?step=reveal-1", "۱۲۲۴۱/۲۱۸۷ ۱۶۵۲۸/۲۱۸۷ ۳۹٪"),
        ("minority?step=work-3", "۲۳۲۷/۲۵۶"),
        ("bluff?step=explore", "۲۶۹/۲۴۳"),
        ("learning?step=explore", "۲۱/۳۲"),
    ],
)
def test_the_worked_values_are_on_the_page(link, values):
    shown = words(html(lesson_page(link)))
    assert [value for value in values.split() if value not in shown] == []


@pytest.mark.parametrize("id", ORDER)
def test_every_step_has_its_own_short_sentence(id):
    page = lesson_page(id)
    sentences = [sentence(page) for _ in every_step(page)]
    assert len(set(sentences)) == len(sentences) > 8
    assert [
        each for each in sentences if len(each.split()) > 35 or re.search("[A-Za-z]{2}|[0-9·]", each)
    ] == []


@pytest.mark.parametrize(
    "link",
    [
        *CARD_LESSONS,
        "deal?deck=10&marked=7&hand=3",
        "mornings?iran=9&turan=30&battles=2",
        "bullets?clicks=1&bangs=1&unseen=4",
        "guns?k=6&hits=3",
        "duck?wounds=1&k=3",
        "whose-side?others=3&prior=1/4&seen=2",
        "whose-side?others=7&seen=7,0,7,7",
        "whose-side?seen=3,3,3",
        "minority?size=3&p=2/3",
    ],
)
def test_a_thousand_trials_settle_on_the_exact_value(link):
    page = lesson_page(link)
    values = run_thousand(page)
    error = statistics.stdev(values) / len(values) ** 0.5
    assert len(values) == 1000 and error
    assert abs(statistics.mean(values) - page.lesson.exact(page.settings)) < 3.5 * error


def test_tables_are_dealt_without_the_answer_or_the_learner_is_told(monkeypatch):
    common, rare = (lesson_page(f"whose-side?step=thousand&seen={seen}") for seen in ("3,3,3", "4,0,4,0"))
    assert "امتحان نمی‌کند" in sentence(rare) and "امتحان نمی‌کند" not in sentence(common)
    assert len(sentence(rare).split()) <= 35
    monkeypatch.delattr(whose_side, "_beliefs")
    assert len(run_thousand(common)) == 1000


@pytest.mark.parametrize(
    ("link", "true", "false"),
    [
        ("bullets?step=work-3&bangs=3", "خوب می‌دانی", "نمی‌دانی"),
        ("bullets?step=work-3&clicks=5&bangs=2", "خوب می‌دانی", "نمی‌دانی"),
        ("bullets?step=work-2", "۳/۵ = ۶۰٪", "۳/۵ = ۳/۵"),
        ("deal?step=work-2&deck=9&marked=5", "۴/۸ = ۱/۲ = ۵۰٪", "≈ ۵۰٪"),
        ("deal?step=work-4&hand=1", "دو جواب یکی است", "فرق دو جواب"),
        ("mornings?step=work-3&iran=5&turan=5", "فقط ۱۰ کارت دارد", "کارت بعدی"),
    ],
)
def test_the_working_stays_true_at_the_edges(link, true, false):
    shown = words(html(lesson_page(link)))
    assert true in shown and false not in shown


def corners(lesson):
    """Every slider at each of its ends."""
    for ends in product(("low", "high"), repeat=len(lesson.keys)):
        settings = lesson.start
        for nth, end in enumerate(ends):
            slider = lesson.sliders(settings)[nth]
            value = slider.at(getattr(slider, end))
            settings = lesson.moved(settings, {slider.key: (value,) if slider.kind == "counts" else value})
        yield settings


@pytest.mark.parametrize("id", CARD_LESSONS)
def test_the_sliders_ends_give_what_odds_gives_and_a_link_that_reopens_them(id):
    page, ask = lesson_page(id), getattr(odds, id.replace("-", "_"))
    last_line = f"work-{len(page.lesson.text['working'])}"
    for settings in corners(page.lesson):
        with page.wording_refusals():
            page.change(settings)
        whole_hand = dict.fromkeys(("low", "high"), page.settings["hand"]) if id == "deal" else {}
        exact = ask(**page.settings, **whole_hand)
        assert lesson_page(page.route.removeprefix("/lessons/")).settings == page.settings
        for step in ("thousand", last_line, "explore"):
            page.act("jump", step)
            page.act("tick")
            shown = html(page)
        assert page.lesson.write(exact) in shown


def test_a_guess_starts_unset_is_needed_and_stands_once_the_answer_is_seen():
    thumb = Thumb("/lessons/guns?step=predict-1")
    page = thumb.type("guess", "101").type("guess", "x").send(action="next").page
    assert (page.guess(0), page.step.id) == (None, "predict-1")
    thumb.type("guess", 40).type("guess", 55)
    for step in ("reveal-1", "predict-1"):
        thumb.tap("open", "steps").tap("jump", step)
    reloaded = thumb.send(action="guess", text="76").reloaded()
    assert reloaded.page.guess(0) == Fraction(55, 100)
    reloaded.tap("open", "steps").tap("restart")
    assert page.guess(0) is None


def test_a_double_tap_does_not_skip_a_step_nor_show_a_classs_answer():
    assert Thumb("/lessons/guns?projector=1").double_tap("next").page.step.id == "predict-1"
    thumb = Thumb("/lessons/guns?step=check-1&projector=1").double_tap("next")
    assert thumb.page.step.id == "check-1" and 'class="right"' in thumb.html
    assert Thumb("/lessons/guns?step=try").double_tap("deal").page.dealt == 2


def test_a_newer_releases_answers_are_not_overwritten():
    storage, newer = Storage(), '{"version": 2, "answers": [55]}'
    storage.mirror({"lesson:guns": newer})
    thumb = Thumb("/lessons/guns?step=predict-1", storage).type("guess", 40)
    assert storage.get("lesson:guns") == newer and thumb.reloaded().page.guess(0) == Fraction(2, 5)


def test_a_projector_keeps_its_classs_answers_through_a_reload_but_not_for_the_next_class():
    start = "/lessons/guns?step=predict-1"
    thumb = Thumb(start).type("guess", 10).tap("projector")
    assert thumb.page.guess(0) is None
    thumb.type("guess", 55).tap("next").tap("next").tap("open", "steps").tap("jump", "check-1").tap("pick", 0)
    reloaded = thumb.reloaded().page
    assert (reloaded.guess(0), reloaded.is_locked(0), reloaded.picked(0)) == (Fraction(11, 20), True, 0)
    assert "class=" not in re.search("data-link>([^<]*)", thumb.tap("open", "kit").html)[1]
    again = Thumb(f"{start}&projector=1", thumb.storage).page
    assert (again.guess(0), again.is_locked(0), again.picked(0)) == (None, False, None)
    assert Thumb(start, thumb.storage).page.guess(0) == Fraction(1, 10)


def test_back_from_fresh_numbers_leads_to_their_key_and_a_printed_seed_can_be_typed():
    history = ["/lessons/guns", "/lessons/guns/key", "/lessons/guns/worksheet"]
    thumb = Thumb(history[0]).open(history[1]).open(history[2]).tap("new-seed")
    sheet, seed = thumb.page.problems(), thumb.page.showing.seed
    assert thumb.open(history[1]).page.problems() == sheet
    assert f"/key?seed={seed}" in thumb.open(history[0]).tap("open", "kit").html
    assert thumb.open("/lessons/guns/key?seed=5").page.showing.seed == 5
    another_day = Thumb(history[1]).type("seed", digits(seed))
    assert another_day.page.problems() == sheet
    assert "شمارهٔ بُر" in another_day.type("seed", "x").notice and another_day.page.problems() == sheet


def test_the_open_chart_is_in_the_link():
    thumb = Thumb("/lessons/plans?step=explore").tap("chart", 1)
    assert "chart=1" in thumb.route and thumb.reloaded().html == thumb.html


@pytest.mark.parametrize("announced", ["http://192.168.1.5:8866/", ""])
def test_the_link_to_share_is_one_that_others_can_open_or_says_that_it_is_not(monkeypatch, announced):
    monkeypatch.setenv("KARZAR_JOIN_URL", announced)
    shown = Thumb("/lessons/guns").send(address="http://127.0.0.1:8866/").tap("open", "kit").html
    assert f"{announced}#/lessons/guns<" in shown
    assert ("127.0.0.1" in shown) == ("فقط روی همین کامپیوتر" in shown) == (not announced)


@pytest.mark.parametrize("id", CARD_LESSONS)
def test_no_step_before_the_reveal_holds_the_answer(id):
    page = lesson_page(id)
    answer = page.lesson.exact(page.lesson.asked[0].settings)
    before = []
    for step in every_step(page):
        if step.kind == "reveal":
            break
        before.append(html(page))
    assert before and not any("data-figure" in each or stacked(answer) in each for each in before)


def test_the_first_answer_on_ducking_leaves_the_second_open():
    first, second = (lesson_page(f"duck?step=reveal-{nth}").plots()[0].columns for nth in (1, 2))
    assert (first[1:], second[1:]) == (["سالم"], ["سالم", "با یک زخم"])


def test_a_mark_near_the_right_edge_is_labelled_on_its_left():
    plots = (
        lesson_page(f"mornings?step=explore&{keys}").plots()[0] for keys in ("iran=41", "iran=60&turan=5")
    )
    assert [plot.figure["layout"]["annotations"][0]["xanchor"] for plot in plots] == ["left", "right"]


def test_a_closing_question_is_judged_once_with_reasons():
    thumb = Thumb("/lessons/guns?step=check-1")
    assert "ممکن است هر دو کلیک باشند" not in thumb.html
    for option in ("7", "0", "1"):
        page = thumb.send(action="pick", value=option).page
    assert page.picked(0) == 0
    assert "نه. دو احتمال را با هم جمع کرده‌ای" in words(html(page))


def test_a_link_reopens_the_same_cards_and_another_seed_deals_others():
    page = lesson_page("mornings?step=try&seed=7&projector=1")
    for _ in range(3):
        page.act("deal")
    assert html(open_route(page.route)) == html(page)
    cards = page.by_hand.last
    assert run_thousand(page)[:3] == page.by_hand.values
    page.act("new-seed")
    assert page.by_hand.last != cards


def test_the_thousand_can_be_stopped_and_resumed():
    page = lesson_page("deal?step=thousand")
    for action in ("tick", "run", "tick"):
        page.act(action)
    assert (page.tick_ms, len(page.thousand.values)) == (None, 10)
    page.act("run")
    assert page.tick_ms


def test_shrinking_the_deck_keeps_it_even():
    page = lesson_page("deal?step=explore")
    for deck in (61, 24, 10):
        page.act("set", "deck", 0, deck)
    assert page.lesson.exact(page.settings) == Fraction(1, 252)


def test_a_stakes_slider_is_short_unless_a_link_goes_past_it():
    def end(link):
        page = lesson_page(link)
        page.act("set", "loot", 0, 5000)
        return page.settings["loot"]

    assert (end("duck?step=explore"), end("duck?step=explore&loot=101")) == (100, 1000)


def test_impossible_evidence_is_explained_and_the_sliders_stay():
    page = lesson_page("whose-side?step=explore&loyal=1")
    page.act("set", "seen", 1, 2)
    assert page.settings["seen"] == (3, 3)
    assert "ممکن نیست" in page.problem


def test_the_posterior_plays_battle_by_battle():
    page = lesson_page("whose-side?step=reveal-2")
    three_iranians = [page.plots()[0].figure["data"][0]["y"][3]]
    while page.tick_ms:
        page.act("tick")
        three_iranians.append(page.plots()[0].figure["data"][0]["y"][3])
    assert three_iranians[:2] == [Fraction(1, 4), Fraction(304, 625)] and len(three_iranians) == 3


@pytest.mark.parametrize(
    ("link", "cause"),
    [
        ("gunz", "guns"),
        ("guns?k=8", "تفنگ‌های رو به تو"),
        ("guns?p=1/0", "احتمال بنگ"),
        ("deal?deck=10&marked=11", "ایرانی‌های دسته"),
        ("whose-side?loyal=1&seen=1,2", "ممکن نیست"),
        ("guns?step=<b>", "&lt;b&gt;"),
        ("guns?v=2", "نسخه"),
        ("guns/key?seed=-1", "شمارهٔ بُر"),
    ],
)
def test_a_bad_link_names_its_cause(link, cause):
    page = lesson_page(link)
    assert isinstance(page, ProblemPage) and cause in html(page)


@pytest.mark.parametrize("id", CARD_LESSONS)
def test_no_action_or_stored_text_breaks_a_lesson(id):
    stream, thumb = Stream("monkey", id), Thumb(f"/lessons/{id}")
    typed = ["", "0", "3", "999", "-1", "9" * 5000, "seen"]
    stored = ["[", "[" * 100_000, json.dumps({"version": 1, "steps": {"predict-1": 7, "check-1": "9"}})]
    for _ in range(150):
        if not stream.below(20):
            thumb.send(stored={f"lesson:{id}": stream.pick(stored)})
        control = stream.pick(thumb.controls())
        thumb.send(
            action=control.action, value=control.value, text=stream.pick(typed) if control.is_field else None
        )
        assert "data-narration" in thumb.html
        assert thumb.reloaded().route == thumb.route


def csv_rows(link):
    return list(csv.reader(io.StringIO(base64.b64decode(link.partition(",")[2]).decode("utf-8-sig"))))


def test_the_csv_holds_the_charts_exact_values():
    [(_, link)] = lesson_page("guns?step=explore&p=1/4").downloads()
    header, *rows = csv_rows(link)
    assert len(header) == len(rows[0])
    assert [Fraction(int(row[2]), int(row[3])) for row in rows] == [1 - Fraction(3, 4) ** k for k in range(8)]
    assert float(rows[2][1]) == 7 / 16


@pytest.mark.parametrize("id", ["bullets", "guns", "duck", "bluff", "learning"])
def test_the_retelling_leaves_no_gun_anywhere(id):
    assert GUN_WORDS.search(html(lesson_page(f"{id}/key")))
    page = lesson_page(f"{id}?balloons=1&dealt=2")
    shown = [html(open_route("/lessons?balloons=1"))]
    shown += [html(lesson_page(f"{id}/{kind}?balloons=1")) for kind in HANDOUTS]
    for _ in every_step(page):
        if page.step.kind == "check":
            page.act("pick", 0)
        page.act("open", "kit")
        shown += [html(page), *(str(csv_rows(link)) for _, link in page.downloads())]
    assert [found[0] for each in shown for found in GUN_WORDS.finditer(each)] == []


def test_the_retelling_leaves_a_fair_coin_alone():
    page = lesson_page("learning?balloons=1")
    for _ in every_step(page):
        if page.step.kind == "check":
            page.act("pick", 0)
        assert "خشک" not in html(page)
    page.act("open", "kit")
    assert 'data-action="balloons"' in html(page)


def test_each_retold_sentence_is_still_in_a_lesson():
    texts = json.dumps([find_lesson(id).text for id in ORDER], ensure_ascii=False)
    sentences = [key for key in text_file("lessons/balloons")["words"] if len(key.split()) > 4]
    assert sentences and [each for each in sentences if each not in texts] == []


@pytest.mark.parametrize("id", ORDER)
def test_a_worksheet_and_its_key_share_a_seeds_numbers(id):
    lesson = find_lesson(id)
    sheets = [problems(lesson, seed) for seed in range(12)]
    assert len({tuple(problem.ask for problem in sheet) for sheet in sheets}) > 8
    worksheet, key = (words(html(lesson_page(f"{id}/{kind}?seed=5"))) for kind in ("worksheet", "key"))
    assert all(words(problem.ask) in worksheet and words(problem.answer) in key for problem in sheets[5])
    assert 'class="solution"' not in html(lesson_page(f"{id}/worksheet?seed=5"))


@pytest.mark.parametrize("id", ORDER)
def test_a_plan_fills_one_class(id):
    minutes = re.findall(r'<th scope="row">(\d+) دقیقه', html(lesson_page(f"{id}/plan")))
    assert sum(map(int, minutes)) == 45
    plan = find_lesson(id).text["plan"]
    assert len(plan["answers"]) == len(plan["questions"])


def test_the_end_of_a_lesson_is_marked_and_leads_to_the_next_in_the_same_telling():
    storage = Storage()
    assert 'href="#/lessons/duck?balloons=1&amp;v=1"' in html(
        lesson_page("guns?step=end&balloons=1", storage)
    )
    index = open_route("/lessons", storage)
    assert [id for id in ORDER if index.is_done(id)] == ["guns"]


@pytest.mark.parametrize("hits", [1, 2])
def test_the_line_of_added_chances_is_drawn_only_for_one_hit(hits):
    lesson = find_lesson("guns")
    figure = json.dumps(
        lesson.charts({**lesson.start, "hits": hits})[0].figure, ensure_ascii=False, default=str
    )
    assert ("نادرست" in figure) == (hits == 1)
